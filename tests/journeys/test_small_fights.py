"""Fights in the smaller games on the 800 by 480 screen, with every touch counted."""

import pytest

from appliance.games.roles import KIOSK
from tests.journeys.test_npc_turns import tap_in_order


def begin(tray, key, enemy, *, copies, initiative):
    """The ready-made players act first, in the order of their sheets."""
    tray.play(key)
    tray.act("ready-made")
    for _ in range(copies):
        tray.act("copy", who=enemy)
    if initiative:
        tray.act("initiative")
        for _ in range(2):
            tray.enter([initiative], sides=initiative)


def taps_for(tray, *labels):
    """Touch these keys, where "Target Al" is Al in the turn order, and count the touches."""
    before = tray.screen.taps
    for label in labels:
        if label.startswith("Target "):
            tap_in_order(tray, label.removeprefix("Target "))
        else:
            tray.tap(label)
    return tray.screen.taps - before


def fallen(tray):
    return [each.name for each in tray.view(KIOSK).spotlight.order if each.out]


@pytest.fixture
def pirates(tray):
    begin(tray, "stars-without-number", "pirate", copies=2, initiative=8)
    return tray


def test_a_stars_without_number_turn_with_a_kill_takes_two_taps(pirates):
    """Counted from the end of the turn before until the next can roll: the d20 and the d10."""
    tray = pirates
    taps_for(tray, "Target Pirate 2", "2")
    for target in ("Pirate", "Ilo", "Ilo", "Ilo"):
        taps_for(tray, f"Target {target}", "2")
    assert "Mara, throw 1d20: Rifle attack on Pirate 2" in tray.screen_text()

    assert taps_for(tray, "15", "7") == 2
    assert fallen(tray) == ["Pirate 2"]
    assert "Pirate 2 is down" in tray.screen_text()
    assert "Ilo, throw 1d20: Pistol attack on Pirate" in tray.screen_text()
    assert "20" in tray.screen.labels()


def test_a_new_target_takes_one_tap_and_a_d6_of_damage_none(pirates):
    tray = pirates
    taps_for(tray, "Target Pirate 2", "15", "7")
    assert taps_for(tray, "Target Pirate 3", "15") == 2
    tray.throw(base=[6])
    assert sorted(fallen(tray)) == ["Pirate 2", "Pirate 3"]
    assert [line["who"] for line in tray.log()[-2:]] == ["Mara", "Ilo"]


def test_a_d20_with_no_target_is_asked_about(pirates):
    tray = pirates
    lines = len(tray.log())
    tray.tap("Type dice", "15")
    assert "Who does Mara attack?" in tray.screen_text()
    assert len(tray.log()) == lines
    tray.answer("Pirate 3")
    assert "on Pirate 3" in tray.log()[-1]["headline"]


def test_the_target_can_be_changed_from_the_pad(pirates):
    taps_for(pirates, "Target Pirate 2", "Targets", "Target Pirate 3", "15")
    assert "on Pirate 3" in pirates.log()[-1]["headline"]


def test_undo_gives_the_turn_back(pirates):
    taps_for(pirates, "Target Pirate 2", "2", "Undo")
    assert "Mara, throw 1d20: Rifle attack on Pirate 2" in pirates.screen_text()


def test_an_operator_shoots_whoever_is_tapped(tray):
    begin(tray, "global-operator", "contractor", copies=1, initiative=20)
    assert taps_for(tray, "Target Contractor 2", "15", "1") == 3
    assert fallen(tray) == ["Contractor 2"]
