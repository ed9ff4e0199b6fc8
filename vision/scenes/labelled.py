"""Whole random scenes, with the truth about each die, for training."""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from vision.arrays import Array
from vision.dice import Picture
from vision.scenes.camera import Camera
from vision.scenes.clutter import scatter_one
from vision.scenes.dice import FACE_NORMALS, Placed
from vision.scenes.falls import any_throw
from vision.scenes.grounds import any_ground
from vision.scenes.makes import any_camera, any_lighting, any_style
from vision.scenes.render import NO_DIE, lay_dice
from vision.scenes.spoilers import any_glare, draw_finger, light_unevenly, photograph, whiten

SIDE = 400

_PIP_AREA = np.mgrid[-0.66:0.66:7j, -0.66:0.66:7j].reshape(2, -1).T
_BLINDING = 0.85


@dataclass(frozen=True, eq=False)
class Truth:
    """One die's top face, in pixels."""

    value: int | None
    """None for an emblem or a numeral."""
    centre: Array
    axes: Array
    """Columns: from the centre to the middles of two adjoining edges."""
    lean: Array
    """The face's outward direction, as seen along the ray through it: zero when face on."""
    tilt: float
    stacked: bool
    hidden: float
    """The share of the pips' area that cannot be seen."""
    sides: Array
    """The centres of the side faces that the camera sees."""

    @property
    def width(self) -> float:
        return 2 * float(np.sqrt(abs(np.linalg.det(self.axes))))


@dataclass(frozen=True, eq=False)
class Scene:
    picture: Picture
    die_width: float
    dice: list[Truth]
    clutter: list[tuple[Array, float]]
    """The centre and width of each thing that is not a d6."""
    covered: Array
    """1 where a finger hides the ground."""


def any_scene(rng: Generator) -> Scene:
    die_width = float(np.exp(rng.uniform(np.log(30), np.log(64))))
    camera = any_camera(rng, SIDE, die_width)
    canvas = any_ground(rng, SIDE, die_width)
    mixed = rng.random() < 0.4
    styles = [
        any_style(rng, 16 * rng.uniform(0.65, 1.25) if mixed else 16)
        for _ in range(rng.integers(1, 6))
    ]
    count = int(rng.random() * min(30, 0.5 * (SIDE / die_width) ** 2))
    dice = any_throw(rng, camera, styles, count, rng.choice([0, 0.12, 0.35]))
    clutter = _clutter(rng, canvas, camera, dice, die_width)
    owner = lay_dice(canvas, camera, dice, any_lighting(rng, camera))

    def near_a_die() -> Array:
        if not dice or rng.random() < 0.15:
            return rng.uniform(0, SIDE, 2)
        centre = dice[rng.integers(len(dice))].on_top_face(np.zeros(2))
        return camera.project(centre) + rng.normal(0, 0.35 * die_width, 2)

    covered = np.zeros((SIDE, SIDE), np.float32)
    if rng.random() < 0.2:
        covered = draw_finger(rng, canvas, near_a_die(), die_width * rng.uniform(0.6, 1.5))
    light_unevenly(rng, canvas)
    picture = photograph(rng, canvas, die_width)
    owner[covered > 0.5] = NO_DIE
    for _ in range(rng.integers(1, 4) if rng.random() < 0.2 else 0):
        glare = any_glare(rng, (SIDE, SIDE), near_a_die(), die_width * rng.uniform(0.4, 1.6))
        picture = whiten(picture, glare, adding=rng.random() < 0.5)
        owner[glare > _BLINDING] = NO_DIE
    truths = [_truth(camera, die, owner == index) for index, die in enumerate(dice)]
    return Scene(picture, die_width, truths, clutter, covered)


def _clutter(
    rng: Generator, canvas: Array, camera: Camera, dice: list[Placed], die_width: float
) -> list[tuple[Array, float]]:
    taken = [camera.project(die.pose.centre) for die in dice]
    clutter = []
    for _ in range(rng.integers(1, 9) if rng.random() < 0.6 else 0):
        at, width = rng.uniform(0, SIDE, 2), die_width * rng.uniform(0.7, 1.6)
        if all(np.hypot(*(at - other)) > 0.5 * (width + die_width) for other in taken):
            scatter_one(rng, canvas, at, width)
            taken.append(at)
            clutter.append((at, width))
    return clutter


def _truth(camera: Camera, die: Placed, seen: Array) -> Truth:
    centre = die.on_top_face(np.zeros(2))
    ends = camera.project(die.on_top_face(np.vstack([np.eye(2), -np.eye(2)])))
    sight = (centre - camera.position) / np.linalg.norm(centre - camera.position)
    aslant = die.pose.up - sight * (die.pose.up @ sight)
    columns, rows = np.rint(camera.project(die.on_top_face(_PIP_AREA))).astype(int).T
    visible = seen[rows.clip(0, SIDE - 1), columns.clip(0, SIDE - 1)]
    outwards = FACE_NORMALS @ die.pose.rotation.T
    showing = outwards[(outwards @ sight < -0.12) & (outwards[:, 2] < 0.35)]
    return Truth(
        value=None if die.pose.value in dict(die.style.emblems) else die.pose.value,
        centre=camera.project(centre),
        axes=(ends[:2] - ends[2:]).T / 2,
        lean=camera.axes[:2] @ aslant,
        tilt=die.pose.tilt,
        stacked=bool(die.pose.centre[2] > 0.95 * die.style.size),
        hidden=1 - float(visible.mean()),
        sides=camera.project(die.pose.centre + showing * die.style.size / 2),
    )
