"""What the room and a real camera do to a drawn frame."""

import math
from dataclasses import dataclass
from functools import lru_cache

import cv2
import numpy as np

from vision.dice import Array, Picture
from vision.synthetic.film.shots import Shot

_MAINS_PULSES = 100.3  # a second: twice the mains, and never quite in step with the camera
_READOUT = 0.03  # seconds from a frame's first row to its last
_SPARE_ROWS = 97


@dataclass(frozen=True, slots=True)
class Lens:
    """Faultless unless told otherwise."""

    noise: float = 0.0
    """Grey levels."""
    flicker: float = 0.0
    """The share of the light that comes and goes with the mains, in rolling bands."""
    wobble: float = 0.0
    """Millimetres by which the camera sways."""

    def expose(
        self, picture: Picture, shot: Shot, at: float, pixels_a_millimetre: float
    ) -> Picture:
        """May draw on the picture that it is given."""
        if self.wobble or any(shot.camera):
            sway = self.wobble * np.array([math.sin(11 * at), math.sin(7 * at + 1)])
            across, down = (sway + shot.camera) * pixels_a_millimetre
            twist = self.wobble * math.sin(5 * at) / 300
            move = np.array([[1, -twist, across], [twist, 1, down]])
            size = picture.shape[1::-1]
            picture = np.asarray(cv2.warpAffine(picture, move, size, borderMode=cv2.BORDER_REFLECT))
        if self.flicker or shot.shadow or shot.light != 1:
            cv2.multiply(picture, self._light(picture, shot, at), picture, scale=1 / 128)
        if self.noise:
            first = round(at * 1009) % _SPARE_ROWS
            grain = _grain(picture.shape, self.noise)[first : first + len(picture)]
            cv2.addWeighted(picture, 1, grain, 1, -128, picture)
        return picture

    def _light(self, picture: Picture, shot: Shot, at: float) -> Array:
        """The light on each pixel, 128 being the usual."""
        rows = at + np.linspace(0, _READOUT, 96)[:, None]
        bands = 1 + self.flicker * np.sin(2 * math.pi * _MAINS_PULSES * rows)
        shade = 1 - shot.shadow * np.clip(np.linspace(2.5, -1.5, 32), 0, 1)
        light = cv2.convertScaleAbs(bands * shade, alpha=128 * shot.light)
        return cv2.cvtColor(cv2.resize(light, picture.shape[1::-1]), cv2.COLOR_GRAY2BGR)


@lru_cache(maxsize=4)
def _grain(shape: tuple[int, ...], strength: float) -> Array:
    """A tall sheet of noise about 128, of which each frame takes a different part."""
    sheet = np.random.default_rng(0).standard_normal((shape[0] + _SPARE_ROWS, *shape[1:]), "f")
    return cv2.convertScaleAbs(sheet, alpha=strength, beta=128)
