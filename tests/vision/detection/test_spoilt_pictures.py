"""A spoilt picture may bring a question, and never a wrong answer."""

from functools import cache

import pytest

from tests.support.spoiling import SPOILERS, overexposure
from tests.support.stills import (
    WHITE,
    YELLOW,
    calibration,
    picture_of,
    pixel_of,
    reader,
    seen,
    spread,
    thrown,
)

THROWS = {"mixed": [WHITE, YELLOW] * 4, "base alone": [WHITE] * 5, "stress alone": [YELLOW] * 3}


@cache
def throw(name):
    dice = spread(THROWS[name], seed=len(name))
    return dice, picture_of(dice)


@pytest.mark.parametrize("calibrated", [True, False])
@pytest.mark.parametrize("spoil", SPOILERS)
@pytest.mark.parametrize("name", THROWS)
def test_a_spoilt_picture_is_right_or_asks(name, spoil, calibrated):
    dice, picture = throw(name)
    for strength in (0.25, 0.5, 0.75, 1):
        spoilt = spoil(picture, pixel_of(dice[0]), 53, strength)
        reading = reader().read(spoilt, tray=calibration() if calibrated else None)
        assert seen(reading) == thrown(dice) or not reading.sure, f"at strength {strength}"


@pytest.mark.parametrize("spoil", SPOILERS[:5])
def test_a_slightly_spoilt_picture_needs_no_question(spoil):
    dice, picture = throw("mixed")
    reading = reader().read(
        spoil(picture, (0, 0), 53, 0.05 if spoil is overexposure else 0.15), tray=calibration()
    )
    assert seen(reading) == thrown(dice)
    assert reading.sure
