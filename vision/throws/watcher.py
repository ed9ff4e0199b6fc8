"""Looks at every frame, cheaply, and hands out the few that are worth reading."""

from dataclasses import replace

import cv2
import numpy as np

from vision.calibration import Calibration
from vision.dice import Picture
from vision.throws.frames import Frame, Still
from vision.throws.glance import Glance
from vision.throws.hands import Intruders, intruders
from vision.throws.masks import CELLS, Mask, grown
from vision.throws.motion import Motion, MotionSensor
from vision.throws.traces import NEVER, Traces

LOOKS = (0.12, 0.25, 0.5, 1.0, 2.5)
"""Seconds after the dice stop at which a frame is handed out. The later ones settle doubts."""
IDLE_LOOK = 10.0
"""And then this often, so that the picture of the empty tray follows the daylight."""

_PATIENCE = 0.5  # seconds for which a hand that may hide a die is given to move away
_FIXTURE = 3.0  # seconds after which a thing that never stirs is no hand
_OUTAGE = 1.5  # seconds without a frame, in which anything may have happened
_ROLLING = 0.09  # seconds of free motion that make a throw

_HAND_REACH = 3  # cells round a hand in which motion is its own
_SWEEP_REACH = 8  # and in which it may be dice that the hand is pushing
_SOMETHING = 0.001 * CELLS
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
            return Still(frame.at, frame.at, frame.picture.copy(), self._watch.traces, opening=True)
        return self._watch.step(frame, glance, tray)


class _Watch:
    """One unbroken run of frames."""

    def __init__(self, first: Frame, glance: Glance) -> None:
        self.moving = False
        self.traces = Traces.none(first.picture.shape[1], glance.cells)
        self._shape = first.picture.shape
        self._tray: Calibration | None = None
        self._nowhere = np.zeros(glance.cells, np.bool_)
        self._floor = ~self._nowhere
        self._clear = glance.colour
        """The tray as it last lay with no hand over it."""
        self._sensor = MotionSensor(glance)
        self._shade = self._nowhere
        self._seen_bare = self._nowhere
        """Where, since the dice stopped, it has been seen that no new die lies."""
        self._hand_over = False
        self._at = self._stirred_at = self._calm_since = self._handed_out_at = first.at
        self._not_rolling_at = first.at

    def follows(self, frame: Frame) -> bool:
        return frame.picture.shape == self._shape and 0 <= frame.at - self._at < _OUTAGE

    def step(self, frame: Frame, glance: Glance, tray: Calibration | None) -> Still | None:
        if tray is not self._tray:
            self._tray, self._floor = tray, _floor_of(tray, frame.picture, glance.cells)
        previous, self._at = self._at, frame.at
        motion = self._sensor.sense(glance, frame.at, self.traces.hand)
        self.moving = motion is not None and bool((motion.any & self._floor).any())
        if self.moving or self._hand_over:
            seen = intruders(glance.colour, self._clear)
            self._follow(motion or Motion(self._nowhere, self._nowhere), seen, previous)
        if self.moving:
            self._sensor.anchor, self._stirred_at = glance, frame.at
        elif self._hand_over and frame.at - self._stirred_at > _FIXTURE:
            self._accept_fixture(glance)
        if not self._look_is_due():
            return None
        self._handed_out_at = frame.at
        if not self._hand_over:
            self._clear = np.where(self.traces.hand[..., None], self._clear, glance.colour)
            self._sensor.anchor, self._shade = glance, self._nowhere
        return Still(frame.at, self._calm_since, frame.picture.copy(), self.traces)

    def _follow(self, motion: Motion, seen: Intruders, previous: float) -> None:
        hands = seen.hand | self.traces.hand
        free = self._floor & ~grown(hands, _HAND_REACH)
        lit = ~grown(seen.shade | self._shade, 2) | grown(seen.solid, 1)
        # Faint motion where nothing new lies is a key frame, or a camera finding its focus.
        faint = motion.any & free & lit & grown(seen.changed, 1)
        tumbling = faint & seen.changed
        hand_was_over, self._hand_over = self._hand_over, self._is_over_tray(seen.hand)
        hand_left = hand_was_over and not self._hand_over
        if hand_left or faint.any() or (free & motion.sharp).any():
            self._calm_since, self._seen_bare = self._at, self._nowhere
        self._seen_bare = self._seen_bare | ~(seen.solid | seen.hand)
        self._shade = seen.shade
        blind = seen.hand & self._floor & ~self._seen_bare
        kept = np.where(seen.changed, self.traces.handled_at, NEVER)
        self.traces = replace(
            self.traces,
            tumbled_at=np.where(tumbling, self._at, self.traces.tumbled_at),
            handled_at=np.where(seen.hand, self._at, kept),
            hand=seen.hand,
            blind=blind if self._is_over_tray(blind) else self._nowhere,
            hand_at=self._at if self._hand_over else self.traces.hand_at,
        )
        self._note_rolling(tumbling & ~grown(hands, _SWEEP_REACH), previous)

    def _note_rolling(self, tumbling: Mask, previous: float) -> None:
        """One frame's change is a die lifted or a lamp lit; a throw goes on."""
        if np.count_nonzero(tumbling[2:-2, 2:-2]) < _SOMETHING or previous - self._stirred_at > 0.1:
            self._not_rolling_at = self._at
        elif self._at - self._not_rolling_at > _ROLLING:
            if self._at - self.traces.rolled_at > _PATIENCE:
                self.traces = replace(self.traces, released_at=self._not_rolling_at)
            self.traces = replace(self.traces, rolled_at=self._at)

    def _is_over_tray(self, hand: Mask) -> bool:
        return bool(np.count_nonzero(hand & self._floor) > _SOMETHING)

    def _accept_fixture(self, glance: Glance) -> None:
        """A moved tray, a new lamp or a book on the rim must not hold up the game for ever."""
        self.traces = replace(self.traces, hand=self._nowhere, blind=self._nowhere)
        self._clear, self._hand_over, self._calm_since = glance.colour, False, self._at

    def _look_is_due(self) -> bool:
        calm = self._at - self._calm_since
        if self._hand_over:
            wait = _PATIENCE if self.traces.blind.any() else LOOKS[0]
            return calm >= wait and self.traces.rolled_at > self._handed_out_at
        looked = self._handed_out_at - self._calm_since
        return calm >= next((look for look in LOOKS if look > looked), looked + IDLE_LOOK)


def _floor_of(tray: Calibration | None, picture: Picture, cells: tuple[int, int]) -> Mask:
    tray = tray and tray.scaled_to(picture)
    if tray is None:
        return np.ones(cells, np.bool_)
    floor = np.zeros(cells, np.uint8)
    cv2.fillPoly(
        floor, [np.rint(tray.outline * cells[1] / picture.shape[1]).astype(np.int32)], (1,)
    )
    return grown(floor.view(np.bool_), round(_RIM * max(cells)))
