"""Where each die comes from (§1, §8, §9a, §11, §26)."""

import pytest

from appliance.games.zero_engine.tables.vocabulary import Skill

RIFLE = "FEN AR Assault Rifle"
AGILE, WITTY = ("marksmanship", "mobility", "stealth"), ("crafting", "observation", "survival")


def changes(squad, who, usual=5):
    """By skill, the dice that differ from the attribute."""
    pools = {skill.value: squad.pick(who, skill=skill)[0] - usual for skill in Skill}
    return {skill: dice for skill, dice in pools.items() if dice}


def everywhere(dice):
    return dict.fromkeys(Skill, dice)


def test_each_skill_adds_to_its_own_attribute(squad):
    squad.seat("Al", stats=(1, 2, 3, 4), skills={"stealth": 3}, stress=2)
    pools = [squad.pick("Al", skill=skill) for skill in Skill]
    assert [base for base, _ in pools] == [1, 1, 1, 2, 2, 5, 3, 3, 3, 4, 4, 4, 4]
    assert {stress for _, stress in pools} == {2}
    assert squad.pick("Al", attribute="wits") == (3, 2)
    assert "Stealth 5" in [
        button.label for button in squad.page("operative:Al").sections[0].buttons
    ]


@pytest.mark.parametrize(
    ("condition", "penalties", "on_a_save"),
    [
        ("Bleeding", {}, 0),
        ("Stunned", everywhere(-3), -3),
        ("Pinned", {"melee": -2, "marksmanship": -2, "mobility": -2}, 0),
        ("Suppressed", everywhere(-2), -2),
        ("On Fire", everywhere(-1), -1),
        ("Blinded", {"marksmanship": -3, "observation": -3, "melee": -2}, 0),
        ("Deafened", {"observation": -1}, 0),
        ("Broken", everywhere(-2), -2),
        ("Winded", everywhere(-1), -1),
        ("Broken Arm", {"melee": -2, "marksmanship": -1, "force": -1}, 0),
        ("Broken Leg", {"mobility": -2, "stealth": -1}, 0),
        ("Concussed", everywhere(-1) | dict.fromkeys(WITTY, -2), -1),
        ("Gut Wound", everywhere(-2), -2),
        ("Panicking", everywhere(-2), -2),
        ("Shaken", everywhere(-1), -1),
    ],
)
def test_each_condition(squad, condition, penalties, on_a_save):
    squad.seat("Al", stats=(5, 5, 5, 5))
    for _ in range(2):
        squad.act("condition", who="Al", condition=condition)
    assert changes(squad, "Al") == penalties
    assert squad.pick("Al", save="resolve") == (10 + on_a_save, 0)
    assert squad.pick("Al", initiative="mobility") == (5 + penalties.get("mobility", 0), 0)


@pytest.mark.parametrize(
    ("race", "skills", "unarmed", "baton", "blade"),
    [
        ("Human", {"persuasion": 1, "insight": 1}, 0, 0, 0),
        ("Ebon", {}, 0, 0, 0),
        ("Brain Waster", {}, 0, 0, 0),
        ("Stormer 313-S Malice", {}, 1, 1, 1),
        ("Shaktar", {"melee": 1}, 1, 2, 2),
        ("Wraith Raider", {"observation": 2, "stealth": 1}, 0, 0, 0),
        ("Frother", everywhere(-1), -1, -1, 1),
        ("Stormer Vevaphon", {}, 0, 0, 0),
    ],
)
def test_each_race(squad, race, skills, unarmed, baton, blade):
    squad.seat("Al", race, (5, 5, 5, 5), ["Pacifier Baton", "MAC Knife"])
    assert changes(squad, "Al") == skills
    weapons = ("Unarmed", "Pacifier Baton", "MAC Knife")
    assert [squad.pick("Al", weapon=each)[0] - 5 for each in weapons] == [unarmed, baton, blade]


def test_racial_dice_stay_out_of_initiative_but_a_frothers_craving_does_not(squad):
    squad.seat("Rime", "Wraith Raider")
    squad.seat("Mo", "Frother")
    assert squad.pick("Rime", initiative="observation") == (3, 0)
    assert squad.pick("Mo", initiative="observation") == (2, 0)
    assert squad.pick("Mo", save="health") == (7 - 1, 0)


@pytest.mark.parametrize(
    ("aim", "dice"),
    [
        ({}, 0),
        ({"range": "engaged"}, 1),
        ({"range": "long"}, 0),
        ({"range": "extreme"}, -2),
        ({"range": "long", "levers": ("Scope",)}, 2),
        ({"levers": ("AI assist",)}, 2),
        ({"mode": "burst"}, 1),
        ({"mode": "auto"}, 2),
        ({"ammo": "ap"}, 1),
        ({"ammo": "he"}, 0),
        ({"shots": "2"}, 1),
        ({"shots": "3"}, 2),
        ({"shots": "6", "mode": "auto"}, 5),
        ({"modifier": -3}, -3),
    ],
)
def test_each_modifier_of_a_shot(squad, aim, dice):
    squad.seat("Al", stats=(5, 5, 5, 5), kit=[RIFLE])
    assert squad.pick("Al", weapon=RIFLE, **aim) == (5 + dice, 0)
    assert sum(squad.terms.values()) == 5 + dice


@pytest.mark.parametrize(
    ("specialty", "roll", "off", "on"),
    [
        ("Sniper", {"weapon": RIFLE, "range": "long"}, 2, 4),
        ("Gut Feeling", {"skill": "observation"}, 3, 4),
        ("Menacing", {"skill": "persuasion"}, 4, 1),
        ("Field Surgeon", {"skill": "healing"}, 4, 5),
        ("Cold Adapted", {"skill": "stealth"}, 2, 3),
    ],
)
def test_a_conditional_specialty_is_a_switch_on_its_own_roll(squad, specialty, roll, off, on):
    squad.seat("Al", stats=(1, 2, 3, 4), kit=[RIFLE], specialties=(specialty,))
    assert squad.pick("Al", **roll) == (off, 0)
    assert squad.pick("Al", **roll, levers=(specialty,)) == (on, 0)
    (switches,) = (
        f for f in squad.form("roll", who="Al", weapon=RIFLE).fields if f.name == "levers"
    )
    assert [option.value for option in switches.options] == ["AI assist"]


def test_the_floor_comes_after_showing_off_and_only_dice_given_up_are_tallied(squad):
    squad.seat("Al", stress=2)
    assert squad.pick("Al", skill="force", showing_off=5) == (1, 2)
    squad.roll()
    squad.push()
    assert squad["Al"].showing_off == 2


def test_showing_off_on_initiative_costs_dice_but_not_score(squad):
    squad.seat("Al")
    squad.act("fight")
    squad.tap("Show off")
    assert squad.pool == (2, 0)
    assert (squad.roll().facts["initiative"], squad["Al"].showing_off) == (3, 1)


def test_a_huge_pool_leaves_room_for_its_push(squad):
    squad.seat("Al", stats=(12,) * 4, skills={"force": 12}, stress=9)
    assert squad.pick("Al", skill="force", modifier=9) == (30, 9)
    assert sum(squad.terms.values()) == 30
    squad.roll()
    squad.push()
    assert len(squad.state.roll.faces) == 40


def test_an_effect_of_the_gms_own_lasts_as_long_as_it_says(squad):
    squad.seat("Al", stats=(5, 5, 5, 5))
    squad.act("effect", who="Al", dice=-2, on="agility", lasts="next roll")
    assert changes(squad, "Al") == dict.fromkeys(AGILE, -2)
    for skill, left in (("force", ["−2 AGI"]), ("stealth", [])):
        squad.pick("Al", skill=skill)
        squad.roll()
        assert squad.effects("Al") == left


def test_a_save_takes_penalties_to_all_dice_and_no_bonus(squad):
    squad.seat("Al")
    for name, dice in (("Inspired", 2), ("Dazed", -1)):
        squad.act("effect", who="Al", name=name, dice=dice)
    assert squad.pick("Al", save="health") == (5, 0)


@pytest.mark.parametrize(("band", "dice"), [("engaged", 1), ("short", 1), ("medium", 0)])
def test_the_raptor_forms_bonus_is_for_close_shots(squad, band, dice):
    squad.seat("Vev", "Stormer Vevaphon", kit=["FEN AR Assault Rifle"], form="Raptor")
    squad.pick("Vev", weapon="FEN AR Assault Rifle", range=band)
    assert squad.terms.get("Raptor form", 0) == dice
