"""Powers off or restarts an installed tray.

The service has no privileges, so it asks to power off by making a file that systemd watches.
"""

import os
from pathlib import Path

REQUEST_FILE = "ZEROTRAY_POWER_OFF"  # The service's unit names that file in this variable.


def can_power_off() -> bool:
    return REQUEST_FILE in os.environ


def power_off() -> None:
    Path(os.environ[REQUEST_FILE]).touch()


def restart_service() -> None:
    """Exit at once, past any hung driver, so that systemd restarts the tray.

    Nothing is lost, as the journal survives a power cut. Outside the service this does nothing.
    """
    if can_power_off():
        os._exit(1)
