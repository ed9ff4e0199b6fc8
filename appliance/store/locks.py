"""Keeps two processes from writing to the data folder at once.

The kernel holds these locks, so a tray that is killed leaves nothing behind to clear.
"""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from filelock import FileLock, Timeout

from appliance.store.errors import CannotWrite, InUse
from appliance.store.folder import DataFolder

_WAIT_SECONDS = 3.0
"""This is long enough for a command, or a tray that is shutting down, to let go."""


@contextmanager
def folder_lock(data: DataFolder, wait: float = _WAIT_SECONDS) -> Iterator[None]:
    """Be the one process that may write the campaigns. Raises `InUse`."""
    with ExitStack() as held:
        try:
            held.enter_context(_lock(data, "campaigns", wait))
        except Timeout:
            raise InUse(f"Another zerotray is already running on {data.root}.") from None
        except OSError:
            pass  # Where nothing can be written, two trays can do each other no harm.
        yield


def is_in_use(data: DataFolder) -> bool:
    try:
        with folder_lock(data, wait=0):
            return False
    except InUse:
        return True


@contextmanager
def file_lock(data: DataFolder, name: str) -> Iterator[None]:
    """Wait until no other process or thread holds the lock of this name. Raises `CannotWrite`."""
    with ExitStack() as held:
        try:
            held.enter_context(_lock(data, name))
        except OSError as error:
            raise CannotWrite(error, data.locks) from error
        yield


def _lock(data: DataFolder, name: str, wait: float = -1) -> FileLock:
    data.locks.mkdir(parents=True, exist_ok=True)
    return FileLock(data.locks / name, wait, thread_local=False)
