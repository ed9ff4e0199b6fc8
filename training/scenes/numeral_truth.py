"""What is true of a drawn numeral die, in the picture's pixels."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.dice import Array
from vision.nets import EMBLEM, UNMARKED, Shape
from vision.synthetic.camera import Camera
from vision.synthetic.dice import Placed
from vision.synthetic.numerals import Numerals, stencil_of
from vision.synthetic.polyhedron import numeral_frames

# Cosines between a face and the line of sight, under which its numeral need not be found.
_LEAST_FACING, _LEAST_FACING_ON_A_D4 = 0.4, 0.24
_ON_A_NUMERAL = np.mgrid[-0.9:0.9:4j, -0.9:0.9:4j].reshape(2, -1)


@dataclass(frozen=True, eq=False)
class FaceTruth:
    text: str
    """One of `nets.NUMERALS`."""
    centre: Array
    axes: Array
    """Columns: half the numeral's height to its right, and below it."""
    lean: Array
    up: Array
    """As `nets.FACE_UP`."""
    facing: float
    hidden: float
    stencil: Array | None
    """None for an emblem."""

    @property
    def height(self) -> float:
        """As it would be if it were seen face on."""
        return 2 * float(cv2.SVDecomp(self.axes)[0][0, 0])


@dataclass(frozen=True, eq=False)
class NumeralTruth:
    shape: Shape
    value: int | None
    """None for an emblem, or a 6 or 9 that could be either."""
    centre: Array
    """Of a cube's top face, as with pips, and of any other die's body."""
    width: float
    tilt: float
    stacked: bool
    hidden: float
    """The share that cannot be seen of the numerals that face the camera best."""
    faces: list[FaceTruth]
    """The best seen come first."""


def numeral_truth(camera: Camera, die: Placed, numerals: Numerals, own: Array) -> NumeralTruth:
    """`own` marks the pixels at which this die shows."""
    solid, rotation = numerals.solid, die.pose.rotation
    away = die.pose.centre - camera.position
    sight = away / np.linalg.norm(away)

    def lean(direction: Array) -> Array:
        return np.asarray(camera.axes[:2] @ (direction - sight * (direction @ sight)))

    ups, normals = solid.ups @ rotation.T, solid.normals @ rotation.T
    results = [place.result for place in solid.places]
    outwards = normals[[place.face for place in solid.places]]
    facings = -outwards @ sight
    shown = facings > _LEAST_FACING
    if solid.shape is Shape.D4:
        shown = (facings > _LEAST_FACING_ON_A_D4) & (results == (ups @ sight).argmin())
    centres, axes = numeral_frames(camera, die, numerals)
    x, y = np.rint(centres[..., None] + axes @ _ON_A_NUMERAL).astype(int).transpose(1, 0, 2)
    seen = own[y.clip(0, len(own) - 1), x.clip(0, len(own) - 1)]
    hidden = 1 - (seen & (np.minimum(x, y) >= 0) & (np.maximum(x, y) < len(own))).mean(1)
    faces = []
    for n in np.flatnonzero(shown).tolist():
        text = _text(die, numerals, value := numerals.values[results[n]])
        bearing = lean(outwards[n]) / (np.linalg.norm(lean(outwards[n])) + 1e-9)
        leans = bearing * np.arccos(min(facings[n], 1)), lean(ups[results[n]])
        stencil = None if text == EMBLEM else stencil_of(numerals, value)
        faces.append(FaceTruth(text, centres[n], axes[n], *leans, facings[n], hidden[n], stencil))
    faces.sort(key=lambda face: -face.facing)
    middle = die.pose.centre
    if solid.shape is Shape.D6:
        middle = middle + ups[ups[:, 2].argmax()] * die.style.size / 2
    text = _text(die, numerals, die.value)
    either = text == UNMARKED and solid.shape.sides > 8
    return NumeralTruth(
        shape=solid.shape,
        value=None if text == EMBLEM or either else die.value,
        centre=camera.project(middle),
        width=camera.focal * die.style.size / float((middle - camera.position) @ camera.axes[2]),
        tilt=die.tilt,
        stacked=die.lift > 0.15 * die.style.size,
        hidden=max((f.hidden for f in faces if f.facing > 0.85 * faces[0].facing), default=1),
        faces=faces,
    )


def _text(die: Placed, numerals: Numerals, value: int) -> str:
    text = numerals.text(value)
    if value in dict(die.style.emblems):
        return EMBLEM
    return UNMARKED if text in ("6", "9") and numerals.mark == "none" else text
