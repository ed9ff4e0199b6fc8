"""Sorts a throw into base and Stress with what only the table knows: whose dice these are."""

from appliance.games.values import Kind
from appliance.table.marks import Mark
from appliance.table.throws.context import Context
from appliance.table.throws.throw import Throw
from vision.colours.sorting import sort_colours
from vision.dice import Doubt, WhoseThrow


def sorted_afresh(context: Context, throw: Throw, only_set: str | None = None) -> Throw:
    """Sort the throw's own dice by the taught sets, or by one of them."""
    colours = {mark.id: mark.colour for mark in throw.dice if mark.colour}
    sorting = sort_colours([*colours.values()], context.stress, context.lessons, only_set)
    kinds = dict(zip(colours, sorting.kinds, strict=True))

    def resorted(mark: Mark) -> Mark:
        if mark.id not in kinds:
            return mark
        kind, sure = kinds[mark.id]
        doubt = mark.without(Doubt.COLOUR).doubt or (None if sure else Doubt.COLOUR)
        return mark.replace(kind=Kind(kind), doubt=doubt)

    return throw.replace(
        marks=tuple(map(resorted, throw.marks)),
        colours=None if only_set else sorting.question,
        dice_set=only_set or sorting.dice_set,
    )


def apart_from_leftovers(context: Context, throw: Throw) -> Throw:
    """The reader sorts the whole tray, but the last player's dice do not tell whose throw it is."""
    if not (throw.others and throw.dice):
        return throw
    alone = sorted_afresh(context, throw)
    if alone.dice_set or alone.colours or isinstance(throw.colours, WhoseThrow):
        return alone
    # No set fits these dice, and a named colour is best judged beside as many dice as possible.
    return throw.replace(dice_set=None)


def as_dice_of(context: Context, throw: Throw, dice_set: str | None) -> Throw:
    """Take the dice for this set's, if it is one of those that they might belong to."""
    if isinstance(throw.colours, WhoseThrow) and dice_set in throw.colours.sets:
        return sorted_afresh(context, throw, dice_set)
    return throw
