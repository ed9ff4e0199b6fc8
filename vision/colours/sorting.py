"""Sorts dice into base and Stress: by taught sets if they fit, else by the named Stress colour."""

from collections.abc import Sequence
from dataclasses import replace

from vision.colours.by_name import CLEARLY, Sorted, groups_of, likeness, sort_by_name
from vision.colours.shades import Shade
from vision.dice import Die, Doubt, Kind, Reading, Rgb, WhichIsStress, WhoseThrow
from vision.lessons import DiceSet, Lessons

_FITS = 24.0
"""The furthest that a die may be from a colour that was taught for it."""
_CLEAR_LEAD = 8.0


def sort_colours(
    reading: Reading, stress: Rgb | None, lessons: Lessons, only_set: str | None = None
) -> Reading:
    """The reading with each die's kind decided afresh. `only_set` answers a `WhoseThrow`."""
    plain = replace(reading, question=None, dice_set=None)
    colours = [die.colour for die in reading.dice]
    if stress is None or not colours:
        return _marked(plain, [(Kind.BASE, True)] * len(colours))
    sets = [taught for taught in lessons.sets if only_set in (None, taught.name)]
    fitting = {
        taught.name: kinds
        for taught in sets
        if (kinds := _all_of([_by_example(colour, [taught]) for colour in colours]))
    }
    if not fitting:
        return _without_a_set(plain, stress, sets)
    first, *others = fitting.values()
    if any([kind for kind, _ in other] != [kind for kind, _ in first] for other in others):
        return _marked(replace(plain, question=WhoseThrow(tuple(fitting))), first)
    return _marked(replace(plain, dice_set=None if others else next(iter(fitting))), first)


def _without_a_set(reading: Reading, stress: Rgb, sets: Sequence[DiceSet]) -> Reading:
    """Nothing is taught, or the dice are borrowed from several sets, or some are new."""
    colours = [die.colour for die in reading.dice]
    taught = [_by_example(colour, sets) if sets else None for colour in colours]
    groups = groups_of(tuple(colours))
    kinds = sort_by_name(colours, groups, stress)
    if any(taught):
        # Beside taught dice, a stranger is taken on trust only if it has the Stress colour.
        kinds = [
            known or (kind, likeness(colour, stress) > CLEARLY)
            for known, (kind, _), colour in zip(taught, kinds, colours, strict=True)
        ]
    no_stress = all(likeness(group.colour, stress) < CLEARLY for group in groups)
    undecided = not all(sure for _, sure in kinds) or all(kind is Kind.BASE for kind, _ in kinds)
    if len(groups) == 2 and no_stress and undecided and not all(taught):
        question = WhichIsStress((groups[0].colour, groups[1].colour))
        return _marked(replace(reading, question=question), [(kind, True) for kind, _ in kinds])
    return _marked(reading, kinds)


def _by_example(colour: Rgb, sets: Sequence[DiceSet]) -> Sorted | None:
    shade = Shade.of(colour)

    def gap(examples: list[Rgb]) -> float:
        return min((shade.gap(Shade.of(example)) for example in examples), default=1e9)

    base = gap([example for taught in sets for example in taught.base])
    stress = gap([example for taught in sets for example in taught.stress])
    if min(base, stress) > _FITS:
        return None
    return Kind.STRESS if stress < base else Kind.BASE, abs(stress - base) > _CLEAR_LEAD


def _all_of(kinds: list[Sorted | None]) -> list[Sorted] | None:
    known = [kind for kind in kinds if kind]
    return known if len(known) == len(kinds) else None


def _marked(reading: Reading, kinds: Sequence[Sorted]) -> Reading:
    def mark(die: Die, kind: Kind, sure: bool) -> Die:
        other_doubt = None if die.doubt is Doubt.COLOUR else die.doubt
        return replace(die, kind=kind, doubt=other_doubt or (None if sure else Doubt.COLOUR))

    dice = (mark(die, *sorted_as) for die, sorted_as in zip(reading.dice, kinds, strict=True))
    return replace(reading, dice=tuple(dice))
