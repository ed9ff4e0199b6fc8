"""Turns frames into sightings. The camera loop never waits, and the reader skips no still."""

import logging
import math
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Executor, Future

from appliance.devices.black_box import BlackBox
from appliance.devices.cameras.live_camera import LiveCamera
from appliance.devices.cameras.source import CameraLost, Frame, FrameSource
from appliance.devices.cameras.video import CUT_SHORT
from appliance.games.game import Refusal
from vision.calibration import Calibration
from vision.dice import Picture
from vision.tracking.frames import Still
from vision.tracking.sightings import Sighting
from vision.tracking.tracker import NotEmpty, Tracker
from vision.tracking.watcher import Watcher

RETRY_SECONDS = 0.5
"""A camera that is plugged in again is back before the next throw."""

log = logging.getLogger(__name__)


class CameraPipeline:
    """Runs the watcher in `watch`, and the tracker and the reader on `reader_thread`."""

    def __init__(
        self,
        source: FrameSource,
        tracker: Tracker,
        reader_thread: Executor,
        *,
        on_sighting: Callable[[Sighting], None],
        on_fault: Callable[[Sequence[str]], None],
        on_calibration: Callable[[Calibration], None],
        on_read: Callable[[Future[None]], None],
        black_box: BlackBox | None = None,
    ) -> None:
        self._source = source
        self._watcher = Watcher()
        self._tracker = tracker
        self._on_sighting = on_sighting
        self._on_fault = on_fault
        self._on_calibration = on_calibration
        self._black_box = black_box
        self._latest: Picture | None = None
        self._latest_at = -math.inf
        self._fault: str | None = None
        self._kept_tray = tracker.tray
        self._reader_thread = reader_thread
        self._on_read = on_read

    @property
    def tray(self) -> Calibration | None:
        return self._tracker.tray

    def latest(self) -> Picture | None:
        return self._latest

    def frame_time(self) -> float:
        return self._latest_at

    def moving(self) -> bool:
        return self._fault is None and self._watcher.moving

    def refocus(self) -> Future[None]:
        if self._fault is None and isinstance(self._source, LiveCamera):
            return self._source.relock()

        def nothing_to_focus() -> None:
            self.seen()

        return self._reader_thread.submit(nothing_to_focus)

    def keep_empty(self) -> Future[None]:
        def keep() -> None:
            try:
                self._tracker.keep_empty(self.seen().copy())
            except NotEmpty as error:
                raise Refusal(str(error)) from error
            self._keep_calibration()

        return self._reader_thread.submit(keep)

    def keep_clip(self, at: float, why: str) -> None:
        """Have the black box keep the seconds before a throw."""
        if self._black_box:
            self._black_box.keep(at, why, self.tray)

    def watch(self, stop: threading.Event, heartbeat: Callable[[], None]) -> None:
        """Take frames until told to stop, and open a lost camera again."""
        try:
            while not stop.is_set():
                heartbeat()
                try:
                    frame = self._source.read()
                    if frame is None:
                        return
                    self._look_at(frame)
                except CameraLost as lost:
                    self._report(str(lost))
                except Exception:
                    log.exception("The camera loop failed")
                    self._report(f"{self._source.name} sent a picture that could not be used.")
                else:
                    self._report(None)
                    continue
                stop.wait(RETRY_SECONDS)
        finally:
            self._source.close()

    def _look_at(self, frame: Frame) -> None:
        self._latest, self._latest_at = frame.picture, frame.at
        still = self._watcher.watch(frame, self.tray)
        if self._black_box:
            self._black_box.record(frame, still, self._watcher.moving)
        if still:
            self._reader_thread.submit(self._read, still).add_done_callback(self._on_read)

    def _read(self, still: Still) -> None:
        sighting = self._tracker.track(still)
        if self._black_box:
            self._black_box.note_dice(still, self._tracker.dice)
        if still.cut_short:
            log.warning("%s", CUT_SHORT)
            self._on_fault([CUT_SHORT])
        if sighting:
            self._on_sighting(sighting)
        self._keep_calibration()

    def _keep_calibration(self) -> None:
        tray = self.tray
        if tray is not None and tray is not self._kept_tray:
            self._kept_tray = tray
            self._on_calibration(tray)

    def seen(self) -> Picture:
        if self._latest is None:
            raise Refusal(self._fault or "The camera has sent no picture yet.")
        return self._latest

    def _report(self, fault: str | None) -> None:
        if fault == self._fault:
            return
        self._fault = fault
        if fault:
            log.warning("%s", fault)
            self._latest = None
        self._on_fault([f"{fault} Meanwhile, type the faces in."] if fault else [])
