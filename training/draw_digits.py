"""`python -m training.draw_digits` redraws the sheet of digits that numeral dice are made from.

It needs npm, which fetches the Fontsource packages that `digits.txt` names. All are under the SIL
Open Font License. The sheet is committed, so training needs neither npm nor the fonts.
"""

import io
import subprocess
import tarfile
import tempfile
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from training.scenes.digits import CELL, SHEET
from vision.dice import Array
from vision.synthetic.numerals import DIGIT_HEIGHT

_LEVELS = 17  # Sixteen greys are enough for an edge, and halve the file.


def rows_of(package: str, faces: list[str]) -> Iterator[Array]:
    """Yield a row of the ten digits for each face, such as `700-italic`."""
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(
            ["npm", "pack", "--silent", f"@fontsource/{package}"],
            cwd=folder,
            check=True,
            stdout=subprocess.DEVNULL,
        )
        with tarfile.open(next(Path(folder).iterdir())) as archive:
            for face in faces:
                font = archive.extractfile(
                    f"package/files/{package.partition('@')[0]}-latin-{face}.woff"
                )
                assert font is not None
                yield _row(font.read())


def _row(font_file: bytes) -> Array:
    _, top, _, bottom = ImageFont.truetype(io.BytesIO(font_file), 200).getbbox("8")
    font = ImageFont.truetype(io.BytesIO(font_file), 200 * DIGIT_HEIGHT / (bottom - top))
    row = Image.new("L", (10 * CELL, CELL))
    for digit in range(10):
        left, top, right, bottom = font.getbbox(str(digit))
        corner = ((digit + 0.5) * CELL - (left + right) / 2, (CELL - top - bottom) / 2)
        ImageDraw.Draw(row).text(corner, str(digit), 255, font)
    return np.asarray(np.rint(np.asarray(row) / _LEVELS) * _LEVELS, np.uint8)


if __name__ == "__main__":
    lines = SHEET.with_suffix(".txt").read_text(encoding="utf-8").splitlines()
    fonts = [line.split() for line in lines if not line.startswith("#")]
    sheet = np.vstack([row for package, *faces in fonts for row in rows_of(package, faces)])
    cv2.imwrite(str(SHEET), sheet, [cv2.IMWRITE_PNG_COMPRESSION, 9])
