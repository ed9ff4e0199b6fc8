"""Reports progress and failure, and waits for a slow guest."""

import time
from collections.abc import Callable
from typing import TypeVar

Found = TypeVar("Found")

PATIENCE_SECONDS = 900.0
"""On a busy computer the guest's clock runs ten or more times slower than the real one."""

_STARTED = time.monotonic()


class Failure(Exception):
    """The tray did not do what a check expects."""


def say(text: str) -> None:
    minutes, seconds = divmod(round(time.monotonic() - _STARTED), 60)
    print(f"{minutes:3}:{seconds:02} {text}", flush=True)


def expect(holds: object, otherwise: str) -> None:
    if not holds:
        raise Failure(otherwise)


def wait_for(what: str, look: Callable[[], Found | None], pause: float = 2.0) -> Found:
    """Return the first true value that `look` gives."""
    say(f"  waiting for {what}")
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (found := look()):
        expect(time.monotonic() < deadline, f"gave up waiting for {what}")
        time.sleep(pause)
    return found
