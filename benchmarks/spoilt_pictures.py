"""Spoils labelled tray pictures, and counts how often the reader is then wrong without asking.

python benchmarks/spoilt_pictures.py [FOLDER...]

Each folder holds `labels.json`, its pictures and `empty.jpg`.
"""

import itertools
import json
import sys
from collections import Counter, defaultdict
from pathlib import Path

import cv2

sys.path.insert(0, str(Path(__file__).parents[1]))

from tests.support.spoiling import SPOILERS
from tests.support.stills import SHARED
from vision import Calibration, Kind, Reader, load_picture
from vision.colours.shades import parse_colour

PICTURES_A_FOLDER = 6
STRENGTHS = (0.25, 0.5, 0.75, 1)


def spoilt(picture, dice):
    """Each strength of glare or thumb falls on another die."""
    for spoil, (turn, strength) in itertools.product(SPOILERS, enumerate(STRENGTHS)):
        left, top, right, bottom = dice[turn % len(dice)]["box"]
        at = (left + right) / 2, (top + bottom) / 2
        yield spoil.__name__, spoil(picture, at, 0.8 * (right - left), strength)


def outcomes(reader, folder):
    labels = json.loads((folder / "labels.json").read_text())
    stress = labels["stress_colour"]
    trays = {"calibrated": Calibration.of(load_picture(folder / "empty.jpg")), "uncalibrated": None}
    plain = [image for image in labels["images"] if "cocked" not in image["tags"]]
    for image in plain[:PICTURES_A_FOLDER]:
        truth = Counter((die["value"], die["colour"] == stress) for die in image["dice"])
        for spoiler, picture in spoilt(load_picture(folder / image["file"]), image["dice"]):
            for mode, tray in trays.items():
                reading = reader.read(picture, stress=parse_colour(stress), tray=tray)
                seen = Counter((die.value, die.kind is Kind.STRESS) for die in reading.dice)
                verdict = "right" if seen == truth else "WRONG"
                yield mode, spoiler, verdict if reading.sure else "asked"


def main(folders):
    if not folders:
        return "name a folder of labelled tray pictures"
    cv2.setNumThreads(1)
    reader, counts = Reader(), defaultdict(Counter)
    for folder in folders:
        for mode, spoiler, outcome in outcomes(reader, folder):
            counts[mode, spoiler][outcome] += 1
    for (mode, spoiler), count in sorted(counts.items()):
        figures = (f"{outcome} {count[outcome]:3}" for outcome in ("right", "asked", "WRONG"))
        print(f"{mode:13} {spoiler:13}", *figures, sep="  ")
    wrong = sum(count["WRONG"] for count in counts.values())
    return "a read was wrong without asking" if wrong else 0


if __name__ == "__main__":
    sys.exit(main([Path(name) for name in sys.argv[1:]] or sorted(SHARED.glob("trays/*/"))))
