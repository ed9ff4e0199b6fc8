import threading

import cv2
import numpy as np
import pytest

from appliance.devices.cameras.live_camera import LiveCamera, Timeouts
from appliance.devices.cameras.source import CameraLost
from appliance.devices.cameras.webcam import WebcamDriver

SWITCHES = (cv2.CAP_PROP_AUTOFOCUS, cv2.CAP_PROP_AUTO_WB, cv2.CAP_PROP_AUTO_EXPOSURE)
AUTOMATIC, HELD = [1, 1, 3], [0, 0, 1]


class Capture:
    """As much of `cv2.VideoCapture` as a webcam needs."""

    def __init__(self, darkens_when_held=False):
        self.properties = {}
        self.plugged_in = True
        self.flowing = threading.Event()
        self.flowing.set()
        self.darkens_when_held = darkens_when_held

    def isOpened(self):  # noqa: N802
        return self.plugged_in

    def getBackendName(self):  # noqa: N802
        return "V4L2"

    def get(self, name):
        return self.properties.get(name, 0)

    def set(self, name, value):
        self.properties[name] = value
        return True

    def read(self):
        self.flowing.wait()
        dark = self.darkens_when_held and self.get(cv2.CAP_PROP_AUTO_EXPOSURE) == 1
        picture = np.full((36, 64, 3), 30 if dark else 120, np.uint8)
        return (True, picture) if self.plugged_in else (False, None)

    def release(self):
        pass

    @property
    def switches(self):
        return [self.get(switch) for switch in SWITCHES]


def test_it_is_locked_while_in_use_and_handed_back_automatic():
    capture = Capture()
    webcam = LiveCamera(WebcamDriver(capture=lambda _: capture))
    assert webcam.read().picture.mean() == 120
    assert capture.switches == HELD
    webcam.close()
    assert capture.switches == AUTOMATIC


def test_an_exposure_that_jumps_when_held_stays_automatic():
    capture = Capture(darkens_when_held=True)
    assert LiveCamera(WebcamDriver(capture=lambda _: capture)).read().picture.mean() == 120
    assert capture.switches == [0, 0, 3]


def test_unplugging_is_reported_and_plugging_in_mends_it():
    capture = Capture()
    webcam = LiveCamera(WebcamDriver(2, lambda _: capture))
    webcam.read()
    capture.plugged_in = False
    with pytest.raises(CameraLost, match="Webcam 2 has stopped"):
        webcam.read()
    with pytest.raises(CameraLost, match="Webcam 2 cannot be opened"):
        webcam.read()
    capture.plugged_in = True
    assert webcam.read().picture.any()


def test_a_read_that_never_returns_is_given_up():
    capture = Capture()
    webcam = LiveCamera(WebcamDriver(capture=lambda _: capture), Timeouts(frame=1))
    webcam.read()
    capture.flowing.clear()
    with pytest.raises(CameraLost, match="has stopped"):
        webcam.read()
    capture.flowing.set()
    assert webcam.read().picture.any()


def test_a_webcam_that_is_not_there_is_named():
    with pytest.raises(CameraLost, match="Webcam 987"):
        LiveCamera(WebcamDriver(987)).read()
