"""Defines the result of one check."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum


class Status(StrEnum):
    OK = "ok"
    WARNING = "warning"
    """Play can go on, but less well."""
    FAULT = "fault"
    UNCHECKED = "unchecked"
    """The part is not fitted, or cannot be judged just now."""


@dataclass(frozen=True, slots=True)
class Finding:
    check: str
    verdict: Status
    detail: str
    remedy: str = ""

    @classmethod
    def of_fault(cls, check: str, message: str, otherwise: str = "") -> "Finding":
        """Split a fault's message into its first sentence, the cause, and the remedy after it."""
        cause, stop, remedy = message.partition(". ")
        return cls(check, Status.FAULT, cause + stop.strip(), remedy or otherwise)


def summary(findings: Sequence[Finding]) -> str:
    faults = [finding.check for finding in findings if finding.verdict is Status.FAULT]
    return f"To mend: {', '.join(faults)}." if faults else "No fault found."
