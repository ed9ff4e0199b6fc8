"""The Year Zero games at the table: pushes, checks, and the players' tracks."""

import pytest

from appliance.games.views import Light
from appliance.table.inputs import Correct, Expect, Retake, Undo, Waive
from tests.support.felt import d


def sit(tray, game, *names, **entries):
    """A player's id is their name in lower case."""
    tray.play(game)
    tray.teach_three_colours()
    for name in names:
        tray.act("add", name=name, **entries)


def tracks(tray, name):
    (row,) = [row for row in tray.view().spotlight.status if row.title == name]
    return {stat.label: stat.value for stat in row.stats}


def correct(tray, value, to):
    mark = next(mark for mark in tray.view().marks if mark.value == value)
    tray.send(Correct(die=mark.id, value=to, kind=mark.kind))


def test_a_first_bane_bars_an_alien_push_and_calls_for_panic(tray):
    sit(tray, "alien")
    tray.throw(base=[6, 2], stress=[1, 4])
    assert (tray.view().again, tray.view().light) == (None, Light.OWED)
    assert "No push, after a 1 on a Stress die" in tray.screen_text()
    tray.add(base=[4])
    assert "Keeping It Together" in tray.screen_text()
    assert "The roll stands: 1 success" in tray.screen_text()
    assert tray.view().light is Light.OFF
    assert [line["panic"] for line in tray.log()] == [{"total": 6}]


def test_a_players_stress_follows_push_and_panic_and_goes_with_the_roll(tray):
    sit(tray, "alien", "Hale", "Okoro")
    tray.tap("Hale")
    tray.throw(base=[6, 2], stress=[3, 3, 4])
    assert tracks(tray, "Hale") == {"Stress": 3}
    tray.push(base=[5], stress=[1, 2, 2, 2])
    tray.add(base=[6])
    assert tray.view().spotlight.alarm.effect.startswith("The action fails.")
    assert tracks(tray, "Hale") == {"Stress": 5}

    tray.tap("Acknowledge", "Someone else's roll", "Okoro")
    tray.restart()
    assert (tracks(tray, "Hale"), tracks(tray, "Okoro")) == ({"Stress": 0}, {"Stress": 5})
    assert [row.tags for row in tray.view().spotlight.status] == [(), ("Freeze",)]
    assert (tray.log()[-1]["who"], tray.log()[-1]["panic"]) == ("Okoro", {"total": 10})


@pytest.mark.parametrize(
    ("answer", "stress", "total"), [("Stress is 1 now", 1, 3), ("Just this roll", 3, 5)]
)
def test_too_few_stress_dice_are_asked_about(tray, answer, stress, total):
    sit(tray, "alien", "Hale")
    tray.act("tracks", who="hale", **{"track-stress": 3})
    tray.act("pick", who="hale")
    tray.throw(base=[2, 2], stress=[1])
    assert tray.view().question.prompt == "Hale has Stress 3, but threw 1 Stress die."
    tray.answer(answer)
    tray.add(base=[2])
    assert (tracks(tray, "Hale")["Stress"], tray.log()[0]["panic"]["total"]) == (stress, total)


def test_a_lower_panic_rises_while_the_last_one_lasts(tray):
    sit(tray, "alien", "Hale")
    for die in (6, 1):
        tray.act("pick", who="hale")
        tray.throw(base=[2], stress=[1, 2])
        tray.add(base=[die])
    assert tray.view().spotlight.alarm.working == "1 + Stress 2 = 3, but 9 after Tremble"
    tray.tap("Already over it")
    assert tray.log()[-1]["panic"] == {"total": 3}
    assert (tracks(tray, "Hale"), tray.view().light) == ({"Stress": 2}, Light.OFF)


def test_a_horror_forces_a_check_and_a_supply_roll_none(tray):
    sit(tray, "alien", "Hale")
    tray.act("check", who="", bonus=4)
    tray.throw(base=[6])
    assert tray.view().spotlight.alarm.name == "Freeze"
    tray.act("pick", who="hale")
    tray.throw(stress=[1, 1, 6])
    tray.tap("Supply roll")
    assert "The supply drops by 2" in tray.screen_text()
    assert (tray.view().owed, tracks(tray, "Hale")) == ((), {"Stress": 0})


def test_the_evolved_edition_takes_off_resolve(tray):
    sit(tray, "alien", "Hale")
    tray.act("variants", **{"variant-evolved": True})
    tray.act("tracks", who="hale", **{"track-resolve": 4})
    tray.act("pick", who="hale")
    tray.throw(base=[2], stress=[1, 2])
    tray.add(base=[5])
    alarm = tray.view().spotlight.alarm
    assert (alarm.heading, alarm.working) == ("Stress Response", "5 + Stress 2 − Resolve 4 = 3")


def test_a_skipped_check_stays_skipped_when_the_roll_changes_hands(tray):
    sit(tray, "alien", "Hale")
    tray.throw(stress=[1])
    tray.send(Waive(ask=tray.view().owed[0].id))
    tray.act("give", who="hale")
    assert tray.view().light is Light.OFF


def test_with_nothing_locked_the_same_dice_are_a_new_roll_until_the_key_is_tapped(tray):
    sit(tray, "vaesen", "Iris")
    tray.act("pick", who="iris")
    tray.throw(base=[2, 3, 4])
    assert tray.view().as_a_push is None
    tray.throw(base=[6, 1, 1])
    assert [line["pushed"] for line in tray.log()] == [False, False]
    tray.tap("It was a push")
    assert [(line["pushed"], line["who"]) for line in tray.log()] == [
        (False, "Iris"),
        (True, "Iris"),
    ]
    assert tracks(tray, "Iris") == {"Conditions": 1}
    assert "It was a push" not in tray.screen.labels()
    tray.send(Undo())
    assert tracks(tray, "Iris") == {"Conditions": 0}


def test_other_dice_are_not_offered_as_a_push(tray):
    sit(tray, "vaesen")
    tray.throw(base=[2, 3, 4])
    tray.throw(base=[2, 3])
    assert tray.view().as_a_push is None


def test_a_prayer_may_add_up_to_two_dice(tray):
    sit(tray, "coriolis")
    for added in range(3):
        tray.throw(base=[6, 2, 3])
        tray.push(base=[6, 4, *[6] * added])
        assert (tray.log()[-1]["pushed"], tray.log()[-1]["successes"]) == (True, 2 + added)
    assert tracks(tray, "The table") == {"Darkness": 3}
    assert "Critical success" in tray.screen_text()


def test_a_prayer_with_added_dice_and_no_six_needs_one_tap_before_or_after(tray):
    sit(tray, "coriolis")
    tray.throw(base=[2, 3])
    tray.throw(base=[4, 4, 5])
    assert not tray.log()[-1]["pushed"]
    tray.send(Retake(key=tray.view().as_a_push.key))
    tray.throw(base=[2])
    tray.send(Expect(ask=tray.view().again.id))
    tray.throw(base=[4, 4, 6])
    tray.enter([2])
    tray.act("extra-dice", dice=1)
    tray.enter([5, 5], ask=tray.view().again.id)
    assert [line["pushed"] for line in tray.log()] == [False, True] * 3


def test_artifact_dice_and_a_corrected_locked_die(tray):
    sit(tray, "forbidden-lands", "Brann")
    tray.act("pick", who="brann")
    tray.throw(base=[1, 4, d(8, 8), d(12, 1)], skill=[1], gear=[2])
    assert "pick up 1 base, 1 skill, 1 gear and 1 d12" in tray.view().next_throw
    tray.push(base=[1, d(12, 12)], skill=[3], gear=[1])
    assert tray.log()[-1]["successes"] == 6
    assert tracks(tray, "Brann") == {"Damage": 2, "Willpower": 2, "Gear damage": 1}
    correct(tray, 1, to=6)
    assert tray.log()[-1]["successes"] == 7
    assert tracks(tray, "Brann") == {"Damage": 1, "Willpower": 1, "Gear damage": 1}


def test_negative_dice_cancel_successes(tray):
    sit(tray, "mutant-year-zero")
    tray.throw(base=[6, 6, 2], skill=[6, 3])
    tray.tap("Negative dice")
    tray.push(base=[4], skill=[6])
    assert [line["successes"] for line in tray.log()] == [1, 0]


def test_a_replicant_pushes_twice_and_a_talent_allows_more(tray):
    sit(tray, "blade-runner", "Vane", **{"variant-replicant": True})
    tray.act("pick", who="vane")
    tray.throw(base=[d(8, 1), d(10, 2), d(12, 3)])
    tray.push(base=[d(10, 1), d(12, 4)])
    tray.push(base=[d(12, 5)])
    assert (tray.view().again, tracks(tray, "Vane")) == (None, {"Stress": 2})
    tray.tap("Allow another push")
    tray.push(base=[d(12, 10)])
    assert tray.log()[-1]["headline"] == "Vane: 2 successes, 2 Banes, pushed 3 times; 2 stress"
    assert tracks(tray, "Vane") == {"Stress": 2}


def test_the_odds_before_a_throw_and_of_its_push(tray):
    sit(tray, "alien")
    tray.act("pool", **{"dice-base": 2, "dice-stress": 1})
    odds = {stat.label: stat.value for stat in tray.view().spotlight.odds}
    assert (odds["Success"], odds["Panic check"]) == ("42%", "17%")
    tray.throw(base=[2, 3], stress=[4])
    odds = {stat.label: stat.value for stat in tray.view().spotlight.odds}
    assert odds["Success if pushed"] == "52%"
    assert (odds["Risk of a Panic check"], odds["Risk of failing it too"]) == ("31%", "10%")


def test_a_point_that_was_spent_stays_spent_when_the_roll_is_amended(tray):
    sit(tray, "coriolis", "Zaf")
    tray.throw(base=[6, 3])
    tray.push(base=[2])
    tray.act("step", who="", track="darkness", by=-1)
    for who in ("zaf", ""):
        tray.act("give", who=who)
        assert tracks(tray, "The table") == {"Darkness": 0}


def test_stress_gained_between_a_roll_and_its_push_is_kept(tray):
    sit(tray, "alien", "Hale")
    tray.act("pick", who="hale")
    tray.throw(base=[6, 3], stress=[2])
    tray.act("step", who="hale", track="stress", by=1)
    tray.push(base=[2], stress=[2, 2])
    assert tracks(tray, "Hale") == {"Stress": 3}
    assert tray.view().spotlight.consequences == ("+1 Stress",)


def test_forgotten_stress_dice_are_thrown_after_with_no_tap(tray):
    sit(tray, "alien", "Hale")
    tray.act("tracks", who="hale", **{"track-stress": 3})
    tray.act("pick", who="hale")
    tray.throw(base=[6, 2], stress=[3])
    tray.add(stress=[6, 1])
    (line,) = tray.log()
    assert (line["stress"], line["sure"], tray.view().light) == ([1, 3, 6], True, Light.OWED)


@pytest.mark.parametrize(("answer", "lines"), [("Panic check", 2), ("New roll", 3)])
def test_one_die_after_another_players_roll_may_be_the_panic_die(tray, answer, lines):
    sit(tray, "alien", "Hale")
    tray.act("pick", who="hale")
    tray.throw(base=[6], stress=[1, 2])
    tray.throw(base=[3, 3, 6])
    tray.throw(base=[6])
    assert tray.view().question.prompt == "Was that the Panic check for Hale?"
    tray.answer(answer)
    log = tray.log()
    assert (len(log), log[0].get("panic")) == (lines, {"total": 8} if lines == 2 else None)


def test_a_stressed_players_supply_roll_is_one_answer_and_counts_banes(tray):
    sit(tray, "alien", "Hale")
    tray.act("tracks", who="hale", **{"track-stress": 4})
    tray.act("pick", who="hale")
    tray.throw(stress=[6, 1])
    tray.tap("Supply roll")
    shown = tray.view().spotlight
    assert (shown.figure, shown.caption, tray.view().light) == ("1", "Bane", Light.OFF)
    assert tray.log()[0]["headline"] == "Hale: 1 Bane, Supply roll; The supply drops by 1"
    assert tracks(tray, "Hale") == {"Stress": 4}


def test_the_log_names_an_unchanged_panic_once_when_the_roll_is_claimed(tray):
    sit(tray, "alien", "Hale")
    tray.throw(base=[2], stress=[1, 2])
    tray.add(base=[6])
    tray.act("give", who="hale")
    assert tray.log()[0]["headline"] == "Hale: 0 successes, 1 Bane · Panic 8, Tremble"


def test_it_was_a_push_outlasts_saying_whose_roll_it_was(tray):
    sit(tray, "vaesen", "Iris")
    tray.act("pick", who="iris")
    tray.throw(base=[2, 3])
    tray.throw(base=[6, 1])
    tray.tap("Whose roll?", "Iris", "It was a push")
    tray.restart()
    assert [(line["pushed"], line["who"]) for line in tray.log()[1:]] == [(True, "Iris")]
    assert tracks(tray, "Iris") == {"Conditions": 1}
    tray.send(Undo())
    assert [line["pushed"] for line in tray.log()] == [False, False]


def test_a_tap_on_a_name_after_nobodys_roll_picks_them_for_the_next(tray):
    sit(tray, "alien", "Hale")
    tray.throw(base=[6, 2, 3])
    tray.tap("Hale")
    tray.throw(base=[2, 2], stress=[3, 4])
    assert [line.get("who") or "" for line in tray.log()] == ["", "Hale"]
    assert tracks(tray, "Hale") == {"Stress": 2}


@pytest.mark.parametrize("taps", [["Hale"], ["Hale", "That was Hale's"]])
def test_a_tap_on_a_name_before_pushing_nobodys_roll_claims_it(tray, taps):
    sit(tray, "alien", "Hale")
    tray.throw(base=[6, 2], stress=[3])
    tray.tap(*taps)
    tray.push(base=[2], stress=[1, 4])
    tray.add(base=[5])
    assert (tray.log()[-1]["who"], tray.log()[-1]["panic"]) == ("Hale", {"total": 7})
    assert (tracks(tray, "Hale"), tray.view().spotlight.line) == ({"Stress": 3}, ())


@pytest.mark.parametrize("stress", [[3, 6], [3, 6, 2]])
def test_a_barred_push_is_named_and_leaves_the_panic_check_waiting(tray, stress):
    sit(tray, "alien", "Hale")
    tray.tap("Hale")
    tray.throw(base=[2, 3], stress=[1, 4])
    tray.throw(base=[6, 6], stress=stress)
    assert tray.view().question.prompt.startswith("A 1 on a Stress die bars a push.")
    tray.tap("Ignore it")
    tray.throw(base=[6])
    assert [(line["successes"], line["panic"]) for line in tray.log()] == [(0, {"total": 8})]


def test_a_push_after_long_thought_with_nothing_locked_has_the_large_key(tray):
    sit(tray, "alien", "Hale")
    tray.act("pick", who="hale")
    tray.throw(base=[2, 3], stress=[4])
    tray.wait(60)
    tray.throw(base=[6, 3], stress=[1, 4])
    tray.tap("It was a push")
    assert (tracks(tray, "Hale"), tray.view().light) == ({"Stress": 2}, Light.OWED)


def test_one_six_with_no_dice_left_is_said_to_fail(tray):
    sit(tray, "coriolis")
    tray.throw(base=[6, 3])
    tray.tap("No dice left")
    assert "It fails, as it needs 2" in tray.screen_text()


def test_taught_dice_pick_their_owner_and_nobody_else_in_another_game(tray):
    sit(tray, "mutant-year-zero", "Ash")
    tray.act("tray/dice/edit", set="Three colours", owner=tray.client.characters()[0].id)
    tray.play("forbidden-lands")
    for name in ("Brann", "Ash"):
        tray.act("add", name=name)
        tray.throw(base=[6, 2], skill=[3])
    assert [line.get("who") or "" for line in tray.log()] == ["", "Ash"]
