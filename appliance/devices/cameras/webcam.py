"""Reads frames from a USB webcam, through OpenCV."""

import os
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import cv2
import numpy as np

from appliance.devices.cameras.live_camera import CameraDriver
from appliance.devices.cameras.source import CameraLost, Frame
from vision.dice import Picture

SIZE = (1920, 1080)
SETTLING_FRAMES = 24  # The automatic modes get most of a second to converge.
CONTROL_DELAY_FRAMES = 6  # Frames taken before a change may still be in the driver's buffers.
_MOST_DRIFT_LEVELS = 12  # A channel's mean moves less than this from noise alone.
_LEAST_SHARPNESS_SHARE = 0.7  # A picture that keeps less of its detail has lost focus.


class AutoMode(NamedTuple):
    """Names an automatic mode's switch, its on and off values, and the setting it controls."""

    switch: int
    on: int
    off: int
    setting: int


FOCUS = AutoMode(cv2.CAP_PROP_AUTOFOCUS, 1, 0, cv2.CAP_PROP_FOCUS)
WHITE_BALANCE = AutoMode(cv2.CAP_PROP_AUTO_WB, 1, 0, cv2.CAP_PROP_WB_TEMPERATURE)
V4L2_EXPOSURE = AutoMode(cv2.CAP_PROP_AUTO_EXPOSURE, 3, 1, cv2.CAP_PROP_EXPOSURE)


def open_capture(index: int) -> cv2.VideoCapture:
    if sys.platform != "linux":
        return cv2.VideoCapture(index)
    device = Path(f"/dev/video{index}")
    if not device.exists():
        raise CameraLost(f"Webcam {index} was not found. Plug it in.")
    if not os.access(device, os.R_OK | os.W_OK):
        raise CameraLost(f"Webcam {index} may not be used. Add this user to the video group.")
    return cv2.VideoCapture(index, cv2.CAP_V4L2)


class WebcamDriver(CameraDriver):
    def __init__(self, index: int = 0, capture: Callable[[int], Any] = open_capture) -> None:
        self.name = f"Webcam {index}"
        self.stalled = f"{self.name} has stopped. Unplug it, and plug it in again."
        self._index = index
        self._open_capture = capture
        self._capture: Any = None
        self._modes: list[AutoMode] = []
        self._locked_exposure: float | None = None

    def open(self) -> None:
        self._capture = capture = self._open_capture(self._index)
        if not capture.isOpened():
            raise CameraLost(
                f"{self.name} cannot be opened. Close the program that has it, or try another"
                " number."
            )
        # Uncompressed, USB 2 carries only five frames of this size a second.
        capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
        capture.set(cv2.CAP_PROP_FRAME_WIDTH, SIZE[0])
        capture.set(cv2.CAP_PROP_FRAME_HEIGHT, SIZE[1])
        self._modes = [FOCUS, WHITE_BALANCE]
        if capture.getBackendName() == "V4L2":
            self._modes.append(V4L2_EXPOSURE)

    def lock(self) -> None:
        """Lock each setting, but leave it automatic if the webcam jumps to a stale value."""
        self._make_automatic()
        settled, self._locked_exposure = self._after(SETTLING_FRAMES), None
        for mode in self._modes:
            setting = self._capture.get(mode.setting)
            if not self._capture.set(mode.switch, mode.off):
                continue
            self._capture.set(mode.setting, setting)
            if not _alike(settled, self._after(CONTROL_DELAY_FRAMES)):
                self._capture.set(mode.switch, mode.on)
                self._after(SETTLING_FRAMES)
            elif mode is V4L2_EXPOSURE:
                self._locked_exposure = setting

    def expose(self, share: float) -> None:
        if self._locked_exposure:
            self._capture.set(V4L2_EXPOSURE.setting, max(1, round(self._locked_exposure * share)))

    def grab(self) -> Frame:
        delivered, picture = self._capture.read()
        if not delivered:
            raise CameraLost(self.stalled)
        return Frame(time.monotonic(), picture)

    def release(self) -> None:
        if self._capture is not None:
            # A webcam keeps its settings, and may be wanted for a video call next.
            self._make_automatic()
            self._capture.release()
            self._capture, self._modes = None, []

    def _make_automatic(self) -> None:
        for mode in self._modes:
            self._capture.set(mode.switch, mode.on)

    def _after(self, frames: int) -> Picture:
        for _ in range(frames - 1):
            self.grab()
        return self.grab().picture


def _alike(before: Picture, after: Picture) -> bool:
    """Return whether the second picture has the first's brightness, tint and sharpness."""
    drift = np.abs(np.subtract(cv2.mean(before), cv2.mean(after))).max()
    detail, detail_now = (cv2.norm(cv2.Laplacian(p, cv2.CV_16S)) for p in (before, after))
    return bool(drift < _MOST_DRIFT_LEVELS and detail_now >= _LEAST_SHARPNESS_SHARE * detail)
