"""Blanks all of a picture but the tray, or with no sure outline all but the dice.

A webcam sees faces and the room, so whatever is stored or served passes through here. The picture
keeps its size, which keeps every die's place in it.
"""

import statistics
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from vision.dice import Array, Die, Picture

BLANK = (32, 32, 32)

_WALL = 0.025
"""Of the floor's length: 5 mm of the printed tray, which is less than its wall shows."""
_PICTURE_EDGE = 0.015
"""Of the picture's length. A floor that comes this near its edge may be the table, or the room."""
_MOST_DICE_ALONG = 26
"""The printed tray holds 12 dice of 16 mm in a row. A floor of twice that is a mat or a table."""
_ROUND_A_DIE = 0.9
"""In die widths from the centre of the top face. It takes in the corners, and some side."""
_LARGEST_DOUBTFUL = 1 / 8
"""Of the picture's length. A doubtful find that is wider may be a face, and is cut to this."""


@dataclass(frozen=True, slots=True)
class Patch:
    """The disc round one die, in pixels."""

    x: float
    y: float
    width: float
    """The die's."""
    sure: bool


def patches_of(dice: Iterable[Die]) -> list[Patch]:
    return [Patch(die.x, die.y, die.width, die.sure) for die in dice]


def usual_width(dice: Iterable[Patch]) -> float | None:
    widths = [die.width for die in dice if die.sure]
    return statistics.median(widths) if widths else None


def is_a_tray(outline: Array, size: tuple[int, int], die_width: float | None) -> bool:
    """Whether a floor is walled in on all sides within the picture, and of a tray's size."""
    low, high = outline.min(0), outline.max(0)
    walled = min(*low, *(size - high)) > _PICTURE_EDGE * max(size)
    too_large = die_width is not None and (high - low).max() > _MOST_DICE_ALONG * die_width
    return bool(walled and not too_large)


def tray_mask(size: tuple[int, int], outline: Array | None, dice: Sequence[Patch] = ()) -> Array:
    """255 where a picture may be kept, and 0 elsewhere. Doubtful spots never add to it."""
    mask = np.zeros(size[::-1], np.uint8)
    usual = usual_width(dice)
    if outline is not None and is_a_tray(outline, size, usual):
        corners = np.rint(outline).astype(np.int32)
        wall = max(1, round(_WALL * float(np.ptp(outline, axis=0).max())))
        cv2.fillPoly(mask, [corners], (255,))
        cv2.polylines(mask, [corners], True, (255,), 2 * wall)
        dice = [d for d in dice if cv2.pointPolygonTest(corners, (d.x, d.y), True) > -d.width]
    for die in dice:
        width = die.width if die.sure else min(die.width, usual or _LARGEST_DOUBTFUL * max(size))
        cv2.circle(mask, (round(die.x), round(die.y)), round(_ROUND_A_DIE * width), (255,), -1)
    return mask


def blanked(picture: Picture, mask: Array, colour: Sequence[int] = BLANK) -> Picture:
    """A copy that is of one colour wherever the mask is 0."""
    kept = np.empty_like(picture)
    cv2.rectangle(kept, (0, 0), size_of(kept), colour, cv2.FILLED)
    cv2.copyTo(picture, mask, kept)
    return kept


def nearest_kept(mask: Array) -> Array:
    """For each pixel, the x and y of the nearest one in the mask, for `extended`."""
    _, nearest = cv2.distanceTransformWithLabels(
        cv2.bitwise_not(mask), cv2.DIST_L2, cv2.DIST_MASK_3, labelType=cv2.DIST_LABEL_PIXEL
    )
    kept = np.argwhere(mask)[:, ::-1].astype(np.int16)
    return np.ascontiguousarray(kept[np.asarray(nearest, np.intp) - 1])


def extended(picture: Picture, nearest: Array) -> Picture:
    """A copy in which the mask's edge is drawn out to the picture's, over all that lay there.

    An arm over the wall then still reaches in from outside, which is how a hand is told from dice.
    """
    return np.asarray(cv2.remap(picture, nearest, np.empty(0), cv2.INTER_NEAREST), np.uint8)


def only_the_tray(picture: Picture, outline: Array | None, dice: Sequence[Patch] = ()) -> Picture:
    return blanked(picture, tray_mask(size_of(picture), outline, dice))


def size_of(picture: Picture) -> tuple[int, int]:
    return picture.shape[1], picture.shape[0]
