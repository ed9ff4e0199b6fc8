"""Finds USB sticks, and knows those that the GM has accepted.

Accepting a stick leaves an empty file with a random name both on it and in the data folder. A label
or a serial number would not do, since any stick can be given the same one.
"""

import ctypes
import os
import secrets
import shutil
import string
import sys
from dataclasses import dataclass, field
from pathlib import Path

from appliance.store.errors import CannotWrite, StoreError
from appliance.store.files import write_atomically
from appliance.store.folder import DataFolder

BACKUPS_FOLDER = "zerotray-backups"

# Where the tray's installer and desktops mount removable disks.
_PLACES = ("media/*", "media/*/*", "run/media/*/*", "Volumes/*")
_REMOVABLE_DRIVE = 2  # This is the DRIVE_REMOVABLE of Windows.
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
        return name_of(self.path)


def name_of(stick: Path) -> str:
    return stick.name or stick.drive


def mounted_sticks(root: Path | None = None) -> list[Path]:
    """Only mount points count: an empty folder that a stick left behind is on the card."""
    if root is None and sys.platform == "win32":
        return _removable_drives()
    places = (path for pattern in _PLACES for path in (root or Path("/")).glob(pattern))
    return sorted(path for path in places if os.path.ismount(path) and os.access(path, os.W_OK))


def _removable_drives() -> list[Path]:
    if sys.platform != "win32":
        return []
    drive_type = ctypes.windll.kernel32.GetDriveTypeW
    drives = (Path(f"{letter}:/") for letter in string.ascii_uppercase[2:])  # A and B are floppies.
    return [d for d in drives if drive_type(str(d)) == _REMOVABLE_DRIVE and os.access(d, os.W_OK)]


def look_at(data: DataFolder, path: Path) -> Stick | None:
    """Return None if it has been pulled out."""
    try:
        disk = _disk_at(path)
    except OSError:
        return None
    return Stick(path, disk, is_accepted(data, path))


def _disk_at(path: Path) -> tuple[int, ...]:
    if sys.platform == "win32":
        return path.stat().st_dev, shutil.disk_usage(path).total  # The first is its serial number.
    disk = os.statvfs(path)
    return disk.f_fsid, disk.f_blocks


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
        raise StoreError(f"The USB stick {name_of(stick)} is full, faulty or gone.") from error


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
