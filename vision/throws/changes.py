"""Which dice lie as they lay. Pixels decide that, so a slip of the reader is never a throw."""

from collections.abc import Sequence
from dataclasses import dataclass

from vision.dice import Die, Picture
from vision.throws.fates import distance, same_face
from vision.throws.frames import Still
from vision.throws.likeness import SAME, likeness
from vision.throws.looks import Known

_IN_PLACE = 0.4  # widths of a die
_ALIKE = 0.7  # likeness that is enough where the reader sees the same face


@dataclass(frozen=True, slots=True)
class Changes:
    stayed: tuple[Known, ...]
    gone: tuple[Known, ...]
    """No longer where and as they were."""
    come: tuple[Die, ...]
    overlooked: tuple[Die, ...]
    """In the earlier picture too, but not known then."""


def changes_between(
    known: Sequence[Known], earlier: Still, seen: Sequence[Die], still: Still
) -> Changes:
    before, traces = earlier.picture, still.traces
    unclaimed = [die for die in seen if not traces.under_hand(die)]
    stayed, gone = [], []
    for old in known:
        there = [die for die in unclaimed if distance(old.die, die) < _IN_PLACE]
        new = there[0] if there else None
        if traces.under_hand(old.die):
            stayed.append(old)
        elif _lies_as_it_lay(old.die, new, likeness(old.die, before, still.picture)):
            stayed.append(old.seen_again(new))
            unclaimed = [die for die in unclaimed if die is not new]
        else:
            gone.append(old)
    come: list[Die] = []
    overlooked: list[Die] = []
    for die in unclaimed:
        (overlooked if likeness(die, still.picture, before) > SAME else come).append(die)
    # A place that is still under the hand may have lost its die to the fingertips.
    for die in come:
        if traces.handled(die, earlier.at) and not traces.tumbled(die, earlier.at):
            hidden = (old for old in stayed if traces.under_hand(old.die))
            if slid := next((old for old in hidden if same_face(old.die, die)), None):
                stayed.remove(slid)
                gone.append(slid)
    return Changes(tuple(stayed), tuple(gone), tuple(come), tuple(overlooked))


def lie_as_they_lay(known: Sequence[Known], before: Picture, after: Picture) -> bool:
    return all(likeness(each.die, before, after) > SAME for each in known)


def _lies_as_it_lay(old: Die, new: Die | None, alike: float) -> bool:
    return alike > (_ALIKE if new is not None and new.value == old.value else SAME)
