"""Only one tray at a time may play in a data folder."""

import fcntl
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager

from appliance.store.errors import InUse
from appliance.store.folder import DataFolder

# Long enough for a command, or a tray that is shutting down, to let go.
_PATIENCE_SECONDS = 3.0


@contextmanager
def folder_lock(data: DataFolder, patience: float = _PATIENCE_SECONDS) -> Iterator[None]:
    """The kernel holds the lock, so a tray that is killed leaves nothing behind to clear."""
    try:
        data.campaigns.mkdir(parents=True, exist_ok=True)
        handle = os.open(data.campaigns, os.O_RDONLY)
    except OSError:
        handle = None  # Where nothing can be written, two trays can do each other no harm.
    try:
        deadline = time.monotonic() + patience
        while handle is not None and not _locked(handle):
            if time.monotonic() >= deadline:
                raise InUse(f"Another zerotray is already running on {data.root}.")
            time.sleep(0.05)
        yield
    finally:
        if handle is not None:
            os.close(handle)


def is_in_use(data: DataFolder) -> bool:
    try:
        with folder_lock(data, patience=0):
            return False
    except InUse:
        return True


def _locked(handle: int) -> bool:
    try:
        fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True
