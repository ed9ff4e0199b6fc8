"""Figures in a player's words, and people's own words made fit to show."""

import re
import unicodedata

_GAPS = re.compile(r"[\s\x00-\x1f\x7f-\x9f]+")


def one_line(text: str) -> str:
    """Trimmed, with one space for each run of spaces, line ends and control characters.

    An accent that was saved apart from its letter is joined to it, so that like names match.
    """
    return unicodedata.normalize("NFC", _GAPS.sub(" ", text).strip())


def capitalised(words: str) -> str:
    return words[:1].upper() + words[1:]


def counted(number: int, one: str, many: str = "") -> str:
    """`1 die`, `2 dice`, `3 Banes`."""
    return f"{number} {one if number == 1 else many or one + 's'}"


def signed(number: int) -> str:
    return f"{number:+d}".replace("-", "−")
