"""Draws shots. A die at rest is ray-cast where it lies; a moving one is a cut-out, turned."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Self

import cv2
import numpy as np

from vision.colours.shades import NAMED
from vision.dice import Array, Die, Kind, Picture, Rgb
from vision.synthetic.camera import Camera, turn
from vision.synthetic.dice import DieStyle, Placed, Pose
from vision.synthetic.film.shots import Moving, Piece, Point, Shot
from vision.synthetic.numerals import Numerals
from vision.synthetic.paint import develop, linear, soften
from vision.synthetic.raycast import Lighting, draw_die
from vision.synthetic.render import cast_shadow
from vision.synthetic.solids import USUAL_SOLIDS
from vision.synthetic.tray import TrayStyle, draw_tray

# From, to and thickness, in millimetres from the middle of the palm with y towards the wrist.
_HAND = (
    ((0, 40), (8, 200), 58),
    ((-12, -8), (-10, 18), 62),
    ((14, -8), (10, 18), 58),
    ((-32, -25), (-41, -98), 19),
    ((-10, -30), (-13, -112), 20),
    ((12, -30), (14, -105), 19),
    ((33, -20), (42, -80), 17),
    ((-30, 22), (-76, -22), 22),
)
_HAND_BOX = (-110, -140, 85, 255)


@dataclass(frozen=True, slots=True, eq=False)
class Cutout:
    """Pasting multiplies what is there by `keep` and adds `paint`; a shadow has no paint."""

    keep: Array
    paint: Array | None
    pivot: tuple[float, float]
    """The pixel of it that goes on the place it is pasted at."""

    def turned(self, angle: float, scale: float) -> Self:
        if angle == 0 and scale == 1:
            return self
        move = cv2.getRotationMatrix2D(self.pivot, math.degrees(angle), scale)
        size = self.keep.shape[1::-1]
        keep = cv2.warpAffine(self.keep, move, size, borderValue=(255, 255, 255))
        paint = None if self.paint is None else cv2.warpAffine(self.paint, move, size)
        return replace(self, keep=keep, paint=paint)

    def paste(self, picture: Picture, at: Array) -> None:
        left, top = (round(place - pivot) for place, pivot in zip(at, self.pivot, strict=True))
        height, width = self.keep.shape[:2]
        window = picture[max(top, 0) : max(top + height, 0), max(left, 0) : max(left + width, 0)]
        if window.size:
            down, across = max(-top, 0), max(-left, 0)
            part = np.s_[down : down + window.shape[0], across : across + window.shape[1]]
            kept = cv2.multiply(window, self.keep[part], scale=1 / 255)
            window[:] = kept if self.paint is None else cv2.add(kept, self.paint[part])


@dataclass(frozen=True, slots=True)
class Figure:
    shadow: Cutout
    body: Cutout


def cut_die(camera: Camera, lighting: Lighting, die: Placed) -> Figure:
    """The die as this camera sees it where it is. Its pivot is its centre."""
    centre = camera.project(die.pose.centre)
    reach = round(1.3 * die.style.size * camera.focal / camera.position[2])
    left, top = np.rint(centre) - reach
    crop = replace(
        camera, size=(2 * reach,) * 2, centre=(camera.centre[0] - left, camera.centre[1] - top)
    )
    light = np.ones((2 * reach, 2 * reach, 3), np.float32)
    cast_shadow(light, crop, lighting, die)
    colour, cover = np.zeros_like(light), np.zeros(light.shape[:2], np.float32)
    if sprite := draw_die(crop, lighting, die):
        window = np.s_[sprite.box[1] : sprite.box[3], sprite.box[0] : sprite.box[2]]
        colour[window], cover[window] = sprite.colour, sprite.cover
    return _figure(light, colour, cover, (centre[0] - left, centre[1] - top))


def cut_hand(pixels_a_millimetre: float, skin: Rgb) -> Figure:
    left, top, right, bottom = (round(side * pixels_a_millimetre) for side in _HAND_BOX)
    cover = np.zeros((bottom - top, right - left), np.float32)
    for start, end, thickness in _HAND:
        ends = np.rint(np.array([start, end]) * pixels_a_millimetre - (left, top)).astype(int)
        first, last = ends.tolist()
        cv2.line(cover, first, last, (1.0,), round(thickness * pixels_a_millimetre))
    rounded = soften(cover, 6 * pixels_a_millimetre)
    fallen = np.roll(rounded, round(9 * pixels_a_millimetre), (0, 1))
    light = cv2.merge([1 - 0.55 * fallen] * 3)
    colour = (0.25 + 0.75 * rounded)[..., None] * linear(skin)
    return _figure(light, colour, soften(cover, 0.5 * pixels_a_millimetre), (-left, -top))


def _figure(light: Array, colour: Array, cover: Array, pivot: tuple[float, float]) -> Figure:
    covered = cv2.merge([cv2.convertScaleAbs(cover, alpha=255)] * 3)
    paint = cv2.multiply(develop(colour), covered, scale=1 / 255)
    return Figure(Cutout(develop(light), None, pivot), Cutout(255 - covered, paint, pivot))


Emblems = tuple[tuple[int, int], ...]

DIE = 16.0
TRAY = TrayStyle(floor=(220, 165))
IVORY: Rgb = (235, 232, 225)

_OTHER_COLOURS = {Kind.SKILL: "green", Kind.GEAR: "black", Kind.ARTIFACT: "blue"}
_FIELD = 280.0
_POSES_A_TURN = 11
_TUMBLING_AXIS = (0.25, 1.0, 0.2)


class Stage:
    """The tray, its lamp and its dice. It keeps what it has drawn, so films should share one."""

    def __init__(
        self,
        size: tuple[int, int] = (640, 480),
        base: Rgb = IVORY,
        stress: Rgb = NAMED["yellow"],
        tray: TrayStyle = TRAY,
        skin: Rgb = (205, 150, 125),
        emblems: Emblems = (),
        kinds: Mapping[Kind, tuple[Rgb, Emblems]] | None = None,
    ) -> None:
        """`emblems` are on every die, as in `DieStyle`. `kinds` gives some kinds their own look."""
        self.floor = tray.floor
        self.pixels_a_millimetre = size[0] / _FIELD
        self._camera = Camera.overhead(size, _FIELD)
        self._styles: Mapping[Kind, DieStyle] = {
            Kind.BASE: _make(base, emblems),
            Kind.STRESS: _make(stress, emblems),
            **{kind: _make(NAMED[colour], emblems) for kind, colour in _OTHER_COLOURS.items()},
            **{kind: _make(*look) for kind, look in (kinds or {}).items()},
        }
        self._empty = develop(draw_tray(self._camera, tray))
        self._skin = skin
        self._lying = lru_cache(maxsize=128)(self._cut_lying)
        self._tumbling = lru_cache(maxsize=None)(self._cut_tumbling)

    def draw(self, shot: Shot) -> Picture:
        picture = self._empty.copy()
        dice = [(self._lying(piece), self._pixel(piece.place)) for piece in shot.lying]
        dice += [self._posed(die) for die in sorted(shot.moving, key=lambda die: die.height)]
        layers = [dice]
        if shot.hand is not None:
            layers += [[(self._hand, self._pixel(shot.hand))], [*map(self._posed, shot.held)]]
        for layer in layers:
            for figure, at in layer:
                figure.shadow.paste(picture, at)
            for figure, at in layer:
                figure.body.paste(picture, at)
        return picture

    def truth(self, piece: Piece) -> Die:
        """What a faultless reader would report."""
        top = DIE if piece.sides == 6 else float(self._resting(piece).corners()[:, 2].max())
        x, y = self._camera.project(np.array([*piece.place, top])).tolist()
        width = DIE * self._camera.focal / float(self._camera.position[2] - DIE)
        die = Die(piece.value, piece.kind, x, y, width, self._styles[piece.kind].body)
        return replace(die, sides=piece.sides, numerals=piece.sides != 6)

    def covered(self, piece: Piece, hand: Point) -> float:
        """The share of a lying die that a hand in this place hides."""
        die, body = self.truth(piece), self._hand.body
        x, y = (np.array([die.x, die.y]) - self._pixel(hand) + body.pivot).tolist()
        padded = cv2.copyMakeBorder(body.keep, 1, 1, 1, 1, cv2.BORDER_CONSTANT, value=(255,) * 3)
        return 1 - float(cv2.getRectSubPix(padded, (round(die.width),) * 2, (x, y)).mean()) / 255

    @cached_property
    def _hand(self) -> Figure:
        return cut_hand(self.pixels_a_millimetre, self._skin)

    def _pixel(self, place: Point) -> Array:
        return self._camera.project(np.array([*place, DIE / 2]))

    def _posed(self, die: Moving) -> tuple[Figure, Array]:
        if die.roll is None:
            figure = self._lying(die.piece)
        else:
            figure = self._tumbling(
                die.piece.kind, die.piece.sides, int(die.roll % 1 * _POSES_A_TURN)
            )
        body = figure.body.turned(die.spin, 1 + die.height / 120)
        return Figure(figure.shadow, body), self._pixel(die.place)

    def _cut_lying(self, piece: Piece) -> Figure:
        axis = (-math.sin(piece.angle), math.cos(piece.angle), 0)
        return self._cut(self._resting(piece).turned(turn(axis, piece.tilt)))

    def _cut_tumbling(self, kind: Kind, sides: int, step: int) -> Figure:
        rotation = turn(_TUMBLING_AXIS, 2 * math.pi * (step + 0.5) / _POSES_A_TURN)
        pose = Pose(np.array([0, 0, 0.7 * DIE]), rotation)
        return self._cut(Placed(self._style(kind, sides), pose))

    def _cut(self, die: Placed) -> Figure:
        return cut_die(self._camera, Lighting(), die)

    def _resting(self, piece: Piece) -> Placed:
        style = self._style(piece.kind, piece.sides)
        return Placed.resting(style, piece.x, piece.y, piece.value, piece.angle)

    def _style(self, kind: Kind, sides: int) -> DieStyle:
        style = self._styles[kind]
        return style if sides == 6 else replace(style, numerals=Numerals(USUAL_SOLIDS[sides]))


def _make(body: Rgb, emblems: Emblems) -> DieStyle:
    red, green, blue = body
    is_pale = 0.3 * red + 0.6 * green + 0.1 * blue > 130
    ink = (20, 20, 20) if is_pale else (240, 240, 240)
    return DieStyle(body=body, ink=ink, size=DIE, emblems=emblems)
