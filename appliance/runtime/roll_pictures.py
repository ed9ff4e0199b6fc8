"""Keeps a picture of each throw, and decides who may see it.

Pillow is imported at the first picture, so that it does not slow the tray's start.
"""

import io
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from appliance.games.roles import Actor
from appliance.store.store import Store
from appliance.table.marks import Mark
from appliance.table.view import TableView
from vision.dice import Picture
from vision.privacy import Patch, only_the_tray, patches_of
from vision.tracking.sightings import Rest

if TYPE_CHECKING:
    from PIL.Image import Image as Photo

_WIDEST = 1280
"""No screen of the tray shows more pixels than this."""
_QUALITY = 82
"""Pips stay crisp at this JPEG quality, and higher ones only cost disk."""
_BLANKED = b"zerotray: tray only"
"""This JPEG comment marks a picture as blank outside the tray. Release 1.0 kept whole frames."""
_ROLLS_A_PAGE = 50
"""Nearly every picture that is asked for belongs to a roll this recent."""


def keep_picture(store: Store, key: str, rest: Rest) -> None:
    if rest.picture is not None:
        dice = patches_of(each.die for each in rest.dice)
        store.pictures.put(key, _as_jpeg(only_the_tray(rest.picture, rest.outline, dice)))


def picture_for(store: Store, key: str, actor: Actor, view: TableView) -> bytes | None:
    """Return a picture only if it is of the throw in the actor's view, or of a roll in its log."""
    from PIL import Image

    jpeg = store.pictures.get(key)
    if jpeg is None:
        return None
    marks = view.marks if view.picture == key else _marks_in_log(store, key, actor)
    if marks is None:
        return None
    try:
        with Image.open(io.BytesIO(jpeg)) as image:
            return jpeg if image.info.get("comment") == _BLANKED else _only_dice(image, marks)
    except OSError:
        return None  # The file is damaged.


def _marks_in_log(store: Store, key: str, actor: Actor) -> Sequence[Mark] | None:
    before = None
    while rolls := store.journal.rolls(_ROLLS_A_PAGE, before, secret=actor.is_gm):
        for roll in rolls:
            if roll.picture == key:
                return roll.marks
        before = rolls[-1].id
    return None


def _only_dice(frame: "Photo", marks: Sequence[Mark]) -> bytes:
    width, height = frame.size
    dice = [
        Patch(place.x * width, place.y * height, place.width * width, sure=not mark.doubt)
        for mark in marks
        if (place := mark.place) and not mark.spot
    ]
    picture = np.ascontiguousarray(np.asarray(frame.convert("RGB"))[..., ::-1])
    return _as_jpeg(only_the_tray(picture, None, dice))


def _as_jpeg(picture: Picture) -> bytes:
    from PIL import Image

    height, width = picture.shape[:2]
    image = Image.frombytes("RGB", (width, height), picture.tobytes(), "raw", "BGR")
    file = io.BytesIO()
    image.reduce(-(-width // _WIDEST)).save(file, "JPEG", quality=_QUALITY, comment=_BLANKED)
    return file.getvalue()
