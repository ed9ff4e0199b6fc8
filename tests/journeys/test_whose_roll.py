"""A throw is booked to the one who threw it, and each card shows one roll under its own name."""

import pytest

from appliance.games.game import Refusal
from appliance.games.roles import GM, KIOSK, TRAY, WATCHER
from appliance.games.views import Light
from appliance.table.inputs import Acknowledge, Correct, Expect
from tests.support.felt import die
from tests.support.squad_at_table import add_npc, fight, pool, seat_squad, throw_pool
from vision.dice import Doubt


def card(tray):
    """The name, figure and dice on screen, which are the same for every actor."""
    views = [tray.view(actor) for actor in (TRAY, KIOSK, GM, WATCHER)]
    (shown,) = {
        (view.spotlight.who, view.spotlight.figure, tuple(sorted(m.value for m in view.marks)))
        for view in views
    }
    return shown


def answers(tray):
    return [answer.label for answer in tray.view().question.answers]


def rooks_second_attack(tray):
    who = seat_squad(tray)
    foe = add_npc(tray)
    fight(tray, {"Rook": who["Rook"]})
    for other in (who["Brick"], who["Putty"], foe):
        tray.act("place", who=other, out=True)
    tray.act("roll", who=who["Rook"], weapon="FEN AR Assault Rifle", target=foe)
    throw_pool(tray)
    assert tray.view().expected.title.startswith("Rook: FEN AR")
    return who


@pytest.mark.parametrize("tapped_next_turn", [False, True])
@pytest.mark.parametrize("off_by", [-2, 1])
def test_a_pool_that_is_not_the_next_fighters_brings_a_question(tray, off_by, tapped_next_turn):
    rooks_second_attack(tray)
    if tapped_next_turn:
        tray.act("next-turn")
    rolls = len(tray.log())
    throw_pool(tray, more=off_by)
    assert {"As thrown", "Someone else"} <= set(answers(tray))
    assert (len(tray.log()), tray.view().spotlight.who) == (rolls, "")
    tray.tap("Someone else")
    assert tray.log()[-1]["who"] == ""


def test_if_that_question_goes_unanswered_the_roll_is_nobodys(tray):
    rooks_second_attack(tray)
    throw_pool(tray, more=-2)
    tray.act("next-turn")
    assert (tray.log()[-1]["who"], tray.log()[-1]["sure"]) == ("", False)


def test_as_thrown_books_it_with_the_modifier(tray):
    rooks_second_attack(tray)
    throw_pool(tray, more=-2)
    tray.tap("As thrown")
    assert tray.log()[-1]["who"] == "Rook"
    assert "GM's modifier: −2" in tray.view().spotlight.consequences


@pytest.mark.parametrize("how", ["pick", "ask", "modify"])
def test_a_roller_who_was_tapped_takes_a_spoken_modifier_with_no_question(tray, how):
    who = rooks_second_attack(tray)
    if how == "pick":
        tray.act("roll", who=who["Rook"], skill="stealth")
    elif how == "ask":
        tray.act("gm/ask", who=(who["Rook"],))
    else:
        tray.act("modify")
    throw_pool(tray, more=1)
    assert (tray.view().question, tray.log()[-1]["who"]) == (None, "Rook")


def test_initiative_thrown_out_of_turn_is_offered_to_its_owner(tray):
    who = seat_squad(tray, ("Rook", "Putty"))
    tray.act("roll", who=who["Putty"], initiative="observation")
    tray.act("fight")
    tray.act("skip")
    puttys = pool(tray)
    tray.act("fight")
    assert pool(tray) != puttys
    tray.throw([2] * puttys[0], after=60)
    tray.tap("It is Putty's")
    assert (tray.log()[-1]["who"], tray.view().expected.title[:16]) == ("Putty", "Rook: Initiative")
    throw_pool(tray)
    assert "Initiative (" not in tray.view().expected.title


def test_one_of_several_who_were_asked_is_not_given_anothers_pool(tray):
    who = seat_squad(tray)
    tray.act("gm/ask", who=tuple(who.values()))
    throw_pool(tray, more=1)
    assert "Someone else" in answers(tray)


def test_push_says_that_it_was_tapped_and_keeps_the_locked_die(tray):
    tray.throw(base=[6, 2, 3], stress=[4])
    for _ in range(2):
        tray.send(Expect(ask=tray.view().again.id))
    assert tray.view().next_throw.startswith("Pushing: throw 2 base dice and 2 Stress dice.")
    tray.throw(base=[2, 2], stress=[3, 3])
    assert tray.log()[-1]["successes"] == 1


def rook_has_rolled(tray):
    who = seat_squad(tray)
    tray.act("roll", who=who["Rook"], skill="stealth")
    throw_pool(tray, sixes=1)
    return who, card(tray)


def test_anothers_armour_dice_have_their_own_card_and_the_roll_can_still_be_pushed(tray):
    who, rooks = rook_has_rolled(tray)
    tray.act("damage", who=who["Brick"], amount=4)
    assert card(tray) == ("Brick", "4", ())
    (count, _) = pool(tray)
    tray.throw([die(3, doubt=Doubt.COCKED)] + [3] * (count - 1))
    assert (card(tray)[:2], tray.view().spotlight.doing) == (("", "?"), "Armour: Brick")
    tray.answer("It is a 3")
    assert card(tray)[::2] == ("Brick", (3,) * count)
    assert all(mark.stays is None for mark in tray.view().marks)
    assert "Rook can still push" in tray.view().next_throw
    assert "Rook: Someone else's roll" in [button.label for button in tray.view().spotlight.buttons]
    tray.send(Correct(die=tray.view().marks[0].id, value=6))
    assert card(tray)[2][-1] == 6
    tray.send(Expect(ask=tray.view().again.id))
    assert card(tray) == rooks


def test_anothers_panic_die_and_injury_have_their_own_cards(tray):
    who, _ = rook_has_rolled(tray)
    tray.act("panic", who=who["Brick"])
    tray.throw([2])
    assert card(tray) == ("Brick", "2", (2,))
    tray.act("critical", who=who["Putty"], track="health")
    assert card(tray) == ("Putty", "d66", ())
    tray.throw([1], [2])
    assert card(tray) == ("Putty", "12", (1, 2))
    assert "Rook" not in " ".join(tray.view().spotlight.consequences)


def test_an_acknowledged_panic_does_not_come_back_and_the_next_alarm_still_lights(tray):
    who = seat_squad(tray)
    tray.act("tracks", who=who["Rook"], stress=2)
    tray.act("roll", who=who["Rook"], skill="stealth")
    throw_pool(tray, sixes=1)
    again = tray.view().again.dice
    tray.push([2] * again[0].count, [1, 3, 3])
    tray.throw([5])
    assert (tray.view().spotlight.alarm.name, card(tray)[2]) == ("Tremble", (5,))
    tray.send(Acknowledge())
    assert card(tray) == ("Rook", "1", (5,))
    tray.act("damage", who=who["Brick"], amount=40, kind="direct")
    assert (tray.view().spotlight.alarm, tray.view().light) == (None, Light.OWED)
    assert card(tray) == ("Brick", "40", ())


def test_a_doubted_throw_is_not_shown_under_the_last_rollers_name(tray):
    rook_has_rolled(tray)
    tray.throw([die(3, doubt=Doubt.COCKED), 6], after=60)
    assert card(tray) == ("", "1?", (3, 6))


def test_an_npcs_real_dice_show_its_own_pool(tray):
    who = seat_squad(tray)
    foe = add_npc(tray)
    fight(tray, {"foe": foe} | who)
    tray.act("next-turn")
    tray.act("gm/attack", who=foe, target=who["Rook"], real=True)
    assert card(tray) == ("Manchine", str(pool(tray)[0]), ())


def test_an_asked_roll_shows_its_pool_and_a_second_waits_behind_it(tray):
    who, _ = rook_has_rolled(tray)
    for roll in ("Observation", "Stealth"):
        tray.act("gm/ask", who=(who["Brick"],), roll=roll)
    assert card(tray) == ("Brick", str(pool(tray)[0]), ())
    assert tray.view().again is not None
    throw_pool(tray)
    assert f"Next: Brick: Stealth. Throw {pool(tray)[0]} base" in tray.view().next_throw
    throw_pool(tray)
    assert [line["action"] for line in tray.log()] == ["Stealth", "Observation", "Stealth"]


def test_a_correction_previews_a_panic_row_that_the_house_rules_have_changed(tray):
    tray.throw(base=[6, 2], stress=[3, 4])
    tray.push(base=[2], stress=[1, 3, 3])
    tray.throw([5])
    tray.send(Acknowledge())
    (tray.data / "house-rules.toml").write_text(
        '[panic.8]\nname = "Jitters"\ntext = "You shake."\n'
    )
    tray.restart()
    before = tray.log()
    (push,) = tray.client.rolls(GM, 1)
    tray.send(Correct(die=push.marks[1].id, value=4, roll=push.id))
    assert "rules or a sheet have changed" in tray.view().question.prompt
    assert "Jitters" in tray.view().question.prompt
    tray.answer("Leave it")
    assert tray.log() == before
    assert before[-1]["panic"]["result"] == "Tremble"


def test_the_largest_roll_can_be_pushed_and_corrected_but_no_larger_one_made(tray):
    tray.enter(base=[2] * 40)
    tray.enter(base=[3] * 40, stress=[4], ask=tray.view().again.id)
    tray.restart()
    tray.send(Correct(die=tray.view().marks[0].id, value=6))
    assert (tray.log()[-1]["successes"], len(tray.log()[-1]["base"])) == (1, 40)
    with pytest.raises(Refusal, match="40 dice a roll, and the die that a push adds"):
        tray.enter(base=[2] * 41)


def test_a_paper_sheet_that_is_next_is_named_beside_the_push(tray):
    brick = seat_squad(tray, ("Brick",))["Brick"]
    tray.act("quick", name="Zoë")
    for who in (brick, tray.client.characters()[-1].id):
        tray.act("gm/ask", who=(who,))
    throw_pool(tray)
    assert tray.view().next_throw.startswith("To push: ")
    assert tray.view().next_throw.endswith("Next: Zoë: Observation. Throw your pool")
