import pytest

from vision.colours.shades import NAMED
from vision.colours.sorting import sort_dice
from vision.dice import Clues, Die, Doubt, Kind, Reading
from vision.lessons import Lessons

WHITE_PIPS = (245, 245, 245)


def die(top, *, pips=None, rim=None, doubt=None):
    """Without `pips`, they are dark."""
    return Die(3, Kind.BASE, 0, 0, 40, top, doubt, clues=Clues(pips, pips is None, rim or top))


def kinds(stress, *dice, lessons=None):
    reading = sort_dice(Reading(dice), NAMED[stress], lessons or Lessons())
    return "".join(
        "?" if d.unsorted else "S" if d.kind is Kind.STRESS else "b" for d in reading.dice
    )


@pytest.mark.parametrize(("stress", "expected"), [("black", "b"), ("white", "S")])
def test_a_dim_die_with_dark_pips_is_white(stress, expected):
    assert kinds(stress, die((70, 68, 72))) == expected


@pytest.mark.parametrize("top", [(110, 113, 115), (219, 146, 168)])
def test_a_shining_die_with_pale_pips_is_never_white(top):
    assert kinds("white", die(top, pips=WHITE_PIPS)) == "b"


def test_the_tint_that_a_black_die_shares_with_its_pips_is_the_lamps():
    assert kinds("black", die((70, 50, 30), pips=(240, 195, 160))) in ("S", "?")
    assert kinds("yellow", die((60, 48, 36), pips=(250, 225, 190))) == "b"


def test_a_dim_blue_die_is_judged_against_its_pips():
    assert kinds("blue", die((20, 32, 75), pips=(95, 95, 100))) == "S"


def test_a_top_that_its_rim_contradicts_is_asked_about_whether_taught_or_not():
    white, washed_out = die(NAMED["white"]), die((245, 215, 222), rim=(192, 70, 70))
    lessons = Lessons().with_set("A", [white], [die(NAMED["red"])])
    assert kinds("red", white, washed_out) == "b?"
    assert kinds("red", white, washed_out, lessons=lessons) == "b?"


def test_white_dice_under_a_warm_lamp_are_not_asked_about_for_their_rims():
    assert kinds("yellow", *[die((225, 205, 175), rim=(200, 175, 135))] * 3) == "bbb"


def test_grey_dice_that_were_taught_as_grey_stay_so_whatever_their_pips():
    grey, white = die((90, 90, 90)), die(NAMED["white"])
    assert kinds("yellow", grey, white, lessons=Lessons().with_set("A", [white], [grey])) == "Sb"


def test_a_doubt_about_the_face_does_not_hide_one_about_the_colour():
    assert kinds("yellow", die((215, 195, 120), doubt=Doubt.UNKNOWN_FACE)) == "?"
