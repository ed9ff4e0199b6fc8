"""Finds what each ray meets on a numeral die: its face, its rounded edges and its ink.

Vectors are 3 x height x width, in the die's own axes.
"""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from vision.dice import Array
from vision.synthetic.camera import Box, Camera
from vision.synthetic.dice import Placed
from vision.synthetic.emblems import emblem
from vision.synthetic.numerals import DIGIT_HEIGHT, STENCIL, Numerals, stencil_of
from vision.synthetic.paint import cloud, linear

_EDGE_BLEND = 0.12  # of `DieStyle.edge`: how far from an edge its two faces' directions mix
_GRAZING = 0.08  # cosine to the ray, under which a numeral is too thin to draw
_SUBPIXEL_BITS = 4


@dataclass(frozen=True, eq=False)
class Surface:
    depth: Array
    cover: Array
    point: Array
    normal: Array
    albedo: Array
    ink: Array
    """The share of each pixel that is painted."""


def polyhedron_surface(
    camera: Camera, box: Box, die: Placed, eye: Array, ray: Array, numerals: Numerals
) -> Surface:
    solid, style, rng = numerals.solid, die.style, np.random.default_rng(die.grain)
    heights = (solid.normals @ eye.ravel() - solid.offsets).astype(np.float32)
    front = np.flatnonzero(heights > 0)
    normals = solid.normals[front].astype(np.float32)
    slopes = np.tensordot(normals, ray, 1)
    depth = (heights[front, None, None] / np.maximum(-slopes, 1e-3)).max(0)
    depth = np.minimum(depth, np.linalg.norm(eye) + 1)
    point = eye + depth * ray
    outside = heights[front, None, None] + depth * slopes
    outside -= outside.max(0)
    weights = np.exp(np.maximum(outside * np.float32(1 / (_EDGE_BLEND * style.edge)), -20))
    normal = np.tensordot(normals.T, weights, 1)
    normal /= np.sqrt((normal * normal).sum(0))

    facing = heights[[place.face for place in solid.places]] > _GRAZING * np.linalg.norm(eye)
    groove = _lettering(camera, box, die, numerals, facing)
    albedo = _body(rng, die, numerals, point)
    if style.clearness:
        far = _lettering(camera, box, die, numerals, ~facing)
        albedo = _seen_through(rng, die, albedo, far, normal)
    ink = groove
    if numerals.wear:
        ink = groove * np.clip(1.3 - numerals.wear * (1 + cloud(rng, groove.shape, 14)), 0.25, 1)
    if numerals.frame:
        rim = np.where(outside < 0, outside, -1).max(0) + numerals.frame
        ink = np.maximum(ink, np.clip(rim * len(ink) / 2, 0, 1))
    albedo = albedo + ink * (linear(style.ink)[:, None, None] - albedo)
    normal = normal + style.dimple * _slopes(groove, camera.axes[:2] @ die.pose.rotation)
    normal /= np.sqrt((normal * normal).sum(0))
    return Surface(depth, _cover(camera, box, die), point, normal, albedo, ink)


def numeral_frames(camera: Camera, die: Placed, numerals: Numerals) -> tuple[Array, Array]:
    """Return each numeral's pixel, and as columns half its height to its right and below it."""
    own = numerals.frames @ die.pose.rotation.T * die.style.size / 2
    pixels = camera.project(die.pose.centre + own)
    return pixels[:, 0], (pixels[:, 1:] - pixels[:, :1]).transpose(0, 2, 1)


def _lettering(camera: Camera, box: Box, die: Placed, numerals: Numerals, shown: Array) -> Array:
    size = box[2] - box[0], box[3] - box[1]
    sheet, emblems = np.zeros(size[::-1], np.uint8), dict(die.style.emblems)
    centres, halves = numeral_frames(camera, die, numerals)
    for n in np.flatnonzero(shown).tolist():
        value = numerals.values[numerals.solid.places[n].result]
        stencil, height = stencil_of(numerals, value), float(DIGIT_HEIGHT)
        if value in emblems:
            stencil, height = cv2.resize(emblem(emblems[value]), (STENCIL,) * 2), STENCIL / 2
        axes = halves[n] * 2 / height
        across, down = (min(12, max(1, int(0.9 / step))) for step in np.hypot(*axes).tolist())
        # An even blur moves the stencil by half a pixel.
        middle = (STENCIL - across % 2) / 2, (STENCIL - down % 2) / 2
        placing = np.column_stack([axes, centres[n] - box[:2] - axes @ middle])
        cv2.max(sheet, cv2.warpAffine(cv2.blur(stencil, (across, down)), placing, size), sheet)
    return sheet * np.float32(1 / 255)


def _cover(camera: Camera, box: Box, die: Placed) -> Array:
    """The outline, with its corners as round as its edges."""
    corners = (camera.project(die.corners()) - box[:2]) * (1 << _SUBPIXEL_BITS)
    cover = np.zeros((box[3] - box[1], box[2] - box[0]), np.uint8)
    hull = cv2.convexHull(corners.astype(np.int32))
    cv2.fillConvexPoly(cover, hull, (255,), cv2.LINE_AA, _SUBPIXEL_BITS)
    radius = 0.5 + 0.14 * die.style.edge * float(np.ptp(corners, axis=0).max()) / (
        1 << _SUBPIXEL_BITS
    )
    soft = cv2.GaussianBlur(
        cover * np.float32(1 / 255), (0, 0), radius, borderType=cv2.BORDER_CONSTANT
    )
    return np.asarray(np.clip((soft - 0.62) * 2 * radius + 0.5, 0, 1))


def _slopes(groove: Array, picture_axes: Array) -> Array:
    """How the walls of the engraving turn the surface."""
    walls = np.array([cv2.Sobel(groove, -1, 1 - n, n, scale=0.2) for n in (0, 1)])
    return np.tensordot(picture_axes.T.astype(np.float32), walls, 1)


def _body(rng: Generator, die: Placed, numerals: Numerals, point: Array) -> Array:
    body = marbled(die, point)
    for colour in numerals.speckles:
        specks = cloud(rng, point.shape[1:], rng.uniform(20, 60)) - rng.uniform(0.5, 1.7)
        body = body + np.clip(2 * specks, 0, 1) * (linear(colour)[:, None, None] - body)
    return body


def _seen_through(rng: Generator, die: Placed, body: Array, far: Array, normal: Array) -> Array:
    """Each face bends the view its own way, and shows other numerals and another brightness."""
    bend = np.tensordot(rng.normal(0, 0.2 * len(far), (2, 3)).astype(np.float32), normal, 1)
    rows, columns = np.indices(far.shape, np.float32) + bend
    glow = cloud(rng, far.shape, rng.uniform(3, 7))
    layers = cv2.merge([cv2.blur(far, (3, 3)), np.tanh(glow * np.float32(rng.uniform(1, 5)))])
    far, glow = cv2.split(cv2.remap(layers, columns, rows, 1, borderMode=cv2.BORDER_REFLECT))
    clearness, ink = die.style.clearness, linear(die.style.ink)[:, None, None]
    body = body * (1 + 0.6 * clearness * glow)
    return np.asarray(body + 0.55 * clearness * far * (ink * (0.15 + body) - 0.6 * body))


def marbled(die: Placed, point: Array) -> Array:
    """The body's colour at each point, with its veins if it has any."""
    body = linear(die.style.body)[:, None, None]
    if die.style.vein is None:
        return body
    rng = np.random.default_rng(die.grain)
    shape, cells = (96, 96), 4 * die.style.vein_scale
    swirl = cloud(rng, shape, cells, rng.uniform(1, 2.5)) + 0.35 * cloud(rng, shape, 3 * cells)
    if rng.random() < 0.4:
        swirl = np.sin(swirl * rng.uniform(2, 5)) - rng.uniform(0, 0.6)
    share = np.clip(0.4 + swirl * rng.uniform(0.3, 1.8), 0, 1).astype(np.float32)
    column, row = np.tensordot(rng.normal(0, 17, (2, 3)).astype(np.float32), point, 1) + 48
    veins = cv2.remap(share, column, row, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REFLECT)
    return np.asarray(body + veins * (linear(die.style.vein)[:, None, None] - body))
