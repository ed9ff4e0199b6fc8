"""Parses a file that someone wrote within limits, and words its mistakes by their keys."""

import re
import tomllib
from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from typing import Any

from pydantic_core import ErrorDetails

from appliance.games.game import Refusal
from appliance.games.kit.wording import one_line

Path = tuple[str | int, ...]

# Far beyond any real file, and small enough for a Pi to get through quickly.
MOST_DEPTH = 30
MOST_DIGITS = 15
MOST_VALUES = 200_000

_KEY_DOT = re.compile(r"""[\w"'-][ \t]*\.(?=[ \t]*[\w"'-])""")
_MOST_KEY_DOTS = 50  # On a line. The parser's time and memory grow as a key's length squared.

_LONGEST_KEY = 60  # As shown in a message. A name may have 40 characters.
_LEVELS_SHOWN = 6
_TYPING_HINTS = {
    "“”‘’„": 'use straight quotes (")',
    "`": "remove the lines of ``` around it",
    "−–": "use a plain minus (-)",
    "\xa0": "use a plain space for the non-breaking one",
}


def parsed_toml(text: str) -> dict[str, Any]:
    """Raises `Refusal`."""
    lines = text.split("\n")
    for number, line in enumerate(lines, 1):
        if len(_KEY_DOT.findall(line)) > _MOST_KEY_DOTS:
            raise Refusal(f"line {number} has more than {_MOST_KEY_DOTS} dots between words")
    try:
        document = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        last = f"at line {text.rstrip().count(chr(10)) + 1}, the end"
        cause = _without_middle(str(error)).replace("at end of document", last)
        raise Refusal(one_line(f"not valid TOML: {cause}{_typing_hint(cause, lines)}")) from None
    except RecursionError:
        raise Refusal(f"something is nested more than {MOST_DEPTH} deep") from None
    except ValueError:  # Python does not convert thousands of digits.
        raise Refusal(f"a number has more than {MOST_DIGITS} digits") from None
    check_size(document)
    return document


def _without_middle(message: str) -> str:
    """The parser quotes a key of any length, and ends with its line and column."""
    return message if len(message) <= 160 else f"{message[:100]}…{message[-60:]}"


def _typing_hint(message: str, lines: Sequence[str]) -> str:
    """Name a common slip, or what an editor may have put in unseen, where the parser stopped."""
    place = re.search(r"line (\d+), column (\d+)\)$", message)
    if place is None:
        return ""
    line, column = lines[int(place[1]) - 1], int(place[2]) - 1
    before, rest = line[:column], line[column:]
    if message.startswith("Invalid value") and rest[:1].isalpha():
        is_switch = re.match(r"(?i)(true|false|yes|no)\s*($|[#,}])", rest)
        return "; write true or false, in small letters" if is_switch else '; put text in "quotes"'
    if not rest.strip() and before.count("{") > before.count("}"):
        return "; keep all from { to } on one line"
    hints = (hint for typed, hint in _TYPING_HINTS.items() if rest and rest[0] in typed)
    return next((f"; {hint}" for hint in hints), "")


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
    return f"{dotted(path_of(error))}: {cause_of(error, keys)}"


def path_of(error: ErrorDetails) -> Path:
    return tuple(part for part in error["loc"] if part != "[key]")


def cause_of(error: ErrorDetails, keys: Iterable[str] = ()) -> str:
    """`keys` are those that a mistyped key may have been meant for."""
    match error["type"]:
        case "missing":
            return "is missing"
        case "extra_forbidden":
            given = str(error["loc"][-1])
            return f"no such key{did_you_mean(given, (key for key in keys if key != given))}"
        case "model_type" | "dict_type":
            return f"should be a table of keys, not {error['input']!r:.40}"
        case "tuple_type":
            return f"should be a list in [brackets], not {error['input']!r:.40}"
        case "too_short":
            return "is empty"
        case "too_long":
            return f"has more than {error['ctx']['max_length']} entries"
        case "value_error":
            return f"{error['ctx']['error']!s:.200}"
        case _:
            return f"{error['msg'].removeprefix('Input ')}, not {error['input']!r:.40}"


def dotted(path: Path) -> str:
    """Write a key's path as it would be in the file."""
    parts = (one_line(str(part)[:_LONGEST_KEY]) for part in path)
    return ".".join(part if part.replace("_", "").isalnum() else f'"{part}"' for part in parts)


def did_you_mean(name: str, known: Iterable[str]) -> str:
    by_case = {each.casefold(): each for each in known}
    close = get_close_matches(name[:_LONGEST_KEY].casefold(), by_case, n=1)
    return f" (did you mean “{by_case[close[0]]}”?)" if close else ""
