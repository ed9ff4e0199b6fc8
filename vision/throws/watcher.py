"""Looks at every frame, cheaply, and hands out the few that are worth reading."""

import cv2
import numpy as np

from vision.calibration import Calibration
from vision.dice import Picture
from vision.throws.frames import Frame, Still
from vision.throws.glance import Glance
from vision.throws.hands import intruders, realigned
from vision.throws.masks import Mask, grown
from vision.throws.motion import MotionSensor
from vision.throws.trail import Trail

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
    """Never waits, and never reads a die. Time is the frames' own."""

    def __init__(self) -> None:
        self._watch: _Watch | None = None

    @property
    def moving(self) -> bool:
        """Whether anything moved in the tray in the last frame."""
        return self._watch is not None and self._watch.moving

    def watch(self, frame: Frame, tray: Calibration | None = None) -> Still | None:
        """With a calibration, what goes on outside the tray is ignored."""
        glance = Glance.of(frame.picture if frame.small is None else frame.small)
        if self._watch is None or not self._watch.follows(frame):
            self._watch = _Watch(frame, glance)
            traces = self._watch.trail.traces
            return Still(frame.at, frame.at, frame.picture.copy(), traces, opening=True)
        return self._watch.step(frame, glance, tray)


class _Watch:
    """One unbroken run of frames."""

    def __init__(self, first: Frame, glance: Glance) -> None:
        self.moving = False
        self.trail = Trail(first.picture.shape[1], glance.cells, first.at)
        self._sensor = MotionSensor(glance)
        self._shape = first.picture.shape
        self._tray: Calibration | None = None
        self._clear = glance.colour
        """The tray as it last lay with no hand over it."""
        self._at = self._moved_at = self._calm_since = self._handed_out_at = first.at
        self._filmed_at = first.at

    def follows(self, frame: Frame) -> bool:
        return frame.picture.shape == self._shape and 0 <= frame.at - self._at < _OUTAGE

    def step(self, frame: Frame, glance: Glance, tray: Calibration | None) -> Still | None:
        was_moving, self._at, trail = self.moving, frame.at, self.trail
        if not frame.after_end:
            self._filmed_at = frame.at
        if tray is not self._tray:
            self._tray, trail.floor = tray, _floor_of(tray, frame.picture, glance.cells)
        motion = self._sensor.sense(glance, frame.at, trail.traces.hand)
        self.moving = motion is not None and bool((motion.any & trail.floor).any())
        if self.moving:
            self._sensor.anchor, self._moved_at = glance, frame.at
        elif trail.hand_over and was_moving:
            self._clear = realigned(self._clear, glance.colour)
        elif trail.hand_over and frame.at - self._moved_at > _FIXTURE:
            # A moved tray, a new lamp or a book on the rim must not hold up the game for ever.
            trail.accept_fixture(frame.at)
            self._clear, self._calm_since = glance.colour, frame.at
        busy = self.moving or trail.hand_over
        if busy and trail.follow(frame.at, motion, intruders(glance.colour, self._clear)):
            self._calm_since = frame.at
        return self._hand_out(frame, glance) if self._look_is_due() else None

    def _look_is_due(self) -> bool:
        calm, traces = self._at - self._calm_since, self.trail.traces
        if self.trail.hand_over:
            wait = _PATIENCE if traces.blind.any() else LOOKS[0]
            return calm >= wait and traces.rolled_at > self._handed_out_at
        looked = self._handed_out_at - self._calm_since
        return calm >= next((look for look in LOOKS if look > looked), looked + IDLE_LOOK)

    def _hand_out(self, frame: Frame, glance: Glance) -> Still:
        thrown = self.trail.traces.rolled_at > self._handed_out_at
        cut_short = thrown and self._filmed_at - self._calm_since < _BRIEFEST_REST
        self._handed_out_at = frame.at
        self.trail.handed_out(frame.at)
        if not self.trail.hand_over:
            self._clear = np.where(self.trail.traces.hand[..., None], self._clear, glance.colour)
            self._sensor.anchor = glance
        picture, traces = frame.picture.copy(), self.trail.traces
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
