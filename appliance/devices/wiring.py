"""Which GPIO pin does what. The wiring diagram in `hardware/` is held to these by a test."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Pins:
    """Broadcom GPIO numbers; None for a part that is not fitted."""

    led: int | None = 17
    """The GM's LED, or the red leg of a common-cathode RGB one."""
    led_green: int | None = None
    led_blue: int | None = None
    gm_button: int | None = 23
    push_button: int | None = 24
    lamp: int | None = 25
    buzzer: int | None = None
