"""Whole random scenes, with the truth about each die, for training."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.random import Generator

from training.scenes.clutter import scatter_one, scatter_polyhedron
from training.scenes.degrade import any_glare, draw_finger, light_unevenly, photograph, whiten
from training.scenes.grounds import any_ground
from training.scenes.styles import any_camera, any_lighting, any_style
from training.scenes.throws import any_throw
from vision.dice import Array, Picture
from vision.synthetic.camera import Camera
from vision.synthetic.dice import FACE_NORMALS, Placed
from vision.synthetic.paint import any_colour
from vision.synthetic.render import NO_DIE, lay_dice

SIDE = 400

_PIP_AREA = np.mgrid[-0.66:0.66:7j, -0.66:0.66:7j].reshape(2, -1).T
_BLINDING = 0.85  # share of white from glare at which no pip shows
_ON_EDGE, _ON_CORNER = 30, 45  # degrees of tilt over which a die ceases to have one top face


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
    beneath: float
    """How much shows of the dice under a stacked one, in areas of its face."""
    hidden: float
    """The share of the pips' area that cannot be seen."""
    sides: Array
    """The centres of the side faces that the camera sees."""

    @cached_property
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
    in_a_tray = rng.random() < 0.3
    camera = any_camera(rng, SIDE, die_width, overhead=in_a_tray)
    mixed = rng.random() < 0.4
    styles = [
        any_style(rng, 16 * rng.uniform(0.65, 1.25) if mixed else 16)
        for _ in range(rng.integers(1, 6))
    ]
    felt = any_colour(rng) if in_a_tray else None
    if rng.random() < 0.1:
        felt = styles[0].body
    canvas = any_ground(rng, SIDE, die_width, felt)
    count = int(rng.random() * min(30, 0.5 * (SIDE / die_width) ** 2))
    mishaps, square_stacks = (0.4, 0.75) if in_a_tray else (rng.choice([0, 0.15, 0.4]), 0.35)
    dice = any_throw(rng, camera, styles, count, mishaps, square_stacks)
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
    truths = [_truth(camera, dice, index, owner) for index in range(len(dice))]
    return Scene(picture, die_width, truths, clutter, covered)


def _clutter(
    rng: Generator,
    canvas: Array,
    camera: Camera,
    dice: list[Placed],
    die_width: float,
) -> list[tuple[Array, float]]:
    taken = [camera.project(die.pose.centre) for die in dice]
    clutter = []
    for _ in range(rng.integers(1, 9) if rng.random() < 0.6 else 0):
        at, width = rng.uniform(0, SIDE, 2), die_width * rng.uniform(0.7, 1.6)
        if all(np.hypot(*(at - other)) > 0.5 * (width + die_width) for other in taken):
            if rng.random() < 0.4:
                scatter_polyhedron(rng, canvas, at, width)
            else:
                scatter_one(rng, canvas, at, width)
            taken.append(at)
            clutter.append((at, width))
    return clutter


def _holds_up(lower: Placed, upper: Placed) -> bool:
    across, along, up = (upper.pose.centre - lower.pose.centre) / lower.style.size
    return bool(up > 0.2 and np.hypot(across, along) < 1.05)


def _truth(camera: Camera, dice: list[Placed], index: int, owner: Array) -> Truth:
    die = dice[index]
    centre = die.on_top_face(np.zeros(2))
    ends = camera.project(die.on_top_face(np.vstack([np.eye(2), -np.eye(2)])))
    sight = (centre - camera.position) / np.linalg.norm(centre - camera.position)
    aslant = die.pose.up - sight * (die.pose.up @ sight)
    columns, rows = np.rint(camera.project(die.on_top_face(_PIP_AREA))).astype(int).T
    visible = owner[rows.clip(0, SIDE - 1), columns.clip(0, SIDE - 1)] == index
    outwards = FACE_NORMALS @ die.pose.rotation.T
    showing = outwards[(outwards @ sight < -0.12) & (outwards[:, 2] < 0.35)]
    axes = (ends[:2] - ends[2:]).T / 2
    stacked = bool(die.pose.centre[2] > 0.95 * die.style.size)
    under = [n for n, other in enumerate(dice) if stacked and _holds_up(other, die)]
    # A die on its corner shows three faces alike, so it is marked in its middle.
    cornered = np.clip((die.pose.tilt - _ON_EDGE) / (_ON_CORNER - _ON_EDGE), 0, 1)
    return Truth(
        value=None if die.pose.value in dict(die.style.emblems) else die.pose.value,
        centre=camera.project(centre + cornered * (die.pose.centre - centre)),
        axes=axes,
        lean=camera.axes[:2] @ aslant,
        tilt=die.pose.tilt,
        stacked=stacked,
        beneath=sum(np.count_nonzero(owner == n) for n in under) / (4 * abs(np.linalg.det(axes))),
        hidden=1 - float(visible.mean()),
        sides=camera.project(die.pose.centre + showing * die.style.size / 2),
    )
