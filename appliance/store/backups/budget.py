"""Keeps pictures, black box, logs and backups within one disk budget. Backups go last."""

import shutil
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from appliance.store.backups import backups, rotation
from appliance.store.folder import DataFolder

MEGABYTE = 1_000_000
ROOM_FOR_THE_JOURNAL = 50 * MEGABYTE
"""This holds some 8,000 more rolls."""
LOW_DISK = 200 * MEGABYTE
"""Less free space is a fault, so that people hear of it well before anything is deleted."""


@dataclass(frozen=True, slots=True)
class _File:
    path: Path
    size: int
    written: float


def free_bytes(data: DataFolder) -> int:
    return shutil.disk_usage(data.root).free


def trim(data: DataFolder, budget: int) -> None:
    """Delete files until the rest fit the budget and leave the journal some room."""
    files = list(_files(data.pictures, data.black_box, data.logs))
    sizes = {file.path: file.size for file in _files(data.backups)}
    if not files and not sizes:
        return
    over_budget = sum(file.size for file in files) + sum(sizes.values()) - budget
    room_needed = ROOM_FOR_THE_JOURNAL - free_bytes(data)
    freed = _delete_oldest(data, files, max(over_budget, room_needed))
    _delete_backups(data, sizes, over_budget - freed, room_needed - freed)


def _delete_oldest(data: DataFolder, files: list[_File], wanted: int) -> int:
    # A file dated in the future was written before the clock jumped back, so it is old.
    soon = time.time() + 60
    files = sorted(files, key=lambda file: (file.written <= soon, file.written))
    open_log = [file for file in files if file.path.parent == data.logs][-1:]
    freed = 0
    for file in files:
        if freed < wanted and file not in open_log and rotation.delete(file.path):
            freed += file.size
    return freed


def _delete_backups(
    data: DataFolder, sizes: dict[Path, int], over_budget: int, room_needed: int
) -> None:
    """A low disk costs backups only if deleting them frees enough to mend it."""
    on_card = backups.own_backups(data, data.backups) if max(over_budget, room_needed) > 0 else []
    older = sum(sizes.get(backup.path, 0) for backup in on_card[1:])
    if over_budget <= 0 and older < room_needed:
        return
    spare = [backup.path for backup in rotation.redundant(on_card[1:], on_card)]
    mends_the_disk = sum(sizes.get(path, 0) for path in spare) >= room_needed
    wanted = max(over_budget, room_needed) if mends_the_disk else over_budget
    for path in reversed(spare):
        if wanted > 0 and rotation.delete(path):
            wanted -= sizes.get(path, 0)


def _files(*folders: Path) -> Iterator[_File]:
    for folder in folders:
        for path in folder.rglob("*"):
            with suppress(OSError):
                if path.is_file():
                    status = path.stat()
                    yield _File(path, status.st_size, status.st_mtime)
