"""The real `zerotray run`, on a laptop with two webcams."""

import itertools
import subprocess
import sys
import threading
from functools import partial

import pytest

from appliance import app
from appliance.cli import _running, main
from appliance.devices.cameras.demo import DemoTray
from appliance.devices.health import Health
from appliance.kiosk.headless import HeadlessKiosk
from appliance.runtime import sources
from appliance.runtime.camera_choice import CameraChoice
from appliance.store.folder import DataFolder
from appliance.store.store import Store
from tests.support.fake_webcam import Computer, Device
from tests.support.pi import soon
from tests.support.sysfs import Sysfs


@pytest.fixture
def laptop(monkeypatch):
    laptop = Computer(Device("Lid"), Device("C920"))
    laptop.frame_seconds = 0.003
    monkeypatch.setattr(sources, "open_webcam", laptop.camera)
    monkeypatch.setattr(app, "CameraChoice", partial(CameraChoice, webcams=laptop.webcams))
    monkeypatch.setattr("signal.signal", lambda *_: None)
    return laptop


def play(monkeypatch, *sittings):
    """Run the command, with one of these functions at the screen for each start of the tray."""
    left = list(sittings)

    def keep_showing(table, services, size, stop):
        services.heartbeat()
        screen = HeadlessKiosk(services, run_jobs=lambda: table.call(lambda: None).result(60))
        left.pop(0)(screen, services, stop)

    monkeypatch.setattr(_running, "keep_showing", keep_showing)
    assert main(["run", "--host", "127.0.0.1", "--port", "0"]) == 0
    assert not left


def wait_for_text(screen, words):
    def is_shown():
        screen.kiosk.redraw()
        screen.catch_up()
        return any(words in text for text in screen.canvas.texts)

    soon(is_shown)


def test_a_webcam_is_opened_only_when_tapped_and_is_remembered(laptop, monkeypatch):
    lid, c920 = laptop.sockets.values()

    def choose(screen, services, stop):
        assert services.demo
        screen.tap("Set up the tray")
        screen.tap("No thanks")
        soon(lambda: not services.preferences().offer_setup)
        screen.tap("Use a camera")
        wait_for_text(screen, "C920")
        assert laptop.opened == []
        screen.tap("Lid")
        soon(lambda: lid.is_open)
        screen.tap("C920")
        soon(lambda: not lid.is_open and screen.kiosk.screen._preview.latest() is not None)
        wait_for_text(screen, "C920")
        screen.tap("Use this one")
        assert stop.wait(60)

    def on_the_webcam(screen, services, stop):
        assert services.demo is None
        assert services.preferences().offer_setup
        soon(lambda: services.camera.latest() is not None)
        assert (lid.is_open, c920.is_open) == (False, True)
        screen.tap("Menu")
        screen.tap("Choose a camera")
        wait_for_text(screen, "C920 (in use)")

    def without_it(screen, services, stop):
        wait_for_text(screen, "C920 was not found")
        wait_for_text(screen, "Use a camera")

    play(monkeypatch, choose, on_the_webcam)
    del laptop.sockets[1]
    play(monkeypatch, without_it)
    assert laptop.opened == ["Lid", "C920", "C920"]


@pytest.mark.parametrize(("is_automatic", "restarts"), [(True, True), (False, False)])
def test_a_pi_camera_that_appears_late_takes_over_from_the_demo_tray(
    tmp_path, monkeypatch, is_automatic, restarts
):
    present = itertools.chain([False, False], itertools.repeat(True))
    monkeypatch.setattr(app, "pi_camera_present", present.__next__)
    monkeypatch.setattr(app, "_PI_CAMERA_GAP_SECONDS", 0)
    again = threading.Event()
    with (
        Store(DataFolder(tmp_path), sticks=tuple) as store,
        app.App(
            store,
            DemoTray(),
            host="127.0.0.1",
            port=0,
            health=Health(Sysfs(tmp_path / "sys").root),
            restart=again.set,
            awaits_pi_camera=is_automatic,
        ) as running,
    ):
        running.services.heartbeat()
        assert again.wait(60 if restarts else 0.1) is restarts


def test_the_screen_is_lit_before_the_slow_imports():
    program = (
        "import os, sys, pygame; from appliance.cli import main;"
        "pygame.display.flip = lambda: (print(*sys.modules, flush=True), os._exit(0)); main([])"
    )
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert "appliance.kiosk.display" in loaded
    assert not {"aiohttp", "cv2", "pydantic"} & set(loaded)


def test_the_kiosk_and_the_demo_tray_start_without_what_only_later_moves_need():
    program = (
        "import sys, appliance.cli._running, appliance.kiosk.window;"
        "appliance.devices.cameras.demo.DemoTray().read(); print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    later = {"aiohttp", "gpiozero", "PIL", "segno", "vision.reader", "vision.synthetic"}
    assert not {*later, "asyncio", "tomlkit", "appliance.games.zero_engine"} & set(loaded)
