"""Records, for each cell of the picture, when dice tumbled and hands passed over it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Self

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.dice import Array, Die, Spot
from vision.tracking.hands import Intruders
from vision.tracking.motion import Motion
from vision.tracking.small_frame import CELLS, Mask, grown

NEVER = -np.inf

_SHARE = 0.15  # of a die's cells; a mask's ragged edge covers fewer
_FAINT = 0.4  # of a die's cells: if fewer changed when it left, it is like the floor
_UNDER_WAY = 0.15  # seconds from leaving its place until a die is seen to roll
_A_KNOCK = 0.75  # seconds in which a die that is struck lies still again
_OWN_SHADOW = 1.5  # die widths from its centre, within which are its sides and its shadow
_DIE_SIZED = (0.5, 4)  # in areas of a face: less is a speck of shadow, and more is an unseen hand
_HAND_REACH = 3  # cells round a hand in which motion is its own
_SWEEP_REACH = 8  # cells round it in which motion may be dice that it is pushing
_SOMETHING = 0.001 * CELLS  # cells, a quarter of a die
_MOST_OF_A_DIE = 0.002 * CELLS  # cells
_A_MOMENT = 0.09  # seconds: free motion for so long is a throw, and none for so long is a landing
_BETWEEN_THROWS = 0.5  # seconds without rolling; a bounce pauses for less
_FIXTURE_WATCHED = 60.0  # seconds for which a hand that became scenery may yet be withdrawn


@dataclass(frozen=True, slots=True, eq=False)
class Traces:
    """Whether a die was thrown, slid or knocked shows in how it got there, not in how it lies."""

    pixels_across: int
    tumbled_at: NDArray[np.float64]
    """When something last moved there with no hand on it."""
    handled_at: NDArray[np.float64]
    """When a hand last covered it, unless it was afterwards seen as it was before."""
    covered_at: NDArray[np.float64]
    """When a hand last covered it, whatever was seen afterwards."""
    changed_at: NDArray[np.float64]
    """Since when it has looked unlike the clear tray."""
    hand: Mask
    """Where a hand is now."""
    blind: Mask
    """The part of that where it may be hiding a die that has just landed."""
    fixture: Mask
    """Where something lately reached in, and then kept so still that it was taken for scenery."""
    landed: Mask
    """Where something tumbled since the last still, and has stayed."""
    hand_at: float = NEVER
    """When a hand was last over the tray."""
    rolled_at: float = NEVER
    """When something last kept moving well away from any hand, as only thrown dice do."""
    released_at: float = NEVER
    """When that began."""
    snatched_at: float = NEVER
    """When a thrown die was last picked up before it could be read."""

    @classmethod
    def none(cls, pixels_across: int, cells: tuple[int, int]) -> Self:
        never, nowhere = np.full(cells, NEVER), np.zeros(cells, np.bool_)
        return cls(pixels_across, never, never, never, never, nowhere, nowhere, nowhere, nowhere)

    def tumbled(self, thing: Die | Spot, since: float) -> bool:
        return self._touches(self.tumbled_at > since, thing)

    def handled(self, thing: Die | Spot, since: float) -> bool:
        return self._touches(self.handled_at > since, thing)

    def knocked(self, old: Die, new: Die, since: float) -> bool:
        """Whether a die may have got from the one place to the other with no hand's help."""
        if self.handled(old, since):
            return False
        left, stopped = self._under(self.changed_at, old), self._under(self.tumbled_at, new)
        if np.count_nonzero(left > since) < _FAINT * left.size:
            # It is so like the floor that the watcher cannot tell when it left.
            return not self._touches(self.covered_at > since, old)
        # A hand that is like the floor is not seen, but leaves the place bare for too long.
        stopped = stopped[stopped > since]
        return not (stopped.size and np.median(stopped) - np.median(left[left > since]) > _A_KNOCK)

    def rolled_away(self, die: Die) -> bool:
        """Whether it left its place while dice were seen to roll, and so may be one of them."""
        left = self._under(self.changed_at, die)
        meanwhile = (left > self.released_at - _UNDER_WAY) & (left <= self.rolled_at)
        return bool(meanwhile.sum() > _SHARE * left.size)

    def under_hand(self, thing: Die | Spot) -> bool:
        return self._touches(self.hand, thing)

    def under_fixture(self, thing: Die | Spot) -> bool:
        return self._touches(self.fixture, thing)

    def blind_spot(self) -> Spot | None:
        """Where a hand may be hiding a die."""
        down, across = np.nonzero(self.blind)
        if not down.size:
            return None
        scale = self.pixels_across / self.blind.shape[1]
        x, y = float(across.mean()), float(down.mean())
        return Spot(x * scale, y * scale, down.size**0.5 * scale)

    def landings_besides(self, things: Iterable[Die | Spot], die_width: float) -> list[Spot]:
        """Return where something the size of a die came to rest, clear of all these things."""
        scale = self.landed.shape[1] / self.pixels_across
        left = self.landed.astype(np.uint8)
        for thing in things:
            middle = round(thing.x * scale), round(thing.y * scale)
            cv2.circle(left, middle, round(_OWN_SHADOW * thing.width * scale), (0,), cv2.FILLED)
        _, _, stats, middles = cv2.connectedComponentsWithStats(left)
        areas = stats[1:, cv2.CC_STAT_AREA] / (die_width * scale) ** 2
        return [
            Spot(x / scale, y / scale, die_width)
            for (x, y), area in zip(middles[1:].tolist(), areas, strict=True)
            if _DIE_SIZED[0] < area < _DIE_SIZED[1]
        ]

    def _touches(self, cells: Mask, thing: Die | Spot) -> bool:
        under = self._under(cells, thing)
        return bool(under.sum() > _SHARE * under.size)

    def _under(self, cells: Array, thing: Die | Spot) -> Array:
        scale = cells.shape[1] / self.pixels_across
        reach = max(1.0, thing.width * scale / 2)
        left, top = (max(0, round(middle * scale - reach)) for middle in (thing.x, thing.y))
        return cells[top : top + round(2 * reach), left : left + round(2 * reach)]


class TraceRecorder:
    """Follows hands and dice from frame to frame, and keeps `traces` up to date."""

    def __init__(self, pixels_across: int, cells: tuple[int, int], at: float) -> None:
        self.traces = Traces.none(pixels_across, cells)
        self.floor = np.ones(cells, np.bool_)
        self.hand_over = self.has_seen_a_rest = False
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
            landed=self.traces.landed & seen.solid,
            hand_at=at if self.hand_over else self.traces.hand_at,
        )
        self._note_rolling(at, tumbling & ~grown(hands, _SWEEP_REACH))
        # A hand that was in the very first frame is not known for one, and seems to land itself.
        if self.traces.rolled_at > self._read_at and self.has_seen_a_rest:
            self._note_landings(at, moving & free, free, seen)
        self._at, self._shade = at, seen.shade
        return bool(stirred)

    def handed_out(self, at: float) -> None:
        self._read_at, self._landed, self._shade = at, self._nowhere, self._nowhere
        self.has_seen_a_rest = True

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
        landed = (tumbled_at > self._read_at) & seen.solid & free
        self.traces = replace(self.traces, landed=landed)
        if np.count_nonzero(self._covered & ~seen.changed) > _MOST_OF_A_DIE:
            self.traces = replace(self.traces, snatched_at=at)

    def _is_over_tray(self, hand: Mask) -> bool:
        return bool(np.count_nonzero(hand & self.floor) > _SOMETHING)


def _stamped(times: Array, cells: Mask, at: float) -> Array:
    return np.where(cells, at, times) if np.count_nonzero(cells) else times
