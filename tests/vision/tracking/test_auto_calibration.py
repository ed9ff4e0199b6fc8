"""From frames: the calibration finds and renews itself."""

from dataclasses import replace

import cv2
import pytest

from tests.support.camera import Camera, faces_with
from vision.dice import Spot
from vision.tracking.sightings import Movement
from vision.tracking.tracker import NotEmpty


def test_an_empty_tray_is_kept_and_a_throw_gives_the_scale(camera, film):
    assert camera.tracker.tray.die_width is None
    film.throw([1, 2, 3])
    camera.look()
    assert camera.tracker.tray.die_width == pytest.approx(film.dice[0].width, rel=0.15)


def test_a_tray_with_dice_in_it_is_never_taken_for_empty():
    camera = Camera()
    camera.film.put(*camera.film.scatter([1]))
    camera.look(3)
    assert camera.tracker.tray is None


def test_not_even_on_a_persons_word(camera, film, pool):
    before = camera.tracker.tray
    film.wait(0.2)
    still, *_ = filter(None, map(camera.watch, film.frames()))
    with pytest.raises(NotEmpty, match="still 4 dice"):
        camera.tracker.keep_empty(still.picture)
    assert camera.tracker.tray is before


def test_a_mark_that_is_no_die_only_delays_the_first_calibration():
    camera = Camera(slip=lambda reading: replace(reading, spots=(Spot(320, 20, 60),)))
    camera.look(1.2)
    assert camera.tracker.tray is None
    camera.look(1.5)
    assert camera.tracker.tray is not None


def test_a_tray_with_a_hand_over_it_is_not_taken_for_empty(camera, film):
    before = camera.tracker.tray
    film.reach()
    camera.look(4.5)
    assert camera.tracker.tray is before


def test_a_calibration_that_fits_is_left_alone(camera, film, pool):
    before = camera.tracker.tray
    film.sweep()
    camera.look(1.2)
    assert camera.tracker.tray is before


@pytest.mark.parametrize(
    "change",
    [
        pytest.param(lambda film: film.light(0.6), id="light"),
        pytest.param(lambda film: film.bump(camera=(12, 8)), id="camera"),
    ],
)
def test_it_is_renewed_once_the_tray_is_next_empty(camera, film, pool, change):
    before = camera.tracker.tray
    change(film)
    camera.look(4)
    assert camera.tracker.tray is before

    film.sweep()
    camera.look(0.6)
    film.wait(0.1)

    assert camera.tracker.tray is not before
    assert camera.tracker.tray.fits(next(film.frames()).picture)
    assert camera.tracker.tray.die_width == before.die_width


def test_what_stirs_outside_the_tray_does_not_hold_up_a_throw(camera, film):
    film.throw([1, 6])
    film.wait(0.4)
    seen = []
    for number, frame in enumerate(film.frames()):
        cv2.circle(frame.picture, (6, 60 + 30 * number), 12, (255, 255, 255), cv2.FILLED)
        if still := camera.watch(frame):
            seen += filter(None, [camera.tracker.track(still)])

    assert [faces_with(rest, Movement.THROWN) for rest in seen] == [([1, 6], [])]
