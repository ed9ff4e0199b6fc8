"""Dice that have landed, or been typed, before the table has decided what they answer."""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from typing import Self

from appliance.games.game import Refusal
from appliance.games.values import MOST_DICE, Dice, Face, Kind, Origin, Value
from appliance.table.view.models import Mark
from vision.dice import ColourQuestion

TOO_MANY = f"The limit is {MOST_DICE} dice a roll, and the die that a push adds."


class Throw(Value):
    """It grows as late dice and further batches join it, and as questions are answered."""

    at: str | float
    seed: int
    marks: tuple[Mark, ...]
    origin: Origin = Origin.CAMERA
    others: tuple[Mark, ...] = ()
    """The dice in the tray that were not thrown."""
    disturbed: tuple[int, ...] = ()
    """Those of `others` that were moved or knocked meanwhile."""
    pause: float | None = None
    """Seconds since the throw before."""
    picture: str | None = None
    dice_set: str | None = None
    colours: ColourQuestion | None = None
    meant: str | None = None
    """The ask that it answers, once a person or a batch has settled that."""
    target: tuple[Dice, ...] = ()
    """The dice to gather, where the game asked for more than were thrown."""
    choice: str | None = None
    """The answer to the game's query."""
    tens: int | None = None
    """Which die of a d66 is the tens."""
    guessed: bool = False

    @property
    def dice(self) -> tuple[Mark, ...]:
        return tuple(mark for mark in self.marks if not mark.spot)

    @property
    def ids(self) -> frozenset[int]:
        return frozenset(mark.id for mark in self.marks)

    def but(self, **changes: object) -> Self:
        return self.model_copy(update=changes)

    def joined_by(self, handful: "Throw") -> Self:
        """With further dice. An earlier die keeps its value, even if it is knocked or lifted."""
        seen = handful.origin is Origin.CAMERA
        earlier = [mark for mark in self.marks if not (seen and mark.spot)]
        ids = unused_ids([*earlier, *handful.marks])
        later = [
            mark if mark.id >= 0 else mark.model_copy(update={"id": next(ids)})
            for mark in handful.marks
        ]
        if not seen:
            return self.but(at=handful.at, marks=(*earlier, *later), origin=handful.origin)
        return self.but(
            at=handful.at,
            marks=(*(found_among(handful.others, mark) for mark in earlier), *later),
            others=tuple(mark for mark in handful.others if mark.id not in self.ids),
            picture=handful.picture,
            colours=handful.colours,
        )


def unused_ids(marks: Iterable[Mark]) -> Iterator[int]:
    """Ids for dice that the camera does not track. They are negative, so the two never meet."""
    return itertools.count(min([0, *(mark.id for mark in marks)]) - 1, -1)


def found_among(in_tray: Iterable[Mark], mark: Mark) -> Mark:
    """The mark, placed where its die now lies, or nowhere if that has been lifted out."""
    place = next((other.place for other in in_tray if other.id == mark.id), None)
    return mark.model_copy(update={"place": place})


def faces_of(marks: Iterable[Mark]) -> tuple[Face, ...]:
    return tuple(
        Face(value=mark.value, kind=mark.kind, sides=mark.sides)
        for mark in marks
        if mark.value is not None
    )


def marks_of(faces: Sequence[Face]) -> tuple[Mark, ...]:
    """Marks for dice that no camera saw. Raises `Refusal`."""
    for face in faces:
        _check_face(face.value, face.sides)
    return tuple(
        Mark(id=number, value=face.value, kind=face.kind, sides=face.sides)
        for number, face in zip(unused_ids(()), faces, strict=False)
    )


def corrected(
    marks: Sequence[Mark], die: int | None, value: int | None, kind: Kind
) -> tuple[Mark, ...]:
    """With one die changed; removed if there is no `value`; added if there is no `die`."""
    if die is None:
        if value is None:
            raise Refusal("Say which die to change, or the value of the die to add.")
        sides = marks[0].sides if marks else 6
        _check_face(value, sides)
        return (*marks, Mark(id=next(unused_ids(marks)), value=value, kind=kind, sides=sides))
    old = next((mark for mark in marks if mark.id == die), None)
    if old is None:
        raise Refusal("That die is no longer part of the throw.")
    if value is None:
        return tuple(mark for mark in marks if mark is not old)
    _check_face(value, old.sides)
    new = old.model_copy(update={"value": value, "kind": kind, "doubt": "", "spot": False})
    return tuple(new if mark is old else mark for mark in marks)


def _check_face(value: int, sides: int) -> None:
    if not 1 <= value <= sides:
        raise Refusal(f"A d{sides} has no {value}: expected 1 to {sides}.")
