"""Dice of every shape are shown, asked about, corrected and typed on the kiosk."""

from dataclasses import replace
from types import SimpleNamespace

import pytest

from appliance.kiosk.headless import HeadlessKiosk
from tests.support.felt import PICTURE, d, unclear
from tests.support.screens import flaws

BAG = [d(4, 3), d(6, 5), d(8, 8), d(10, 10), d(12, 11), d(20, 20), d(100, 0)]


def assert_fits(tray):
    for size in ((480, 800), (800, 480)):
        tray.screen.resize(size)
        assert not list(flaws(tray.screen.canvas))


def dice(tray):
    return [(die["sides"], die["value"]) for die in tray.log()[-1]["dice"]]


@pytest.fixture
def plain(tray):
    tray.harness.store.change_settings({"display.rotation": 0})
    tray.play("plain-dice")
    return tray


def test_the_value_and_the_shape_of_a_die_are_corrected(plain):
    plain.throw(BAG)
    assert_fits(plain)
    plain.screen.tap_die(plain.view().marks[-1].id)
    assert_fits(plain)
    plain.tap("40")
    plain.screen.tap_die(plain.view().marks[0].id)
    plain.tap("Not a d4")
    assert_fits(plain)
    plain.tap("d20", "19")
    assert (dice(plain)[0], dice(plain)[-1]) == ((20, 19), (100, 40))
    plain.tap("Menu", "Are my dice fair?")
    assert_fits(plain)


def test_a_doubted_d20_offers_its_readings_and_any_other_face(plain):
    plain.throw([unclear((20, 6), (20, 9), (12, 9)), d(20, 2)])
    assert_fits(plain)
    plain.tap("Another face")
    assert_fits(plain)
    plain.tap("16")
    assert dice(plain) == [(20, 16), (20, 2)]
    assert_fits(plain)


def test_any_dice_are_typed_a_shape_at_a_time(plain):
    plain.tap("Type dice", "4", "d20", "17")
    assert_fits(plain)
    plain.tap("d100", "50", "3", "Done")
    assert dice(plain) == [(6, 4), (20, 17), (100, 53)]


def test_the_pad_takes_the_pictures_place_only_while_the_camera_is_lost(tray):
    tray.play("global-operator")
    frames = [PICTURE]
    camera = SimpleNamespace(latest=lambda: frames[-1], moving=lambda: False)
    services = replace(tray.harness.services, camera=camera)
    screen = HeadlessKiosk(services, (800, 480), tray.harness.run_jobs)
    assert "17" not in screen.labels()
    frames.append(None)
    tray.client.report("camera", ["The camera is unplugged."])
    screen.catch_up()
    screen.tap("17")
    assert dice(tray) == [(20, 17)]
