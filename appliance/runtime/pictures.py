"""The picture that is kept of each throw."""

import io

from PIL import Image

from vision.dice import Picture

_WIDEST = 1280
_QUALITY = 82


def as_jpeg(picture: Picture) -> bytes:
    height, width = picture.shape[:2]
    image = Image.frombytes("RGB", (width, height), picture.tobytes(), "raw", "BGR")
    file = io.BytesIO()
    image.reduce(-(-width // _WIDEST)).save(file, "JPEG", quality=_QUALITY)
    return file.getvalue()
