"""Sorts dice into base and Stress: by taught sets if they fit, else by the named Stress colour."""

from collections.abc import Sequence
from dataclasses import replace

from vision.colours.by_lessons import Sorting, by_example, by_whole_set
from vision.colours.by_name import CLEARLY, groups_of, likeness, sort_by_name
from vision.dice import Die, Doubt, Kind, Reading, Rgb, WhichIsStress
from vision.lessons import BASE_AND_STRESS, DiceSet, Lessons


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
    sets = [each for each in lessons.sets_of(BASE_AND_STRESS) if only_set in (None, each.name)]
    return by_whole_set(colours, sets) or _without_a_set(colours, stress, sets)


def _without_a_set(colours: Sequence[Rgb], stress: Rgb, sets: Sequence[DiceSet]) -> Sorting:
    """Nothing is taught, or the dice are borrowed from several sets, or some are new."""
    taught = [by_example(colour, sets) if sets else None for colour in colours]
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
