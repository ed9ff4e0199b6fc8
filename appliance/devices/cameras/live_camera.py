"""What real cameras share: a driver may hang in any call, and a locked exposure may go stale."""

import logging
import threading
import time
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, wait
from dataclasses import dataclass
from typing import Any, TypeVar

import numpy as np

from appliance.devices.cameras.source import CameraLost, Frame
from appliance.devices.power import restart_service

Result = TypeVar("Result")

LIGHT_CHANGE = 2.0
LIGHT_CHANGE_SECONDS = 10.0
"""A picture twice or half as bright for this long is a new light, not a hand."""

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Timeouts:
    """Seconds to wait for a driver. Opening and locking together fit in the watchdog's time."""

    frame: float = 1.8
    opening: float = 12.0
    locking: float = 12.0
    release: float = 15.0


class CameraDriver(ABC):
    """One kind of camera. Any call may block for ever. `CameraLost` names a known cause."""

    name: str
    stalled: str
    """What to tell people when it stops sending frames."""

    @abstractmethod
    def open(self) -> None: ...

    @abstractmethod
    def lock(self) -> None:
        """Let exposure, white balance and focus settle, and then hold them."""

    @abstractmethod
    def grab(self) -> Frame: ...

    @abstractmethod
    def release(self) -> None:
        """Also called after an `open` that failed."""


class LiveCamera:
    """A `FrameSource` that answers in time, whatever its driver does."""

    def __init__(
        self,
        driver: CameraDriver,
        timeouts: Timeouts | None = None,
        restart: Callable[[], None] = restart_service,
    ) -> None:
        self.name = driver.name
        self._driver = driver
        self._timeouts = timeouts or Timeouts()
        self._restart = restart
        self._call: Future[Any] | None = None
        self._open = self._has_worked = False
        self._light: _Light | None = None
        self._closed_at = 0.0
        self._relocks: deque[Future[None]] = deque()

    def read(self) -> Frame:
        if not self._open:
            self._check_released()
        try:
            return self._next_frame()
        except CameraLost:
            self._let_go()
            raise
        except Exception as error:  # A timeout, or whatever a driver makes of a pulled cable.
            log.warning("%s failed: %r", self.name, error)
            self._let_go()
            raise CameraLost(self._driver.stalled) from error

    def relock(self) -> Future[None]:
        """From any thread: find focus, exposure and white balance afresh at the next `read`."""
        locked: Future[None] = Future()
        self._relocks.append(locked)
        return locked

    def close(self) -> None:
        self._let_go()
        if self._call:
            wait([self._call], self._timeouts.frame)

    def _next_frame(self) -> Frame:
        if not self._open:
            self._open = True
            self._within(self._timeouts.opening, self._driver.open)
        if self._light is None or self._relocks:
            self._light = None
            self._within(self._timeouts.locking, self._driver.lock)
            while self._relocks:
                self._relocks.popleft().set_result(None)
        frame = self._within(self._timeouts.frame, self._driver.grab)
        self._has_worked = True
        self._light = self._light or _Light(frame)
        if self._light.has_changed(frame):
            log.info("The light has changed, so the camera is locked afresh")
            self._light = None
        return frame

    def _let_go(self) -> None:
        if not self._open:
            return
        self._open, self._light, self._closed_at = False, None, time.monotonic()
        unfinished = [self._call] if self._call else []

        def release() -> None:
            wait(unfinished)
            self._driver.release()

        self._call = _in_background(release)

    def _check_released(self) -> None:
        if self._call is None or wait([self._call], self._timeouts.frame).done:
            return
        if time.monotonic() - self._closed_at < self._timeouts.release:
            raise CameraLost(self._driver.stalled)
        # If a restart did not help, another would only interrupt people who are typing faces.
        if self._has_worked:
            self._restart()
        raise CameraLost(
            f"{self.name} is stuck. Switch the tray off, check the cable, and switch it on."
        )

    def _within(self, seconds: float, call: Callable[[], Result]) -> Result:
        self._call = future = _in_background(call)
        return future.result(seconds)


class _Light:
    """Remembers how bright the picture was when the exposure was locked."""

    def __init__(self, frame: Frame) -> None:
        self._locked = _brightness(frame)
        self._last_alike = frame.at

    def has_changed(self, frame: Frame) -> bool:
        if 1 / LIGHT_CHANGE < _brightness(frame) / self._locked < LIGHT_CHANGE:
            self._last_alike = frame.at
        return frame.at - self._last_alike > LIGHT_CHANGE_SECONDS


def _brightness(frame: Frame) -> float:
    """The median, which dice do not move, lifted clear of the noise of a dark picture."""
    return float(np.median(frame.picture[::64, ::64])) + 8


def _in_background(call: Callable[[], Result]) -> Future[Result]:
    """An executor would not do: Python waits for its threads at exit, hung or not."""
    future: Future[Result] = Future()

    def run() -> None:
        try:
            future.set_result(call())
        except Exception as error:
            future.set_exception(error)

    threading.Thread(target=run, name="camera-driver", daemon=True).start()
    return future
