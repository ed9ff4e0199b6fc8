"""Keeping what the tray was taught about the group's dice."""

from collections.abc import Callable

import pydantic

from appliance.store.errors import Damaged, TooNew
from appliance.store.files import read_if_there, taking_turns, write_atomically
from appliance.store.folder import DataFolder
from vision.lessons import Lessons


class _Versioned(pydantic.BaseModel):
    version: int


def parse_lessons(content: bytes, name: str) -> Lessons:
    """Raises `Damaged` or `TooNew`."""
    try:
        version = _Versioned.model_validate_json(content).version
        if version > Lessons().version:
            raise TooNew(name, version)
        return Lessons.model_validate_json(content)
    except pydantic.ValidationError as error:
        raise Damaged(name, error.errors()[0]["msg"]) from error


def load_lessons(data: DataFolder) -> Lessons:
    """Empty if nothing has been taught. Raises `StoreError`."""
    content = read_if_there(data.lessons)
    return Lessons() if content is None else parse_lessons(content, str(data.lessons))


def change_lessons(data: DataFolder, change: Callable[[Lessons], Lessons]) -> Lessons:
    """Apply `change` to what is on disk now, so that a kiosk and a command lose no lesson."""
    with taking_turns(data.root):
        lessons = change(load_lessons(data))
        write_atomically(data.lessons, lessons.model_dump_json(indent=1).encode())
    return lessons
