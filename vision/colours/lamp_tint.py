"""Guards the sorting of colours against a tinted lamp that no empty picture reveals."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from vision.colours.shades import Shade
from vision.detection.classifier import Detection
from vision.dice import Array, Die, Doubt, Kind, Picture, Reading

_SITES = np.mgrid[-0.5:0.5:5j, -0.5:0.5:5j].reshape(2, -1).T
"""On a face: every pip's place, and the body between them."""
_PALE_PIP = 1.4
_STRONG = 1.3
_COLOURLESS = 0.25


def lamp_tint(
    picture: Picture, faces: Sequence[Detection], dice: Sequence[Die], gains: Array
) -> Array | None:
    """`gains` with the lamp's tint added, supposing that the palest pip or body is white.

    It is only a supposition: yellow dice with black pips look the same as a yellow lamp.
    """
    if not faces:
        return None
    centres = np.array([face.centre for face in faces])[:, None]
    sites = centres + _SITES @ np.array([face.axes.T for face in faces])
    columns, rows = np.clip(sites + 0.5, 0, np.array(picture.shape[1::-1]) - 1).astype(int).T
    # The very brightest site on a die may be a glint.
    usual, palest = np.sort(picture[rows, columns], 0)[[len(_SITES) // 2, -2]] / gains
    pale_pips = palest[(palest > _PALE_PIP * usual + 10).any(1)]
    blue, green, red = white = pale_pips.max(0, initial=0) + 10
    # Gold pips are common, but pale blue ones show a cold lamp, whatever sheen does to a body.
    if not (blue > _STRONG * red and green > red):
        white = np.maximum(white, np.max([die.colour[::-1] for die in dice], 0) + 10)
    if white.max() < _STRONG * white.min():
        return None
    return np.asarray(gains * white / np.median(white))


def doubt_if_tinted(reading: Reading, balanced: Reading) -> Reading:
    """Doubts each die that changes kind once the supposed cast is taken out of the picture."""
    # Dice of one colour with dark pips always turn white, which says nothing about the lamp.
    all_white = all(Shade.of(die.colour).saturation < _COLOURLESS for die in balanced.dice)
    if all_white or all(die.kind is Kind.BASE for die in balanced.dice):
        return reading
    dice = (
        replace(die, doubt=die.doubt or Doubt.COLOUR)
        if die.kind is not other.kind or (other.doubt is Doubt.COLOUR and die.kind is Kind.BASE)
        else die
        for die, other in zip(reading.dice, balanced.dice, strict=True)
    )
    return replace(reading, dice=tuple(dice))
