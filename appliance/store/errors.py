"""Defines the store's errors. Every message is one line that names the cause."""

import errno
import os
import shutil
import sqlite3
import sys
from pathlib import Path

from appliance.games.game import Refusal


class StoreError(Refusal):
    """The store cannot take a file or a name."""


class Damaged(StoreError):
    """One of the tray's own files no longer makes sense."""

    def __init__(self, path: Path | str, cause: str) -> None:
        super().__init__(f"{path} is damaged: {cause}")


class TooNew(StoreError):
    """A file comes from a later release. It is left exactly as it is."""

    def __init__(self, path: Path | str, version: int) -> None:
        super().__init__(
            f"{path} comes from a newer zerotray (format {version}). Upgrade zerotray to use it."
        )


class InUse(StoreError):
    """Another tray has the data folder."""


class CannotWrite(StoreError):
    def __init__(self, cause: OSError | sqlite3.Error, path: Path) -> None:
        super().__init__(_why_not_written(cause, path))


def _why_not_written(cause: OSError | sqlite3.Error, path: Path) -> str:
    # SQLite reports most troubles as a "disk I/O error", so the disk itself is asked too.
    folder = next(place for place in path.absolute().parents if os.access(place, os.F_OK))
    disk, read_only = shutil.disk_usage(folder), _is_read_only(folder)
    code = getattr(cause, "sqlite_errorcode", 0) & 0xFF
    number = getattr(cause, "errno", None)
    if read_only or code == sqlite3.SQLITE_READONLY or number == errno.EROFS:
        return "The disk is read-only. Restart the tray; if that does not help, replace the card."
    no_room = disk.total and not disk.free
    if no_room or code == sqlite3.SQLITE_FULL or number in (errno.ENOSPC, errno.EDQUOT):
        return "The disk is full. Free some space."
    return f"{path} cannot be written: {getattr(cause, 'strerror', cause)}."


def _is_read_only(folder: Path) -> bool:
    if sys.platform == "win32":
        return False
    return bool(os.statvfs(folder).f_flag & os.ST_RDONLY)
