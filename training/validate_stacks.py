"""`python -m training.validate_stacks` counts the square stacks that pass for one die."""

import json
from collections import Counter
from dataclasses import replace

import cv2
import numpy as np
from numpy.random import Generator

from training.scenes.styles import any_lighting, any_style
from vision.calibration import Calibration
from vision.dice import Array, Die, Doubt, Picture
from vision.reader import Reader
from vision.synthetic.camera import Camera
from vision.synthetic.dice import DieStyle, Placed
from vision.synthetic.paint import any_colour, develop
from vision.synthetic.render import render
from vision.synthetic.tray import TrayStyle, draw_tray

_SEED = 2000  # over any that the trainer takes
_TRAYS, _THROWS = 30, 6  # Every second throw holds a stack.
_CAMERA = Camera.overhead((1024, 768))
_PLACES = np.array([(x, y) for x in range(-84, 85, 28) for y in range(-56, 57, 28)])
_MOST_OVERHANG = 3  # millimetres


def _throw(rng: Generator, styles: list[DieStyle], stacked: bool) -> list[Placed]:
    """The last die is the upper one of any stack."""

    def lying(at: Array) -> Placed:
        style, value = styles[rng.integers(len(styles))], int(rng.integers(1, 7))
        return Placed.resting(style, at[0], at[1], value, rng.uniform(0, 2 * np.pi))

    places = rng.permutation(_PLACES)[: rng.integers(3, 10)]
    dice = [lying(at + rng.uniform(-2.5, 2.5, 2)) for at in places]
    if stacked:
        upper = lying(dice[0].pose.centre[:2] + rng.uniform(-1, 1, 2) * _MOST_OVERHANG)
        dice.append(replace(upper, pose=upper.pose.raised(dice[0].style.size)))
    return dice


def _noisy(rng: Generator, picture: Picture) -> Picture:
    noise = rng.integers(0, 7, picture.shape, np.uint8)
    return np.asarray(cv2.add(cv2.GaussianBlur(picture, (0, 0), 0.7), noise), np.uint8)


def scores(trays: int = _TRAYS) -> dict[str, int]:
    """Each tray has its own felt, lamps and two makes of dice, and remembers its throws."""
    cv2.setNumThreads(1)
    reader, counts = Reader(), Counter[str]()
    for number in range(trays):
        rng = np.random.default_rng((_SEED, number))
        styles = [replace(any_style(rng, 16), emblems=()) for _ in range(2)]
        ground = draw_tray(_CAMERA, TrayStyle(felt=any_colour(rng)), number)
        lighting, empty = any_lighting(rng, _CAMERA), Calibration.of(_noisy(rng, develop(ground)))
        earlier: tuple[Die, ...] = ()
        for throw in range(_THROWS):
            stacked = throw % 2 == 1
            picture = _noisy(rng, render(ground, _CAMERA, _throw(rng, styles, stacked), lighting))
            for way, tray in ("no tray", None), ("tray", replace(empty, earlier_dice=earlier)):
                reading = reader.read(picture, stress=None, tray=tray)
                if stacked:
                    counts[f"{way}: stack {'passed' if reading.sure else 'asked'}"] += 1
                else:
                    ringed = any(die.doubt is Doubt.STACKED for die in reading.dice)
                    counts[f"{way}: flat {'taken for a stack' if ringed else 'cleared'}"] += 1
            earlier += reading.dice
    return dict(sorted(counts.items()))


if __name__ == "__main__":
    print(json.dumps(scores(), indent=2))
