"""Numeral dice are followed by their shape as well as their value."""

from dataclasses import replace

from tests.support.camera import Camera
from vision.dice import Doubt
from vision.synthetic.film import Wanted
from vision.tracking.sightings import Movement


def thrown(rest):
    return [each.die.face for each in rest.dice if each.movement is Movement.THROWN]


def test_a_die_of_another_shape_or_the_same_face_again_is_a_throw():
    camera = Camera(seed=2)
    camera.look()
    for sides in (20, 8, 8):
        camera.film.sweep()
        camera.film.throw(others=[Wanted(sides, 7)])
        assert thrown(camera.look()[-1]) == [(sides, 7)]
    camera.film.throw(others=[Wanted(100, 0)])
    assert thrown(camera.rest()) == [(100, 0)]


def test_a_doubt_that_a_game_may_pass_over_does_not_hide_that_a_die_was_set_down():
    def slip(reading):
        unclear = {"doubt": Doubt.UNCLEAR_FACE, "readings": ((20, 20), (12, 2))}
        doubts = {20: unclear, 8: {"doubt": Doubt.COLOUR}}
        return replace(reading, dice=tuple(replace(d, **doubts[d.sides]) for d in reading.dice))

    camera = Camera(slip=slip)
    camera.look()
    for piece in camera.film.scatter(others=[Wanted(20, 20), Wanted(8, 8)]):
        camera.film.reach(piece.place)
        camera.film.put(piece)
    camera.film.withdraw()
    dice = {each.die.sides: each.die for each in camera.look()[-1].dice}
    assert (dice[20].doubt, dice[20].readings) == (Doubt.UNCLEAR_FACE, ())
    assert dice[8].doubt is Doubt.NOT_THROWN
