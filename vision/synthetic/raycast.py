"""Draws one die by casting a ray through each of its pixels.

Vectors are 3 x height x width, in the die's own axes, where it reaches from -1 to 1.
"""

from dataclasses import dataclass
from functools import lru_cache

import cv2
import numpy as np

from vision.dice import Array
from vision.faces.pips import LAYOUTS
from vision.synthetic.camera import Box, Camera
from vision.synthetic.dice import FACE_NORMALS, DieStyle, Placed
from vision.synthetic.emblems import emblem, imprint
from vision.synthetic.paint import linear
from vision.synthetic.polyhedron import Surface, marbled, polyhedron_surface

_TEXELS = 64
_MARCHING_STEPS = 4


@dataclass(frozen=True)
class Lamp:
    position: tuple[float, float, float] = (-140, 160, 320)
    power: float = 0.6
    breadth: float = 0.2
    """Its radius in radians: a broad lamp gives soft shadows and wide, faint glints."""
    tube: tuple[float, float, float] = (0, 0, 0)
    """The way that a strip light runs. The nearer its length to 1, the longer the strip."""


@dataclass(frozen=True)
class Lighting:
    lamps: tuple[Lamp, ...] = (Lamp(),)
    ambient: float = 0.4
    bounce: float = 0.35
    """How much of the ambient light comes back up from the floor."""


@dataclass(frozen=True, eq=False)
class Sprite:
    box: Box
    colour: Array
    cover: Array
    depth: Array


def draw_die(camera: Camera, lighting: Lighting, die: Placed) -> Sprite | None:
    """None if the die is out of the picture."""
    box = camera.box_round(camera.project(die.corners()), 1)
    if box is None:
        return None
    style, half = die.style, die.style.size / 2

    def own(point: Array) -> Array:
        return np.asarray((point - die.pose.centre) @ die.pose.rotation / half, np.float32)

    eye = own(camera.position)[:, None, None]
    ray = np.tensordot(die.pose.rotation.T.astype(np.float32), camera.rays(box), 1)
    if style.numerals:
        surface = polyhedron_surface(camera, box, die, eye, ray, style.numerals)
    else:
        surface = _cube_surface(camera, die, eye, ray)
    point, normal = surface.point, surface.normal
    up = die.pose.rotation[2].astype(np.float32)[:, None, None]
    lamps = [(lamp, own(np.array(lamp.position))[:, None, None]) for lamp in lighting.lamps]

    facing = _dot(normal, ray)
    mirror = ray - 2 * facing * normal
    glancing = np.clip(1 + facing, 0, 1)
    sheen = style.gloss * (0.04 * style.mirror + 0.4 * glancing * np.square(glancing * glancing))
    sky = (0.5 + 0.5 * _dot(normal, up)) * (1 - lighting.bounce) + lighting.bounce
    # Little light reaches the foot of a side, and the bottom of a pip.
    shelter = np.clip(0.8 + 0.3 * _dot(point, up), 0.4, 1) * (1 - 0.25 * style.dimple * surface.ink)
    light = lighting.ambient * sky * shelter
    shine = lighting.ambient * 0.5 * sky
    for lamp, position in lamps:
        towards = _unit(position - point)
        wrap = 0.1 + 0.5 * style.clearness
        light = light + lamp.power * np.maximum(_dot(normal, towards) + wrap, 0) / (1 + wrap)
        blur = lamp.breadth**2 + 0.12 * (1 - style.gloss) ** 2
        tube = (np.array(lamp.tube) @ die.pose.rotation).astype(np.float32)[:, None, None]
        astray = mirror - towards
        off = np.minimum((_dot(astray, astray) - _dot(astray, tube) ** 2) / blur, 6)
        shine = shine + lamp.power * min(0.7 / blur, 40) * np.exp(-off * off)
    if style.numerals and style.numerals.metal:
        light = light + style.numerals.metal * (0.5 * shine + 0.1 - 0.7 * light)
    colour = (surface.albedo * light + sheen * shine).astype(np.float32)
    if style.ripple:
        colour += _ceiling_lights(die, mirror, surface.ink)
    return Sprite(box, cv2.merge(list(colour)), surface.cover, surface.depth * half)


def _cube_surface(camera: Camera, die: Placed, eye: Array, ray: Array) -> Surface:
    depth, miss = _march(die.style, eye, ray)
    point = eye + depth * ray
    normal, marks = _normal(die.style, point), _marks(die.style, point)
    albedo = _albedo(die, point, marks, ray - 0.6 * normal)
    pixel = float(np.linalg.norm(eye)) / camera.focal
    cover = np.clip(1.15 - miss / pixel, 0, 1).astype(np.float32)
    return Surface(depth, cover, point, _unit(normal + marks[4:]), albedo, marks[3])


def _ceiling_lights(die: Placed, mirror: Array, ink: Array) -> Array:
    """Strips overhead, which a polished face shows as thin bright curls round its pips."""
    rng = np.random.default_rng(die.grain)
    overhead = np.array([plane[plane.shape[0] // 2, plane.shape[1] // 2] for plane in mirror])
    up = die.pose.rotation[2]
    overhead = up if overhead @ up < 0.9 else (overhead + up) / 2
    glints = np.zeros_like(ink)
    for _ in range(rng.integers(1, 4)):
        middle = overhead + rng.normal(0, 0.8 * die.style.ripple, 3)
        astray = mirror - (middle / np.linalg.norm(middle)).astype(np.float32)[:, None, None]
        across = np.cross(up, rng.normal(size=3)).astype(np.float32)
        aside = _dot(astray, across[:, None, None] / np.linalg.norm(across))
        away = np.sqrt(_dot(astray, astray))
        if rng.random() < 0.4:
            aside = away - die.style.ripple * rng.uniform(0.5, 1.8)
        thin, long = die.style.ripple * rng.uniform((0.1, 1.2), (0.35, 4)).astype(np.float32)
        reach = np.minimum((aside / thin) ** 2 + (away / long) ** 4, 20)
        glints += np.exp(-reach) * rng.uniform(0.1, 0.8)
    return np.asarray(glints * (1 - 0.8 * ink))


def _dot(one: Array, other: Array) -> Array:
    return np.asarray(one[0] * other[0] + one[1] * other[1] + one[2] * other[2])


def _unit(vectors: Array) -> Array:
    return np.asarray(vectors / np.sqrt(_dot(vectors, vectors) + 1e-12))


def _distances(style: DieStyle, point: Array) -> tuple[Array, Array]:
    """How far outside the round-edged cube, and outside the ball, each point lies."""
    beyond = np.maximum(np.abs(point) - (1 - style.edge), 0)
    return np.sqrt(_dot(beyond, beyond)) - style.edge, np.sqrt(_dot(point, point)) - style.ball


def _march(style: DieStyle, eye: Array, ray: Array) -> tuple[Array, Array]:
    """Where each ray comes nearest the die, and by how much it misses."""
    slowness = 1 / (ray + 1e-9)
    enter = (-eye * slowness - np.abs(slowness)).max(0)
    leave = (-eye * slowness + np.abs(slowness)).min(0)
    nearest = -_dot(eye, ray)
    aside = eye + nearest * ray
    chord = np.sqrt(np.maximum(style.ball**2 - _dot(aside, aside), 0))
    depth = np.maximum(np.minimum(enter, (enter + leave) / 2), nearest - chord)
    best, miss = depth, np.full_like(depth, np.inf)
    for _ in range(_MARCHING_STEPS):
        gap = np.maximum(*_distances(style, eye + depth * ray))
        best, miss = np.where(gap < miss, depth, best), np.minimum(gap, miss)
        depth = depth + 1.4 * gap
    return best, miss


def _normal(style: DieStyle, point: Array) -> Array:
    cube, ball = _distances(style, point)
    flat = _unit(np.maximum(np.abs(point) - (1 - style.edge), 0) * np.sign(point))
    trimmed = np.clip(0.5 + (ball - cube) * 12, 0, 1)
    return _unit(flat + trimmed * (_unit(point) - flat))


def _marks(style: DieStyle, point: Array) -> Array:
    """Ink colour (3), ink cover (1) and the slope of the hollow (3) at each point."""
    x, y, z = point
    on_x = np.abs(x) > np.maximum(np.abs(y), np.abs(z))
    on_y = ~on_x & (np.abs(y) > np.abs(z))
    face = np.where(on_x, 4 - 3 * (x > 0), np.where(on_y, 3 - (y > 0), 5 - 5 * (z > 0)))
    across, along = np.where(on_x, y, np.where(on_y, z, x)), np.where(on_x, z, np.where(on_y, x, y))
    column = (np.clip(across, -0.97, 0.97) + 1) * _TEXELS / 2 - 0.5
    row = (np.clip(along, -0.97, 0.97) + 1 + 2 * face) * _TEXELS / 2 - 0.5
    where = column.astype(np.float32), row.astype(np.float32)
    layers = [cv2.remap(sheet, *where, cv2.INTER_LINEAR) for sheet in _atlas(style)]
    return np.ascontiguousarray(np.concatenate(layers, 2).transpose(2, 0, 1))


@lru_cache(maxsize=16)
def _atlas(style: DieStyle) -> tuple[Array, Array]:
    """The six faces, one above another: ink colour with its cover, and the hollows' slopes."""
    grid = (np.arange(_TEXELS, dtype=np.float32) + 0.5) * 2 / _TEXELS - 1
    inked = np.zeros((6, _TEXELS, _TEXELS, 4), np.float32)
    slopes = np.zeros((6, _TEXELS, _TEXELS, 3), np.float32)
    emblems = dict(style.emblems)
    for value, layout in LAYOUTS.items():
        ink, slope = inked[value - 1], slopes[value - 1]
        pip_colour = linear({1: style.ace_ink, 4: style.four_ink}.get(value) or style.ink)
        ink[..., :3] = pip_colour
        if value in emblems:
            stencil = cv2.resize(
                emblem(emblems[value]), ink.shape[:2], interpolation=cv2.INTER_AREA
            )
            ink[..., 3] = stencil / 255
            continue
        if style.imprint:
            stencil, colour = imprint(style.imprint + value)
            ink[..., 3] = cv2.resize(stencil, ink.shape[:2], interpolation=cv2.INTER_AREA) / 255
            ink[..., :3] = np.where(ink[..., 3:] > 0, linear(colour or style.ink), ink[..., :3])
        radius = min(style.pip * (style.ace if value == 1 else 1), 0.42)
        axis = int(np.abs(FACE_NORMALS[value - 1]).argmax())
        squeeze = {2: style.two, 6: style.six}.get(value, (1, 1))
        for x, y in np.array(layout) * style.spread * squeeze:
            across, along = (grid - float(x))[None] / radius, (grid - float(y))[:, None] / radius
            reach = np.hypot(across, along)
            cover = np.clip((1 - reach) * radius * _TEXELS / 2 + 0.5, 0, 1)
            ink[cover > 0, :3] = pip_colour
            ink[..., 3] = np.maximum(ink[..., 3], cover)
            sinking = style.dimple * cover + style.ripple * np.exp(-0.35 * reach * reach)
            slope[..., (axis + 1) % 3] -= sinking * across
            slope[..., (axis + 2) % 3] -= sinking * along
        slope[..., (axis + 1) % 3] += style.ripple * grid[None] ** 3
        slope[..., (axis + 2) % 3] += style.ripple * grid[:, None] ** 3
    return inked.reshape(-1, _TEXELS, 4), slopes.reshape(-1, _TEXELS, 3)


def _albedo(die: Placed, point: Array, marks: Array, bent_ray: Array) -> Array:
    style, body = die.style, marbled(die, point)
    if style.clearness:
        through = ((np.sign(bent_ray) - point) / (bent_ray + 1e-9)).min(0)
        far_pips = cv2.blur(_marks(style, point + through * bent_ray)[3], (3, 3))
        depth = np.clip(through / 2, 0, 1.3)
        body = body * (1 + style.clearness * (0.5 - depth))
        body = body + style.clearness * far_pips * (0.9 * body + 0.06 * marks[:3])
    return np.asarray(body + marks[3] * (marks[:3] - body))
