"""Sorts dice into any kinds by the colours that were taught for them."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from vision.colours.shades import ALIKE, SAME_SHADE, Shade
from vision.dice import ColourQuestion, Kind, Rgb, WhoseThrow
from vision.lessons import DiceSet

Sorted = tuple[Kind, bool]
"""A die's kind, and whether that is sure."""

_FITS = 24.0  # the `Shade.gap` from a taught colour that another lamp may make
_PLAIN_FIT = 7.0  # so close a fit stands whatever the pips say, as dice may truly be grey
_CLEAR_LEAD = 8.0  # in that gap, of one kind over the next


@dataclass(frozen=True, slots=True)
class Sorting:
    kinds: Sequence[Sorted]
    """For each colour, this holds its kind and whether that is sure."""
    question: ColourQuestion | None = None
    dice_set: str | None = None


def sort_by_lessons(
    colours: Sequence[Rgb], seconds: Sequence[Rgb | None], sets: Sequence[DiceSet]
) -> Sorting:
    """Sort a throw for a game with no Stress colour to go by. An untaught colour is never sure."""
    sorting = by_whole_set(colours, sets) or Sorting(
        [by_example(colour, sets) or (Kind.BASE, False) for colour in colours]
    )
    return doubt_by_seconds(sorting, colours, seconds, sets)


def doubt_by_seconds(
    sorting: Sorting, colours: Sequence[Rgb], seconds: Sequence[Rgb | None], sets: Sequence[DiceSet]
) -> Sorting:
    """Doubt each loosely fitting die whose `second_colour` is that of another taught kind."""
    sets = [each for each in sets if sorting.dice_set in (None, each.name)]
    kinds = list(sorting.kinds)
    for n, second in enumerate(seconds):
        kind, sure = kinds[n]
        rival = by_example(second, sets) if second and sure else None
        if rival and rival[0] is not kind:
            own = [c for each in sets for lot in each.lots if lot.kind is kind for c in lot.colours]
            kinds[n] = kind, _gap(colours[n], own) < _PLAIN_FIT
    return replace(sorting, kinds=kinds)


def by_whole_set(colours: Sequence[Rgb], sets: Sequence[DiceSet]) -> Sorting | None:
    """Sort the colours if they all fit one set. Sets that disagree raise a question."""
    fitting = {taught.name: kinds for taught in sets if (kinds := _by_set(colours, taught))}
    if not fitting:
        return None
    first, *others = fitting.values()
    if any([kind for kind, _ in other] != [kind for kind, _ in first] for other in others):
        return Sorting(first, WhoseThrow(tuple(fitting)))
    return Sorting(first, dice_set=None if others else next(iter(fitting)))


def by_example(colour: Rgb, sets: Sequence[DiceSet]) -> Sorted | None:
    """Return the kind of the nearest taught colour, or None if none is near.

    While a kind is untaught its dice may have the next colour, so only a close fit counts.
    """
    lots = [lot for taught in sets for lot in taught.lots]
    gaps = sorted((_gap(colour, lot.colours), lot.kind) for lot in lots)
    if not gaps or gaps[0][0] > (ALIKE if all(each.lacks_a_kind for each in sets) else _FITS):
        return None
    nearest, kind = gaps[0]
    return kind, all(gap - nearest > _CLEAR_LEAD for gap, other in gaps if other is not kind)


def _by_set(colours: Sequence[Rgb], taught: DiceSet) -> list[Sorted] | None:
    """Return the kinds if every die fits the set."""
    kinds = [fit for colour in colours if (fit := by_example(colour, [taught]))]
    if len(kinds) < len(colours):
        return None
    for lot in taught.lots:
        own = (n for n, (kind, _) in enumerate(kinds) if kind is lot.kind)
        gaps = sorted((_gap(colours[n], lot.colours), n) for n in own)
        # Dice beyond those that the set has are borrowed, or are sorted wrongly.
        for gap, surplus in gaps[lot.count :] if lot.count else ():
            kinds[surplus] = lot.kind, kinds[surplus][1] and gap < SAME_SHADE
    return kinds


def _gap(colour: Rgb, examples: Collection[Rgb]) -> float:
    return min((Shade.of(colour).gap(Shade.of(each)) for each in examples), default=math.inf)
