"""Defines dice, and the base of every value that crosses the game interface."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Self, final

from pydantic import BaseModel, ConfigDict

MOST_DICE = 40
PERCENTILE = 100
"""These are the sides of a d100, and of the tens die that is half of one."""


class Value(BaseModel):
    """A value is frozen and validated, and converts to JSON for the journal and the board."""

    # Building every validator at import would take a quarter of the tray's start-up.
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    @final
    def replace(self, **changes: object) -> Self:
        """Return a copy with these fields changed.

        `scripts/mypy_plugin.py` checks names and types. Mypy calls it only for a decorated method.
        """
        if unknown := changes.keys() - self.__dict__.keys():
            raise TypeError(f"{type(self).__name__} has no field {min(unknown)!r}")
        return self.model_copy(update=changes)

    def updated(self, fields: Mapping[str, object]) -> Self:
        """Return a validated copy, for field names that are data: from a form or a stored event."""
        return self.model_validate({**dict(self), **fields})


def build_validators(base: type[Value] = Value) -> None:
    """Build now what each imported value would otherwise build at its first use."""
    for kind in base.__subclasses__():
        kind.model_rebuild(raise_errors=False)
        build_validators(kind)


class Kind(StrEnum):
    BASE = "base"
    STRESS = "stress"
    SKILL = "skill"
    GEAR = "gear"
    ARTIFACT = "artifact"

    @property
    def word(self) -> str:
        """Return the kind as players write it before "die"."""
        return "Stress" if self is Kind.STRESS else self.value


class Origin(StrEnum):
    CAMERA = "camera"
    TYPED = "typed"
    DIGITAL = "digital"


class Face(Value):
    value: int
    kind: Kind = Kind.BASE
    sides: int = 6


class Dice(Value):
    """Describes like dice that are to be thrown. With no `kind`, any colour will do."""

    count: int
    sides: int = 6
    kind: Kind | None = None
