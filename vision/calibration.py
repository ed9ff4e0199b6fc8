"""Finds the tray in a picture of it empty, and compares later pictures with that one."""

import io
import math
import zipfile
from dataclasses import dataclass, replace
from typing import Self

import cv2
import numpy as np

from vision.dice import Array, Die, Picture
from vision.privacy import blanked, extended, is_a_tray, nearest_kept, size_of, tray_mask
from vision.sampling import Pyramid, resized

_VERSION = 2
"""Version 1 holds the whole frame, and no outline."""
_SMALL_PIXELS = 160 * 120  # A die is then about nine across.
_BLACK_LEVEL = 6  # grey levels added before ratios are taken, against noise in the dark
_EDGE = 0.25  # log of the ratio across two pixels, from which it is an edge and not texture
_FEWEST_EDGES, _ENOUGH_EDGES = 100, 400  # pixels: fewer may all be under dice, and more add nothing
_LIGHT_HAS_CHANGED = 0.12  # log of the gain; taught colours stand a smaller change
_SAME_SHAPE = 0.02  # of the aspect ratio, which covers rounding
_PALED = 0.2  # of the strongest channel, added to all: on vivid felt the weakest is mostly noise
_FLOOR_HUE, _FLOOR_SHADE = 0.13, 1  # log ratios by which one floor varies in colour and in shadow
_SOLID_FLOOR = 0.85  # of its convex hull
_SMALLEST_FLOOR = 0.2  # of the picture


@dataclass(frozen=True, eq=False)
class Comparison:
    """A picture against the empty tray, both small."""

    gains: Array
    """How much brighter each channel has become all over."""
    change: Array
    """What is left at each pixel, as the logarithm of a ratio."""
    camera_moved: bool
    hue: Array
    """Each channel of the empty tray, as a share of the strongest at that pixel."""


@dataclass(frozen=True, eq=False)
class _Edges:
    """Walls and rim, which stay put while dice, hands and shadows come and go."""

    step: int
    """From a pixel's index to that of its neighbour across the edge."""
    places: Array
    rises: Array

    @classmethod
    def of(cls, small: Array, step: int, known: Array) -> Self:
        pixels = small.reshape(-1, 3)
        rises = pixels[2 * step :] - pixels[: -2 * step]
        places = np.flatnonzero((np.abs(rises).max(1) > _EDGE) & known.ravel()[step:-step])
        if step == 1:
            places = places[places % small.shape[1] < small.shape[1] - 2]
        places = places[:: 1 + len(places) // _ENOUGH_EDGES]
        return cls(step, places, rises[places])

    @property
    def are_telling(self) -> bool:
        return len(self.places) > _FEWEST_EDGES

    def are_gone_from(self, small: Array) -> bool:
        pixels = small.reshape(-1, 3)
        rises = pixels[self.places + 2 * self.step] - pixels[self.places]
        gone = (rises * self.rises).sum(1) < (self.rises**2).sum(1) / 3
        return self.are_telling and bool(gone.mean() > 0.5)


@dataclass(frozen=True, eq=False)
class Calibration:
    pyramid: Pyramid
    """It holds the empty picture."""
    outline: Array
    """The corners of the tray's floor, or of the whole picture where no floor stands out."""
    die_width: float | None
    _small: Array
    _edges: tuple[_Edges, ...]
    """Upright ones and level ones: a camera that slides along an edge leaves that as it was."""
    _hue: Array
    _known: Array
    """Where the small picture is the camera's own. Storage keeps nothing outside the tray."""
    _lit: Array
    """For each channel, indices into the small picture where it is bright enough to meter by."""
    earlier_dice: tuple[Die, ...] = ()
    """Dice that were lately thrown, to compare sizes and leans with. They are not stored."""

    @classmethod
    def of(cls, empty: Picture, die_width: float | None = None) -> Self:
        height, width = empty.shape[:2]
        small = _shrunk(empty)
        outline = (_floor(small) + 0.5) * (width / small.shape[1], height / small.shape[0])
        return cls._within(np.ones((height, width), np.uint8), empty, outline, die_width)

    @classmethod
    def _within(cls, mask: Array, empty: Picture, outline: Array, die_width: float | None) -> Self:
        small = _shrunk(empty)
        known = cv2.resize(mask, size_of(small), interpolation=cv2.INTER_NEAREST_EXACT) > 0
        edges = tuple(_Edges.of(small, step, known) for step in (1, small.shape[1]))
        hue = np.exp(small - small.max(2, keepdims=True))
        samples = np.arange(small.size).reshape(small.shape)[::3, ::3][known[::3, ::3]].T
        lit = np.take_along_axis(samples, small.take(samples).argsort(1), 1)
        lit = np.sort(lit[:, lit.shape[1] // 3 :])
        return cls(Pyramid(empty), outline, die_width, small, edges, hue, known, lit)

    @property
    def empty(self) -> Picture:
        return self.pyramid.picture

    @property
    def holds_whole_frame(self) -> bool:
        """False once it has been stored and read back, unless it was stored in format 1."""
        return bool(self._known.all())

    def with_die_width(self, die_width: float) -> Self:
        return replace(self, die_width=die_width)

    def holds(self, places: Array) -> Array:
        """Whether each of these rows of x and y is on the floor."""
        # The outline is convex, so a place inside it is on the same side of every edge.
        corners = self.outline @ (1, 1j)
        edges = np.roll(corners, 1) - corners
        sides = ((places @ (1, 1j) - corners[:, None]) * edges.conj()[:, None]).imag > 0
        return np.asarray(sides.all(0) | ~sides.any(0))

    def scaled_to(self, picture: Picture) -> Self | None:
        """The same view at that picture's size, or None if it has another shape."""
        (height, width), (own_height, own_width) = picture.shape[:2], self.empty.shape[:2]
        zoom = width / own_width
        if abs(height / own_height / zoom - 1) > _SAME_SHAPE:
            return None
        die_width = self.die_width and self.die_width * zoom
        return replace(self, outline=self.outline * zoom, die_width=die_width)

    def compare(self, picture: Picture | Pyramid) -> Comparison:
        small = _logarithm(picture, (self._small.shape[1], self._small.shape[0]))
        change = small - self._small
        lift = _commonest(change.take(self._lit))
        moved = any(edges.are_gone_from(small) for edges in self._edges)
        if not (self.holds_whole_frame or all(edges.are_telling for edges in self._edges)):
            moved = True  # Too little was stored to tell, and a wrong outline would lose dice.
        # Numpy subtracts a whole row several times quicker than a colour from each pixel.
        unlit = change - np.tile(lift, (change.shape[1], 1))
        return Comparison(np.exp(lift), unlit, moved, self._hue)

    def fits(self, picture: Picture) -> bool:
        """Whether camera and light are as they were, whatever lies in the tray."""
        if self.scaled_to(picture) is None:
            return False
        seen = self.compare(picture)
        return not seen.camera_moved and np.abs(np.log(seen.gains)).max() < _LIGHT_HAS_CHANGED

    def tray_in(self, picture: Picture) -> Array | None:
        """The outline in that picture; None if it is no tray's, or the camera has moved."""
        tray = self.scaled_to(picture)
        if tray is None or not is_a_tray(tray.outline, size_of(picture), tray.die_width):
            return None
        return None if tray.compare(picture).camera_moved else tray.outline

    def to_bytes(self) -> bytes:
        """Nothing outside the tray is in them, and no picture at all if no tray was found."""
        mask = _stored_part(size_of(self.empty), self.outline, self.die_width)
        kept = extended(self.empty, nearest_kept(mask)) if mask.any() else blanked(self.empty, mask)
        jpeg = cv2.imencode(".jpg", kept, [cv2.IMWRITE_JPEG_QUALITY, 95])[1]
        packed, width = io.BytesIO(), self.die_width or 0
        np.savez(packed, version=_VERSION, empty=jpeg, outline=self.outline, die_width=width)
        return packed.getvalue()

    @classmethod
    def from_bytes(cls, packed: bytes) -> Self:
        """Raises ValueError if the bytes are damaged, or from a newer release."""
        try:
            stored = np.load(io.BytesIO(packed))
            version, jpeg, die_width = stored["version"], stored["empty"], stored["die_width"]
            outline = stored["outline"] if version == _VERSION else None
        except (EOFError, KeyError, IndexError, ValueError, zipfile.BadZipFile):
            raise ValueError("the calibration is damaged") from None
        if version > _VERSION:
            raise ValueError(f"the calibration has format {version}, from a newer zerotray")
        empty = np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR), np.uint8)
        width = float(die_width) or None
        if outline is None:
            return cls.of(empty, width)
        return cls._within(_stored_part(size_of(empty), outline, width), empty, outline, width)


def _commonest(changes: Array) -> Array:
    """Return the middle of the densest third of each row."""
    if not (third := changes.shape[1] // 3):
        return np.zeros(len(changes), np.float32)
    changes = np.sort(changes)
    densest = np.argmin(changes[:, third:] - changes[:, :-third], 1)
    return np.asarray(changes[np.arange(len(changes)), densest + third // 2])


def _stored_part(size: tuple[int, int], outline: Array, die_width: float | None) -> Array:
    return tray_mask(size, outline if is_a_tray(outline, size, die_width) else None)


def _shrunk(empty: Picture) -> Array:
    height, width = empty.shape[:2]
    zoom = math.sqrt(_SMALL_PIXELS / (height * width))
    return _logarithm(empty, (max(1, round(width * zoom)), max(1, round(height * zoom))))


def _logarithm(picture: Picture | Pyramid, size: tuple[int, int]) -> Array:
    pyramid = picture if isinstance(picture, Pyramid) else Pyramid(picture)
    small = cv2.blur(resized(pyramid.level(pyramid.size[0] / size[0]), size), (3, 3))
    return cv2.log(small.astype(np.float32) + _BLACK_LEVEL)


def _floor(small: Array) -> Array:
    """The patch of one colour round the middle. Shadow changes its brightness, not its hue."""
    height, width = small.shape[:2]
    small = cv2.log(cv2.exp(small) + _PALED * np.exp(small.max(2, keepdims=True)))
    middle = small[height // 5 : height - height // 5, width // 5 : width - width // 5]
    apart = small - np.median(middle.reshape(-1, 3), 0)
    brighter = apart.mean(2)
    alike = (np.abs(apart - brighter[..., None]).max(2) < _FLOOR_HUE) & (
        np.abs(brighter) < _FLOOR_SHADE
    )
    alike = cv2.morphologyEx(alike.view(np.uint8), cv2.MORPH_OPEN, np.ones((3, 3), np.uint8))
    patches = cv2.findContours(alike, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    corners = (0, 0), (width, 0), (width, height), (0, height)
    if patches:
        patch = max(patches, key=cv2.contourArea)
        hull = cv2.convexHull(patch)
        # A floor taken too small would lose dice without a word, so only a plain one is believed.
        solid = cv2.contourArea(patch) > _SOLID_FLOOR * cv2.contourArea(hull)
        central = cv2.pointPolygonTest(hull, (width / 2, height / 2), True) > min(height, width) / 6
        if solid and central and cv2.contourArea(hull) > _SMALLEST_FLOOR * height * width:
            return np.asarray(cv2.approxPolyDP(hull, 0.7, True).reshape(-1, 2), float)
    return np.array([(x - 0.5, y - 0.5) for x, y in corners])
