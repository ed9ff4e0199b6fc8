"""Memory over hours of filmed play, through watcher, reader, tracker, table, store and black box.

python benchmarks/long_evening.py [HOURS]
"""

import resource
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import cv2

sys.path.append(str(Path(__file__).parents[1]))

from appliance.devices.black_box import BlackBox
from appliance.runtime.harness import Harness
from tests.support.camera import Camera, read
from tests.support.evening import Evening
from vision.synthetic.film import Lens

BETWEEN_TURNS = 50  # seconds, filmed at one frame a second
MOST_GROWTH = 10  # megabytes over the second half


def play_until(seconds, evening, camera, harness, box):
    film = camera.film
    while film.now < seconds:
        for _ in range(BETWEEN_TURNS):
            film.wait(0.1)
            film.skip(0.9)
        evening.turn()
        for frame in film.frames():
            still = camera.watch(frame)
            box.record(frame, still, camera.watcher.moving)
            if still and (sighting := camera.tracker.track(still)):
                harness.wait(sighting.at - harness.clock())
                harness.see(sighting)


def main(hours=4.0):
    cv2.setNumThreads(1)
    camera, peaks = Camera(read=read, lens=Lens(noise=2)), []
    evening = Evening(camera.film, seed=0)
    with tempfile.TemporaryDirectory() as scratch:
        data = Path(scratch)
        with Harness(data) as harness, closing(BlackBox(data / "black-box")) as box:
            for eighth in range(1, 9):
                play_until(hours * 3600 * eighth / 8, evening, camera, harness, box)
                peaks.append(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024)
                played = f"{camera.film.now / 3600:4.1f} h {len(evening.lines):4} rolls"
                print(f"{played}   peak memory {peaks[-1]:.1f} MB", flush=True)
    growth = peaks[-1] - peaks[3]
    return 0 if growth <= MOST_GROWTH else f"memory grew by {growth:.0f} MB in the second half"


if __name__ == "__main__":
    sys.exit(main(*map(float, sys.argv[1:])))
