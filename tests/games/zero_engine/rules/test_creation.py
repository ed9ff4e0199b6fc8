"""Making and editing operatives (§9, §10)."""

import pytest

from appliance.games.game import Refusal
from appliance.games.zero_engine.rules import creation
from appliance.games.zero_engine.state.events import Recruit
from appliance.games.zero_engine.tables.house_rules import book_rules

RULES = book_rules()


def latest(squad):
    return [*squad.state.operatives.values()][-1]


@pytest.mark.parametrize(
    ("race", "health", "resolve", "weapons"),
    [
        ("Human", 4, 4, []),
        ("Ebon", 4, 7, []),
        ("Brain Waster", 4, 7, []),
        ("Stormer 313-S Malice", 9, 4, ["Stormer Claws", "Stormer Teeth"]),
        ("Shaktar", 7, 4, ["Shaktar Claws"]),
        ("Wraith Raider", 6, 5, ["Wraith Teeth & Claw"]),
        ("Frother", 7, 3, []),
        ("Stormer Vevaphon", 8, 3, ["Morphic Strike"]),
    ],
)
def test_each_race_as_it_starts(squad, race, health, resolve, weapons):
    squad.act("recruit-race", race=race)
    squad.act("recruit-package", package="Negotiator")
    squad.act("enlist")
    new = latest(squad)
    assert new.name in RULES.races[race].names
    assert (squad.health(new.id)[1], squad.resolve(new.id)[1]) == (health, resolve)
    assert [*squad.world.weapons(new)] == ["FEN 401 Shiver Pistol", *weapons, "Unarmed"]
    assert (new.credits, new.scl, new.worn) == (500, 10, "Downtown Jacket")


@pytest.mark.parametrize(("race", "known"), [("Ebon", "Calm"), ("Brain Waster", "Heat Touch")])
def test_a_channeller_has_their_races_seven_formulae(squad, race, known):
    squad.act("recruit-race", race=race)
    squad.act("recruit-package", package="Ebb Channeller")
    squad.act("enlist")
    new = latest(squad)
    assert (len(new.formulae), known in new.formulae, squad.flux(new.id)) == (7, True, 4)


@pytest.mark.parametrize(
    ("step", "entries", "cause"),
    [
        ("recruit-attributes", {"empathy": 4}, "from 2 to 3"),
        ("recruit-attributes", {"strength": 3}, "from 4 to 5"),
        (
            "recruit-attributes",
            {"strength": 5, "agility": 4, "wits": 4},
            "1 attribute point too many",
        ),
        ("recruit-package", {"package": "Ebb Channeller"}, "not one of the choices"),
        ("recruit-skills", {"melee": 4}, "from 2 to 3"),
        ("recruit-skills", {"crafting": 3, "survival": 3, "healing": 3}, "1 skill point too many"),
        ("enlist", {"name": "  "}, "needs a name"),
        ("enlist", {"name": "AL"}, "already has"),
    ],
)
def test_the_wizard_holds_a_frother_to_points_and_caps(squad, step, entries, cause):
    squad.seat("Al")
    squad.act("recruit-race", race="Frother")
    squad.act("recruit-package", package="Soldier")
    with pytest.raises(Refusal, match=cause):
        squad.act(step, **entries)


def test_another_package_gives_the_skill_points_back(squad):
    squad.act("recruit-race", race="Human")
    squad.act("recruit-package", package="Scout")
    squad.act("recruit-skills", crafting=3)
    squad.act("recruit-package", package="Technical Operative")
    assert "10 skill points left" in squad.form("enlist").preview[0]


def test_the_ready_made_cover_every_race_and_package_with_every_point_spent(squad):
    for name in RULES.ready_made:
        recruit = creation.ready_made(RULES, name)
        race = RULES.races[recruit.race]
        assert creation.attribute_points_left(race, recruit) == 0
        assert creation.skill_points_left(race, recruit) == 0
        squad.act("ready-made", name=name)
    made = squad.state.operatives.values()
    assert {each.race for each in made} == RULES.races.keys()
    assert {each.package for each in made} == RULES.packages.keys()


def test_editing_is_free_of_caps_and_a_paper_sheet_can_become_a_full_one(squad):
    squad.act("quick", name=' =Zoë  "Z" ', stress=2)
    who = latest(squad).id
    assert (squad[who].name, squad.pick(who)) == ('=Zoë "Z"', (0, 0))
    squad.act("identity", who=who, race="Shaktar")
    squad.act("attributes", who=who, wits=7)
    squad.act("skills", who=who, survival=5)
    assert (squad.pick(who, skill="survival"), squad.resolve(who)) == ((12, 2), (9, 9))


def test_a_recruit_is_held_to_the_skill_cap():
    recruit = Recruit(race="Human", package="Negotiator", skills={"stealth": 3})
    creation.check(RULES, recruit)
    with pytest.raises(Refusal, match="Stealth stops at 3"):
        creation.check(RULES, recruit.updated({"skills": {"stealth": 4}}))
