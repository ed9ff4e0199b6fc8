"""One disk budget for pictures, black box, logs and backups: the oldest go first."""

import shutil
import time
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from appliance.store.folder import DataFolder

MEGABYTE = 1_000_000
ROOM_FOR_THE_JOURNAL = 50 * MEGABYTE


@dataclass(frozen=True, slots=True)
class _File:
    path: Path
    size: int
    written: float


def used(data: DataFolder) -> int:
    """Bytes that count against the budget."""
    return sum(file.size for file in _files(data))


def trim(data: DataFolder, budget: int, spare: Collection[Path] = ()) -> None:
    """Delete the oldest files until the rest fit the budget and leave the journal some room."""
    files = list(_files(data))
    if not files:
        return
    over_budget = sum(file.size for file in files) - budget
    excess = max(over_budget, ROOM_FOR_THE_JOURNAL - shutil.disk_usage(data.root).free)
    # A file dated in the future was written before the clock jumped back, so it is old.
    soon = time.time() + 60
    files.sort(key=lambda file: (file.written <= soon, file.written))
    open_log = [file for file in files if file.path.parent == data.logs][-1:]
    for file in files:
        if excess <= 0:
            break
        if file.path not in spare and file not in open_log:
            with suppress(OSError):
                file.path.unlink()
                excess -= file.size


def _files(data: DataFolder) -> Iterator[_File]:
    for folder in (data.pictures, data.black_box, data.logs, data.backups):
        for path in folder.rglob("*"):
            with suppress(OSError):
                if path.is_file():
                    status = path.stat()
                    yield _File(path, status.st_size, status.st_mtime)
