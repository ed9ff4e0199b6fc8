"""Operatives out to JSON, and in from that or from a Foundry VTT actor."""

import json
import random
import re
from contextlib import suppress
from copy import deepcopy
from pathlib import Path

import pytest

from appliance.games.game import Refusal
from appliance.games.zero_engine.sheets import CarriedWeapon, Dose, Injury, Stock
from appliance.games.zero_engine.transfer import export_operatives
from tests.games.zero_engine.squad import Squad

HERE = Path(__file__).parent
ACTOR = json.loads((HERE / "foundry-actor.json").read_text(encoding="utf-8"))


def bring(squad, document):
    """The last to arrive, and the notes."""
    outcome = squad.act("import", document=json.dumps(document))
    sheets = (*squad.state.operatives.values(), *squad.state.npcs.values())
    (sheet,) = (each for each in sheets if each.name == outcome.facts["names"][-1])
    return sheet, outcome.facts["notes"]


def ours(*operatives):
    return {"format": "zerotray-operatives", "version": 1, "operatives": [*operatives]}


@pytest.fixture
def export(squad):
    """Of an operative with some of everything, two hours into a six-hour dose."""
    squad.act("pass-time", unit="day")
    who = bring(squad, ACTOR)[0].id
    squad.act("effect", who=who, lasts="1 day")
    squad.act("spend", who=who, amount=5, note="=1+1")
    squad.act("pass-time", unit="hour", count=2)
    return export_operatives(squad.state)


def test_an_export_comes_back_the_same_on_another_campaigns_clock(export):
    other = Squad()
    other.act("pass-time", unit="week")
    sheet, notes = bring(other, export)
    assert (export_operatives(other.state), notes) == (export, [])
    assert sheet.one(Dose, "Calm-Line").until.minute - other.state.minute == 4 * 60


def test_nobody_is_overwritten(squad, export):
    sheet, notes = bring(squad, export)
    assert (sheet.name, len(squad.state.operatives)) == (f"{ACTOR['name']} 2", 2)
    assert "that name is taken" in notes[0]


def test_the_manuals_example_can_be_played(squad):
    page = (HERE.parents[2] / "docs" / "operatives.md").read_text(encoding="utf-8")
    sheet, notes = bring(squad, json.loads(re.search(r"```json\n(.*?)```", page, re.DOTALL)[1]))
    assert (squad.pick(sheet.id, skill="stealth"), squad.health(sheet.id), notes) == (
        (6, 2),
        (6, 7),
        [],
    )


def test_a_hand_edited_export_takes_the_tables_spelling_and_notes_the_rest(squad):
    typed = {"name": " Al ", "race": "wraith raider", "specialties": ["SNIPER", "Sniper", "Chef"]}
    sheet, notes = bring(squad, ours(typed | {"conditions": ["on fire"]}))
    assert (sheet.name, sheet.race, sheet.conditions) == ("Al", "Wraith Raider", ("On Fire",))
    assert sheet.specialties == ("Sniper", "Chef")
    assert notes == ["Al: the specialty Chef is not in this tray's rules, so it has no effect"]


@pytest.mark.parametrize("wrap", [ours, lambda named: named | {"type": "character"}])
def test_control_characters_are_no_part_of_a_name(squad, wrap):
    assert bring(squad, wrap({"name": "=Zoë\x00\r\n“Z”\x1b"}))[0].name == "=Zoë “Z”"


def test_a_foundry_character(squad):
    zoe, notes = bring(squad, ACTOR)
    assert (zoe.name, zoe.race, zoe.package) == (ACTOR["name"], "Brain Waster", "Ebb Channeller")
    assert (squad.health(zoe.id), squad.resolve(zoe.id), squad.flux(zoe.id)) == ((5, 7), (8, 10), 1)
    assert (zoe.credits, zoe.debt, zoe.scl, zoe.showing_off, zoe.lad) == (340, 25, 9, 7, True)
    assert (zoe.weekly.salary, zoe.weekly.rent, zoe.totals) == (150, 100, {"bullet tax": -96})
    assert (zoe.specialties, zoe.formulae, zoe.worn) == (
        ("True Grit",),
        ("Ebb Bolt",),
        "Scout Armor",
    )
    assert (zoe.conditions, zoe.bpn) == (("Broken Leg",), "B-114 · Blue · active")
    assert zoe.one(CarriedWeapon, "CAF SMG").dry
    assert zoe.one(Injury, "Busted kneecap").limit is None
    assert (zoe.one(Stock, "Calm-Line").count, squad.world.panic_reduction(zoe)) == (2, 2)

    assert squad.pick(zoe.id, weapon="Nail Driver", mode="burst") == (3 + 2 + 1 + 1, 2)
    facts = squad.roll(sixes=1).facts
    assert (facts["damage"], facts["ap"], facts["bullet_tax"]) == (4, 1, 12)

    told = ("juggling", "AP rounds", "Rain Dance", "10mm box", "healing afresh")
    assert [word in note for word, note in zip(told, notes, strict=True)] == [True] * 5


def test_a_maximum_that_lacks_the_races_modifier_keeps_its_loss(squad):
    system = {
        "race": "vevaphon",
        "derivedStats": {"health": {"value": 4, "max": 6}},
        "vevaphon": {"instability": 5, "activeMorphForm": "stalker"},
    }
    sheet, notes = bring(squad, {"name": "Vev", "type": "character", "system": system})
    assert (squad.health(sheet.id), sheet.form, sheet.instability) == ((6, 8), "Stalker", 5)
    assert "4 of 6 becomes 6 of 8" in notes[-1]


def test_a_bare_actor_is_a_human_and_says_so(squad):
    sheet, notes = bring(squad, {"type": "character"})
    assert (sheet.name, sheet.race, squad.health(sheet.id)) == ("Unnamed", "Human", (4, 4))
    assert "taken as Human" in notes[0]


def test_a_foundry_npc(squad):
    system = {"threat": 3, "armor": "2", "damage": 3, "health": {"value": 4, "max": 9}}
    system |= {"attributes": {"strength": 4}, "skills": {"melee": {"value": 2}}}
    npc, _ = bring(squad, [{"name": "Lurker", "type": "npc", "system": system}])
    assert (npc.threat, npc.armour, squad.health(npc.id)) == (3, 2, (4, 9))
    assert [(attack.dice, attack.damage) for attack in npc.attacks] == [(6, 3)]


@pytest.mark.parametrize(
    ("document", "cause"),
    [
        ({"hello": 1}, "neither a zerotray export nor a Foundry actor"),
        (7, "neither a zerotray export nor a Foundry actor"),
        ([], "1 to 100 operatives, not 0"),
        ({"type": "weapon", "system": {}}, "“weapon” is not an actor"),
        ({"type": "character", "items": [{}] * 301}, "at most 300"),
        ([{"type": "npc"}] * 61, "at most 60 NPCs"),
        (ours(*[{"name": "Al"}] * 25), "at most 24 operatives"),
        (ours({"name": "Al"}) | {"version": 2}, "reads version 1, not 2"),
        (ours({"name": "Al"}, {"name": "Bo", "stress": 11}), "operatives.1.stress: should be less"),
        (ours({"name": "Al", "luck": 1}), "operatives.0.luck: no such key"),
        (ours({"name": "Al", "items": [{"kind": "stock", "name": "Tin"}] * 301}), "at most 300"),
        (ours("Al"), "operatives.0"),
    ],
)
def test_a_file_that_cannot_be_taken_says_why_and_brings_nobody(squad, document, cause):
    with pytest.raises(Refusal, match=re.escape(cause)):
        bring(squad, document)
    assert squad.state == Squad().state


def places(node):
    for key in node if isinstance(node, dict) else range(len(node)):
        yield node, key
        if isinstance(node[key], dict | list):
            yield from places(node[key])


def test_whatever_is_spoiled_the_file_is_refused_or_the_sheet_can_be_shown(export):
    chance, arrived = random.Random(5), 0
    junk = (None, "", "x" * 300, -7, 10**30, 2.5, True, [], [[1]], {}, {"value": {}}, "Ebon", 0)
    for _ in range(200):
        document, squad = deepcopy(chance.choice([ACTOR, export])), Squad("")
        for node, key in chance.sample([*places(document)], 2):
            node[key] = chance.choice(junk)
        with suppress(Refusal):
            bring(squad, document)
        for who in squad.state.operatives:
            for page in ("sheet", "kit", "money", "attack"):
                squad.page(f"{page}:{who}")
            squad.pick(who, weapon="Unarmed")
            arrived += 1
    assert 50 < arrived < 200
