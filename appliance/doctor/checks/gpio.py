"""Checks each LED and button. A pin can be claimed with nothing on it, so a person must help."""

import time
from collections.abc import Callable

from appliance.devices.gpio import GpioPanel, Part
from appliance.doctor.finding import Finding, Status
from appliance.games.views import Light
from appliance.table.light_signals import MEANINGS

SIGNAL_SECONDS = 4.0  # The slowest signal repeats twice in this time.
BUTTONS = (Part.GM_BUTTON, Part.PUSH_BUTTON)


def check_panel(panel: GpioPanel) -> list[Finding]:
    if not panel.has_gpio:
        return [Finding("gpio", Status.UNCHECKED, "No GPIO here. The kiosk draws the GM's LED.")]
    return [_check_part(panel, part) for part in Part]


def _check_part(panel: GpioPanel, part: Part) -> Finding:
    check, pin = part.name.lower().replace("_", "-"), f"GPIO {panel.pin(part)}"
    if panel.pin(part) is None:
        return Finding(check, Status.UNCHECKED, "Not fitted.")
    if part in panel.refused:
        return Finding(check, Status.FAULT, f"{pin}: {panel.refused[part]}.", panel.REMEDY)
    if part not in BUTTONS:
        return Finding(check, Status.OK, f"{pin} is driven.")
    if panel.is_down(part):
        remedy = "Let go of it. If nobody holds it, use its normally open tags, or find the short."
        return Finding(check, Status.FAULT, f"{pin} is held down.", remedy)
    if part in panel.pressed:
        return Finding(check, Status.OK, f"A press was felt on {pin}.")
    return Finding(check, Status.UNCHECKED, f"{pin} is ready, and has not been pressed yet.")


def try_outputs(
    panel: GpioPanel,
    signal: Callable[[Light], None],
    say: Callable[[str], None],
    sleep: Callable[[float], None] = time.sleep,
) -> None:
    """Operate each output in turn, saying what should be seen or heard."""
    for light in (Light.OWED, Light.BAD, Light.FAULT):
        say(f"The GM's LED now says: {MEANINGS[light].lower()}.")
        signal(light)
        sleep(SIGNAL_SECONDS)
    signal(Light.OFF)
    say("The lamp goes out for a moment, and a buzzer beeps. Then press each button.")
    panel.beep("alarm")
    panel.lamp(on=False)
    sleep(SIGNAL_SECONDS / 2)
    panel.lamp(on=True)
