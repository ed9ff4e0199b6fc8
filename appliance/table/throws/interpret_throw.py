"""Decides what a throw is taken for. `INTERPRETATIONS` is the manual's list, in its order."""

import math
from dataclasses import dataclass
from functools import cached_property

from appliance.games.game import Ask, Purpose
from appliance.games.values import Origin
from appliance.table.marks import Mark
from appliance.table.throws.as_asked import wrong_die
from appliance.table.throws.classify_throw import (
    Doubted,
    Queried,
    Refused,
    Short,
    Status,
    WrongPush,
    classify,
)
from appliance.table.throws.context import Context
from appliance.table.throws.counting import fills, has_extra, is_exactly, is_short_of
from appliance.table.throws.pushes import Likeness
from appliance.table.throws.throw import Throw
from vision.dice import Doubt

LATE_SECONDS = 2.5
"""This is from rest to rest: a late die lands within two seconds, and then has to stop rolling."""


@dataclass(frozen=True, slots=True)
class Previous:
    """Holds the throw before, while more dice can still be added to it."""

    throw: Throw
    context: Context
    """This is the table as that throw found it."""
    waits_for: Status | None
    """It is None unless the throw is still waiting for an answer or for more dice."""


@dataclass(frozen=True)
class Arrival:
    """Holds dice that have landed, and all that they might belong to."""

    context: Context
    throw: Throw
    previous: Previous | None = None

    @property
    def waiting(self) -> Status | None:
        return self.previous.waits_for if self.previous else None

    @cached_property
    def push_likeness(self) -> Likeness:
        compared = self.context.as_push(self.throw)
        return compared.likeness() if compared else Likeness.NONE


@dataclass(frozen=True, slots=True)
class Answers:
    """The dice are a throw of their own. With no `ask`, no roll is called for."""

    ask: Ask | None


@dataclass(frozen=True, slots=True)
class Replaces:
    """The dice mend the throw before, and this throw is decided in its place."""

    throw: Throw
    keeps_dice: bool = True


Interpretation = Answers | Replaces


def ringed_die_thrown_again(arrival: Arrival) -> Interpretation | None:
    """Put the dice in the place of doubted ones that were picked up."""
    previous, new_throw = arrival.previous, arrival.throw
    if not (previous and isinstance(previous.waits_for, Doubted)):
        return None
    in_tray = {mark.id for mark in new_throw.others}
    # Throwing a die again tells nothing about its colour, or about which throw it belongs to.
    ringed = (
        mark for mark in previous.waits_for.ringed if mark.doubt not in (Doubt.COLOUR, Doubt.LATE)
    )
    lifted = [mark for mark in ringed if mark.id not in in_tray]
    clear = [mark for mark in previous.throw.dice if not mark.doubt]
    all_scooped_up = clear and not any(mark.id in in_tray for mark in clear)
    new = [die for die in new_throw.dice if not any(_lay_under(mark, die) for mark in lifted)]
    if (
        new_throw.origin is not Origin.CAMERA
        or all_scooped_up
        or not lifted
        or len(new) > len(lifted)
    ):
        return None
    replaced = set()
    for die in new:
        old = min(lifted, key=lambda m: (m.spot, die.sides not in m.shapes, m.kind is not die.kind))
        lifted.remove(old)
        replaced.add(old.id)
    marks = tuple(mark for mark in previous.throw.marks if mark.id not in replaced)
    return Replaces(previous.throw.replace(marks=marks).joined_by(new_throw))


def rest_of_batch(arrival: Arrival) -> Interpretation | None:
    """Add the dice to a waiting throw that lacks them."""
    previous = arrival.previous
    if not (previous and isinstance(previous.waits_for, Short | Doubted)):
        return None
    ask, first = previous.waits_for.ask, previous.throw
    whole = first.joined_by(arrival.throw).replace(meant=ask.id)
    wanted = first.target or (*ask.dice, *ask.along)
    if arrival.throw.meant not in (None, ask.id) or not wanted or has_extra(wanted, whole.dice):
        return None
    # A d66 or d100 that is thrown one die at a time has its tens first.
    return Replaces(whole.replace(tens=first.dice[0].id) if len(first.dice) == 1 else whole)


def forgotten_dice(arrival: Arrival) -> Interpretation | None:
    """Add dice that the game's question offers to wait for, with no tap on that answer."""
    previous, new_throw = arrival.previous, arrival.throw
    if not (previous and isinstance(previous.waits_for, Queried)):
        return None
    in_tray = {mark.id for mark in new_throw.others}
    still_lying = all(mark.id in in_tray for mark in previous.throw.dice)
    offers = (choice.more for choice in previous.waits_for.query.choices if choice.more)
    if not still_lying or all(has_extra(more, new_throw.dice) for more in offers):
        return None
    whole = previous.throw.joined_by(new_throw)
    return Replaces(whole.replace(meant=previous.waits_for.ask.id, choice=None))


def follow_up(arrival: Arrival) -> Interpretation | None:
    """Take the dice for the follow-up that is being asked for, such as the Panic die."""
    if arrival.waiting:
        return None
    asked, dice = arrival.context.history.being_asked, arrival.throw.dice
    if exact := next((ask for ask in asked if fills(ask, dice)), None):
        return Answers(exact)
    # A part of its dice is weak evidence, and gives way to a whole push or a late die.
    begun = next((ask for ask in asked if is_short_of(ask.dice, dice)), None)
    whole_push = arrival.push_likeness in (Likeness.WHOLE, Likeness.UNPROVEN)
    return Answers(begun) if begun and not whole_push and not late_die(arrival) else None


def push(arrival: Arrival) -> Interpretation | None:
    """Take the dice for a push of the open roll, or for a second try at one that went wrong."""
    history, throw, waiting = arrival.context.history, arrival.throw, arrival.waiting
    if history.again is None:
        return None
    if waiting:
        went_wrong = (
            isinstance(waiting, Short | WrongPush | Doubted) and waiting.ask is history.again
        )
        if went_wrong and is_exactly(history.again.dice, throw.dice) and not late_die(arrival):
            return Replaces(throw.replace(meant=history.again.id), keeps_dice=False)
        return None
    if arrival.push_likeness is Likeness.WHOLE and (whole := arrival.context.as_push(throw)):
        return Answers(whole.ask)
    # The rest is weak evidence, and gives way to a late die.
    is_next_pool = history.roll and is_exactly(history.roll.dice, throw.dice)
    begun = arrival.push_likeness is Likeness.PART and not is_next_pool
    likely = begun or arrival.push_likeness is Likeness.UNPROVEN
    return Answers(history.again) if likely and not late_die(arrival) else None


def late_die(arrival: Arrival) -> Interpretation | None:
    """Add the dice to the throw before, if they came just after it and its dice still lie there."""
    previous, late = arrival.previous, arrival.throw
    if previous is None or previous.throw.origin is not Origin.CAMERA:
        return None
    in_time = late.pause is not None and late.pause <= LATE_SECONDS
    in_tray = {mark.id for mark in late.others}
    if not in_time or any(mark.place and mark.id not in in_tray for mark in previous.throw.dice):
        return None
    # The throw was not over, so a die that a late one has knocked counts as it now lies.
    knocked = {mark.id: mark for mark in late.others if mark.id in late.disturbed}
    first = previous.throw.replace(marks=tuple(knocked.get(m.id, m) for m in previous.throw.marks))
    whole = first.joined_by(late).replace(choice=None)
    was_booked = previous.context.history is not arrival.context.history
    if was_booked and _would_spoil(previous, whole):
        return None
    ask = status_of(previous.context, whole).ask
    if len(late.dice) > 1 and not (ask and ask.dice and fills(ask, whole.dice)):
        # One die straggles, but several may be the next player's roll.
        ringed = tuple(map(_as_late, late.marks))
        whole = first.joined_by(late.replace(marks=ringed)).replace(choice=None)
    return Replaces(whole)


def new_roll(arrival: Arrival) -> Interpretation | None:
    """Take the dice for a new roll, or for the follow-up if they cannot be a roll."""
    context, throw = arrival.context, arrival.throw
    if arrival.waiting:
        return None
    roll, asked = context.history.roll, next(iter(context.history.being_asked), None)
    if roll is None or asked is None:
        return Answers(roll or asked)
    misfits = roll.exact and roll.dice and not fills(roll, throw.dice)
    is_no_roll = wrong_die(context, roll, throw) or (misfits and wrong_die(context, asked, throw))
    return Answers(asked if is_no_roll else roll)


INTERPRETATIONS = (
    ringed_die_thrown_again,
    rest_of_batch,
    forgotten_dice,
    follow_up,
    push,
    late_die,
    new_roll,
)


def interpret(arrival: Arrival) -> Interpretation | None:
    """Return what a person chose for the dice, or else the first reading that fits them.

    None fits only while a throw is waiting. Play has then moved on, and that throw comes first.
    """
    if not arrival.waiting and (chosen := _chosen_ask(arrival.context, arrival.throw)):
        return Answers(chosen)
    return next((found for reading in INTERPRETATIONS if (found := reading(arrival))), None)


def status_of(context: Context, throw: Throw) -> Status:
    """Read a throw on its own, and say whether it can be booked or what it lacks."""
    reading = interpret(Arrival(context, throw))
    return classify(context, reading.ask if isinstance(reading, Answers) else None, throw)


def _chosen_ask(context: Context, throw: Throw) -> Ask | None:
    """Among the alternatives to a tapped follow-up or push, the number of dice chooses."""
    history = context.history
    if meant := history.ask(throw.meant):
        return meant
    if tapped := history.ask(context.expecting):
        return history.alternative_to(tapped, lambda ask: is_exactly(ask.dice, throw.dice))
    return None


def _as_late(mark: Mark) -> Mark:
    """A doubt that the ask may settle with no tap must not hide that the die was late."""
    if mark.readings:
        return mark.replace(readings=())
    return mark.replace(doubt=mark.without(Doubt.COLOUR).doubt or Doubt.LATE)


def _lay_under(top: Mark, die: Mark) -> bool:
    """A die that comes to light where a stacked one was lifted belongs to the same throw."""
    if top.doubt is not Doubt.STACKED or top.place is None or die.place is None:
        return False
    return math.dist((top.place.x, top.place.y), (die.place.x, die.place.y)) < top.place.width


def _would_spoil(previous: Previous, whole: Throw) -> bool:
    """A stray die must not unmake a push, a follow-up or a fixed roll that was complete."""
    was = status_of(previous.context, previous.throw).ask
    would_be = status_of(previous.context, whole)
    if was is None or isinstance(would_be, Refused | WrongPush):
        return True
    return was.purpose not in (Purpose.ROLL, would_be.ask.purpose)
