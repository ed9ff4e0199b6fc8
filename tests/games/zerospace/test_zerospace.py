import pytest

from appliance.games.game import Refusal
from appliance.games.views import Light
from appliance.games.zerospace import rules
from appliance.games.zerospace.character import TABLES
from tests.support.group import Group

STURDY = {"agility": 1, "brawn": 15, "presence": 15}


@pytest.fixture
def group():
    return Group("zerospace")


def hit(group, die, **how):
    group.act("attack", who="Ana", target="Bo", **how)
    assert group.throw(6, 6).facts["success"]
    return group.throw(die).facts["damage"]


def test_a_plain_throw_is_summed_and_set_against_the_ladder(group):
    assert group.throw(6, 6).facts == {"total": 12}
    assert group.spotlight.figure == "12"
    assert "Meets 12 Moderate" in group.spotlight.consequences


@pytest.mark.parametrize(("faces", "success"), [((4, 4), True), ((4, 3), False)])
def test_equipment_counts_only_up_to_the_skill(group, faces, success):
    group.seat("Ana", agility=3)
    group.act("action", who="Ana", attribute="agility", skill=2, equipment=4, difficulty="15")
    assert group.throw(*faces).facts == {"total": sum(faces) + 7, "target": 15, "success": success}
    assert group.terms["Equipment 4, capped"] == 2


def test_a_named_skill_brings_its_attribute_and_equipment(group):
    group.seat("Ana", presence=4)
    group.act("skill", who="Ana", name="Diplomacy", attribute="presence", level=2, equipment=1)
    group.act("action", who="Ana", using="Diplomacy")
    group.throw(1, 2)
    assert group.terms == {"2d6 (1, 2)": 3, "Presence": 4, "Diplomacy": 2, "Equipment": 1}


def test_the_initiator_wins_a_tie_with_the_highest_bonus_and_every_penalty(group):
    group.seat("Ana", agility=3)
    group.seat("Bo", agility=4)
    mine = {"skill": 2, "bonuses": ("1", "3"), "penalties": ("1", "2")}
    group.act("opposed", who="Ana", target="Bo", their_skill=2, **mine)
    assert group.throw(5, 4).facts == {"total": 14, "target": 14, "success": True}
    assert "DV 14 = 8 +4 Agility +2 Skill" in group.spotlight.consequences
    assert group.owed == []


def test_the_books_bonuses_penalties_and_armour():
    assert [term.amount for term in rules.adjustments([1, 2, 3], [1, 2, 3])] == [3, -6]
    assert [rules.armour_resistance(level) for level in (0, 2)] == [0, 5]


def test_a_defenders_gear_is_capped_too(group):
    group.seat("Ana")
    group.seat("Bo", brawn=4, hand_to_hand=1, defence_gear=3)
    group.act("attack", who="Ana", target="Bo", style="melee")
    assert group.throw(1, 1).facts["target"] == 8 + 4 + 1 + 1
    assert group.owed == []


def test_a_shield_adds_to_armour_and_fades_until_the_fight_ends(group):
    group.seat("Ana", ranged_weapon=4)
    group.seat("Bo", armour=2, shield=3, **STURDY)
    assert hit(group, 6) == 2
    assert group.terms == {"1d6": 6, "Weapon": 4, "Armour": -5, "Shield": -3}
    assert [hit(group, 6) for _ in range(4)] == [3, 4, 5, 5]
    group.act("end-fight")
    assert (group["Bo"].left("shield"), group["Bo"].left("health")) == (3, 0)


def test_only_the_best_source_and_the_best_bonus_resist(group):
    group.seat("Ana", ranged_weapon=9)
    group.seat("Bo", armour=1, natural_resistance=6, shield=1, resistance_bonus=2, **STURDY)
    assert hit(group, 1) == 10 - 6 - 2


@pytest.mark.parametrize(("die", "damage"), [(6, 2), (2, 1), (1, 0)])
def test_mental_damage_is_halved_after_resistance(group, die, damage):
    group.seat("Ana", presence=15, power_level=3)
    group.seat("Bo", mental_resistance=4, armour=5, shield=2, **STURDY)
    assert hit(group, die, style="mental") == damage
    assert sum(group.terms.values()) == damage
    assert (group["Bo"].spent("health"), group["Bo"].left("shield")) == (damage, 2)


def test_an_alteration_power_meets_its_own_resistance(group):
    group.seat("Ana", power_level=5, ranged_weapon=1)
    group.seat("Bo", alteration_resistance=2, mental_resistance=9, armour=5, **STURDY)
    assert hit(group, 4, more=True, harm="alteration", power=True) == 3


def test_damage_takes_the_highest_bonus_and_every_penalty(group):
    group.seat("Ana", ranged_weapon=2)
    group.seat("Bo", **STURDY)
    how = {"damage_bonuses": ("1", "3"), "damage_penalties": ("1", "3")}
    assert hit(group, 5, more=True, **how) == 5 + 2 + 3 - 4


def test_stunning_takes_endurance_and_puts_a_character_down(group):
    group.seat("Ana", ranged_weapon=3)
    group.seat("Bo", agility=1, brawn=2, presence=3)
    hit(group, 1, stunning=True)
    assert group.light is Light.OFF
    hit(group, 1, stunning=True)
    assert (group["Bo"].left("health"), group["Bo"].left("endurance")) == (3, 0)
    assert (group.light, group.spotlight.alarm.who) == (Light.BAD, "Bo")
    with pytest.raises(Refusal, match="Bo is down"):
        group.act("action", who="Bo")
    group.act("recover", who="Bo")
    assert group.light is Light.OFF


def test_an_attack_on_a_target_with_no_sheet(group):
    group.seat("Ana", ranged_weapon=2)
    group.act("attack", who="Ana", dv=9, resistance=3)
    group.throw(3, 4)
    assert group.throw(4).facts == {"damage": 3}


def test_the_books_difficulty_values():
    assert [step.value for step in TABLES.difficulties] == [12, 15, 18, 21]


def test_health_and_endurance_come_from_attributes_and_recover_fully(group):
    group.seat("Ana", agility=1, brawn=2, presence=4, reason=8, used={"health": 1, "endurance": 1})
    group.act("recover", who="Ana")
    assert (group["Ana"].left("health"), group["Ana"].left("endurance")) == (3, 6)


@pytest.mark.parametrize(
    ("style", "added"), [("ranged", 1 + 3), ("melee", 2 + 5), ("mental", 4 + 7)]
)
def test_each_style_uses_its_own_attribute_and_skill_on_both_sides(group, style, added):
    for name in ("Ana", "Bo"):
        skills = {"ranged_combat": 3, "hand_to_hand": 5, "mental_combat": 7}
        group.seat(name, agility=1, brawn=2, presence=4, reason=9, **skills)
    group.act("attack", who="Ana", target="Bo", style=style, more=True, their_bonuses=("2",))
    facts = group.throw(1, 1).facts
    assert (facts["total"], facts["target"]) == (2 + added, 8 + added + 2)


def test_the_same_penalty_can_be_taken_twice(group):
    group.act("action", rating=0, penalties=("3",), further_penalty=3)
    assert group.throw(6, 6).facts["total"] == 6


def test_a_forced_action_defends_until_the_next_turn_is_sat_out(group):
    def defence(**how):
        group.act("attack", who="Ana", target="Bo", **how)
        return group.throw(1, 1).facts["target"]

    group.seat("Ana")
    group.seat("Bo")
    group.act("force", who="Bo")
    assert [defence(), defence(more=True, their_bonuses=("1",))] == [13, 13]
    for action in ("attack", "force"):
        assert "sit out a turn" in group.form(action, who="Bo").problem
    group.act("sit-out", who="Bo")
    assert (defence(), group.form("attack", who="Bo").problem) == (10, None)
