"""Asks the kernel whether there is a display and a touch panel, without opening either."""

import os
import sys
from collections.abc import Mapping
from pathlib import Path

from appliance.devices.health import pi_model, read_sysfs
from appliance.doctor.finding import Finding, Status

_DIRECT_INPUT = 0b10  # The kernel sets this bit, INPUT_PROP_DIRECT, for a touchscreen.


def check_display(system: Path, environment: Mapping[str, str] = os.environ) -> Finding:
    if sys.platform != "linux" or environment.get("DISPLAY") or environment.get("WAYLAND_DISPLAY"):
        return Finding("display", Status.OK, "A desktop is running, so the kiosk is a window.")
    for port in sorted(system.glob("class/drm/card*-*")):
        if read_sysfs(port / "status") == "connected":
            mode = read_sysfs(port / "modes").partition("\n")[0]
            return Finding("display", Status.OK, f"{mode} on {port.name.partition('-')[2]}.")
    remedy = (
        "Switch off. Push its ribbon home at both ends, and check its power plug on the header."
        if pi_model(system)
        else "Connect a screen, or run this from a desktop."
    )
    return Finding("display", Status.FAULT, "No display was found.", remedy)


def check_touch(system: Path) -> Finding:
    for device in sorted(system.glob("class/input/input*")):
        if int(read_sysfs(device / "properties") or "0", 16) & _DIRECT_INPUT:
            return Finding("touch", Status.OK, f"{read_sysfs(device / 'name')}.")
    if not pi_model(system):
        return Finding("touch", Status.UNCHECKED, "No touch panel. A mouse does as well.")
    remedy = "Touch travels on the display's ribbon: switch off and reseat it. Or plug in a mouse."
    return Finding("touch", Status.FAULT, "No touch panel was found.", remedy)
