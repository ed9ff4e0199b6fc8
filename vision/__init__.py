"""Pixels to dice, and frames to throws. Knows no game.

The names in `__all__` are public and stay compatible; everything else is private.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from vision.dice import Die, Doubt, Kind, Reading, Spot

if TYPE_CHECKING:
    from vision.annotation import annotate
    from vision.calibration import Calibration
    from vision.pictures import BadPicture, load_picture
    from vision.reader import Reader

__all__ = [
    "BadPicture",
    "Calibration",
    "Die",
    "Doubt",
    "Kind",
    "Reader",
    "Reading",
    "Spot",
    "annotate",
    "load_picture",
]

# Loaded on first use, so that code which needs only the values does not wait for OpenCV.
_HOMES = {
    "BadPicture": "pictures",
    "Calibration": "calibration",
    "Reader": "reader",
    "annotate": "annotation",
    "load_picture": "pictures",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'vision' has no attribute {name!r}")
    return getattr(import_module(f"vision.{_HOMES[name]}"), name)
