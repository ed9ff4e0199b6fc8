"""Guards a real camera against a driver that hangs, and a locked exposure that goes stale."""

import logging
import threading
import time
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, wait
from dataclasses import dataclass
from queue import SimpleQueue
from typing import Any, TypeVar

import numpy as np

from appliance.devices.cameras.source import CameraLost, Frame
from appliance.devices.power import restart_service
from vision.colours.shades import BURNT

Result = TypeVar("Result")

LIGHT_CHANGE_FACTOR = 2.0  # The reader copes with a smaller change of brightness.
LIGHT_CHANGE_SECONDS = 10.0  # A change that lasts this long is new lighting, and not a hand.
BURNT_SECONDS = 2.0  # Dice lie for this long, and a pale hand does not.
DIMMING = 0.5**0.5  # The exposure falls by half a stop at a time.
MOST_DIMMINGS = 3  # Any more, and dark dice would no longer look as they did when taught.
_BURNT_SHARES = (0.002, 0.25)  # of the picture's middle: less is a glint, and more is the floor
_NOISE_LEVELS = 8  # This offset stops a dark picture's noise from counting as a change.

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Timeouts:
    """Holds the seconds to wait for each call to a driver.

    A stall must be reported within two seconds. Opening and locking together, and releasing alone,
    fit in the watchdog's 30.
    """

    frame: float = 1.8
    opening: float = 12.0
    locking: float = 12.0
    release: float = 15.0


class CameraDriver(ABC):
    """Operates one kind of camera. Any call may hang, or raise `CameraLost` for a known cause."""

    name: str
    stalled: str
    """This message is shown when the camera stops sending frames."""

    @abstractmethod
    def open(self) -> None: ...

    @abstractmethod
    def lock(self) -> None:
        """Let exposure, white balance and focus settle, and then hold them."""

    @abstractmethod
    def expose(self, share: float) -> None:
        """Hold the exposure at this share of the locked one, if the camera allows it."""

    @abstractmethod
    def grab(self) -> Frame: ...

    @abstractmethod
    def release(self) -> None:
        """Release the camera. This is also called after a failed `open`."""


class LiveCamera:
    """Wraps a driver as a `FrameSource` that answers in time, whatever the driver does."""

    def __init__(
        self,
        driver: CameraDriver,
        timeouts: Timeouts | None = None,
        restart: Callable[[], None] = restart_service,
    ) -> None:
        self._driver = driver
        self._timeouts = timeouts or Timeouts()
        self._restart = restart
        self._thread: _DriverThread | None = None
        """There is one for as long as the camera is open."""
        self._released: Future[None] | None = None
        self._has_worked = False
        self._light: _LockedBrightness | None = None
        self._dimmings, self._unburnt_at = 0, 0.0
        self._closed_at = 0.0
        self._relocks: deque[Future[None]] = deque()

    @property
    def name(self) -> str:
        return self._driver.name

    def read(self) -> Frame:
        if self._thread is None:
            self._check_released()
        try:
            return self._next_frame()
        except CameraLost:
            self._release()
            raise
        except Exception as error:  # A driver may raise anything when its cable is pulled.
            log.warning("%s failed: %r", self.name, error)
            self._release()
            raise CameraLost(self._driver.stalled) from error

    def relock(self) -> Future[None]:
        """Lock focus, exposure and white balance again at the next `read`. Any thread may ask."""
        locked: Future[None] = Future()
        self._relocks.append(locked)
        return locked

    def close(self) -> None:
        self._release()
        if self._released:
            wait([self._released], self._timeouts.frame)

    def _next_frame(self) -> Frame:
        if self._thread is None:
            self._within(self._timeouts.opening, self._driver.open)
        if self._light is None or self._relocks:
            self._light = None
            self._within(self._timeouts.locking, self._driver.lock)
            while self._relocks:
                self._relocks.popleft().set_result(None)
        frame = self._within(self._timeouts.frame, self._driver.grab)
        self._has_worked = True
        if self._light is None:
            self._light, self._dimmings, self._unburnt_at = _LockedBrightness(frame), 0, frame.at
        self._expose_for_dice(frame)
        if self._light.has_changed(frame):
            log.info("The light has changed, so the camera is locked afresh")
            self._light = None
        return frame

    def _expose_for_dice(self, frame: Frame) -> None:
        """The camera meters on the felt, so on dark felt it burns out the colour of pale dice."""
        if self._dimmings == MOST_DIMMINGS or not _has_burnt_dice(frame):
            self._unburnt_at = frame.at
        elif frame.at - self._unburnt_at > BURNT_SECONDS:
            self._dimmings, self._unburnt_at = self._dimmings + 1, frame.at
            self._within(self._timeouts.frame, lambda: self._driver.expose(DIMMING**self._dimmings))

    def _release(self) -> None:
        if self._thread is None:
            return
        self._released = self._thread.submit(self._driver.release)
        self._thread.finish()
        self._thread, self._light, self._closed_at = None, None, time.monotonic()

    def _check_released(self) -> None:
        if self._released is None or wait([self._released], self._timeouts.frame).done:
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
        self._thread = self._thread or _DriverThread()
        return self._thread.submit(call).result(seconds)


class _LockedBrightness:
    """Remembers how bright the picture was when the exposure was locked."""

    def __init__(self, frame: Frame) -> None:
        self._locked = _brightness(frame)
        self._last_alike = frame.at

    def has_changed(self, frame: Frame) -> bool:
        if 1 / LIGHT_CHANGE_FACTOR < _brightness(frame) / self._locked < LIGHT_CHANGE_FACTOR:
            self._last_alike = frame.at
        return frame.at - self._last_alike > LIGHT_CHANGE_SECONDS


def _brightness(frame: Frame) -> float:
    """Return the median level, which dice do not change, plus an offset."""
    return float(np.median(frame.picture[::64, ::64])) + _NOISE_LEVELS


def _has_burnt_dice(frame: Frame) -> bool:
    """Return whether a small part of the middle has two channels at the ceiling."""
    height, width = frame.picture.shape[:2]
    step = max(1, width // 80)  # This puts several samples on each die.
    middle = frame.picture[height // 8 : -height // 8 : step, width // 5 : -width // 5 : step]
    burnt = float(((middle >= BURNT).sum(2) >= 2).mean())
    return _BURNT_SHARES[0] < burnt < _BURNT_SHARES[1]


class _DriverThread:
    """Makes a driver's calls in order, on one thread, as Windows' camera objects require.

    It is a daemon. An executor's hung thread would block Python's exit.
    """

    def __init__(self) -> None:
        self._calls: SimpleQueue[tuple[Callable[[], Any], Future[Any]] | None] = SimpleQueue()
        threading.Thread(target=self._run, name="camera-driver", daemon=True).start()

    def submit(self, call: Callable[[], Result]) -> Future[Result]:
        future: Future[Result] = Future()
        self._calls.put((call, future))
        return future

    def finish(self) -> None:
        self._calls.put(None)

    def _run(self) -> None:
        for call, future in iter(self._calls.get, None):
            try:
                future.set_result(call())
            except Exception as error:
                future.set_exception(error)
