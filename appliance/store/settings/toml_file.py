"""Reads and changes the settings file, with its comments, and the last good settings.

tomlkit keeps comments but is slow, so a sound file is read without it.
"""

from __future__ import annotations

import difflib
import tomllib
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

import pydantic
from pydantic_core import ErrorDetails

from appliance.store.errors import StoreError, TooNew
from appliance.store.files import as_text, read_if_there, write_atomically
from appliance.store.folder import DataFolder
from appliance.store.locks import file_lock
from appliance.store.settings.model import VERSION, Settings

if TYPE_CHECKING:
    from tomlkit import TOMLDocument
    from tomlkit.items import Table

# A file with every key and comment is 2 kB. The TOML parser is very slow on long dotted keys.
_MOST_BYTES = 20_000
_LONGEST_LINE = 1000

Values = dict[str, Any]
"""This holds settings by their dotted keys, as the file writes them."""


class Emptied(StoreError):
    """The file has no key in it, which is more likely an accident than a choice."""

    def __init__(self, name: str) -> None:
        super().__init__(f"{name} is empty: delete it for the last good settings, or the defaults")


def load_settings(data: DataFolder) -> Settings:
    """With no file, return the last good settings. Raises `StoreError`, naming the key at fault."""
    if (content := read_settings(data.settings)) is None:
        return last_good_settings(data)
    return parse_settings(content, str(data.settings))


def last_good_settings(data: DataFolder) -> Settings:
    """A key with no last good value is at its default."""
    try:
        return with_changes(Settings(), load_last_good(data).values)
    except StoreError:
        return Settings()


def read_settings(path: Path) -> bytes | None:
    """Return None if there is no file, and do not read far past the limit. Raises `StoreError`."""
    try:
        with path.open("rb") as file:
            content = file.read(_MOST_BYTES + 1)
    except FileNotFoundError:
        return None
    except OSError as error:
        raise StoreError(f"{path} cannot be read: {error.strerror}") from error
    if len(content) > _MOST_BYTES:
        raise StoreError(f"{path} is larger than {_MOST_BYTES // 1000} kB")
    return content


def parse_settings(content: bytes, name: str) -> Settings:
    _refuse_long_lines(content, name)
    with suppress(tomllib.TOMLDecodeError, RecursionError):
        if values := tomllib.loads(as_text(content, name)):
            return _checked(values, name)
    return _checked(_document(content, name).unwrap(), name)  # This names the mistake.


def sound_values(content: bytes, name: str) -> Values:
    """Return the keys that a file with mistakes still settles.

    A key that is left out means its default, unless an unknown key may be that one misspelt. Raises
    `StoreError` if the file is unreadable.
    """
    typed = _document(content, name).unwrap()
    _refuse_if_newer(typed, name)
    try:
        return values_of(Settings.model_validate(typed))
    except pydantic.ValidationError as error:
        mistakes = error.errors()
    wrong = {_key_of(mistake) for mistake in mistakes}
    misspelt = any(mistake["type"] == "extra_forbidden" for mistake in mistakes)
    defaults = values_of(Settings())
    values = _flattened(typed) if misspelt else defaults | _flattened(typed)
    return {
        key: value
        for key, value in values.items()
        if key in defaults and key not in wrong and key.partition(".")[0] not in wrong
    }


def change_settings(data: DataFolder, changes: Mapping[str, object]) -> Settings:
    """Set dotted keys, such as `display.mute`. A file that would hold a mistake is not written."""
    name = str(data.settings)
    with file_lock(data, "settings"):
        if (content := read_settings(data.settings)) is None:
            document = new_document(last_good_settings(data))
        else:
            document = _document(content, name)
        _put(document, changes)
        settings = _checked(document.unwrap(), name)
        if (changed := document.as_string().encode()) != content:
            write_atomically(data.settings, changed)
    return settings


def with_changes(settings: Settings, changes: Mapping[str, object]) -> Settings:
    """Return the settings as `change_settings` would leave them, without touching the disk."""
    values = settings.model_dump()
    _put(values, changes)
    return _checked(values, "Settings")


def values_of(settings: Settings) -> Values:
    return {key: _as_written(value) for key, value in _flattened(settings.model_dump()).items()}


def new_document(settings: Settings) -> TOMLDocument:
    """Write every setting, each with a line on what it does."""
    import tomlkit

    document = tomlkit.document()
    _describe(settings, document)
    return document


def _flattened(nested: Mapping[str, Any]) -> Values:
    values: Values = {}
    for name, value in nested.items():
        if isinstance(value, dict):
            values |= {f"{name}.{key}": inner for key, inner in value.items()}
        else:
            values[name] = value
    return values


def _describe(group: pydantic.BaseModel, into: TOMLDocument | Table) -> None:
    import tomlkit

    for key, value in group:
        if isinstance(value, pydantic.BaseModel):
            table = tomlkit.table()
            if value.__doc__:
                table.add(tomlkit.comment(value.__doc__))
            _describe(value, table)
            into.add(key, table)
        else:
            into.add(tomlkit.comment(type(group).model_fields[key].description or key))
            into.add(key, _as_written(value))


def _as_written(value: Any) -> Any:
    if isinstance(value, tuple):
        return "x".join(map(str, value))
    return "none" if value is None else value


def _put(values: dict[str, Any], changes: Mapping[str, object]) -> None:
    for dotted, value in changes.items():
        group, _, key = dotted.rpartition(".")
        target = values.setdefault(group, {}) if group else values
        if not isinstance(target, dict):
            raise StoreError(f"{group} in the settings must be a table, written [{group}]")
        target[key] = _as_written(value)


def _refuse_long_lines(content: bytes, name: str) -> None:
    for number, line in enumerate(content.splitlines(), 1):
        if len(line) > _LONGEST_LINE:
            raise StoreError(f"{name}: line {number} is longer than {_LONGEST_LINE} bytes")


def _document(content: bytes, name: str) -> TOMLDocument:
    import tomlkit
    from tomlkit.exceptions import TOMLKitError

    _refuse_long_lines(content, name)
    try:
        document = tomlkit.parse(as_text(content, name))
        is_empty = not document.unwrap()
    except TOMLKitError as error:
        raise StoreError(f"{name} is not valid TOML: {error}") from error
    except RecursionError as error:
        raise StoreError(f"{name} has a key or value that is nested too deeply") from error
    if is_empty:
        raise Emptied(name)
    return document


def _refuse_if_newer(values: dict[str, Any], name: str) -> None:
    version = values.get("version")
    if isinstance(version, int) and version > VERSION:
        raise TooNew(name, version)


def _checked(values: dict[str, Any], name: str) -> Settings:
    _refuse_if_newer(values, name)
    try:
        return Settings.model_validate(values)
    except pydantic.ValidationError as error:
        mistakes = dict.fromkeys(_explain(mistake) for mistake in error.errors())
        raise StoreError(f"{name}: {'; '.join(mistakes)}") from error


def _key_of(mistake: ErrorDetails) -> str:
    return ".".join(part for part in mistake["loc"] if isinstance(part, str))


def _explain(mistake: ErrorDetails) -> str:
    key = _key_of(mistake)
    match mistake["type"]:
        case "extra_forbidden":
            near = _nearest_key(key)
            return f"{key!r} is no setting" + (f" (did you mean {near}?)" if near else "")
        case "string_too_short":
            return f"{key}: is empty"
        case "model_type":
            return f"{key}: must be a table, written [{key}]"
        case _:
            said = mistake["msg"].removeprefix("Value error, ").replace("Input should", "should")
            return f"{key}: {said}"


def _nearest_key(wrong: str) -> str | None:
    """This also finds a key that is spelt rightly but stands in the wrong table."""
    known = [
        f"{name}.{key}" if key else name
        for name, value in Settings()
        for key in ("", *(dict(value) if isinstance(value, pydantic.BaseModel) else ()))
    ]
    last = wrong.lower().replace("-", "_").rpartition(".")[2]
    moved = [key for key in known if key.rpartition(".")[2] == last]
    return next(
        iter(difflib.get_close_matches(wrong.lower(), moved or known, 1, 0.7) or moved), None
    )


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
        return LastGood.model_validate_json(read_if_there(data.last_good_settings) or b"")
    except (StoreError, pydantic.ValidationError):
        return LastGood()


def save_last_good(data: DataFolder, record: LastGood) -> None:
    write_atomically(data.last_good_settings, record.model_dump_json(indent=2).encode())
