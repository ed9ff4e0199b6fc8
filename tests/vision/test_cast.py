"""A tinted lamp, with no empty picture in white light to measure it by."""

import pytest

from tests.support.spoiling import cold_cast, warm_cast
from tests.support.stills import WHITE, YELLOW, picture_of, reader, seen, spread, thrown
from vision import Doubt, Kind
from vision.colour import NAMED
from vision.scenes.dice import DieStyle

RED = DieStyle(body=(190, 35, 35), ink=(240, 240, 240))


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
