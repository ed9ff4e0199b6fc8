"""Turns resting frames, read in order, into sightings: what was thrown, and what stayed."""

import itertools
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, replace

from vision.calibration import Calibration
from vision.dice import MOST_DICE, Die, Doubt, Picture, Reading, Spot
from vision.throws.changes import Changes, changes_between
from vision.throws.fates import distance, same_dice
from vision.throws.frames import Still
from vision.throws.likeness import SAME, likeness
from vision.throws.looks import Known, moved_to
from vision.throws.sightings import Fate, Rest, Sighting, TooQuick
from vision.throws.traces import NEVER
from vision.throws.upkeep import Upkeep
from vision.throws.watcher import LOOKS

Read = Callable[[Picture, Calibration | None], Reading]

_TOPPLING = 1.0  # seconds after a throw in which a die that turns over by itself is still landing
_SMALL = 2.0  # widths of a die: anything smaller has no die under it


@dataclass(frozen=True, slots=True, eq=False)
class _Scene:
    """The tray as it was last read."""

    still: Still
    dice: tuple[Known, ...]
    reading: Reading


class Tracker:
    """Give it every still, in order. It may take its time: nothing here looks at a clock."""

    def __init__(self, read: Read, tray: Calibration | None = None) -> None:
        self._read = read
        self._upkeep = Upkeep(tray)
        self._ids = itertools.count(1)
        self._scene: _Scene | None = None
        self._unseen: deque[Known] = deque(maxlen=MOST_DICE)
        """Dice that went from sight, lifted or only covered."""
        self._thrown_at = NEVER

    @property
    def tray(self) -> Calibration | None:
        """A new object whenever it has been found or renewed."""
        return self._upkeep.tray

    def keep_empty(self, picture: Picture) -> None:
        """Take a person's word that this is the empty tray."""
        self._upkeep.keep_empty(picture)

    def see(self, still: Still) -> Sighting | None:
        last = self._scene
        if last is None or still.opening:
            self._scene = _Scene(still, last.dice if last else (), Reading())
            return None
        sighting = self._look(still, last) if _is_worth_reading(still, last) else None
        if self._scene is not None and not self._scene.dice:
            self._tend_empty_tray(still, self._scene)
        return sighting

    def _look(self, still: Still, last: _Scene) -> Sighting | None:
        reading = self._read(still.picture, self._upkeep.fitting(still.picture))
        if not reading.dice and any(spot.doubt is Doubt.POOR_PICTURE for spot in reading.spots):
            # The lamp is off or the lens is covered. That is no news, unless dice were thrown.
            if still.traces.rolled_at <= last.still.at:
                return None
        changes = changes_between(last.dice, last.still.picture, reading.dice, still)
        if self._is_second_look(changes, still, last):
            return self._look_again(changes, reading, still, last)
        dice = self._with_fates(changes, still, last)
        rest = self._settle(still, dice, replace(reading, spots=_news(reading, still, last)))
        if thrown := [known.die for known in dice if known.fate is Fate.THROWN]:
            self._thrown_at = still.at
            self._upkeep.saw_thrown(thrown)
        elif not rest.reading.spots and _rolled_and_went(still, last):
            return TooQuick(still.at)
        elif not (changes.gone or changes.come or changes.overlooked or last.still.opening):
            if not (rest.reading.spots and still.traces.rolled_at > last.still.at):
                # A hand or a shadow came and went. What the table was told still stands.
                self._scene = replace(last, still=still, dice=changes.stayed)
                return None
        return rest

    def _is_second_look(self, changes: Changes, still: Still, last: _Scene) -> bool:
        """Whether this is the last rest seen better, and no new one."""
        if last.still.opening:
            return False
        if not changes.gone and all(_was_hidden(die, still, last) for die in changes.come):
            return still.traces.rolled_at <= last.still.at and not _is_sure(last)
        # A die that stood on its edge or spun on the spot has come down.
        landing = still.at - self._thrown_at < _TOPPLING
        return (
            still.traces.hand_at <= last.still.at
            and len(changes.come) == len(changes.gone) <= 2
            and all(
                old.fate is Fate.THROWN and (landing or not old.die.sure) for old in changes.gone
            )
        )

    def _look_again(
        self, changes: Changes, reading: Reading, still: Still, last: _Scene
    ) -> Rest | None:
        fate = Fate.THROWN if any(d.fate is Fate.THROWN for d in last.dice) else Fate.STAYED
        if last.reading.spots and last.still.traces.rolled_at > self._thrown_at:
            fate = Fate.THROWN
        dice, fallen = list(changes.stayed), list(changes.come)
        for old in changes.gone:
            fallen.sort(key=lambda die: distance(old.die, die))  # noqa: B023
            dice.append(Known(old.id, fallen.pop(0), old.fate))
        dice += [Known(next(self._ids), die, fate) for die in (*fallen, *changes.overlooked)]
        # A look can take doubts away, but brings none to what has not moved.
        spots = _unsettled(reading, still, last) if last.reading.spots else ()
        question = reading.question if last.reading.question else None
        rest = self._settle(still, dice, replace(reading, spots=spots, question=question))
        if _gist(rest.reading) == _gist(last.reading):
            return None
        return replace(rest, second_look=True)

    def _with_fates(self, changes: Changes, still: Still, last: _Scene) -> list[Known]:
        since, traces = last.still.at, still.traces
        dice = [replace(known, fate=Fate.STAYED) for known in changes.stayed]
        dice += [self._returned(die) for die in changes.overlooked]
        come = []
        for die in changes.come:
            if not traces.tumbled(die, since) and self._unseen_at(die) is not None:
                dice.append(self._returned(die))
            else:
                come.append(die)
        gone = [known.die for known in changes.gone]
        pairs = same_dice(gone, come, len(dice), traces, since)
        # What was in the tray before the camera could see it was thrown for nobody.
        unwatched = last.still.opening and traces.rolled_at <= since
        for index, die in enumerate(come):
            if index in pairs:
                dice.append(_moved(changes.gone[pairs[index]], die))
            else:
                dice.append(Known(next(self._ids), die, Fate.STAYED if unwatched else Fate.THROWN))
        if any(known.fate is Fate.THROWN for known in dice):
            self._unseen.clear()
        self._unseen.extend(old for i, old in enumerate(changes.gone) if i not in pairs.values())
        return dice

    def _unseen_at(self, die: Die) -> Known | None:
        same = (k for k in self._unseen if k.die.value == die.value and distance(k.die, die) < 0.2)
        return next(same, None)

    def _returned(self, die: Die) -> Known:
        """A die that has been lying there all along."""
        known = self._unseen_at(die)
        if known is None:
            return Known(next(self._ids), die, Fate.STAYED)
        self._unseen.remove(known)
        return replace(known, fate=Fate.STAYED)

    def _settle(self, still: Still, dice: list[Known], reading: Reading) -> Rest:
        dice.sort(key=lambda known: known.id)
        reading = replace(reading, dice=tuple(known.die for known in dice))
        self._scene = _Scene(still, tuple(dice), reading)
        return Rest(still.at, tuple(known.tracked() for known in dice), reading, still.picture)

    def _tend_empty_tray(self, still: Still, scene: _Scene) -> None:
        self._upkeep.saw_no_dice(still, marked=bool(scene.reading.spots))


def _is_sure(scene: _Scene) -> bool:
    return scene.reading.sure


def _is_worth_reading(still: Still, last: _Scene) -> bool:
    if last.still.opening or still.since != last.still.since:
        return True
    return not _is_sure(last) and still.at - still.since < 2 * LOOKS[-1]


def _rolled_and_went(still: Still, last: _Scene) -> bool:
    return last.still.at < still.traces.rolled_at < still.traces.hand_at


def _was_hidden(die: Die, still: Still, last: _Scene) -> bool:
    """Whether the last look could not see this place, and nothing has rolled there since."""
    doubted = any(distance(spot, die) < 1 for spot in last.reading.spots)
    covered = last.still.traces.blind.any() and last.still.traces.under_hand(die)
    return bool(doubted or covered) and not still.traces.tumbled(die, last.still.at)


def _moved(old: Known, die: Die) -> Known:
    if old.die.sure and (die.value == old.die.value or not die.sure):
        return Known(old.id, moved_to(old.die, die), Fate.MOVED)
    return Known(old.id, die, Fate.KNOCKED if old.die.sure else Fate.MOVED)


def _news(reading: Reading, still: Still, last: _Scene) -> tuple[Spot, ...]:
    """The spots, less any coin or stain that lay there before."""
    widest = _SMALL * max((die.width for die in reading.dice), default=0.0)

    def old(spot: Spot) -> bool:
        small = spot.doubt is Doubt.UNEXPLAINED and spot.width < widest
        return small and likeness(spot, still.picture, last.still.picture) > SAME

    return tuple(spot for spot in _spots(reading, still) if not old(spot))


def _unsettled(reading: Reading, still: Still, last: _Scene) -> tuple[Spot, ...]:
    return tuple(
        spot
        for spot in _spots(reading, still)
        if spot.doubt is not Doubt.UNEXPLAINED
        or any(distance(old, spot) < 1 or distance(spot, old) < 1 for old in last.reading.spots)
    )


def _spots(reading: Reading, still: Still) -> tuple[Spot, ...]:
    """The reader cannot know what is under a hand; the watcher may have seen."""
    spots = tuple(
        spot
        for spot in reading.spots
        if spot.doubt is not Doubt.UNEXPLAINED or not still.traces.under_hand(spot)
    )
    blind = still.traces.blind_spot()
    return spots if blind is None else (*spots, Spot(*blind))


def _gist(reading: Reading) -> object:
    dice = [(die.value, die.kind, die.doubt) for die in reading.dice]
    return dice, len(reading.spots), reading.question is None
