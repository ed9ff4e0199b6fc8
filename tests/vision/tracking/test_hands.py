"""From frames: hands, dice and shadows that are hard to tell from the tray."""

from dataclasses import replace

import pytest

from tests.support.camera import Camera, faces_with, throws
from vision.dice import Doubt, Kind
from vision.synthetic.film import Piece, Stage
from vision.synthetic.film.stage import TRAY
from vision.tracking.sightings import Movement

BROWN = (90, 58, 42)


def camera_over(felt, wood=TRAY.wood, **others):
    camera = Camera(stage=Stage((480, 360), tray=replace(TRAY, felt=felt, wood=wood), **others))
    camera.look(0.5)
    return camera


@pytest.mark.parametrize(
    "look",
    [
        pytest.param({"felt": (20, 20, 22), "skin": BROWN}, id="a wrist like the rim"),
        pytest.param({"felt": (215, 215, 215)}, id="dice like the floor"),
        pytest.param({"felt": (190, 145, 105), "wood": (170, 125, 90)}, id="a hand like the floor"),
    ],
)
def test_a_lifted_die_is_not_taken_for_one_that_lands_near_its_place(look):
    camera = camera_over(**look)
    _, two = camera.film.land(Piece(Kind.BASE, 6, -70, 40), Piece(Kind.BASE, 2, 30, 0))
    camera.rest()

    camera.film.lift(two)
    camera.film.land(Piece(Kind.BASE, 5, 55, 15), Piece(Kind.STRESS, 3, -20, -40))

    assert throws(camera.look()) == [([5], [3])]


def test_a_wrist_like_the_rim_sorts_dice_and_throws_none():
    camera = camera_over((110, 110, 112), skin=BROWN)
    dice = camera.film.land(Piece(Kind.BASE, 6, -30, 50), Piece(Kind.BASE, 2, 30, 40))
    camera.rest()
    for index, die in enumerate(dice):
        camera.film.slide(die, to=(-90 + 20 * index, 65))
    camera.film.withdraw()
    assert faces_with(camera.rest(), Movement.MOVED) == ([2, 6], [])


def test_a_throw_under_someone_who_leans_over_the_lamp_is_not_held_up(camera, film):
    film.light(shadow=0.5, seconds=0.3)
    heap = [Piece(Kind.STRESS, 3, x, y) for x in (-80, -63, -46) for y in (0, 17)]
    film.land(Piece(Kind.BASE, 6, 70, 40), *heap)
    rest = camera.rest()
    assert (faces_with(rest, Movement.THROWN), rest.reading.sure) == (([6], [3] * 6), True)


def test_their_hand_is_seen_though_it_touches_the_light_beside_their_shadow(camera, film, pool):
    film.light(shadow=0.5)
    film.reach((30, -20))
    assert camera.look(1) == []


def test_dice_that_are_set_down_are_asked_about_however_long_they_lie():
    camera = Camera()
    camera.film.put(Piece(Kind.BASE, 3, 90, 50))
    camera.look()
    camera.film.reach()
    camera.film.put(Piece(Kind.BASE, 5, 0, -20), Piece(Kind.BASE, 6, 20, -10))
    camera.film.withdraw()
    (rest,) = camera.look(1.2)
    assert faces_with(rest, Movement.THROWN) == ([5, 6], [])
    assert [die.doubt for die in rest.reading.dice] == [None, Doubt.NOT_THROWN, Doubt.NOT_THROWN]


def test_a_hand_like_the_floor_that_lifts_one_die_and_slides_another_makes_no_sure_roll():
    camera = camera_over((190, 145, 105), (170, 125, 90))
    six, two = camera.film.land(Piece(Kind.BASE, 6, -30, 50), Piece(Kind.BASE, 2, 30, 40))
    camera.rest()
    camera.film.slide(six, to=(-90, 0))
    camera.film.lift(two)
    assert not throws(rest for rest in camera.look(0.6) if rest.reading.sure)


def test_dice_from_a_palm_that_was_in_the_first_frame_are_a_roll():
    camera = Camera(fps=20)
    camera.film.reach((-40, -60), holding=[1, 2])
    list(camera.film.frames())
    camera.film.reach((-20, -40), holding=[1, 2])
    camera.film.reach((-50, -150))
    camera.film.land(Piece(Kind.BASE, 5, -30, -50), Piece(Kind.BASE, 6, 60, 40))
    camera.film.withdraw()
    assert throws(camera.look(0.7)) == [([5, 6], [])]
