"""Stores what the tray was taught about the group's dice."""

from collections.abc import Callable, Iterable
from functools import reduce

import pydantic

from appliance.store.errors import Damaged, StoreError, TooNew
from appliance.store.files import read_if_there, stamp_of, write_atomically
from appliance.store.folder import DataFolder
from appliance.store.locks import file_lock
from vision.colours.shades import name_of
from vision.lessons import DiceSet, Lessons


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
    """They are empty if nothing has been taught. Raises `StoreError`."""
    content = read_if_there(data.lessons)
    return Lessons() if content is None else parse_lessons(content, str(data.lessons))


def change_lessons(data: DataFolder, change: Callable[[Lessons], Lessons]) -> Lessons:
    """Apply `change` to what is on disk now, so that a kiosk and a command lose no lesson."""
    with file_lock(data, "lessons"):
        lessons = change(load_lessons(data))
        write_atomically(data.lessons, lessons.model_dump_json(indent=1).encode())
    return lessons


class LessonsInUse:
    """Holds the lessons in memory. For a bad file or disk they stand, and `fault` says why."""

    def __init__(self, data: DataFolder) -> None:
        self.value = Lessons()
        self.fault: StoreError | None = None
        self.waiting: list[Callable[[Lessons], Lessons]] = []
        self._data = data
        self._seen: object = object()
        self.refresh()

    def change(self, change: Callable[[Lessons], Lessons]) -> None:
        """Make the change at once, and to the file when it can be written."""
        self.refresh()
        self.value = change(self.value)
        self.waiting.append(change)
        self.refresh()

    def refresh(self) -> None:
        stamp = stamp_of(self._data.lessons)
        if stamp == self._seen and not self.waiting:
            return
        self._seen, self.fault = stamp, None
        try:
            while self.waiting:
                change_lessons(self._data, self.waiting[0])
                del self.waiting[0]
            self.value = load_lessons(self._data)
        except StoreError as error:
            self.fault = error


def with_set_changed(lessons: Lessons, changed: DiceSet) -> Lessons:
    sets = tuple(changed if each.name == changed.name else each for each in lessons.sets)
    return lessons.model_copy(update={"sets": sets})


def without_faces(lessons: Lessons, ids: Iterable[int]) -> Lessons:
    return reduce(Lessons.without_face, ids, lessons)


def colours_of(dice: DiceSet) -> str:
    """Return words such as `8 black and white base, 4 yellow Stress`."""
    kinds = ((lot.kind.word, lot.colours, lot.count) for lot in dice.lots)
    return ", ".join(
        f"{count or ''} {' and '.join(dict.fromkeys(map(name_of, colours)))} {kind}".strip()
        for kind, colours, count in kinds
        if colours
    )
