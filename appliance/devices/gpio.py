"""Drives the GPIO header: the GM's light, two buttons, the lamp and the buzzer."""

from __future__ import annotations

import os
import re
import sys
import threading
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from itertools import cycle
from typing import TYPE_CHECKING, Any, Self

from appliance.devices.health import pi_model
from appliance.games.views import Light
from appliance.table.light_signals import COLOURS, RHYTHMS

if TYPE_CHECKING:
    from gpiozero import LED, RGBLED, Device, Factory


@dataclass(frozen=True, slots=True)
class Pins:
    """Holds Broadcom GPIO numbers, with None for a part that is not fitted.

    A test checks the wiring diagram in `hardware/` against these defaults.
    """

    led: int | None = 17
    """This drives the GM's LED, or the red leg of a common-cathode RGB one."""
    led_green: int | None = None
    led_blue: int | None = None
    gm_button: int | None = 23
    push_button: int | None = 24
    lamp: int | None = 25
    buzzer: int | None = 12


# lgpio reports only a level that has been steady for this long, so a longer time loses quick taps.
BOUNCE_SECONDS = 0.012
HOLD_SECONDS = 2.0  # An ordinary press is never this long.
_ALARM_BEEP_SECONDS, _CUE_BEEP_SECONDS = 0.3, 0.04  # An alarm must sound unlike a routine cue.
_BEEP_GAP_SECONDS = 0.15  # This keeps an alarm's beeps distinct.


class Press(StrEnum):
    GM = "gm"
    GM_HELD = "gm-held"
    """This follows `GM` if the button stays down."""
    PUSH = "push"


class Part(StrEnum):
    """The value is shown to people. The name, in lower case, is the part's field of `Pins`."""

    LED = "GM's LED"
    GM_BUTTON = "GM's button"
    PUSH_BUTTON = "push button"
    LAMP = "lamp"
    BUZZER = "buzzer"


class GmLight:
    """Shows one signal at a time on a plain or RGB LED. It may be called from any thread."""

    def __init__(self, led: LED | RGBLED) -> None:
        self._led = led
        self._showing = Light.OFF
        self._changing = threading.Lock()
        self._stop = threading.Event()
        self._blinker: threading.Thread | None = None

    def show(self, light: Light) -> None:
        """Change the LED before returning. Repeating a signal does not restart its rhythm."""
        with self._changing:
            if light is self._showing:
                return
            self._stop_blinking()
            self._showing = light
            self._set(light)
            if light in RHYTHMS:
                self._blinker = threading.Thread(
                    target=self._blink, args=(light,), name="gm-light", daemon=True
                )
                self._blinker.start()

    def _stop_blinking(self) -> None:
        if self._blinker is not None:
            self._stop.set()
            self._blinker.join()
            self._stop.clear()
            self._blinker = None

    def _blink(self, light: Light) -> None:
        for seconds, then in zip(cycle(RHYTHMS[light]), cycle((Light.OFF, light))):
            if self._stop.wait(seconds):
                return
            self._set(then)

    def _set(self, light: Light) -> None:
        if isinstance(self._led.value, tuple):
            # Each leg is fully on or off, as software PWM flickers while the reader is busy.
            self._led.value = tuple(int(part > 127) for part in COLOURS[light])
        else:
            self._led.value = light is not Light.OFF


class GpioPanel:
    """Owns the pins. A part that is missing or refused does nothing, and `faults` says why.

    `on_press` is called on one of gpiozero's threads.
    """

    REMEDY = "Run the installer again, or join the gpio group and check the pins in the settings."

    def __init__(
        self, pins: Pins, on_press: Callable[[Press], None], factory: Factory | None = None
    ) -> None:
        self.has_gpio = factory is not None or _has_gpio()
        self.refused: dict[Part, str] = {}
        self.pressed: set[Part] = set()
        """These buttons have been pressed, and so are known to work."""
        self._pins = pins
        self._on_press = on_press
        self._factory = factory
        self._devices: dict[Part, Any] = {}
        self._light: GmLight | None = None
        if self.has_gpio:
            self._claim_all()

    def _claim_all(self) -> None:
        # gpiozero is slow to import, and most computers have no use for it.
        from gpiozero import LED, RGBLED, Buzzer, DigitalOutputDevice

        pins = self._pins
        if pins.led_green is None or pins.led_blue is None:
            led = self._claim(Part.LED, LED)
        else:
            led = self._claim(Part.LED, RGBLED, pins.led_green, pins.led_blue, pwm=False)
        self._light = GmLight(led) if led else None
        # PWM would band the camera's picture, so the lamp is only ever on or off.
        self._claim(Part.LAMP, DigitalOutputDevice, initial_value=True)
        self._claim(Part.BUZZER, Buzzer)
        self._claim_button(Part.PUSH_BUTTON, Press.PUSH)
        if gm_button := self._claim_button(Part.GM_BUTTON, Press.GM):
            gm_button.when_held = lambda: self._on_press(Press.GM_HELD)

    @property
    def wired(self) -> bool:
        """Return whether a real LED shows the signals. If not, the kiosk draws one."""
        return self._light is not None

    @property
    def faults(self) -> tuple[str, ...]:
        """Describe the refused pins. A computer that has no GPIO has no fault."""
        if not self.refused:
            return ()
        causes = "; ".join(dict.fromkeys(self.refused.values()))
        return (f"GPIO refused for the {', '.join(self.refused)} ({causes}). {self.REMEDY}",)

    def signal(self, light: Light) -> None:
        if self._light:
            self._light.show(light)

    def lamp(self, on: bool) -> None:
        if lamp := self._devices.get(Part.LAMP):
            lamp.value = on

    def beep(self, sound: str) -> None:
        """Give three long beeps for an alarm, and a short one for any other cue."""
        if buzzer := self._devices.get(Part.BUZZER):
            seconds, times = (
                (_ALARM_BEEP_SECONDS, 3) if sound == "alarm" else (_CUE_BEEP_SECONDS, 1)
            )
            buzzer.beep(on_time=seconds, off_time=_BEEP_GAP_SECONDS, n=times)

    def pin(self, part: Part) -> int | None:
        number: int | None = getattr(self._pins, part.name.lower())
        return number

    def is_down(self, button: Part) -> bool:
        return button in self._devices and bool(self._devices[button].is_pressed)

    def close(self) -> None:
        self.signal(Light.OFF)
        self.lamp(on=False)
        self._light = None
        while self._devices:
            self._devices.popitem()[1].close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _claim_button(self, part: Part, press: Press) -> Any:
        from gpiozero import Button

        def went_down() -> None:
            self.pressed.add(part)
            self._on_press(press)

        if button := self._claim(part, Button, bounce_time=BOUNCE_SECONDS, hold_time=HOLD_SECONDS):
            button.when_pressed = went_down
        return button

    def _claim(self, part: Part, make: type[Device], *more_pins: int, **options: object) -> Any:
        if (pin := self.pin(part)) is not None:
            try:
                self._devices[part] = make(pin, *more_pins, pin_factory=self._factory, **options)
            except Exception as error:  # Each pin library has its own errors, with no common base.
                # lgpio puts its messages in quotes.
                said = re.sub(r"^'(.*)'$", r"\1", str(error))
                self.refused[part] = said or type(error).__name__
        return self._devices.get(part)


def _has_gpio() -> bool:
    chosen = "gpiozero" in sys.modules and sys.modules["gpiozero"].Device.pin_factory
    return bool(chosen or os.environ.get("GPIOZERO_PIN_FACTORY") or pi_model())
