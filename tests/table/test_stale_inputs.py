"""A double, late or repeated input does what its sender meant, once, or is refused."""

import pytest

from appliance.games.game import Refusal
from appliance.games.roles import GM
from appliance.games.values import Dice, Face
from appliance.table.inputs import (
    Acknowledge,
    Act,
    Choose,
    Correct,
    Enter,
    Expect,
    Redo,
    Retake,
    RollDigitally,
    Undo,
)
from tests.support.felt import die
from tests.support.squad_at_table import fight, seat_squad
from vision.dice import Doubt


def look(tray):
    """Gives a function that sends inputs as from a phone that shows the table as it is now."""
    seen = tray.view(GM).seen
    return lambda request: tray.send(request.model_copy(update={"seen": seen}), GM)


def refused(tray, tap, request, why):
    before = tray.view(GM)
    with pytest.raises(Refusal, match=why):
        tap(request)
    assert tray.view(GM) == before


def health(tray, name):
    (row,) = (row for row in tray.view().spotlight.status if row.title == name)
    return next(stat.value for stat in row.stats if stat.label == "Health")


def test_a_double_tap_hits_once_and_a_second_hit_from_the_new_view_counts(tray):
    who = seat_squad(tray)
    full, hit = health(tray, "Brick"), {"who": who["Brick"], "amount": 1, "kind": "direct"}
    tap = look(tray)
    tap(Act(action="damage", entries=hit))
    refused(tray, tap, Act(action="damage", entries=hit), "just been done")
    look(tray)(Act(action="damage", entries=hit))
    assert health(tray, "Brick") == full - 2


def test_a_late_tap_that_still_means_the_same_goes_through_even_after_a_restart(tray):
    who = seat_squad(tray)
    full, tap = health(tray, "Brick"), look(tray)
    tray.throw(base=[6, 2])
    tray.act("damage", who=who["Rook"], amount=1, kind="direct")
    tray.restart()
    tap(Act(action="damage", entries={"who": who["Brick"], "amount": 1, "kind": "direct"}))
    assert health(tray, "Brick") == full - 1


def test_a_repeat_of_something_that_was_undone_goes_through(tray):
    who = seat_squad(tray)
    tap, panic = look(tray), Act(action="panic", entries={"who": who["Rook"]})
    tap(panic)
    tray.send(Undo())
    tap(panic)
    assert len(tray.view().owed) == 1


def test_a_late_undo_spares_the_roll_that_came_between(tray):
    who = seat_squad(tray)
    tray.act("damage", who=who["Brick"], amount=3, kind="direct")
    tap = look(tray)
    tray.throw(base=[6, 2])
    refused(tray, tap, Undo(), "has changed")


def test_a_late_undo_spares_a_throw_that_waits(tray):
    tray.throw(base=[6, 2])
    tap = look(tray)
    tray.throw(base=[die(4, doubt=Doubt.COCKED), 2, 3], after=60)
    refused(tray, tap, Undo(), "has changed")


def test_undo_and_redo_tapped_twice_go_one_step(tray):
    for faces in ([6, 2], [1, 2, 3], [4]):
        tray.throw(base=faces)
    tray.send(Undo())
    for request, left in ((Undo(), 1), (Redo(), 2)):
        tap = look(tray)
        tap(request)
        refused(tray, tap, request, "just been done")
        assert len(tray.log()) == left


def test_a_late_acknowledge_leaves_a_later_alarm_lit(tray):
    tray.act("panic", stress=5)
    tap = look(tray)
    tray.throw(base=[5])
    refused(tray, tap, Acknowledge(), "has changed")
    tap = look(tray)
    tap(Acknowledge())
    tap(Acknowledge())
    assert tray.view().acknowledged


def test_a_late_answer_is_not_taken_for_a_like_question_about_another_throw(tray):
    tray.throw(base=[6, 2])
    tray.throw(base=[3, 2], after=60)
    tray.act("panic", stress=1)
    tray.send(Expect(ask=tray.view().owed[0].id))
    tray.throw(base=[3])
    for attempt in range(2):
        tray.throw(base=[2, 3], stress=[4], after=60)
        tray.throw(base=[2, 3], stress=[1, 4])
        assert tray.view().question.prompt == "Was that a push?"
        if attempt == 0:
            tap = look(tray)
            tray.answer("New roll")
    refused(tray, tap, Choose(key="push"), "has changed")


def test_a_late_correction_or_retake_does_not_reach_the_next_roll(tray):
    tray.enter(base=[6, 2])
    tap, first = look(tray), tray.view()
    tray.enter(base=[3, 4])
    refused(tray, tap, Correct(die=None, value=6), "has changed")
    refused(tray, tap, Retake(key="nothing"), "has changed")
    tap(Correct(die=first.marks[0].id, value=5, roll=first.roll))
    assert tray.view(GM).question.prompt.startswith("That roll is closed")


@pytest.mark.parametrize(
    "dice",
    [Enter(faces=(Face(value=6),)), RollDigitally(ask="roll", dice=(Dice(count=2),))],
)
def test_dice_are_taken_once_and_only_for_the_roller_who_was_shown(tray, dice):
    who = seat_squad(tray)
    tap = look(tray)
    tap(dice)
    refused(tray, tap, dice, "just been done")
    tap = look(tray)
    tray.act("roll", who=who["Rook"], skill="stealth")
    refused(tray, tap, dice, "has changed")


def test_a_button_with_no_entries_does_not_pass_to_the_next_person(tray):
    who = seat_squad(tray)
    tray.act("roll", who=who["Rook"], skill="stealth")
    tap = look(tray)
    tray.act("roll", who=who["Brick"], skill="stealth")
    for action in ("skip", "show-off", "modify"):
        refused(tray, tap, Act(action=action), "has changed")


def test_next_turn_does_not_book_a_throw_that_its_sender_never_saw(tray):
    fight(tray, seat_squad(tray))
    tray.act("next-turn")
    tap = look(tray)
    tray.throw(base=[die(4, doubt=Doubt.COCKED), 2, 3], after=60)
    refused(tray, tap, Act(action="next-turn"), "has changed")


def test_an_edit_stands_beside_another_persons_edit_of_another_field(tray):
    tray.act("gm/npc-add", archetype="Gang Grunt")
    npc = tray.client.page("gm/threats", GM).sections[0].rows[0].tap.page.partition(":")[2]
    tap = look(tray)
    tray.act("gm/npc-edit", who=npc, wounds=1)
    tap(Act(action="gm/npc-edit", entries={"who": npc, "armour": 7}))
    fields = {f.name: f.value for f in tray.client.form("gm/npc-edit", {"who": npc}, GM).fields}
    assert (fields["wounds"], fields["armour"]) == (1, 7)


def test_a_view_of_another_game_or_campaign_or_of_none_is_refused(tray):
    tap, dice = look(tray), Enter(faces=(Face(value=3), Face(value=4)))
    seen = tray.view().seen
    for other, why in ((f"x{seen}", "Another campaign"), ("junk", "must be that of a state")):
        with pytest.raises(Refusal, match=why):
            tray.send(dice.model_copy(update={"seen": other}))
    tray.play("zerospace")
    refused(tray, tap, dice, "Another game")


def test_a_view_from_before_the_steps_that_are_kept_is_refused(tray, monkeypatch):
    monkeypatch.setattr("appliance.table.history.undo.DEPTH", 4)
    tap = look(tray)
    for _ in range(12):
        tray.enter(base=[2])
    refused(tray, tap, Act(action="panic"), "has changed")
