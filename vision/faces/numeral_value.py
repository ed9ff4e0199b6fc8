"""Decides each numeral die's sides and value, or says why it is in doubt."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from vision import nets
from vision.colours.body import body_colours
from vision.detection.classifier import Detection
from vision.detection.false_positives import ENOUGH
from vision.detection.shapes import Body, Side
from vision.dice import Array, Clues, Die, Doubt, Kind, Rgb
from vision.faces.emblems import look_of, taught_values
from vision.faces.numeral_reader import NumeralReader, frame_of
from vision.faces.pips import square_on
from vision.faces.top_sides import Top, leans_of, tops_of
from vision.lessons import TaughtFace
from vision.nets import NUMERALS, OTHER_FACE, Shape
from vision.sampling import Pyramid, rounded_square

Face = tuple[int, int]
"""Sides and value."""

_SURE = 0.95  # chance of one face, among those that fit both shape and numeral
_LEAST_FIT, _FIT_FOR_A_GUESS = 0.7, 0.35  # chances that shape and numeral fit at all
_MOST_EMBLEM_CHANCE = 0.04  # chance; many logos look a little like some numeral
_EMBLEM_SHARE = 0.2  # of the chance of a numeral, from which the player is offered a lesson
_MAYBE_EMBLEM = 0.3  # the classifier's chance of a face without pips
_LIKELY_SHAPE = 0.5  # chance, under which only a plain numeral outweighs the classifier
_CERTAIN = 0.998  # With this chance, no lesson overrules a numeral.
_RIVAL = 0.004  # chance from which another face is listed as a reading
_SURE_TOP = 0.98  # chance that no neighbour is the top
_COCKED_DEGREES = 19  # The estimate may be 6 degrees short, and 25 must be caught.
_MISHAP = 0.5  # chance of being stacked or hidden from which a die is asked about
_ONE_SIDE_ERROR = 0.08  # so that it takes two sides of a d4, whose numerals are steep and crowded
_LEAST_HEIGHT = 9  # pixels of a numeral, under which a dot or a serif is lost
_LOOK_REACH = 0.9  # numeral heights from a face's centre, which takes in a logo and no neighbour
_MIDDLE = np.mgrid[-0.3:0.3:8j, -0.3:0.3:8j].reshape(2, -1).T  # die widths
_BORDER = 0.39 * rounded_square(len(_MIDDLE), power=2).T
_TWINS = {Shape.D10: Shape.TENS, Shape.TENS: Shape.D10}
"""They are one solid, so the numeral may overrule the shape net unless that is certain."""


def _writings() -> tuple[list[Face], Array]:
    """Return every face, and how each may be written: by face, shape and numeral."""
    ways: dict[Face, Array] = defaultdict(lambda: np.zeros((len(Shape), len(NUMERALS))))
    for shape in list(Shape)[Shape.D4 :]:
        for value in shape.values:
            texts = {f"{value:02}" if shape is Shape.TENS else str(value): 1.0}
            if (shape, value) == (Shape.D10, 10):
                texts = {"0": 1, "10": 0.3}
            if value in (6, 9):
                texts[nets.UNMARKED] = 0.5 if 9 in shape.values else 1
            for text, weight in texts.items():
                ways[shape.sides, value][shape, NUMERALS.index(text)] = weight
                if shape in _TWINS and text != "10":
                    ways[shape.sides, value][_TWINS[shape], NUMERALS.index(text)] = weight / 2
    return list(ways), np.array(list(ways.values()))


_FACES, _WRITINGS = _writings()


def read_numerals(
    reader: NumeralReader,
    pyramid: Pyramid,
    bodies: Sequence[Body],
    others: Sequence[Die],
    taught: Sequence[TaughtFace],
    gains: Array,
) -> list[Die]:
    """Return the dice, all as base dice. `others` lie, or lately lay, in the same view."""
    if not bodies:
        return []
    tops = tops_of(bodies, others, pyramid.size)
    showing = [_showing_the_result(body, top) for body, top in zip(bodies, tops, strict=True)]
    every = iter(reader.read([side for sides in showing for side in sides]))
    dice = []
    for body, top, sides, (colour, clues) in zip(
        bodies, tops, showing, _colours(pyramid, bodies, gains), strict=True
    ):
        chances = np.array([next(every) for _ in sides])
        x, y = (top.side.centre if top and body.shape is not Shape.D4 else body.centre).tolist()
        die = Die(None, Kind.BASE, x, y, body.width, colour, Doubt.UNCLEAR_FACE, body.shape.sides)
        if top and body.evidence > ENOUGH:
            numerals = _together(chances) if body.shape is Shape.D4 else chances[0]
            die = _read(die, body, numerals, pyramid, top.side, taught)
        if mishap := _mishap(body, top, pyramid.size):
            die = replace(die, doubt=mishap, readings=())
        dice.append(replace(die, numerals=True, clues=clues, leans=leans_of(body)))
    return dice


def cube_if_an_emblem(reader: NumeralReader, face: Detection) -> Detection:
    """The shape net takes many emblems for numerals. Those cubes go back to the classifier."""
    if not (isinstance(face, Body) and face.cube and face.cube.chances[OTHER_FACE] > _MAYBE_EMBLEM):
        return face
    if face.sides:
        (numerals,) = reader.read([max(face.sides, key=lambda side: side.heat)])
        fit = (face.shapes @ _WRITINGS @ numerals).sum()
        least = _FIT_FOR_A_GUESS if face.shapes.max() > _LIKELY_SHAPE else _LEAST_FIT
        if fit > least and numerals[NUMERALS.index(nets.EMBLEM)] < _EMBLEM_SHARE * fit:
            return face
    return face.cube


def _showing_the_result(body: Body, top: Top | None) -> list[Side]:
    if top is None:
        return []
    return body.sides if body.shape is Shape.D4 else [top.side]


def _together(chances: Array) -> Array:
    """A d4 shows its result up to three times. A side that cannot be read counts for nothing."""
    digits = [NUMERALS.index(str(value)) for value in Shape.D4.values]
    legible = chances[:, digits].sum(1, keepdims=True)
    product = (chances[:, digits] + (1 + _ONE_SIDE_ERROR - legible) / len(digits)).prod(0)
    together = np.zeros(len(NUMERALS))
    together[digits] = product / product.sum() * legible.max()
    return together


def _read(
    die: Die, body: Body, numerals: Array, pyramid: Pyramid, top: Side, taught: Sequence[TaughtFace]
) -> Die:
    fits = body.shapes @ _WRITINGS @ numerals
    chances = fits / (fits.sum() + 1e-12)
    readings = tuple(_FACES[n] for n in np.argsort(-chances).tolist() if chances[n] > _RIVAL)
    emblem = numerals[NUMERALS.index(nets.EMBLEM)]
    if fits.sum() > _LEAST_FIT and top.height > _LEAST_HEIGHT and emblem < _MOST_EMBLEM_CHANCE:
        die = replace(die, sides=readings[0][0], value=readings[0][1])
        die = replace(die, doubt=None) if chances.max() > _SURE else replace(die, readings=readings)
    elif emblem > _EMBLEM_SHARE * fits.sum():
        die = replace(die, doubt=Doubt.UNKNOWN_FACE)
    elif fits.sum() > _FIT_FOR_A_GUESS:
        die = replace(die, sides=readings[0][0], value=readings[0][1])
    # Looks are matched at any rotation, so no lesson can tell a 6 from a 9.
    if fits.max() > _CERTAIN or die.value in (6, 9) or body.shape is Shape.D4:
        return die
    # A cube's emblem must look the same whichever net the cube was left to.
    at, axes = (
        (body.centre, body.axes) if body.is_a_cube else (top.centre, frame_of(top) * _LOOK_REACH)
    )
    look = look_of(square_on(pyramid, [at], [axes])[0])
    lessons = taught_values(look, taught, die.sides)
    if len(lessons) == 1 and (body.is_a_cube or body.shapes.max() > _SURE):
        die = replace(die, value=lessons.pop(), doubt=None, readings=())
    elif len(lessons) > 1:
        die = replace(die, value=None, doubt=Doubt.LESSONS_DISAGREE, readings=())
    return replace(die, look=look)


def _mishap(body: Body, top: Top | None, size: tuple[int, int]) -> Doubt | None:
    _, stacked, hidden = body.mishaps
    room = min(*body.centre.tolist(), *(size - body.centre).tolist())
    if hidden > _MISHAP or room < body.width / 2:
        return Doubt.HIDDEN
    if stacked > _MISHAP:
        return Doubt.STACKED
    if top and top.tilt > _COCKED_DEGREES:
        return Doubt.COCKED
    return Doubt.UNCLEAR_FACE if top and top.chance < _SURE_TOP else None


def _colours(pyramid: Pyramid, bodies: Sequence[Body], gains: Array) -> list[tuple[Rgb, Clues]]:
    """Ink covers under half of a die's middle, or of a cube's border, so a median is its body."""
    sites = np.array([b.centre + (_BORDER if b.is_a_cube else _MIDDLE) * b.width for b in bodies])
    medians = np.median(pyramid.at(sites, 1), 1).astype(int).tolist()
    inner = [body if body.is_a_cube else replace(body, axes=body.axes / 2) for body in bodies]
    tops = [(red, green, blue) for blue, green, red in medians]
    return body_colours(pyramid.picture, inner, tops, [None] * len(bodies), gains)
