"""Everything on the GPIO header: the GM's light, two buttons, the lamp and the buzzer."""

import os
from collections.abc import Callable
from contextlib import ExitStack
from enum import StrEnum
from functools import partial
from typing import Any, Self

from gpiozero import LED, RGBLED, Button, Buzzer, Device, DigitalOutputDevice, Factory

from appliance.devices.gm_light import GmLight
from appliance.devices.health import pi_model
from appliance.devices.wiring import Pins
from appliance.games.views import Light

BOUNCE_SECONDS = 0.05
HOLD_SECONDS = 2.0


class Press(StrEnum):
    GM = "gm"
    GM_HELD = "gm-held"
    """Follows a `GM` whose button stays down."""
    PUSH = "push"


class Panel:
    """Whatever is missing or refused does nothing, and `faults` says why.

    `on_press` is called on one of gpiozero's threads.
    """

    def __init__(
        self, pins: Pins, on_press: Callable[[Press], None], factory: Factory | None = None
    ) -> None:
        self.has_gpio = factory is not None or _has_gpio()
        self._factory = factory
        self._claimed = ExitStack()
        self._refused: dict[str, str] = {}
        self._light = self._claim_light(pins)
        # PWM would band the camera's picture, so the lamp is only ever on or off.
        self._lamp = self._claim("lamp", DigitalOutputDevice, pins.lamp, initial_value=True)
        self._buzzer = self._claim("buzzer", Buzzer, pins.buzzer)
        button = partial(Button, bounce_time=BOUNCE_SECONDS, hold_time=HOLD_SECONDS)
        if gm := self._claim("GM's button", button, pins.gm_button):
            gm.when_pressed = lambda: on_press(Press.GM)
            gm.when_held = lambda: on_press(Press.GM_HELD)
        if push := self._claim("push button", button, pins.push_button):
            push.when_pressed = lambda: on_press(Press.PUSH)
        self._buttons = {Press.GM: gm, Press.PUSH: push}

    @property
    def wired(self) -> bool:
        """Whether a real LED shows the signals. If not, the kiosk draws one."""
        return self._light is not None

    @property
    def faults(self) -> tuple[str, ...]:
        """Empty on a computer that simply has no GPIO."""
        if not self._refused:
            return ()
        causes = "; ".join(dict.fromkeys(self._refused.values()))
        return (
            f"GPIO refused for the {', '.join(self._refused)} ({causes}). Run the installer again,"
            " or add this user to the gpio group and check the pins in the settings file.",
        )

    def signal(self, light: Light) -> None:
        if self._light:
            self._light.show(light)

    def lamp(self, on: bool) -> None:
        if self._lamp:
            self._lamp.value = on

    def beep(self, sound: str) -> None:
        """Three long beeps for an alarm, and one short one for any other cue."""
        if self._buzzer:
            seconds, times = (0.3, 3) if sound == "alarm" else (0.04, 1)
            self._buzzer.beep(on_time=seconds, off_time=0.15, n=times)

    def is_down(self, button: Press) -> bool:
        device = self._buttons.get(button)
        return bool(device and device.is_pressed)

    def close(self) -> None:
        self.signal(Light.OFF)
        self.lamp(on=False)
        self._light = self._lamp = self._buzzer = None
        self._buttons = {}
        self._claimed.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _claim_light(self, pins: Pins) -> GmLight | None:
        if pins.led_green is None or pins.led_blue is None:
            led = self._claim("GM's LED", LED, pins.led)
        else:
            led = self._claim(
                "GM's LED", RGBLED, pins.led, pins.led_green, pins.led_blue, pwm=False
            )
        return GmLight(led) if led else None

    def _claim(
        self, part: str, make: Callable[..., Device], *pins: int | None, **options: object
    ) -> Any:
        if not self.has_gpio or None in pins:
            return None
        try:
            return self._claimed.enter_context(make(*pins, pin_factory=self._factory, **options))
        except Exception as error:  # Each pin library has errors of its own, with no common base.
            self._refused[part] = str(error).strip("'") or type(error).__name__
            return None


def _has_gpio() -> bool:
    return bool(Device.pin_factory or os.environ.get("GPIOZERO_PIN_FACTORY") or pi_model())
