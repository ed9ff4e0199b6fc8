import logging
from itertools import pairwise

import pygame
import pytest

from appliance.games.game import Refusal
from appliance.games.views import Alarm, Do, Go, Light, Spotlight
from appliance.kiosk.kiosk import SCREEN_FAILED
from appliance.kiosk.screens import history
from appliance.kiosk.screens.main import result
from appliance.kiosk.services import Preferences
from appliance.table.view import Cue, Notice
from tests.support.screens import Puppet


def paints(puppet):
    puppet.screen.catch_up()
    return puppet.screen.kiosk.paint(pygame.Surface((800, 480)))


def broken(*_):
    raise ZeroDivisionError("a bug")


def test_an_unchanged_screen_is_neither_laid_out_nor_painted():
    puppet = Puppet()
    assert paints(puppet)
    canvas = puppet.screen.canvas
    puppet.wait(30)
    assert puppet.screen.canvas is canvas
    assert not paints(puppet)

    puppet.show(taken_as="Not on this screen")
    assert not paints(puppet)
    puppet.show(next_throw="Throw again")
    assert paints(puppet)


def test_an_error_in_a_screen_is_logged_and_leads_back_to_the_tray(monkeypatch, caplog):
    puppet = Puppet(failsafe=True)
    puppet.show(spotlight=Spotlight(figure="2", caption="successes"))
    monkeypatch.setattr(history.History, "draw", broken)
    puppet.screen.tap("Menu")
    with caplog.at_level(logging.ERROR):
        puppet.screen.tap("History")
    assert "ZeroDivisionError: a bug" in caplog.text
    assert SCREEN_FAILED in puppet.screen.text()
    assert "2 successes" in puppet.screen.text()
    assert puppet.sent == []


def test_an_error_in_the_trays_own_screen_still_leaves_the_result(monkeypatch, caplog):
    puppet = Puppet(failsafe=True)
    monkeypatch.setattr(result, "panel", broken)
    for figure in "123":
        puppet.show(spotlight=Spotlight(figure=figure, caption="successes"), undo="A roll")
    assert "3 successes" in puppet.screen.text()
    assert {"Menu", "Undo"} <= set(puppet.screen.labels())
    assert len(caplog.records) == 1


def test_without_the_failsafe_a_test_sees_the_error(monkeypatch):
    puppet = Puppet()
    monkeypatch.setattr(history.History, "draw", broken)
    puppet.screen.tap("Menu")
    with pytest.raises(ZeroDivisionError):
        puppet.screen.tap("History")


def test_a_refusal_is_a_notice_that_passes():
    puppet = Puppet()
    puppet.offer(Do(label="Fire", action="fire"), Go(label="Nowhere", page="gone"))
    puppet.refusal = Refusal("The magazine is empty.")
    puppet.screen.tap("Fire")
    assert "The magazine is empty." in puppet.screen.text()
    puppet.wait(10)
    assert "magazine" not in puppet.screen.text()
    puppet.screen.tap("Nowhere")
    assert "There is no such page." in puppet.screen.text()
    assert "Menu" in puppet.screen.labels()


def test_a_notice_from_the_table_is_shown_once():
    puppet = Puppet()
    puppet.show(notice=Notice(id=1, text="Too quick"))
    assert "Too quick" in puppet.screen.text()
    puppet.wait(10)
    puppet.show(next_throw="Something else")
    assert "Too quick" not in puppet.screen.text()


def test_a_notice_about_one_throw_goes_with_the_next():
    puppet = Puppet()
    puppet.show(notice=Notice(id=1, text="Too quick"))
    puppet.show(roll=1, picture="the next throw")
    assert "Too quick" not in puppet.screen.text()


def test_the_screen_dims_when_idle_and_a_throw_wakes_it():
    backlight = []
    puppet = Puppet(dim=backlight.append)
    bright = pygame.transform.average_color(puppet.screen.picture())
    puppet.wait(299)
    assert backlight == []
    puppet.wait(2)
    assert backlight == [True]
    assert pygame.transform.average_color(puppet.screen.picture())[1] < bright[1] / 2
    puppet.show(roll=1)
    assert backlight == [True, False]


def test_the_touch_that_wakes_the_screen_presses_nothing():
    puppet = Puppet()
    puppet.offer(Do(label="Fire", action="fire"))
    puppet.wait(400)
    puppet.screen.tap("Fire")
    assert puppet.sent == []
    puppet.screen.tap("Fire")
    assert len(puppet.sent) == 1


def test_dimming_can_be_switched_off():
    puppet = Puppet()
    puppet.preferences = Preferences(dim_after=0)
    puppet.wait(1e6)
    assert not puppet.screen.kiosk.dimmed


def test_each_cue_sounds_once_unless_muted():
    puppet = Puppet()
    puppet.show(cue=Cue(id=1, sound="good"))
    puppet.show(next_throw="Something else")
    puppet.show(cue=Cue(id=2, sound="good"))
    puppet.preferences = Preferences(muted=True)
    puppet.wait(1)
    puppet.show(cue=Cue(id=3, sound="alarm"))
    assert puppet.screen.sounds == ["good", "good"]


def test_a_throw_brings_the_tray_to_the_front():
    puppet = Puppet()
    puppet.screen.tap("Menu")
    puppet.show(roll=1, spotlight=Spotlight(figure="1", caption="success"))
    assert "1 success" in puppet.screen.text()


def test_the_led_is_drawn_and_labelled_only_where_there_is_no_gpio():
    assert "GM" in Puppet(led_wired=False).screen.text()
    assert "LED" not in Puppet().screen.text()


def test_an_alarm_is_readable_at_once_and_nothing_flashes_over_three_times_a_second():
    puppet = Puppet(led_wired=False)
    alarm = Alarm(heading="Panic", working="5 + Stress 3 = 8", name="Tremble", effect="You shake.")
    puppet.show(spotlight=Spotlight(alarm=alarm), light=Light.BAD, acknowledged=False)
    for words in ("Panic", alarm.working, alarm.name, alarm.effect):
        assert words in puppet.screen.text()
    frames = []
    for _ in range(150):
        frames.append(set(puppet.screen.canvas.shapes))
        puppet.wait(0.02)
    appearances = [after - before for before, after in pairwise(frames)]
    assert any(appearances[50:]), "the drawn LED blinks"
    for shape in set().union(*appearances):
        came = [shape in new for new in appearances]
        assert max(sum(came[start : start + 50]) for start in range(100)) <= 3
