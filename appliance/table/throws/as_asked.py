"""Uses what the game asks for to settle doubts about a throw, and names a die that is wrong."""

from collections.abc import Sequence

from appliance.games.die_types import BASE_AND_STRESS
from appliance.games.game import Ask
from appliance.games.values import PERCENTILE, Kind
from appliance.table.marks import Mark
from appliance.table.throws.colours import sorted_afresh
from appliance.table.throws.context import Context
from appliance.table.throws.counting import has_extra, in_words, missing, own_dice, size
from appliance.table.throws.throw import Throw
from vision.dice import Doubt


def as_asked(context: Context, ask: Ask | None, throw: Throw) -> Throw:
    """Return the throw without the doubts that the ask settles, or that do not matter to it."""
    if ask is None:
        return throw
    shapes = shapes_for(context, ask)
    marks = tuple(_narrowed(ask, shapes, mark, throw.dice) for mark in throw.marks)
    narrowed = throw.replace(marks=marks)
    if not _colour_matters(ask):
        plain = (mark.without(Doubt.COLOUR).replace(kind=Kind.BASE) for mark in marks)
        return throw.replace(marks=tuple(plain), colours=None)
    settled = {
        new.id for old, new in zip(throw.marks, marks, strict=True) if old.doubt != new.doubt
    }
    if not settled:
        return narrowed
    # A die has only one doubt, so that about its face may have hidden one about its colour.
    resorted = {m.id: m for m in sorted_afresh(context, narrowed, throw.dice_set).marks}
    return throw.replace(marks=tuple(resorted[m.id] if m.id in settled else m for m in marks))


def shapes_for(context: Context, ask: Ask) -> set[int]:
    """Return the sides of every die that may be thrown for an ask."""
    shapes = {lot.sides for lot in (*ask.dice, *ask.along)}
    if not ask.dice or (not ask.exact and context.die_types != BASE_AND_STRESS):
        shapes |= {each.sides for each in context.die_types}
    return shapes | {10} if PERCENTILE in shapes else shapes


def wrong_die(context: Context, ask: Ask, throw: Throw) -> str | None:
    """Name a die of a shape that the ask does not take, and say what to throw instead."""
    shapes, dice = shapes_for(context, ask), throw.dice
    strangers = [mark for mark in dice if shapes.isdisjoint(mark.shapes)]
    if ask.along and not own_dice(ask, dice):
        strangers = list(dice)
    # Among the right dice, one that is badly seen is asked about and not named.
    wrong = [mark for mark in strangers if mark.face_is_sure or len(strangers) == len(dice)]
    if not wrong:
        return None
    return f"{_named(wrong[0], dice)}. Throw {_to_throw(ask, shapes)}."


def _named(wrong: Mark, dice: Sequence[Mark]) -> str:
    name, sure = wrong.shape_name, wrong.face_is_sure
    if len(dice) > 1 and all(mark.shape_name == name for mark in dice):
        return f"Those {'are' if sure else 'look like'} {'tens dice' if wrong.tens else name + 's'}"
    return f"{'That' if len(dice) == 1 else 'One die'} {'is' if sure else 'looks like'} a {name}"


def _to_throw(ask: Ask, shapes: set[int]) -> str:
    if not (ask.exact and ask.dice):
        *others, last = (f"d{sides}s" for sides in sorted(shapes))
        return f"{', '.join(others)} or {last}" if others else last
    lots = [lot for lot in ask.dice if lot.count]
    if any(lot.kind for lot in lots):
        return in_words(lots)
    if size(lots) == 1 and lots[0].sides == PERCENTILE:
        return "a tens die and a d10"
    return " and ".join(f"{lot.count if lot.count > 1 else 'a'} d{lot.sides}" for lot in lots)


def _colour_matters(ask: Ask) -> bool:
    return ask.ordered or not ask.dice or any(lot.kind for lot in ask.dice)


def _narrowed(ask: Ask, shapes: set[int], mark: Mark, dice: Sequence[Mark]) -> Mark:
    """Drop the readings that do not fit. If that leaves one of several, the doubt is over."""
    if len(mark.readings) < 2 and not mark.spot:
        return mark
    wanted = tuple(lot.replace(kind=None) for lot in (*ask.dice, *ask.along))
    if mark.spot:
        lacking = missing(wanted, dice) or wanted
        return mark.with_face(lacking[0].sides, None) if lacking else mark
    others = [other for other in dice if other.id != mark.id]
    sure = [other for other in others if other.face_is_sure]

    def fits(die: Mark) -> bool:
        if not (ask.exact and ask.dice):
            return die.sides in shapes
        return not has_extra(wanted, [*sure, die]) and bool(own_dice(ask, [*others, die]))

    fitting = tuple(face for face in mark.readings if fits(mark.with_face(*face)))
    if not fitting or fitting == mark.readings:
        return mark
    best = mark.with_face(*fitting[0])
    return best.replace(doubt=None) if len(fitting) == 1 else best.replace(readings=fitting)
