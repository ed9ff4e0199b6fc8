"""Defines a die as the table knows it, and the ways in which a person can correct one."""

import itertools
from collections.abc import Iterable, Iterator, Sequence

from appliance.games.game import Refusal
from appliance.games.values import PERCENTILE, Face, Kind, Value
from vision.dice import FACES, Doubt, Rgb, numeral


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
    second_colour: Rgb | None = None
    """Its rim or its pips suggest this colour instead."""
    doubt: Doubt | None = None
    """A die with a doubt is ringed on screen."""
    unsorted: bool = False
    """Its kind is a guess, which is asked about once any other doubt is settled."""
    spot: bool = False
    """It is true for a doubtful place where no die could be made out."""
    stays: bool | None = None
    """While a push is possible, this says whether the die stays or is picked up."""
    tens: bool = False
    """It is the tens of a d100: a tens die, showing 0 to 90, or a d10 that stands in for one."""
    readings: tuple[tuple[int, int], ...] = ()
    """While its face is unclear, these are the sides and value of all that it may be."""

    @property
    def shapes(self) -> tuple[int, ...]:
        """Return the sides that it may have, the likeliest first."""
        return tuple(dict.fromkeys([self.sides, *(sides for sides, _ in self.readings)]))

    @property
    def face_is_sure(self) -> bool:
        return self.doubt in (None, Doubt.COLOUR, Doubt.LATE, Doubt.NOT_THROWN)

    @property
    def is_whole_d100(self) -> bool:
        """Return whether it is a typed or digital d100, which shows 1 to 100."""
        return self.sides == PERCENTILE and not self.tens

    @property
    def shape_name(self) -> str:
        return "tens die" if self.tens and self.sides == PERCENTILE else f"d{self.sides}"

    @property
    def numeral(self) -> str:
        return numeral(self.sides, self.value)

    def with_face(self, sides: int, value: int | None) -> "Mark":
        """A die that becomes a d100 is a tens die, as no other is ever thrown."""
        tens = self.tens if sides == self.sides else sides == PERCENTILE
        return self.replace(sides=sides, value=value, tens=tens, readings=())

    def without(self, doubt: Doubt) -> "Mark":
        mark = self.replace(unsorted=False) if self.unsorted and doubt is Doubt.COLOUR else self
        return mark.settled() if mark.doubt is doubt else mark

    def settled(self) -> "Mark":
        """Drop its doubt, but for any about its kind."""
        return self.replace(doubt=Doubt.COLOUR if self.unsorted else None)

    def with_kind_in_doubt(self) -> "Mark":
        return self.replace(doubt=self.doubt or Doubt.COLOUR, unsorted=True)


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
    return tuple(
        _checked(Mark(id=number, value=face.value, kind=face.kind, sides=face.sides))
        for number, face in zip(unused_ids(()), faces, strict=False)
    )


def corrected(
    marks: Sequence[Mark], die: int | None, value: int | None, kind: Kind, sides: int | None = None
) -> tuple[Mark, ...]:
    """Change one die. With no `value` it is removed, and with no `die` one is added."""
    if die is None:
        if value is None:
            raise Refusal("Say which die to change, or the value of the die to add.")
        added = Mark(id=next(unused_ids(marks)), value=None, kind=kind)
        return (*marks, _reshaped(added, sides or (marks[0].sides if marks else 6), value))
    old = next((mark for mark in marks if mark.id == die), None)
    if old is None:
        raise Refusal("That die is no longer part of the throw.")
    if value is None:
        return tuple(mark for mark in marks if mark is not old)
    # Giving an unsorted die its value says nothing about its kind.
    said_kind = kind is not old.kind or (old.doubt is Doubt.COLOUR and value == old.value)
    new = old.replace(kind=kind, unsorted=old.unsorted and not said_kind, spot=False).settled()
    new = _reshaped(new, sides or old.sides, value)
    return tuple(new if mark is old else mark for mark in marks)


def _reshaped(mark: Mark, sides: int, value: int) -> Mark:
    if sides != mark.sides and sides not in FACES:
        raise Refusal(f"The tray knows no d{sides}.")
    return _checked(mark.with_face(sides, value))


def _checked(mark: Mark) -> Mark:
    if mark.tens and mark.sides == PERCENTILE:
        if mark.value not in FACES[PERCENTILE]:
            raise Refusal(f"A tens die has no {mark.value}: expected 0, 10 and so on to 90.")
    elif mark.value not in range(1, mark.sides + 1):
        raise Refusal(f"A d{mark.sides} has no {mark.value}: expected 1 to {mark.sides}.")
    return mark
