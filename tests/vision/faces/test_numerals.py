from dataclasses import replace

import cv2
import numpy as np
import pytest

from tests.support.stills import CAMERA, WHITE, YELLOW, calibration, die, picture_of, reader
from vision import Doubt, Kind
from vision.dice import FACES
from vision.lessons import Lessons
from vision.synthetic import solids
from vision.synthetic.camera import turn
from vision.synthetic.dice import DieStyle, Placed
from vision.synthetic.numerals import Numerals, stroked_font

RED = DieStyle(body=(170, 25, 35), ink=(240, 240, 235), size=18)
PLACES = [(x, y) for y in (-54, -18, 18, 54) for x in (-80, -40, 0, 40, 80)]


def make(solid, style=RED, **numerals):
    """The nets never learn from OpenCV's fonts."""
    return replace(style, numerals=Numerals(solid, **numerals))


def laid(*faces):
    """Each face is a make and a value. The dice reach into the tray's corners."""
    places = np.random.default_rng(0).permutation(PLACES)
    return [Placed.resting(s, *places[n], value, 1.3 * n) for n, (s, value) in enumerate(faces)]


def read(dice, **options):
    """Return what was read of each die, in their order."""
    reading = reader().read(picture_of(dice), **{"tray": calibration(), **options})
    assert (len(reading.dice), reading.spots) == (len(dice), ())
    pixels = [CAMERA.project(placed.pose.centre) for placed in dice]
    return [min(reading.dice, key=lambda d: np.hypot(*(at - (d.x, d.y)))) for at in pixels]


@pytest.mark.parametrize("solid", ["D6", "D8", "D10", "TENS", "D12", "D20"])
def test_reads_every_face_anywhere_in_the_tray(solid):
    style = make(getattr(solids, solid))
    sides = style.numerals.solid.shape.sides
    found = read(laid(*((style, value) for value in FACES[sides])))
    assert [each.face for each in found] == [(sides, value) for value in FACES[sides]]
    assert all(each.sure and each.numerals for each in found)


@pytest.mark.parametrize("solid", ["TOP_READ_D4", "BOTTOM_READ_D4"])
def test_a_d4_is_mostly_read_and_else_asked_about(solid):
    values = [*FACES[4]] * 3
    found = read(laid(*((make(getattr(solids, solid)), value) for value in values)))
    sure = [(each.face, (4, value)) for each, value in zip(found, values, strict=True) if each.sure]
    assert all(face == thrown for face, thrown in sure)
    assert len(sure) >= len(values) / 2


@pytest.mark.parametrize("calibrated", [True, False])
def test_reads_a_whole_set_among_pips_in_another_font(calibrated):
    font = stroked_font(cv2.FONT_HERSHEY_COMPLEX, 4)
    faces = [(4, 3), (6, 2), (8, 7), (10, 10), (100, 0), (12, 11), (20, 18)]
    dice = laid(*((make(solids.USUAL_SOLIDS[n], font=font), v) for n, v in faces), (WHITE, 5))
    found = read(dice, stress=None, tray=calibration() if calibrated else None)
    assert [each.face for each in found] == [*faces, (6, 5)]
    assert all(each.sure for each in found if each.sides != 4)
    assert [each.numerals for each in found] == [True] * 7 + [False]


@pytest.mark.parametrize("mark", ["dot", "bar"])
def test_a_mark_tells_six_from_nine(mark):
    makes = [make(solid, mark=mark) for solid in (solids.D10, solids.D12, solids.D20)]
    found = read(laid(*((style, value) for style in makes for value in (6, 9))))
    assert [each.value for each in found if each.sure] == [6, 9] * 3


def test_an_unmarked_six_is_asked_about_only_on_a_die_that_has_a_nine():
    makes = [make(solid, mark="none") for solid in (solids.D6, solids.D8, solids.D12, solids.D20)]
    d6, d8, d12, d20 = read(laid(*((style, 6) for style in makes)))
    assert [(each.value, each.doubt) for each in (d6, d8)] == [(6, None)] * 2
    for each in d12, d20:
        assert each.doubt is Doubt.UNCLEAR_FACE
        assert {value for _, value in each.readings} == {6, 9}


def test_numeral_d6_are_sorted_into_base_and_stress():
    base, stress = make(solids.D6, WHITE), make(solids.D6, replace(YELLOW, ball=WHITE.ball))
    found = read(laid((base, 6), (stress, 1), (base, 3), (stress, 6), (YELLOW, 2)))
    assert [(each.kind, each.value) for each in found if each.sure] == [
        *((Kind.BASE, 6), (Kind.STRESS, 1), (Kind.BASE, 3), (Kind.STRESS, 6), (Kind.STRESS, 2))
    ]


@pytest.mark.parametrize("seed", range(3))
def test_a_logo_is_asked_about_until_it_is_taught(seed):
    crested = replace(make(solids.D20), emblems=((20, seed),))
    (logo,) = read([Placed.resting(crested, 10, 5, 20)])
    assert (logo.sides, logo.sure) == (20, False)
    dice = laid(*[(crested, 20)] * 4, (crested, 8), (crested, 13))
    found = read(dice, lessons=Lessons().with_face(logo, 20))
    assert [each.value for each in found if each.sure] == [20, 20, 20, 20, 8, 13]


@pytest.mark.parametrize(("solid", "degrees"), [("D6", 35), ("D8", 30), ("D12", 29), ("D20", 20)])
def test_a_die_that_lies_between_two_faces_is_asked_about(solid, degrees):
    style = make(getattr(solids, solid))
    flat = Placed.resting(style, 20, 10, 2)
    ups = style.numerals.solid.ups @ flat.pose.rotation.T
    neighbour = ups[np.argsort(ups[:, 2])[-2]]
    cocked = flat.turned(turn(np.cross(neighbour, (0, 0, 1)), np.radians(degrees)))
    found = read([cocked, die(3, -50, 30), die(5, -40, -40), Placed.resting(style, 70, -40, 4)])
    assert [each.sure for each in found] == [False, True, True, True]


@pytest.mark.parametrize("calibrated", [True, False])
@pytest.mark.parametrize("emblem", range(3))
def test_a_cube_with_an_emblem_is_never_dropped_and_can_be_taught(emblem, calibrated):
    styles = [replace(style, emblems=((6, emblem),)) for style in (WHITE, YELLOW)]
    dice = laid(*((styles[n % 2], 6) for n in range(6)), (WHITE, 3))
    tray = calibration() if calibrated else None
    first, *_ = untaught = read(dice, tray=tray)
    assert [each.sure for each in untaught] == [False] * 6 + [True]
    found = read(dice, tray=tray, lessons=Lessons().with_face(first, 6))
    assert [(each.kind, each.value) for each in found if each.sure] == [
        *[(Kind.BASE, 6), (Kind.STRESS, 6)] * 3,
        (Kind.BASE, 3),
    ]


@pytest.mark.parametrize("place", [(89, 62), (79, 26), (89, -50), (-75, -51)])
def test_pips_by_the_wall_are_not_judged_by_the_lean_of_numeral_dice(place):
    others = [
        Placed.resting(make(solids.D20), 30, 10, 19),
        Placed.resting(make(solids.D8), 0, 0, 3),
    ]
    assert all(each.sure for each in read([die(3, *place), *others], stress=None))
