"""Reads the Pi's temperature and under-voltage alarm from the kernel."""

import math
import time
from collections.abc import Callable
from pathlib import Path

SYS = Path("/sys")

HOT_CELSIUS = 80.0  # The firmware begins to slow the processor here.
COOLED_CELSIUS = 75.0  # The gap stops the warning from flickering.
SAG_SHOWN_SECONDS = 60.0  # A voltage sag is brief, and its warning must last to be read.
POLL_SECONDS = 1.0  # The kernel holds its under-voltage alarm for two seconds.

TOO_HOT = "The Pi is too hot and is slowing down. Clear its vents, or fit a cooler."
UNDER_VOLTAGE = (
    "The power supply is too weak. Use the official one: 3 A for a Pi 4, 5 A for a Pi 5."
)


def pi_model(sys: Path = SYS) -> str | None:
    """Return a name such as "Raspberry Pi 5 Model B Rev 1.0", or None on any other computer."""
    model = read_sysfs(sys / "firmware/devicetree/base/model").rstrip("\0")
    return model if model.startswith("Raspberry Pi") else None


class Health:
    """Reports a Pi's faults, cheaply enough for every turn of a loop. Other computers have none."""

    def __init__(self, sys: Path = SYS, clock: Callable[[], float] = time.monotonic) -> None:
        self.model = pi_model(sys)
        self.sys = sys
        self._clock = clock
        self._polled = self._sagged = -math.inf
        self._hot = False

    def celsius(self) -> float | None:
        thousandths = read_sysfs(self.sys / "class/thermal/thermal_zone0/temp")
        return int(thousandths) / 1000 if self.model and thousandths else None

    def faults(self) -> tuple[str, ...]:
        now = self._clock()
        if self.model and now - self._polled >= POLL_SECONDS:
            self._poll(now)
        standing = {TOO_HOT: self._hot, UNDER_VOLTAGE: now - self._sagged < SAG_SHOWN_SECONDS}
        return tuple(fault for fault, stands in standing.items() if stands)

    def _poll(self, now: float) -> None:
        self._polled = now
        self._hot = (self.celsius() or 0) >= (COOLED_CELSIUS if self._hot else HOT_CELSIUS)
        for sensor in self.sys.glob("class/hwmon/hwmon*"):
            if (
                read_sysfs(sensor / "name") == "rpi_volt"
                and read_sysfs(sensor / "in0_lcrit_alarm") == "1"
            ):
                self._sagged = now


def read_sysfs(file: Path) -> str:
    """Return the text of a file in /sys, or an empty string if it cannot be read."""
    try:
        return file.read_text().strip()
    except OSError:
        return ""
