"""Runs the classifier net, which gives each candidate's value, outline, lean and mishaps."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from vision import nets
from vision.detection.locator import Candidate
from vision.dice import Array
from vision.sampling import Pyramid

# A crop is given by its zoom across and down, which is negative for a mirror image.
_PLAIN_CROP = np.ones((1, 2))
_MIRRORED_CROPS = np.array([(1.0, -1), (-1, 1)])
_MIRRORED_AND_ZOOMED_CROPS = np.vstack(
    [zoom * np.array([*itertools.product((1, -1), (1, -1))]) for zoom in (0.94, 1.06)]
)
_OBVIOUS = 0.97  # chance of one class, from which more crops hardly ever change the answer
_UNTROUBLED = 0.09  # chance of a mishap, too far under a doubt for more crops to reach it
_WELL_FRAMED = 0.2  # die widths off centre, or log of the size: what training's jitter covers
_MOST_RESCALING = 0.7  # log of the size; a net that asks for more is guessing
_MOST_DIE_CHANCE, _MOST_HEAT = 0.9999, 0.95  # beyond these, neither net's odds mean much
_MISHAP_PRIORS = (0, -2.0, 0)  # log odds: training shows stacks far more often than a tray does
_HEAT_WEIGHT = 3  # The locator is trained on blurred targets, so its odds are far more modest.


@dataclass(frozen=True, eq=False)
class Detection(Candidate):
    """A top face, as the nets see it."""

    axes: Array
    """Columns: from the centre to the middles of two adjoining edges."""
    lean: Array
    """The sine of the angle between the face and the line of sight, across and down."""
    chances: list[float]
    """Indexed as `nets.CLASSES`."""
    mishaps: list[float]
    """The chances that it is cocked, stacked and hidden."""

    @property
    def die_chance(self) -> float:
        return 1 - self.chances[nets.NOT_A_DIE]

    @property
    def is_a_cube(self) -> bool:
        return True

    @cached_property
    def evidence(self) -> float:
        """The log odds, from both nets, that it is a die."""
        heat = _log_odds(self.heat, _MOST_HEAT)
        return _log_odds(self.die_chance, _MOST_DIE_CHANCE) + _HEAT_WEIGHT * heat

    @cached_property
    def value(self) -> int | None:
        best = self.chances.index(max(self.chances[1:]), 1)
        return None if best == nets.OTHER_FACE else best


class Classifier:
    def __init__(self) -> None:
        self._net = nets.CropNet("classifier")

    def classify(self, pyramid: Pyramid, candidates: Sequence[Candidate]) -> list[Detection]:
        """Use one crop where the answer is obvious, and else two more, centred and mirrored."""
        faces = self._average_over(pyramid, candidates, _PLAIN_CROP)
        unclear = [f for f, c in zip(faces, candidates, strict=True) if not _is_obvious(f, c)]
        better = self._average_over(pyramid, unclear, _MIRRORED_CROPS)
        instead = dict(zip(unclear, better, strict=True))
        return [instead.get(face, face) for face in faces]

    def reclassify(self, pyramid: Pyramid, face: Detection) -> Detection:
        """Centre the crop again, then average eight more. Use it only on a face still in doubt."""
        centred = self._average_over(pyramid, [face], _MIRRORED_CROPS)
        return self._average_over(pyramid, centred, _MIRRORED_AND_ZOOMED_CROPS)[0]

    def _average_over(
        self, pyramid: Pyramid, finds: Sequence[Candidate], crops: Array
    ) -> list[Detection]:
        if not finds:
            return []
        centres = np.array([find.centre for find in finds])
        # Every array from here on is by find, then by crop.
        frames = np.array([find.width for find in finds])[:, None, None] * crops
        units = np.abs(frames[..., 0])
        patches = pyramid.patches(
            centres.repeat(len(crops), 0),
            frames.reshape(-1, 2, 1) * np.eye(2),
            nets.CROP_PLACES,
            units.ravel() * nets.CROP_SPAN / nets.CROP,
        )
        answers = self._net.run(patches).reshape(len(finds), len(crops), -1)
        shape = answers[..., nets.SHAPE]
        zooms = np.exp(shape[..., 2].clip(-_MOST_RESCALING, _MOST_RESCALING))
        axes = _axes(shape[..., 3:7], zooms) * frames[..., None]
        if len(crops) > 1:
            axes = np.array([[_turned_like(each, own[0]) for each in own] for own in axes])
        columns = (
            centres + (shape[..., :2] * frames).mean(1),
            (zooms * units).mean(1).tolist(),
            [find.heat for find in finds],
            axes.mean(1),
            (shape[..., 7:] * np.sign(crops)).mean(1),
            nets.softmax(answers[..., nets.CLASSES]).mean(1).tolist(),
            nets.sigmoid(answers[..., nets.FLAGS] + _MISHAP_PRIORS).mean(1).tolist(),
        )
        return list(map(Detection, *columns))


def _axes(shape: Array, widths: Array) -> Array:
    """Turn the net's stretch and fourfold angle into each face's two axes."""
    stretch, angle = shape[..., 0] + 1j * shape[..., 1], np.arctan2(shape[..., 3], shape[..., 2])
    square = (widths / 2 * np.exp(1j * angle / 4))[..., None] * (1, 1j)
    axes = square + stretch[..., None] * square.conj()
    return np.stack([axes.real, axes.imag], -2)


def _log_odds(chance: float, most: float) -> float:
    bounded = min(max(chance, 1 - most), most)
    return math.log(bounded / (1 - bounded))


def _is_obvious(face: Detection, candidate: Candidate) -> bool:
    framed = face.astray_from(candidate) < _WELL_FRAMED
    plain = framed and max(face.chances) > _OBVIOUS and max(face.mishaps) < _UNTROUBLED
    return plain or face.die_chance < 1 - _OBVIOUS


def _turned_like(axes: Array, model: Array) -> Array:
    """Return the same square, with its sides named in the order and direction of the model's."""
    agreement = axes.T @ model
    if abs(agreement[0, 0] * agreement[1, 1]) < abs(agreement[0, 1] * agreement[1, 0]):
        axes, agreement = axes[:, ::-1], agreement[::-1]
    return np.asarray(axes * np.where(agreement.diagonal() < 0, -1, 1))
