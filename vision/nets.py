"""Defines the inputs and outputs of the nets, for the trainer and the reader alike."""

from enum import IntEnum
from pathlib import Path

import cv2
import numpy as np

from vision.dice import Array

MODELS = Path(__file__).parent / "models"
_BATCHES = (16, 12, 8, 4, 2, 1)  # crops; larger batches are no quicker
_MOST_BLANKS = 1  # crops that fill up a batch, since another run costs more than one crop

STRIDE = 4
"""The locator answers once for each square of this many pixels."""
USUAL_WIDTH = 20
"""The die width, in the locator's pixels, that its sizes are relative to."""
HEAT, OFFSET, LOG_WIDTH, FINGER = 0, slice(1, 3), 3, 4
LOCATOR_OUTPUTS = 5

CROP = 48
CROP_SPAN = 1.65
"""The die widths that the classifier's crop would span at the scale of its middle."""
_EVEN = ((np.arange(CROP, dtype=np.float32) + 0.5) / CROP - 0.5) * CROP_SPAN
CROP_PLACES = _EVEN + 3 * np.sign(_EVEN) * np.maximum(np.abs(_EVEN) - 0.5, 0) ** 2
"""Where each row and column of the crop lies, in die widths from its centre.

The face keeps its scale and the margin is squeezed, so that the crop reaches 1.1 widths at no
extra cost. That is far enough to see the sides of a die under this one.
"""
NOT_A_DIE, OTHER_FACE = 0, 7
CLASSES = slice(0, 8)
"""Not a die, the values 1 to 6, and a face without pips."""
FLAGS = slice(8, 11)
COCKED, STACKED, HIDDEN = range(3)
SHAPE = slice(11, 20)
"""Centre (2), log width, stretch (2), four times the angle as a unit vector (2), lean (2)."""
CLASSIFIER_OUTPUTS = 20
LEAST_CONTRAST = 4.0
"""Grey levels added to a crop's spread before dividing by it, so that a blank crop stays blank."""


class Shape(IntEnum):
    """What the shape net takes a find for."""

    NO_DIE = 0
    PIP_CUBE = 1
    """A cube with pips or emblems, which is the classifier's to read."""
    D4 = 2
    LONG_D4 = 3
    D6 = 4
    D8 = 5
    D10 = 6
    TENS = 7
    D12 = 8
    D20 = 9

    @property
    def sides(self) -> int:
        return (0, 6, 4, 4, 6, 8, 10, 100, 12, 20)[self]

    @property
    def values(self) -> range:
        return range(0, 100, 10) if self is Shape.TENS else range(1, self.sides + 1)


POLYHEDRON_REACH = 0.715
"""Die widths from a polyhedron's centre to its corners. A set's dice are then of like width."""
BODY_CROP, BODY_SPAN = 48, 1.85
"""The shape net's crop, in pixels and in die widths."""
BODY_CELLS = BODY_CROP // STRIDE
# The shape net's answer is flat: what it says of the whole die, then a grid of each face's figures.
SHAPES = slice(0, len(Shape))
BODY_STACKED, BODY_HIDDEN, BODY_CENTRE, BODY_LOG_WIDTH = 10, 11, slice(12, 14), 14
BODY_OUTPUTS = 15
FACE_HEAT, FACE_OFFSET, FACE_LOG_HEIGHT = 0, slice(1, 3), 3
FACE_LEAN, FACE_UP = slice(4, 6), slice(6, 8)
"""The radians by which the face is turned from the camera, as a vector, and the direction that is
up if it shows the result. On a d4 that is a corner's direction, and not the face's."""
FACE_OUTPUTS = 8
USUAL_NUMERAL = 0.35
"""The numeral height, in die widths, that the shape net's are relative to."""

NUMERAL_CROP, NUMERAL_SPAN = 32, 2.0
"""The numeral net's crop, in pixels and in numeral heights."""
NO_NUMERAL, EMBLEM, UNMARKED = "", "emblem", "6 or 9"
NUMERALS = (NO_NUMERAL, EMBLEM, UNMARKED, *map(str, (*range(21), "00", *range(30, 100, 10))))
NUMERAL_CLASSES = slice(0, 32)
NUMERAL_CENTRE, NUMERAL_LOG_HEIGHT = slice(32, 34), 34
NUMERAL_ANGLE = slice(35, 37)
"""Twice its angle, as a unit vector: an 8 is the same either way up."""
NUMERAL_OUTPUTS = 37


def load_net(name: str) -> cv2.dnn.Net:
    return cv2.dnn.readNetFromONNX(np.fromfile(MODELS / f"{name}.onnx", np.uint8))


class CropNet:
    """A net that answers for small square crops. It is loaded when it is first needed."""

    def __init__(self, name: str) -> None:
        self._name = name
        # A net for each size of batch, since OpenCV sets one up afresh whenever the size changes.
        self._nets: dict[int, cv2.dnn.Net] = {}

    def run(self, crops: Array) -> Array:
        count, side = crops.shape[:2]
        blob = np.zeros((count + _MOST_BLANKS, 3, side, side), np.float32)
        blob[:count] = crops.transpose(0, 3, 1, 2)
        levels = blob.reshape(len(blob), -1)
        levels -= levels.mean(1, keepdims=True)
        spreads = np.sqrt(np.einsum("cl,cl->c", levels, levels) / levels.shape[1])
        levels *= 1 / (spreads[:, None] + LEAST_CONTRAST)
        answers: list[Array] = []
        while (left := count - len(answers)) > 0:
            size = (
                left if left in _BATCHES else max(n for n in _BATCHES if n <= left + _MOST_BLANKS)
            )
            if size not in self._nets:
                self._nets[size] = load_net(self._name)
            self._nets[size].setInput(blob[len(answers) : len(answers) + size])
            answers.extend(self._nets[size].forward().astype(float))
        return np.array(answers[:count])


def softmax(scores: Array) -> Array:
    odds = np.exp(scores - scores.max(-1, keepdims=True))
    return np.asarray(odds / odds.sum(-1, keepdims=True))


def sigmoid(logits: Array) -> Array:
    return np.asarray(0.5 + 0.5 * np.tanh(logits / 2))
