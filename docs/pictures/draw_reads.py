"""Draw the manual's pictures of the reader: a throw, awkward dice as read, and training scenes.

python docs/pictures/draw_reads.py
"""

from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np

from training.scenes.scene import any_scene
from vision import Reader, annotate
from vision.synthetic.camera import Camera
from vision.synthetic.dice import DieStyle, Placed, Pose
from vision.synthetic.numerals import Numerals
from vision.synthetic.raycast import Lighting
from vision.synthetic.render import render
from vision.synthetic.solids import USUAL_SOLIDS
from vision.synthetic.tray import TrayStyle, draw_tray

CAMERA = Camera.overhead((960, 720))
PALE = (240, 240, 235)
IVORY = DieStyle()
YELLOW = DieStyle(body=(225, 195, 40), ball=1.45)
MARBLED = DieStyle(body=(30, 90, 190), vein=(10, 20, 60), ink=PALE, ripple=0.15, gloss=0.95)
CLEAR = DieStyle(body=(190, 20, 25), ink=PALE, clearness=0.6, edge=0.06, ball=1.74)


def die(style, value, x, y, angle):
    return Placed(style, Pose.resting(x, y, value, angle, style.size), grain=value)


def numeral_die(sides, value, x, y, angle):
    style = DieStyle(body=(95, 40, 130), ink=PALE, size=18, numerals=Numerals(USUAL_SOLIDS[sides]))
    return Placed.resting(style, x, y, value, angle)


def photo(*dice):
    return render(draw_tray(CAMERA, TrayStyle()), CAMERA, dice, Lighting())


def throw():
    return photo(
        *(die(IVORY, 6, -55, 30, 0.4), die(IVORY, 2, -10, -35, 1.1), die(IVORY, 3, 8, 12, 0.2)),
        *(die(IVORY, 6, 62, -20, 0.9), die(YELLOW, 1, 35, 42, 0.6), die(YELLOW, 4, -48, -18, 1.4)),
    )


def awkward():
    return photo(
        *(die(IVORY, value, 16.1 * n - 70, 42, 0) for n, value in enumerate((6, 4, 6, 2))),
        *(die(MARBLED, 5, 30, 40, 0.5), die(CLEAR, 3, 68, 28, 1), die(YELLOW, 1, -60, -5, 0.3)),
        *(die(replace(IVORY, size=11), 5, -15, 2, 0.8), die(YELLOW, 6, 20, -4, 1.2)),
        die(replace(IVORY, emblems=((6, 2),)), 6, -38, -44, 0.2),
        Placed(IVORY, Pose.resting(52, -42, 4).tipped(0.6, 0)),
        *(numeral_die(20, 17, 74, -8, 0.5), numeral_die(100, 70, 5, -42, 2)),
        numeral_die(8, 5, -76, -42, 4),
    )


def scenes():
    rng = np.random.default_rng(5)
    drawn = [cv2.resize(any_scene(rng, n % 2 == 1).picture, (240, 240)) for n in range(8)]
    return np.vstack([np.hstack(drawn[:4]), np.hstack(drawn[4:])])


if __name__ == "__main__":
    hard = awkward()
    pictures = {"throw": throw(), "read": annotate(hard, Reader().read(hard)), "scenes": scenes()}
    for name, picture in pictures.items():
        cv2.imwrite(
            Path(__file__).with_name(f"{name}.jpg"), picture, [cv2.IMWRITE_JPEG_QUALITY, 85]
        )
