"""What a read costs on one thread beside the blob recipe, and the memory that a huge photo takes.

python benchmarks/reading.py [FOLDER...]

Each folder holds JPEG pictures of one tray, and its `empty.jpg`. With none, a tray is drawn.
A set of seven numeral dice is always drawn.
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
from vision.dice import FACES
from vision.nets import MODELS
from vision.synthetic.film import Film, Lens, Stage
from vision.synthetic.film.shots import Wanted

LIMITS = {("pips", "calibrated"): 0.7, ("pips", "uncalibrated"): 2, ("numerals", "calibrated"): 1.5}
MOST_MEGABYTES, MOST_MEGABYTES_OF_NETS = 300, 10
ROUNDS = 3


def seconds(work, *arguments, **options):
    start = time.thread_time()
    work(*arguments, **options)
    return time.thread_time() - start


def draw_pictures(folder, throws):
    folder.mkdir()
    stage = Stage((1280, 960))
    for number, dice in enumerate([[], *throws]):
        film = Film(stage, lens=Lens(noise=3), seed=number)
        film.put(*film.scatter(others=dice))
        film.wait(0.01)
        (frame,) = film.frames()
        cv2.imwrite(folder / f"{number or 'empty'}.jpg", frame.picture)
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


def main(folders, scratch):
    cv2.setNumThreads(1)
    pools = [[Wanted(6, 1 + n % 6) for n in range(count)] for count in range(3, 20, 2)]
    sets = [
        [Wanted(sides, faces[n % len(faces)]) for sides, faces in FACES.items()]
        for n in range(0, 20, 3)
    ]
    folders = folders or [draw_pictures(scratch / "pips", pools)]
    megabytes = peak_megabytes(min(folders[0].glob("*.jpg")))
    nets = sum(path.stat().st_size for path in MODELS.glob("*.onnx")) / 1e6
    print(f"48 megapixels take {megabytes:.0f} MB, and the nets {nets:.1f} MB")
    ratios = {}
    for dice, own in ("pips", folders), ("numerals", [draw_pictures(scratch / "numerals", sets)]):
        costs = mean_costs(own)
        for name, cost in costs.items():
            ratios[dice, name] = cost / costs["blob recipe"]
            print(f"{dice:9}{name:14} {1000 * cost:5.1f} ms = {ratios[dice, name]:.2f}")
    small = megabytes < MOST_MEGABYTES and nets < MOST_MEGABYTES_OF_NETS
    quick = all(ratios[case] <= limit for case, limit in LIMITS.items())
    return 0 if small and quick else "the reader is over its budget"


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as drawn:
        sys.exit(main([Path(name) for name in sys.argv[1:]], Path(drawn)))
