"""Operatives out to JSON, and in from that or from a Foundry VTT actor."""

import json
import random
import re
from contextlib import suppress
from copy import deepcopy
from pathlib import Path

import pytest

from appliance.games.game import Refusal
from appliance.games.zero_engine.import_export import export_operatives, parsed
from appliance.games.zero_engine.state.sheets import Dose
from tests.games.zero_engine.squad import Squad

HERE = Path(__file__).parent
ACTOR = json.loads((HERE / "foundry/actor.json").read_text(encoding="utf-8"))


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
    page = (HERE.parents[2] / "docs/play/operatives.md").read_text(encoding="utf-8")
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


@pytest.mark.parametrize(
    ("document", "cause"),
    [
        ({"hello": 1}, "neither a zerotray export nor a Foundry actor"),
        (7, "neither a zerotray export nor a Foundry actor"),
        ([], "holds no operatives"),
        ([{"type": "character", "items": [{}] * 301}] * 100, "the file has 100 and 0"),
        ({"type": "character", "effects": [{}] * 301}, "effects: an actor may have at most 300"),
        ([{"type": "npc", "items": [{}] * 200, "effects": [{}] * 90}] * 7, "may hold 2,000 items"),
        ({"version": 1, "operatives": [{"name": "Al"}]}, "format: this is not"),
        (ours({"name": "Al"}) | {"npcs": []}, "npcs: no such key"),
        (ours({"name": "Al", "specialties": ["x"] * 301}), "0.specialties: an operative has at"),
        (ours({"name": "Al", "items": [{"kind": "stock", "name": "Tin"}] * 2}), "listed 2 times"),
        ({"type": "weapon", "system": {}}, "“weapon” is not an actor"),
        ({"type": "character", "items": [{}] * 301}, "at most 300"),
        ([{"type": "npc"}] * 61, "at most 60 NPCs; the file has 0 and 61"),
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


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"name": "Al", "stress": 1, "stress": 2}', "stress: is given twice"),
        ('{"totals": {"bpn": 1000000000000000}}', "totals.bpn: should be a number of at most 15"),
        ('{"stress": -1e999}', "at most 15 digits"),
        ('{"name": "\\ud800"}', "not JSON"),
        pytest.param("9" * 5000, "number out of range", id="digits"),
        pytest.param("[" * 32 + "]" * 32, "nested more than 30 deep", id="deep"),
        pytest.param("[" * 100_000, "recursion limit", id="deeper"),
        pytest.param(f"[{'0,' * 200_000}0]", "more than 200,000 values", id="full"),
    ],
)
def test_text_past_a_limit_is_refused(text, cause):
    with pytest.raises(Refusal, match=re.escape(cause)):
        parsed(text)


def test_a_full_campaign_is_within_the_limits(squad):
    bring(squad, [{"type": "npc"}] * 60 + [{"type": "character"}] * 24)
    assert (len(squad.state.operatives), len(squad.state.npcs)) == (24, 60)


def test_what_a_hand_written_export_cannot_have_is_noted(squad):
    ledger = [{"minute": 0, "account": "gear", "amount": amount} for amount in range(31)]
    typed = {"name": "Al", "package": "Cook", "worn": "Apron", "ledger": ledger}
    sheet, notes = bring(squad, ours(typed))
    assert [line.amount for line in sheet.ledger] == [*range(1, 31)]
    assert notes == [
        "Al: the ledger keeps its last 30 lines",
        "Al: the package Cook is not in this tray's rules, so it has no effect",
        "Al: Apron is not in `items`, so it is not worn",
    ]


def test_the_first_releases_export_arrives_whole(squad):
    text = (HERE.parents[1] / "store" / "format-1" / "operatives.json").read_text(encoding="utf-8")
    _, notes = bring(squad, parsed(text))
    assert notes == []
    assert leaves(json.loads(text)).items() <= leaves(export_operatives(squad.state)).items()


def leaves(node, path=()):
    if not isinstance(node, dict | list):
        return {path: node}
    inner = node.items() if isinstance(node, dict) else enumerate(node)
    return {at: leaf for key, part in inner for at, leaf in leaves(part, (*path, key)).items()}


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


def test_duties_travel_with_an_operative(squad):
    squad.seat("Al")
    squad.act("gm/duties", who="Al", night="Asleep", day="Training")
    document = export_operatives(squad.state)
    assert document["operatives"][0]["duties"] == {"night": "Asleep", "day": "Training"}
    other = Squad()
    sheet, _ = bring(other, document)
    assert other.state.gm.duties == {sheet.id: {0: "Asleep", 2: "Training"}}


@pytest.mark.parametrize("duties", [[], {"noon": "Asleep"}, {"night": "Golf"}, {"night": 3}])
def test_unknown_duties_are_refused_by_name(squad, duties):
    with pytest.raises(Refusal, match=r"operatives\.0\.duties"):
        bring(squad, ours({"name": "Al", "duties": duties}))
