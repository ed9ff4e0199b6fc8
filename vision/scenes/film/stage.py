"""Draws shots. A die at rest is ray-cast where it lies; a moving one is a cut-out, turned."""

import math
from collections.abc import Mapping
from functools import cached_property, lru_cache

import cv2
import numpy as np

from vision.arrays import Array
from vision.colour import NAMED
from vision.dice import Die, Kind, Picture, Rgb
from vision.scenes.camera import Camera, turn
from vision.scenes.dice import DieStyle, Placed, Pose
from vision.scenes.film.cutouts import Figure, cut_die, cut_hand
from vision.scenes.film.shots import Moving, Piece, Point, Shot
from vision.scenes.paint import develop
from vision.scenes.raycast import Lighting
from vision.scenes.tray import TrayStyle, draw_tray

DIE = 16.0
TRAY = TrayStyle(floor=(220, 165))
IVORY: Rgb = (235, 232, 225)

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
        emblems: tuple[tuple[int, int], ...] = (),
    ) -> None:
        """`emblems` are on every die, as in `DieStyle`."""
        self.floor = tray.floor
        self.pixels_a_millimetre = size[0] / _FIELD
        self._camera = Camera.overhead(size, _FIELD)
        self._styles: Mapping[Kind, DieStyle] = {
            Kind.BASE: _make(base, emblems),
            Kind.STRESS: _make(stress, emblems),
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
        x, y = self._camera.project(np.array([*piece.place, DIE])).tolist()
        width = DIE * self._camera.focal / float(self._camera.position[2] - DIE)
        return Die(piece.value, piece.kind, x, y, width, self._styles[piece.kind].body)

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
            figure = self._tumbling(die.piece.kind, int(die.roll % 1 * _POSES_A_TURN))
        body = figure.body.turned(die.spin, 1 + die.height / 120)
        return Figure(figure.shadow, body), self._pixel(die.place)

    def _cut_lying(self, piece: Piece) -> Figure:
        pose = Pose.resting(piece.x, piece.y, piece.value, piece.angle)
        return self._cut(piece.kind, pose.tipped(piece.tilt, piece.angle))

    def _cut_tumbling(self, kind: Kind, step: int) -> Figure:
        rotation = turn(_TUMBLING_AXIS, 2 * math.pi * (step + 0.5) / _POSES_A_TURN)
        return self._cut(kind, Pose(np.array([0, 0, 0.7 * DIE]), rotation))

    def _cut(self, kind: Kind, pose: Pose) -> Figure:
        return cut_die(self._camera, Lighting(), Placed(self._styles[kind], pose))


def _make(body: Rgb, emblems: tuple[tuple[int, int], ...]) -> DieStyle:
    red, green, blue = body
    is_pale = 0.3 * red + 0.6 * green + 0.1 * blue > 130
    ink = (20, 20, 20) if is_pale else (240, 240, 240)
    return DieStyle(body=body, ink=ink, size=DIE, emblems=emblems)
