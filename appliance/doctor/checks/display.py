"""Whether there is a display and a touch panel. It asks the kernel, and opens neither."""

import os
import sys
from collections.abc import Mapping
from pathlib import Path

from appliance.devices.health import attribute, pi_model
from appliance.doctor.finding import Finding, Status

_DIRECT_INPUT = 0b10
"""The kernel's INPUT_PROP_DIRECT: a device that is pointed at on the screen itself."""


def check_display(system: Path, environment: Mapping[str, str] = os.environ) -> Finding:
    if sys.platform != "linux" or environment.get("DISPLAY") or environment.get("WAYLAND_DISPLAY"):
        return Finding("display", Status.OK, "A desktop is running, so the kiosk is a window.")
    for port in sorted(system.glob("class/drm/card*-*")):
        if attribute(port / "status") == "connected":
            mode = attribute(port / "modes").partition("\n")[0]
            return Finding("display", Status.OK, f"{mode} on {port.name.partition('-')[2]}.")
    remedy = (
        "Switch off. Push its ribbon home at both ends, and check its power plug on the header."
        if pi_model(system)
        else "Connect a screen, or run this from a desktop."
    )
    return Finding("display", Status.FAULT, "No display was found.", remedy)


def check_touch(system: Path) -> Finding:
    for device in sorted(system.glob("class/input/input*")):
        if int(attribute(device / "properties") or "0", 16) & _DIRECT_INPUT:
            return Finding("touch", Status.OK, f"{attribute(device / 'name')}.")
    if not pi_model(system):
        return Finding("touch", Status.UNCHECKED, "No touch panel. A mouse does as well.")
    remedy = "Touch travels on the display's ribbon: switch off and reseat it. Or plug in a mouse."
    return Finding("touch", Status.FAULT, "No touch panel was found.", remedy)
