"""Lets a game tell the tray which dice it is played with."""

from collections.abc import Sequence

from appliance.games.values import Kind, Value


class DieType(Value):
    """Dice of one kind and shape. Kinds that share a shape are told apart by colour."""

    kind: Kind
    sides: int = 6
    colour: str = ""
    """This colour word draws them on screen. The group's own dice may be of any colour."""
    emblems: tuple[int, ...] = ()
    """On official dice these faces bear an emblem, which the set-up offers to learn."""


BASE_AND_STRESS = (DieType(kind=Kind.BASE), DieType(kind=Kind.STRESS))


def die_types_of(game: object) -> tuple[DieType, ...]:
    """Return a game's `die_types`. A game that names none has base and Stress dice."""
    return tuple(getattr(game, "die_types", BASE_AND_STRESS))


def kinds_of_shape(types: Sequence[DieType], sides: int) -> list[Kind]:
    return [each.kind for each in types if each.sides == sides]


def taught_kinds(types: Sequence[DieType]) -> list[Kind]:
    """Return the kinds that share a shape, or else the first, whose colour can tell its owner."""
    shared = (each.kind for each in types if len(kinds_of_shape(types, each.sides)) > 1)
    return [*dict.fromkeys(shared)] or [each.kind for each in types[:1]]


def has_stress_colour(types: Sequence[DieType]) -> bool:
    """Return whether colour tells just base from Stress, which the reader can do untaught."""
    return set(taught_kinds(types)) == {Kind.BASE, Kind.STRESS}
