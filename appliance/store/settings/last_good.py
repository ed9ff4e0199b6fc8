"""Stores the last good settings, which stand in while their file is in trouble."""

from pathlib import Path
from typing import Any, Literal

import pydantic

from appliance.store.errors import StoreError
from appliance.store.files import read_at_most, write_atomically
from appliance.store.folder import DataFolder

_MOST_BYTES = 1_000_000
"""A real record is 1 kB."""


class LastGood(pydantic.BaseModel, frozen=True):
    """Both mappings are by dotted key, such as `display.mute`."""

    version: Literal[1] = 1
    values: dict[str, Any] = {}
    """This holds the last sound value of each key that has had one."""
    waiting: dict[str, Any] = {}
    """The settings file has yet to take these changes, which were made by touch."""


def load_last_good(data: DataFolder) -> LastGood:
    """The record is empty if there is none, or if it is damaged."""
    try:
        return LastGood.model_validate_json(read_at_most(_path(data), _MOST_BYTES))
    except (StoreError, pydantic.ValidationError):
        return LastGood()


def save_last_good(data: DataFolder, record: LastGood) -> None:
    """Raises `CannotWrite`."""
    write_atomically(_path(data), record.model_dump_json(indent=2).encode())


def _path(data: DataFolder) -> Path:
    return data.root / "settings-last-good.json"
