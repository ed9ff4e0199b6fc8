"""Follows hands and dice from frame to frame, and keeps the traces that they leave."""

from dataclasses import replace

import numpy as np

from vision.arrays import Array
from vision.throws.hands import Intruders
from vision.throws.masks import CELLS, Mask, grown
from vision.throws.motion import Motion
from vision.throws.traces import NEVER, Traces

_HAND_REACH = 3  # cells round a hand in which motion is its own
_SWEEP_REACH = 8  # and in which it may be dice that the hand is pushing
_SOMETHING = 0.001 * CELLS
_MOST_OF_A_DIE = 0.002 * CELLS

_A_MOMENT = 0.09  # seconds: free motion for so long is a throw, and none for so long is a landing
_BETWEEN_THROWS = 0.5
_FIXTURE_WATCHED = 60.0


class Trail:
    def __init__(self, pixels_across: int, cells: tuple[int, int], at: float) -> None:
        self.traces = Traces.none(pixels_across, cells)
        self.floor = np.ones(cells, np.bool_)
        self.hand_over = False
        self._nowhere = self._shade = ~self.floor
        self._seen_bare = self._nowhere
        """Where, since the dice stopped, it has been seen that no new die lies."""
        self._landed = self._nowhere
        """Where thrown dice have stopped, and have not yet been read."""
        self._covered = self._nowhere
        """And where a hand has since been over them."""
        self._at = self._read_at = self._not_rolling_at = self._fixed_at = at

    def follow(self, at: float, motion: Motion | None, seen: Intruders) -> bool:
        """Take in one frame. True if dice may have moved in it, as opposed to just a hand."""
        moving = motion.any if motion else self._nowhere
        hands = seen.hand | self.traces.hand
        free = self.floor & ~grown(hands, _HAND_REACH)
        lit = ~grown(seen.shade | self._shade, 2) | grown(seen.solid, 1)
        # Faint motion where nothing new lies is a key frame, or a camera finding its focus.
        loose = moving & free & lit & grown(seen.changed, 1)
        fixture = self.traces.fixture if at - self._fixed_at < _FIXTURE_WATCHED else self._nowhere
        tumbling = loose & seen.changed & ~(fixture | seen.vacated)

        hand_was_over, self.hand_over = self.hand_over, self._is_over_tray(seen.hand)
        stirred = (
            (hand_was_over and not self.hand_over)
            or loose.any()
            or (motion is not None and (moving & free).any() and (motion.sharp & free).any())
        )
        bare = ~(seen.solid | seen.hand)
        self._seen_bare = bare if stirred else bare | self._seen_bare
        blind = seen.hand & self.floor & ~self._seen_bare
        # A die that rolls past looks, for a moment, like the one that lay there.
        handled_at = np.where(seen.changed | grown(moving, 1), self.traces.handled_at, NEVER)
        self.traces = replace(
            self.traces,
            tumbled_at=_stamped(self.traces.tumbled_at, tumbling, at),
            handled_at=_stamped(handled_at, seen.hand, at),
            covered_at=_stamped(self.traces.covered_at, seen.hand, at),
            changed_at=self._changed_at(at, seen),
            hand=seen.hand,
            blind=blind if self._is_over_tray(blind) else self._nowhere,
            fixture=fixture,
            hand_at=at if self.hand_over else self.traces.hand_at,
        )
        self._note_rolling(at, tumbling & ~grown(hands, _SWEEP_REACH))
        if self.traces.rolled_at > self._read_at:
            self._note_landings(at, moving & free, free, seen)
        self._at, self._shade = at, seen.shade
        return bool(stirred)

    def handed_out(self, at: float) -> None:
        self._read_at, self._landed, self._shade = at, self._nowhere, self._nowhere

    def accept_fixture(self, at: float) -> None:
        """The hand is part of the scenery. Should it move after all, that is no rolling die."""
        fixture, self._fixed_at = grown(self.traces.hand, _SWEEP_REACH), at
        self.traces = replace(self.traces, hand=self._nowhere, blind=self._nowhere, fixture=fixture)
        self.hand_over = False

    def _changed_at(self, at: float, seen: Intruders) -> Array:
        differs = seen.changed & ~seen.shade
        since = self.traces.changed_at
        return np.where(differs, np.where(since > self._read_at, since, at), NEVER)

    def _note_rolling(self, at: float, tumbling: Mask) -> None:
        """One frame's change is a die lifted or a lamp lit; a throw goes on."""
        if np.count_nonzero(tumbling[2:-2, 2:-2]) < _SOMETHING or at - self._at > 3 * _A_MOMENT:
            self._not_rolling_at = at
        elif at - self._not_rolling_at > _A_MOMENT:
            if at - self.traces.rolled_at > _BETWEEN_THROWS:
                self.traces = replace(self.traces, released_at=self._not_rolling_at)
            self.traces = replace(self.traces, rolled_at=at)

    def _note_landings(self, at: float, moving: Mask, free: Mask, seen: Intruders) -> None:
        """A die that stopped, went under a hand and is gone was picked up."""
        tumbled_at = self.traces.tumbled_at
        stopped = (tumbled_at > self._read_at) & (tumbled_at < at - _A_MOMENT)
        self._landed = (self._landed | stopped & seen.solid & free) & ~grown(moving, 2)
        self._covered = self._landed & (self._covered | seen.hand)
        if np.count_nonzero(self._covered & ~seen.changed) > _MOST_OF_A_DIE:
            self.traces = replace(self.traces, snatched_at=at)

    def _is_over_tray(self, hand: Mask) -> bool:
        return bool(np.count_nonzero(hand & self.floor) > _SOMETHING)


def _stamped(times: Array, cells: Mask, at: float) -> Array:
    return np.where(cells, at, times) if np.count_nonzero(cells) else times
