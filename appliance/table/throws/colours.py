"""Sorting a throw into base and Stress with what only the table knows: whose dice these are."""

from appliance.games.values import Kind
from appliance.table.state import Table
from appliance.table.throws.throw import Throw
from appliance.table.view.models import Mark
from vision.colours.sorting import sort_colours
from vision.dice import Die, Doubt, Reading, WhoseThrow
from vision.dice import Kind as SeenKind


def sorted_afresh(table: Table, throw: Throw, only_set: str | None = None) -> Throw:
    """With its own dice sorted by the table's lessons, or by one set of them."""
    coloured = [(mark.id, mark.colour) for mark in throw.dice if mark.colour]
    dice = tuple(Die(1, SeenKind.BASE, 0, 0, 0, colour) for _, colour in coloured)
    reading = sort_colours(Reading(dice), table.stress, table.lessons, only_set=only_set)
    verdicts = {number: die for (number, _), die in zip(coloured, reading.dice, strict=True)}

    def resorted(mark: Mark) -> Mark:
        die = verdicts.get(mark.id)
        if die is None:
            return mark
        doubt = "" if mark.doubt == Doubt.COLOUR.reason else mark.doubt
        doubt = doubt or (die.doubt.reason if die.doubt else "")
        return mark.model_copy(update={"kind": Kind(die.kind), "doubt": doubt})

    return throw.but(
        marks=tuple(map(resorted, throw.marks)),
        colours=None if only_set else reading.question,
        dice_set=only_set or reading.dice_set,
    )


def apart_from_leftovers(table: Table, handful: Throw) -> Throw:
    """The reader sorts the whole tray, but the last player's dice do not tell whose throw it is."""
    if not (handful.others and handful.dice):
        return handful
    alone = sorted_afresh(table, handful)
    if alone.dice_set or alone.colours or isinstance(handful.colours, WhoseThrow):
        return alone
    # No set speaks for these dice, and a named colour is best judged beside as many as possible.
    return handful.but(dice_set=None)


def taken_for(table: Table, throw: Throw, dice_set: str | None) -> Throw:
    """As dice of this set, if it is one of those that they might be."""
    if isinstance(throw.colours, WhoseThrow) and dice_set in throw.colours.sets:
        return sorted_afresh(table, throw, dice_set)
    return throw
