"""Finds USB sticks, and knows those that the GM has accepted.

Accepting a stick leaves an empty file with a random name both on it and in the data folder. A label
or a serial number would not do, since any stick can be given the same one.
"""

import os
import secrets
from dataclasses import dataclass, field
from pathlib import Path

from appliance.store.errors import CannotWrite, StoreError
from appliance.store.files import write_atomically
from appliance.store.folder import DataFolder

BACKUPS_FOLDER = "zerotray-backups"

# Where the tray's installer and desktops mount removable disks.
_PLACES = ("media/*", "media/*/*", "run/media/*/*")
_KEY_PREFIX = ".accepted-"


@dataclass(frozen=True, slots=True)
class Stick:
    """Stands for a stick for as long as it stays plugged in."""

    path: Path
    disk: tuple[int, ...]
    """This tells most sticks apart that are swapped at one mount point between two looks."""
    accepted: bool
    plugging: str = field(default_factory=lambda: secrets.token_hex(8), compare=False)
    """A button names this, so that a late tap cannot reach the next stick in the socket."""

    @property
    def name(self) -> str:
        return self.path.name


def mounted_sticks(root: Path = Path("/")) -> list[Path]:
    """Only mount points count: an empty folder that a stick left behind is on the card."""
    places = (path for pattern in _PLACES for path in root.glob(pattern))
    return sorted(path for path in places if os.path.ismount(path) and os.access(path, os.W_OK))


def look_at(data: DataFolder, path: Path) -> Stick | None:
    """Return None if it has been pulled out."""
    try:
        disk = os.statvfs(path)
    except OSError:
        return None
    return Stick(path, (disk.f_fsid, disk.f_blocks), is_accepted(data, path))


def is_accepted(data: DataFolder, stick: Path) -> bool:
    try:
        keys = (stick / BACKUPS_FOLDER).glob(f"{_KEY_PREFIX}*")
        return any((data.sticks / key.name).exists() for key in keys)
    except OSError:
        return False


def accept(data: DataFolder, stick: Path) -> None:
    """Raises `StoreError`. Accepting it again changes nothing."""
    if is_accepted(data, stick):
        return
    key = f"{_KEY_PREFIX}{secrets.token_hex(16)}"
    write_atomically(data.sticks / key, b"")
    try:
        write_atomically(stick / BACKUPS_FOLDER / key, b"")
    except StoreError as error:
        raise StoreError(f"The USB stick {stick.name} is full, faulty or gone.") from error


def forget_all(data: DataFolder) -> None:
    """Accept no stick any more, plugged in or not. Raises `StoreError`."""
    try:
        for key in data.sticks.glob(f"{_KEY_PREFIX}*"):
            key.unlink()
    except OSError as error:
        raise CannotWrite(error, data.sticks) from error


def any_accepted(data: DataFolder) -> bool:
    return any(data.sticks.glob(f"{_KEY_PREFIX}*"))


def importable_files(stick: Path) -> list[Path]:
    """Look at the top of the stick, and one folder down. Hidden ones are a Mac's bookkeeping."""
    names = ("[!.]*.[tT][oO][mM][lL]", "[!.]*.[jJ][sS][oO][nN]")
    patterns = (f"{folder}{name}" for name in names for folder in ("", "[!.]*/"))
    return [path for pattern in patterns for path in sorted(stick.glob(pattern))]
