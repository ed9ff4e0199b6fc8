"""Files that the GM can fetch from the tray or hand to it. The board never looks inside one."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Download:
    key: str
    label: str
    make: Callable[[], tuple[str, bytes]]
    """Gives a file's name and content. Runs on a worker thread; raises `Refusal`."""


@dataclass(frozen=True, slots=True)
class Upload:
    key: str
    label: str
    most_bytes: int
    take: Callable[[bytes], Sequence[str]]
    """Says what was done, and what could not be. Runs on a worker thread; raises `Refusal`."""
    warning: str = ""
    """What the GM must agree to first, if the file replaces anything."""
