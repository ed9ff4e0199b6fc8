"""Reads frames from a webcam, through OpenCV."""

import math
import time
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import cv2
import numpy as np

from appliance.devices.cameras.find_webcams import Webcam, list_webcams, open_capture
from appliance.devices.cameras.live_camera import CameraDriver
from appliance.devices.cameras.source import CameraLost, Frame
from vision.dice import Picture

SIZE = (1920, 1080)
SETTLING_SECONDS = 0.8  # The automatic modes get this long to converge.
CONTROL_DELAY_SECONDS = 0.2  # A lens needs this long to move.
CONTROL_DELAY_FRAMES = 3  # Frames that were begun before a change do not show it.
LOCKING_SECONDS = 5.0  # No mode is begun after this, so that `Timeouts.locking` is never reached.
_MOST_DRIFT_LEVELS = 12  # A channel's mean moves less than this from noise alone.
_LEAST_SHARPNESS_SHARE = 0.7  # A picture that keeps less of its detail has lost focus.


class AutoMode(NamedTuple):
    """Names an automatic mode's switch, its on and off values, and the setting it controls."""

    switch: int
    on: int
    off: int
    setting: int


FOCUS = AutoMode(cv2.CAP_PROP_AUTOFOCUS, 1, 0, cv2.CAP_PROP_FOCUS)
V4L2_EXPOSURE = AutoMode(cv2.CAP_PROP_AUTO_EXPOSURE, 3, 1, cv2.CAP_PROP_EXPOSURE)
V4L2_WHITE = AutoMode(cv2.CAP_PROP_AUTO_WB, 1, 0, cv2.CAP_PROP_WB_TEMPERATURE)
DSHOW_EXPOSURE = AutoMode(cv2.CAP_PROP_AUTO_EXPOSURE, 1, 0, cv2.CAP_PROP_EXPOSURE)
DSHOW_WHITE = AutoMode(cv2.CAP_PROP_AUTO_WB, 1, 0, cv2.CAP_PROP_WHITE_BALANCE_BLUE_U)

MODES = {
    "V4L2": (V4L2_EXPOSURE, V4L2_WHITE, FOCUS),
    "DSHOW": (DSHOW_EXPOSURE, DSHOW_WHITE, FOCUS),
}
"""These are what each of OpenCV's backends can hold. That of macOS can hold nothing."""


class WebcamDriver(CameraDriver):
    def __init__(
        self,
        wanted: int | str | None = None,
        capture: Callable[[Webcam], Any] = open_capture,
        webcams: Callable[[], Sequence[Webcam]] = list_webcams,
        clock: Callable[[], float] = time.monotonic,
        *,
        locks: bool = True,
    ) -> None:
        """`wanted` is a number, a name, or None for the first webcam."""
        self._call_it(wanted if isinstance(wanted, str) else f"Webcam {wanted or 0}")
        self._wanted = wanted
        self._open_capture, self._webcams, self._clock = capture, webcams, clock
        self._locks = locks
        self._capture: Any = None
        self._modes: Sequence[AutoMode] = ()
        self._locked_exposure: float | None = None

    def open(self) -> None:
        if listed := self._find():
            self._call_it(listed.name)
        self._capture = capture = self._open_capture(listed or self._unlisted())
        if not capture.isOpened():
            raise CameraLost(
                f"{self.name} cannot be opened. Close the program that has it, and check that"
                " programs may use the camera."
            )
        if listed:
            # It may come back under another number, and another camera may take this one.
            self._wanted = listed.name
        backend = capture.getBackendName()
        size = [(cv2.CAP_PROP_FRAME_WIDTH, SIZE[0]), (cv2.CAP_PROP_FRAME_HEIGHT, SIZE[1])]
        # Uncompressed, USB 2 carries only five frames of this size a second.
        compressed = [(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))]
        # DirectShow forgets the format when the size changes.
        for setting, value in size + compressed if backend == "DSHOW" else compressed + size:
            capture.set(setting, value)
        self._modes = MODES.get(backend, ()) if self._locks else ()

    def lock(self) -> None:
        """Lock each setting, but leave it automatic if the webcam jumps to a stale value."""
        if not self._locks:
            return
        give_up = self._clock() + LOCKING_SECONDS
        self._make_automatic()
        settled, self._locked_exposure = self._after(SETTLING_SECONDS), None
        for mode in self._modes:
            setting = self._capture.get(mode.setting)
            if self._clock() > give_up or not self._capture.set(mode.switch, mode.off):
                continue
            self._capture.set(mode.setting, setting)
            if not _alike(settled, self._after(CONTROL_DELAY_SECONDS, CONTROL_DELAY_FRAMES)):
                self._capture.set(mode.switch, mode.on)
                self._after(SETTLING_SECONDS)
            elif mode.setting == cv2.CAP_PROP_EXPOSURE:
                self._locked_exposure = setting

    def expose(self, share: float) -> None:
        if (locked := self._locked_exposure) is None:
            return
        if DSHOW_EXPOSURE in self._modes:  # DirectShow counts in whole stops.
            exposure = locked + round(math.log2(share))
        else:
            exposure = max(1, round(locked * share))
        self._capture.set(cv2.CAP_PROP_EXPOSURE, exposure)

    def grab(self) -> Frame:
        delivered, picture = self._capture.read()
        if not delivered:
            raise CameraLost(self.stalled)
        return Frame(self._clock(), picture if picture.ndim == 3 else self._unflattened(picture))

    def release(self) -> None:
        if self._capture is not None:
            # A webcam keeps its settings, and may be wanted for a video call next.
            self._make_automatic()
            self._capture.release()
            self._capture, self._modes = None, ()

    def _call_it(self, name: str) -> None:
        self.name, self.stalled = name, f"{name} has stopped. Unplug it, and plug it in again."

    def _find(self) -> Webcam | None:
        for webcam in self._webcams():
            if self._wanted in (None, webcam.number) or _same_name(self._wanted, webcam.name):
                return webcam
        return None

    def _unlisted(self) -> Webcam:
        """A number is tried even if it is not listed, but no name leads to another camera."""
        if isinstance(self._wanted, str):
            raise CameraLost(f"{self.name} was not found. Plug it in.")
        return Webcam(self._wanted or 0, self.name)

    def _unflattened(self, row: Picture) -> Picture:
        """OpenCV 4.11 gives a V4L2 device's BGR24 frame as one row of bytes."""
        width = int(self._capture.get(cv2.CAP_PROP_FRAME_WIDTH))
        height = int(self._capture.get(cv2.CAP_PROP_FRAME_HEIGHT))
        if len(row) != 1 or not 0 < height * width * 3 <= row.size:
            raise CameraLost(f"{self.name} sends pictures that cannot be read. Use another camera.")
        stride = row.size // height  # Lines may be padded.
        lines = row[0, : height * stride].reshape(height, stride)
        return np.ascontiguousarray(lines[:, : width * 3]).reshape(height, width, 3)

    def _make_automatic(self) -> None:
        for mode in self._modes:
            self._capture.set(mode.switch, mode.on)

    def _after(self, seconds: float, least_frames: int = 1) -> Picture:
        until = self._clock() + seconds
        for _ in range(least_frames - 1):
            self.grab()
        while (frame := self.grab()).at < until:
            pass
        return frame.picture


def _same_name(wanted: int | str | None, name: str) -> bool:
    return isinstance(wanted, str) and wanted.casefold() == name.casefold()


def _alike(before: Picture, after: Picture) -> bool:
    """Return whether the second picture has the first's brightness, tint and sharpness."""
    drift = np.abs(np.subtract(cv2.mean(before), cv2.mean(after))).max()
    detail, detail_now = (cv2.norm(cv2.Laplacian(p, cv2.CV_16S)) for p in (before, after))
    return bool(drift < _MOST_DRIFT_LEVELS and detail_now >= _LEAST_SHARPNESS_SHARE * detail)
