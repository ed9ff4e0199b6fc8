import queue
import time
from dataclasses import asdict, replace

import pytest
from gpiozero import LED, Device
from gpiozero.pins.mock import MockFactory

from appliance.devices.gpio import GpioPanel, Part, Pins, Press
from appliance.games.views import Light
from appliance.store.settings.model import Settings
from appliance.table.light_signals import RHYTHMS, lit

PINS = Pins()


@pytest.fixture
def header():
    with MockFactory() as factory:
        yield factory


def ignore(press):
    pass


def changes(pin, count):
    deadline = time.monotonic() + 10
    while len(pin.states) <= count and time.monotonic() < deadline:
        time.sleep(0.01)
    return pin.states[1 : count + 1]


def test_the_settings_file_has_the_same_default_pins():
    assert Settings().pins.model_dump() == asdict(PINS)


@pytest.mark.parametrize("pin", [12, "12"])
def test_the_buzzer_gives_its_pin_up_to_a_part_that_the_settings_put_there(pin):
    assert Settings.model_validate({"pins": {"lamp": pin}}).pins.buzzer is None


def test_a_quick_tap_outlasts_the_time_for_which_lgpio_wants_a_steady_level(header):
    with GpioPanel(PINS, ignore, header):
        for button in (PINS.gm_button, PINS.push_button):
            assert 0.010 <= header.pin(button).bounce <= 0.015


def test_a_check_lights_the_led_until_it_is_acknowledged(header):
    with GpioPanel(PINS, ignore, header) as panel:
        assert panel.wired
        panel.signal(Light.OWED)
        assert header.pin(PINS.led).state
        panel.signal(Light.OFF)
        assert not header.pin(PINS.led).state


def test_a_bad_result_blinks_and_a_repeat_does_not_restart_it(header):
    with GpioPanel(PINS, ignore, header) as panel:
        header.pin(PINS.led).clear_states()
        for _ in range(100):
            panel.signal(Light.BAD)
            time.sleep(0.005)
        seen = changes(header.pin(PINS.led), 4)
    assert [change.state for change in seen] == [True, False, True, False]
    assert all(change.timestamp >= 0.19 for change in seen[1:])


def test_the_signals_differ_on_one_led_and_none_flashes_thrice_a_second():
    ticks = {light: [lit(light, tick / 100) for tick in range(600)] for light in Light}
    assert len({tuple(states) for states in ticks.values()}) == len(Light)
    for light in RHYTHMS:
        flashes = [tick for tick in range(1, 600) if ticks[light][tick] > ticks[light][tick - 1]]
        assert all(third - first > 100 for first, third in zip(flashes, flashes[2:], strict=False))


@pytest.mark.parametrize(
    ("light", "legs"), [(Light.OWED, [1, 1, 0]), (Light.BAD, [1, 0, 0]), (Light.FAULT, [0, 0, 1])]
)
def test_an_rgb_led_has_a_colour_for_each_signal(header, light, legs):
    with GpioPanel(replace(PINS, led_green=27, led_blue=22), ignore, header) as panel:
        panel.signal(light)
        ever_lit = [any(change.state for change in header.pin(n).states) for n in (17, 27, 22)]
    assert ever_lit == legs


def test_buttons_report_presses_and_a_hold(header, monkeypatch):
    monkeypatch.setattr("appliance.devices.gpio.HOLD_SECONDS", 0.05)
    presses = queue.Queue()
    with GpioPanel(PINS, presses.put, header) as panel:
        header.pin(PINS.push_button).drive_low()
        assert panel.is_down(Part.PUSH_BUTTON)
        header.pin(PINS.gm_button).drive_low()
        heard = [presses.get(timeout=10) for _ in range(3)]
    assert heard == [Press.PUSH, Press.GM, Press.GM_HELD]


def test_the_lamp_is_on_while_the_tray_runs(header):
    with GpioPanel(PINS, ignore, header):
        lamp = header.pin(PINS.lamp)
        assert lamp.state
    assert not lamp.state


def test_the_buzzer_beeps_and_stops(header):
    with GpioPanel(PINS, ignore, header) as panel:
        header.pin(12).clear_states()
        panel.beep("good")
        assert [change.state for change in changes(header.pin(12), 2)] == [True, False]


def test_a_computer_with_no_gpio_has_no_led_and_no_fault(monkeypatch):
    monkeypatch.delenv("GPIOZERO_PIN_FACTORY", raising=False)
    monkeypatch.setattr(Device, "pin_factory", None)
    monkeypatch.setattr("appliance.devices.gpio.pi_model", lambda: None)
    with GpioPanel(PINS, ignore) as panel:
        panel.signal(Light.BAD)
        assert (panel.wired, panel.faults) == (False, ())


def test_one_busy_pin_costs_only_its_own_part(header):
    with LED(PINS.lamp, pin_factory=header), GpioPanel(PINS, ignore, header) as panel:
        assert panel.wired
        assert "GPIO refused for the lamp (" in panel.faults[0]
