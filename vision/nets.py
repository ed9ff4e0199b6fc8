"""Defines the inputs and outputs of the two nets, for the trainer and the reader alike."""

from pathlib import Path

import cv2
import numpy as np

from vision.dice import Array

MODELS = Path(__file__).parent / "models"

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


def load_net(name: str) -> cv2.dnn.Net:
    return cv2.dnn.readNetFromONNX(np.fromfile(MODELS / f"{name}.onnx", np.uint8))


def sigmoid(logits: Array) -> Array:
    return np.asarray(0.5 + 0.5 * np.tanh(logits / 2))
