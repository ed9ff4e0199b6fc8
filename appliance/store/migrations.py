"""Brings stored transactions and rolls up to today's version as they are read.

The journal is append-only, so old entries are never rewritten. To rename a stored field, an event
or an action, raise `VERSION` in `table/history/journal.py`, and add a step here that makes the same
change to an older entry. A step must use no model of today's, since those go on changing.
"""

import json
from collections.abc import Callable, Iterator
from typing import Any

from appliance.store.errors import TooNew
from appliance.table.history.journal import VERSION

Entry = dict[str, Any]

_DOUBT_CODES = {
    "": None,
    "it is cocked": "cocked",
    "it lies on another die": "stacked",
    "it is partly hidden": "hidden",
    "its face is no pip layout": "unknown-face",
    "its pips are unclear": "unclear-face",
    "its face was taught as two values": "lessons-disagree",
    "its colour is unclear": "colour",
    "something here may be, or hide, a die": "unexplained",
    "the picture is too poor to trust": "poor-picture",
    "there are more than 40 dice": "too-many",
}


def _doubts_as_codes(entry: Entry) -> None:
    """Version 1 stored a die's doubt as the sentence that was shown."""
    for part in objects_in(entry):
        if "doubt" in part and "kind" in part:
            part["doubt"] = _DOUBT_CODES.get(part["doubt"], "unclear-face")


STEPS: dict[int, Callable[[Entry], None]] = {1: _doubts_as_codes}
"""Each step changes, in place, an entry of this version into one of the next."""


def migrated(body: str, source: str) -> Entry:
    """Parse a transaction or a roll, and return it in today's form without its version.

    Raises `TooNew` for an entry of a later release, and `ValueError` for a garbled one.
    """
    entry = json.loads(body)
    version = entry.pop("version", 1) if isinstance(entry, dict) else None
    if not isinstance(version, int) or version < 1:
        raise ValueError("the entry has no version")
    if version > VERSION:
        raise TooNew(source, version)
    for older in range(version, VERSION):
        STEPS[older](entry)
    return dict(entry)


def objects_in(value: Any) -> Iterator[Entry]:
    """Yield every JSON object within a value, at any depth."""
    if isinstance(value, dict):
        yield value
        value = list(value.values())
    if isinstance(value, list):
        for inner in value:
            yield from objects_in(inner)
