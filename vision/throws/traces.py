"""What the watcher saw between two rests, kept as one time for each cell of the picture."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from vision.arrays import Array
from vision.dice import Die, Spot
from vision.throws.masks import Mask

NEVER = -np.inf

_SHARE = 0.15  # of a die's cells
_FAINT = 0.4
_UNDER_WAY = 0.15  # seconds from leaving its place until a die is seen to roll
_A_KNOCK = 0.75  # seconds in which a die that is struck lies still again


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
        return cls(pixels_across, never, never, never, never, nowhere, nowhere, nowhere)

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

    def _touches(self, cells: Mask, thing: Die | Spot) -> bool:
        under = self._under(cells, thing)
        return bool(under.sum() > _SHARE * under.size)

    def _under(self, cells: Array, thing: Die | Spot) -> Array:
        scale = cells.shape[1] / self.pixels_across
        reach = max(1.0, thing.width * scale / 2)
        left, top = (max(0, round(middle * scale - reach)) for middle in (thing.x, thing.y))
        return cells[top : top + round(2 * reach), left : left + round(2 * reach)]
