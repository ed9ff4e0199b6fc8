"""Picks the doubtful spots that bear on a throw: the reader's, and the watcher's."""

import statistics
from collections.abc import Sequence

from vision.dice import DICE_IN_VIEW, Die, Doubt, Picture, Reading, Spot
from vision.tracking.changes import SAME, likeness
from vision.tracking.frames import Still
from vision.tracking.matching import distance


def new_since(before: Picture, reading: Reading, still: Still) -> tuple[Spot, ...]:
    """The spots, less any coin or stain that lay there before the dice did."""

    def is_old(spot: Spot) -> bool:
        # Dice can roll in under a hand that has kept still for a long time.
        flat = spot.doubt is Doubt.UNEXPLAINED and not still.traces.under_fixture(spot)
        return flat and likeness(spot, still.picture, before) > SAME

    return tuple(spot for spot in _spots(reading, still) if not is_old(spot))


def unread_landings(reading: Reading, still: Still, earlier: Sequence[Die]) -> tuple[Spot, ...]:
    """Return where the watcher saw something land, and the reader found nothing."""
    widths = [die.width for die in (*reading.dice, *earlier)]
    width = statistics.median(widths or [still.picture.shape[1] / DICE_IN_VIEW])
    return tuple(still.traces.landings_besides([*reading.dice, *reading.spots, *earlier], width))


def still_there(earlier: Sequence[Spot], reading: Reading, still: Still) -> tuple[Spot, ...]:
    """The spots of a further look that stand where earlier ones did, or spoil the whole picture."""
    return tuple(
        spot
        for spot in _spots(reading, still)
        if any(spot.doubt is not Doubt.UNEXPLAINED or _overlap(old, spot) for old in earlier)
    )


def hid(spots: Sequence[Spot], still: Still, die: Die) -> bool:
    """Whether a die in this place could not have been made out in that still."""
    under_hand = bool(still.traces.blind.any()) and still.traces.under_hand(die)
    return under_hand or any(_overlap(spot, die) for spot in spots)


def _spots(reading: Reading, still: Still) -> tuple[Spot, ...]:
    """The reader cannot know what is under a hand, but the watcher may have seen."""
    spots = tuple(
        spot
        for spot in reading.spots
        if spot.doubt is not Doubt.UNEXPLAINED or not still.traces.under_hand(spot)
    )
    blind = still.traces.blind_spot()
    return spots if blind is None else (*spots, blind)


def _overlap(one: Die | Spot, other: Die | Spot) -> bool:
    return min(distance(one, other), distance(other, one)) < 1
