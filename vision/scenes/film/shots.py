"""What one frame of a film shows. Places are millimetres from the tray's middle, y away."""

from dataclasses import dataclass

from vision.dice import Kind

Point = tuple[float, float]


@dataclass(frozen=True, slots=True)
class Piece:
    """A die as it lies."""

    kind: Kind
    value: int
    x: float
    y: float
    angle: float = 0.0
    tilt: float = 0.0
    """Radians by which it is cocked."""

    @property
    def place(self) -> Point:
        return self.x, self.y


@dataclass(frozen=True, slots=True)
class Moving:
    """A die on its way to, or from, lying as `piece`."""

    piece: Piece
    place: Point
    spin: float = 0.0
    """Radians about the upright."""
    height: float = 0.0
    roll: float | None = None
    """Turns that it has made end over end; None while it keeps its face up."""


@dataclass(frozen=True, slots=True)
class Shot:
    lying: tuple[Piece, ...] = ()
    moving: tuple[Moving, ...] = ()
    hand: Point | None = None
    """Where the middle of the palm is. The arm reaches in from the near side."""
    held: tuple[Moving, ...] = ()
    """Dice on the open palm."""
    light: float = 1.0
    shadow: float = 0.0
    """How much of the light someone leaning over the lamp takes from the left of the tray."""
    camera: Point = (0.0, 0.0)
    """How far the camera has been knocked aside."""
