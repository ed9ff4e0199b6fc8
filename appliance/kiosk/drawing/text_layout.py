"""Measures text and fits it to a box. Lengths here are in pixels."""

import re
from functools import cache, lru_cache
from itertools import groupby
from pathlib import Path
from typing import NamedTuple
from unicodedata import east_asian_width

import pygame

from appliance.kiosk.drawing.theme import Style

_FONTS = Path(__file__).parents[1] / "fonts"
SYSTEM_FONTS = (
    "/usr/share/fonts/truetype/droid/DroidSansFallbackFull.ttf",
    "/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc",
    "/usr/share/fonts/noto-cjk/NotoSansCJK-Regular.ttc",
    "/System/Library/Fonts/Hiragino Sans GB.ttc",
    "C:/Windows/Fonts/msyh.ttc",
)
"""The first of these that is installed draws Chinese and Japanese, which our own fonts lack."""
_DIE_NAME = re.compile(r"(?<![A-Z])D(?=\d)")
"""The d of 2d6 stays small, or it would read as 206."""
_SHRINK_FACTOR = 0.93  # Steps of 7% are barely visible, and keep the search short.


class FittedText(NamedTuple):
    size: int
    lines: tuple[tuple[str, int], ...]
    cut: bool


@lru_cache(maxsize=128)
def font(name: str, size: int) -> pygame.font.Font:
    pygame.font.init()
    return pygame.font.Font(_FONTS / name, size)


@lru_cache(maxsize=8192)
def width_of(text: str, name: str, size: int) -> int:
    return sum(font(each, size).size(run)[0] for run, each in runs(text, name))


@cache
def system_font() -> str | None:
    return next((path for path in SYSTEM_FONTS if Path(path).is_file()), None)


def runs(text: str, name: str) -> list[tuple[str, str]]:
    """Split the text into parts, each with the font that has its letters."""
    if text.isascii() or (other := system_font()) is None:
        return [(text, name)]
    parts = groupby(text, lambda letter: east_asian_width(letter) in ("W", "F", "H"))
    return [("".join(letters), other if east_asian else name) for east_asian, letters in parts]


@lru_cache(maxsize=2048)
def tidy(text: str, capitals: bool) -> str:
    """Remove control characters, which SDL refuses or draws as boxes, and apply `capitals`."""
    plain = "".join(c if c.isprintable() or c == "\n" else " " for c in text).strip()
    return _DIE_NAME.sub("d", plain.upper()) if capitals else plain


@lru_cache(maxsize=2048)
def wrap(text: str, name: str, size: int, width: int) -> tuple[str, ...]:
    """Break text at spaces, and within any word that is wider than a line."""
    lines: list[str] = []
    for paragraph in text.split("\n"):
        line = ""
        for word in paragraph.split():
            if line and width_of(f"{line} {word}", name, size) <= width:
                line += f" {word}"
                continue
            if line:
                lines.append(line)
            line = word
            while len(head := _head(line, name, size, width)) < len(line):
                lines.append(head)
                line = line[len(head) :]
        lines.append(line)
    return tuple(lines)


@lru_cache(maxsize=2048)
def fit(text: str, style: Style, scale: float, width: int, height: int) -> FittedText:
    """Use the largest font size that fits. If none does, use the smallest and cut the text."""
    text, name = tidy(text, style.capitals), style.font
    size, least = round(style.size * scale), round(style.least * scale)
    while True:
        room = max(1, int(height / (size * style.leading) + 0.1))
        whole_words = all(width_of(word, name, size) <= width for word in text.split())
        if size == least or (whole_words and size * style.leading <= height + 1):
            lines = wrap(text, name, size, width)
            if size == least or len(lines) <= room:
                break
        size = max(least, min(size - 1, round(size * _SHRINK_FACTOR)))
    if cut := len(lines) > room:
        last = _head(lines[room - 1], name, size, width - width_of("…", name, size))
        lines = (*lines[: room - 1], f"{last.rstrip()}…")
    return FittedText(size, tuple((line, width_of(line, name, size)) for line in lines), cut)


def _head(text: str, name: str, size: int, width: int) -> str:
    """Return as much of the text as fits, and at least one letter."""
    if width_of(text, name, size) <= width:
        return text
    end = 1
    while width_of(text[: end + 1], name, size) <= width:
        end += 1
    return text[:end]
