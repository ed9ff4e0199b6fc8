"""What a throw answers, and whether it can be booked yet."""

from dataclasses import dataclass
from typing import Any

from appliance.games.game import Ask, Outcome, Purpose, Query, Refusal, Threw
from appliance.games.values import MOST_DICE, Dice, Kind, Origin
from appliance.table.history.journal import Sight
from appliance.table.state import Table
from appliance.table.throws.counting import as_dice, in_words, missing, size, thrown_of, wanted_of
from appliance.table.throws.pushes import Likeness, Push
from appliance.table.throws.throw import TOO_MANY, Throw, faces_of
from appliance.table.view.models import Mark
from vision.dice import Doubt
from vision.lessons import DiceSet

NO_ROLL = "No roll is called for just now."

_HANDFUL = 4
"""A fixed roll of up to this many dice is never thrown in batches."""


@dataclass(frozen=True, slots=True)
class Ready:
    ask: Ask
    move: Threw
    outcome: Outcome[Any]
    sight: Sight


@dataclass(frozen=True, slots=True)
class Doubted:
    """Some dice are ringed, or their colours need sorting."""

    ask: Ask
    ringed: tuple[Mark, ...]


@dataclass(frozen=True, slots=True)
class Short:
    ask: Ask
    need: tuple[Dice, ...]
    certain: bool
    """False if it might be a whole new roll instead."""


@dataclass(frozen=True, slots=True)
class WrongPush:
    ask: Ask


@dataclass(frozen=True, slots=True)
class UnprovenPush:
    """It looks like a push, and shows a face too grave to book on looks alone."""

    ask: Ask


@dataclass(frozen=True, slots=True)
class WhichIsTens:
    ask: Ask


@dataclass(frozen=True, slots=True)
class Queried:
    ask: Ask
    query: Query


@dataclass(frozen=True, slots=True)
class Refused:
    ask: Ask | None
    reason: str


Verdict = Ready | Doubted | Short | WrongPush | UnprovenPush | WhichIsTens | Queried | Refused


def judge(table: Table, throw: Throw) -> Verdict:
    crowded = any(mark.doubt == Doubt.TOO_MANY.reason for mark in throw.marks)
    if crowded or len(throw.dice) > most_dice(table):
        return Refused(None, TOO_MANY)
    ask = meaning(table, throw)
    if ask is None:
        return Refused(None, NO_ROLL)
    if not ask.ordered and ask.dice and not any(lot.kind for lot in ask.dice):
        throw = _colour_blind(throw)
    ringed = tuple(mark for mark in throw.marks if mark.doubt)
    if (ringed or throw.colours) and not throw.guessed and _could_answer(ask, throw):
        return Doubted(ask, ringed)
    throw = throw.but(marks=throw.dice)
    return (
        _miscount(table, ask, throw) or _ambiguity(table, ask, throw) or _decide(table, ask, throw)
    )


def most_dice(table: Table) -> int:
    """The limit for the next throw. A push of the largest roll may ask for more."""
    again = table.history.again
    return max(MOST_DICE, size(again.dice) if again else 0)


def held(table: Table) -> Verdict | None:
    """What the waiting throw is waiting for."""
    return judge(table, table.waiting) if table.waiting else None


def held_for(table: Table) -> Ask | None:
    """The ask that the waiting throw would answer."""
    verdict = held(table)
    return verdict.ask if verdict else None


def meaning(table: Table, throw: Throw) -> Ask | None:
    """The ask that a throw answers: the follow-up being asked for, a push, or a new roll."""
    history = table.history
    if tapped := history.ask(throw.meant):
        return tapped
    if tapped := history.ask(table.position.expecting):
        group = [ask for ask in history.owed if tapped.group and ask.group == tapped.group]
        return next((ask for ask in group if missing(ask.dice, throw.dice) == ()), tapped)
    asked = [(ask, missing(ask.dice, throw.dice)) for ask in history.being_asked]
    push = push_of(table, throw)
    likeness = push.likeness() if push else Likeness.NONE
    just_the_pool = history.roll and missing(history.roll.dice, throw.dice) == ()
    in_order = (
        *(ask for ask, need in asked if need == ()),
        history.again if likeness in (Likeness.WHOLE, Likeness.UNPROVEN) else None,
        *(ask for ask, need in asked if need),
        history.again if likeness is Likeness.PART and not just_the_pool else None,
        history.roll,
        *history.being_asked,
    )
    return next((ask for ask in in_order if ask), None)


def push_of(table: Table, throw: Throw) -> Push | None:
    roll, again = table.history.last_roll, table.history.again
    return Push.of(roll, again, throw) if roll and again else None


def _colour_blind(throw: Throw) -> Throw:
    """Where any colour will do, every die is base and no colour is in doubt."""
    marks = (
        mark.model_copy(
            update={
                "kind": Kind.BASE,
                "doubt": "" if mark.doubt == Doubt.COLOUR.reason else mark.doubt,
            }
        )
        for mark in throw.marks
    )
    return throw.but(marks=tuple(marks), colours=None)


def _could_answer(ask: Ask, throw: Throw) -> bool:
    """There is no use in asking about a d6 when a d20 is wanted."""
    return not ask.dice or any(lot.sides == mark.sides for lot in ask.dice for mark in throw.marks)


def _miscount(table: Table, ask: Ask, throw: Throw) -> Verdict | None:
    if not faces_of(throw.dice):
        return Refused(ask, "No die of that throw is left to count.")
    wanted = throw.target or ask.dice
    need = missing(wanted, throw.dice)
    batch = bool(need) and _all_on_hand(table, ask, throw)
    if need == () or not (batch or throw.target or (ask.exact and ask.dice)):
        return None
    by_hand = throw.origin is not Origin.CAMERA
    if need and not by_hand and not throw.guessed:
        certain = batch or ask.id in (throw.meant, table.position.expecting)
        if ask.purpose is not Purpose.ROLL or batch or throw.target or size(wanted) > _HANDFUL:
            return Short(ask, need, certain or ask.purpose is Purpose.ROLL)
    if ask.purpose is Purpose.AGAIN and not by_hand and not throw.guessed:
        return WrongPush(ask)
    if not ask.exact and (need is None or by_hand or throw.guessed):
        return None
    kindless = [lot.model_copy(update={"kind": None}) for lot in as_dice(throw.dice)]
    got = as_dice(throw.dice) if any(lot.kind for lot in wanted) else kindless
    return Refused(ask, f"{ask.title}: expected {in_words(wanted)}, not {in_words(got)}.")


def _all_on_hand(table: Table, ask: Ask, throw: Throw) -> bool:
    """Whether the throw is short only because its set has no more dice."""
    dice_set = _set_of(table, throw)
    if dice_set is None or dice_set.base_count is None or dice_set.stress_count is None:
        return False
    push = push_of(table, throw) if ask.purpose is Purpose.AGAIN else None
    owned = {Kind.BASE: dice_set.base_count, Kind.STRESS: dice_set.stress_count}
    return any(lot.kind for lot in ask.dice) and all(
        thrown_of(kind, throw.dice)
        >= min(
            wanted_of(kind, ask.dice), owned[kind] - thrown_of(kind, push.stayed if push else ())
        )
        for kind in Kind
    )


def _set_of(table: Table, throw: Throw) -> DiceSet | None:
    return next((each for each in table.lessons.sets if each.name == throw.dice_set), None)


def _ambiguity(table: Table, ask: Ask, throw: Throw) -> Verdict | None:
    if throw.guessed:
        return None
    if ask.ordered and _tens_first(throw) is None:
        return WhichIsTens(ask)
    push = push_of(table, throw)
    untapped = ask.id not in (throw.meant, table.position.expecting)
    if push and push.ask is ask and untapped and push.likeness() is Likeness.UNPROVEN:
        grave = any(face in ask.confirm_on for face in faces_of(throw.dice))
        return UnprovenPush(ask) if grave else None
    return None


def _tens_first(throw: Throw) -> tuple[Mark, ...] | None:
    dice = throw.dice
    if thrown_of(Kind.BASE, dice) == thrown_of(Kind.STRESS, dice):
        return tuple(sorted(dice, key=lambda mark: mark.kind is Kind.STRESS))
    if throw.tens is not None:
        return tuple(sorted(dice, key=lambda mark: mark.id != throw.tens))
    in_order = throw.origin is not Origin.CAMERA or len({mark.value for mark in dice}) == 1
    return dice if in_order else None


def _decide(table: Table, ask: Ask, throw: Throw) -> Verdict:
    history = table.history
    push = push_of(table, throw) if ask.purpose is Purpose.AGAIN else None
    kept = push.kept if push else ()
    thrown = (_tens_first(throw) if ask.ordered else None) or throw.dice
    marks = (*kept, *thrown)
    dice_set = _set_of(table, throw)
    owners = {character.id for character in history.game.characters(history.state)}
    move = Threw(
        ask=ask.id,
        faces=faces_of(marks),
        origin=throw.origin,
        owner=dice_set.owner if dice_set and dice_set.owner in owners else None,
        seed=throw.seed,
        choice=throw.choice,
    )
    try:
        decided = history.game.decide(history.state, move)
    except Refusal as refusal:
        return Refused(ask, str(refusal))
    if isinstance(decided, Query):
        return Queried(ask, decided)
    sight = Sight(
        marks=marks,
        picture=throw.picture,
        dice_set=throw.dice_set,
        kept=len(kept),
        guessed=throw.guessed,
    )
    return Ready(ask, move, decided, sight)
