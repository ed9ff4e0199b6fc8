"""How soon a roll reaches 50 event streams, one of them stalled, and what they cost the kiosk.

The table, journal, kiosk and board are the real ones. The phones are another process, on the
loopback interface. Run it on an idle machine: these are wall times.
"""

import multiprocessing
import os
import selectors
import socket
import statistics
import sys
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

from appliance.games.roles import TRAY

os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
os.environ.setdefault("SDL_AUDIODRIVER", "dummy")
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

STREAMS = 50
ROUNDS = 5
ROLLS = 20
BETWEEN_ROLLS = 0.1
PATIENCE = 30
LIMIT_MS = 100
LIMIT_RATIO = 1.15
"""The kiosk is "no slower" to within the noise between two rounds."""


def connect(link, window=None):
    """A stream as the board's own page opens it: every roll, and the whole state with each."""
    parts = urlsplit(link)
    phone = socket.socket()
    if window:
        phone.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, window)
    phone.settimeout(PATIENCE)
    phone.connect(("127.0.0.1", parts.port))
    phone.sendall(
        "GET /api/v1/events?state=true HTTP/1.1\r\nHost: 127.0.0.1\r\n"
        f"Authorization: Bearer {parts.fragment.removeprefix('token=')}\r\n\r\n".encode()
    )
    assert phone.recv(12) == b"HTTP/1.1 200"
    return phone


def phones(link, pipe):
    """Reports, for each roll, when the last of the lively streams had it."""
    selector = selectors.DefaultSelector()
    for _ in range(STREAMS - 1):
        selector.register(connect(link), selectors.EVENT_READ, [])
    pipe.send("listening")
    arrivals = [key.data for key in selector.get_map().values()]
    while min(map(len, arrivals)) < ROLLS and (ready := selector.select(PATIENCE)):
        for key, _ in ready:
            rolls = key.fileobj.recv(1 << 20).count(b"event: roll\n")
            key.data.extend([time.monotonic()] * rolls)
    pipe.send([max(times) for times in zip(*arrivals, strict=True)])


@contextmanager
def stalled_stream(link, table):
    """Never read, and sent more than the kernel will hold for it."""
    with connect(link, window=1024):
        for _ in range(30):
            table.notify("x" * 200_000)
            time.sleep(0.02)
        table.notify("")
        yield


def throw_rolls(table, screen):
    """For each roll: when it was thrown, and how long until the kiosk had drawn it."""
    from appliance.games.values import Face
    from appliance.table.inputs import Enter

    thrown, drawn = [], []
    for number in range(ROLLS):
        time.sleep(BETWEEN_ROLLS)
        faces = tuple(Face(value=(number + die) % 6 + 1) for die in range(5 + 2 * (number % 2)))
        thrown.append(time.monotonic())
        table.send(Enter(faces=faces), TRAY).result()
        screen.picture()
        drawn.append(time.monotonic() - thrown[-1])
    return thrown, drawn


def board_cpu():
    (board,) = (thread for thread in threading.enumerate() if thread.name == "board")
    return time.clock_gettime(time.pthread_getcpuclockid(board.ident))


def measure(link, table, screen):
    alone, watched, reached, costs = [], [], [], []
    processes = multiprocessing.get_context("spawn")
    for _ in range(ROUNDS):
        alone += throw_rolls(table, screen)[1]
        with stalled_stream(link, table):
            ours, theirs = processes.Pipe()
            crowd = processes.Process(target=phones, args=(link, theirs), daemon=True)
            crowd.start()
            theirs.close()
            ours.recv()
            cpu = board_cpu()
            thrown, drawn = throw_rolls(table, screen)
            watched += drawn
            reached += [end - start for start, end in zip(thrown, ours.recv(), strict=True)]
            costs.append((board_cpu() - cpu) / ROLLS)
            crowd.join()
    return alone, watched, reached, costs


def main():
    from appliance.board.server import Board
    from appliance.kiosk.headless import HeadlessKiosk
    from appliance.runtime.harness import Harness
    from appliance.runtime.run_kiosk import short_collections

    with (
        tempfile.TemporaryDirectory() as folder,
        ThreadPoolExecutor(1) as thread,
        Harness(Path(folder), thread=thread) as harness,
    ):
        table = harness.client
        database = harness.store.folder.board
        board = Board(table, database, host="127.0.0.1", port=0, announce=table.notify)
        with short_collections(), board:  # As `zerotray run` does.
            for _ in range(PATIENCE * 10):
                time.sleep(0.1)
                if link := board.codes().table:
                    break
            alone, watched, reached, costs = measure(link, table, HeadlessKiosk(harness.services))

    def ms(times):
        return 1000 * statistics.median(times)

    print(f"{len(reached)} rolls, {STREAMS} streams, one of them stalled")
    print(
        f"input to the last stream  median {ms(reached):.1f} ms, worst {1000 * max(reached):.1f} ms"
    )
    print(f"input to the drawn frame  {ms(watched):.1f} ms, and {ms(alone):.1f} ms with no stream")
    print(f"ratio                     {ms(watched) / ms(alone):.2f}")
    print(f"the board's CPU time      {ms(costs):.1f} ms a roll")
    if 1000 * max(reached) > LIMIT_MS:
        return f"a roll took more than {LIMIT_MS} ms to reach a stream"
    return 0 if ms(watched) <= LIMIT_RATIO * ms(alone) else "the streams slow the kiosk"


if __name__ == "__main__":
    sys.exit(main())
