"""The shapes of numeral dice, and where their numerals go.

Lengths are halves of a die's `size`, so the cube reaches from -1 to 1.
"""

import itertools
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from vision.dice import Array
from vision.nets import POLYHEDRON_REACH, Shape

_RADIUS = 2 * POLYHEDRON_REACH
_GOLDEN = (1 + 5**0.5) / 2
_ON_A_PLANE = 1e-6


@dataclass(frozen=True, eq=False)
class Place:
    """Room for one numeral."""

    face: int
    result: int
    centre: Array
    up: Array


@dataclass(frozen=True, eq=False)
class Solid:
    """The space behind some planes. The first ones are the faces that bear numerals."""

    shape: Shape
    normals: Array
    offsets: Array
    height: float
    """Of a usual numeral."""
    room: float = 1.2
    """The width into which two digits are squeezed."""
    along: float = 0
    """On a pointed d4, how far from a face's middle towards a corner each numeral lies."""

    @cached_property
    def corners(self) -> Array:
        triples = np.array([*itertools.combinations(range(len(self.normals)), 3)])
        triples = triples[np.abs(np.linalg.det(self.normals[triples])) > _ON_A_PLANE]
        points = np.linalg.solve(self.normals[triples], self.offsets[triples][..., None])[..., 0]
        inside = (points @ self.normals.T < self.offsets + _ON_A_PLANE).all(1)
        return np.asarray(np.unique(points[inside].round(9) + 0.0, axis=0))

    @cached_property
    def ups(self) -> Array:
        """For each result, the direction that points up when it is thrown."""
        return -self.normals if self.along else self.normals[: len(self.shape.values)]

    @cached_property
    def places(self) -> tuple[Place, ...]:
        if not self.along:
            return tuple(self._in_the_middle(face) for face in range(len(self.ups)))
        return tuple(self._by_a_corner(*pair) for pair in itertools.permutations(range(4), 2))

    def upright(self, result: int) -> Array:
        """The rotation that brings a result to the top."""
        up = self.ups[result]
        side = _unit(np.cross(up, (0.3, 0.5, 0.8)))
        return np.array([side, np.cross(up, side), up])

    def _in_the_middle(self, face: int) -> Place:
        """Its top points to the furthest corner, or on a square face to an edge."""
        centre = self.normals[face] * self.offsets[face]
        on_face = np.abs((self.corners - centre) @ self.normals[face]) < _ON_A_PLANE
        rim = self.corners[on_face] - centre
        up = rim[np.linalg.norm(rim, axis=1).round(6).argmax()]
        if self.shape is Shape.D6:
            up = np.roll(self.normals[face], 1)
        elif self.shape is Shape.LONG_D4:
            up = np.array([0.0, 1, 0])
        elif self.shape in (Shape.D10, Shape.TENS):
            up = np.array([0, 0, np.sign(centre[2]) * _RADIUS]) - centre
            centre = centre - 0.22 * up  # A kite is widest away from its point.
        return Place(face, face, centre, _unit(up))

    def _by_a_corner(self, face: int, result: int) -> Place:
        middle = self.normals[face] * self.offsets[face]
        outwards = self.ups[result] * _RADIUS - middle
        return Place(face, result, middle + self.along * outwards, _unit(outwards))


def _unit(vectors: Array) -> Array:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=-1, keepdims=True))


def _signed(*points: tuple[float, float, float]) -> Array:
    """The points with every choice of signs, and their axes rolled."""
    signs = np.array([*itertools.product((-1, 1), repeat=3)])
    rolled = [np.roll(point, shift) * signs for point in points for shift in range(3)]
    return np.asarray(np.unique(np.vstack(rolled), axis=0))


def _even(shape: Shape, directions: Array, inside: float, *lettering: float) -> Solid:
    """`inside` is the faces' distance from the centre, as a share of the corners'."""
    return Solid(shape, _unit(directions), np.full(len(directions), inside * _RADIUS), *lettering)


def _long(ends: list[tuple[float, float, float]], offsets: list[float], half: float) -> Solid:
    """A square bar that rolls on its four sides."""
    sides = [(0, 0, 1), (1, 0, 0), (0, 0, -1), (-1, 0, 0)]
    return Solid(Shape.LONG_D4, _unit(np.array(sides + ends)), np.r_[[half] * 4, offsets], 0.85)


_TETRAHEDRON = np.array([(1, 1, 1), (1, -1, -1), (-1, 1, -1), (-1, -1, 1)])
_TENTHS = np.arange(10) * np.pi / 5
_TRAPEZOHEDRON = np.c_[np.cos(_TENTHS), np.sin(_TENTHS), 0.9 * (-1) ** np.arange(10)]
_ARCH = [(float(np.cos(a)), float(np.sin(a))) for a in np.arange(1, 8) * np.pi / 8]

TOP_READ_D4 = _even(Shape.D4, _TETRAHEDRON, 1 / 3, 0.56, 1, 0.42)
BOTTOM_READ_D4 = _even(Shape.D4, _TETRAHEDRON, 1 / 3, 0.46, 1, -0.27)
ARCHED_D4 = _long(
    [*((x, y, 0.0) for x, y in _ARCH), *((0.0, -y, z) for z, y in _ARCH)],
    [0.82 + 0.52 * y for _, y in _ARCH * 2],
    0.82,
)
CRYSTAL_D4 = _long(
    [(x, y, z) for x, z in ((0, 1), (1, 0), (0, -1), (-1, 0)) for y in (-0.9, 0.9)], [1.1] * 8, 0.68
)
D6 = Solid(Shape.D6, _signed((1, 0, 0)).astype(float), np.ones(6), 0.98)
D8 = _even(Shape.D8, _signed((1, 1, 1)), 0.577, 0.78)
D10 = _even(Shape.D10, _TRAPEZOHEDRON, 0.67, 0.68, 0.95)
TENS = _even(Shape.TENS, _TRAPEZOHEDRON, 0.67, 0.6, 0.9)
D12 = _even(Shape.D12, _signed((0, 1, _GOLDEN)), 0.795, 0.7, 0.95)
D20 = _even(Shape.D20, _signed((1, 1, 1), (0, _GOLDEN, 1 / _GOLDEN)), 0.795, 0.5, 0.68)

USUAL_SOLIDS = {solid.shape.sides: solid for solid in (TOP_READ_D4, D6, D8, D10, TENS, D12, D20)}
"""By their number of sides."""
