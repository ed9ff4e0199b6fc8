"""Turns resting frames, read in order, into sightings: what was thrown, and what stayed."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from vision.calibration import Calibration
from vision.dice import Die, Doubt, Picture, Reading
from vision.tracking import spots
from vision.tracking.auto_calibration import AutoCalibration
from vision.tracking.changes import Changes, changes_between, lie_as_they_lay, was_bare
from vision.tracking.die_ids import DieIds
from vision.tracking.frames import Still
from vision.tracking.matching import distance, has_known_face
from vision.tracking.rereads import sorted_as_in
from vision.tracking.sightings import Movement, Rest, Sighting, TooQuick, Tracked
from vision.tracking.traces import NEVER
from vision.tracking.watcher import IDLE_LOOK

Read = Callable[[Picture, Calibration | None], Reading]

_TOPPLING = 1.0  # seconds after a throw in which a die that turns over by itself is still landing
_MOST_TOPPLING = 2  # dice: one that falls, and one that it leant on
_TOPPLE_REACH = 2.0  # die widths: a die that goes further was thrown again


class NotEmpty(ValueError):
    """The message is for a player."""


@dataclass(frozen=True, slots=True, eq=False)
class _Scene:
    """The tray as it was last read, and as the table was last told of it."""

    still: Still
    dice: tuple[Tracked, ...] = ()
    reading: Reading = field(default_factory=Reading)
    thrown: bool = False

    def rest(self) -> Rest:
        return Rest(self.still.at, self.dice, self.reading, self.still.picture)

    def summary(self) -> object:
        dice = [
            (known.id, known.die.face, known.die.kind, _certainty(known.die)) for known in self.dice
        ]
        return dice, len(self.reading.spots), self.reading.question is None


class Tracker:
    """Give it every still, in order. It may take its time: nothing here looks at a clock."""

    def __init__(self, read: Read, tray: Calibration | None = None) -> None:
        self._read = read
        self._calibration = AutoCalibration(tray)
        self._ids = DieIds()
        self._scene: _Scene | None = None
        self._thrown_at = NEVER
        self._floor_seen = False
        """Whether the tray has been seen empty, or thrown into, since the camera started."""

    @property
    def tray(self) -> Calibration | None:
        """A new object whenever it has been found or renewed."""
        return self._calibration.tray

    @property
    def dice(self) -> tuple[Die, ...]:
        """Those that lay in the last still."""
        return tuple(known.die for known in self._scene.dice) if self._scene else ()

    def keep_empty(self, picture: Picture) -> None:
        """Take a person's word that this is the empty tray. Raises `NotEmpty`."""
        if count := sum(die.sure for die in self._read(picture, None).dice):
            dice = "is still a die" if count == 1 else f"are still {count} dice"
            raise NotEmpty(f"There {dice} in the tray.")
        self._calibration.keep_empty(picture)

    def track(self, still: Still) -> Sighting | None:
        last = self._scene
        if last is None or still.opening:
            self._ids.lose_sight_of(last.dice if last else ())
            self._calibration.forget_dice()
            self._scene, self._floor_seen = _Scene(still), False
            return None
        sighting = None
        if _is_worth_reading(still, last):
            reading = self._read(still.picture, self._calibration.tray_to_read)
            self._calibration.note_reading(reading)
            self._scene, sighting = self._look(reading, still, last)
        if self._scene is not None and not self._scene.dice:
            self._calibration.consider_empty(still)
        if isinstance(sighting, Rest) and self.tray is not None:
            return replace(sighting, outline=self.tray.tray_in(still.picture))
        return sighting

    def _look(self, reading: Reading, still: Still, last: _Scene) -> tuple[_Scene, Sighting | None]:
        rolled = still.traces.rolled_at > last.still.at
        too_poor = any(spot.doubt is Doubt.POOR_PICTURE for spot in reading.spots)
        if too_poor and not reading.dice and not rolled:
            return last, None  # the lamp is off, or the lens covered: the dice have not gone
        changes = changes_between(last.dice, last.still, reading.dice, still)
        if self._has_toppled(changes, still, last) or (
            not rolled and _is_clearer(changes, still, last)
        ):
            scene = self._look_again(changes, reading, still, last)
            news = scene.summary() != last.summary()
            return scene, replace(scene.rest(), second_look=True) if news else None

        unwatched = self._is_unwatched(changes, still, last)
        dice = self._ids.assign(changes, still.traces, last.still.at, unwatched)
        doubtful = spots.new_since(last.still.picture, reading, still)
        if rolled:
            doubtful += spots.unread_landings(reading, still, [old.die for old in last.dice])
        reading = replace(reading, spots=doubtful)
        thrown = [known.die for known in dice if known.movement is Movement.THROWN]
        scene = _scene(still, dice, reading, bool(thrown or (rolled and reading.spots)))
        self._floor_seen |= scene.thrown or not (dice or reading.spots or last.still.opening)
        # Dice that were let go after the snatch are a throw of their own.
        if still.traces.snatched_at > max(last.still.at, still.traces.released_at):
            return replace(scene, thrown=False), TooQuick(still.at)
        if scene.thrown:
            self._thrown_at = still.at
            self._calibration.note_thrown(thrown)
        elif rolled and _were_swept_up(changes, still):
            return scene, TooQuick(still.at)
        elif not (changes.gone or len(dice) > len(last.dice) or last.still.opening):
            # A hand or a shadow came and went, and what the table was told still stands.
            return replace(last, still=still, dice=changes.stayed), None
        return scene, scene.rest()

    def _is_unwatched(self, changes: Changes, still: Still, last: _Scene) -> bool:
        """Whether dice that appear were there before the camera, perhaps under a hand."""
        if self._floor_seen or still.traces.rolled_at > last.still.at:
            return False
        return not any(was_bare(die, still.picture, last.still.picture) for die in changes.come)

    def _has_toppled(self, changes: Changes, still: Still, last: _Scene) -> bool:
        """Whether a die that stood on its edge, or spun on the spot, has only now come down."""
        landing = still.at - self._thrown_at < _TOPPLING
        return (
            still.traces.hand_at <= last.still.at
            and 0 < len(changes.come) == len(changes.gone) <= _MOST_TOPPLING
            and all(old.movement is Movement.THROWN for old in changes.gone)
            and (landing or all(_could_topple(old.die, changes.come) for old in changes.gone))
        )

    def _look_again(self, changes: Changes, reading: Reading, still: Still, last: _Scene) -> _Scene:
        """A further look may take doubts away, but brings none to what has not moved."""
        unread = spots.unread_landings(reading, still, [old.die for old in changes.gone])
        standing = spots.still_there(
            last.reading.spots, replace(reading, spots=reading.spots + unread), still
        )
        question = reading.question if last.reading.question else None
        # With the empty tray to compare, a die that the reader cannot find leaves a spot.
        conclusive = self.tray is not None and not reading.spots
        dice = self._ids.after_reread(changes, last.thrown, conclusive)
        if last.reading.question and not question:
            dice = [sorted_as_in(known, reading) for known in dice]
        return _scene(still, dice, replace(reading, spots=standing, question=question), last.thrown)


def _certainty(die: Die) -> tuple[bool, bool]:
    return has_known_face(die), die.sure


def _could_topple(die: Die, fallen: Sequence[Die]) -> bool:
    near = any(distance(die, other) < _TOPPLE_REACH for other in fallen)
    return near and not has_known_face(die)


def _scene(still: Still, dice: Sequence[Tracked], reading: Reading, thrown: bool) -> _Scene:
    dice = tuple(sorted(dice, key=lambda known: known.id))
    return _Scene(still, dice, replace(reading, dice=tuple(known.die for known in dice)), thrown)


def _is_worth_reading(still: Still, last: _Scene) -> bool:
    if last.still.opening or still.since != last.still.since:
        return True
    if last.thrown and not last.reading.sure and still.at - still.since < IDLE_LOOK:
        return True
    return not lie_as_they_lay(last.dice, last.still.picture, still.picture)


def _were_swept_up(changes: Changes, still: Still) -> bool:
    """Dice rolled and none is new. Were they a throw, or only the old dice on their way out?"""
    traces = still.traces
    old = any(traces.rolled_away(known.die) for known in changes.gone)
    return traces.rolled_at < traces.hand_at and not old


def _is_clearer(changes: Changes, still: Still, last: _Scene) -> bool:
    """Whether this shows a doubted rest again, with no die but those that were hidden in it."""
    return (
        not last.reading.sure
        and not changes.gone
        and all(
            spots.hid(last.reading.spots, last.still, die)
            and not still.traces.tumbled(die, last.still.at)
            for die in changes.come
        )
    )
