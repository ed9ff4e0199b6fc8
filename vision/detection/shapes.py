"""Runs the shape net, which names a numeral die's shape and marks the numerals on it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from vision import nets
from vision.detection.classifier import Detection
from vision.detection.d4_sides import d4_sides
from vision.detection.locator import Candidate
from vision.dice import Array
from vision.nets import Shape
from vision.sampling import Pyramid

_PLACES = (
    (np.arange(nets.BODY_CROP, dtype=np.float32) + 0.5) / nets.BODY_CROP - 0.5
) * nets.BODY_SPAN
_CELLS = _PLACES.reshape(-1, nets.STRIDE).mean(1)
_VECTORS = (nets.FACE_OFFSET, nets.FACE_LEAN, nets.FACE_UP)
_QUARTER_TURN = np.array([(0.0, -1), (1, 0)])
_OBVIOUS = 0.99  # chance of one shape, from which more crops hardly ever change the answer
_WELL_FRAMED = 0.13  # die widths off centre, or log of the size: what training's jitter covers
_MOST_RESCALING = 0.5  # log of the size; a net that asks for more is guessing
_LEAST_HEAT = 0.25  # chance of a numeral; a faint one must still rival its neighbours for the top
_PLAIN_HEAT, _PLAIN_SHAPE = 0.65, 0.75  # chances that nearly every true die reaches
_BY_FAINTNESS, _BY_VAGUENESS = 20, 8  # log odds, for the whole of each chance
_OUTLINE = 0.62  # die widths: half of a square that stands in for a polyhedron's outline


@dataclass(frozen=True, eq=False)
class Side:
    """A face with a numeral on it. Lengths are pixels of the whole picture."""

    centre: Array
    height: float
    lean: Array
    up: Array
    """Both are as `nets.FACE_LEAN` and `nets.FACE_UP`."""
    heat: float


@dataclass(frozen=True, eq=False)
class Body(Detection):
    """A numeral die. It has no `value`, and only a cube's axes and lean are those of its top."""

    shapes: Array
    """The chance of each `Shape`."""
    sides: list[Side]
    numeral_heat: float
    """Of the plainest numeral, even if that is on no usable side."""
    cube: Detection | None = None
    """The classifier's view of it, if it may be a cube with an emblem."""

    @property
    def shape(self) -> Shape:
        return Shape(Shape.D4 + int(self.shapes[Shape.D4 :].argmax()))

    @property
    def numeral_chance(self) -> float:
        """That it is a die, and no cube with pips or emblems."""
        return float(self.shapes[Shape.D4 :].sum())

    @property
    def cube_chance(self) -> float:
        return float(self.shapes[Shape.PIP_CUBE] + self.shapes[Shape.D6])

    @property
    def is_a_cube(self) -> bool:
        return self.shape is Shape.D6

    @cached_property
    def evidence(self) -> float:
        """Clutter may have a die's outline, but seldom one plain shape and a plain numeral."""
        if self.cube_chance > _PLAIN_SHAPE:  # It may well show an emblem.
            return super().evidence
        faintness = max(0, _PLAIN_HEAT - self.numeral_heat)
        vagueness = max(0, _PLAIN_SHAPE - float(self.shapes[Shape.D4 :].max()))
        return super().evidence - _BY_FAINTNESS * faintness - _BY_VAGUENESS * vagueness


class ShapeFinder:
    def __init__(self) -> None:
        self._net = nets.CropNet("shapes")

    def measure(self, pyramid: Pyramid, candidates: Sequence[Candidate]) -> list[Body]:
        """Use one crop where the answer is obvious, and else two more, centred and turned."""
        bodies = self._average_over(pyramid, candidates, [0])
        unclear = [b for b, c in zip(bodies, candidates, strict=True) if not _is_obvious(b, c)]
        instead = dict(zip(unclear, self._average_over(pyramid, unclear, [1, 3]), strict=True))
        return [instead.get(body, body) for body in bodies]

    def remeasure(self, pyramid: Pyramid, bodies: Sequence[Body]) -> list[Body]:
        """Average four crops. Use it only on dice that are still in doubt."""
        return self._average_over(pyramid, bodies, [0, 1, 2, 3])

    def _average_over(
        self, pyramid: Pyramid, finds: Sequence[Candidate], quarters: list[int]
    ) -> list[Body]:
        if not finds:
            return []
        widths = np.array([find.width for find in finds])
        crops = pyramid.patches(
            np.array([find.centre for find in finds]),
            widths[:, None, None] * np.eye(2),
            _PLACES,
            widths * nets.BODY_SPAN / nets.BODY_CROP,
        )
        turned = np.concatenate([np.rot90(crops, n, (1, 2)) for n in quarters])
        answers = self._net.run(turned).reshape(len(quarters), len(finds), -1)
        wholes, maps = (
            np.mean(each, 0) for each in zip(*map(_turned_back, answers, quarters), strict=True)
        )
        return list(map(_body, finds, wholes, maps))


def _turned_back(answers: Array, quarters: int) -> tuple[Array, Array]:
    wholes, grids = answers[:, : nets.BODY_OUTPUTS], answers[:, nets.BODY_OUTPUTS :]
    wholes[:, nets.SHAPES] = nets.softmax(wholes[:, nets.SHAPES])
    maps = grids.reshape(len(answers), -1, nets.BODY_CELLS, nets.BODY_CELLS).transpose(0, 2, 3, 1)
    if quarters:
        back = np.linalg.matrix_power(_QUARTER_TURN, quarters).T
        wholes[:, nets.BODY_CENTRE] = wholes[:, nets.BODY_CENTRE] @ back
        for vector in _VECTORS:
            maps[..., vector] = maps[..., vector] @ back
    return wholes, np.rot90(maps, -quarters, (1, 2))


def _body(find: Candidate, whole: Array, maps: Array) -> Body:
    shapes = whole[nets.SHAPES]
    chances = [0.0] * nets.CLASSES.stop
    chances[nets.NOT_A_DIE] = float(shapes[Shape.NO_DIE])
    chances[nets.OTHER_FACE] = 1 - chances[nets.NOT_A_DIE]
    zoom = np.exp(np.clip(whole[nets.BODY_LOG_WIDTH], -_MOST_RESCALING, _MOST_RESCALING))
    width = find.width * float(zoom)
    return Body(
        centre=find.centre + whole[nets.BODY_CENTRE] * find.width,
        width=width,
        heat=find.heat,
        axes=np.eye(2) * _OUTLINE * width,
        lean=np.zeros(2),
        chances=chances,
        mishaps=[0, *nets.sigmoid(whole[[nets.BODY_STACKED, nets.BODY_HIDDEN]]).tolist()],
        shapes=shapes,
        numeral_heat=float(nets.sigmoid(maps[..., nets.FACE_HEAT].max())),
        sides=_sides(find, maps, shapes) if shapes[Shape.D4 :].sum() > 1 - _OBVIOUS else [],
    )


def _sides(find: Candidate, maps: Array, shapes: Array) -> list[Side]:
    heat = np.ascontiguousarray(nets.sigmoid(maps[..., nets.FACE_HEAT]))
    hot, is_a_d4 = heat > _LEAST_HEAT, shapes[Shape.D4] == shapes[Shape.D4 :].max()
    peaks = hot if is_a_d4 else hot & (heat == cv2.dilate(heat, np.ones((3, 3), np.uint8)))
    rows, columns = np.nonzero(peaks)
    leans, ups = maps[peaks, nets.FACE_LEAN], maps[peaks, nets.FACE_UP]
    if is_a_d4 and hot.any():
        best, leans, ups = d4_sides(heat[peaks], leans, ups)
        rows, columns = rows[best], columns[best]
    here, unit = maps[rows, columns], nets.USUAL_NUMERAL * find.width
    cells = np.column_stack([_CELLS[columns], _CELLS[rows]]) * find.width
    figures = (
        find.centre + cells + here[:, nets.FACE_OFFSET] * unit,
        (np.exp(here[:, nets.FACE_LOG_HEIGHT]) * unit).tolist(),
        leans,
        ups,
        heat[rows, columns].tolist(),
    )
    return list(map(Side, *figures))


def _is_obvious(body: Body, candidate: Candidate) -> bool:
    framed = body.astray_from(candidate) < _WELL_FRAMED
    return bool(framed and body.shapes.max() > _OBVIOUS) or body.numeral_chance < 1 - _OBVIOUS
