from types import SimpleNamespace

import numpy as np
import pytest

from vision.colours.body import body_colours
from vision.colours.shades import name_of

RED, WHITE, BURNT_WHITE = (140, 45, 45), (200, 200, 195), (255, 255, 255)
FACE = SimpleNamespace(
    centre=np.array([39.5, 39.5]), axes=20 * np.eye(2), lean=np.array([0.3, 0]), width=40, value=3
)


def colour_of(top, around, gains=(1, 1, 1), pale_pips=False):
    picture = np.full((80, 80, 3), around[::-1], np.uint8)
    picture[24:-24, 24:-24] = top[::-1]
    ((colour, _),) = body_colours(picture, [FACE], [top], [pale_pips], np.array(gains, float))
    return colour


def mirrored(colour):
    light = (np.array(colour) / 255) ** 2.2 + 0.15
    return tuple(np.rint(255 * light ** (1 / 2.2)).astype(int).tolist())


def test_a_top_that_mirrors_the_lamp_takes_its_colour_from_the_rim():
    assert colour_of(mirrored(RED), RED) == pytest.approx(RED, abs=3)


def test_a_black_die_that_mirrors_the_lamp_is_black():
    assert name_of(colour_of((170, 170, 170), (30, 30, 30), pale_pips=True)) == "black"


@pytest.mark.parametrize("floor", [(20, 90, 40), (150, 100, 40), RED])
def test_a_white_die_takes_nothing_from_the_floor_round_it(floor):
    assert colour_of(WHITE, floor) == WHITE


def test_a_top_that_a_reflection_turns_grey_takes_its_colour_from_the_rim():
    picture, grey = np.full((80, 80, 3), (40, 90, 20), np.uint8), (200, 195, 195)
    picture[20:-20, 20:-20] = RED[::-1]
    picture[26:-26, 26:-26] = grey[::-1]
    assert body_colours(picture, [FACE], [grey], [False], np.ones(3))[0][0] == RED


def test_a_known_change_of_light_is_undone():
    warm = (240, 200, 78)
    assert colour_of(warm, warm, (0.4, 1, 1.2)) == WHITE


@pytest.mark.parametrize(
    ("top", "sides", "name"),
    [((255, 255, 220), (215, 180, 60), "yellow"), (BURNT_WHITE, WHITE, "white")],
)
def test_a_burnt_out_top_takes_its_colour_from_the_sides(top, sides, name):
    colour = colour_of(top, sides)
    assert (name_of(colour), max(colour) < 250) == (name, True)


@pytest.mark.parametrize(
    ("top", "sides"), [((255, 255, 150), (255, 255, 150)), (BURNT_WHITE, (215, 180, 60))]
)
def test_it_stays_at_the_ceiling_if_they_are_burnt_out_too_or_contradict_it(top, sides):
    assert max(colour_of(top, sides, (3, 3, 3))) == 255
