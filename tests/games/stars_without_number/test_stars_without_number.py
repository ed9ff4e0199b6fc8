import pytest

from appliance.games.game import Refusal
from appliance.games.stars_without_number.character import TABLES, Condition
from appliance.games.views import Light
from tests.support.group import Group

BLADE = {"name": "Blade", "skill": "Stab", "uses": ["strength"], "sides": 8, "shock": 2}


@pytest.fixture
def group():
    return Group("stars-without-number")


@pytest.fixture
def fallen(group):
    group.seat("Ana", intelligence=1, skills={"Heal": 1})
    group.seat("Bo", level=2, hit_points=10)
    group.act("hurt", who="Bo", points=12)
    return group


def swing(group, natural, armour_class, **figures):
    group.seat("Ana", **{"attack_bonus": 1, "strength": 1, "weapons": [BLADE], **figures})
    group.seat("Bo", armour_class=armour_class, hit_points=20)
    group.act("attack", who="Ana", target="Bo")
    return group.throw(natural).facts


def stabilise(group, *faces, tools="Lazarus patch"):
    group.act("stabilise", who="Ana", tools=tools)
    return group.throw(*faces).facts


def test_meeting_the_difficulty_succeeds(group):
    group.seat("Ana", intelligence=1, skills={"Fix": 1})
    group.act("check", who="Ana", skill="Fix", difficulty="8")
    assert group.throw(3, 3).facts == {"total": 8, "target": 8, "success": True}


@pytest.mark.parametrize(("skill", "total"), [("Fix", 6), ("Know", 5)])
def test_lacking_a_skill_is_worse_than_level_0(group, skill, total):
    group.seat("Ana", skills={"Fix": 0})
    group.act("check", who="Ana", skill=skill)
    assert group.throw(3, 3).facts["total"] == total


def test_an_npc_loses_a_tied_opposed_check(group):
    group.seat("Ana", skills={"Talk": 0})
    group.seat("Guard", npc=True, skill_bonus=2)
    group.act("opposed", who="Guard", target="Ana", good=True, real_dice=True)
    group.throw(3, 3)
    assert group.throw(4, 4).facts == {"opposed": 8, "success": False}


def test_the_tray_rolls_for_an_opposing_npc_and_the_player_wins_ties(group):
    group.seat("Ana", skills={"Talk": 0})
    verdicts = {}
    for _ in range(30):
        group.act("opposed", who="Ana")
        facts = group.throw(3, 4).facts
        verdicts[facts["opposed"]] = facts["success"]
    assert [verdicts[answer] for answer in (6, 7, 8)] == [True, True, False]


def test_tied_equals_roll_again(group):
    group.seat("Ana")
    group.seat("Bo")
    group.act("opposed", who="Ana", target="Bo")
    group.throw(3, 4)
    assert group.owed == ["Bo: Opposing roll"]
    group.throw(5, 2)
    assert group.owed == ["Ana: Administer against Bo"]
    group.throw(1, 1)
    assert group.throw(1, 2).headline.startswith("Bo wins")


@pytest.mark.parametrize(
    ("save", "saves"), [("physical", True), ("evasion", True), ("mental", False)]
)
def test_the_three_saves(group, save, saves):
    group.seat("Ana", physical=12, evasion=13, mental=14)
    group.act("save", who="Ana", save=save)
    assert group.throw(13).facts["success"] is saves


def test_an_npc_saves_on_15_less_half_its_hit_dice(group):
    group.seat("Beast", npc=True, level=5)
    group.act("save", who="Beast", real_dice=True)
    outcome = group.throw(13)
    assert (outcome.facts, outcome.gm_facts) == ({"success": True}, {"total": 13, "target": 13})


def test_an_npcs_sheet_shows_the_saves_that_are_used(group):
    def used(save):
        group.act("save", who="Beast", save=save, real_dice=True)
        return group.throw(1).gm_facts["target"]

    group.seat("Beast", npc=True, level=6, mental=9)
    group.act("edit", who="Beast", part="Saves", physical=15, evasion=12)
    group.act("edit", who="Beast", part="Basics", level=8)
    shown = [stat.value for stat in group.page("sheet:Beast").sections[2].stats]
    assert shown == [used("physical"), used("evasion"), used("mental")] == [15, 11, 9]


def test_initiative_is_a_d8_and_players_win_ties(group):
    group.seat("Guard", npc=True)
    group.seat("Ana", dexterity=1)
    group.seat("Bo")
    guard = group.act("initiative").rolled[0]
    assert (guard.sides, group.owed) == (8, ["Ana: Initiative", "Bo: Initiative"])
    group.throw(8)
    group.throw(guard.value)
    assert group.order == ["Ana", "Bo", "Guard"]


@pytest.mark.parametrize(("armour_class", "shock"), [(13, 3), (15, 3), (16, 0)])
def test_a_miss_still_shocks_light_armour(group, armour_class, shock):
    facts = swing(group, 12, armour_class)
    assert (facts["total"], facts["success"], group.owed) == (12, False, [])
    assert group["Bo"].spent("hp") == shock


@pytest.mark.parametrize(("armour_class", "damage"), [(13, 3), (16, 2)])
def test_shock_is_a_hits_minimum_only_where_it_could_harm(group, armour_class, damage):
    swing(group, 19, armour_class)
    assert group.throw(1).facts["damage"] == group["Bo"].spent("hp") == damage
    assert sum(group.terms.values()) == damage


def test_damage_is_never_below_0(group):
    swing(group, 20, 16, strength=-2)
    assert group.throw(1).facts["damage"] == 0


@pytest.mark.parametrize(("natural", "armour_class", "hits"), [(20, 30, False), (1, 1, True)])
def test_natural_1s_and_20s_mean_nothing(group, natural, armour_class, hits):
    assert swing(group, natural, armour_class)["success"] is hits


def test_a_weapon_uses_the_better_of_its_attributes(group):
    either = BLADE | {"uses": ["strength", "dexterity"]}
    swing(group, 5, 20, dexterity=2, skills={"Stab": 1}, weapons=[either])
    assert group.terms == {"1d20": 5, "Attack bonus": 1, "Stab": 1, "Dexterity": 2}


def test_a_mortal_wound_lights_the_led_and_a_knock_out_does_not(fallen):
    assert (fallen.light, fallen.spotlight.alarm.heading) == (Light.BAD, "Mortally wounded")
    fallen.act("hurt", who="Ana", points=50, non_lethal=True)
    assert (fallen["Ana"].condition, fallen.light) == (Condition.UNCONSCIOUS, Light.OFF)


def test_stabilising_gets_harder_each_round_and_can_be_tried_again(fallen):
    for _ in range(3):
        fallen.act("next-round")
    assert stabilise(fallen, 4, 4, tools="Medkit") == {"total": 10, "target": 11, "success": False}
    fallen.act("next-round")
    assert stabilise(fallen, 6, 6, tools="No tools") == {"total": 14, "target": 14, "success": True}
    assert fallen["Bo"].condition is Condition.STABILISED


def test_the_sixth_round_is_the_last_chance(fallen):
    for _ in range(6):
        fallen.act("next-round")
    assert stabilise(fallen, 1, 1)["target"] == 12
    fallen.act("next-round")
    assert (fallen["Bo"].condition, fallen.spotlight.alarm.heading) == (Condition.DEAD, "Dead")
    with pytest.raises(Refusal, match="Nobody is mortally wounded"):
        fallen.act("stabilise", who="Ana")


@pytest.mark.parametrize(("stim", "then"), [(False, Condition.DEAD), (True, Condition.WELL)])
def test_any_damage_kills_the_fragile_until_they_heal(fallen, stim, then):
    stabilise(fallen, 6, 6)
    fallen.act("rest", span="minutes")
    assert (fallen["Bo"].left("hp"), fallen["Bo"].condition) == (1, Condition.FRAGILE)
    if stim:
        fallen.act("heal", who="Bo", points=3)
    fallen.act("hurt", who="Bo", points=1, non_lethal=True)
    assert fallen["Bo"].condition is then


def test_the_hurt_heal_each_night_but_the_stabilised_wait_a_week(fallen):
    stabilise(fallen, 6, 6)
    fallen.act("hurt", who="Ana", points=4)
    fallen.act("rest", span="nights", nights=1)
    assert fallen["Ana"].left("hp") == 3
    fallen.act("rest", span="nights", nights=6)
    assert (fallen["Ana"].left("hp"), fallen["Bo"].left("hp")) == (6, 1)
    fallen.act("rest", span="nights", nights=1)
    assert (fallen["Bo"].left("hp"), fallen["Bo"].condition) == (3, Condition.WELL)


def test_resting_beside_the_dying_warns_first(fallen):
    assert "Bo: 0 of 10 HP, dead" in fallen.form("rest").preview


def test_weapons_and_skills_are_added_changed_and_removed(group):
    group.seat("Ana")
    group.act("skill", who="Ana", skill="Shoot", level="2")
    group.act("weapon", who="Ana", name="Rifle", count=2, sides="8", plus=2)
    group.act("weapon", who="Ana", item="Rifle", shock=1, shock_ac=13)
    assert group["Ana"].weapons[0].summary() == "Shoot, 2d8+2, Shock 1/AC 13"
    assert "already has" in group.form("weapon", who="Ana", name="Rifle").problem
    group.act("weapon", who="Ana", item="Rifle", drop=True)
    group.act("skill", who="Ana", skill="Shoot", level="none")
    assert (group["Ana"].weapons, group["Ana"].skills) == ((), {})


def test_the_books_difficulties():
    assert [step.value for step in TABLES.difficulties] == [6, 8, 10, 12, 14]
    assert [tool.value for tool in TABLES.medical_tools] == [10, 8, 6]


def test_an_npc_has_no_penalty_for_lacking_a_combat_skill(group):
    group.seat("Thug", npc=True, attack_bonus=3)
    group.act("attack", who="Thug", real_dice=True)
    assert group.throw(10).gm_facts["total"] == 13


@pytest.mark.parametrize(("good", "total"), [(True, 9), (False, 7)])
def test_an_npc_adds_its_skill_bonus_only_if_it_is_good_at_the_task(group, good, total):
    group.seat("Thug", npc=True, skill_bonus=2)
    group.act("check", who="Thug", good=good, real_dice=True)
    assert group.throw(3, 4).gm_facts["total"] == total


def test_dexterity_adds_to_initiative(group):
    group.seat("Ana", dexterity=2)
    group.act("initiative")
    assert group.throw(3).facts == {"initiative": {"Ana": 5}}


def test_a_weapons_plus_adds_to_its_damage(group):
    swing(group, 20, 16, weapons=[BLADE | {"plus": 2}])
    assert group.throw(4).facts["damage"] == 4 + 2 + 1


def test_stabilising_uses_dexterity_if_that_is_better(fallen):
    fallen.act("edit", who="Ana", part="Modifiers", dexterity=2)
    assert stabilise(fallen, 3, 3)["total"] == 6 + 2 + 1


@pytest.mark.parametrize(("bonus", "then"), [(-1, Condition.STABILISED), (0, Condition.DEAD)])
def test_one_point_kills_the_stabilised_and_none_does_not(fallen, bonus, then):
    stabilise(fallen, 6, 6)
    fallen.act("attack", who="Ana", target="Bo", damage_bonus=bonus)
    fallen.throw(20)
    fallen.throw(1)
    assert fallen["Bo"].condition is then


def test_the_unconscious_wake_with_1_hp_and_are_not_fragile(group):
    group.seat("Ana")
    group.act("hurt", who="Ana", points=9, non_lethal=True)
    group.act("rest", span="minutes")
    assert (group["Ana"].left("hp"), group["Ana"].condition) == (1, Condition.WELL)


def test_stabilise_offers_an_ally_first(group):
    group.seat("Thug", npc=True, condition=Condition.DYING)
    group.seat("Bo", condition=Condition.DYING)
    group.seat("Ana")
    assert group.form("stabilise", who="Ana").fields[0].value == "Bo"


def test_of_two_who_die_at_once_the_alarm_is_for_the_player(group):
    for name in ("Thug", "Bo"):
        group.seat(name, npc=name == "Thug", condition=Condition.DYING)
    group.act("rest")
    assert group.spotlight.alarm.who == "Bo"


def test_unarmed_damage_is_thrown_on_a_d6(group):
    group.seat("Ana")
    group.seat("Bo", hit_points=30)
    dealt = []
    for face in range(1, 7):
        group.act("attack", who="Ana", target="Bo")
        group.throw(20)
        dealt.append(group.throw(face, sides=6).facts["damage"])
    assert dealt == [1, 1, 1, 2, 2, 2]


def test_a_weapon_from_the_list_is_offered_once(group):
    group.seat("Ana")
    group.act("arm", who="Ana", weapon="Shotgun")
    assert group["Ana"].weapons[0].summary() == "Shoot, 3d4"
    with pytest.raises(Refusal, match="not one of the choices"):
        group.act("arm", who="Ana", weapon="Shotgun")


def test_a_renamed_weapon_keeps_its_readied_attack(group):
    group.act("ready-made")
    group.act("attack", who="mara", weapon="Blade")
    group.act("weapon", who="mara", item="Blade", name="Fang")
    assert group.ask.title == "Mara: Fang attack on Pirate"


def test_a_fallen_npc_raises_no_second_alarm_when_it_dies(group):
    group.act("ready-made")
    group.act("hurt", who="pirate", points=9)
    for _ in range(7):
        assert group.act("next-round").sound == ""
    assert (group["pirate"].condition, group.spotlight.alarm) == (Condition.DEAD, None)


def test_the_stabilise_key_is_for_the_medic_even_after_an_enemys_roll(group):
    group.act("ready-made")
    group.act("attack", who="pirate", target="mara", modifier=20, damage_bonus=20)
    assert group.spotlight.buttons[0].entries == {"roller": "ilo", "target": "mara"}


@pytest.fixture
def duel(group):
    """Ana acts first, and then Bo."""
    group.seat("Ana", weapons=[BLADE], skills={"Stab": 0})
    group.seat("Bo", weapons=[BLADE], skills={"Stab": 0}, hit_points=30)
    group.act("initiative")
    group.throw(8)
    group.throw(1)
    return group


def test_a_snap_attack_takes_4_off_and_costs_the_rounds_main_action(duel):
    duel.act("attack", who="Bo", target="Ana", timing="snap")
    assert duel.throw(10).facts["total"] == 6
    for action, how in (("attack", {"timing": "snap"}), ("total-defence", {})):
        with pytest.raises(Refusal, match="already used their Main Action"):
            duel.act(action, who="Bo", **how)
    duel.act("next-round")
    assert duel.form("attack", who="Bo", timing="snap").problem is None


def test_total_defence_stops_shock_and_lasts_until_the_turn_of_the_next_round(duel):
    duel.act("total-defence", who="Bo")
    duel.act("attack", who="Ana", target="Bo")
    assert duel.throw(11).facts == {"total": 11, "target": 12, "success": False}
    defending = []
    for _ in range(3):
        duel.act("next-turn")
        defending.append(duel["Bo"].defending)
    assert defending == [True, True, False]


def test_only_one_who_disengages_is_safe_from_a_free_attack(duel):
    duel.act("disengage", who="Ana")
    assert "disengaged" in duel.form("attack", who="Bo", target="Ana", timing="free").problem
    duel.act("attack", who="Ana", target="Bo", timing="free")
    assert duel.throw(5).facts["total"] == 5
    duel.act("end-fight")
    assert duel["Ana"].tags() == ()
