"""Random makes of numeral dice."""

from dataclasses import replace
from typing import Literal

import numpy as np
from numpy.random import Generator

from training.scenes.digits import any_font
from training.scenes.styles import any_style, apart
from vision.dice import Rgb
from vision.nets import Shape
from vision.synthetic import solids
from vision.synthetic.dice import DieStyle
from vision.synthetic.numerals import Numerals
from vision.synthetic.paint import any_colour, hsv

_SOLIDS = {
    solids.TOP_READ_D4: 11,
    solids.BOTTOM_READ_D4: 6,
    solids.ARCHED_D4: 3,
    solids.CRYSTAL_D4: 1,
    solids.D6: 10,
    solids.D8: 12,
    solids.D10: 12,
    solids.TENS: 11,
    solids.D12: 11,
    solids.D20: 23,
}
"""Each with its chance in a hundred."""
_MARKS: tuple[Literal["dot", "dot below", "bar", "none"], ...] = ("dot", "bar", "dot below", "none")


def any_numeral_style(rng: Generator, size: float) -> DieStyle:
    solid = list(_SOLIDS)[rng.choice(len(_SOLIDS), p=np.array([*_SOLIDS.values()]) / 100)]
    style = any_style(rng, size)
    body, ink, vein = style.body, style.ink, style.vein
    if rng.random() < 0.25:
        body = hsv(rng.uniform(0, 360), rng.uniform(0.6, 1), rng.uniform(0.4, 1))
        ink = (240, 240, 240) if rng.random() < 0.6 else (20, 20, 20)
    gold = hsv(rng.uniform(30, 52), rng.uniform(0.35, 0.8), rng.uniform(0.6, 0.95))
    framed = rng.random() < 0.07
    if (framed or rng.random() < 0.18) and apart(gold, body) > 60:
        ink = gold
    # Thin strokes need more contrast than pips, and a camera keeps little of it in colour alone.
    if abs(_grey(ink) - _grey(body)) < rng.uniform(25, 75):
        ink = (240, 240, 240) if _grey(body) < 150 else (20, 20, 20)
    if rng.random() < 0.2:
        vein = any_colour(rng) if rng.random() < 0.5 else _paler(rng, body)
    swirls = float(np.exp(rng.uniform(-0.3, 1.5)))
    if rng.random() < 0.2:
        body, vein, ink = _two_tones(rng)
        swirls = rng.uniform(0.8, 3)
    unmarked = 0.4 if solid.shape.sides < 10 else 0.08
    turns = {Shape.TENS: 0.5, Shape.D12: 0.2, Shape.D10: 0.15, Shape.D6: 0.06}.get(solid.shape, 0)
    turn = {Shape.TENS: rng.choice([-0.5, 0.5]), Shape.D6: 0.25}.get(solid.shape, 1)
    numerals = Numerals(
        solid,
        any_font(rng),
        scale=(scale := rng.uniform(0.76, 1.28) * (0.85 if framed else 1)),
        width=rng.uniform(0.78, 1.2),
        room=rng.uniform(0.95, 1.4) / max(1, scale),
        gap=int(rng.integers(1, 7)),
        raised=rng.uniform(-0.14, 0.14),
        mark=_MARKS[3 if rng.random() < unmarked else rng.choice(3, p=(0.5, 0.42, 0.08))],
        turn=np.pi * turn * (rng.random() < turns),
        writes_ten=rng.random() < 0.15,
        shuffle=int(rng.integers(1 << 30)),
        frame=rng.uniform(0.03, 0.12) if framed else 0,
        wear=rng.uniform(0.2, 0.6) if rng.random() < 0.2 else 0,
        metal=rng.uniform(0.4, 1) if rng.random() < (0.5 if framed else 0.07) else 0,
        speckles=_speckles(rng, body) if rng.random() < 0.2 else (),
    )
    replaced = [max(solid.shape.values), *([1] if rng.random() < 0.3 else [])]
    return replace(
        style,
        body=body,
        ink=ink,
        vein=vein if vein and apart(vein, ink) > 40 else None,
        vein_scale=swirls,
        edge=float(np.exp(rng.uniform(np.log(0.04), np.log(0.45)))),
        ripple=0,
        mirror=min(style.mirror, 1.6),
        clearness=rng.uniform(0.3, 1) if rng.random() < 0.18 else 0,
        emblems=tuple((value, int(rng.integers(1 << 30))) for value in replaced)
        if solid.shape.sides in (6, 10, 12, 20) and rng.random() < 0.2
        else (),
        numerals=numerals,
    )


def _two_tones(rng: Generator) -> tuple[Rgb, Rgb, Rgb]:
    """Two plastics swirled together, which differ more than the ink does from one of them."""
    middle = hsv(rng.uniform(0, 360), rng.uniform(0.4, 0.95), rng.uniform(0.45, 0.85))
    pale = hsv(rng.uniform(0, 360), rng.uniform(0, 0.3), rng.uniform(0.75, 1))
    dark = hsv(rng.uniform(0, 360), rng.uniform(0, 0.7), rng.uniform(0.08, 0.28))
    other, ink = (pale, dark) if _grey(middle) > rng.uniform(60, 120) else (dark, pale)
    return (middle, other, ink) if rng.random() < 0.6 else (other, middle, ink)


def _grey(colour: Rgb) -> float:
    return float(np.dot(colour, (0.3, 0.6, 0.1)))


def _paler(rng: Generator, colour: Rgb) -> Rgb:
    """A pearly swirl."""
    share = rng.uniform(0.2, 0.85)
    red, green, blue = (int(level + share * (235 - level)) for level in colour)
    return red, green, blue


def _speckles(rng: Generator, body: Rgb) -> tuple[Rgb, ...]:
    """Glitter, or the grains of a die that looks like stone."""
    colours = (_paler(rng, body), any_colour(rng), (25, 25, 25))
    return tuple(colours[n] for n in rng.integers(3, size=rng.integers(1, 3)))
