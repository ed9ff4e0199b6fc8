"""What the two nets take and give: the agreement between the trainer and the reader."""

from pathlib import Path

import cv2
import numpy as np

from vision.dice import Array, Picture

MODELS = Path(__file__).parent / "models"

STRIDE = 4
"""The locator answers once for each square of this many pixels."""
USUAL_WIDTH = 20
"""The die width, in the locator's pixels, that its sizes are relative to."""
HEAT, OFFSET, LOG_WIDTH, FINGER, POLYHEDRON = 0, slice(1, 3), 3, 4, 5
LOCATOR_OUTPUTS = 6

CROP = 48
CROP_SPAN = 1.65
"""The classifier's crop, in die widths: room for the sides, the shadow and the neighbours."""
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
"""Added to a crop's spread before dividing by it, so that a blank crop stays blank."""


def load_net(name: str) -> cv2.dnn.Net:
    return cv2.dnn.readNetFromONNX(np.fromfile(MODELS / f"{name}.onnx", np.uint8))


def sigmoid(logits: Array) -> Array:
    return np.asarray(0.5 + 0.5 * np.tanh(logits / 2))


def cut_out(picture: Picture, centre: Array, span: float, size: int) -> tuple[Picture, Array, int]:
    """A square about `centre`, resized. Also its exact centre and span, which are whole pixels."""
    whole = max(4, round(span))
    height, width = picture.shape[:2]
    left, top = (round(middle - (whole - 1) / 2) for middle in centre.tolist())
    left, top = min(max(left, 1 - whole), width - 1), min(max(top, 1 - whole), height - 1)
    square: Array = picture[max(top, 0) : top + whole, max(left, 0) : left + whole]
    if square.shape[:2] != (whole, whole):
        beyond = (-top, top + whole - height, -left, left + whole - width)
        above, below, before, after = (max(0, margin) for margin in beyond)
        square = cv2.copyMakeBorder(square, above, below, before, after, cv2.BORDER_REPLICATE)
    return (
        resized(square, (size, size)),
        np.array([left + (whole - 1) / 2, top + (whole - 1) / 2]),
        whole,
    )


def resized(picture: Array, size: tuple[int, int]) -> Picture:
    """Nearly as clean as an area resize and several times quicker: halvings, then one blend."""
    if picture.shape[1] >= 5 * size[0] and picture.shape[0] >= 5 * size[1]:
        # So far down, a quarter of the pixels are enough to average.
        picture = cv2.resize(picture, (picture.shape[1] // 4, picture.shape[0] // 4))
    while picture.shape[1] >= 2 * size[0] and picture.shape[0] >= 2 * size[1]:
        half = (picture.shape[1] // 2, picture.shape[0] // 2)
        picture = cv2.resize(picture, half, interpolation=cv2.INTER_LINEAR)
    if picture.shape[1::-1] == size:
        return picture
    return np.asarray(cv2.resize(picture, size, interpolation=cv2.INTER_LINEAR), np.uint8)
