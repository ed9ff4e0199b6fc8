import pygame
import pytest

from appliance.games.views import Do, Go, Page, Row, Section
from appliance.kiosk.services import Preferences
from tests.support.screens import Puppet


@pytest.fixture
def puppet():
    puppet = Puppet()
    puppet.offer(Do(label="Fire", action="fire"), Go(label="List", page="list"))
    rows = tuple(Row(title=f"Row {n}", tap=Do(label="", action="row")) for n in range(40))
    puppet.pages["list"] = Page(title="List", sections=(Section(rows=rows),))
    return puppet


def centre_of(puppet, label):
    return next(t.box.centre for t in puppet.screen.canvas.targets if t.label == label)


def click(puppet, place, **more):
    for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
        puppet.screen.send(pygame.Event(kind, pos=place, **{"button": 1, **more}))


@pytest.mark.parametrize("panel", [(800, 480), (720, 1280)])
@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
def test_touch_follows_the_picture_round(panel, rotation):
    """The button is found by its pixels on the panel, and touched just there."""
    puppet = Puppet(panel)
    puppet.preferences = Preferences(rotation=rotation, offer_setup=False)
    puppet.show(undo=None)
    before = puppet.screen.picture()
    puppet.show(undo="A roll")
    changed = pygame.mask.from_threshold(before, 0, (1, 1, 1), puppet.screen.picture())
    changed.invert()
    x, y = changed.centroid()
    for kind in (pygame.FINGERDOWN, pygame.FINGERUP):
        puppet.screen.send(pygame.Event(kind, x=x / panel[0], y=y / panel[1], finger_id=7))
    assert [request.type for request in puppet.sent] == ["undo"]


@pytest.mark.parametrize("rotation", [90, 180, 270])
def test_a_turned_screen_is_the_same_picture_turned_clockwise(rotation):
    upright, turned = Puppet(), Puppet((800, 480) if rotation == 180 else (480, 800))
    turned.preferences = Preferences(rotation=rotation)
    expected = pygame.transform.rotate(upright.screen.picture(), -rotation)
    as_bytes = pygame.image.tobytes
    assert as_bytes(turned.screen.picture(), "RGB") == as_bytes(expected, "RGB")


def test_an_upright_panel_is_turned_to_landscape_unless_told_otherwise():
    assert Puppet((720, 1280)).screen.kiosk.orientation.size == (1280, 720)


def test_the_mouse_clicks_but_its_echo_of_a_touch_does_not(puppet):
    click(puppet, centre_of(puppet, "Fire"), touch=True)
    click(puppet, centre_of(puppet, "Fire"), button=3)
    assert puppet.sent == []
    click(puppet, centre_of(puppet, "Fire"), touch=False)
    assert [act.action for act in puppet.sent] == ["fire"]


def test_a_button_that_changes_under_the_finger_is_not_pressed(puppet):
    place = centre_of(puppet, "Fire")
    puppet.screen.send(pygame.Event(pygame.MOUSEBUTTONDOWN, pos=place, button=1))
    puppet.offer(Do(label="Surrender", action="surrender"))
    puppet.screen.send(pygame.Event(pygame.MOUSEBUTTONUP, pos=place, button=1))
    assert puppet.sent == []


def test_a_swipe_or_the_wheel_turns_the_page_and_presses_nothing(puppet):
    puppet.screen.tap("List")
    puppet.screen.touch((200, 400), lift=(200, 150))
    assert "2/3" in puppet.screen.text()
    puppet.screen.send(pygame.Event(pygame.MOUSEWHEEL, y=1))
    assert "1/3" in puppet.screen.text()
    assert puppet.sent == []


def test_the_keyboard_reaches_every_button(puppet):
    for key in (*[pygame.K_TAB] * 3, pygame.K_RIGHT, pygame.K_RIGHT, pygame.K_RETURN):
        puppet.screen.send(pygame.Event(pygame.KEYDOWN, key=key, mod=0))
    assert "Row 0" in puppet.screen.text()
    puppet.screen.press("escape")
    assert "Menu" in puppet.screen.labels()
