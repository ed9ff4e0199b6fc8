"""What can go wrong with kept files. Every message is one line that names the cause."""

import errno
import sqlite3
from pathlib import Path


class StoreError(ValueError):
    """A file or a name that the store cannot take."""


class Damaged(StoreError):
    """One of the tray's own files no longer makes sense."""

    def __init__(self, path: Path | str, cause: str) -> None:
        super().__init__(f"{path} is damaged: {cause}")


class TooNew(StoreError):
    """A file from a later release. It is left exactly as it is."""

    def __init__(self, path: Path | str, version: int) -> None:
        super().__init__(
            f"{path} comes from a newer zerotray (format {version}). Upgrade zerotray to use it."
        )


class CannotWrite(StoreError):
    """The disk would not take a change."""

    def __init__(self, cause: OSError | sqlite3.Error) -> None:
        super().__init__(_why_not_written(cause))


def _why_not_written(cause: OSError | sqlite3.Error) -> str:
    code = getattr(cause, "sqlite_errorcode", 0) & 0xFF
    number = getattr(cause, "errno", None)
    if code == sqlite3.SQLITE_FULL or number in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        return "The disk is full. Free some space."
    if code in (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN) or number == errno.EROFS:
        return "The disk is read-only. Restart the tray; if that does not help, replace the card."
    if isinstance(cause, OSError):
        return f"{cause.filename or 'The disk'} cannot be written: {cause.strerror}."
    return f"The disk cannot be written: {cause}."
