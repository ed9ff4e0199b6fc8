"""From drawn frames, through the real reader, to pixels on the screen and the LED's pin."""

import time

import pygame

from appliance.games.views import Light
from appliance.kiosk.drawing import theme
from tests.support.camera import Camera, read
from tests.support.lines import pools


def share_of(colour, tray):
    picture = tray.screen.picture()
    pixels = pygame.mask.from_threshold(picture, colour, (8, 8, 8)).count()
    return pixels / (picture.width * picture.height)


def test_throw_push_into_a_bane_panic_die_and_result(tray):
    camera = Camera(read=read)
    film = camera.film

    def look():
        for sighting in camera.look(0.6):
            tray.see(sighting)

    look()
    _, two, three, _, four = film.throw(base=[6, 2, 3], stress=[1, 4])
    look()
    assert "1 success" in tray.screen_text()
    assert "pick up 2 base and 1 Stress, add 1 Stress die" in tray.screen_text()
    assert not tray.led.state
    calm = share_of(theme.AMBER, tray)

    film.lift(two, three, four)
    look()
    film.throw(base=[5, 6], stress=[2, 3])
    look()
    assert "2 successes" in tray.screen_text()
    assert "Panic check" in tray.screen_text()
    assert share_of(theme.AMBER, tray) > calm + 0.04
    assert tray.led.state

    film.throw(base=[5])
    look()
    assert "5 + Stress 3 = 8" in tray.screen_text()
    assert "tremble" in tray.screen_text().lower()
    assert tray.view().light is Light.BAD
    assert blinks(tray.led)

    tray.tap("Acknowledge")
    assert not tray.led.state
    assert pools(tray) == [(False, [2, 3, 6], [1, 4]), (True, [5, 6, 6], [1, 2, 3])]
    assert tray.screen.taps == 1


def blinks(pin):
    """Whether the pin, steady while the check was owed, now goes off and on again by itself."""
    pin.clear_states()
    deadline = time.monotonic() + 20
    while len(pin.states) < 3 and time.monotonic() < deadline:
        time.sleep(0.02)
    return len(pin.states) >= 3
