"""Each thing that goes wrong on a Pi gives a plain message or mends itself, and play goes on."""

import threading
from dataclasses import replace
from datetime import datetime, timedelta

import pytest

from appliance.cli import main
from appliance.games.views import Light
from appliance.runtime import live_table, run_kiosk
from tests.support.pi import Pi, soon
from tests.support.storage import card, full_disk, read_only


@pytest.fixture
def pi(tmp_path):
    return Pi(tmp_path)


def test_no_camera_at_boot(pi):
    pi.camera.plugged_in = False
    with pi.running():
        assert "ribbon" in soon(lambda: pi.fault("No camera was found"))
        assert "No camera was found" in pi.screen.text()
        assert pi.view().light is Light.FAULT
        soon(lambda: any(change.state for change in pi.gpio.pin(17).states))
        pi.type_in(6, 6, 2)
        assert pi.view().spotlight.figure == "2"

        pi.camera.plugged_in = True
        soon(lambda: not pi.view().faults)
        assert pi.view().light is Light.OFF


def test_a_camera_that_stalls_comes_back_to_the_open_roll(pi):
    with pi.running():
        pi.faces = (6, 3, 4)
        assert soon(pi.rolls) == [[3, 4, 6]]
        pi.camera.stalled, pi.camera.frame_seconds = True, 0
        soon(lambda: pi.fault("The camera has stopped"))
        pi.camera.stalled = False
        pi.wait_for_a_picture()
        soon(lambda: not pi.view().faults)
        assert pi.view().spotlight.figure == "1"
        assert pi.rolls() == [[3, 4, 6]]


def test_a_camera_that_hangs_for_good_does_not_hang_the_tray(pi):
    with pi.running():
        pi.camera.hangs_on_stop = pi.camera.stalled = True
        soon(lambda: pi.fault("The camera has stopped"))
        pi.type_in(6, 1)
        assert pi.rolls() == [[1, 6]]


def test_no_display(pi, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "no-such-display")
    monkeypatch.setattr(run_kiosk, "RETRY_SECONDS", 0.01)
    stop, faults = threading.Event(), []

    def each_pass():
        pi.run_jobs()
        faults.append(pi.fault("display"))
        if faults[-1]:
            pi.type_in(6)
            monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
        else:
            stop.set()

    with pi.running():
        services = replace(pi.app.services, heartbeat=each_pass)
        run_kiosk.keep_showing(pi.app.table, services, (800, 480), stop)
        assert "zerotray doctor" in faults[0]
        assert faults[1:] == [None]
        assert pi.rolls() == [[6]]


def test_no_gpio_permission(pi, monkeypatch):
    def refuse(*_):
        raise PermissionError("can not open gpiochip")

    monkeypatch.setattr(pi.gpio, "pin", refuse)
    with pi.running():
        assert "gpio group" in soon(lambda: pi.fault("can not open gpiochip"))
        assert "Fault" in pi.screen.text()
        pi.type_in(6)
        assert pi.rolls() == [[6]]


def test_a_clock_that_jumps_disturbs_no_order(pi, monkeypatch):
    class JumpingClock(datetime):
        jump = timedelta()

        @classmethod
        def now(cls, tz=None):
            return datetime.now(tz) + cls.jump

    monkeypatch.setattr(live_table, "datetime", JumpingClock)
    with pi.running():
        for face, days in [(2, 0), (3, 400), (4, -9000)]:
            JumpingClock.jump = timedelta(days)
            pi.type_in(face)
        pi.screen.tap("Undo")
        assert pi.rolls() == [[2], [3]]
        pi.type_in(5)
    with pi.running():
        assert pi.rolls() == [[2], [3], [5]]
        assert pi.view().faults == ()


def test_a_card_that_is_read_only_at_boot(pi):
    with card() as pi.data:
        with pi.running():
            pi.type_in(2)
        with read_only(pi.data), pi.running():
            pi.type_in(6)
            assert pi.view().spotlight.figure == "1"
            assert "replace the card" in soon(lambda: pi.fault("read-only"))


def test_a_card_that_refuses_writes_during_play_catches_up(pi):
    with pi.running():
        pi.type_in(2)
        with full_disk():
            pi.type_in(6)
            assert soon(lambda: pi.view().faults)
        soon(lambda: not pi.view().faults)
    with pi.running():
        assert pi.rolls() == [[2], [6]]


def test_heat_and_under_voltage_during_play(pi):
    with pi.running():
        pi.sysfs.heat(84)
        pi.sysfs.sag(True)
        assert "cooler" in soon(lambda: pi.fault("too hot"))
        assert "official" in soon(lambda: pi.fault("power supply"))
        assert "too hot" in pi.screen.text()
        pi.sysfs.heat(60)
        pi.sysfs.sag(False)
        soon(lambda: not pi.view().faults)


def test_an_error_in_a_job_is_logged_and_told_and_play_goes_on(pi, caplog):
    with pi.running():
        pi.app.table.call(lambda: {}["a bug"])
        soon(lambda: pi.view().notice and "went wrong" in pi.view().notice.text)
        pi.type_in(6)
        assert pi.rolls() == [[6]]
    assert "a bug" in caplog.text


def test_a_command_reaches_the_running_tray(pi):
    with pi.running():
        assert main(["campaign", "new", "Second", "--data", str(pi.data.root)]) == 0
        assert pi.view().campaign == "Second"
    assert not pi.data.cli_port.exists()
