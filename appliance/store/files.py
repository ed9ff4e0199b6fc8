"""Reads files within limits, and writes them so that a pulled plug spoils none."""

import itertools
import os
import shutil
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from appliance.store.errors import CannotWrite, Damaged, StoreError

UNFINISHED = ".unfinished"

MOST_OWN_BYTES = 50_000_000
"""This is far more than any real settings, taught dice or picture."""
MOST_RULES_BYTES = 1_000_000
"""This is many times the size of all the book's tables."""
_ABANDONED_SECONDS = 600
"""No backup takes this long, so an older scratch file has no writer."""
_BUSY_WAITS = (0.01, 0.03, 0.1, 0.3, 0.6)
"""A reader of a small file lets go within these seconds."""


def read_if_there(path: Path) -> bytes | None:
    """Read one of the tray's own files. Raises `StoreError` if it is there and cannot be read."""
    try:
        if path.stat().st_size > MOST_OWN_BYTES:
            raise Damaged(path, "it is far too large")
        return path.read_bytes()
    except FileNotFoundError:
        return None
    except OSError as error:
        raise StoreError(f"{path} cannot be read: {error.strerror}") from error


def read_at_most(path: Path, most_bytes: int) -> bytes:
    """Read a user's file, and not far past the limit. Raises `StoreError`."""
    try:
        with path.open("rb") as file:
            content = file.read(most_bytes + 1)
    except OSError as error:
        raise StoreError(f"{path} cannot be read: {error.strerror}") from error
    if len(content) > most_bytes:
        raise StoreError(f"{path} is larger than {most_bytes // 10**6} MB")
    return content


def as_text(content: bytes, name: str) -> str:
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise StoreError(f"{name} is not UTF-8 text: save it as UTF-8.") from error


def read_rules(path: Path) -> str:
    return as_text(read_at_most(path, MOST_RULES_BYTES), str(path))


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a scratch file that takes the place of `path` once it is whole and on the disk."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        handle, name = tempfile.mkstemp(UNFINISHED, f".{path.name}.", path.parent)
        scratch = Path(name)
        try:
            try:
                yield scratch
                os.fsync(handle)
            finally:
                os.close(handle)  # Windows will not rename or delete an open file.
            move_into_place(scratch, path)
        finally:
            scratch.unlink(missing_ok=True)
    except OSError as error:
        raise CannotWrite(error, path) from error


def write_atomically(path: Path, content: bytes) -> None:
    """The file is readable by its owner alone, so it may hold secrets. Raises `CannotWrite`."""
    with replacing(path) as scratch:
        scratch.write_bytes(content)


def move_into_place(source: Path, target: Path) -> None:
    """Rename a file that is already on the disk, so that the new name outlasts a pulled plug."""
    if sys.platform == "win32":  # It cannot open a folder, and NTFS journals the rename.
        _replace_once_free(source, target)
        return
    source.replace(target)
    _flush(target)  # FAT keeps a file's length beside its name, and a new name starts at zero.
    _flush(target.parent)


def _flush(path: Path) -> None:
    handle = os.open(path, os.O_RDONLY)
    try:
        os.fsync(handle)
    finally:
        os.close(handle)


def _replace_once_free(source: Path, target: Path) -> None:
    """Windows refuses while a reader, such as a virus scanner, has either file open."""
    for seconds in _BUSY_WAITS:
        with suppress(PermissionError):
            source.replace(target)
            return
        time.sleep(seconds)
    source.replace(target)


def sweep_unfinished(*folders: Path) -> None:
    """Clear away what a pulled plug left half written, but not what a command is writing now."""
    for path in (path for folder in folders for path in folder.glob(f".*{UNFINISHED}*")):
        with suppress(OSError):
            if abs(time.time() - path.stat().st_mtime) < _ABANDONED_SECONDS:
                continue
            if path.is_dir():
                shutil.rmtree(path)
            else:
                path.unlink()


def set_aside(
    path: Path, into: Path, companions: tuple[str, ...] = (), *, copy: bool = False
) -> Path:
    """Put a file, and those that add a suffix to its name, where nothing overwrites them."""
    put = shutil.copy if copy else os.rename
    names = (into / f"{path.stem}.{number}{path.suffix}" for number in itertools.count(1))
    aside = next(
        name
        for name in names
        if not any(os.path.lexists(f"{name}{suffix}") for suffix in (*companions, ""))
    )
    try:
        into.mkdir(parents=True, exist_ok=True)
        for suffix in (*companions, ""):
            if (source := Path(f"{path}{suffix}")).exists():
                put(source, f"{aside}{suffix}")
    except OSError as error:
        raise CannotWrite(error, path) from error
    return aside


def stamp_of(path: Path) -> tuple[int, ...] | None:
    """Return a value that differs whenever the file has been written, whatever the clock says."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns
