"""Guards the sorting of colours against a tinted lamp that no empty picture reveals."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from vision.colours.shades import Shade
from vision.detection.classifier import Detection
from vision.dice import Array, Die, Doubt, Kind, Picture, Reading, Rgb

_SITES = np.mgrid[-0.5:0.5:5j, -0.5:0.5:5j].reshape(2, -1).T
"""On a face: every pip's place, and the body between them."""
_PALE_PIP = 1.4  # times the body's level, from which a pip is taken to be white paint
_NOISE = 10  # grey levels added, so that noise in the dark is no tint
_STRONG = 1.3  # the ratio between channels from which a tint can change a die's kind
_COLOURLESS = 0.25  # saturation
_STRONGEST_LAMP = 0.66  # the saturation of white under a bare bulb, to a daylight camera
_AS_NAMED = 0.92  # of the Stress colour's saturation, for a pale one such as pink


def lamp_tint(
    picture: Picture, faces: Sequence[Detection], dice: Sequence[Die], gains: Array
) -> Array | None:
    """Return `gains` with the lamp's tint added, supposing that the palest pip or body is white.

    It is only a supposition: yellow dice with black pips look the same as a yellow lamp.
    """
    if not faces:
        return None
    centres = np.array([face.centre for face in faces])[:, None]
    sites = centres + _SITES @ np.array([face.axes.T for face in faces])
    columns, rows = np.clip(sites + 0.5, 0, np.array(picture.shape[1::-1]) - 1).astype(int).T
    # The very brightest site on a die may be a glint.
    usual, palest = np.sort(picture[rows, columns], 0)[[len(_SITES) // 2, -2]] / gains
    pale_pips = palest[(palest > _PALE_PIP * usual + _NOISE).any(1)]
    blue, green, red = white = pale_pips.max(0, initial=0) + _NOISE
    # Gold pips are common, but pale blue ones show a cold lamp, whatever sheen does to a body.
    if not (blue > _STRONG * red and green > red):
        white = np.maximum(white, np.max([die.colour[::-1] for die in dice], 0) + _NOISE)
    if white.max() < _STRONG * white.min():
        return None
    return np.asarray(gains * white / np.median(white))


def doubt_if_tinted(reading: Reading, balanced: Reading, stress: Rgb) -> Reading:
    """Doubt each die that changes kind once the supposed cast is taken out of the picture."""
    if all(Shade.of(die.colour).saturation < _COLOURLESS for die in balanced.dice):
        # Dice of one colour with dark pips always turn white, so only their strength can tell.
        least = min(_STRONGEST_LAMP, _AS_NAMED * Shade.of(stress).saturation)
        strongest = max(Shade.of(die.colour).saturation for die in reading.dice)
        if strongest > least or all(die.kind is Kind.BASE for die in reading.dice):
            return reading
    elif all(die.kind is Kind.BASE for die in balanced.dice):
        return reading
    dice = (
        replace(die, doubt=die.doubt or Doubt.COLOUR)
        if die.kind is not other.kind or (other.doubt is Doubt.COLOUR and die.kind is Kind.BASE)
        else die
        for die, other in zip(reading.dice, balanced.dice, strict=True)
    )
    return replace(reading, dice=tuple(dice))
