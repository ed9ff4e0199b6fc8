"""Armour, Broken, critical injuries and death (§6, §16, §18, §25)."""

import pytest

from appliance.games.game import Refusal
from appliance.games.kit.digital_dice import Roller
from appliance.games.zero_engine.state.events import Put
from appliance.games.zero_engine.state.sheets import Injury
from appliance.games.zero_engine.tables.house_rules import book_rules
from appliance.games.zero_engine.tables.vocabulary import Track

RULES = book_rules()


def injure(squad, d66, track="health"):
    squad.act("critical", who="Al", track=track)
    return squad.throw([d66 // 10], [d66 % 10]).facts["injury"]


def test_every_armour_stops_its_auto_and_then_a_point_for_each_six(squad):
    for name, armour in RULES.armour.items():
        squad.seat(name, stats=(6, 6, 3, 3), kit=[name])
        squad.act("damage", who=name, amount=10, ap=1)
        dice = max(armour.dice - 1, 0)
        assert bool(squad.owed) == bool(dice)
        if dice:
            squad.throw([6] * dice)
        assert squad[name].wounds == 10 - armour.auto - dice


def test_no_dice_are_asked_for_when_auto_armor_stops_it_all(squad):
    squad.seat("Al", kit=["HARD Armor"])
    squad.act("damage", who="Al", amount=2, ap=9)
    assert (squad.owed, squad["Al"].wounds) == ([], 0)


def test_waived_armour_stops_nothing_and_only_the_worn_suit_counts(squad):
    squad.seat("Al", kit=["Downtown Jacket", "HARD Armor"])
    squad.act("damage", who="Al", amount=3)
    with pytest.raises(Refusal, match="takes 1 die"):
        squad.throw([6, 6])
    squad.waive()
    assert squad["Al"].wounds == 3


def test_a_critical_comes_as_a_track_falls_and_not_while_it_stays_down(squad):
    squad.seat("Al")
    for kind in ("hit", "hit", "resolve"):
        squad.act("damage", who="Al", amount=9, kind=kind)
    assert squad.owed == ["Physical critical: Al", "Mental critical: Al"]
    with pytest.raises(Refusal, match="both above 0"):
        squad.act("condition", who="Al", condition="Broken", on=False)
    for track, left in (("health", {"Broken"}), ("resolve", set())):
        squad.act("heal", who="Al", track=track, amount=1)
        assert squad.conditions("Al") == left
    assert squad.health("Al") == (1, 6)


@pytest.mark.parametrize("track", ["health", "resolve"])
def test_every_critical_goes_on_the_sheet_and_kills_nobody_unasked(squad, track):
    for d66, row in RULES.criticals(Track(track)).items():
        squad.seat("Al")
        assert injure(squad, d66, track)["lethal"] == (d66 > (40 if track == "health" else 60))
        assert [injury.name for injury in squad["Al"].all(Injury)] == [row.name]
        assert squad["Al"].conditions == row.conditions
        assert squad["Al"].stress == {"Severed arm": 2, "Shaken": 1}.get(row.name, 0)
        assert (squad["Al"].dead, "Record death" in squad.buttons) == (False, row.fatal)


@pytest.mark.parametrize("stress", [6, 7])
def test_total_collapse_is_fatal_from_stress_seven(squad, stress):
    squad.seat("Al", stress=stress)
    injure(squad, 63, "resolve")
    assert ("Record death" in squad.buttons) == (stress == 7)


def test_a_lethal_injury_calls_for_stamina_each_time_its_limit_passes(squad):
    squad.seat("Al")
    injure(squad, 42)
    squad.act("pass-time", unit="hour", count=5)
    assert squad.state.calls == ()
    squad.act("pass-time", unit="hour", count=7)
    for _ in range(2):
        assert squad.asks[-1].title == "Al: Stamina to survive: Bleeding gut"
        squad.roll(sixes=1)
    assert squad.state.calls == ()
    squad.act("treat", who="Al", injury="Bleeding gut")
    squad.act("pass-time", unit="week")
    assert (squad.state.calls, squad["Al"].items, squad.conditions("Al")) == ((), (), set())


def test_a_failed_stamina_roll_is_death_unless_the_push_saves_them(squad):
    squad.seat("Al")
    injure(squad, 51)
    squad.act("round")
    squad.roll()
    assert (squad.spotlight.alarm.heading, squad.buttons[0]) == ("Dying", "Record death")
    squad.push(sixes=1)
    assert squad.spotlight.alarm is None


def test_an_injury_heals_in_time_and_a_healer_halves_it_once(squad):
    squad.seat("Al")
    squad.seat("Doc", specialties=("Healer",))
    injure(squad, 12, "resolve")
    squad.act("treat", who="Al", injury="Tunnel vision")
    with pytest.raises(Refusal, match="Only time"):
        squad.act("treat", who="Al", injury="Tunnel vision")
    for hours, left in ((2, {"Shaken"}), (1, set())):
        squad.act("pass-time", unit="hour", count=hours)
        assert squad.conditions("Al") == left


def test_healing_a_bandage_and_stamina_end_their_conditions(squad):
    squad.seat("Al", wounds=1, conditions=("Bleeding", "Suppressed"), kit=["Bandage Pack"])
    squad.act("heal", who="Al", amount=5)
    assert (squad.health("Al"), squad.conditions("Al")) == ((6, 6), {"Suppressed"})
    squad.act("condition", who="Al", condition="Bleeding")
    squad.act("use", who="Al", item="stock/Bandage Pack")
    squad.pick("Al", skill="stamina")
    squad.roll(sixes=1)
    assert (squad.conditions("Al"), squad["Al"].items) == (set(), ())


def test_the_dead_owe_nothing_and_lad_brings_them_back_whole(squad):
    squad.seat("Al", lad=True, stress=5, kit=["MAC Knife"])
    injure(squad, 53)
    squad.act("damage", who="Al", amount=9)
    assert "LAD will bring them back" in squad.form("die", who="Al").preview[0]
    squad.act("die", who="Al")
    assert (squad.owed, squad.spotlight.people) == ([], ())
    squad.act("revive", who="Al")
    assert (squad.health("Al"), squad.conditions("Al"), squad["Al"].stress) == ((6, 6), set(), 0)
    assert [item.name for item in squad["Al"].items] == ["MAC Knife"]


@pytest.mark.parametrize(("ap", "dice"), [(0, 6), (2, 4)])
def test_an_npcs_armour_stops_a_point_for_each_six_and_for_no_other_face(squad, ap, dice):
    for seed in range(12):
        squad.foe("Grunt", armour=6)
        squad.seed, roller = seed, Roller(seed)
        squad.act("damage", who="Grunt", amount=10, ap=ap)
        assert squad["Grunt"].wounds == 10 - [roller.die() for _ in range(dice)].count(6)


def test_more_sixes_than_damage_heal_nobody(squad):
    squad.foe("Grunt", armour=30, wounds=5)
    squad.act("damage", who="Grunt", amount=1)
    squad.seat("Al", wounds=2, kit=["Scout Armor"])
    squad.act("damage", who="Al", amount=RULES.armour["Scout Armor"].auto + 1)
    assert squad.asks[0].dice[0].count > 1
    squad.roll(sixes=2)
    assert (squad["Grunt"].wounds, squad["Al"].wounds) == (5, 2)


def test_a_condition_lasts_until_the_last_injury_that_brings_it_is_cured(squad):
    squad.seat("Al")
    for d66 in (31, 32, 35):
        injure(squad, d66)
    for cured, left in (("Broken leg", {"Broken Leg"}), ("Crushed toes", set())):
        squad.act("end", who="Al", item=f"injury/{cured}")
        assert squad.conditions("Al") == {"Broken Arm", *left}


def test_bleeding_is_left_to_a_paper_sheets_player(squad):
    squad.seat("Pat", race=None, conditions=("Bleeding",))
    squad.act("round")
    assert "Pat: −1 Health (Bleeding)" in squad.said
    assert squad["Pat"].wounds == 0


def test_a_failed_stamina_roll_leaves_them_suppressed(squad):
    squad.seat("Al", conditions=("Suppressed",))
    squad.pick("Al", skill="stamina")
    squad.roll()
    assert squad.conditions("Al") == {"Suppressed"}


@pytest.mark.parametrize(("wounds", "left"), [(6, set()), (5, {"Broken"})])
def test_only_healing_from_zero_ends_a_broken_that_was_marked(squad, wounds, left):
    squad.seat("Al", wounds=wounds, conditions=("Broken",))
    squad.act("heal", who="Al", amount=1)
    assert squad.conditions("Al") == left


def test_a_healer_halves_an_odd_time_upwards(squad):
    squad.seat("Al", specialties=("Healer",))
    sprain = {"kind": "injury", "name": "Sprain", "track": "health", "until": {"minute": 5}}
    squad.state = squad.game.apply(squad.state, Put(who="Al", item=sprain))
    squad.act("treat", who="Al", injury="Sprain")
    assert squad["Al"].items[0].until.minute == 3
