"""A USB webcam, through OpenCV."""

import os
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import cv2
import numpy as np

from appliance.devices.cameras.live_camera import CameraDriver, LiveCamera, Timeouts
from appliance.devices.cameras.source import CameraLost, Frame
from vision.dice import Picture

SIZE = (1920, 1080)
SETTLING_FRAMES = 24
LANDING_FRAMES = 6


class Automatic(NamedTuple):
    """A switch of the camera's, its two positions, and the setting that it takes charge of."""

    switch: int
    on: int
    off: int
    setting: int


FOCUS = Automatic(cv2.CAP_PROP_AUTOFOCUS, 1, 0, cv2.CAP_PROP_FOCUS)
WHITE_BALANCE = Automatic(cv2.CAP_PROP_AUTO_WB, 1, 0, cv2.CAP_PROP_WB_TEMPERATURE)
V4L2_EXPOSURE = Automatic(cv2.CAP_PROP_AUTO_EXPOSURE, 3, 1, cv2.CAP_PROP_EXPOSURE)


def open_capture(index: int) -> cv2.VideoCapture:
    if sys.platform != "linux":
        return cv2.VideoCapture(index)
    device = Path(f"/dev/video{index}")
    if not device.exists():
        raise CameraLost(f"Webcam {index} was not found. Plug it in.")
    if not os.access(device, os.R_OK | os.W_OK):
        raise CameraLost(f"Webcam {index} may not be used. Add this user to the video group.")
    return cv2.VideoCapture(index, cv2.CAP_V4L2)


class Webcam(LiveCamera):
    def __init__(
        self,
        index: int = 0,
        capture: Callable[[int], Any] = open_capture,
        timeouts: Timeouts | None = None,
    ) -> None:
        super().__init__(WebcamDriver(index, capture), timeouts)


class WebcamDriver(CameraDriver):
    def __init__(self, index: int, capture: Callable[[int], Any]) -> None:
        self.name = f"Webcam {index}"
        self.stalled = f"{self.name} has stopped. Unplug it, and plug it in again."
        self._index = index
        self._open_capture = capture
        self._capture: Any = None
        self._automatics: list[Automatic] = []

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
        self._automatics = [FOCUS, WHITE_BALANCE]
        if capture.getBackendName() == "V4L2":
            self._automatics.append(V4L2_EXPOSURE)

    def lock(self) -> None:
        """Many webcams jump to a stale setting when held, and are better left automatic."""
        self._make_automatic()
        settled = self._after(SETTLING_FRAMES)
        for automatic in self._automatics:
            setting = self._capture.get(automatic.setting)
            if not self._capture.set(automatic.switch, automatic.off):
                continue
            self._capture.set(automatic.setting, setting)
            if not _alike(settled, self._after(LANDING_FRAMES)):
                self._capture.set(automatic.switch, automatic.on)
                self._after(SETTLING_FRAMES)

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
            self._capture, self._automatics = None, []

    def _make_automatic(self) -> None:
        for automatic in self._automatics:
            self._capture.set(automatic.switch, automatic.on)

    def _after(self, frames: int) -> Picture:
        for _ in range(frames - 1):
            self.grab()
        return self.grab().picture


def _alike(before: Picture, after: Picture) -> bool:
    """As bright, of the same tint, and about as sharp."""
    drift = np.abs(np.subtract(cv2.mean(before), cv2.mean(after))).max()
    detail, detail_now = (cv2.norm(cv2.Laplacian(p, cv2.CV_16S)) for p in (before, after))
    return bool(drift < 12 and detail_now >= 0.7 * detail)
