"""Defines the colours and rhythms of the GM's light, for the real LED and the drawn one.

The rhythms differ as much as the colours, so that one plain LED is enough. None has more than two
flashes in a second.
"""

from itertools import accumulate

from appliance.games.views import Light

MEANINGS = {
    Light.OFF: "All is well",
    Light.OWED: "A check is waiting",
    Light.BAD: "It went badly",
    Light.FAULT: "The tray has a fault",
}

COLOURS = {
    Light.OFF: (0, 0, 0),
    Light.OWED: (255, 176, 0),
    Light.BAD: (255, 0, 0),
    Light.FAULT: (0, 96, 255),
}

RHYTHMS = {Light.BAD: (0.2, 0.2, 0.2, 0.9), Light.FAULT: (0.15, 1.85)}
"""These are seconds on, off, on and off, repeated. A signal with no rhythm is steady."""


def lit(light: Light, seconds: float) -> bool:
    """Return whether the LED is on, this long after the signal began."""
    if light not in RHYTHMS:
        return light is not Light.OFF
    rhythm = RHYTHMS[light]
    changes = sum(end <= seconds % sum(rhythm) for end in accumulate(rhythm))
    return changes % 2 == 0
