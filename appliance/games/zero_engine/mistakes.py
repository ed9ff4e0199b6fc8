"""A mistake in a file that someone wrote, told by its key."""

from collections.abc import Iterable
from difflib import get_close_matches

from pydantic_core import ErrorDetails

Path = tuple[str | int, ...]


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
        return f"{dotted(path)}: {error['ctx']['error']}"
    return f"{dotted(path)}: {error['msg'].removeprefix('Input ')}, not {error['input']!r:.40}"


def dotted(path: Path) -> str:
    """As it would be written in the file."""
    parts = (str(part) for part in path)
    return ".".join(part if part.replace("_", "").isalnum() else f'"{part}"' for part in parts)


def did_you_mean(name: str, known: Iterable[str]) -> str:
    by_case = {each.casefold(): each for each in known}
    close = get_close_matches(name.casefold(), by_case, n=1)
    return f" (did you mean “{by_case[close[0]]}”?)" if close else ""
