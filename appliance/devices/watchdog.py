"""Tells systemd that the tray is alive, but only while all of its loops are."""

import logging
import math
import os
import socket
import sys
import threading
import time
from collections.abc import Callable, Iterable, Mapping

FEED_SECONDS = 1.0  # Feeding this often lets a loop spend most of `WatchdogSec` on one turn.

log = logging.getLogger(__name__)


class Watchdog:
    """Has no thread of its own, which would outlive a frozen loop. Without systemd it is idle."""

    def __init__(
        self,
        loops: Iterable[str] = ("screen", "camera"),
        environment: Mapping[str, str] = os.environ,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        address = environment.get("NOTIFY_SOCKET", "")
        self._address = "\0" + address[1:] if address.startswith("@") else address
        self._loops = frozenset(loops)
        self._advanced: set[str] = set()
        self._clock = clock
        self._fed = -math.inf
        self._lock = threading.Lock()

    def beat(self, loop: str) -> None:
        """Note that a loop has advanced. Each loop calls this on every turn, from its thread."""
        if not self._address:
            return
        with self._lock:
            self._advanced.add(loop)
            now = self._clock()
            if self._advanced >= self._loops and now - self._fed >= FEED_SECONDS:
                self._advanced.clear()
                self._fed = now
                # READY is sent every time, so that one lost message does not matter.
                self._notify(b"READY=1\nWATCHDOG=1")

    def _notify(self, message: bytes) -> None:
        if sys.platform == "win32":
            return
        try:
            with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as channel:
                channel.setblocking(False)
                channel.sendto(message, self._address)
        except OSError as error:
            log.warning("systemd did not take the watchdog's message: %s", error)
