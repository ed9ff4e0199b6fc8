"""A button does what it showed, once. A card and a line of the log belong to one roll."""

import pytest

from appliance.games.game import Refusal
from appliance.games.roles import WATCHER
from appliance.games.values import Origin
from appliance.table.inputs import Acknowledge, Act, RollDigitally
from tests.support.group import Group


def ready_made(key):
    group = Group(key)
    group.act("ready-made")
    return group


def button(buttons, label):
    return next(each for each in buttons if each.label == label)


def tap(group, pressed):
    return group.act(pressed.action, **pressed.entries)


def tap_twice(group, pressed, refusal):
    tap(group, pressed)
    with pytest.raises(Refusal, match=refusal):
        tap(group, pressed)


@pytest.mark.parametrize("where", ["buttons", "menu"])
def test_an_attack_stays_with_the_character_it_was_opened_for(where):
    group = ready_made("stars-without-number")
    group.act("pick", who="mara")
    attack = button(getattr(group.spotlight, where), "Attack")
    group.act("pick", who="pirate")
    tap(group, attack)
    assert group.ask.title == "Mara: Rifle attack on Pirate"


def test_a_late_cancel_leaves_anothers_roll():
    group = ready_made("stars-without-number")
    group.act("attack", who="mara")
    cancel = button(group.spotlight.buttons, "Cancel")
    group.act("attack", who="ilo")
    with pytest.raises(Refusal, match="no longer waiting"):
        tap(group, cancel)


def test_a_late_claim_does_not_take_another_throw():
    group = ready_made("stars-without-number")
    group.throw(1, 1)
    claim = button(group.spotlight.buttons, "As skill check")
    group.throw(6, 6)
    with pytest.raises(Refusal, match="no longer on screen"):
        tap(group, claim)


def test_a_repeated_tap_takes_no_second_level_of_harm():
    group = ready_made("free-fall")
    group.act("hurt", who="juno", levels=2)
    group.act("hurt", who="sable")
    tap_twice(group, button(group.spotlight.buttons, "Fill a slot"), "already taken")
    tap_twice(group, button(group.spotlight.buttons, "Fill a slot"), "no harm to take")
    assert (group["juno"].slots_filled, group["sable"].slots_filled) == (2, 0)


def test_a_push_is_paid_for_once_and_only_for_its_own_roll():
    group = ready_made("free-fall")
    group.act("action", who="juno", dice=1)
    group.throw(2)
    push = button(group.spotlight.buttons, "Push +1")
    tap_twice(group, push, "already been made")
    group.act("action", who="juno", dice=1)
    group.throw(2)
    with pytest.raises(Refusal, match="no longer on screen"):
        tap(group, push)
    assert group["juno"].left("body") == 6


def test_gear_that_is_taken_off_twice_stays_off():
    group = ready_made("free-fall")
    (take_off,) = group.page("sheet:juno").sections[1].rows[0].buttons
    tap_twice(group, take_off, "already off")


def test_one_tap_places_one_hit_and_clears_one_jam():
    group = Group("global-operator")
    group.seat("Ana", unplaced=[5, 5], jammed=["M9", "M4"])
    tap_twice(group, button(group.spotlight.buttons, "Pick the limb"), "already been placed")
    clear = button(group.page("character:Ana").sections[0].buttons, "Clear the jam")
    tap_twice(group, clear, "already been cleared")


def start(tray, key):
    tray.play(key)
    tray.act("ready-made")


def card(tray):
    view = tray.view()
    return view.spotlight.who, view.spotlight.doing, [mark.sides for mark in view.marks]


def test_a_late_form_wounds_nobody_in_another_campaign(tray):
    start(tray, "stars-without-number")
    late = Act(action="hurt", entries={"who": "mara"}, seen=tray.view().seen)
    tray.act("tray/campaigns/new", name="Other")
    start(tray, "stars-without-number")
    with pytest.raises(Refusal, match="Another campaign"):
        tray.send(late)


def test_an_npcs_attack_keeps_its_card_and_tells_of_the_damage(tray):
    start(tray, "stars-without-number")
    tray.act("attack", who="pirate", target="mara", modifier=20)
    assert card(tray) == ("Pirate", "Revolver attack on Mara (digital)", [20])
    damage = tray.log()[0]["damage"]
    told = f"Pirate: Revolver damage, {damage} (digital). Mara takes {damage} damage"
    assert told in tray.view(WATCHER).spotlight.consequences


def test_a_players_opposed_dice_stay_under_their_name(tray):
    start(tray, "stars-without-number")
    tray.act("opposed", who="mara", target="pirate", skill="Exert")
    tray.enter([6, 5])
    assert card(tray) == ("Mara", "Exert against Pirate", [6, 6])
    assert tray.view().spotlight.figure == "12"


@pytest.mark.parametrize(("copies", "names"), [(0, "Pirate"), (1, "Pirate, Pirate 2")])
def test_npcs_initiative_dice_are_logged_as_theirs(tray, copies, names):
    start(tray, "stars-without-number")
    for _ in range(copies):
        tray.act("copy", who="pirate")
    tray.act("initiative")
    spot = tray.view().spotlight
    assert (spot.who or spot.caption, len(tray.view().marks)) == (names, 1 + copies)
    tray.enter([3], sides=8)
    assert card(tray) == ("Mara", "Initiative", [8])
    assert [(line["who"], line["origin"]) for line in tray.log()] == [
        (names, "digital"),
        ("Mara", "typed"),
    ]


def test_damage_that_the_tray_rolls_is_logged_as_digital(tray):
    start(tray, "stars-without-number")
    tray.act("attack", who="mara", target="pirate")
    tray.enter([20], sides=20)
    tray.send(RollDigitally(ask=tray.view().expected.id))
    (line,) = tray.log()
    assert line["headline"].endswith("damage (digital)")
    assert (tray.view().origin, card(tray)[2]) == (Origin.DIGITAL, [10])


def test_an_npcs_death_save_has_its_name(tray):
    start(tray, "global-operator")
    tray.act("hurt", who="contractor", zone="stomach", points=40)
    tray.act("next-round")
    (line,) = tray.log()
    assert (line["who"], "Contractor: Death save" in line["headline"]) == ("Contractor", True)


def test_an_npcs_push_goes_on_its_own_line(tray):
    start(tray, "free-fall")
    tray.act("action", who="juno", dice=1)
    tray.enter([2], sides=20)
    tray.act("action", who="guard", dice=1)
    had = tray.log()[1]["successes"]
    tray.act("push")
    assert [line["successes"] for line in tray.log()] == [0, had + 1]


def test_an_acknowledged_alarm_is_not_on_the_next_card(tray):
    start(tray, "global-operator")
    tray.act("throw", who="wren")
    tray.enter([2], sides=20)
    tray.act("hurt", who="rook", zone="stomach", points=40)
    assert tray.view().spotlight.alarm.heading == "Out of action"
    tray.send(Acknowledge())
    tray.enter([4])
    assert card(tray) == ("Wren", "Scatter", [6])
    assert (tray.view().spotlight.alarm, tray.view().acknowledged) == (None, True)


def test_an_alarm_ends_when_its_crisis_eases():
    group = ready_made("stars-without-number")
    group.act("correct", who="mara", condition="dead")
    group.act("correct", who="mara", condition="mortally wounded")
    assert group.spotlight.alarm is None
