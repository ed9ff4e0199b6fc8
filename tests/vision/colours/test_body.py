import numpy as np
import pytest

from vision.colours.body import body_colours
from vision.faces.pips import SIDE

PLAIN_LIGHT = np.ones(3)
RED, WHITE = (140, 45, 45), (200, 200, 195)


def face(top, rim):
    picture = np.full((SIDE, SIDE, 3), rim[::-1], np.uint8)
    picture[4:-4, 4:-4] = top[::-1]
    return picture


def mirrored(colour):
    light = (np.array(colour) / 255) ** 2.2 + 0.15
    return tuple(np.rint(255 * light ** (1 / 2.2)).astype(int).tolist())


def test_a_top_that_mirrors_the_lamp_takes_its_colour_from_the_rim():
    pink = mirrored(RED)
    (colour,) = body_colours([pink], [face(pink, RED)], PLAIN_LIGHT)
    assert colour == pytest.approx(RED, abs=3)


@pytest.mark.parametrize("floor", [(20, 90, 40), (150, 100, 40), RED])
def test_a_white_die_takes_nothing_from_the_floor_round_it(floor):
    assert body_colours([WHITE], [face(WHITE, floor)], PLAIN_LIGHT) == [WHITE]


def test_a_known_change_of_light_is_undone():
    warm = (240, 200, 78)
    assert body_colours([warm], [face(warm, warm)], np.array([0.4, 1, 1.2])) == [WHITE]


def test_a_burnt_out_colour_stays_at_the_ceiling():
    burnt = (255, 255, 150)
    assert body_colours([burnt], [face(burnt, burnt)], np.full(3, 3.0)) == [burnt]
