"""Holds the recent moves that stand, with the game's state after each, and spots new alarms."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

from pydantic import JsonValue

from appliance.games.game import Ask, Character, Game, Move, Outcome, Purpose, Threw
from appliance.games.roles import GM, Actor
from appliance.games.values import Value
from appliance.games.views import Alarm, Light, Spotlight
from appliance.table.history.journal import Booking, SeenDice

AnyGame = Game[Any, Any]


@dataclass(frozen=True, eq=False)
class History:
    game: AnyGame
    base: Value
    base_slot: int = 0
    bookings: tuple[Booking, ...] = ()
    states: tuple[Value, ...] = ()

    @property
    def state(self) -> Value:
        return self.states[-1] if self.states else self.base

    @property
    def last_slot(self) -> int:
        return self.bookings[-1].slot if self.bookings else self.base_slot

    @cached_property
    def asks(self) -> tuple[Ask, ...]:
        return tuple(self.game.wants(self.state))

    @cached_property
    def characters(self) -> tuple[Character, ...]:
        return tuple(self.game.characters(self.state))

    def spotlight(self, actor: Actor) -> Spotlight:
        """Each is drawn once, since every view asks for the table link's as well as its own."""
        if actor not in self._spotlights:
            self._spotlights[actor] = self.game.spotlight(self.state, actor)
        return self._spotlights[actor]

    @cached_property
    def _spotlights(self) -> dict[Actor, Spotlight]:
        return {}

    @property
    def owed(self) -> tuple[Ask, ...]:
        return tuple(ask for ask in self.asks if ask.purpose is Purpose.FOLLOW_UP)

    @property
    def roll(self) -> Ask | None:
        return next((ask for ask in self.asks if ask.purpose is Purpose.ROLL), None)

    @property
    def again(self) -> Ask | None:
        asks = (ask for ask in self.asks if ask.purpose is Purpose.AGAIN)
        return next(asks, None) if self.last_roll else None

    def alternative_to(self, ask: Ask, fits: Callable[[Ask], bool]) -> Ask:
        """Return the first of an ask's group that fits, or else the ask itself."""
        group = (each for each in self.asks if ask.group and each.group == ask.group)
        return next(filter(fits, group), ask)

    def ask(self, named: str | None) -> Ask | None:
        return next((ask for ask in self.asks if ask.id == named), None)

    @property
    def being_asked(self) -> tuple[Ask, ...]:
        """Return the follow-up that takes dice with no tap, and any alternatives to it."""
        stale: set[str] = {ask.id for ask in self.owed}
        for booking in reversed(self.bookings):
            stale.difference_update(booking.raised)
            if booking.purpose is Purpose.ROLL:
                break
        stale.difference_update(self._raised_with_last_throw())
        fresh = [ask for ask in self.owed if ask.id not in stale]
        return tuple(
            ask for ask in fresh if ask is fresh[0] or (ask.group and ask.group == fresh[0].group)
        )

    def _raised_with_last_throw(self) -> tuple[str, ...]:
        """Going back to one passed-over follow-up takes up the rest that came with it."""
        move = self.bookings[-1].move if self.bookings else None
        if not isinstance(move, Threw):
            return ()
        return next(
            (each.raised for each in reversed(self.bookings) if move.ask in each.raised), ()
        )

    @property
    def last_roll(self) -> Booking | None:
        rolls = (Purpose.ROLL, Purpose.AGAIN)
        return next((each for each in reversed(self.bookings) if each.purpose in rolls), None)

    def is_open(self, booking: Booking) -> bool:
        """A roll stays open until the next roll, pick or turn."""
        return not any(
            later.purpose is Purpose.ROLL or later.outcome.closes_roll
            for later in self.bookings
            if later.slot > booking.slot
        )

    def opener(self, roll: int | None) -> Booking | None:
        """Return the booking that opened a line of the log."""
        return next((each for each in self.bookings if each.opens and each.roll == roll), None)

    def dice_of(self, subject: str) -> Booking | None:
        """Return the latest booking with dice whose outcome has this subject."""
        with_dice = (each for each in reversed(self.bookings) if each.sight.marks)
        return next(
            (each for each in with_dice if subject and each.outcome.subject == subject), None
        )

    def before(self, booking: Booking) -> Self:
        return self.rebuilt(each for each in self.bookings if each.slot < booking.slot)

    def rebuilt(self, bookings: Iterable[Booking]) -> Self:
        """Return a history of these bookings.

        Only those from the first difference on are applied.
        """
        wanted = tuple(bookings)
        states: list[Value] = []
        for old, new, state in zip(self.bookings, wanted, self.states, strict=False):
            if old is not new:
                break
            states.append(state)
        for booking in wanted[len(states) :]:
            state = states[-1] if states else self.base
            for event in booking.events:
                state = self.game.apply(state, self.game.parse_event(event))
            states.append(state)
        return replace(self, bookings=wanted, states=tuple(states))

    def after(self, past: "History") -> Self:
        """Return the same history, with its first bookings folded into its base."""
        count = len(past.bookings)
        return replace(
            self,
            base=past.state,
            base_slot=past.last_slot,
            bookings=self.bookings[count:],
            states=self.states[count:],
        )

    def extended(self, booking: Booking) -> Self:
        """Append a booking, and note in it the follow-ups that it made owed."""
        after = self.rebuilt((*self.bookings, booking))
        raised = tuple(ask.id for ask in after.owed if self.ask(ask.id) is None)
        noted = booking.replace(raised=raised)
        return replace(after, bookings=(*self.bookings, noted))

    def booked(
        self,
        move: Move,
        outcome: Outcome[Any],
        at: str | float,
        free_roll: int,
        ask: Ask | None = None,
        sight: SeenDice = SeenDice(),  # noqa: B008 (it is frozen)
    ) -> Self:
        """Append a decided move. `free_roll` is the id for its line of the log, if it opens one."""
        parent = self._line_for(outcome, ask)
        opens = parent is None and (isinstance(move, Threw) or bool(outcome.rolled))
        booking = Booking(
            slot=self.last_slot + 1,
            at=at,
            move=move,
            events=stored_events(outcome),
            outcome=without_events(outcome),
            purpose=ask.purpose if ask else None,
            title=ask.title if ask else "",
            roll=free_roll if opens else parent,
            opens=opens,
            sight=sight,
        )
        return self.extended(booking)

    def _line_for(self, outcome: Outcome[Any], ask: Ask | None) -> int | None:
        """Return the earlier line of the log that a move adds to."""
        if ask is None and outcome.subject:
            named = (
                each for each in self.bookings[::-1] if each.outcome.subject == outcome.subject
            )
            return next((each.roll for each in named), None)
        if ask is None:
            return self.last_roll.roll if outcome.amends_roll and self.last_roll else None
        cause = next((each for each in reversed(self.bookings) if ask.id in each.raised), None)
        if ask.purpose is not Purpose.FOLLOW_UP or cause is None or not self.opener(cause.roll):
            return None
        # One person's initiative may call on the next, whose dice are a roll of their own.
        someone_else = outcome.who and cause.outcome.who and outcome.who != cause.outcome.who
        return None if someone_else or cause.outcome.secret != outcome.secret else cause.roll


def stored_events(outcome: Outcome[Any]) -> tuple[JsonValue, ...]:
    return tuple(event.model_dump(mode="json") for event in outcome.events)


def without_events(outcome: Outcome[Any]) -> Outcome[Value]:
    return Outcome[Value].model_validate({**dict(outcome), "events": ()})


def is_quiet(history: History) -> bool:
    return _light(history) is Light.OFF and _alarm(history) is None


def is_new_alarm(old: History, new: History) -> bool:
    light, alarm = _light(new), _alarm(new)
    light_changed = light is not Light.OFF and light is not _light(old)
    more_owed = light is Light.OWED and any(old.ask(ask.id) is None for ask in new.owed)
    other_alarm = alarm is not None and _identity(alarm) != _identity(_alarm(old))
    return light_changed or more_owed or other_alarm


def _light(history: History) -> Light:
    return history.game.light(history.state)


def _alarm(history: History) -> Alarm | None:
    return history.spotlight(GM).alarm


def _identity(alarm: Alarm | None) -> tuple[str, ...] | None:
    return (alarm.subject, alarm.heading, alarm.who, alarm.working, alarm.name) if alarm else None
