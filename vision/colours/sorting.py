"""Sorts dice into base and Stress: by taught sets if they fit, else by the named Stress colour."""

from collections.abc import Sequence
from dataclasses import replace

from vision.colours.by_lessons import Sorted, Sorting, by_example, by_whole_set, doubt_by_seconds
from vision.colours.by_name import CLEARLY, group_of, groups_of, likeness, sort_by_name
from vision.colours.clues import doubt_by_clues, in_white_light, second_colour
from vision.colours.lamp_tint import doubt_if_tinted
from vision.dice import Clues, Die, Doubt, Kind, Reading, Rgb, WhichIsStress
from vision.lessons import BASE_AND_STRESS, DiceSet, Lessons


def sort_dice(reading: Reading, stress: Rgb | None, lessons: Lessons) -> Reading:
    """Return the reading with each die's kind decided afresh."""
    colours = [die.colour for die in reading.dice]
    clues = [die.clues or Clues(None, False, die.colour) for die in reading.dice]
    seconds = [second_colour(die.colour, die.clues) for die in reading.dice] if lessons.sets else []
    sorting = sort_colours(colours, stress, lessons, seconds=seconds, clues=clues)

    def marked(die: Die, kind: Kind, sure: bool) -> Die:
        other_doubt = None if die.doubt is Doubt.COLOUR else die.doubt
        doubt = other_doubt or (None if sure else Doubt.COLOUR)
        if (kind, doubt, not sure) == (die.kind, die.doubt, die.unsorted):
            return die
        return replace(die, kind=kind, doubt=doubt, unsorted=not sure)

    dice = tuple(marked(die, *kind) for die, kind in zip(reading.dice, sorting.kinds, strict=True))
    return replace(reading, dice=dice, question=sorting.question, dice_set=sorting.dice_set)


def sort_colours(
    colours: Sequence[Rgb],
    stress: Rgb | None,
    lessons: Lessons,
    only_set: str | None = None,
    *,
    seconds: Sequence[Rgb | None] = (),
    clues: Sequence[Clues] = (),
) -> Sorting:
    """Sort the colours of one throw. `only_set` answers a `WhoseThrow`."""
    if stress is None or not colours:
        return Sorting([(Kind.BASE, True)] * len(colours))
    sets = [each for each in lessons.sets_of(BASE_AND_STRESS) if only_set in (None, each.name)]
    sorting = by_whole_set(colours, sets) or _without_a_set(colours, clues, stress, sets)
    return doubt_by_seconds(sorting, colours, seconds, sets)


def _without_a_set(
    seen: Sequence[Rgb], clues: Sequence[Clues], stress: Rgb, sets: Sequence[DiceSet]
) -> Sorting:
    """Nothing is taught, or the dice are borrowed from several sets, or some are new."""
    taught = [by_example(colour, sets) if sets else None for colour in seen]
    pairs = zip(seen, clues, strict=True)
    colours = [in_white_light(colour, clue, stress) for colour, clue in pairs] if clues else seen
    groups = groups_of(colours)
    kinds: Sequence[Sorted] = sort_by_name(colours, groups, stress)
    if any(taught):
        # Beside taught dice, a stranger is taken on trust only if it has the Stress colour.
        kinds = [
            known or (kind, likeness(colour, stress) > CLEARLY)
            for known, (kind, _), colour in zip(taught, kinds, colours, strict=True)
        ]
    no_stress = all(likeness(group.colour, stress) < CLEARLY for group in groups)
    undecided = not all(sure for _, sure in kinds) or all(kind is Kind.BASE for kind, _ in kinds)
    if len(groups) == 2 and no_stress and undecided and not all(taught):
        one, other = (group_of(seen, group.members).colour for group in groups)
        return Sorting([(kind, True) for kind, _ in kinds], WhichIsStress((one, other)))
    if clues and not any(taught):
        kinds = doubt_if_tinted(kinds, colours, clues, stress)
        kinds = doubt_by_clues(kinds, seen, clues, stress)
    return Sorting(kinds)
