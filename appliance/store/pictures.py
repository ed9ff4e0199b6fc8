"""Stores the picture of each roll."""

import logging
import re
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from appliance.store.errors import StoreError
from appliance.store.files import read_if_there, write_atomically

log = logging.getLogger(__name__)

_IN_MEMORY = 16
"""This many pictures outlast any wait for a slow card."""


class Pictures:
    """The newest are also held in memory, so that no disk can delay or lose the one on screen."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._newest: dict[str, bytes] = {}
        self._lock = threading.Lock()
        self._writer = ThreadPoolExecutor(1, "pictures")

    def put(self, key: str, jpeg: bytes) -> None:
        path = self._path(key)
        with self._lock:
            self._newest[key] = jpeg
            if len(self._newest) > _IN_MEMORY:
                del self._newest[next(iter(self._newest))]
        self._writer.submit(_write, path, jpeg)

    def get(self, key: str) -> bytes | None:
        """Return None once the disk budget has pushed it out."""
        try:
            return self._newest.get(key) or read_if_there(self._path(key))
        except StoreError:
            return None

    def close(self) -> None:
        self._writer.shutdown()

    def _path(self, key: str) -> Path:
        if not re.fullmatch(r"[A-Za-z0-9_-]{1,80}", key):
            raise StoreError(f"{key!r} is no picture's name")
        return self._folder / f"{key}.jpg"


def _write(path: Path, jpeg: bytes) -> None:
    try:
        write_atomically(path, jpeg)
    except StoreError as error:
        log.warning("A roll's picture was not kept: %s", error)
