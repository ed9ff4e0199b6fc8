"""The first witness: a net's close look at one candidate."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision import nets
from vision.arrays import Array
from vision.dice import Picture
from vision.locator import Candidate

_OBVIOUS = 0.995
_WELL_FRAMED = 0.15


@dataclass(frozen=True, eq=False)
class Face:
    """A top face, as the net sees it."""

    centre: Array
    width: float
    axes: Array
    """Columns: from the centre to the middles of two adjoining edges."""
    lean: Array
    """The sine of the angle between the face and the line of sight, across and down."""
    chances: Array
    """Indexed as `nets.CLASSES`."""
    mishaps: Array
    """The chances that it is cocked, stacked and hidden."""
    heat: float

    @property
    def die_chance(self) -> float:
        return 1 - float(self.chances[nets.NOT_A_DIE])

    @property
    def value(self) -> int | None:
        best = 1 + int(self.chances[1:].argmax())
        return None if best == nets.OTHER_FACE else best


class Inspector:
    def __init__(self) -> None:
        self._net = nets.load_net("inspector")

    def inspect(self, picture: Picture, candidate: Candidate) -> Face:
        """One look if the answer is obvious; else two more, better framed and one mirrored."""
        face = self._look(picture, candidate.centre, candidate.width, candidate.heat)
        if face.die_chance < 1 - _OBVIOUS:
            return face
        shift = float(np.hypot(*(face.centre - candidate.centre))) / face.width
        framed = max(shift, abs(np.log(face.width / candidate.width))) < _WELL_FRAMED
        if framed and face.chances.max() > _OBVIOUS and face.mishaps.max() < 0.05:
            return face
        one, other = (
            self._look(picture, face.centre, face.width, face.heat, mirror) for mirror in (1, -1)
        )
        return Face(
            (one.centre + other.centre) / 2,
            (one.width + other.width) / 2,
            one.axes,
            (one.lean + other.lean) / 2,
            (one.chances + other.chances) / 2,
            (one.mishaps + other.mishaps) / 2,
            face.heat,
        )

    def _look(
        self, picture: Picture, centre: Array, width: float, heat: float, mirror: int = 1
    ) -> Face:
        crop, centre, span = nets.cut_out(picture, centre, width * nets.CROP_SPAN, nets.CROP)
        mean, spread = (float(figure[0, 0]) for figure in cv2.meanStdDev(crop.reshape(-1)))
        blob = cv2.dnn.blobFromImage(
            crop[:, ::mirror], 1 / (spread + nets.LEAST_CONTRAST), mean=(mean,) * 3
        )
        self._net.setInput(blob)
        answer = self._net.forward()[0].astype(float)
        odds = np.exp(answer[nets.CLASSES] - answer[nets.CLASSES].max())
        x, y, log_width, along, askew, cos, sin, lean_x, lean_y = answer[nets.SHAPE].tolist()
        unit = span / nets.CROP_SPAN
        width = unit * float(np.exp(np.clip(log_width, -0.7, 0.7)))
        angle = np.arctan2(sin, cos) / 4
        turn = np.array([(np.cos(angle), -np.sin(angle)), (np.sin(angle), np.cos(angle))])
        stretch = np.array([(1 + along, askew), (askew, 1 - along)])
        return Face(
            centre=centre + np.array([mirror * x, y]) * unit,
            width=width,
            axes=np.diag([mirror, 1]) @ stretch @ turn * width / 2,
            lean=np.array([mirror * lean_x, lean_y]),
            chances=odds / odds.sum(),
            mishaps=nets.sigmoid(answer[nets.FLAGS]),
            heat=heat,
        )
