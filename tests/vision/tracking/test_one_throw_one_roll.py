"""From frames: what is a throw, and what is not."""

from dataclasses import replace

import pytest

from tests.support.camera import Camera, faces, faces_with, throws
from vision.dice import Doubt, Kind
from vision.synthetic.film import Lens, Piece
from vision.tracking.sightings import Movement, TooQuick

POOL = ([2, 3, 6], [4])


@pytest.mark.parametrize(
    ("fps", "lens"),
    [
        (10, Lens()),
        (60, Lens()),
        (15, Lens(noise=8)),
        (25, Lens(noise=2, flicker=0.15)),
        (30, Lens(noise=2, wobble=0.6)),
    ],
    ids=str,
)
def test_a_throw_is_announced_once_and_soon_after_it_stops(fps, lens):
    camera = Camera(fps=fps, lens=lens)
    camera.look()
    camera.film.throw(*POOL)
    stopped = camera.film.now

    (rest,) = camera.look(0.6)

    assert faces_with(rest, Movement.THROWN) == POOL
    assert rest.reading.sure
    assert -0.1 < rest.at - stopped <= 0.2


def test_dice_in_the_tray_at_start_up_are_no_roll():
    camera = Camera()
    camera.film.put(*camera.film.scatter(*POOL))

    assert faces_with(camera.rest(), Movement.STAYED) == POOL

    camera.film.throw([5, 5])
    assert throws(camera.look()) == [([5, 5], [])]


def test_nor_are_dice_that_a_hand_covered_at_start_up():
    camera = Camera()
    camera.film.put(Piece(Kind.BASE, 3, 0, -20), Piece(Kind.BASE, 5, 90, 50))
    camera.film.reach()
    list(camera.film.frames())
    seen = camera.look()
    camera.film.withdraw()
    seen += camera.look()

    assert not throws(seen)
    assert faces_with(seen[-1], Movement.STAYED) == ([3, 5], [])


def test_a_throw_in_the_very_first_frames_is_a_roll():
    camera = Camera()
    camera.film.throw(*POOL)
    assert throws(camera.look()) == [POOL]


def test_a_spinning_die_is_not_rest(camera, film):
    spinner, *_ = film.throw(*POOL)
    film.spin(spinner, 1.5)
    stopped = film.now

    rest = camera.rest()

    assert rest.at > stopped
    assert faces_with(rest, Movement.THROWN) == POOL


def test_dice_held_still_over_the_tray_are_not_rest(camera, film):
    film.reach(holding=[6, 6, 1])
    assert camera.look(1.5) == []
    film.withdraw()
    assert camera.look() == []


@pytest.mark.parametrize("pause", [0, 0.4], ids=["at once", "after a pause"])
def test_the_same_faces_thrown_twice_are_two_rolls(camera, film, pool, pause):
    film.sweep()
    film.wait(pause)
    film.throw(*POOL)
    assert throws(camera.look()) == [POOL]


def test_even_in_the_very_same_places(camera, film, pool):
    film.sweep()
    film.wait(0.4)
    film.land(*pool)
    assert throws(camera.look()) == [POOL]


@pytest.mark.parametrize("face", [2, 5])
def test_a_die_that_lands_where_a_lifted_one_lay_is_thrown(camera, film, pool, face):
    two = pool[1]
    film.lift(two)
    film.land(replace(two, value=face, angle=two.angle + 0.8), *film.scatter(stress=[1]))
    assert throws(camera.look()) == [([face], [1])]


@pytest.mark.parametrize(
    "disturb",
    [
        pytest.param(lambda film: film.hover(0.6), id="a hand hovers"),
        pytest.param(lambda film: film.light(0.55), id="the lamp is dimmed"),
        pytest.param(lambda film: film.light(shadow=0.5, seconds=0.5), id="someone leans over"),
    ],
)
def test_what_moves_no_die_is_no_news(camera, film, pool, disturb):
    disturb(film)
    assert camera.look(0.6) == []
    film.light(1)
    assert camera.look(0.6) == []


def test_a_hand_that_lies_on_the_dice_for_long_brings_no_roll(camera, film, pool):
    film.reach(pool[0].place)
    film.wait(3.6)
    film.withdraw()

    seen = camera.look()

    assert not throws(seen)
    assert faces_with(seen[-1], Movement.STAYED) == POOL


def test_a_lamp_switched_off_and_on_brings_no_roll(camera, film, pool):
    film.light(0.02)
    film.wait(0.6)
    film.light(1)
    assert not throws(camera.look())


@pytest.mark.parametrize("askew", [(0, 0), (16, -10)], ids=["table", "camera too"])
def test_a_bump_moves_dice_and_throws_none(camera, film, pool, askew):
    film.wait(0.8)
    film.bump(askew)
    assert faces_with(camera.rest(), Movement.STAYED, Movement.MOVED) == POOL

    film.throw([1, 5])
    assert throws(camera.look()) == [([1, 5], [])]


def test_sorted_dice_are_no_roll(camera, film, pool):
    for index, piece in enumerate(pool):
        film.slide(piece, to=(-95 + 19 * index, 69))
    film.withdraw()
    assert faces_with(camera.rest(), Movement.MOVED) == POOL


def test_a_die_taken_out_and_put_back_is_no_roll(camera, film, pool):
    film.lift(pool[0])
    camera.rest()
    (six,) = film.scatter([6])
    film.reach(six.place)
    film.put(six)
    film.withdraw()

    assert faces_with(camera.rest(), Movement.MOVED) == ([6], [])


def test_dice_swept_up_before_they_rest_are_too_quick(camera, film):
    late, _ = film.land(Piece(Kind.BASE, 4, -10, -40), Piece(Kind.BASE, 1, 15, -45))
    film.spin(late, 0.2)
    film.sweep()
    assert [type(sighting) for sighting in camera.look()] == [TooQuick]


def test_so_are_those_of_which_only_some_are_left(camera, film):
    early, late = film.land(Piece(Kind.BASE, 4, 70, -40), Piece(Kind.BASE, 1, -70, 50))
    film.spin(late, 0.4)
    film.lift(early)
    assert [type(sighting) for sighting in camera.look()] == [TooQuick]


def test_but_the_throw_that_follows_them_at_once_is_a_roll(camera, film):
    _, late = film.land(Piece(Kind.BASE, 4, 30, -40), Piece(Kind.BASE, 1, -70, 50))
    film.spin(late, 0.4)
    film.sweep()
    film.throw([5, 6])
    assert throws(camera.look()) == [([5, 6], [])]


def test_a_sweep_after_a_roll_is_not_too_quick(camera, film, pool):
    film.sweep()
    assert camera.rest().dice == ()


@pytest.mark.parametrize("fps", [10, 30])
def test_nor_are_old_dice_that_roll_on_their_way_out(fps):
    camera = Camera(fps=fps)
    camera.look(0.5)
    _, *others = camera.film.throw([6, 2, 3, 4, 5], [4, 2])
    camera.rest()
    camera.film.whisk(*others)
    assert faces_with(camera.rest(), *Movement) == ([6], [])


def test_a_die_that_was_seen_to_land_and_that_the_reader_misses_is_asked_about():
    camera = Camera(slip=lambda reading: replace(reading, dice=reading.dice[1:]))
    camera.look(0.5)
    camera.film.land(Piece(Kind.BASE, 4, -60, 0), Piece(Kind.BASE, 1, 60, 0))
    (rest,) = camera.look(1.2)
    (spot,) = rest.reading.spots
    assert abs(spot.x - camera.film.dice[0].x) < spot.width / 2


def test_a_straggler_may_knock_a_die_across_the_tray(camera, film):
    (first,) = film.land(Piece(Kind.BASE, 3, -40, 0))
    camera.rest()
    film.land(Piece(Kind.BASE, 2, 80, 60), knocking=(first, 5), knocked_to=(30, -10))
    rest = camera.rest()
    assert faces_with(rest, Movement.KNOCKED) == ([5], [])


@pytest.mark.parametrize(
    ("value", "doubt"), [(None, Doubt.UNKNOWN_FACE), (6, Doubt.UNCLEAR_FACE), (5, Doubt.COLOUR)]
)
def test_a_die_that_is_knocked_onto_a_doubtful_face_loses_its_old_one(value, doubt):
    def slip(reading):
        dice = (replace(d, value=value, doubt=doubt) if d.value == 5 else d for d in reading.dice)
        return replace(reading, dice=tuple(dice))

    camera = Camera(slip=slip)
    camera.look(0.5)
    (first,) = camera.film.land(Piece(Kind.BASE, 3, -40, 0))
    camera.rest()
    camera.film.land(Piece(Kind.BASE, 2, 80, 60), knocking=(first, 5))
    knocked, _ = camera.rest().dice
    assert knocked.movement is Movement.KNOCKED
    assert (knocked.die.value, knocked.die.doubt) == (value, doubt)


def test_dice_land_beside_leftovers(camera, film, pool):
    film.throw([6, 1], [1])
    rest = camera.rest()
    assert (faces_with(rest, Movement.THROWN), faces_with(rest, Movement.STAYED)) == (
        ([1, 6], [1]),
        POOL,
    )


def test_dice_thrown_while_the_camera_was_gone_are_no_roll(camera, film, pool):
    film.skip(5)
    film.put(*film.scatter([1, 1]))

    rest = camera.rest()

    assert faces_with(rest, Movement.STAYED) == faces(film.lying)
    assert {1, 2, 3, 4} < {each.id for each in rest.dice}


def test_a_reader_of_700_ms_misses_no_dice_that_rest_for_350():
    camera = Camera(fps=20)
    film, thrown = camera.film, [([1, 2], [6]), ([4, 4], [3]), ([5], [1, 2])]
    film.wait(0.3)
    for base, stress in thrown:
        pieces = film.throw(base, stress)
        film.wait(0.35)
        film.whisk(*pieces)
        film.wait(0.2)
    waiting, seen, free_at, longest_queue = [], [], 0.0, 0

    for frame in film.frames():
        waiting += filter(None, [camera.watch(frame)])
        frame.picture[:] = 0  # a camera uses its buffers again
        longest_queue = max(longest_queue, len(waiting))
        if waiting and frame.at >= free_at:
            seen.append(camera.tracker.track(waiting.pop(0)))
            free_at = frame.at + 0.7
    seen += map(camera.tracker.track, waiting)

    assert longest_queue > 2
    assert throws(seen) == thrown
