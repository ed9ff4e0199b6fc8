import cv2
import numpy as np
import pytest

from tests.support.camera import stage
from vision.synthetic.film import Film
from vision.tracking.motion import MotionSensor
from vision.tracking.small_frame import SmallFrame


def before_and_after(change):
    film = Film(stage((640, 480)), 10)
    dice = film.scatter([1, 2, 3, 4, 5, 6])
    film.put(*dice)
    film.wait(0.1)
    change(film, dice)
    film.wait(0.1)
    return (frame.picture for frame in film.frames())


def sensed(before, after, shift):
    after = cv2.warpAffine(
        after, np.c_[np.eye(2), shift], (640, 480), borderMode=cv2.BORDER_REFLECT
    )
    anchor = SmallFrame.of(before)
    sensor = MotionSensor(anchor)
    return sensor.sense(SmallFrame.of(after), 0, np.zeros(anchor.cells, np.bool_))


@pytest.mark.parametrize("shift", [(1, 0), (2, -1), (-3, 2), (0, 4)], ids=str)
def test_a_camera_that_sways_by_some_pixels_is_no_motion(shift):
    assert sensed(*before_and_after(lambda film, dice: None), shift) is None


def test_but_a_die_that_moves_meanwhile_is():
    pictures = before_and_after(lambda film, dice: film.topple(dice[0], 1))
    assert 0 < sensed(*pictures, (2, -1)).any.sum() < 100
