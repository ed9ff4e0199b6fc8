"""Writes a running tray's errors to its log files and to the terminal."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path

_FILE_BYTES = 1_000_000
"""Four such files still make a support bundle that can be mailed."""


class _LogFile(RotatingFileHandler):
    """The file is made with its first line, so a sound tray writes nothing.

    A bad disk is no error.
    """

    def emit(self, record: logging.LogRecord) -> None:
        with suppress(OSError):
            Path(self.baseFilename).parent.mkdir(parents=True, exist_ok=True)
            super().emit(record)

    def handleError(self, record: logging.LogRecord) -> None:  # noqa: N802
        """The line has gone to standard error as well."""


@contextmanager
def logging_to(folder: Path) -> Iterator[None]:
    file = _LogFile(
        folder / "zerotray.log", maxBytes=_FILE_BYTES, backupCount=3, encoding="utf-8", delay=True
    )
    file.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(name)s: %(message)s"))
    terminal = logging.StreamHandler()
    terminal.setFormatter(logging.Formatter("zerotray: %(message)s"))
    root = logging.getLogger()
    root.addHandler(file)
    root.addHandler(terminal)
    try:
        yield
    finally:
        root.removeHandler(terminal)
        root.removeHandler(file)
        with suppress(OSError):
            file.close()
