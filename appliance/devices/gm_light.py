"""The GM's LED, plain or RGB."""

import threading
from itertools import cycle

from gpiozero import LED, RGBLED

from appliance.games.views import Light
from appliance.table.light_signals import COLOURS, RHYTHMS


class GmLight:
    """Shows one signal at a time. Safe to call from any thread."""

    def __init__(self, led: LED | RGBLED) -> None:
        self._led = led
        self._showing = Light.OFF
        self._changing = threading.Lock()
        self._superseded = threading.Event()
        self._blinker: threading.Thread | None = None

    def show(self, light: Light) -> None:
        """The LED has changed by the time this returns. A repeat does not restart the rhythm."""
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
            self._superseded.set()
            self._blinker.join()
            self._superseded.clear()
            self._blinker = None

    def _blink(self, light: Light) -> None:
        for seconds, then in zip(cycle(RHYTHMS[light]), cycle((Light.OFF, light))):
            if self._superseded.wait(seconds):
                return
            self._set(then)

    def _set(self, light: Light) -> None:
        if isinstance(self._led, RGBLED):
            # Each leg is on or off: software PWM shimmers while the reader has the processor.
            self._led.value = tuple(int(part > 127) for part in COLOURS[light])
        else:
            self._led.value = light is not Light.OFF
