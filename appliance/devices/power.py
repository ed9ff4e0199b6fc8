"""Switching off and starting afresh, which only an installed tray can do.

The service has no privileges. It asks by making a file, for which a unit of systemd's waits.
"""

import os
from pathlib import Path

REQUEST_FILE = "ZEROTRAY_POWER_OFF"
"""The variable in which the service's unit names that file."""


def can_power_off() -> bool:
    return REQUEST_FILE in os.environ


def power_off() -> None:
    Path(os.environ[REQUEST_FILE]).touch()


def restart_service() -> None:
    """Leave at once, past a driver that would hang a clean exit, and be started again.

    Nothing is lost, as the journal expects a pulled plug. Anywhere else than in the service,
    nobody would start the tray again, so this returns.
    """
    if can_power_off():
        os._exit(1)
