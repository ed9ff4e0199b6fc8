"""Reading and changing the settings file, with its owner's comments left as they are."""

import difflib
from collections.abc import Mapping
from typing import Any

import pydantic
import tomlkit
from pydantic_core import ErrorDetails
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import Table

from appliance.store.errors import StoreError, TooNew
from appliance.store.files import read_if_there, taking_turns, write_atomically
from appliance.store.folder import DataFolder
from appliance.store.settings import VERSION, Settings


def load_settings(data: DataFolder) -> Settings:
    """The defaults if there is no file. Raises `StoreError`, naming the key at fault."""
    return parse_settings(read_if_there(data.settings) or b"", str(data.settings))


def parse_settings(content: bytes, name: str) -> Settings:
    return _checked(_document(content, name).unwrap(), name)


def change_settings(data: DataFolder, changes: Mapping[str, object]) -> Settings:
    """Set dotted keys, such as `display.mute`. A wrong value changes nothing."""
    name = str(data.settings)
    with taking_turns(data.root):
        content = read_if_there(data.settings)
        document = _document(content, name) if content else new_document()
        _put(document, changes)
        settings = _checked(document.unwrap(), name)
        if (changed := document.as_string().encode()) != content:
            write_atomically(data.settings, changed)
    return settings


def with_changes(settings: Settings, changes: Mapping[str, object]) -> Settings:
    """The settings as `change_settings` would leave them, without touching the disk."""
    values = settings.model_dump()
    _put(values, changes)
    return _checked(values, "Settings")


def new_document() -> tomlkit.TOMLDocument:
    """Every setting at its default, each with a line on what it does."""
    document = tomlkit.document()
    _describe(Settings(), document)
    return document


def _describe(group: pydantic.BaseModel, into: tomlkit.TOMLDocument | Table) -> None:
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


def _document(content: bytes, name: str) -> tomlkit.TOMLDocument:
    try:
        return tomlkit.parse(content.decode("utf-8-sig"))
    except UnicodeDecodeError as error:
        raise StoreError(f"{name} is not UTF-8 text: save it as UTF-8") from error
    except TOMLKitError as error:
        raise StoreError(f"{name} is not valid TOML: {error}") from error


def _checked(values: dict[str, Any], name: str) -> Settings:
    version = values.get("version")
    if isinstance(version, int) and version > VERSION:
        raise TooNew(name, version)
    try:
        return Settings.model_validate(values)
    except pydantic.ValidationError as error:
        mistakes = dict.fromkeys(_explain(mistake) for mistake in error.errors())
        raise StoreError(f"{name}: {'; '.join(mistakes)}") from error


def _explain(mistake: ErrorDetails) -> str:
    key = ".".join(part for part in mistake["loc"] if isinstance(part, str))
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
    """Also finds a key that is spelt rightly but stands in the wrong table."""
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
