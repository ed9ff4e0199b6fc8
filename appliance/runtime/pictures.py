"""The picture that is kept of each throw."""

import io

from PIL import Image

from appliance.store.shelf import Shelf
from vision.dice import Picture
from vision.throws.sightings import Rest

_WIDEST = 1280
_QUALITY = 82


def keep_picture(shelf: Shelf, key: str, rest: Rest) -> None:
    if rest.picture is not None:
        shelf.pictures.put(key, as_jpeg(rest.picture))


def served_picture(shelf: Shelf, key: str) -> bytes | None:
    return shelf.pictures.get(key)


def as_jpeg(picture: Picture) -> bytes:
    height, width = picture.shape[:2]
    image = Image.frombytes("RGB", (width, height), picture.tobytes(), "raw", "BGR")
    file = io.BytesIO()
    image.reduce(-(-width // _WIDEST)).save(file, "JPEG", quality=_QUALITY)
    return file.getvalue()
