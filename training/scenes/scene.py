"""Whole random scenes, with the truth about each die, for training."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.random import Generator

from training.scenes.clutter import scatter_one
from training.scenes.degrade import any_glare, draw_finger, light_unevenly, photograph, whiten
from training.scenes.grounds import any_ground
from training.scenes.numeral_styles import any_numeral_style
from training.scenes.numeral_truth import NumeralTruth, numeral_truth
from training.scenes.styles import any_camera, any_lighting, any_style
from training.scenes.throws import any_throw
from vision.dice import MOST_DICE, Array, Picture
from vision.nets import Shape
from vision.synthetic.camera import Camera
from vision.synthetic.dice import FACE_NORMALS, DieStyle, Placed
from vision.synthetic.paint import any_colour
from vision.synthetic.render import NO_DIE, lay_dice

SIDE, _SIDE_FOR_NUMERALS = 400, 560

_PIP_AREA = np.mgrid[-0.66:0.66:7j, -0.66:0.66:7j].reshape(2, -1).T
_BLINDING = 0.85  # share of white from glare at which no pip shows
_ON_EDGE, _ON_CORNER = 30, 45  # degrees of tilt over which a die ceases to have one top face


@dataclass(frozen=True, eq=False)
class Truth:
    """One cube's top face, in pixels."""

    value: int | None
    """None for an emblem or a numeral."""
    pips: bool
    """False for a numeral die, which has a `NumeralTruth` too."""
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
    """The cubes."""
    numeral_dice: list[NumeralTruth]
    clutter: list[tuple[Array, float]]
    """The centre and width of each thing that is no die."""
    covered: Array
    """1 where a finger hides the ground."""

    @property
    def side(self) -> int:
        return len(self.picture)

    def holds(self, place: Array, margin: float) -> bool:
        return bool(np.abs(place - self.side / 2).max() < self.side / 2 - margin)

    @property
    def polyhedra(self) -> list[NumeralTruth]:
        return [die for die in self.numeral_dice if die.shape is not Shape.D6]


def any_scene(rng: Generator, numerals: bool = False) -> Scene:
    """A scene of `numerals` is closer and fuller. Any other has a numeral die now and then."""
    side, *widths = (_SIDE_FOR_NUMERALS, 52, 92) if numerals else (SIDE, 30, 64)
    die_width = float(np.exp(rng.uniform(*np.log(widths))))
    in_a_tray = rng.random() < (0.55 if numerals else 0.3)
    camera = any_camera(rng, side, die_width, overhead=in_a_tray)
    styles = _styles(rng, numerals)
    felt = any_colour(rng) if in_a_tray else None
    if rng.random() < 0.1:
        felt = styles[0].body
    canvas = any_ground(rng, side, die_width, felt)
    count = int(rng.random() * min(30, 0.5 * (side / die_width) ** 2))
    mishaps, square_stacks = (0.4, 0.75) if in_a_tray else (rng.choice([0, 0.15, 0.4]), 0.35)
    if numerals:
        count = min(MOST_DICE, int(1.2 * (side / die_width) ** 2)) if rng.random() < 0.92 else 2
        mishaps, square_stacks = 0.07, 0
    dice = any_throw(rng, camera, styles, count, mishaps, square_stacks)
    clutter = _clutter(rng, canvas, camera, dice, die_width)
    owner = lay_dice(canvas, camera, dice, any_lighting(rng, camera))

    def near_a_die() -> Array:
        if not dice or rng.random() < 0.15:
            return rng.uniform(0, side, 2)
        centre = dice[rng.integers(len(dice))].on_top_face(np.zeros(2))
        return camera.project(centre) + rng.normal(0, 0.35 * die_width, 2)

    covered = np.zeros((side, side), np.float32)
    if rng.random() < 0.2:
        covered = draw_finger(rng, canvas, near_a_die(), die_width * rng.uniform(0.6, 1.5))
    light_unevenly(rng, canvas)
    picture = photograph(rng, canvas, die_width, gently=numerals and rng.random() < 0.75)
    owner[covered > 0.5] = NO_DIE
    for _ in range(rng.integers(1, 4) if rng.random() < 0.2 else 0):
        glare = any_glare(rng, (side, side), near_a_die(), die_width * rng.uniform(0.4, 1.6))
        picture = whiten(picture, glare, adding=rng.random() < 0.5)
        owner[glare > _BLINDING] = NO_DIE
    cubes = [n for n, die in enumerate(dice) if die.sides == 6]
    numeral_dice = [
        numeral_truth(camera, die, die.style.numerals, owner == n)
        for n, die in enumerate(dice)
        if die.style.numerals
    ]
    truths = [_truth(camera, dice, n, owner) for n in cubes]
    return Scene(picture, die_width, truths, numeral_dice, clutter, covered)


def _styles(rng: Generator, numerals: bool) -> list[DieStyle]:
    mixed = numerals or rng.random() < 0.4
    with_pips = int(rng.random() < 0.5) if numerals else int(rng.integers(1, 6))
    with_numerals = 9 if numerals else int(rng.choice([0, 0, 0, 1, 3]))
    makers = [any_style] * with_pips + [any_numeral_style] * with_numerals
    return [make(rng, 16 * rng.uniform(0.72, 1.2) if mixed else 16) for make in makers]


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
        at, width = rng.uniform(0, len(canvas), 2), die_width * rng.uniform(0.7, 1.6)
        if all(np.hypot(*(at - other)) > 0.5 * (width + die_width) for other in taken):
            scatter_one(rng, canvas, at, width)
            taken.append(at)
            clutter.append((at, width))
    return clutter


def _holds_up(lower: Placed, upper: Placed) -> bool:
    across, along, up = (upper.pose.centre - lower.pose.centre) / lower.style.size
    return bool(up > 0.2 and np.hypot(across, along) < 1.05)


def _truth(camera: Camera, dice: list[Placed], index: int, owner: Array) -> Truth:
    die = dice[index]
    pips = die.style.numerals is None
    centre = die.on_top_face(np.zeros(2))
    ends = camera.project(die.on_top_face(np.vstack([np.eye(2), -np.eye(2)])))
    sight = (centre - camera.position) / np.linalg.norm(centre - camera.position)
    aslant = die.pose.up - sight * (die.pose.up @ sight)
    columns, rows = np.rint(camera.project(die.on_top_face(_PIP_AREA))).astype(int).T
    visible = owner[rows.clip(0, len(owner) - 1), columns.clip(0, len(owner) - 1)] == index
    outwards = FACE_NORMALS @ die.pose.rotation.T
    showing = outwards[(outwards @ sight < -0.12) & (outwards[:, 2] < 0.35)]
    axes = (ends[:2] - ends[2:]).T / 2
    stacked = bool(die.pose.centre[2] > 0.95 * die.style.size)
    under = [n for n, other in enumerate(dice) if stacked and _holds_up(other, die)]
    # A die on its corner shows three faces alike, so it is marked in its middle.
    cornered = np.clip((die.pose.tilt - _ON_EDGE) / (_ON_CORNER - _ON_EDGE), 0, 1)
    return Truth(
        value=die.value if pips and die.value not in dict(die.style.emblems) else None,
        pips=pips,
        centre=camera.project(centre + cornered * (die.pose.centre - centre)),
        axes=axes,
        lean=camera.axes[:2] @ aslant,
        tilt=die.pose.tilt,
        stacked=stacked,
        beneath=sum(np.count_nonzero(owner == n) for n in under) / (4 * abs(np.linalg.det(axes))),
        hidden=1 - float(visible.mean()),
        sides=camera.project(die.pose.centre + showing * die.style.size / 2),
    )
