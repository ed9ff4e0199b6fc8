"""Finding USB sticks."""

import os
from pathlib import Path

# Where the tray's installer and desktops mount removable disks.
_PLACES = ("media/*", "media/*/*", "run/media/*/*")


def mounted_sticks(root: Path = Path("/")) -> list[Path]:
    """Only mount points count: an empty folder that a stick left behind is on the card."""
    places = (path for pattern in _PLACES for path in root.glob(pattern))
    return sorted(path for path in places if os.path.ismount(path) and os.access(path, os.W_OK))


def json_files(stick: Path) -> list[Path]:
    """At the top of the stick, and one folder down. Hidden ones are a Mac's bookkeeping."""
    name = "[!.]*.[jJ][sS][oO][nN]"
    return [*sorted(stick.glob(name)), *sorted(stick.glob(f"[!.]*/{name}"))]
