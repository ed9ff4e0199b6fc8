"""Defines a die as the table knows it, and the ways in which a person can correct one."""

import itertools
from collections.abc import Iterable, Iterator, Sequence

from appliance.games.game import Refusal
from appliance.games.values import Face, Kind, Value
from vision.dice import Doubt, Rgb


class Place(Value):
    """Says where a die lies, as fractions of its picture's width (x, width) and height (y)."""

    x: float
    y: float
    width: float


class Mark(Value):
    """Stands for one die of a throw, or for a doubtful spot in its picture."""

    id: int
    """`Correct.die` names the die by this."""
    value: int | None
    kind: Kind
    sides: int = 6
    place: Place | None = None
    """It is None for a die that is typed, digital, or remembered and no longer in the tray."""
    colour: Rgb | None = None
    doubt: Doubt | None = None
    """A die with a doubt is ringed on screen."""
    unsorted: bool = False
    """Its kind is a guess, and is asked about before any other doubt."""
    spot: bool = False
    """It is true for a doubtful place where no die could be made out."""
    stays: bool | None = None
    """While a push is possible, this says whether the die stays or is picked up."""

    def without(self, doubt: Doubt) -> "Mark":
        mark = self.replace(unsorted=False) if self.unsorted and doubt is Doubt.COLOUR else self
        return mark.replace(doubt=None) if mark.doubt is doubt else mark


def unused_ids(marks: Iterable[Mark]) -> Iterator[int]:
    """Yield ids for dice that the camera does not track. They are negative, unlike the camera's."""
    return itertools.count(min([0, *(mark.id for mark in marks)]) - 1, -1)


def found_among(in_tray: Iterable[Mark], mark: Mark) -> Mark:
    """Place the mark where its die now lies, or nowhere if that has been lifted out."""
    place = next((other.place for other in in_tray if other.id == mark.id), None)
    return mark.replace(place=place)


def faces_of(marks: Iterable[Mark]) -> tuple[Face, ...]:
    return tuple(
        Face(value=mark.value, kind=mark.kind, sides=mark.sides)
        for mark in marks
        if mark.value is not None
    )


def marks_of(faces: Sequence[Face]) -> tuple[Mark, ...]:
    """Return marks for dice that no camera saw. Raises `Refusal`."""
    for face in faces:
        _check_face(face.value, face.sides)
    return tuple(
        Mark(id=number, value=face.value, kind=face.kind, sides=face.sides)
        for number, face in zip(unused_ids(()), faces, strict=False)
    )


def corrected(
    marks: Sequence[Mark], die: int | None, value: int | None, kind: Kind
) -> tuple[Mark, ...]:
    """Change one die. With no `value` it is removed, and with no `die` one is added."""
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
    # Giving an unsorted die its value says nothing about its kind.
    unsorted = old.unsorted and kind is old.kind and value != old.value
    doubt = Doubt.COLOUR if unsorted else None
    new = old.replace(value=value, kind=kind, doubt=doubt, unsorted=unsorted, spot=False)
    return tuple(new if mark is old else mark for mark in marks)


def _check_face(value: int, sides: int) -> None:
    if not 1 <= value <= sides:
        raise Refusal(f"A d{sides} has no {value}: expected 1 to {sides}.")
