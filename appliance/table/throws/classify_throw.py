"""Checks a throw against the ask that it answers, and says whether it can be booked yet."""

from dataclasses import dataclass
from typing import Any

from appliance.games.game import Ask, Outcome, Purpose, Query, Refusal, Threw
from appliance.games.roles import WATCHER
from appliance.games.values import Dice, Kind, Origin
from appliance.table.history.journal import SeenDice
from appliance.table.history.moves import History
from appliance.table.history.roll_log import last_roller
from appliance.table.marks import Mark, faces_of
from appliance.table.throws import percentile
from appliance.table.throws.along import own_dice_first
from appliance.table.throws.as_asked import as_asked, wrong_die
from appliance.table.throws.context import Context
from appliance.table.throws.counting import (
    as_dice,
    has_extra,
    in_words,
    is_exactly,
    missing,
    own_dice,
    size,
    thrown_of,
    wanted_of,
)
from appliance.table.throws.pushes import Likeness
from appliance.table.throws.throw import TOO_MANY, Throw
from vision.dice import ColourQuestion, Doubt

NO_ROLL = "No roll is called for just now."
_TELL_THEM_APART = "A damage die may come too, but only in another colour."

_HANDFUL = 4
"""A fixed roll of up to this many d6 is never thrown in batches."""


@dataclass(frozen=True, slots=True)
class Ready:
    ask: Ask
    move: Threw
    outcome: Outcome[Any]
    sight: SeenDice


@dataclass(frozen=True, slots=True)
class Doubted:
    """Some dice are ringed, or their colours need sorting."""

    ask: Ask
    ringed: tuple[Mark, ...]
    colours: ColourQuestion | None


@dataclass(frozen=True, slots=True)
class Short:
    ask: Ask
    need: tuple[Dice, ...]
    certain: bool
    """It is false if the dice might be a whole new roll instead."""


@dataclass(frozen=True, slots=True)
class WrongPush:
    ask: Ask


@dataclass(frozen=True, slots=True)
class UnprovenPush:
    """It looks like a push, but shows too grave a face or might be the next player's roll."""

    ask: Ask
    next_player: str
    """It is empty unless the dice might be theirs."""


@dataclass(frozen=True, slots=True)
class WhichIsTens:
    ask: Ask
    pair: tuple[Mark, ...]


@dataclass(frozen=True, slots=True)
class Queried:
    ask: Ask
    query: Query


@dataclass(frozen=True, slots=True)
class Refused:
    ask: Ask | None
    reason: str


Status = Ready | Doubted | Short | WrongPush | UnprovenPush | WhichIsTens | Queried | Refused


def classify(context: Context, ask: Ask | None, throw: Throw) -> Status:
    """Check for doubts, then the count, then ambiguities, and then let the game decide."""
    crowded = any(mark.doubt is Doubt.TOO_MANY for mark in throw.marks)
    if crowded or len(throw.dice) > context.most_dice:
        return Refused(None, TOO_MANY)
    if ask is None:
        return Refused(None, NO_ROLL)
    throw = as_asked(context, ask, throw)
    if wrong := wrong_die(context, ask, throw):
        return Refused(ask, wrong)
    ringed = tuple(mark for mark in throw.marks if mark.doubt)
    if (ringed or throw.colours) and not throw.guessed:
        return Doubted(ask, ringed, throw.colours)
    throw = throw.replace(marks=throw.dice)
    return (
        _miscount(context, ask, throw)
        or _ambiguity(context, ask, throw)
        or _decide(context, ask, throw)
    )


def _miscount(context: Context, ask: Ask, throw: Throw) -> Status | None:
    """Return None if the count is right, or if the game is to judge the difference."""
    if not faces_of(throw.dice):
        return Refused(ask, "No die of that throw is left to count.")
    wanted = throw.target or ask.dice
    dice = own_dice(ask, throw.dice)
    need = missing(wanted, dice)
    is_batch = bool(need) and _used_whole_set(context, ask, throw)
    count_matters = is_batch or throw.target or (ask.exact and ask.dice)
    can_be_mended = throw.origin is Origin.CAMERA and not throw.guessed
    if need == () and can_be_mended and percentile.has_half_a_d100(ask, throw.dice):
        return Short(ask, (Dice(count=1, sides=10),), certain=True)
    if need == () or not count_matters:
        return None
    is_roll = ask.purpose is Purpose.ROLL
    # Few people own several of any die but the d6.
    may_lack_dice = size(wanted) > _HANDFUL or any(lot.sides != 6 for lot in wanted)
    may_come_in_parts = not is_roll or is_batch or throw.target or may_lack_dice
    if need and can_be_mended and may_come_in_parts:
        return Short(ask, need, certain=is_roll or is_batch or context.was_chosen(ask, throw))
    if ask.purpose is Purpose.AGAIN and can_be_mended:
        return WrongPush(ask)
    if not ask.exact and (has_extra(wanted, throw.dice) or not can_be_mended):
        return None
    got = as_dice(throw.dice)
    if not any(lot.kind for lot in wanted):
        got = tuple(lot.replace(kind=None) for lot in got)
    return Refused(ask, f"{ask.title}: expected {in_words(wanted)}, not {in_words(got)}.")


def _used_whole_set(context: Context, ask: Ask, throw: Throw) -> bool:
    """Return whether the throw is short only because its set has no more dice."""
    dice_set = context.set_of(throw)
    if dice_set is None or not all(lot.count for lot in dice_set.lots):
        return False
    push = context.as_push(throw) if ask.purpose is Purpose.AGAIN else None
    locked = push.stayed if push else ()
    owned = {Kind(lot.kind): lot.count or 0 for lot in dice_set.lots}
    free = {kind: owned[kind] - thrown_of(kind, locked) for kind in owned}
    return any(lot.kind for lot in ask.dice) and all(
        thrown_of(kind, throw.dice) >= min(wanted_of(kind, ask.dice), free[kind]) for kind in owned
    )


def _ambiguity(context: Context, ask: Ask, throw: Throw) -> Status | None:
    if throw.guessed:
        return None
    if ask.ordered and _tens_first(throw) is None:
        return WhichIsTens(ask, throw.dice)
    pair = percentile.either_way_round(ask, throw.dice)
    if pair and all(mark.id != throw.tens for mark in pair):
        return WhichIsTens(ask, pair)
    push = context.as_push(throw)
    unproven = push and push.ask is ask and push.likeness() is Likeness.UNPROVEN
    if not unproven or context.was_chosen(ask, throw):
        return None
    grave = any(face in ask.confirm_on for face in faces_of(throw.dice))
    next_player = _next_player_with(context.history, throw)
    return UnprovenPush(ask, next_player) if grave or next_player else None


def _next_player_with(history: History, throw: Throw) -> str:
    """Name the player who has been told to throw next, if these could be their dice."""
    roll = history.roll
    if roll is None or roll.who == last_roller(history):
        return ""
    if roll.dice:
        return roll.who if is_exactly(roll.dice, throw.dice) else ""
    has_picked = any(each.name == roll.who for each in history.spotlight(WATCHER).line)
    return roll.who if has_picked else ""


def _tens_first(throw: Throw) -> tuple[Mark, ...] | None:
    dice = throw.dice
    if thrown_of(Kind.BASE, dice) == thrown_of(Kind.STRESS, dice):
        return tuple(sorted(dice, key=lambda mark: mark.kind is Kind.STRESS))
    if throw.tens is not None:
        return tuple(sorted(dice, key=lambda mark: mark.id != throw.tens))
    in_order = throw.origin is not Origin.CAMERA or len({mark.value for mark in dice}) == 1
    return dice if in_order else None


def _decide(context: Context, ask: Ask, throw: Throw) -> Status:
    history = context.history
    push = context.as_push(throw) if ask.purpose is Purpose.AGAIN else None
    kept = push.kept if push else ()
    thrown = own_dice_first(ask, (_tens_first(throw) if ask.ordered else None) or throw.dice)
    if thrown is None:
        return Refused(ask, f"{ask.title}: throw {in_words(ask.dice)}. {_TELL_THEM_APART}")
    marks = (*kept, *percentile.with_tens_chosen(ask, thrown, throw.tens))
    dice_set = context.set_of(throw)
    owners = {character.id for character in history.characters}
    move = Threw(
        ask=ask.id,
        faces=percentile.faces_for(ask, marks),
        origin=throw.origin,
        picture=throw.picture,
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
    sight = SeenDice(
        marks=marks,
        picture=throw.picture,
        dice_set=throw.dice_set,
        kept=len(kept),
        guessed=throw.guessed,
    )
    return Ready(ask, move, decided, sight)
