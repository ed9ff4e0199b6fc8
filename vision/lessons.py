"""What a group has taught the tray about its dice: colours and emblem faces."""

from collections.abc import Iterable, Sequence
from typing import Literal, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from vision.colours.shades import Shade, distinct_shades, name_of
from vision.dice import FACES, Die, Rgb

# Closer than this, a change of lamp could turn one kind of die into the other.
_LEAST_GAP_BETWEEN_KINDS = 22.0


class LessonRefused(ValueError):
    """A lesson that would make the tray less trustworthy. The message says why."""


class _Stored(BaseModel):
    model_config = ConfigDict(
        frozen=True, extra="forbid", ser_json_bytes="base64", val_json_bytes="base64"
    )


class DiceSet(_Stored):
    """One player's dice, or the table's if `owner` is None."""

    name: str
    owner: str | None = None
    base: tuple[Rgb, ...]
    stress: tuple[Rgb, ...]
    base_count: int | None = None
    stress_count: int | None = None


class TaughtFace(_Stored):
    """One example of an emblem."""

    id: int
    value: int
    look: bytes = Field(repr=False)
    sides: int = 6

    @model_validator(mode="after")
    def _is_a_face(self) -> Self:
        _refuse_if_no_face(self.value, self.sides)
        return self


class Lessons(_Stored):
    """Frozen: each method returns the changed lessons."""

    version: Literal[1] = 1
    sets: tuple[DiceSet, ...] = ()
    faces: tuple[TaughtFace, ...] = ()

    def with_set(
        self, name: str, base: Sequence[Die], stress: Sequence[Die], owner: str | None = None
    ) -> Self:
        """Learn a set from one throw of its base dice and one of its Stress dice."""
        if not base or not stress:
            raise LessonRefused("A set needs at least one base die and one Stress die.")
        taught = DiceSet(
            name=name,
            owner=owner,
            base=distinct_shades(die.colour for die in base),
            stress=distinct_shades(die.colour for die in stress),
            base_count=len(base),
            stress_count=len(stress),
        )
        _refuse_if_alike(taught.base, taught.stress)
        return self._with(taught)

    def with_answer(self, colours: tuple[Rgb, Rgb], stress: Rgb | None) -> Self:
        """Remember which of two colours is Stress, or that neither is, as a shared set."""
        name = " and ".join(name_of(colour) for colour in colours)
        while any(known.name == name for known in self.sets):
            name += "'"
        base = tuple(colour for colour in colours if colour != stress)
        return self._with(DiceSet(name=name, base=base, stress=(stress,) if stress else ()))

    def without_set(self, name: str) -> Self:
        return self.model_copy(update={"sets": tuple(s for s in self.sets if s.name != name)})

    def with_face(self, die: Die, value: int) -> Self:
        """Learn that this die's face stands for `value`."""
        if not die.look:
            raise LessonRefused("That die shows clean pips, which are always read as they are.")
        _refuse_if_no_face(value, die.sides)
        next_id = 1 + max((face.id for face in self.faces), default=0)
        face = TaughtFace(id=next_id, value=value, look=die.look, sides=die.sides)
        return self.model_copy(update={"faces": (*self.faces, face)})

    def without_face(self, face_id: int) -> Self:
        return self.model_copy(update={"faces": tuple(f for f in self.faces if f.id != face_id)})

    def _with(self, taught: DiceSet) -> Self:
        return self.model_copy(update={"sets": (*self.without_set(taught.name).sets, taught)})


def _refuse_if_no_face(value: int, sides: int) -> None:
    if value not in FACES.get(sides, ()):
        die = "tens die" if sides == 100 else f"d{sides}"
        raise LessonRefused(f"A {die} has no {value}.")


def _refuse_if_alike(base: Iterable[Rgb], stress: Sequence[Rgb]) -> None:
    for one in base:
        for other in stress:
            if Shade.of(one).gap(Shade.of(other)) < _LEAST_GAP_BETWEEN_KINDS:
                raise LessonRefused(
                    f"The {name_of(one)} base dice look too like the {name_of(other)} Stress dice."
                    " Choose Stress dice of a clearly different colour."
                )
