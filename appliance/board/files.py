"""Describes the GM's downloads and uploads. The board never looks inside a file."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Download:
    key: str
    label: str
    make: Callable[[], tuple[str, bytes]]
    """Returns the file's name and content, or raises `Refusal`. It runs on a worker thread."""


@dataclass(frozen=True, slots=True)
class Upload:
    key: str
    label: str
    most_bytes: int
    take: Callable[[bytes], Sequence[str]]
    """Imports a file and returns a report, or raises `Refusal`. It runs on a worker thread."""
    warning: str = ""
    """What the GM must agree to first, if the file replaces anything."""
