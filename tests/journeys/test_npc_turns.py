"""The taps that NPCs' attacks and new targets cost on the 800 by 480 screen."""

from contextlib import contextmanager

import pytest

from appliance.games.roles import GM
from tests.support.squad_at_table import add_npc, fight, pool, seat_squad, throw_pool

SQUAD = ("Rook", "Brick", "Putty", "Cinder")


@contextmanager
def taps(tray, count):
    before = tray.screen.taps
    yield
    assert tray.screen.taps - before == count


def gangers(tray):
    """Adds four gangers, each with its own name, weapon and figures, and gives ids by name."""
    tray.act("gm/group", group="Street Gang", count=4, threat=2)
    rows = tray.client.page("gm/threats", GM).sections[0].rows
    return {row.title: row.tap.page.partition(":")[2] for row in rows}


def tap_in_order(tray, name):
    """An operative also has a name key, which is drawn before the turn order."""
    *_, entry = (each for each in tray.screen.canvas.targets if each.label == name)
    tray.screen.touch(entry.box.centre)


def throw_armour(tray):
    while tray.view().owed:
        throw_pool(tray, sixes=1)


def test_an_npcs_attack_takes_one_tap_and_then_none(tray):
    who = seat_squad(tray, ("Rook",))
    foe = add_npc(tray, "Carrien")
    fight(tray, who | {"foe": foe})
    tray.act("target", target=foe)
    for count in (1, 0):
        throw_pool(tray)
        assert "Carrien: Claws" in tray.screen_text()
        with taps(tray, count):
            throw_pool(tray, sixes=1)
            if count:
                assert "Who is the target?" in tray.screen_text()
                tray.tap("At Rook")
        assert (tray.log()[-1]["who"], tray.log()[-1]["damage"]) == ("Carrien", 2)
        throw_armour(tray)


@pytest.mark.parametrize("tap_first", [True, False])
def test_a_round_of_four_gangers_takes_one_tap(tray, tap_first):
    who = seat_squad(tray, SQUAD)
    foes = gangers(tray)
    fight(tray, foes | who)
    with taps(tray, 1):
        if tap_first:
            tap_in_order(tray, "Brick")
        throw_pool(tray, sixes=2)
        if not tap_first:
            tray.tap("Spread out")
        throw_armour(tray)
    (line,) = (line for line in tray.log() if "mob" in line)
    assert (line["who"], line["mob"]["members"]) == ("Street Gang ×4", 4)
    assert tray.view().next_throw.startswith("Rook: ")


def test_four_like_npcs_thrown_one_at_a_time_take_two_taps(tray):
    who = seat_squad(tray, SQUAD)
    add_npc(tray, "Gang Grunt", count=4)
    fight(tray, {})
    for each in who.values():
        tray.act("place", who=each, score=-1)
    dice = [2] * (pool(tray)[0] // 4)
    with taps(tray, 2):
        tray.throw(dice, after=60)
        tray.tap("Just 1 of them", "At Putty")
        for _ in range(3):
            tray.throw(dice, after=60)
    attackers = [line["who"] for line in tray.log()[-4:]]
    assert attackers == ["Gang Grunt", "Gang Grunt 2", "Gang Grunt 3", "Gang Grunt 4"]


@pytest.mark.parametrize("tap_first", [True, False])
def test_a_new_target_after_a_kill_takes_one_tap(tray, tap_first):
    who = seat_squad(tray, ("Rook",))
    foes = gangers(tray)
    fight(tray, who | foes)
    first, *_, last = foes
    tap_in_order(tray, first)
    throw_pool(tray, sixes=6)
    assert tray.view().spotlight.headline.text.endswith(" down")
    tray.act("target", target=who["Rook"])
    throw_pool(tray)
    with taps(tray, 1):
        if tap_first:
            tap_in_order(tray, last)
        throw_pool(tray, sixes=1)
        if not tap_first:
            tray.tap(f"At {last}")
    assert last in tray.view().spotlight.headline.detail


def answers(tray):
    return [answer.label for answer in tray.view().question.answers]


def gang_goes_first(tray):
    who = seat_squad(tray, SQUAD)
    fight(tray, gangers(tray) | who)


def test_armour_that_was_passed_over_is_still_named_and_is_offered_for_its_die(tray):
    gang_goes_first(tray)
    throw_pool(tray, sixes=pool(tray)[0])
    tray.tap("At Rook")
    owed = [ask.id for ask in tray.view().owed]
    assert len(owed) > 1
    tray.throw([2] * 7, after=20)
    tray.tap(answers(tray)[0])
    assert f"Still owed: Armour: Rook ×{len(owed)}. To push" in tray.screen_text()
    tray.lift(tray.felt.dice)
    tray.throw([2, 3, 4, 5], after=20)
    assert "Armour: Rook" not in answers(tray)
    tray.tap("Undo")
    tray.throw([2], after=20)
    assert answers(tray).count("Armour: Rook") == 1
    tray.tap("Armour: Rook")
    assert [ask.id for ask in tray.view().owed][: len(owed) - 1] == owed[1:]
    with taps(tray, 0):
        tray.throw([2], after=20)
    assert owed[1] not in [ask.id for ask in tray.view().owed]


def test_in_round_one_a_short_mob_throw_is_offered_to_those_whose_pool_it_is(tray):
    gang_goes_first(tray)
    tray.throw([2] * 7, after=20)
    assert {"It is Rook's", "It is Putty's"} <= set(answers(tray))
    assert "It is Brick's" not in answers(tray)
    tray.tap("It is Putty's")
    tray.tap(answers(tray)[0])
    assert tray.log()[-1]["who"] == "Putty"
    assert "Street Gang ×4" in tray.view().next_throw


def test_the_last_of_twelve_enemies_can_be_the_target(tray):
    who = seat_squad(tray, ("Rook",))
    add_npc(tray, "Gang Grunt", count=12)
    fight(tray, who)
    tray.act("place", who=who["Rook"], score=40)
    throw_pool(tray, sixes=1)
    tray.tap("More answers", "At Gang Grunt 12")
    assert "Gang Grunt 12" in tray.log()[-1]["headline"]


def test_the_prompt_says_that_a_broken_operative_is_next(tray):
    who = seat_squad(tray, ("Rook", "Cinder"))
    foe = add_npc(tray)
    tray.act("condition", who=who["Cinder"], condition="Broken")
    fight(tray, who | {"foe": foe})
    tray.act("target", target=foe)
    throw_pool(tray)
    assert tray.view().next_throw.startswith("To push")
    assert "Cinder is next, but Broken. Tap Next turn" in tray.screen_text()
