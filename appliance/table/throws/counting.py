"""Counts thrown dice against those that were asked for, and puts a count into words."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from appliance.games.values import Dice, Kind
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
    """Return the dice still to be thrown, or None if one of `marks` was not asked for."""
    left = [lot.count for lot in wanted]
    for mark in marks:
        fits = [
            index
            for kind in (mark.kind, None)
            for index, lot in enumerate(wanted)
            if left[index] > 0 and lot.sides == mark.sides and lot.kind is kind
        ]
        if not fits:
            return None
        left[fits[0]] -= 1
    return tuple(
        lot.replace(count=count) for lot, count in zip(wanted, left, strict=True) if count > 0
    )


def is_exactly(wanted: Sequence[Dice], marks: Iterable[Mark]) -> bool:
    return missing(wanted, marks) == ()


def is_short_of(wanted: Sequence[Dice], marks: Iterable[Mark]) -> bool:
    """Return whether every die was asked for, and more are still wanted."""
    return bool(missing(wanted, marks))


def has_extra(wanted: Sequence[Dice], marks: Iterable[Mark]) -> bool:
    return missing(wanted, marks) is None


def in_words(dice: Iterable[Dice], *, more: bool = False) -> str:
    """Return words such as "3 base dice and 1 Stress die", "4 more base dice" or "2 d20"."""
    return " and ".join(_lot_in_words(lot, more) for lot in dice if lot.count) or "no dice"


def _lot_in_words(lot: Dice, more: bool) -> str:
    noun = f"{_KIND_WORDS[lot.kind]} {'die' if lot.count == 1 else 'dice'}".strip()
    return f"{lot.count} {'more ' if more else ''}{noun if lot.sides == 6 else f'd{lot.sides}'}"
