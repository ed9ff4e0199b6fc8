"""Lets a game tell the tray which dice it is played with."""

from collections.abc import Sequence
from typing import Protocol, runtime_checkable

from appliance.games.values import Kind, Value


class DieType(Value):
    """Dice of one kind and shape. Kinds that share a shape are told apart by colour."""

    kind: Kind
    sides: int = 6
    colour: str = ""
    """This colour word draws them on screen. The group's own dice may be of any colour."""
    emblems: tuple[int, ...] = ()
    """On official dice these faces bear an emblem, which the set-up offers to learn."""


@runtime_checkable
class HasDieTypes(Protocol):
    @property
    def die_types(self) -> Sequence[DieType]: ...


BASE_AND_STRESS = (DieType(kind=Kind.BASE), DieType(kind=Kind.STRESS))


def die_types_of(game: object) -> tuple[DieType, ...]:
    """Return a game's `die_types`. A game that names none has base and Stress dice."""
    return tuple(game.die_types) if isinstance(game, HasDieTypes) else BASE_AND_STRESS
