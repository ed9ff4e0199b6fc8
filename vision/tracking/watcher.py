"""Looks at every frame cheaply, and picks the few in which the dice lie still."""

import cv2
import numpy as np

from vision.calibration import Calibration
from vision.dice import Picture
from vision.tracking.frames import Frame, Still
from vision.tracking.hands import intruders, realigned
from vision.tracking.motion import MotionSensor
from vision.tracking.small_frame import Mask, SmallFrame, grown
from vision.tracking.traces import TraceRecorder

LOOKS = (0.12, 0.25, 0.5, 1.0, 2.5)
"""Seconds after the dice stop at which a frame is handed out. The later ones settle doubts."""
IDLE_LOOK = 10.0
"""And then this often, so that the picture of the empty tray follows the daylight."""

_PATIENCE = 0.5  # seconds for which a hand that may hide a die is given to move away
_FIXTURE = 3.0  # seconds after which a thing that never stirs is no hand
_OUTAGE = 1.5  # seconds without a frame, in which anything may have happened
_BRIEFEST_REST = 0.05  # seconds of calm before a video ends that show that the dice had stopped
_RIM = 0.05  # of the picture: a die's top, by the wall, shows this far outside the floor


class Watcher:
    """Picks stills. It never waits and never reads a die, and its only clock is the frames'."""

    def __init__(self) -> None:
        self._watch: _Watch | None = None

    @property
    def moving(self) -> bool:
        """Whether anything moved in the tray in the last frame."""
        return self._watch is not None and self._watch.moving

    def watch(self, frame: Frame, tray: Calibration | None = None) -> Still | None:
        """With a calibration, what goes on outside the tray is ignored."""
        small = SmallFrame.of(frame.picture if frame.small is None else frame.small)
        if self._watch is None or not self._watch.follows(frame):
            self._watch = _Watch(frame, small)
            traces = self._watch.recorder.traces
            return Still(frame.at, frame.at, frame.picture.copy(), traces, opening=True)
        return self._watch.step(frame, small, tray)


class _Watch:
    """One unbroken run of frames."""

    def __init__(self, first: Frame, small: SmallFrame) -> None:
        self.moving = False
        self.recorder = TraceRecorder(first.picture.shape[1], small.cells, first.at)
        self._sensor = MotionSensor(small)
        self._shape = first.picture.shape
        self._tray: Calibration | None = None
        self._clear = small.colour
        """The tray as it last lay with no hand over it."""
        self._at = self._moved_at = self._calm_since = self._handed_out_at = first.at
        self._filmed_at = first.at

    def follows(self, frame: Frame) -> bool:
        return frame.picture.shape == self._shape and 0 <= frame.at - self._at < _OUTAGE

    def step(self, frame: Frame, small: SmallFrame, tray: Calibration | None) -> Still | None:
        was_moving, self._at, recorder = self.moving, frame.at, self.recorder
        if not frame.after_end:
            self._filmed_at = frame.at
        if tray is not self._tray:
            self._tray, recorder.floor = tray, _floor_of(tray, frame.picture, small.cells)
        motion = self._sensor.sense(small, frame.at, recorder.traces.hand)
        self.moving = motion is not None and bool((motion.any & recorder.floor).any())
        if self.moving:
            self._sensor.anchor, self._moved_at = small, frame.at
        elif recorder.hand_over and was_moving:
            self._clear = realigned(self._clear, small.colour)
        elif recorder.hand_over and frame.at - self._moved_at > _FIXTURE:
            # A moved tray, a new lamp or a book on the rim must not hold up the game for ever.
            recorder.accept_fixture(frame.at)
            self._clear, self._calm_since = small.colour, frame.at
        busy = self.moving or recorder.hand_over
        ghosts = not (self.moving or recorder.has_seen_a_rest)
        if busy and recorder.follow(frame.at, motion, intruders(small.colour, self._clear, ghosts)):
            self._calm_since = frame.at
        return self._hand_out(frame, small) if self._look_is_due() else None

    def _look_is_due(self) -> bool:
        calm, traces = self._at - self._calm_since, self.recorder.traces
        if self.recorder.hand_over:
            wait = _PATIENCE if traces.blind.any() else LOOKS[0]
            return calm >= wait and traces.rolled_at > self._handed_out_at
        looked = self._handed_out_at - self._calm_since
        return calm >= next((look for look in LOOKS if look > looked), looked + IDLE_LOOK)

    def _hand_out(self, frame: Frame, small: SmallFrame) -> Still:
        thrown = self.recorder.traces.rolled_at > self._handed_out_at
        cut_short = thrown and self._filmed_at - self._calm_since < _BRIEFEST_REST
        self._handed_out_at = frame.at
        self.recorder.handed_out(frame.at)
        if not self.recorder.hand_over:
            self._clear = np.where(self.recorder.traces.hand[..., None], self._clear, small.colour)
            self._sensor.anchor = small
        picture, traces = frame.picture.copy(), self.recorder.traces
        return Still(frame.at, self._calm_since, picture, traces, cut_short=cut_short)


def _floor_of(tray: Calibration | None, picture: Picture, cells: tuple[int, int]) -> Mask:
    tray = tray and tray.scaled_to(picture)
    if tray is None:
        return np.ones(cells, np.bool_)
    floor = np.zeros(cells, np.uint8)
    cv2.fillPoly(
        floor, [np.rint(tray.outline * cells[1] / picture.shape[1]).astype(np.int32)], (1,)
    )
    return grown(floor.view(np.bool_), round(_RIM * max(cells)))
