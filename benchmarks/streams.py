"""How soon a roll reaches 50 event streams, and what they cost the kiosk.

One is stalled, one is the GM's, and eight are players' phones, each with a view of its own.
The table, journal, kiosk and board are the real ones. The phones are another process, on the
loopback interface. Run it on an idle machine: these are wall times.
"""

import http.client
import json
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
from contextlib import closing, contextmanager
from pathlib import Path
from urllib.parse import urlsplit

from appliance.games.roles import GM, TRAY, Actor, Role
from appliance.games.values import Face
from appliance.table.inputs import Act, Enter

os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
os.environ.setdefault("SDL_AUDIODRIVER", "dummy")
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

STREAMS = 50
PLAYERS = 8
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


def phones(links, pipe):
    """Reports, for each roll, when the last of the lively streams had it."""
    selector = selectors.DefaultSelector()
    for link in links:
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


def seat_players(table, codes):
    """Make eight operatives, and claim each as a phone would. Return their links."""
    for number in range(PLAYERS):
        for action, entries in (
            ("recruit-race", {"race": "Human"}),
            ("recruit-package", {}),
            ("enlist", {"name": f"Operative {number}"}),
        ):
            table.send(Act(action=action, entries=entries), TRAY).result()
    parts, links = urlsplit(codes.players), []
    for character in table.characters():
        code = parts.fragment.removeprefix("token=")
        headers = {"Authorization": f"Bearer {code}", "Idempotency-Key": character.id}
        with closing(http.client.HTTPConnection("127.0.0.1", parts.port)) as guest:
            guest.request(
                "POST", "/api/v1/claims", json.dumps({"character": character.id}), headers
            )
            links.append(f"{codes.address}/#token={json.load(guest.getresponse())['token']}")
    return links


def pick(table, character):
    """Put a player's roll in line. Each throw takes one pick, so eight always wait."""
    entries = {"who": character.id, "skill": "marksmanship"}
    phone = Actor(Role.PLAYER, character.id, character.id)
    table.send(Act(action="roll", entries=entries), phone).result()


def throw_rolls(table, screen):
    """For each roll: when it was thrown, and how long until the kiosk had drawn it."""
    thrown, drawn = [], []
    for number in range(ROLLS):
        for character in table.characters():
            if character.id not in [each.character for each in table.view(GM).spotlight.line]:
                pick(table, character)
        screen.picture()
        time.sleep(BETWEEN_ROLLS)
        (pool,) = table.view(TRAY).expected.dice
        faces = tuple(Face(value=(number + die) % 6 + 1) for die in range(pool.count))
        thrown.append(time.monotonic())
        table.send(Enter(faces=faces, ask="roll"), TRAY).result()
        screen.picture()
        drawn.append(time.monotonic() - thrown[-1])
    return thrown, drawn


def board_cpu():
    (board,) = (thread for thread in threading.enumerate() if thread.name == "board")
    return time.clock_gettime(time.pthread_getcpuclockid(board.ident))


def measure(codes, table, screen):
    alone, watched, reached, costs = [], [], [], []
    links = [codes.gm, *seat_players(table, codes)]
    links += [codes.table] * (STREAMS - 1 - len(links))
    processes = multiprocessing.get_context("spawn")
    for _ in range(ROUNDS):
        alone += throw_rolls(table, screen)[1]
        with stalled_stream(codes.table, table):
            ours, theirs = processes.Pipe()
            crowd = processes.Process(target=phones, args=(links, theirs), daemon=True)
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
                if (codes := board.codes()).table:
                    break
            alone, watched, reached, costs = measure(codes, table, HeadlessKiosk(harness.services))

    def ms(times):
        return 1000 * statistics.median(times)

    print(f"{len(reached)} rolls, {STREAMS} streams: {PLAYERS} players', and one stalled")
    print(
        f"input to the last stream  median {ms(reached):.1f} ms, worst {1000 * max(reached):.1f} ms"
    )
    print(f"input to the drawn frame  {ms(watched):.1f} ms, and {ms(alone):.1f} ms with no stream")
    print(f"ratio                     {ms(watched) / ms(alone):.2f}")
    print(f"the board's CPU time      {ms(costs):.1f} ms a pick and its roll")
    if 1000 * max(reached) > LIMIT_MS:
        return f"a roll took more than {LIMIT_MS} ms to reach a stream"
    return 0 if ms(watched) <= LIMIT_RATIO * ms(alone) else "the streams slow the kiosk"


if __name__ == "__main__":
    sys.exit(main())
