"""Actors from Foundry VTT: each field is carried over, or is in the report."""

import json
from copy import deepcopy

import pytest

from appliance.games.kit.digital_dice import Roller
from appliance.games.zero_engine.import_export import read_operatives
from appliance.games.zero_engine.state.sheets import (
    CarriedArmour,
    CarriedWeapon,
    Dose,
    Injury,
    Stock,
)
from appliance.games.zero_engine.tables.durations import DAY, SHIFT, Until
from appliance.games.zero_engine.tables.house_rules import book_rules
from appliance.games.zero_engine.tables.schema import Drug, DrugPhase
from tests.games.zero_engine.test_import_export import ACTOR, bring, leaves

ATTRIBUTES = {"strength": 2, "agility": 2, "wits": 2, "empathy": 2}
TRACK = {"value": 4, "max": 4}

# A new character, with the fields and defaults that the Foundry system gives it.
BLANK = {
    "biography": "",
    "details": {"age": "", "scl": 10, "credits": 500, "isPlayerCharacter": True, "showingOff": 0},
    "race": "human",
    "training": [],
    "archetype": "",
    "attributes": {key: {"value": 2, "label": key.title()} for key in ATTRIBUTES},
    "skills": {"force": {"value": 0, "attribute": "strength", "label": "Force"}},
    "derivedStats": {"health": TRACK, "resolve": {**TRACK}, "stress": 0, "carryLimit": 4},
    "criticalInjuries": {"physical": [], "mental": []},
    "panic": {"directive": "", "active": False},
    "flux": {"value": 0, "max": 0},
    "vevaphon": {"instability": 0, "instabilityMax": 12, "activeMorphForm": "none"},
    "specialties": "",
    "finances": {
        "income": {"salary": 0, "bpnReward": 0, "other": 0},
        "expenses": {"accommodation": 0, "drugs": 0, "subscriptions": 0, "bulletTax": 0},
        "debt": 0,
        "creditLog": [],
    },
    "bpn": {"code": "", "type": "blue", "status": "open", "reward": 0, "notes": ""},
}


def read(*items, effects=(), kind="character", **system):
    """The sheet of a blank actor with these changes, and its notes without the name."""
    actor = {"name": "Al", "type": kind, "img": "al.webp", "_stats": {"coreVersion": "13"}}
    actor["system"] = BLANK | system if kind == "character" else system
    imported = read_operatives(actor | {"items": [*items], "effects": [*effects]})
    return imported.operatives[0], [note.removeprefix("Al: ") for note in imported.notes]


def item(kind, name, **system):
    return {"_id": "a1", "name": name, "type": kind, "system": system, "effects": [], "sort": 100}


def injured(*entries, table="physical", **how):
    sheet, notes = read(criticalInjuries={table: [*entries]}, **how)
    return sheet.all(Injury), notes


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

    assert [note.partition(": ")[2] for note in notes] == [
        "Nail Driver: choose its AP rounds when aiming",
        "Calm-Line (Sedative): taken as Calm-Line",
        "Calm-Line (Sedative): the active dose starts afresh",
        "Rain Dance: left out: it is no formula of this tray's",
        "10mm box: left out: rounds are billed as they are fired",
        "left out of items: category",
        "Busted kneecap: its 2d6 days of healing start afresh",
        "left out: skills.juggling 1",
    ]


def test_a_maximum_that_lacks_the_races_modifier_keeps_its_loss(squad):
    system = {
        "race": "vevaphon",
        "derivedStats": {"health": {"value": 4, "max": 6}},
        "vevaphon": {"instability": 5, "activeMorphForm": "stalker"},
    }
    sheet, notes = bring(squad, {"name": "Vev", "type": "character", "system": system})
    assert (squad.health(sheet.id), sheet.form, sheet.instability) == ((6, 8), "Stalker", 5)
    assert "Vev: derivedStats.health: 4 of 6 becomes 6 of 8 by the book" in notes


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


def test_a_new_actor_has_no_bpn_and_nothing_to_report():
    sheet, notes = read()
    assert (sheet.bpn, sheet.totals, notes) == ("", {}, [])


def test_no_change_to_an_actor_goes_unnoticed():
    """Whichever field is changed, the sheet or the report changes."""
    system = deepcopy(BLANK) | {"homebrew": {"luck": 0}, "flux": {"value": 0, "max": 1}}
    system["criticalInjuries"]["mental"] = [{"name": "Dread", "effects": "", "cause": ""}]
    items = [
        item("weapon", "CAF SMG", weaponType="SMG", magazine=0, fireModes=["auto"], cost=500),
        item("armor", "Coat", armorDice=1, armorAuto=0, statMod=0, skillMod=0, description=""),
        item("equipment", "Lamp", quantity=1, initiativeMod=0, skillMods={"observation": 0}),
        item("equipment", "Rush", injuryPenaltyIgnore=0, wdSkillMods={"melee": 0}, healthMod=1),
        item("specialty", "Sniper", healthMod=0, initiativeBonus=0),
        item("ebb", "Calm", fluxCost=1, successes=1, range="Short", discipline="heal"),
    ]
    actor = {"name": "Al", "type": "character", "system": system, "items": items}
    before, unnoticed = read_operatives(actor), set()
    for *path, key in leaves(actor).keys() - {("type",)}:
        place = changed = deepcopy(actor)
        for step in path:
            place = place[step]
        was = place[key]
        place[key] = (
            not was if isinstance(was, bool) else was + ("x" if isinstance(was, str) else 1)
        )
        if read_operatives(changed) == before:
            unnoticed.add(key)
    assert unnoticed == {"_id", "sort", "label", "attribute", "isPlayerCharacter"}


def test_an_injury_keeps_its_own_name_effects_and_times():
    entry = {"key": "5.2", "name": "Internal bleeding", "lethal": True, "timeLimit": "1 shift"}
    (injury,), notes = injured(
        entry | {"effects": "It hurts.", "healing": "3 Days", "timestamp": 9}
    )
    assert (injury.name, injury.text, injury.conditions) == ("Internal bleeding", "It hurts.", ())
    assert (injury.limit, injury.due.minute, injury.until.minute) == ("1 shift", SHIFT, 3 * DAY)
    assert notes == ["Internal bleeding: its 3 days of healing start afresh"]


def test_an_injury_of_the_books_name_keeps_its_own_too():
    entry = {"name": "ruptured aorta", "timeLimit": "1 day", "effects": "Own."}
    (injury,), _ = injured(entry | {"healing": "2 days after surgery"})
    assert (injury.name, injury.text, injury.limit) == ("Ruptured aorta", "Own.", "1 day")
    assert (injury.until.minute, injury.conditions) == (2 * DAY, ())
    (bare,), _ = injured({"name": "Ruptured aorta"}, effects=[{"statuses": ["sla-bleeding"]}])
    assert (bare.limit, bare.conditions) == ("2 rounds", ("Bleeding",))


def test_odd_injuries_are_kept_and_explained():
    (stopped, fear, unnamed), notes = injured(
        {"name": "Stopped", "lethal": True, "timeLimit": "Instant", "recovery": "—"},
        {"name": "Fear", "lethal": False, "timeLimit": "1 day", "recovery": "Until treated"},
        {"key": "6.6", "lethal": True},
        table="mental",
    )
    assert (stopped.text, stopped.limit, fear.limit, fear.until) == ("Fatal.", None, None, Until())
    assert (unnamed.name, unnamed.track, unnamed.due) == ("Injury 6.6", "resolve", Until())
    assert notes == [
        "Stopped: fatal; if they died, record it under Edit",
        "Fear: recovery: “Until treated” is taken as “until cleared”",
        "criticalInjuries.mental.2: lethal, with no time limit; the GM calls for its Stamina rolls",
    ]


def test_healing_dice_are_the_moves():
    system = {"criticalInjuries": {"physical": [{"name": "Ow", "healing": "D6 days"}]}}
    sheets = (read_operatives({"system": system}, dice=Roller(seed)) for seed in range(9))
    assert len({each.operatives[0].items[0].until for each in sheets}) > 1


def test_things_of_one_name_are_counted_or_numbered():
    injuries, _ = injured({"name": "Winded"}, {"name": "Winded"})
    assert [injury.name for injury in injuries] == ["Winded", "Winded 2"]
    sheet, _ = read(
        *(item("weapon", "MAC Knife", damage=damage) for damage in (2, 2, 5)),
        *(item("equipment", "Tin", quantity=quantity) for quantity in (990, 9, 1)),
        item("armor", "CAF Armor", equipped=False, quantity=2),
        item("armor", "CAF Armor", equipped=True, armorDice=5, armorRating=1),
    )
    assert [(each.name, each.count) for each in sheet.items] == [
        *[("MAC Knife", 2), ("MAC Knife 2", 1), ("Tin", 999), ("Tin 2", 1)],
        *[("CAF Armor", 2), ("CAF Armor 2", 1)],
    ]
    assert sheet.one(CarriedArmour, sheet.worn).figures.dice == 5


def test_money_that_may_be_unpaid_is_listed_and_not_booked():
    finances = {"income": {"bpnReward": 800}, "expenses": {"drugs": 60, "subscriptions": 7}}
    sheet, notes = read(finances=finances | {"debt": 5}, details={"credits": -20})
    assert (sheet.credits, sheet.debt, sheet.totals, sheet.weekly.subscriptions) == (0, 25, {}, 7)
    assert [note.partition(";")[0] for note in notes] == [
        "details.credits: -20 is taken as debt",
        "finances.income.bpnReward: 800c is not booked",
        "finances.expenses.drugs: 60c is not booked",
    ]


@pytest.mark.parametrize(
    ("key", "package"),
    [("medic", "Combat Medic"), ("tech", "Technical Operative"), ("ebb_user", "Ebb Channeller")],
)
def test_training_keys(key, package):
    sheet, notes = read(training=key, archetype=key)
    assert (sheet.package, notes) == (package, [])


@pytest.mark.parametrize(
    ("kind", "theirs", "ours"),
    [
        ("equipment", "Medical Kit", "BOOPA Medical Kit"),
        ("equipment", "Tool Kit", "Field Tool Kit"),
        ("equipment", "Encrypted Comms", "Encrypted Comms Unit"),
        ("equipment", "Duct Tape (Heavy Duty)", "Heavy-Duty Duct Tape"),
        ("equipment", "Oyster Card (ITB Access)", "Oyster Card"),
        ("weapon", "GA 9442 Browbeater Rifle", "GA 9442 Browbeater"),
        ("weapon", "Fragmentation Grenade", "Frag Grenade"),
    ],
)
def test_foundrys_names_for_the_books_goods(kind, theirs, ours):
    sheet, _ = read(item(kind, theirs))
    assert [each.name for each in sheet.items] == [ours]
    assert ours in book_rules().goods


def test_a_grenade_fires_no_rounds():
    sheet, notes = read(item("weapon", "Stun Grenade", caliber="40mm", fireModes=["single"]))
    assert (sheet.items[0].custom, notes) == (False, [])


def test_armours_dice_and_a_second_suit_are_listed():
    mods = {"statMod": -1, "statModTarget": "agility", "skillMod": 1, "skillModTarget": "force"}
    sheet, notes = read(item("armor", "HARD Armor", **mods), item("armor", "Coat", equipped=True))
    assert sheet.worn == "HARD Armor"
    assert notes == [
        "HARD Armor: -1 on agility is left out: by the book, armour changes no pool",
        "HARD Armor: +1 on force is left out: by the book, armour changes no pool",
        "Coat: armorRating: missing; 0 is used",
        "Coat: only one armour is worn, and that is HARD Armor",
    ]


@pytest.mark.parametrize(
    ("written", "rating", "note"),
    [
        (None, 2, "missing; 2 is used"),
        ({"value": None}, 2, "missing; 2 is used"),
        ("NaN", 2, "“NaN” is not a whole number; 2 is used"),
        ("3,4", 3, "“3,4” is taken as 3"),
        (13, 12, "“13” is taken as 12"),
    ],
)
def test_an_attribute_that_is_guessed_is_listed(written, rating, note):
    sheet, notes = read(attributes=ATTRIBUTES | {"wits": written})
    assert (sheet.attributes["wits"], notes[0]) == (rating, f"attributes.wits: {note}")


def test_stress_is_also_found_where_foundrys_wizard_puts_it():
    assert read(stress=3, derivedStats={})[0].stress == 3


def test_a_track_at_0_stays_at_0(squad):
    system = BLANK | {"race": "stormer", "derivedStats": {"health": {"value": 0, "max": 4}}}
    assert squad.health(bring(squad, {"system": system})[0].id) == (0, 6)


def test_an_unlisted_drug_keeps_its_figures_and_its_phase():
    figures = {"skillMods": {"stealth": 2}, "wdResolveMod": -1, "stressRecoveryBonus": 1}
    figures |= {"isDrug": True, "activeDuration": "2 hours", "withdrawalActive": True}
    sheet, notes = read(item("equipment", "Fizz", **figures), derivedStats={})
    active, withdrawal = DrugPhase(dice={"stealth": 2}), DrugPhase(resolve=-1)
    drug = Drug(active=active, withdrawal=withdrawal, lasts="2 hours", calms=1)
    assert (sheet.one(Stock, "Fizz").drug, sheet.one(Dose, "Fizz").withdrawing) == (drug, True)
    assert not any("Fizz" in note for note in notes)


def test_only_the_races_own_abilities_go_unreported():
    sheet, notes = read(
        item("specialty", "Social Versatility", category="racial", description="Charm."),
        item("specialty", "Battle Claws", category="racial"),
        item("specialty", "Sniper", isActive=False),
    )
    assert (sheet.specialties, [note.split(":")[0] for note in notes]) == (
        (),
        ["Battle Claws", "Sniper"],
    )


def test_an_npc_keeps_its_flux_biography_and_weapons():
    system = {"attributes": ATTRIBUTES, "threat": 2, "flux": {"value": 4, "max": 4}}
    system |= {"health": {"value": 10, "max": 10}, "derivedStats": {"health": TRACK}}
    rifle = item("weapon", "Rifle", damage=3, ap=1, gearBonus=2, magazine=30)
    npc, notes = read(rifle, kind="npc", biography="Owes\nmoney.", **system)
    assert (npc.most_health, npc.flux, npc.note) == (4, 4, "Owes money.")
    assert [(a.skill, a.dice, a.damage, a.ap) for a in npc.attacks] == [("marksmanship", 4, 3, 1)]
    assert notes == ["left out of items: magazine"]


def test_whole_numbers_written_with_a_point_are_read_alike():
    with_points = json.loads(json.dumps(ACTOR), parse_int=float)
    plain, pointed = read_operatives(ACTOR), read_operatives(with_points)
    assert pointed.operatives == plain.operatives
    assert len(pointed.notes) == len(plain.notes)
