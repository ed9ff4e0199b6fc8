from dataclasses import replace

import cv2
import numpy as np
import pytest

from tests.support.stills import (
    CAMERA,
    WHITE,
    YELLOW,
    calibration,
    die,
    ground,
    nearest,
    picture_of,
    pixel_of,
    reader,
    seen,
    spread,
    thrown,
)
from training.scenes.clutter import scatter_one
from vision import Doubt
from vision.synthetic.dice import DieStyle, Placed
from vision.synthetic.numerals import Numerals
from vision.synthetic.raycast import Lighting
from vision.synthetic.render import render
from vision.synthetic.solids import D20

PALE = (240, 240, 235)
MAKES = {
    "round-cornered": DieStyle(ball=1.4, spread=0.42),
    "black with red pips": DieStyle(body=(35, 30, 30), ink=(200, 40, 35), gloss=0.9),
    "marbled": DieStyle(body=(30, 90, 190), vein=(10, 20, 60), ink=PALE),
    "see-through": DieStyle(body=(190, 20, 25), ink=PALE, clearness=0.6, edge=0.06, ball=1.74),
    "wooden": DieStyle(body=(190, 150, 100), vein=(160, 115, 70), gloss=0.15, ball=1.4, pip=0.14),
    "close two": DieStyle(two=(0, 0.7), ball=1.42),
    "tiny": DieStyle(size=10),
    "large red ace": DieStyle(ace=1.8, ace_ink=(200, 25, 25), four_ink=(200, 25, 25)),
}


@pytest.fixture(params=["calibrated", "uncalibrated"])
def read(request):
    tray = calibration() if request.param == "calibrated" else None
    return lambda picture, **options: reader().read(picture, tray=tray, **options)


@pytest.mark.parametrize("count", [0, 1, 7, 40])
def test_reads_any_number_of_dice(read, count):
    dice = spread(([WHITE, WHITE, YELLOW] * 14)[:count], seed=count)
    reading = read(picture_of(dice))
    assert seen(reading) == thrown(dice)
    assert reading.sure


@pytest.mark.parametrize("make", MAKES)
def test_reads_every_face_of_each_make(make):
    dice = [
        die(value, 28 * value - 98, 9 * value - 30, MAKES[make], value) for value in range(1, 7)
    ]
    reading = reader().read(picture_of(dice), stress=None)
    assert [found.value for found in reading.dice] == [1, 2, 3, 4, 5, 6]
    assert reading.sure


def test_curls_of_light_on_polished_dice_are_no_pips():
    polished = DieStyle(body=(110, 20, 40), ink=PALE, gloss=0.95, ripple=0.15, pip=0.22)
    reading = reader().read(picture_of([die(v, 28 * v - 98, 0, polished, v) for v in range(1, 7)]))
    assert [found.value for found in reading.dice] == [1, 2, 3, 4, 5, 6]


def test_reads_flush_rows(read):
    dice = [die(1 + n % 6, 16.1 * (n % 4), 16.1 * (n // 4), angle=0) for n in range(8)]
    reading = read(picture_of(dice))
    assert seen(reading) == thrown(dice)
    assert reading.sure


@pytest.mark.parametrize("zoom", [0.6, 3])
def test_gives_the_centre_of_the_top_face_at_any_scale(read, zoom):
    placed = die(5, 70, -40)
    (found,) = read(cv2.resize(picture_of([placed]), None, fx=zoom, fy=zoom)).dice
    assert np.hypot(*(pixel_of(placed) * zoom - (found.x, found.y))) < 0.1 * found.width


@pytest.mark.parametrize("towards", [0, 1.6, 3.1])
@pytest.mark.parametrize("degrees", [28, 42])
def test_rings_the_cocked_die_and_no_other(read, degrees, towards):
    flat = [die(2, -60, 40), die(6, 10, -45), die(3, -20, 5)]
    cocked = Placed(WHITE, die(4, 60, 20, angle=0).pose.tipped(np.radians(degrees), towards))
    reading = read(picture_of([*flat, cocked]))
    assert nearest(reading, cocked).doubt in (Doubt.COCKED, Doubt.UNCLEAR_FACE)
    assert all(nearest(reading, placed).sure for placed in flat)


@pytest.mark.parametrize("overhang", [6, 9])
def test_a_stack_that_overhangs_is_never_sure(read, overhang):
    upper = Placed(WHITE, die(5, 20 + overhang, 10, angle=0.9).pose.raised(16))
    assert not read(picture_of([die(2, 20, 10), upper, die(6, -50, 0)])).sure


def test_a_die_that_hides_another_whole_is_known_by_its_size(read):
    flat = [die(value, 30 * value - 100, -40, angle=value) for value in (2, 3, 4, 5)]
    upper = Placed(WHITE, die(4, 0, 5).pose.raised(16))
    reading = read(picture_of([*flat, die(1, 0, 5), upper]))
    assert nearest(reading, upper).doubt is Doubt.STACKED


@pytest.mark.parametrize("place", [(70, 40), (-60, 45), (55, -50)])
@pytest.mark.parametrize("lower", [WHITE, YELLOW])
def test_a_square_stack_is_known_by_what_shows_round_its_foot(place, lower):
    top = die(1, *place, angle=0.9)
    top = replace(top, pose=top.pose.raised(16))
    dice = [die(3, -10, 0), die(2, 20, -5, YELLOW), die(5, *place, lower), top]
    assert not reader().read(picture_of(dice), tray=calibration()).sure


def test_a_tray_with_one_thing_in_it_is_no_die():
    picture = np.full((600, 800, 3), 190, np.uint8)
    cv2.rectangle(picture, (170, 70), (630, 530), (25, 25, 25), cv2.FILLED)
    cv2.circle(picture, (400, 300), 24, (220, 200, 40), cv2.FILLED)
    assert reader().read(picture).dice == ()


def test_a_die_cut_by_the_edge_of_the_picture_is_hidden():
    placed = die(5, 40, 0, angle=0)
    reading = reader().read(picture_of([placed, die(3, -20, 0)])[:, : int(pixel_of(placed)[0]) + 8])
    assert not reading.sure


def test_emblems_are_never_read_as_pips(read):
    crested = replace(WHITE, emblems=tuple((value, 100 + value) for value in range(1, 7)))
    reading = read(picture_of([die(v, 28 * v - 98, 0, crested, v) for v in range(1, 7)]))
    assert [found.sure for found in reading.dice] == [False] * 6
    # One that is like a numeral may be offered as that.
    unlike = [(found.value, found.doubt) for found in reading.dice if not found.numerals]
    assert len(unlike) >= 4
    assert set(unlike) == {(None, Doubt.UNKNOWN_FACE)}


def test_coins_and_tokens_are_never_read_as_dice(read):
    rng, cluttered = np.random.default_rng(0), ground().copy()
    for x in range(150, 700, 100):
        for y in 150, 450:
            scatter_one(rng, cluttered, np.array([x, y]), 60)
    reading = read(render(cluttered, CAMERA, [die(4, 0, 0)], Lighting()))
    assert [found.value for found in reading.dice if found.sure] == [4]


@pytest.mark.parametrize("count", [1, 5])
def test_a_tray_of_blank_polyhedra_is_never_called_empty(read, count):
    blank = DieStyle(body=(170, 25, 35), ink=(170, 25, 35), dimple=0, numerals=Numerals(D20))
    places = [(0, 0), (-50, -35), (50, -35), (-50, 35), (50, 35)][:count]
    assert not read(picture_of([Placed.resting(blank, *at, 1) for at in places])).sure


def test_dice_outside_the_tray_are_ignored():
    reading = reader().read(
        picture_of([die(3, 99 - 8, 0, angle=0), die(6, -113, 0)]), tray=calibration()
    )
    assert [found.value for found in reading.dice] == [3]
    assert reading.sure


def test_more_than_forty_dice_are_refused():
    dice = [die(1 + n % 6, 21 * (n % 9) - 84, 24 * (n // 9) - 48, angle=0.1) for n in range(42)]
    assert [spot.doubt for spot in reader().read(picture_of(dice)).spots] == [Doubt.TOO_MANY]


def test_a_read_does_not_depend_on_the_one_before():
    picture = picture_of(spread([WHITE, YELLOW] * 3))
    first = reader().read(picture)
    reader().read(cv2.resize(picture, (300, 500)))
    assert reader().read(picture) == first


@pytest.mark.parametrize("shape", [(1, 1), (3, 900), (900, 3)])
def test_a_sliver_of_a_picture_holds_no_dice(shape):
    assert reader().read(np.full((*shape, 3), 90, np.uint8)).dice == ()
