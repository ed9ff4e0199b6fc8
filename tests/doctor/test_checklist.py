import shutil
import socket
from dataclasses import replace

import pytest
from gpiozero import LED
from gpiozero.pins.mock import MockFactory

from appliance.devices.gpio import GpioPanel, Pins
from appliance.devices.health import Health
from appliance.doctor import checklist
from appliance.doctor.checklist import CameraCheck, CheckTargets, run_checks
from appliance.doctor.checks.gpio import try_outputs
from appliance.doctor.checks.network import check_network
from appliance.doctor.checks.storage import check_storage
from appliance.doctor.finding import Finding, Status
from appliance.games.views import Light
from appliance.store.folder import DataFolder
from tests.support.pi import tray_picture
from tests.support.storage import card, read_only
from tests.support.sysfs import Sysfs


@pytest.fixture
def header():
    with MockFactory() as factory:
        yield factory


@pytest.fixture
def sysfs(tmp_path):
    return Sysfs(tmp_path / "sys")


@pytest.fixture
def targets(tmp_path, header, sysfs, monkeypatch):
    """The reader is timed by the command's tests, and is slow to time again and again."""
    monkeypatch.setattr(checklist, "check_reader", lambda: Finding("reader", Status.OK, ""))
    for desktop in ("DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(desktop, raising=False)
    with GpioPanel(Pins(), lambda _: None, header) as panel:
        look = CameraCheck.of_picture("Pi camera", tray_picture(1, 4, 6))
        yield CheckTargets(
            DataFolder(tmp_path / "data"), look, panel, Health(sysfs.root), ("::1", 1)
        )


def findings(targets):
    return {finding.check: finding for finding in run_checks(targets)}


def faults(targets):
    found = [finding for finding in run_checks(targets) if finding.verdict is Status.FAULT]
    assert all(finding.remedy for finding in found)
    return {finding.check: finding.detail for finding in found}


def test_a_sound_pi_has_no_fault(targets):
    assert faults(targets) == {}
    assert findings(targets)["display"].detail == "720x1280 on DSI-1."


def test_a_loose_display_ribbon(targets, sysfs):
    sysfs.write("class/drm/card1-DSI-1/status", "disconnected")
    shutil.rmtree(sysfs.root / "class/input")
    assert list(faults(targets)) == ["display", "touch"]


def test_heat_and_under_voltage(targets, sysfs):
    sysfs.heat(85)
    sysfs.sag(True)
    assert list(faults(targets)) == ["heat", "power"]


def test_a_button_passes_only_once_it_has_been_pressed_and_let_go(targets, header):
    assert findings(targets)["push-button"].verdict is Status.UNCHECKED
    header.pin(24).drive_low()
    assert faults(targets) == {"push-button": "GPIO 24 is held down."}
    header.pin(24).drive_high()
    assert findings(targets)["push-button"].verdict is Status.OK


def test_a_pin_that_something_else_has(targets, header):
    targets.panel.close()
    with LED(17, pin_factory=header), GpioPanel(Pins(), lambda _: None, header) as panel:
        assert list(faults(replace(targets, panel=panel))) == ["led"]


def test_a_wrong_setting_and_a_damaged_campaign(targets):
    targets.folder.campaigns.mkdir(parents=True)
    (targets.folder.campaigns / "tuesdays.sqlite").write_text("not a database" * 100)
    targets.folder.settings.write_text("[pins]\nled = 99\n")
    found = faults(targets)
    assert "pins.led" in found["settings"]
    assert "tuesdays" in found["campaigns"]


def test_a_folder_that_cannot_be_written():
    with card() as folder, read_only(folder):
        found = check_storage(folder)
    assert found.verdict is Status.FAULT
    assert found.remedy


def test_a_busy_port_is_a_fault_unless_it_is_the_trays_own():
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        assert f"Port {port} is busy" in check_network("127.0.0.1", port, listening=False).detail
        assert "No phone can reach" in check_network("127.0.0.1", port, listening=True).detail


def test_working_the_outputs_shows_each_signal_and_leaves_the_lamp_on(targets, header):
    shown = []
    header.pin(25).clear_states()
    try_outputs(targets.panel, shown.append, say=lambda _: None, sleep=lambda _: None)
    assert shown == [Light.OWED, Light.BAD, Light.FAULT, Light.OFF]
    assert [change.state for change in header.pin(25).states] == [True, False, True]
