"""Dice of every shape, thrown for what the small games ask."""

import pytest

from appliance.games.game import Refusal
from appliance.games.roles import GM
from appliance.table.inputs import Correct, Undo
from tests.support.felt import d, unclear
from vision.dice import Doubt, WhichIsStress

RED = (200, 30, 30)


def begin(tray, game, action=None, **entries):
    tray.play(game)
    if action:
        tray.act("ready-made")
        tray.act(action, **entries)


def dice(line):
    return [(die["sides"], die["value"]) for die in line["dice"]]


def notice(tray):
    return tray.view().notice.text


def answers(tray):
    return [answer.label for answer in tray.view().question.answers]


def blade_attack(tray):
    begin(tray, "stars-without-number", "attack", who="mara", target="pirate", weapon="Blade")


def stopped_shot(tray):
    """The Contractor's round is stopped by Rook's vest, so a d100 is owed for spall."""
    begin(tray, "global-operator", "shoot", who="contractor", target="rook", real_dice=True)
    tray.throw([d(20, 15), d(12, 4)])


def spall_die(tray):
    return tray.log()[0]["follow_ups"][0]["dice"]


@pytest.mark.parametrize("throws", [[[d(20, 16), d(8, 2)]], [[d(20, 16)], [d(8, 2)]]])
def test_attack_and_damage_come_together_or_one_after_the_other(tray, throws):
    blade_attack(tray)
    for throw in throws:
        tray.throw(throw)
    (line,) = tray.log()
    assert (line["success"], line["damage"], line["sure"], tray.view().owed) == (True, 3, True, ())


def test_the_damage_die_of_a_miss_counts_once_the_d20_is_corrected(tray):
    blade_attack(tray)
    tray.throw([d(8, 2), d(20, 3)])
    assert "damage" not in tray.log()[0]
    tray.send(Correct(die=tray.view().marks[1].id, value=16))
    assert tray.log()[0]["damage"] == 3
    tray.send(Undo())
    assert "damage" not in tray.log()[0]


def test_part_of_the_damage_dice_leaves_the_rest_owed(tray):
    tray.play("stars-without-number")
    tray.act("ready-made")
    tray.act("weapon", who="mara", name="Maul", count=2, sides="8")
    tray.act("attack", who="mara", target="pirate", weapon="Maul")
    tray.throw([d(20, 20), d(8, 1)])
    assert "throw 1d8" in tray.view().next_throw
    tray.restart()
    tray.throw([d(8, 2)])
    assert tray.view().spotlight.terms[0].label == "2d8 (1, 2)"


def test_a_d6_for_damage_is_told_from_the_attack_by_its_colour(tray):
    begin(tray, "zerospace", "attack", who="kessa", target="raider")
    tray.throw([3, 1, 1])
    assert "only in another colour" in notice(tray)
    tray.throw([d(6, 3, colour=RED), 1, 1])
    assert [(line["total"], line["damage"]) for line in tray.log()] == [(12, 6)]


def test_a_burst_takes_its_locations_together(tray):
    begin(tray, "global-operator", "shoot", who="rook", target="contractor", burst=True)
    tray.throw([d(20, 19), d(20, 2), d(20, 18)])
    tray.throw([d(12, 8), d(12, 10)])
    (line,) = tray.log()
    assert (line["hit_1"]["zone"], line["hit_3"]["zone"]) == ("left arm", "left leg")


def test_advantage_may_be_one_d20_thrown_twice_and_a_stray_die_does_not_end_it(tray):
    begin(tray, "global-operator", "shoot", who="rook", more=True, braced="advantage")
    tray.throw([d(20, 3)])
    assert "throw 1 more d20" in tray.view().next_throw
    tray.throw([d(8, 3)])
    assert notice(tray) == "That is a d8. Throw 2 d20."
    tray.throw([d(20, 18)])
    assert [(dice(line), line["success"]) for line in tray.log()] == [([(20, 3), (20, 18)], True)]


def test_a_pool_of_d20_needs_no_tap(tray):
    begin(tray, "free-fall")
    tray.throw([d(20, 18), d(20, 3), d(12, 12)])
    assert notice(tray) == "One die is a d12. Throw d20s."
    tray.throw([d(20, 18), d(20, 3)], [d(20, 11, doubt=Doubt.COLOUR)])
    assert [(line["successes"], line["stress"]) for line in tray.log()] == [(2, [])]


@pytest.mark.parametrize(("tens", "units", "d100"), [(0, 10, 100), (90, 10, 90), (0, 7, 7)])
def test_a_tens_die_and_a_d10_are_one_d100(tray, tens, units, d100):
    stopped_shot(tray)
    tray.throw([d(10, units), d(100, tens)])
    assert spall_die(tray) == [d100]


def test_a_d100_comes_one_die_at_a_time_and_either_half_can_be_corrected(tray):
    stopped_shot(tray)
    tray.throw([d(10, 9)])
    assert "throw the tens die" in tray.view().next_throw
    tray.add([d(100, 70)])
    assert spall_die(tray) == [79]
    tens = tray.view().marks[1].id
    with pytest.raises(Refusal, match="A tens die has no 15"):
        tray.send(Correct(die=tens, value=15))
    tray.send(Correct(die=tens, value=0))
    assert spall_die(tray) == [9]


def test_of_two_d10_the_first_is_the_tens_and_together_they_are_asked_about(tray):
    stopped_shot(tray)
    tray.throw([d(10, 10), d(10, 4)])
    assert answers(tray) == ["4", "40"]
    tray.answer("40")
    assert spall_die(tray) == [40]
    tray.send(Undo())
    tray.throw([d(10, 8)])
    tray.throw([d(10, 2)])
    assert spall_die(tray) == [82]


def test_a_whole_shot_is_one_throw_and_its_d100_is_one_die_in_the_log(tray):
    begin(tray, "global-operator", "shoot", who="contractor", target="rook", real_dice=True)
    tray.throw([d(10, 9), d(20, 15), d(12, 4), d(100, 10)])
    assert dice(tray.log()[0]) == [(20, 15), (12, 4), (100, 19)]
    assert tray.view().spotlight.caption == "spall"
    tray.act("next-round")
    roll = tray.client.rolls(GM, 9)[-1]
    tray.send(Correct(roll=roll.id, die=roll.marks[0].id, value=3))
    tray.answer("Correct it")
    assert dice(tray.log()[0])[2] == (100, 13)


def test_a_wrong_die_is_named_for_the_roll_and_for_its_follow_up(tray):
    blade_attack(tray)
    tray.throw([d(12, 7)])
    assert notice(tray) == "That is a d12. Throw a d20."
    tray.throw([d(8, 7)])
    assert (notice(tray), tray.log()) == ("That is a d8. Throw a d20.", [])
    tray.throw([d(20, 16)])
    tray.throw([d(10, 7)])
    assert notice(tray) == "That is a d10. Throw a d8."


def test_the_zero_engine_takes_numeral_d6_and_names_other_dice(tray):
    tray.throw([d(6, 6), d(20, 6)])
    assert notice(tray) == "One die is a d20. Throw d6s."
    tray.throw([d(6, 6), unclear((6, 2), (8, 2))], [d(6, 1)])
    (line,) = tray.log()
    assert (line["base"], line["successes"], line["banes"], line["sure"]) == ([2, 6], 1, 1, True)


def test_the_ask_settles_a_doubt_only_if_one_reading_fits(tray):
    blade_attack(tray)
    tray.throw([unclear((12, 9), (20, 16))])
    tray.throw([unclear((10, 7), (8, 7))])
    (line,) = tray.log()
    assert (dice(line), line["damage"], line["sure"]) == ([(20, 16)], 8, True)

    tray.play("global-operator")
    tray.throw([unclear((12, 6), (10, 6))])
    assert notice(tray) == "That looks like a d12. Throw a d20."
    tray.throw([unclear((12, 6), (20, 6), (20, 9))])
    assert answers(tray) == ["It is a 6", "It is a 9", "Not a die"]
    tray.answer("It is a 9")
    assert dice(tray.log()[-1]) == [(20, 9)]


@pytest.mark.parametrize("doubt", [Doubt.COCKED, Doubt.UNCLEAR_FACE])
def test_the_ask_settles_no_other_doubt_and_none_about_a_lone_reading(tray, doubt):
    tray.play("global-operator")
    readings = ((20, 5), (12, 5)) if doubt is Doubt.COCKED else ((20, 5),)
    colours = WhichIsStress((RED, (0, 0, 200)))
    tray.throw([d(20, 5, doubt=doubt, readings=readings)], question=colours)
    assert doubt.reason in tray.view().question.prompt


def test_a_second_look_that_bears_the_ask_out_changes_nothing(tray):
    tray.play("global-operator")
    tray.throw([unclear((12, 9), (20, 9))])
    before = tray.log()
    tray.see(tray.felt.look_again({1: {"sides": 20}}))
    assert (tray.log(), tray.view().notice) == (before, None)


def test_the_shape_of_a_die_can_be_corrected(tray):
    tray.play("plain-dice")
    tray.throw([d(10, 7)])
    die = tray.view().marks[0].id
    tray.send(Correct(die=die, value=70, sides=100))
    tray.send(Correct(die=None, value=3, sides=4))
    assert dice(tray.log()[0]) == [(100, 70), (4, 3)]
    with pytest.raises(Refusal, match="no d7"):
        tray.send(Correct(die=die, value=1, sides=7))


def test_a_logo_is_learnt_from_its_correction_but_a_bare_6_is_not(tray):
    tray.play("global-operator")
    tray.throw([unclear((20, 6), (20, 9), look=b"six")])
    tray.answer("It is a 6")
    assert tray.view().question is None

    tray.throw([d(20, None, doubt=Doubt.UNKNOWN_FACE, look=b"logo")])
    tray.answer("It is a 20")
    tray.answer("Always")
    (face,) = tray.harness.store.lessons.faces
    assert (face.sides, face.value, face.look) == (20, 20, b"logo")


def test_a_ringed_die_that_is_thrown_again_replaces_the_one_of_its_shape(tray):
    begin(tray, "plain-dice")
    tray.throw([unclear((12, 6), (12, 9)), unclear((20, 6), (20, 9))])
    tray.throw([d(20, 3)])
    tray.answer("It is a 9")
    assert dice(tray.log()[0]) == [(12, 9), (20, 3)]
