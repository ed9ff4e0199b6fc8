"""§7."""

import pytest

from appliance.games.views import Light


def panic(squad, total, who="Al"):
    """With a 5 on the die."""
    squad.act("tracks", who=who, stress=total - 5)
    squad.act("panic", who=who)
    return squad.throw([5]).facts["panic"]


@pytest.fixture
def squad(squad):
    for who in ("Al", "Bo", "Cy"):
        squad.seat(who, stats=(6, 6, 6, 6), kit=["MAC Knife"])
    return squad


@pytest.mark.parametrize("total", range(6, 16))
def test_each_total_brings_its_condition_and_only_seven_costs_stress(squad, total):
    panic(squad, total)
    condition = set() if total < 7 else {"Shaken"} if total < 10 else {"Panicking"}
    assert squad.conditions("Al") == condition
    assert squad["Al"].stress == total - 5 + (total == 7)
    assert squad.light is (Light.BAD if condition else Light.OFF)
    assert squad.owed == (["Mental critical: Al"] if total == 15 else [])


@pytest.mark.parametrize(("raw", "total"), [(6, 6), (7, 7), (9, 7), (10, 7), (13, 10)])
def test_drugs_add_up_but_never_save_a_failed_check(squad, raw, total):
    for drug in ("Calm-Line", "Flip"):
        squad.act("drug", who="Al", drug=drug)
    assert panic(squad, raw)["total"] == total


@pytest.mark.parametrize("total", [7, 14])
def test_the_allies_that_the_table_picks_take_stress_once_and_make_no_check(squad, total):
    panic(squad, total)
    squad.act("startle", allies=("Cy",))
    assert (squad["Bo"].stress, squad["Cy"].stress, squad.owed) == (0, 1, [])
    assert "Allies' Stress" not in squad.buttons


def test_tremble_comes_on_top_of_shaken_until_the_scene_ends(squad):
    panic(squad, 8)
    assert [squad.pick("Al", skill=each)[0] for each in ("stealth", "force")] == [3, 5]
    squad.act("end-scene")
    assert squad.pick("Al", skill="stealth")[0] == 6


def test_a_comms_fumble_waits_for_a_roll_that_it_bears_on(squad):
    panic(squad, 9)
    squad.tap("Comms fumble")
    assert squad.pick("Al", skill="force")[0] == 5
    squad.roll()
    assert squad.pick("Al", skill="persuasion", levers=("Comms fumble",))[0] == 3
    squad.roll()
    assert squad.effects("Al") == []


def test_freeze_takes_the_next_turn_and_forbids_pushing_until_the_one_after(squad):
    def can_push():
        squad.pick("Al", skill="mobility")
        squad.roll()
        return squad.again is not None

    squad.fight("Al", "Bo", "Cy")
    squad.pick("Al", weapon="MAC Knife")
    squad.roll()
    panic(squad, 10)
    assert not can_push()
    for _ in range(2):
        squad.tap("Next turn")
    squad.pick("Cy", weapon="MAC Knife")
    squad.roll()
    assert "Al attacks" not in squad.buttons
    squad.tap("Next turn")
    assert "Your next action is lost" in squad.said
    assert "MAC Knife" not in squad.asks[-1].prompt
    squad.tap("Next turn")
    assert not can_push()
    for _ in range(2):
        squad.tap("Next turn")
    assert "MAC Knife" in squad.asks[-1].prompt
    assert can_push()


def test_outside_a_fight_freeze_ends_when_they_act_and_a_save_is_no_action(squad):
    panic(squad, 10)
    for roll, left in (({"save": "resolve"}, ["Freeze"]), ({"skill": "force"}, [])):
        squad.pick("Al", **roll)
        squad.roll(sixes=1)
        assert squad.effects("Al") == left


def test_refusing_cover_costs_stress_each_round_until_it_is_taken(squad):
    squad.fight("Al", "Bo", "Cy")
    panic(squad, 11)
    squad.tap("Refuse cover")
    squad.tap("Next turn")
    squad.tap("Refuse cover")
    assert squad["Al"].stress == 6 + 2
    squad.tap("Take cover")
    assert "Refuse cover" not in squad.buttons


def test_a_breakdown_is_berserk_or_catatonic_for_d6_rounds(squad):
    panic(squad, 14)
    assert squad.buttons[:3] == ["Allies' Stress", "Berserk", "Catatonic"]
    squad.tap("Catatonic")
    assert squad.effects("Al") == ["Catatonic"]
    assert "Allies' Stress" in squad.buttons
    for _ in range(6):
        squad.act("round")
    assert squad.effects("Al") == []


@pytest.mark.parametrize("ending", ["end-scene", "rest", "gm/shifts"])
def test_shaken_and_panicking_stack_until_the_scene_ends_or_a_rest(squad, ending):
    panic(squad, 9)
    panic(squad, 13)
    assert squad.pick("Al", skill="force")[0] == 3
    assert squad.page("scene").sections[0].rows == ()
    squad.act(ending)
    assert squad.conditions("Al") == set()
    assert "Al is no longer Shaken" in squad.said


def test_the_panic_button_works_with_no_operative(squad):
    squad.act("panic", stress=4)
    assert squad.throw([6]).facts["panic"]["result"] == "Freeze"
