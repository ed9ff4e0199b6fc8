"""Opens picture files, upright and in 8-bit colour, within a bounded amount of memory."""

import math
import warnings
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
import pi_heif
from PIL import Image, ImageOps, UnidentifiedImageError

from vision.dice import Picture

MOST_MEGAPIXELS = 100
_LONGEST_SIDE = 2800
"""Larger photographs are shrunk as they are decoded; a die needs only some 40 pixels."""

# iPhones save HEIC. The decoder turns it upright, and is not asked for what is never read.
pi_heif.register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)


class BadPicture(ValueError):
    """A file that cannot be read as a picture. The message names it, and the cause."""


@dataclass(frozen=True, eq=False)
class Photo:
    picture: Picture
    scale: float
    """The file's pixels to one of the picture's."""


def load_picture(path: str | Path) -> Picture:
    """The picture in a file, shrunk if it is very large. Raises `BadPicture`."""
    return load_photo(Path(path)).picture


def load_photo(path: Path) -> Photo:
    too_large = f"{path}: the picture is over {MOST_MEGAPIXELS} megapixels"
    try:
        if path.is_file() and path.stat().st_size == 0:
            raise BadPicture(f"{path}: the file is empty")
        # Pillow warns of large pictures and odd metadata, neither of which stops a read.
        with warnings.catch_warnings(action="ignore"), Image.open(path) as image:
            if image.width * image.height > MOST_MEGAPIXELS * 1e6:
                raise BadPicture(too_large)
            longest = max(image.size)
            picture = _decode(image)
    except BadPicture:
        raise
    except Image.DecompressionBombError:
        raise BadPicture(too_large) from None
    except UnidentifiedImageError:
        raise BadPicture(f"{path}: not a picture, or cut off in its first bytes") from None
    except (OSError, EOFError, RuntimeError, SyntaxError, ValueError) as error:
        said = " ".join(str(error).split())  # The HEIC decoder's messages run over lines.
        cause = getattr(error, "strerror", None) or f"the picture is cut off or damaged ({said})"
        raise BadPicture(f"{path}: {cause}") from None
    return Photo(picture, longest / max(picture.shape[:2]))


def _decode(image: Image.Image) -> Picture:
    shrink = math.ceil(max(image.size) / _LONGEST_SIDE)
    if shrink > 1:
        shrink = (
            1 << (shrink - 1).bit_length()
        )  # JPEG decodes directly at a half, quarter or eighth
        image.draft("RGB", (max(1, image.width // shrink), max(1, image.height // shrink)))
    deep = image.mode.startswith("I")
    if deep or image.mode in ("1", "P"):
        image = image.convert("I" if deep else "RGBA")
    if (shrink := math.ceil(max(image.size) / _LONGEST_SIDE)) > 1:
        image = image.reduce(shrink)
    image = ImageOps.exif_transpose(image) or image
    if deep:
        image = image.point(lambda level: level / 257)
    if image.has_transparency_data:
        backdrop = Image.new("RGBA", image.size, "grey")
        image = Image.alpha_composite(backdrop, image.convert("RGBA"))
    return np.asarray(cv2.cvtColor(np.asarray(image.convert("RGB")), cv2.COLOR_RGB2BGR), np.uint8)
