"""A tinted lamp, with no empty picture in white light to measure it by."""

import cv2
import numpy as np
import pytest

from tests.support.spoiling import cold_cast, warm_cast
from tests.support.stills import CAMERA, WHITE, YELLOW, picture_of, reader, seen, spread, thrown
from vision import Doubt, Kind
from vision.colours.shades import NAMED
from vision.synthetic.dice import DieStyle

RED = DieStyle(body=(190, 35, 35), ink=(240, 240, 240))
BLACK = DieStyle(body=(35, 35, 38), ink=(215, 215, 215))


@pytest.mark.parametrize("strength", [0.6, 0.8, 1, 1.15])
@pytest.mark.parametrize("cast", [cold_cast, warm_cast])
@pytest.mark.parametrize(("name", "stress"), [("yellow", YELLOW), ("red", RED)])
def test_mixed_dice_are_sorted_rightly_or_asked_about(name, stress, cast, strength):
    dice = spread([WHITE, WHITE, stress] * 2)
    reading = reader().read(cast(picture_of(dice), (0, 0), 53, strength), stress=NAMED[name])
    asked = reading.question or any(die.doubt is Doubt.COLOUR for die in reading.dice)
    assert asked or seen(reading) == thrown(dice, stress)


@pytest.mark.parametrize(("name", "kind"), [("yellow", Kind.STRESS), ("white", Kind.BASE)])
def test_yellow_dice_alone_are_not_taken_for_a_yellow_lamp(name, kind):
    reading = reader().read(picture_of(spread([YELLOW] * 4)), stress=NAMED[name])
    assert [die.kind for die in reading.dice] == [kind] * 4
    assert reading.sure


def with_sheen(picture, placed, light):
    """The flat of one top face mirrors the lamp."""
    corners = 0.8 * np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])
    flat = np.array([CAMERA.project(placed.on_top_face(corner)) for corner in corners])
    added = cv2.fillConvexPoly(np.zeros(picture.shape), flat.round().astype(int), (light,) * 3)
    added[picture.max(2) < 90] = 0
    return (255 * np.minimum((picture / 255) ** 2.2 + added, 1) ** (1 / 2.2)).astype(np.uint8)


@pytest.mark.parametrize("light", [0.15, 0.2, 0.25])
@pytest.mark.parametrize("strength", [0.4, 0.5, 0.6])
def test_a_shining_yellow_die_under_a_cold_lamp_does_not_pass_for_white(strength, light):
    dice = spread([YELLOW, BLACK] * 4)
    dim = (0.7 * picture_of(dice)).astype(np.uint8)
    reading = reader().read(cold_cast(with_sheen(dim, dice[0], light), (0, 0), 53, strength))
    assert seen(reading) == thrown(dice) or not reading.sure
