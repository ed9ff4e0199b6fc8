"""What the reader saw: plain frozen values, with no OpenCV behind them."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
"""Loose enough for whatever OpenCV returns."""


Picture = NDArray[np.uint8]
"""Height x width x 3, in OpenCV's blue, green, red order."""

Rgb = tuple[int, int, int]

MOST_DICE = 40
FACES = {sides: range(1, sides + 1) for sides in (4, 6, 8, 10, 12, 20)} | {100: range(0, 100, 10)}
"""The values that a die can show, by its sides."""
DICE_IN_VIEW = 16  # die widths across a picture of a tray, for when no die tells their size


class Kind(StrEnum):
    BASE = "base"
    STRESS = "stress"
    SKILL = "skill"
    GEAR = "gear"
    ARTIFACT = "artifact"

    @property
    def word(self) -> str:
        return "Stress" if self is Kind.STRESS else self.value


class Doubt(StrEnum):
    """Why a die, or a spot in the picture, needs a question."""

    COCKED = "cocked"
    STACKED = "stacked"
    HIDDEN = "hidden"
    UNKNOWN_FACE = "unknown-face"
    UNCLEAR_FACE = "unclear-face"
    LESSONS_DISAGREE = "lessons-disagree"
    COLOUR = "colour"
    UNEXPLAINED = "unexplained"
    POOR_PICTURE = "poor-picture"
    TOO_MANY = "too-many"
    NOT_THROWN = "not-thrown"
    LATE = "late"

    @property
    def reason(self) -> str:
        """The doubt in a player's words."""
        return _REASONS[self]


_REASONS = {
    Doubt.COCKED: "it is cocked",
    Doubt.STACKED: "it lies on another die",
    Doubt.HIDDEN: "it is partly hidden",
    Doubt.UNKNOWN_FACE: "its face is unknown",
    Doubt.UNCLEAR_FACE: "its face is unclear",
    Doubt.LESSONS_DISAGREE: "its face was taught as two values",
    Doubt.COLOUR: "its colour is unclear",
    Doubt.UNEXPLAINED: "something here may be, or hide, a die",
    Doubt.POOR_PICTURE: "the picture is too poor to trust",
    Doubt.LATE: "it landed after the others",
    Doubt.NOT_THROWN: "it was not seen to roll",
    Doubt.TOO_MANY: f"there are more than {MOST_DICE} dice",
}


def numeral(sides: int, value: int | None) -> str:
    """A value as its die shows it. A tens die's 0 is 00."""
    return "?" if value is None else f"{value:02}" if sides == 100 else str(value)


def face_label(sides: int, value: int | None) -> str:
    """Text such as `4` for a d6, and `d20:17` for any other die."""
    return ("" if sides == 6 else f"d{sides}:") + numeral(sides, value)


@dataclass(frozen=True, slots=True)
class Clues:
    """What else a die shows of its colour."""

    pale_pips: Rgb | None
    dark_pips: bool
    """An emblem, or a red pip on black, is neither pale nor dark."""
    rim: Rgb


@dataclass(frozen=True, slots=True)
class Die:
    """One die's top face. Lengths are pixels of the upright picture."""

    value: int | None
    kind: Kind
    x: float
    y: float
    width: float
    colour: Rgb = (128, 128, 128)
    """The body, without pips and glints, as it would look under the light of the lessons."""
    doubt: Doubt | None = None
    sides: int = 6
    """4, 6, 8, 10, 12, 20, or 100 for a tens die. A d10's 0 is 10; a tens die shows 0 to 90."""
    look: bytes = field(default=b"", repr=False, compare=False)
    """A small picture of the face, from which `Lessons.with_face` learns an emblem."""
    numerals: bool = False
    clues: Clues | None = field(default=None, repr=False, compare=False)
    unsorted: bool = False
    """Its kind is a guess, also when `doubt` names something else."""
    readings: tuple[tuple[int, int], ...] = ()
    """For an unclear face, the sides and value of all that it may well be, the likeliest first."""
    reach: float = field(default=0, repr=False, compare=False)
    """From its centre to its outer pips, which tells its size exactly; 0 if that is not known."""
    leans: tuple[complex, ...] = field(default=(), repr=False, compare=False)
    """Of each side that may be its top, as `Detection.lean`. They tell where the camera is."""

    @property
    def sure(self) -> bool:
        return self.doubt is None and self.value is not None

    @property
    def face(self) -> tuple[int, int | None]:
        """Its sides and its value."""
        return self.sides, self.value

    @property
    def label(self) -> str:
        return face_label(self.sides, self.value)


@dataclass(frozen=True, slots=True)
class Spot:
    """A doubtful place where no die could be made out."""

    x: float
    y: float
    width: float
    doubt: Doubt = Doubt.UNEXPLAINED


@dataclass(frozen=True, slots=True)
class WhichIsStress:
    """Two clear colours lie in the tray, and neither is the Stress colour."""

    colours: tuple[Rgb, Rgb]


@dataclass(frozen=True, slots=True)
class WhoseThrow:
    """The dice fit several taught sets, which disagree on what is Stress."""

    sets: tuple[str, ...]


ColourQuestion = WhichIsStress | WhoseThrow


@dataclass(frozen=True, slots=True)
class Reading:
    """Everything that one picture shows."""

    dice: tuple[Die, ...] = ()
    spots: tuple[Spot, ...] = ()
    question: ColourQuestion | None = None
    dice_set: str | None = None
    """The name of the taught set that the dice fit, if they fit one alone."""

    @property
    def sure(self) -> bool:
        """Whether the tray would accept this without asking."""
        return not self.spots and self.question is None and all(die.sure for die in self.dice)
