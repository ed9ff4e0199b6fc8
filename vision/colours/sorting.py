"""Sorts dice into base and Stress: by taught sets if they fit, else by the named Stress colour."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from vision.colours.by_name import CLEARLY, Sorted, groups_of, likeness, sort_by_name
from vision.colours.shades import SAME_SHADE, Shade
from vision.dice import ColourQuestion, Die, Doubt, Kind, Reading, Rgb, WhichIsStress, WhoseThrow
from vision.lessons import DiceSet, Lessons

_FITS = 24.0  # the `Shade.gap` from a taught colour that another lamp may make
_CLEAR_LEAD = 8.0  # in that gap, of one kind over the other


@dataclass(frozen=True, slots=True)
class Sorting:
    kinds: Sequence[Sorted]
    """For each colour, this holds its kind and whether that is sure."""
    question: ColourQuestion | None = None
    dice_set: str | None = None


def sort_dice(reading: Reading, stress: Rgb | None, lessons: Lessons) -> Reading:
    """Return the reading with each die's kind decided afresh."""
    sorting = sort_colours([die.colour for die in reading.dice], stress, lessons)

    def marked(die: Die, kind: Kind, sure: bool) -> Die:
        other_doubt = None if die.doubt is Doubt.COLOUR else die.doubt
        return replace(die, kind=kind, doubt=other_doubt or (None if sure else Doubt.COLOUR))

    dice = tuple(marked(die, *kind) for die, kind in zip(reading.dice, sorting.kinds, strict=True))
    return replace(reading, dice=dice, question=sorting.question, dice_set=sorting.dice_set)


def sort_colours(
    colours: Sequence[Rgb], stress: Rgb | None, lessons: Lessons, only_set: str | None = None
) -> Sorting:
    """Sort the colours of one throw. `only_set` answers a `WhoseThrow`."""
    if stress is None or not colours:
        return Sorting([(Kind.BASE, True)] * len(colours))
    sets = [taught for taught in lessons.sets if only_set in (None, taught.name)]
    fitting = {taught.name: kinds for taught in sets if (kinds := _by_set(colours, taught))}
    if not fitting:
        return _without_a_set(colours, stress, sets)
    first, *others = fitting.values()
    if any([kind for kind, _ in other] != [kind for kind, _ in first] for other in others):
        return Sorting(first, WhoseThrow(tuple(fitting)))
    return Sorting(first, dice_set=None if others else next(iter(fitting)))


def _without_a_set(colours: Sequence[Rgb], stress: Rgb, sets: Sequence[DiceSet]) -> Sorting:
    """Nothing is taught, or the dice are borrowed from several sets, or some are new."""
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
        return Sorting([(kind, True) for kind, _ in kinds], question)
    return Sorting(kinds)


def _by_example(colour: Rgb, sets: Sequence[DiceSet]) -> Sorted | None:
    base = _gap(colour, [example for taught in sets for example in taught.base])
    stress = _gap(colour, [example for taught in sets for example in taught.stress])
    if min(base, stress) > _FITS:
        return None
    return Kind.STRESS if stress < base else Kind.BASE, abs(stress - base) > _CLEAR_LEAD


def _by_set(colours: Sequence[Rgb], taught: DiceSet) -> list[Sorted] | None:
    """Return the kinds if every die fits the set."""
    kinds = [fit for colour in colours if (fit := _by_example(colour, [taught]))]
    if len(kinds) < len(colours):
        return None
    owned = (
        (Kind.BASE, taught.base, taught.base_count),
        (Kind.STRESS, taught.stress, taught.stress_count),
    )
    for kind, examples, count in owned:
        gaps = sorted((_gap(colours[n], examples), n) for n, k in enumerate(kinds) if k[0] is kind)
        # Dice beyond those that the set has are borrowed, or are sorted wrongly.
        for gap, surplus in gaps[count:] if count else ():
            kinds[surplus] = kind, kinds[surplus][1] and gap < SAME_SHADE
    return kinds


def _gap(colour: Rgb, examples: Sequence[Rgb]) -> float:
    return min((Shade.of(colour).gap(Shade.of(each)) for each in examples), default=1e9)
