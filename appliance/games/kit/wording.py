"""Words figures for players, and makes people's own text fit to show."""

import re
import unicodedata
from collections.abc import Container, Iterable
from itertools import count

_GAPS = re.compile(r"[\s\x00-\x1f\x7f-\x9f]+")


def one_line(text: str) -> str:
    """Trim text, and put one space for each run of spaces, line ends and control characters.

    An accent that was saved apart from its letter is joined to it, so that like names match.
    """
    return unicodedata.normalize("NFC", _GAPS.sub(" ", text).strip())


def id_from_name(name: str, taken: Container[str]) -> str:
    """Taught dice name their owner by id in every campaign, so an id must not be a mere number."""
    stem = "-".join(re.findall(r"\w+", name.casefold())) or "character"
    ids = (f"{stem}-{n}" if n > 1 else stem for n in count(1))
    return next(each for each in ids if each not in taken)


def capitalised(words: str) -> str:
    return words[:1].upper() + words[1:]


def joined(*parts: str | None, by: str = " · ") -> str:
    return by.join(filter(None, parts))


def listed(things: Iterable[object]) -> str:
    return ", ".join(map(str, things))


def counted(number: int, one: str, many: str = "") -> str:
    """Return text such as `1 die`, `2 dice` or `3 Banes`."""
    return f"{number} {one if number == 1 else many or one + 's'}"


def signed(number: int) -> str:
    return f"{number:+d}".replace("-", "−")


def unused(name: str, taken: Container[str]) -> str:
    """Return the name, or if it is taken, the first free one of `name 2`, `name 3` and so on."""
    numbered = (f"{name} {number}" for number in count(2))
    return name if name not in taken else next(each for each in numbered if each not in taken)
