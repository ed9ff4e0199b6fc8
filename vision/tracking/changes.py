"""Finds which dice have not moved. Pixels decide, so a slip of the reader is never a throw."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from vision.dice import Array, Die, Picture, Spot
from vision.tracking.frames import Still
from vision.tracking.matching import distance, same_face
from vision.tracking.rereads import SAME_DIE, reread
from vision.tracking.sightings import Tracked

SAME = 0.9  # correlation from which nothing has moved; a turned die or a new face is well under

_ALIKE = 0.7  # correlation that is enough where the reader sees the same face
_PATCH = 24  # pixels across a face, which is enough to show its pips
_SHAKE = 7  # of those, by which the camera may have moved
_FLAT = 4.0  # grey levels of spread, below which a place is bare floor
_BARE = 0.15  # of the brightness, by which a die's own shadow may darken the floor round it


def likeness(thing: Die | Spot, seen_in: Picture, other: Picture, shake: int = _SHAKE) -> float:
    """The correlation, up to 1, of the thing's pixels with that place in another picture."""
    if seen_in.shape != other.shape:
        return 0.0
    face = _patch(seen_in, thing, _PATCH)
    around = _patch(other, thing, _PATCH + 2 * shake)
    if face.std() < _FLAT:
        return float(around[shake:-shake, shake:-shake].std() < 1.5 * _FLAT)
    return float(cv2.matchTemplate(around, face, cv2.TM_CCOEFF_NORMED).max())


def was_bare(die: Die, seen_in: Picture, earlier: Picture) -> bool:
    """Whether the die's place then looked like the floor that is round it now."""
    if seen_in.shape != earlier.shape:
        return False
    wide, under = _pixels(seen_in, die, 3 * die.width), _pixels(earlier, die, die.width)
    floor = np.median(wide[::3, ::3].reshape(-1, 3), axis=0)
    return bool(np.abs(under.mean(axis=(0, 1)) - floor).max() < _BARE * floor.max() + _FLAT)


def _patch(picture: Picture, thing: Die | Spot, side: int) -> Array:
    grey = cv2.cvtColor(_pixels(picture, thing, thing.width * side / _PATCH), cv2.COLOR_BGR2GRAY)
    return cv2.GaussianBlur(cv2.resize(grey, (side, side), interpolation=cv2.INTER_AREA), (3, 3), 0)


def _pixels(picture: Picture, thing: Die | Spot, side: float) -> Array:
    height, width = picture.shape[:2]
    middle = float(np.clip(thing.x, 0, width - 1)), float(np.clip(thing.y, 0, height - 1))
    return cv2.getRectSubPix(picture, (max(2, round(side)),) * 2, middle)


@dataclass(frozen=True, slots=True)
class Changes:
    """How the dice of one still differ from those of the last."""

    stayed: tuple[Tracked, ...]
    gone: tuple[Tracked, ...]
    """No longer where and as they were."""
    come: tuple[Die, ...]
    overlooked: tuple[Die, ...]
    """In the earlier picture too, but not known then."""


def changes_between(
    known: Sequence[Tracked], earlier: Still, seen: Sequence[Die], still: Still
) -> Changes:
    before, traces = earlier.picture, still.traces
    unclaimed = [die for die in seen if not traces.under_hand(die)]
    stayed, gone = [], []
    for old in known:
        there = [die for die in unclaimed if distance(old.die, die) < SAME_DIE]
        new = there[0] if there else None
        if traces.under_hand(old.die):
            stayed.append(old)
        elif _lies_as_it_lay(old.die, new, likeness(old.die, before, still.picture)):
            stayed.append(reread(old, new))
            unclaimed = [die for die in unclaimed if die is not new]
        else:
            gone.append(old)
    come: list[Die] = []
    overlooked: list[Die] = []
    # The opening frame is never read, so its dice cannot be matched after a drift as others are.
    shake = _PATCH if earlier.opening else _SHAKE
    for die in unclaimed:
        (overlooked if likeness(die, still.picture, before, shake) > SAME else come).append(die)
    # A place that is still under the hand may have lost its die to the fingertips.
    for die in come:
        if traces.handled(die, earlier.at) and not traces.tumbled(die, earlier.at):
            hidden = (old for old in stayed if traces.under_hand(old.die))
            if slid := next((old for old in hidden if same_face(old.die, die)), None):
                stayed.remove(slid)
                gone.append(slid)
    return Changes(tuple(stayed), tuple(gone), tuple(come), tuple(overlooked))


def lie_as_they_lay(known: Sequence[Tracked], before: Picture, after: Picture) -> bool:
    return all(likeness(each.die, before, after) > SAME for each in known)


def _lies_as_it_lay(old: Die, new: Die | None, alike: float) -> bool:
    return alike > (_ALIKE if new is not None and new.face == old.face else SAME)
