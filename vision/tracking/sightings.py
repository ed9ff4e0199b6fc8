"""What the camera reports to the table. Times are frame times, in seconds."""

from dataclasses import dataclass, field
from enum import StrEnum

from vision.dice import Array, Die, Picture, Reading


class Movement(StrEnum):
    """What became of a die since the tray was last at rest."""

    THROWN = "thrown"
    STAYED = "stayed"
    MOVED = "moved"
    """Slid, sorted or bumped, and still showing its face."""
    KNOCKED = "knocked"
    """Left in the tray, then turned over by a thrown die."""


@dataclass(frozen=True, slots=True)
class Tracked:
    """A die in the tray, followed from rest to rest."""

    id: int
    """The same for as long as the die is in the tray and not thrown again."""
    die: Die
    movement: Movement
    rival: Die | None = field(default=None, compare=False)
    """A sure reading of a doubted die, waiting for the next look to bear it out."""
    missed: int = field(default=0, compare=False)
    """How many looks running have found no die there."""


@dataclass(frozen=True, slots=True)
class Rest:
    """The tray lies still, and differs from before. With no THROWN die it is no throw."""

    at: float
    dice: tuple[Tracked, ...]
    """Every die in the tray; one that is not here has been lifted out."""
    reading: Reading
    picture: Picture | None = field(default=None, repr=False, compare=False)
    second_look: bool = False
    """Nothing has moved: these are the last rest's dice and movements, seen better."""
    outline: Array | None = field(default=None, repr=False, compare=False)
    """The corners of the tray's floor in the picture, if they are known."""


@dataclass(frozen=True, slots=True)
class TooQuick:
    """Dice were thrown, and swept up before they were seen at rest."""

    at: float


Sighting = Rest | TooQuick
