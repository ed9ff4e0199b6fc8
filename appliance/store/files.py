"""Writing files so that a pulled plug leaves either the old one or the new one."""

import fcntl
import itertools
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from appliance.store.errors import CannotWrite, StoreError

UNFINISHED = ".unfinished"


def read_if_there(path: Path) -> bytes | None:
    """Raises `StoreError` for a file that is there and cannot be read."""
    try:
        return path.read_bytes()
    except FileNotFoundError:
        return None
    except OSError as error:
        raise StoreError(f"{path} cannot be read: {error.strerror}") from error


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A scratch file that takes the place of `path` once it is whole and on the disk."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        handle, name = tempfile.mkstemp(UNFINISHED, f".{path.name}.", path.parent)
        scratch = Path(name)
        try:
            yield scratch
            os.fsync(handle)
            scratch.replace(path)
        finally:
            os.close(handle)
            scratch.unlink(missing_ok=True)
        with _opened(path.parent) as folder:
            os.fsync(folder)
    except OSError as error:
        raise CannotWrite(error) from error


def write_atomically(path: Path, content: bytes) -> None:
    """The file is readable by its owner alone, so it may hold secrets. Raises `CannotWrite`."""
    with replacing(path) as scratch:
        scratch.write_bytes(content)


@contextmanager
def taking_turns(folder: Path) -> Iterator[None]:
    """Keep other processes and threads from changing the folder's small files meanwhile."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise CannotWrite(error) from error
    with _opened(folder) as handle:
        fcntl.flock(handle, fcntl.LOCK_EX)
        yield


def set_aside(path: Path, into: Path, companions: tuple[str, ...] = ()) -> Path:
    """Move a file, and those that add a suffix to its name, where nothing overwrites them."""
    names = (into / f"{path.stem}.{number}{path.suffix}" for number in itertools.count(1))
    aside = next(name for name in names if not name.exists())
    try:
        into.mkdir(parents=True, exist_ok=True)
        for suffix in (*companions, ""):
            if (source := Path(f"{path}{suffix}")).exists():
                source.rename(f"{aside}{suffix}")
    except OSError as error:
        raise CannotWrite(error) from error
    return aside


@contextmanager
def _opened(folder: Path) -> Iterator[int]:
    handle = os.open(folder, os.O_RDONLY)
    try:
        yield handle
    finally:
        os.close(handle)
