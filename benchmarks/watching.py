"""What watching costs for each frame, beside the blob recipe on the same frames.

python benchmarks/watching.py [VIDEO...]
"""

import statistics
import sys
import time
from pathlib import Path

import cv2
from baseline import blob_recipe

from appliance.devices.cameras.video import VideoFile
from vision.synthetic.film import Film, Lens, Stage
from vision.tracking.watcher import Watcher

LIMIT = 0.1


def filmed(size, fps):
    """Throws, a hovering hand and sweeps, through a camera with noise, flicker and wobble."""
    film = Film(Stage(size), fps, lens=Lens(noise=3, flicker=0.03, wobble=0.1))
    for _ in range(2):
        film.wait(1)
        film.throw(base=[1, 2, 3, 4, 5, 6], stress=[1, 4, 6])
        film.wait(1)
        film.hover(0.2)
        film.sweep()
    return film.frames()


def seconds(work, *arguments):
    start = time.thread_time()
    work(*arguments)
    return time.thread_time() - start


def measure(name, frames):
    watcher, blob, costs = Watcher(), [], {"idle": [], "moving": []}
    for number, frame in enumerate(frames):
        cost = seconds(watcher.watch, frame)
        costs["moving" if watcher.moving else "idle"].append(cost)
        if number % 8 == 0:
            blob.append(seconds(blob_recipe, frame.picture))
    baseline = statistics.mean(blob)
    means = {state: statistics.mean(each) for state, each in costs.items() if each}
    figures = (f"{state} {1000 * s:4.1f} ms = {s / baseline:.3f}" for state, s in means.items())
    print(f"{name:28} blob recipe {1000 * baseline:5.1f} ms", *figures, sep="   ")
    return max(means.values()) <= LIMIT * baseline


def main(videos):
    cv2.setNumThreads(1)
    runs = [(path.name, iter(VideoFile(path, live=False).read, None)) for path in videos] or [
        ("1280x960 at 30 fps", filmed((1280, 960), 30)),
        ("1280x960 at 15 fps", filmed((1280, 960), 15)),
        ("2304x1296 at 30 fps", filmed((2304, 1296), 30)),
    ]
    within = [measure(name, frames) for name, frames in runs]
    return 0 if all(within) else f"watching costs more than {LIMIT} of the blob recipe"


if __name__ == "__main__":
    sys.exit(main([Path(name) for name in sys.argv[1:]]))
