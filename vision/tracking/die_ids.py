"""Gives each die an id and a movement, and remembers those that have left the picture."""

import itertools
from collections import Counter, deque
from collections.abc import Iterable, Sequence
from dataclasses import replace

from vision.dice import MOST_DICE, Die, Doubt
from vision.tracking.changes import Changes
from vision.tracking.matching import distance, has_known_face, match_dice, same_face
from vision.tracking.rereads import moved_to
from vision.tracking.sightings import Movement, Tracked
from vision.tracking.traces import Traces

_SAME_PLACE = 0.25  # die widths: the reader's own error, and too little for a hand to match
_LOOKS_TO_FORGET = 2  # looks running that miss a doubtful die; one may be a fluke


class DieIds:
    def __init__(self) -> None:
        self._numbers = itertools.count(1)
        self._absent: deque[Tracked] = deque(maxlen=MOST_DICE)
        """Dice that were lifted, or only covered, since the last throw."""

    def lose_sight_of(self, dice: Iterable[Tracked]) -> None:
        self._absent.extend(dice)

    def assign(
        self, changes: Changes, traces: Traces, since: float, unwatched: bool
    ) -> list[Tracked]:
        """The dice of a new rest. If the tray was `unwatched`, none of them counts as thrown."""
        dice = [replace(known, movement=Movement.STAYED) for known in changes.stayed]
        # A doubtful die in a place that has not changed is as likely a mark on the felt.
        for die in changes.overlooked:
            if has_known_face(die):
                dice.append(self._uncovered(die) or self._new(die, Movement.STAYED))
        come = []
        for die in changes.come:
            if not traces.tumbled(die, since) and (known := self._uncovered(die)):
                dice.append(known)
            elif die.sure or not _is_phantom(die, traces, since):
                come.append(die)

        pairs = match_dice([old.die for old in changes.gone], come, len(dice), traces, since)
        fresh = [die for index, die in enumerate(come) if index not in pairs]
        follow = _struck if fresh else _moved
        dice += [follow(changes.gone[old], come[new]) for new, old in pairs.items()]
        placed = all(traces.handled(die, since) and not traces.tumbled(die, since) for die in fresh)
        if placed and traces.rolled_at <= since and (put_back := self._put_back(fresh)):
            dice += put_back
        else:
            if not unwatched and _may_be_set_down(fresh, changes, traces, since):
                fresh = [_not_seen_to_roll(die) for die in fresh]
            dice += [
                self._new(die, Movement.STAYED if unwatched else Movement.THROWN) for die in fresh
            ]

        if any(known.movement is Movement.THROWN for known in dice):
            self._absent.clear()
        self.lose_sight_of(old for i, old in enumerate(changes.gone) if i not in pairs.values())
        return dice

    def after_reread(self, changes: Changes, thrown: bool, conclusive: bool) -> list[Tracked]:
        """The dice of the last rest. If the look is `conclusive`, a phantom can be dropped."""
        dice = [
            known
            for known in changes.stayed
            if known.die.sure or known.missed < _LOOKS_TO_FORGET or not conclusive
        ]
        found = list(changes.come)
        for old in changes.gone:
            found.sort(key=lambda die: distance(old.die, die))
            dice.append(Tracked(old.id, found.pop(0), old.movement))
        movement = Movement.THROWN if thrown else Movement.STAYED
        found += [die for die in changes.overlooked if has_known_face(die)]
        return dice + [self._new(die, movement) for die in found]

    def _new(self, die: Die, movement: Movement) -> Tracked:
        return Tracked(next(self._numbers), die, movement)

    def _uncovered(self, die: Die) -> Tracked | None:
        for known in self._absent:
            if known.die.face == die.face and distance(known.die, die) < _SAME_PLACE:
                self._absent.remove(known)
                return replace(known, movement=Movement.STAYED)
        return None

    def _put_back(self, dice: Iterable[Die]) -> list[Tracked]:
        """The absent dice with these faces; none unless there is one for each."""
        absent, back = list(self._absent), []
        for die in dice:
            known = next((known for known in absent if same_face(known.die, die)), None)
            if known is None:
                return []
            absent.remove(known)
            back.append(_moved(known, die))
        self._absent = deque(absent, MOST_DICE)
        return back


def _may_be_set_down(dice: Sequence[Die], changes: Changes, traces: Traces, since: float) -> bool:
    """Whether new dice may have been put or slid there, and not thrown."""
    if traces.rolled_at <= since and not any(traces.tumbled(die, since) for die in dice):
        return True
    # Dice have left with no hand seen, so it may be like the floor, and have slid these too.
    unseen_hand = traces.hand_at <= since and len(changes.gone) > len(changes.come)
    faces = Counter((die.face, die.kind) for die in dice)
    return unseen_hand and faces <= Counter((old.die.face, old.die.kind) for old in changes.gone)


def _not_seen_to_roll(die: Die) -> Die:
    """A game may settle a doubt about colour or shape with no tap, so neither may hide this one."""
    doubt = Doubt.NOT_THROWN if has_known_face(die) else die.doubt
    return replace(die, doubt=doubt, readings=())


def _is_phantom(die: Die, traces: Traces, since: float) -> bool:
    """Nothing was thrown, and nothing was seen to arrive there."""
    return not (
        traces.rolled_at > since or traces.tumbled(die, since) or traces.handled(die, since)
    )


def _struck(old: Tracked, die: Die) -> Tracked:
    """Among thrown dice it may have turned over, so a doubtful face is not the old one."""
    if old.die.sure and die.value != old.die.value:
        return Tracked(old.id, die, Movement.KNOCKED)
    return _moved(old, die)


def _moved(old: Tracked, die: Die) -> Tracked:
    settled = old.die.sure or old.die.doubt is Doubt.NOT_THROWN
    if settled and (die.value == old.die.value or not die.sure):
        return Tracked(old.id, moved_to(old.die, die), Movement.MOVED)
    return Tracked(old.id, die, Movement.KNOCKED if old.die.sure else Movement.MOVED)
