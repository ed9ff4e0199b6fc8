"""What a group has taught the tray about its dice: colours and emblem faces."""

import itertools
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Literal, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from vision.colours.shades import Shade, distinct_shades, name_of
from vision.dice import FACES, Die, Kind, Rgb

BASE_AND_STRESS = (Kind.BASE, Kind.STRESS)

# Closer than this, a change of lamp could turn one kind of die into the other.
_LEAST_GAP_BETWEEN_KINDS = 22.0


class LessonRefused(ValueError):
    """A lesson that would make the tray less trustworthy. The message says why."""


class _Stored(BaseModel):
    model_config = ConfigDict(
        frozen=True, extra="forbid", ser_json_bytes="base64", val_json_bytes="base64"
    )


class Lot(_Stored):
    """A set's dice of one kind."""

    kind: Kind
    colours: tuple[Rgb, ...] = ()
    count: int | None = None


class DiceSet(_Stored):
    """One player's dice, or the table's if `owner` is None."""

    name: str
    owner: str | None = None
    base: tuple[Rgb, ...]
    stress: tuple[Rgb, ...]
    base_count: int | None = None
    stress_count: int | None = None
    kinds: tuple[Kind, ...] = BASE_AND_STRESS
    """The set serves the games that have just these kinds, as yellow is base in one, and Stress in
    another."""
    others: tuple[Lot, ...] = ()
    """These are its dice that are neither base nor Stress."""

    @classmethod
    def of(cls, name: str, lots: Sequence[Lot], owner: str | None = None) -> Self:
        by_kind = {lot.kind: lot for lot in lots}
        base, stress = (by_kind.get(kind, Lot(kind=kind)) for kind in BASE_AND_STRESS)
        return cls(
            name=name,
            owner=owner,
            base=base.colours,
            stress=stress.colours,
            base_count=base.count,
            stress_count=stress.count,
            kinds=tuple(by_kind),
            others=tuple(lot for lot in lots if lot.kind not in BASE_AND_STRESS),
        )

    @property
    def lots(self) -> tuple[Lot, ...]:
        lots = (
            Lot.model_construct(kind=Kind.BASE, colours=self.base, count=self.base_count),
            Lot.model_construct(kind=Kind.STRESS, colours=self.stress, count=self.stress_count),
            *self.others,
        )
        return tuple(lot for lot in lots if lot.kind in self.kinds)

    @property
    def lacks_a_kind(self) -> bool:
        """Whether it is being learnt from answers, and some kind has not come up yet."""
        return self.kinds != BASE_AND_STRESS and not all(lot.colours for lot in self.lots)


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

    def sets_of(self, kinds: Collection[Kind]) -> list[DiceSet]:
        """Return the sets for a game that has these kinds of dice."""
        return [each for each in self.sets if set(each.kinds) == set(kinds)]

    def with_set(
        self, name: str, base: Sequence[Die], stress: Sequence[Die], owner: str | None = None
    ) -> Self:
        """Learn a set from one throw of its base dice and one of its Stress dice."""
        return self.with_kinds(name, {Kind.BASE: base, Kind.STRESS: stress}, owner)

    def with_kinds(
        self, name: str, throws: Mapping[Kind, Sequence[Die]], owner: str | None = None
    ) -> Self:
        """Learn a set from one throw of each kind. It replaces what answers taught about them."""
        if not all(throws.values()):
            each = " and ".join(f"one {kind.word} die" for kind in throws)
            raise LessonRefused(f"A set needs at least {each}.")
        lots = [
            Lot(kind=kind, colours=distinct_shades(die.colour for die in dice), count=len(dice))
            for kind, dice in throws.items()
        ]
        for one, other in itertools.combinations(lots, 2):
            _refuse_if_alike(one, other)
        if any(each.name == name and set(each.kinds) != set(throws) for each in self.sets):
            name += f" ({_in_words(throws)})"  # The same player has dice for another game.
        return self.without_set(_answers_name(throws))._with(DiceSet.of(name, lots, owner))

    def with_colours(self, kinds: Sequence[Kind], kind: Kind, colours: Iterable[Rgb]) -> Self:
        """Remember a player's answer, unless the colours look like those of another kind."""
        sets, name = self.sets_of(kinds), _answers_name(kinds)
        rivals = [
            c for each in sets for lot in each.lots if lot.kind is not kind for c in lot.colours
        ]
        new = [colour for colour in colours if not any(_too_alike(colour, c) for c in rivals)]
        if not new:
            return self
        answers = next((each for each in sets if each.name == name), None)
        lots = {each: Lot(kind=each) for each in kinds}
        lots |= {lot.kind: lot for lot in answers.lots} if answers else {}
        shades = distinct_shades([*lots[kind].colours, *new])
        lots[kind] = lots[kind].model_copy(update={"colours": shades})
        return self._with(DiceSet.of(name, [*lots.values()], answers.owner if answers else None))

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
            if die.numerals:
                raise LessonRefused("That die shows a plain numeral, which cannot be taught.")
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


def _answers_name(kinds: Collection[Kind]) -> str:
    return f"As answered: {_in_words(kinds)}"


def _in_words(kinds: Collection[Kind]) -> str:
    return ", ".join(kind.word for kind in Kind if kind in kinds)


def _too_alike(one: Rgb, other: Rgb) -> bool:
    return Shade.of(one).gap(Shade.of(other)) < _LEAST_GAP_BETWEEN_KINDS


def _refuse_if_alike(first: Lot, second: Lot) -> None:
    for one, other in itertools.product(first.colours, second.colours):
        if _too_alike(one, other):
            raise LessonRefused(
                f"The {name_of(one)} {first.kind.word} dice look too like the {name_of(other)}"
                f" {second.kind.word} dice. Choose {second.kind.word} dice of a clearly different"
                " colour."
            )
