"""Times `zerotray run` to its first screen, and to its first frame that accepts a throw.

    uv run python benchmarks/start_up.py [--runs 9] [--source demo]

Both are given as multiples of `python -c "import cv2, pygame"`, by the clock and in processor time.
On a busy machine only processor time means anything. It exits 1 if that is over the limit.
"""

import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time

import click

MOST_TIMES_BASELINE = 4.0

_MARK = """
import os, time
def mark():
    os.write(1, f"{time.time()} {time.process_time()}\\n".encode())
"""
# The tray is ready when the kiosk has been painted and the camera's first frame has been watched.
_TRAY = (
    _MARK
    + """
import sys, pygame
from appliance.cli import main

def watched(step):
    def run_and_check(self, *arguments):
        result = step(self, *arguments)
        done.add(step.__name__)
        if len(done) == 2:
            mark()
            os._exit(0)
        return result
    return run_and_check

def first_flip():
    pygame.display.flip = flip
    flip()
    mark()
    from appliance.kiosk.kiosk import Kiosk
    from vision.tracking.watcher import Watcher
    Kiosk.paint, Watcher.watch = watched(Kiosk.paint), watched(Watcher.watch)

done, flip, pygame.display.flip = set(), pygame.display.flip, first_flip
sys.exit(main())
"""
)


def python(*arguments: str) -> bytes:
    quiet = {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
    environment = quiet | dict(os.environ) | {"PYGAME_HIDE_SUPPORT_PROMPT": "1"}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)  # An installed tray is compiled.
    return subprocess.check_output([sys.executable, *arguments], env=environment)


def baseline() -> tuple[float, float]:
    """Return its seconds by the clock, and of the processor."""
    started, before = time.time(), resource.getrusage(resource.RUSAGE_CHILDREN)
    python("-c", "import cv2, pygame")
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    busy = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return time.time() - started, busy


def tray(*options: str) -> list[tuple[float, float]]:
    """Return the same two times at the first screen, and when a throw is accepted."""
    started = time.time()
    output = python("-c", _TRAY, "run", "--host", "127.0.0.1", "--port", "0", *options)
    marks = (map(float, line.split()) for line in output.splitlines()[:2])
    return [(at - started, busy) for at, busy in marks]


@click.command(help=__doc__)
@click.option("--runs", default=9)
@click.option("--source", default="demo")
@click.option("--data", help="A data folder with a campaign in it. Default: a new one.")
def main(runs: int, source: str, data: str | None) -> None:
    with tempfile.TemporaryDirectory() as empty:
        options = "--data", data or empty, "--source", source
        rounds = [[baseline(), *tray(*options)] for _ in range(runs + 1)]
    del rounds[0]  # It compiled the code and filled the disk's cache.
    ratio = 0.0
    for mark, name in enumerate(("import cv2, pygame", "first screen", "accepts a throw")):
        line = f"{name:20}"
        for column, unit in enumerate(("clock", "processor")):
            seconds = statistics.median(each[mark][column] for each in rounds)
            ratio = statistics.median(each[mark][column] / each[0][column] for each in rounds)
            line += f"  {unit} {seconds:5.2f} s {ratio:4.1f}x"
        click.echo(line)
    sys.exit(ratio > MOST_TIMES_BASELINE)


if __name__ == "__main__":
    main()
