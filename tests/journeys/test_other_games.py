"""The four smaller games, by throws and taps alone."""

import pytest

from appliance.games.game import Refusal
from appliance.games.roles import GM
from appliance.games.views import Light
from appliance.table.inputs import Choose, Correct, Undo

GAMES = {
    "zerospace": "ZeroSpace",
    "stars-without-number": "Stars Without Number",
    "global-operator": "Global Operator",
    "free-fall": "FREE/FALL",
}


def begin(tray, key):
    tray.tap("Menu", "Game", GAMES[key], "Characters", "Add ready-made", "Tray")


def figure(tray):
    spot = tray.view().spotlight
    assert spot.caption in tray.screen_text()
    return f"{spot.figure} {spot.caption}"


def row(tray, name):
    """A character as the GM's board shows them."""
    (found,) = (row for row in tray.view(GM).spotlight.status if row.title == name)
    return {stat.label: stat.value for stat in found.stats} | dict.fromkeys(found.tags, True)


def led_has_lit(tray):
    return tray.view().light is Light.BAD and any(change.state for change in tray.led.states)


def test_a_plain_2d6_needs_no_set_up_and_can_be_made_an_action_afterwards(tray):
    tray.tap("Menu", "Game", "ZeroSpace")
    tray.throw(base=[6], stress=[4])
    assert figure(tray) == "10 on the dice"
    tray.tap("As action", "Roll")
    assert figure(tray) == "12 success"
    assert [(line["total"], line["success"]) for line in tray.log()] == [(12, True)]


def test_zerospace_from_attack_to_down_and_back_by_undo(tray):
    begin(tray, "zerospace")
    tray.tap("Kessa", "Ranged attack", "Roll")
    tray.throw(base=[1, 1])
    assert figure(tray) == "12 hit"
    tray.throw(base=[3])
    assert "Raider is down" in tray.screen_text()
    assert led_has_lit(tray)
    assert [line["damage"] for line in tray.log()] == [6]

    tray.tap("Undo")
    assert (row(tray, "Raider")["Health"], tray.view().light) == (6, Light.OFF)
    assert "Damage" in tray.view().next_throw


def test_stars_without_number_from_shock_to_a_stabilised_ally(tray):
    begin(tray, "stars-without-number")
    tray.tap("Mara", "Blade attack", "Roll", "4")
    assert (figure(tray), row(tray, "Pirate")["HP"]) == ("8 miss", 2)

    tray.tap("Pirate", "Revolver attack", "Ilo", "Real dice", "Roll", "15", "8")
    assert "Ilo is mortally wounded" in tray.screen_text()
    assert led_has_lit(tray)
    tray.tap("Acknowledge")
    assert not tray.led.state

    tray.tap("Next round", "Mara", "Stabilise", "Medkit", "Roll")
    tray.throw(base=[5, 4])
    assert figure(tray) == "9 stabilised"
    assert row(tray, "Ilo")["Stabilised"]


def test_global_operator_from_the_d20_to_spall_and_a_death_save(tray):
    begin(tray, "global-operator")
    tray.tap("Contractor", "Shoot", "Real dice", "Roll")
    taps = tray.screen.taps
    tray.tap("15", "4")
    assert figure(tray) == "15 to the thorax"
    tray.tap("10", "9")
    assert (figure(tray), tray.screen.taps - taps) == ("19 spall", 4)
    assert row(tray, "Rook")["Heavy bleed: thorax"]

    tray.tap("Next round", "Next round")
    assert "Rook is out of action" in tray.screen_text()
    assert led_has_lit(tray)
    tray.tap("Acknowledge", "Roll for me")
    assert (tray.log()[-1]["target"], tray.log()[-1]["origin"]) == (10, "digital")


def test_free_fall_from_a_shared_pool_to_the_third_harm_slot(tray):
    begin(tray, "free-fall")
    tray.tap("Menu", "Mode", "16x", "Shift", "Juno", "Defend", "Set aside", "Tray")
    tray.tap("Guard", "Attack", "3", "Real dice", "Roll", "20", "15", "2")
    assert figure(tray) == "2 hits"
    tray.tap("Fill a slot", "Fill a slot", "Push +1", "Done")
    assert (tray.log()[-1]["successes"], tray.view().light) == (3, Light.OFF)
    tray.tap("Fill a slot")
    assert "Third harm slot" in tray.screen_text()
    assert led_has_lit(tray)
    assert (row(tray, "Juno")["Dice"], row(tray, "Guard")["Dice"]) == (1, 2)


def test_a_character_is_made_and_removed_by_touch(tray):
    tray.tap("Menu", "Game", "Global Operator", "Characters", "New character")
    tray.screen.type("Ash")
    tray.screen.press("return")
    tray.tap("Add", "Ash", "DEX", "12")
    assert (tray.log()[-1]["who"], figure(tray)) == ("Ash", "12 success")
    tray.tap("Ash", "Sheet", "Remove", "Remove")
    assert tray.view().spotlight.status == ()
    assert "Characters" in tray.screen.labels()


def test_the_wrong_dice_are_refused_on_screen_with_what_was_expected(tray):
    tray.tap("Menu", "Game", "ZeroSpace")
    tray.throw(base=[1, 2, 3])
    assert "expected 2 dice" in tray.screen_text()
    tray.tap("Menu", "Game", "Global Operator")
    tray.throw(base=[5])
    assert "That is a d6. Throw a d20." in tray.screen_text()
    with pytest.raises(Refusal, match="21"):
        tray.enter([21], sides=20)
    assert tray.log() == []


def test_correcting_an_old_hit_to_a_miss_takes_back_its_damage_alone(tray):
    begin(tray, "zerospace")
    for damage in (4, 3):
        tray.act("attack", who="raider", target="kessa", style="melee", real_dice=True)
        tray.throw(base=[3, 2])
        tray.throw(base=[damage])
    assert row(tray, "Kessa")["Health"] == 7 - 2 - 1

    first = tray.client.rolls(GM, 2)[-1]
    tray.send(Correct(roll=first.id, die=first.marks[0].id, value=1))
    tray.send(Choose(key=tray.view().question.answers[0].key))
    assert row(tray, "Kessa")["Health"] == 7 - 1
    assert [line.get("damage") for line in tray.log()] == [None, 1]


def test_switching_game_or_campaign_loses_nothing(tray):
    unfinished = {
        "zerospace": ("attack", "kessa", 6, [6, 6]),
        "stars-without-number": ("attack", "mara", 20, [19]),
        "global-operator": ("shoot", "rook", 20, [19]),
        "free-fall": ("attack", "juno", 20, [20, 11, 2, 3, 4]),
    }
    left = {}
    for key, (action, who, sides, faces) in unfinished.items():
        tray.act("tray/game/play", game=key)
        tray.act("ready-made")
        tray.act(action, who=who)
        tray.enter(faces, sides=sides)
        left[key] = tray.view().spotlight, tray.view().owed
    log, campaign = tray.log(), tray.view().campaign

    tray.act("tray/campaigns/new", name="Another", game="zerospace")
    assert tray.view().spotlight.status == ()
    tray.restart()
    tray.act("tray/campaigns/switch", campaign=campaign)
    assert tray.log() == log
    for key in unfinished:
        tray.act("tray/game/play", game=key)
        assert (tray.view().spotlight, tray.view().owed) == left[key]
    tray.send(Undo())
    assert tray.log() == log[:-1]
