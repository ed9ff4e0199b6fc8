"""Cuts drawn scenes into what the shape net and the numeral net learn from."""

from collections.abc import Iterable, Iterator

import cv2
import numpy as np
from numpy.random import Generator

from training.scenes.numeral_truth import FaceTruth, NumeralTruth
from training.scenes.scene import Scene
from vision.dice import Array, Picture
from vision.nets import NO_NUMERAL, NUMERALS, Shape
from vision.sampling import Pyramid
from vision.synthetic.numerals import DIGIT_HEIGHT, STENCIL

# Wider than the nets' crops, so that training can turn, shift and zoom within them.
STORED_BODY, STORED_BODY_SPAN = 72, 2.6
STORED_NUMERAL, STORED_NUMERAL_SPAN = 52, 2.8
MOST_FACES = 7
_READABLE_FACING, _MOST_READ = 0.52, 4  # A top face is never seen at a greater slant.
_CLEAR = 0.05  # share of a numeral that is hidden; with more, a digit may be missing
# How far a crop's detail follows its numeral, as a correlation. In between, it teaches nothing.
_ILLEGIBLE, _LEGIBLE = 0.33, 0.48
_BULK = 2.5  # pixels of blur that are taken off first, since a blot matches any numeral
_STENCIL_SIDE = round(STENCIL / DIGIT_HEIGHT * STORED_NUMERAL / STORED_NUMERAL_SPAN / 2) * 2
_ROUND_THE_INK = 26  # pixels of a stored crop

Sample = dict[str, Array]


def numeral_samples(
    rng: Generator, scene: Scene, decoys: Iterable[tuple[Array, float]]
) -> Iterator[Sample]:
    """`decoys` are the centres and widths of places where no die is."""
    pyramid = Pyramid(scene.picture)
    for die in scene.numeral_dice:
        if die.hidden < 0.8 and scene.holds(die.centre, 0.2 * die.width):
            yield _body(pyramid, die.centre, die.width, die)
            yield from _numerals(rng, pyramid, die)
    for cube in [cube for cube in scene.dice if cube.pips and cube.hidden < 0.5][:3]:
        yield _body(pyramid, cube.centre, cube.width, Shape.PIP_CUBE)
        if cube.value and rng.random() < 0.4:
            yield _numeral(pyramid, cube.centre, cube.axes * rng.uniform(0.4, 0.6), NO_NUMERAL)
    for at, width in decoys:
        yield _body(pyramid, at, width, Shape.NO_DIE)
        if rng.random() < 0.1:
            yield _numeral(pyramid, at, np.eye(2) * width / 5, NO_NUMERAL)


def _body(pyramid: Pyramid, at: Array, width: float, die: NumeralTruth | Shape) -> Sample:
    """Each face's row has its centre and height in die widths, its two leans and its weight."""
    faces = np.zeros((MOST_FACES, 8), np.float32)
    facts: tuple[float, ...]
    if isinstance(die, Shape):
        facts = die, 0, 0
    else:
        facts = die.shape, die.stacked, die.hidden
        for row, face in zip(faces, die.faces, strict=False):
            place = np.append(face.centre - at, face.height) / width
            row[:] = *place, *face.lean, *face.up, face.facing * (face.hidden < 0.5)
    crop = _patch(pyramid, at, np.eye(2) * width * STORED_BODY_SPAN, STORED_BODY)
    return {"bodies": crop, "body_truths": np.array(facts, np.float32), "body_faces": faces}


def _numerals(rng: Generator, pyramid: Pyramid, die: NumeralTruth) -> Iterator[Sample]:
    faces = [face for face in die.faces if face.facing > _READABLE_FACING]
    if die.shape is Shape.D4:
        faces = die.faces[:2]
    for face in faces[:_MOST_READ]:
        if face.hidden < _CLEAR:
            sample = _numeral(pyramid, face.centre, face.axes, face.text, face.facing)
            if (legibility := _legibility(sample["numerals"], face)) > _LEGIBLE:
                yield sample
            elif legibility < _ILLEGIBLE:
                yield _numeral(pyramid, face.centre, face.axes, NO_NUMERAL, face.facing)
        elif face.hidden > 0.3 and rng.random() < 0.3:
            yield _numeral(pyramid, face.centre, face.axes, NO_NUMERAL)
    if len(faces) > 1 and rng.random() < 0.12:
        yield from _between(pyramid, faces[0], faces[1])


def _between(pyramid: Pyramid, one: FaceTruth, other: FaceTruth) -> Iterator[Sample]:
    """An edge, where parts of two numerals could be read as a third."""
    if np.hypot(*(one.centre - other.centre)) > 1.2 * one.height:
        yield _numeral(pyramid, (one.centre + other.centre) / 2, one.axes, NO_NUMERAL)


def _numeral(pyramid: Pyramid, at: Array, axes: Array, text: str, facing: float = 1) -> Sample:
    crop = _patch(pyramid, at, axes * 2 * STORED_NUMERAL_SPAN, STORED_NUMERAL)
    truth = np.array([NUMERALS.index(text), facing], np.float32)
    return {"numerals": crop, "numeral_truths": truth}


def _legibility(crop: Picture, face: FaceTruth) -> float:
    """A net that is made to name a blank face will see numerals in every swirl."""
    if face.stencil is None:
        return 1
    stencil = cv2.resize(face.stencil, (_STENCIL_SIDE,) * 2, interpolation=cv2.INTER_AREA)
    colours, ink = (
        cv2.getRectSubPix(
            each - cv2.GaussianBlur(each, (0, 0), _BULK),
            (_ROUND_THE_INK,) * 2,
            ((len(each) - 1) / 2,) * 2,
        )
        for each in (crop.astype(np.float32), stencil.astype(np.float32))
    )
    spread = np.cov(np.column_stack([colours.reshape(-1, 3), ink.ravel()]).T) + np.eye(4)
    return float(np.sqrt(1 - 1 / (np.linalg.inv(spread)[3, 3] * spread[3, 3]) + 1e-9))


def _patch(pyramid: Pyramid, at: Array, axes: Array, side: int) -> Picture:
    places = (np.arange(side, dtype=np.float32) + 0.5) / side - 0.5
    shrink = np.abs(np.linalg.det(axes[None])) ** 0.5 / side
    return np.asarray(pyramid.patches(at[None], axes[None], places, shrink)[0])
