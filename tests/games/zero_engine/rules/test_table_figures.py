"""What a table's row says in figures, the tray books."""

import re

import pytest

from appliance.games.zero_engine.state import events as e
from appliance.games.zero_engine.state.sheets import Injury
from appliance.games.zero_engine.tables.house_rules import book_rules
from appliance.games.zero_engine.tables.vocabulary import Track

RULES = book_rules()


def injure(squad, track, d66, *, clear=True):
    """With `clear`, the row's conditions are tapped away, so that only its own figures count."""
    squad.act("critical", who="Al", track=track)
    squad.throw([d66 // 10], [d66 % 10])
    for name in squad.conditions("Al") if clear else ():
        squad.act("condition", who="Al", condition=name, on=False)
    return RULES.criticals(Track(track))[d66].name


def lasting(squad, track, d66):
    """Give Al an injury that outlasts the test, whatever its healing time came to."""
    name = injure(squad, track, d66)
    injury = squad["Al"].one(Injury, name).updated({"until": {}})
    squad.state = squad.game.apply(squad.state, e.Put(who="Al", item=injury))
    return name


@pytest.fixture
def al(squad):
    squad.seat("Al", stats=(5, 5, 5, 5))
    return squad


@pytest.mark.parametrize(
    ("track", "d66", "penalties"),
    [
        ("health", 12, {"marksmanship": 1, "observation": 1, "force": 0}),
        ("health", 21, {"mobility": 2, "stealth": 0}),
        ("health", 24, {"persuasion": 2, "observation": 1}),
        ("health", 33, {"marksmanship": 2, "observation": 2}),
        ("health", 36, {"persuasion": 2}),
        ("health", 41, {"stamina": 2, "mobility": 2}),
        ("resolve", 12, {"observation": 2}),
        ("resolve", 14, {"insight": 2, "persuasion": 2, "healing": 0}),
        ("resolve", 26, {"healing": 2, "crafting": 0}),
        ("resolve", 32, {"crafting": 2, "healing": 0}),
        ("resolve", 41, {"crafting": 2, "healing": 2, "force": 0}),
        ("resolve", 46, {"stealth": 2}),
        ("resolve", 53, {"insight": 1}),
    ],
)
def test_an_injury_costs_its_dice(al, track, d66, penalties):
    injure(al, track, d66)
    assert {skill: 5 - al.pick("Al", skill=skill)[0] for skill in penalties} == penalties


@pytest.mark.parametrize(
    ("track", "d66", "skill"),
    [
        ("health", 13, "melee"),
        ("health", 23, "crafting"),
        ("health", 26, "observation"),
        ("resolve", 43, "observation"),
    ],
)
def test_a_penalty_that_only_players_can_judge_is_a_switch(al, track, d66, skill):
    name = injure(al, track, d66)
    assert [al.pick("Al", skill=skill, levers=on)[0] for on in ((), (name,))] == [5, 3]


def test_the_penalty_ends_with_the_injury(al):
    injure(al, "health", 36)
    al.act("pass-time", unit="week")
    assert al.pick("Al", skill="persuasion")[0] == 5


def test_an_injury_stored_without_figures_gains_none(al):
    old = {"kind": "injury", "name": "Knocked-out teeth", "track": "health"}
    al.state = al.game.apply(al.state, e.Put(who="Al", item=old))
    assert al.pick("Al", skill="persuasion")[0] == 5


def test_no_figure_of_a_row_is_only_text():
    tables = [RULES.physical_criticals, RULES.mental_criticals, RULES.panic, RULES.instability]
    tables += [RULES.ranged_failures, RULES.melee_failures, RULES.morph_panic]
    words = {"name", "text", "conditions", "heals", "limit"}
    unbooked = {
        row.name
        for table in tables
        for row in table.values()
        if re.search(r"\d", row.text) and not row.model_fields_set - words
    }
    assert unbooked == {"Threat Lock"}  # Its figure is the successes that the GM asks for.


def test_mental_11_shakes_for_one_round(al):
    al.fight("Al")
    al.act("next-turn")
    injure(al, "resolve", 11, clear=False)
    assert (al.conditions("Al"), al["Al"].stress) == ({"Shaken"}, 1)
    al.act("next-turn")
    assert al.conditions("Al") == set()


def test_outside_a_fight_mental_11_shakes_one_roll(al):
    injure(al, "resolve", 11, clear=False)
    assert al.pick("Al", skill="force")[0] == 4
    al.roll()
    assert al.pick("Al", skill="force")[0] == 5


def test_no_rest_or_healing_ends_a_psychotic_break(al):
    al.act("tracks", who="Al", resolve=0)
    al.throw([5], [6])
    al.act("heal", who="Al", track="resolve", amount=3)
    for length in ("stretch", "shift"):
        al.act("rest", length=length)
    assert al.conditions("Al") == {"Broken", "Panicking"}
    al.act("end", who="Al", item="injury/Psychotic break")
    assert al.conditions("Al") == set()


def test_an_anxiety_spiral_gives_stress_each_shift_until_a_safe_rest(al):
    lasting(al, "resolve", 21)
    al.act("pass-time", unit="shift", count=2)
    assert "Al: +2 Stress (Anxiety spiral)" in al.said
    al.act("rest", length="shift", safe=False)
    assert al["Al"].stress == 3
    al.act("rest", length="shift")
    al.act("pass-time", unit="day")
    assert al["Al"].stress == 3


def test_recurring_stress_stops_when_the_injury_heals(al):
    name = injure(al, "resolve", 21)
    shifts = al["Al"].one(Injury, name).until.minute // 360
    al.act("pass-time", unit="week")
    assert al["Al"].stress == shifts


def test_nausea_gives_stress_once_a_scene(al):
    lasting(al, "resolve", 15)
    al.act("end-scene")
    al.act("rest", length="shift")
    assert al["Al"].stress == 2


def test_a_dose_spares_one_day_of_self_medication(al):
    lasting(al, "resolve", 36)
    al.act("drug", who="Al", drug="Flip")
    al.act("pass-time", unit="day", count=2)
    al.act("pass-time", unit="day")
    assert al["Al"].stress == 4


def test_dissociation_forbids_only_social_pushes(al):
    injure(al, "resolve", 16)
    for skill, pushable in (("persuasion", False), ("force", True)):
        al.pick("Al", skill=skill)
        al.roll()
        assert (al.again is not None) is pushable


@pytest.mark.parametrize(("race", "stress"), [("Ebon", 2), ("Human", 1)])
def test_an_ebb_echo_makes_an_ebb_users_push_dearer(squad, race, stress):
    squad.seat("Al", race)
    injure(squad, "resolve", 45)
    squad.pick("Al", skill="force")
    squad.roll()
    squad.push()
    assert squad["Al"].stress == stress


def test_a_triggered_phobia_gives_stress_each_round_and_forbids_pushes(al):
    al.act("trigger", who="Al", injury=injure(al, "resolve", 23))
    al.act("round")
    al.act("round")
    al.pick("Al", skill="force")
    al.roll()
    assert (al["Al"].stress, al.again) == (2, None)


def test_running_on_a_gashed_thigh_does_its_damage(al):
    al.act("trigger", who="Al", injury=injure(al, "health", 25))
    assert al.health("Al") == (9, 10)


def instability(squad, total):
    squad.act("instability-check", who="Vev", penalty=total - 1 - squad["Vev"].instability)
    squad.throw([1])


def test_form_panic_takes_the_brutes_health_for_a_round(squad):
    squad.seat("Vev", "Stormer Vevaphon", form="Brute")
    instability(squad, 18)
    assert (squad.health("Vev"), squad.pick("Vev", skill="force")[0]) == ((8, 8), 3)
    squad.act("round")
    assert squad.health("Vev") == (10, 10)


def test_an_uncontrolled_shift_shifts_and_brings_a_check_with_the_same_penalty(squad):
    squad.seat("Vev", "Stormer Vevaphon", form="Raptor")
    instability(squad, 22)
    assert squad["Vev"].form in ("Brute", "Stalker")
    assert squad.owed == ["Instability check: Vev"]
    assert squad.throw([1]).facts["instability"]["total"] == 23


def test_a_detonation_hurts_those_who_are_picked(squad):
    squad.seat("Vev", "Stormer Vevaphon", instability=10)
    squad.seat("Al")
    squad.foe("Grunt")
    instability(squad, 34)
    squad.act("spread", caught=("Al", "Grunt"))
    for dice in ([1, 1], [3], [4]):
        squad.throw(dice)
    assert [squad[who].wounds for who in ("Vev", "Al", "Grunt")] == [2, 3, 4]


def fumble(squad, weapon, dice):
    squad.seat("Al", kit=["MAC Knife", "CAF SMG"], stress=1)
    squad.pick("Al", weapon=weapon)
    squad.roll(banes=1)
    squad.push()
    squad.throw(dice)


def test_a_friendly_tangle_costs_the_ally_a_die_once(squad):
    squad.seat("Bo")
    fumble(squad, "MAC Knife", [3, 3])
    squad.act("spread", caught=("Bo",))
    assert squad.pick("Bo", skill="force")[0] == 2
    squad.roll()
    assert squad.pick("Bo", skill="force")[0] == 3


@pytest.mark.parametrize(("weapon", "bonuses"), [("CAF SMG", [1, 1]), ("MAC Knife", [1, 0])])
def test_a_fumble_of_3_gives_foes_a_die(squad, weapon, bonuses):
    fumble(squad, weapon, [1, 2])
    knife = {"name": "Knife", "dice": 3, "damage": 1}
    squad.foe("Grunt", attacks=(knife, knife | {"name": "Gun", "skill": "marksmanship"}))
    for attack, bonus in zip(("Knife", "Gun"), bonuses, strict=True):
        outcome = squad.act("gm/attack", who="Grunt", target="Al", attack=attack)
        assert len(outcome.rolled) == 3 + bonus
