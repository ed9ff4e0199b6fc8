"""Limits the size of a file that someone wrote, and words its mistakes by their keys."""

from collections.abc import Iterable, Sequence
from difflib import get_close_matches

from pydantic_core import ErrorDetails

from appliance.games.game import Refusal
from appliance.games.kit.wording import one_line

Path = tuple[str | int, ...]

# Far beyond any real file, and small enough for a Pi to get through quickly.
MOST_DEPTH = 30
MOST_DIGITS = 15
MOST_VALUES = 200_000

_LONGEST_KEY = 60  # As shown in a message. A name may have 40 characters.
_LEVELS_SHOWN = 6


def check_size(document: object) -> None:
    """Raise `Refusal` for parsed JSON or TOML that is too deep or full, or has a huge number."""
    values = 0

    def check(part: object, path: Path) -> None:
        nonlocal values
        if len(path) > MOST_DEPTH:
            raise Refusal(f"{dotted(path[:_LEVELS_SHOWN])}: is nested more than {MOST_DEPTH} deep")
        if isinstance(part, int | float) and not abs(part) < 10**MOST_DIGITS:
            raise Refusal(f"{dotted(path)}: should be a number of at most {MOST_DIGITS} digits")
        if isinstance(part, dict | list):
            values += len(part)
            if values > MOST_VALUES:
                raise Refusal(f"the file holds more than {MOST_VALUES:,} values")
            for key, inner in part.items() if isinstance(part, dict) else enumerate(part):
                check(inner, (*path, key))

    check(document, ())


def abridged(lines: Sequence[str], most: int, separator: str) -> str:
    more = [f"and {len(lines) - most} more"] if len(lines) > most else []
    return separator.join([*lines[:most], *more])


def explained(error: ErrorDetails, keys: Iterable[str] = ()) -> str:
    """`keys` are those that a mistyped key may have been meant for."""
    path = tuple(part for part in error["loc"] if part != "[key]")
    if error["type"] == "missing":
        return f"{dotted(path)}: is missing"
    if error["type"] == "extra_forbidden":
        meant = did_you_mean(str(path[-1]), (key for key in keys if key != path[-1]))
        return f"{dotted(path)}: no such key{meant}"
    if error["type"] == "model_type":
        return f"{dotted(path)}: should be a table of keys, not {error['input']!r:.40}"
    if error["type"] == "value_error":
        return f"{dotted(path)}: {error['ctx']['error']!s:.200}"
    return f"{dotted(path)}: {error['msg'].removeprefix('Input ')}, not {error['input']!r:.40}"


def dotted(path: Path) -> str:
    """Write a key's path as it would be in the file."""
    parts = (one_line(str(part)[:_LONGEST_KEY]) for part in path)
    return ".".join(part if part.replace("_", "").isalnum() else f'"{part}"' for part in parts)


def did_you_mean(name: str, known: Iterable[str]) -> str:
    by_case = {each.casefold(): each for each in known}
    close = get_close_matches(name[:_LONGEST_KEY].casefold(), by_case, n=1)
    return f" (did you mean “{by_case[close[0]]}”?)" if close else ""
