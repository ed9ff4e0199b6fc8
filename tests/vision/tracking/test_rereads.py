"""From frames: further looks at dice that lie still. The reader is made to falter on cue."""

from dataclasses import replace

import pytest

from tests.support.camera import Camera, faces_with, throws
from vision.dice import Doubt, Kind, Spot, WhichIsStress
from vision.synthetic.film import Piece
from vision.tracking.sightings import Movement


def faltering(*slips):
    """A camera whose next readings of dice are each spoilt by one of these, in turn."""
    waiting = list(slips)

    def spoilt(reading):
        return waiting.pop(0)(reading) if reading.dice and waiting else reading

    camera = Camera(slip=spoilt)
    camera.look(0.5)
    camera.film.throw([2, 5])
    return camera


def five(**how):
    def slip(reading):
        dice = tuple(replace(die, **how) if die.value == 5 else die for die in reading.dice)
        return replace(reading, dice=dice)

    return slip


def five_as_a_spot(reading):
    spots = tuple(Spot(die.x, die.y, die.width) for die in reading.dice if die.value == 5)
    return replace(no_five(reading), spots=spots)


def no_five(reading):
    return replace(reading, dice=tuple(die for die in reading.dice if die.value != 5))


def clean(reading):
    return reading


@pytest.mark.parametrize(
    "slip",
    [five(doubt=Doubt.UNCLEAR_FACE), five(value=4, doubt=Doubt.UNCLEAR_FACE), five_as_a_spot],
    ids=["unclear", "misread", "not made out"],
)
def test_a_doubt_is_settled_with_no_tap(slip):
    first, second = faltering(slip).look(1)

    assert not first.reading.sure
    assert second.second_look
    assert second.reading.sure
    assert faces_with(second, Movement.THROWN) == ([2, 5], [])
    assert {each.id for each in first.dice} <= {each.id for each in second.dice}


def test_colours_that_were_in_question_are_sorted_as_the_settling_look_has_them():
    def in_question(reading):
        return replace(reading, question=WhichIsStress(((255, 255, 255), (200, 160, 0))))

    _, second = faltering(in_question, five(kind=Kind.STRESS)).look(1)

    assert (second.second_look, second.reading.sure) == (True, True)
    assert faces_with(second, Movement.THROWN) == ([2], [5])


def test_one_clean_look_among_many_does_not_uncock_a_die():
    cocked = five(doubt=Doubt.COCKED)
    (rest,) = faltering(cocked, clean, cocked, clean, cocked).look(3)
    assert not rest.reading.sure


@pytest.mark.parametrize("slip", [five(value=4), five(doubt=Doubt.HIDDEN), no_five])
def test_a_sure_die_that_has_not_moved_keeps_its_face(slip):
    camera = faltering(clean, slip)
    camera.rest()
    camera.film.throw([1])

    rest = camera.rest()

    assert (faces_with(rest, Movement.STAYED), faces_with(rest, Movement.THROWN)) == (
        ([2, 5], []),
        ([1], []),
    )
    assert rest.reading.sure


def test_a_sure_rest_is_read_only_once():
    readings = []
    faltering(*[lambda reading: readings.append(reading) or reading] * 5).look(3)
    assert len(readings) == 1


def test_a_cocked_die_is_doubted_until_it_is_thrown_again(camera, film):
    cocked, _ = film.land(Piece(Kind.BASE, 4, 40, 10, tilt=0.6), Piece(Kind.BASE, 2, -40, 0))
    (rest,) = camera.look(1.2)
    assert [each.die.x > 320 for each in rest.dice if not each.die.sure] == [True]

    film.lift(cocked)
    film.throw([6])
    assert throws(camera.look()) == [([6], [])]


def test_a_die_that_topples_just_after_the_throw_amends_it(camera, film):
    balanced, _ = film.throw([3, 2])
    camera.rest()
    film.topple(balanced, 6)

    rest = camera.rest()

    assert rest.second_look
    assert faces_with(rest, Movement.THROWN) == ([2, 6], [])


def test_a_hand_that_stays_over_the_throw_brings_a_doubt_until_it_leaves(camera, film):
    film.reach((60, -40))
    film.land(Piece(Kind.BASE, 4, -70, 40), Piece(Kind.BASE, 1, 60, -40))
    (covered,) = camera.look(0.8)
    film.withdraw()
    uncovered = camera.rest()

    assert (faces_with(covered, Movement.THROWN), covered.reading.sure) == (([4], []), False)
    assert (faces_with(uncovered, Movement.THROWN), uncovered.reading.sure) == (([1, 4], []), True)
    assert uncovered.second_look


def test_a_hand_that_comes_at_once_but_covers_no_die_costs_nothing(camera, film):
    film.land(Piece(Kind.BASE, 4, -80, 60), Piece(Kind.BASE, 1, -80, 25))
    film.wait(0.1)
    film.reach((70, -90))

    rest = camera.rest()

    assert (faces_with(rest, Movement.THROWN), rest.reading.sure) == (([1, 4], []), True)
