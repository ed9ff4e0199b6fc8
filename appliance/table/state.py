"""The table's whole state, as one frozen value."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from pydantic import ValidationError

from appliance.games.game import Ask
from appliance.games.values import Seat, Value
from appliance.games.views import Spotlight, Tone
from appliance.table.history.journal import Booking
from appliance.table.history.moves import History
from appliance.table.history.undo import UndoLog
from appliance.table.inputs import Correct
from appliance.table.throws.throw import Throw
from appliance.table.view.models import Cue, Notice
from vision.dice import Die, Rgb
from vision.lessons import Lessons
from vision.tracking.sightings import Movement, Rest, Sighting

LATE_SECONDS = 2.5
"""From rest to rest: a late die lands within two seconds, and then has to stop rolling."""


@dataclass(frozen=True, slots=True)
class Moment:
    """What the outside world adds to an input, so that taking it stays pure."""

    at: str | float
    seed: int = 0
    picture: str | None = None
    """The key under which a sighting's picture is kept."""


@dataclass(frozen=True, slots=True)
class Position:
    """The part of the table that goes back when a throw is taken for something else."""

    history: History
    last_roll: int
    expecting: str | None = None
    """The ask that was tapped, which the next throw answers."""
    waiting: Throw | None = None
    """A throw that is not booked yet: it needs an answer, or more dice."""


@dataclass(frozen=True, slots=True)
class Taken:
    """The latest throw, and what it takes to decide it afresh."""

    throw: Throw
    ask: Ask | None
    before: Position
    after: History
    """It can be decided afresh only while this is still the table's history."""


@dataclass(frozen=True, slots=True)
class Landing:
    """How things stood when the latest handful of dice landed."""

    before: Position
    taken: Taken | None
    joined: frozenset[int] = frozenset()
    """The dice of the earlier throw, if the handful was added to that."""


@dataclass(frozen=True, slots=True)
class Preview:
    """A correction that waits to be confirmed."""

    correction: Correct
    text: str
    secret: bool


@dataclass(frozen=True, slots=True)
class Emblem:
    """A face that was corrected by hand, which the tray offers to learn."""

    die: Die
    value: int


@dataclass(frozen=True, slots=True)
class Table:
    undo_log: UndoLog
    position: Position
    lessons: Lessons = field(default_factory=Lessons)
    stress: Rgb | None = None
    acknowledged: bool = True
    taken: Taken | None = None
    landing: Landing | None = None
    preview: Preview | None = None
    emblems: tuple[Emblem, ...] = ()
    tray: Mapping[int, Die] = field(default_factory=dict)
    """The dice as they last lay at rest, by the ids of their marks."""
    first_id: int = 0
    """Added to the tracker's ids, which start afresh at each start-up."""
    thrown_at: float | None = None
    """The frame time of the latest throw."""
    notice: Notice | None = None
    cue: Cue | None = None
    said: int = 0
    """How many notices and cues there have been."""

    @property
    def history(self) -> History:
        return self.position.history

    @property
    def waiting(self) -> Throw | None:
        return self.position.waiting

    def with_notice(self, text: str, tone: Tone = Tone.WARNING) -> Self:
        notice = Notice(id=self.said + 1, text=text, tone=tone)
        return replace(self, notice=notice, said=notice.id)

    def with_sound(self, sound: str) -> Self:
        return replace(self, cue=Cue(id=self.said + 1, sound=sound), said=self.said + 1)

    def with_history(self, history: History) -> Self:
        newest = history.bookings[-1].roll if history.bookings else None
        last_roll = max(self.position.last_roll, newest or 0)
        return replace(self, position=replace(self.position, history=history, last_roll=last_roll))

    def past_announced_ids(self) -> Self:
        """An id that has been announced is never given to another roll."""
        last_roll = max(self.position.last_roll, self.undo_log.last_roll)
        return replace(self, position=replace(self.position, last_roll=last_roll))

    def with_waiting(self, throw: Throw | None) -> Self:
        return replace(self, position=replace(self.position, waiting=throw))

    def with_expecting(self, ask: str | None) -> Self:
        return replace(self, position=replace(self.position, expecting=ask))

    def carrying_on_from(self, old: "Table") -> Self:
        """A freshly opened table, over the same tray and on the same screen as the old one."""
        tray = {number - old.first_id + self.first_id: die for number, die in old.tray.items()}
        return replace(self, tray=tray, notice=old.notice, cue=old.cue, said=old.said)

    def begins_afresh(self, sighting: Sighting) -> bool:
        """Whether a sighting is a throw that comes too late to be part of the one before."""
        if not isinstance(sighting, Rest) or sighting.second_look:
            return False
        late = self.thrown_at is not None and sighting.at - self.thrown_at <= LATE_SECONDS
        return not late and any(each.movement is Movement.THROWN for each in sighting.dice)

    def reopened(self) -> tuple[Self, Throw] | None:
        """The table as it was before the latest throw, and that throw, if nothing came after."""
        if self.waiting:
            return self.with_waiting(None), self.waiting
        if self.taken and self.taken.after is self.history:
            return replace(self, position=self.taken.before), self.taken.throw
        return None

    def is_pushing(self) -> bool:
        """Whether Push has been tapped."""
        again = self.history.again
        return again is not None and again.id == self.position.expecting

    def spotlight(self, seat: Seat) -> Spotlight:
        """The game's spotlight, less an acknowledged alarm that belongs to another roll."""
        history = self.history
        shown = history.game.spotlight(history.state, seat)
        if not (self.acknowledged and shown.alarm and shown.alarm.subject):
            return shown
        of_alarm, of_result = map(history.dice_of, (shown.alarm.subject, shown.subject or ""))
        same_roll = of_alarm and of_result and of_alarm.roll == of_result.roll
        if same_roll or shown.alarm.subject == shown.subject:
            return shown
        return shown.model_copy(update={"alarm": None})

    def on_screen(self) -> Booking | None:
        """The booked dice that are shown: those that the alarm or the spotlight tells of."""
        history, spotlight = self.history, self.spotlight(Seat.WATCHER)
        if self.is_pushing():
            return history.last_roll
        if spotlight.alarm and spotlight.alarm.subject:
            return history.dice_of(spotlight.alarm.subject)
        return history.dice_of(spotlight.subject) if spotlight.subject else None


class SavedScreen(Value):
    """What a restart needs, besides the bookings, to show the same screen."""

    waiting: Throw | None = None
    last_roll: int | None = None
    """While a throw waits, its line's id is in use but not yet booked."""
    expecting: str | None = None
    acknowledged: bool = True


def screen_of(table: Table) -> SavedScreen:
    return SavedScreen(
        waiting=table.waiting,
        last_roll=table.position.last_roll if table.waiting else None,
        expecting=table.position.expecting,
        acknowledged=table.acknowledged,
    )


def table_of(undo_log: UndoLog) -> Table:
    """The table as the ledger's last transaction left it."""
    try:
        screen = SavedScreen.model_validate(
            undo_log.transactions[-1].screen if undo_log.transactions else {}
        )
    except ValidationError:
        screen = SavedScreen()
    last_roll = undo_log.last_roll if screen.last_roll is None else screen.last_roll
    marks = [mark for booking in undo_log.history.bookings for mark in booking.sight.marks]
    marks += (*screen.waiting.marks, *screen.waiting.others) if screen.waiting else ()
    return Table(
        undo_log,
        Position(undo_log.history, last_roll, screen.expecting, screen.waiting),
        acknowledged=screen.acknowledged,
        first_id=max([0, *(mark.id + 1 for mark in marks)]),
    )
