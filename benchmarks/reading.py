"""What a read costs on one thread beside the blob recipe, and the memory that a huge photo takes.

python benchmarks/reading.py [FOLDER...]

Each folder holds JPEG pictures of one tray, and its `empty.jpg`. With none, a tray is drawn.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import cv2
from baseline import blob_recipe

from vision import Calibration, Reader, load_picture
from vision.synthetic.film import Film, Lens, Stage

LIMITS = {"calibrated": 0.7, "uncalibrated": 2}
MOST_MEGABYTES = 300
ROUNDS = 3


def seconds(work, *arguments, **options):
    start = time.thread_time()
    work(*arguments, **options)
    return time.thread_time() - start


def draw_pictures(folder):
    film = Film(Stage((1280, 960)), lens=Lens(noise=3))
    for count in (0, *range(3, 20, 2)):
        film.put(*film.scatter([1 + n % 6 for n in range(len(film.lying), count)]))
        film.wait(0.01)
        (frame,) = film.frames()
        cv2.imwrite(folder / f"{count or 'empty'}.jpg", frame.picture)
    return folder


def mean_costs(folders):
    reader, costs = Reader(), {"blob recipe": [], "calibrated": [], "uncalibrated": []}
    for folder in folders:
        tray = Calibration.of(load_picture(folder / "empty.jpg"))
        pictures = [load_picture(path) for path in folder.glob("*.jpg") if path.stem != "empty"]
        for picture in pictures:
            reader.read(picture, tray=tray)  # Untimed: OpenCV sets each net up on first use.
        for picture in pictures * ROUNDS:
            costs["blob recipe"].append(seconds(blob_recipe, picture))
            costs["calibrated"].append(seconds(reader.read, picture, tray=tray))
            costs["uncalibrated"].append(seconds(reader.read, picture))
    return {name: statistics.mean(each) for name, each in costs.items()}


def enlarge(picture, photo):
    cv2.imwrite(photo, cv2.resize(load_picture(picture), (8000, 6000)))


def peak_megabytes(picture):
    """Of the whole command, on the picture enlarged to a 48-megapixel JPEG."""
    with tempfile.TemporaryDirectory() as folder:
        photo = f"{folder}/huge.jpg"
        # Enlarged in a process of its own, because a child inherits its parent's peak.
        with ProcessPoolExecutor(1) as elsewhere:
            elsewhere.submit(enlarge, picture, photo).result()
        command = [Path(sys.executable).with_name("zerotray"), "read", photo, "--data", folder]
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        _, failed, usage = os.wait4(process.pid, 0)
    if failed:
        sys.exit("the huge photo was not read")
    return usage.ru_maxrss / 1024


def main(folders):
    cv2.setNumThreads(1)
    megabytes = peak_megabytes(min(folders[0].glob("*.jpg")))
    print(f"{'48 megapixels':14} {megabytes:5.0f} MB")
    costs = mean_costs(folders)
    ratios = {name: cost / costs["blob recipe"] for name, cost in costs.items()}
    for name, cost in costs.items():
        print(f"{name:14} {1000 * cost:5.1f} ms = {ratios[name]:.2f}")
    within = megabytes < MOST_MEGABYTES and all(ratios[name] <= LIMITS[name] for name in LIMITS)
    return 0 if within else "the reader is over its budget"


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as drawn:
        sys.exit(main([Path(name) for name in sys.argv[1:]] or [draw_pictures(Path(drawn))]))
