"""Defines the table's whole state, as one frozen value."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

from pydantic import ValidationError

from appliance.games.game import Ask
from appliance.games.roles import WATCHER, Actor
from appliance.games.values import Value
from appliance.games.views import Spotlight, Tone
from appliance.table.history.journal import Booking
from appliance.table.history.moves import History
from appliance.table.history.undo import UndoLog
from appliance.table.inputs import Correct
from appliance.table.throws.classify_throw import Status
from appliance.table.throws.context import Context
from appliance.table.throws.interpret_throw import LATE_SECONDS, status_of
from appliance.table.throws.throw import Throw
from appliance.table.view import Cue, Notice
from vision.dice import Die, Rgb
from vision.lessons import Lessons
from vision.tracking.sightings import Movement, Rest, Sighting


@dataclass(frozen=True, slots=True)
class Moment:
    """Holds what the outside world adds to an input, so that taking the input stays pure."""

    at: str | float
    seed: int = 0
    picture: str | None = None
    """A sighting's picture is kept under this key."""


@dataclass(frozen=True, slots=True)
class Play:
    """Holds the part of the table that is rewound when a throw is decided afresh."""

    history: History
    last_roll: int
    expecting: str | None = None
    """This is the id of the ask that was tapped, which the next throw answers."""
    waiting: Throw | None = None
    """This throw is not booked yet, as it needs an answer or more dice."""


@dataclass(frozen=True, slots=True)
class Landing:
    """Records how things stood when the latest dice landed, for a retake to go back to."""

    before: Play
    previous: "LatestThrow | None"
    joined: frozenset[int] = frozenset()
    """These are the dice of the throw before, if the new ones were added to it."""


@dataclass(frozen=True, slots=True)
class LatestThrow:
    """Holds all that is needed to rewind the latest throw and decide it afresh."""

    throw: Throw
    ask: Ask | None
    before: Play
    after: History
    """The throw can be rewound only while this is still the table's history."""
    landing: Landing | None


@dataclass(frozen=True, slots=True)
class TrayContents:
    dice: Mapping[int, Die] = field(default_factory=dict)
    """The keys are the ids of the dice's marks."""
    first_id: int = 0
    """This is added to the tracker's ids, which start afresh at each start-up."""
    thrown_at: float | None = None
    """This is the frame time of the latest throw."""


@dataclass(frozen=True, slots=True)
class Announcements:
    notice: Notice | None = None
    cue: Cue | None = None
    last_id: int = 0


@dataclass(frozen=True, slots=True)
class Preview:
    correction: Correct
    text: str
    secret: bool


@dataclass(frozen=True, slots=True)
class Emblem:
    """Holds a face that was corrected by hand, which the tray offers to learn."""

    die: Die
    value: int


@dataclass(frozen=True)
class Table:
    undo_log: UndoLog
    play: Play
    latest: LatestThrow | None = None
    tray: TrayContents = field(default_factory=TrayContents)
    lessons: Lessons = field(default_factory=Lessons)
    stress: Rgb | None = None
    announced: Announcements = field(default_factory=Announcements)
    acknowledged: bool = True
    preview: Preview | None = None
    emblems: tuple[Emblem, ...] = ()

    @property
    def history(self) -> History:
        return self.play.history

    @property
    def waiting(self) -> Throw | None:
        return self.play.waiting

    @property
    def context(self) -> Context:
        return Context(self.history, self.play.expecting, self.lessons, self.stress)

    @cached_property
    def waits_for(self) -> Status | None:
        """Return what the waiting throw lacks. It is never stored, so it cannot go stale."""
        return status_of(self.context, self.waiting) if self.waiting else None

    @property
    def waiting_ask(self) -> Ask | None:
        return self.waits_for.ask if self.waits_for else None

    def with_notice(self, text: str, tone: Tone = Tone.WARNING) -> Self:
        notice = Notice(id=self.announced.last_id + 1, text=text, tone=tone)
        return replace(self, announced=replace(self.announced, notice=notice, last_id=notice.id))

    def without_notice(self) -> Self:
        return replace(self, announced=replace(self.announced, notice=None))

    def with_sound(self, sound: str) -> Self:
        cue = Cue(id=self.announced.last_id + 1, sound=sound)
        return replace(self, announced=replace(self.announced, cue=cue, last_id=cue.id))

    def with_history(self, history: History) -> Self:
        newest = history.bookings[-1].roll if history.bookings else None
        last_roll = max(self.play.last_roll, newest or 0)
        return replace(self, play=replace(self.play, history=history, last_roll=last_roll))

    def past_announced_ids(self) -> Self:
        """An id that has been announced is never given to another roll."""
        last_roll = max(self.play.last_roll, self.undo_log.last_roll)
        return replace(self, play=replace(self.play, last_roll=last_roll))

    def with_waiting(self, throw: Throw | None) -> Self:
        return replace(self, play=replace(self.play, waiting=throw))

    def with_expecting(self, ask: str | None) -> Self:
        return replace(self, play=replace(self.play, expecting=ask))

    def carrying_on_from(self, old: "Table") -> Self:
        """Give a freshly opened table the dice and the notice of the one that it replaces."""
        shift = self.tray.first_id - old.tray.first_id
        dice = {number + shift: die for number, die in old.tray.dice.items()}
        return replace(self, tray=replace(self.tray, dice=dice), announced=old.announced)

    def begins_afresh(self, sighting: Sighting) -> bool:
        """Return whether a sighting is a throw that comes too late to join the one before."""
        if not isinstance(sighting, Rest) or sighting.second_look:
            return False
        thrown_at = self.tray.thrown_at
        late = thrown_at is not None and sighting.at - thrown_at <= LATE_SECONDS
        return not late and any(each.movement is Movement.THROWN for each in sighting.dice)

    def rewound(self) -> tuple[Self, Throw] | None:
        """Return the table before the latest throw, and that throw, if nothing came after it."""
        if self.waiting:
            return self.with_waiting(None), self.waiting
        if self.latest and self.latest.after is self.history:
            return replace(self, play=self.latest.before), self.latest.throw
        return None

    def is_pushing(self) -> bool:
        again = self.history.again
        return again is not None and again.id == self.play.expecting

    def spotlight(self, actor: Actor) -> Spotlight:
        """Return the game's spotlight, less an acknowledged alarm that belongs to another roll."""
        history = self.history
        shown = history.spotlight(actor)
        if not (self.acknowledged and shown.alarm and shown.alarm.subject):
            return shown
        of_alarm, of_result = map(history.dice_of, (shown.alarm.subject, shown.subject or ""))
        same_roll = of_alarm and of_result and of_alarm.roll == of_result.roll
        if same_roll or shown.alarm.subject == shown.subject:
            return shown
        return shown.replace(alarm=None)

    def on_screen(self) -> Booking | None:
        """Return the booking whose dice the alarm or the spotlight tells of."""
        history, spotlight = self.history, self.spotlight(WATCHER)
        if self.is_pushing():
            return history.last_roll
        if spotlight.alarm and spotlight.alarm.subject:
            return history.dice_of(spotlight.alarm.subject)
        return history.dice_of(spotlight.subject) if spotlight.subject else None


class SavedScreen(Value):
    """Holds what a restart needs, besides the bookings, to show the same screen."""

    waiting: Throw | None = None
    last_roll: int | None = None
    """While a throw waits, its line's id is in use but not yet booked."""
    expecting: str | None = None
    acknowledged: bool = True


def screen_of(table: Table) -> SavedScreen:
    return SavedScreen(
        waiting=table.waiting,
        last_roll=table.play.last_roll if table.waiting else None,
        expecting=table.play.expecting,
        acknowledged=table.acknowledged,
    )


def table_of(undo_log: UndoLog) -> Table:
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
        Play(undo_log.history, last_roll, screen.expecting, screen.waiting),
        acknowledged=screen.acknowledged,
        tray=TrayContents(first_id=max([0, *(mark.id + 1 for mark in marks)])),
    )
