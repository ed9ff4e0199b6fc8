"""Counts thrown dice against those that were asked for, and puts a count into words."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from appliance.games.game import Ask
from appliance.games.values import PERCENTILE, Dice, Kind
from appliance.table.marks import Mark

_KIND_WORDS = {kind: kind.value for kind in Kind} | {Kind.STRESS: "Stress", None: ""}


def size(dice: Iterable[Dice]) -> int:
    return sum(lot.count for lot in dice)


def wanted_of(kind: Kind, dice: Iterable[Dice]) -> int:
    return sum(lot.count for lot in dice if lot.kind is kind)


def thrown_of(kind: Kind, marks: Iterable[Mark]) -> int:
    return sum(mark.kind is kind for mark in marks)


def as_dice(marks: Iterable[Mark]) -> tuple[Dice, ...]:
    lots = groupby(sorted((mark.sides, mark.kind) for mark in marks))
    return tuple(Dice(count=len([*lot]), sides=sides, kind=kind) for (sides, kind), lot in lots)


def missing(wanted: Sequence[Dice], marks: Iterable[Mark]) -> tuple[Dice, ...] | None:
    """Return the dice still to be thrown, or None if one of `marks` was not asked for.

    A d100 is a tens die and a d10, or two d10, so half of one lacks a d10.
    """
    lots, left = list(wanted), [lot.count for lot in wanted]
    for mark in _least_choice_first(marks):
        shapes = (*mark.shapes, PERCENTILE) if 10 in mark.shapes else mark.shapes
        fits = (
            index
            for sides in shapes
            for kind in (mark.kind, None)
            for index, lot in enumerate(lots)
            if left[index] > 0 and lot.sides == sides and lot.kind is kind
        )
        if (index := next(fits, None)) is None:
            return None
        left[index] -= 1
        if lots[index].sides == PERCENTILE and not mark.is_whole_d100:
            lots.append(Dice(count=1, sides=10))
            left.append(1)
    return tuple(lot.replace(count=n) for lot, n in zip(lots, left, strict=True) if n > 0)


def _least_choice_first(marks: Iterable[Mark]) -> list[Mark]:
    return sorted(marks, key=lambda mark: (len(mark.readings) > 1, mark.sides != PERCENTILE))


def own_dice(ask: Ask, marks: Sequence[Mark]) -> tuple[Mark, ...]:
    """Return the marks without those that were rightly thrown `along` with the ask's own."""
    if not ask.along:
        return tuple(marks)
    own: list[Mark] = []
    along: list[Mark] = []
    for mark in _least_choice_first(marks):
        (along if has_extra(ask.dice, [*own, mark]) else own).append(mark)
    return tuple(marks if has_extra(ask.along, along) else own)


def fills(ask: Ask, marks: Sequence[Mark]) -> bool:
    """Return whether these are the ask's dice, with or without some that may come along."""
    return is_exactly(ask.dice, own_dice(ask, marks))


def is_exactly(wanted: Sequence[Dice], marks: Iterable[Mark]) -> bool:
    return missing(wanted, marks) == ()


def is_short_of(wanted: Sequence[Dice], marks: Iterable[Mark]) -> bool:
    """Return whether every die was asked for, and more are still wanted."""
    return bool(missing(wanted, marks))


def has_extra(wanted: Sequence[Dice], marks: Iterable[Mark]) -> bool:
    return missing(wanted, marks) is None


def in_words(dice: Iterable[Dice], *, more: bool = False) -> str:
    """Return words such as "3 base dice and 1 Stress die", "4 more base dice" or "2 d20"."""
    lots = sorted(dice, key=lambda lot: [None, *Kind].index(lot.kind))
    *others, last = [_lot_in_words(lot, more) for lot in lots if lot.count] or ["no dice"]
    return f"{', '.join(others)} and {last}" if others else last


def _lot_in_words(lot: Dice, more: bool) -> str:
    noun = f"{_KIND_WORDS[lot.kind]} {'die' if lot.count == 1 else 'dice'}".strip()
    return f"{lot.count} {'more ' if more else ''}{noun if lot.sides == 6 else f'd{lot.sides}'}"
