"""Sorts a throw into the game's kinds of dice, with what only the table knows: whose they are."""

from collections.abc import Sequence

from appliance.games.die_types import DieType, has_stress_colour, kinds_of_shape, taught_kinds
from appliance.games.values import Kind
from appliance.table.marks import Mark
from appliance.table.throws.context import Context
from appliance.table.throws.throw import Throw
from vision import dice as seen
from vision.colours.by_lessons import Sorting, sort_by_lessons
from vision.colours.shades import ALIKE, NAMED, Shade
from vision.colours.sorting import sort_colours
from vision.dice import Doubt, WhoseThrow
from vision.lessons import Lessons


def sorted_for_game(context: Context, throw: Throw) -> Throw:
    """Give the dice that the camera has seen the kinds of the game in play."""
    if has_stress_colour(context.die_types):
        throw = _apart_from_leftovers(context, throw)
        return throw.replace(marks=tuple(_by_shape(context.die_types, m) for m in throw.marks))
    others = sorted_afresh(context, throw.replace(marks=throw.others)).marks
    return sorted_afresh(context, throw).replace(others=others)


def sorted_afresh(context: Context, throw: Throw, only_set: str | None = None) -> Throw:
    """Sort the throw's own dice by the taught sets, or by one of them."""
    types = context.die_types
    dice = [mark for mark in throw.dice if mark.colour and _tells_by_colour(types, mark)]
    sorting = _sorting(context, dice, only_set)
    kinds = {mark.id: kind for mark, kind in zip(dice, sorting.kinds, strict=True)}

    def resorted(mark: Mark) -> Mark:
        if mark.id not in kinds:
            return mark
        kind, sure = Kind(kinds[mark.id][0]), kinds[mark.id][1]
        mark = mark.without(Doubt.COLOUR).replace(kind=kind)
        if has_stress_colour(types):
            return mark if sure else mark.with_kind_in_doubt()
        if sure and kind in kinds_of_shape(types, mark.sides):
            return mark
        likeliest = _as_official_dice(types, mark) or kind
        return mark.replace(kind=likeliest).with_kind_in_doubt()

    return throw.replace(
        marks=tuple(_by_shape(types, resorted(mark)) for mark in throw.marks),
        colours=None if only_set else sorting.question,
        dice_set=only_set or sorting.dice_set,
    )


def as_dice_of(context: Context, throw: Throw, dice_set: str | None) -> Throw:
    """Take the dice for this set's, if it is one of those that they might belong to."""
    if isinstance(throw.colours, WhoseThrow) and dice_set in throw.colours.sets:
        return sorted_afresh(context, throw, dice_set)
    return throw


def with_kind(context: Context, throw: Throw, die: Mark, kind: Kind) -> tuple[Throw, Lessons]:
    """Give this kind to an unsorted die and to the others of its colour, and remember it."""
    alike = [m for m in throw.dice if m.unsorted and m.sides == die.sides and _alike(m, die)]
    lessons = context.lessons.with_colours(
        _as_seen(taught_kinds(context.die_types)),
        seen.Kind(kind),
        [mark.colour for mark in alike if mark.colour],
    )
    marks = (m.without(Doubt.COLOUR).replace(kind=kind) if m in alike else m for m in throw.marks)
    return throw.replace(marks=tuple(marks)), lessons


def _apart_from_leftovers(context: Context, throw: Throw) -> Throw:
    """The reader sorts the whole tray, but the last player's dice do not tell whose throw it is."""
    if not (throw.others and throw.dice):
        return throw
    alone = sorted_afresh(context, throw)
    if alone.dice_set or alone.colours or isinstance(throw.colours, WhoseThrow):
        return alone
    # No set fits these dice, and a named colour is best judged beside as many dice as possible.
    return throw.replace(dice_set=None)


def _sorting(context: Context, dice: Sequence[Mark], only_set: str | None) -> Sorting:
    colours = [mark.colour for mark in dice if mark.colour]
    seconds = [mark.second_colour for mark in dice]
    if has_stress_colour(context.die_types):
        return sort_colours(colours, context.stress, context.lessons, only_set, seconds=seconds)
    sets = context.lessons.sets_of(_as_seen(taught_kinds(context.die_types)))
    return sort_by_lessons(colours, seconds, [s for s in sets if only_set in (None, s.name)])


def _tells_by_colour(types: Sequence[DieType], mark: Mark) -> bool:
    """Return whether the die's colour may tell its kind or its owner."""
    kinds = kinds_of_shape(types, mark.sides)
    return has_stress_colour(types) or not set(kinds).isdisjoint(taught_kinds(types))


def _by_shape(types: Sequence[DieType], mark: Mark) -> Mark:
    """Where the game has one kind of a shape, colour raises no doubt."""
    kinds = kinds_of_shape(types, mark.sides)
    if len(kinds) > 1 or (not kinds and has_stress_colour(types)):
        return mark
    return mark.without(Doubt.COLOUR).replace(kind=kinds[0] if kinds else Kind.BASE)


def _as_official_dice(types: Sequence[DieType], mark: Mark) -> Kind | None:
    """Return the kind that the game draws in the nearest colour, to show while the tray asks."""
    if mark.colour is None:
        return None
    shade = Shade.of(mark.colour)
    gaps = [
        (shade.gap(Shade.of(NAMED[each.colour])), each.kind)
        for each in types
        if each.sides == mark.sides and each.colour in NAMED
    ]
    return min(gaps)[1] if gaps else None


def _alike(one: Mark, other: Mark) -> bool:
    if one.colour is None or other.colour is None:
        return one.id == other.id
    return Shade.of(one.colour).gap(Shade.of(other.colour)) < ALIKE


def _as_seen(kinds: Sequence[Kind]) -> list[seen.Kind]:
    return [seen.Kind(kind) for kind in kinds]
