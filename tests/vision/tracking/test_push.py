"""From frames: which dice stayed, and which came back."""

from tests.support.camera import faces_with, throws
from vision.tracking.sightings import Movement

PUSH = ([1, 5], [2, 6])


def ids(rest, *movements):
    return {each.id for each in rest.dice if each.movement in movements}


def test_locked_dice_stay_and_keep_their_numbers(camera, film, pool):
    film.lift(*pool[1:])
    lifted = camera.rest()
    film.throw(*PUSH)
    pushed = camera.rest()

    assert faces_with(lifted, *Movement) == faces_with(pushed, Movement.STAYED) == ([6], [])
    assert ids(lifted, Movement.STAYED) == ids(pushed, Movement.STAYED)
    assert faces_with(pushed, Movement.THROWN) == PUSH


def test_dice_lifted_one_by_one(camera, film, pool):
    for left, piece in zip((3, 2, 1), pool[1:], strict=True):
        film.lift(piece)
        rest = camera.rest()
        assert [each.movement for each in rest.dice] == [Movement.STAYED] * left


def test_dice_lifted_and_thrown_in_one_movement(camera, film, pool):
    film.lift(*pool[1:])
    film.throw([2, 3], [4, 6])
    rest = camera.rest()
    assert (faces_with(rest, Movement.STAYED), faces_with(rest, Movement.THROWN)) == (
        ([6], []),
        ([2, 3], [4, 6]),
    )


def test_the_locked_die_is_slid_aside_in_the_same_movement(camera, film, pool):
    film.slide(pool[0], to=(-95, 68))
    film.lift(*pool[1:])
    film.throw(*PUSH)
    rest = camera.rest()
    assert (faces_with(rest, Movement.MOVED), faces_with(rest, Movement.THROWN)) == (
        ([6], []),
        PUSH,
    )


def test_two_handfuls_or_a_late_die_are_each_seen_once(camera, film, pool):
    film.lift(*pool[1:])
    film.throw([1, 5], [2])
    film.wait(0.4)
    film.throw(stress=[6])
    assert throws(camera.look()) == [([1, 5], [2]), ([], [6])]


def test_a_locked_die_that_is_knocked_over_is_known_for_what_it_was(camera, film, pool):
    film.lift(*pool[1:])
    locked = ids(camera.rest(), Movement.STAYED)

    film.land(*film.scatter(*PUSH), knocking=(pool[0], 3))
    rest = camera.rest()

    assert ids(rest, Movement.KNOCKED) == locked
    assert (faces_with(rest, Movement.KNOCKED), faces_with(rest, Movement.THROWN)) == (
        ([3], []),
        PUSH,
    )


def test_so_is_one_that_the_fingers_tip_over_while_they_lift_the_others(camera, film, pool):
    film.reach(pool[0].place)
    film.topple(pool[0], 5)
    film.lift(*pool[1:])
    rest = camera.rest()
    assert [each.movement for each in rest.dice] == [Movement.KNOCKED]


def test_a_locked_die_that_is_only_nudged(camera, film, pool):
    film.lift(*pool[1:])
    film.land(*film.scatter(*PUSH), knocking=(pool[0], 6))
    rest = camera.rest()
    assert (faces_with(rest, Movement.MOVED), faces_with(rest, Movement.THROWN)) == (
        ([6], []),
        PUSH,
    )
