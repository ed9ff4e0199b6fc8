"""Holds a small file in memory, and notices when others change it."""

from collections.abc import Callable
from pathlib import Path
from typing import Generic, TypeVar

from appliance.store.errors import StoreError

Content = TypeVar("Content")


class CachedFile(Generic[Content]):
    """It raises nothing for file or disk: the last good value stands, and `fault` says why."""

    def __init__(self, path: Path, load: Callable[[], Content], default: Content) -> None:
        self.value = default
        self.fault: StoreError | None = None
        self._path, self._load = path, load
        self._seen: object = object()
        self._waiting: list[Callable[[], Content]] = []
        self.refresh()

    @property
    def waits(self) -> bool:
        """Return whether the file has yet to take a change."""
        return bool(self._waiting)

    def change(self, value: Content, save: Callable[[], Content]) -> None:
        """Take `value` at once. `save` makes the same change to the file, now or when it can."""
        self.value = value
        self._waiting.append(save)
        self.refresh()

    def refresh(self) -> None:
        stamp = stamp_of(self._path)
        if stamp == self._seen and not self._waiting:
            return
        self._seen, self.fault = stamp, None
        try:
            while self._waiting:
                self._waiting[0]()
                del self._waiting[0]
            self.value = self._load()
        except StoreError as error:
            self.fault = error

    def forget_changes(self) -> None:
        """The file has been replaced, so changes that it never took are void."""
        self._waiting.clear()
        self.refresh()


def stamp_of(path: Path) -> tuple[int, ...] | None:
    """Return a value that differs whenever the file has been written, whatever the clock says."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns
