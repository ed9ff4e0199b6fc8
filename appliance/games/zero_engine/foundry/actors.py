"""Reads a Foundry VTT actor as a sheet, with notes on what was left out."""

from collections.abc import Collection, Iterator

from pydantic import JsonValue, ValidationError

from appliance.games.game import Refusal
from appliance.games.kit.digital_dice import Roller
from appliance.games.kit.file_errors import explained
from appliance.games.zero_engine.foundry.items import COMMON_FIELDS, Belongings, is_melee, leave_out
from appliance.games.zero_engine.foundry.loose_json import LONGEST_NOTE, Node, span, spelled
from appliance.games.zero_engine.rules.follow_ups import injury_from
from appliance.games.zero_engine.rules.outcome_builder import OutcomeBuilder
from appliance.games.zero_engine.rules.world import World
from appliance.games.zero_engine.state.campaign import Sheet, State
from appliance.games.zero_engine.state.sheets import (
    MOST_CREDITS,
    MOST_RATING,
    Injury,
    Npc,
    NpcAttack,
    Operative,
    Weekly,
)
from appliance.games.zero_engine.tables.durations import Span
from appliance.games.zero_engine.tables.schema import Critical, EffectRule, Rules
from appliance.games.zero_engine.tables.vocabulary import (
    BASE_FORM,
    MOST_INSTABILITY,
    MOST_STRESS,
    Account,
    Attribute,
    Skill,
    Track,
)

_WHO = "imported"
_RACES = {
    "stormer": "Stormer 313-S Malice",
    "wraith": "Wraith Raider",
    "vevaphon": "Stormer Vevaphon",
}
_PACKAGES = {"medic": "Combat Medic", "tech": "Technical Operative", "ebb_user": "Ebb Channeller"}
_NO_BPN = {"blue", "open", "0", ""}  # The fields of a BPN that nobody has filled in.
_NPC_WEAPON_FIELDS = COMMON_FIELDS | {
    *("weaponType", "rof", "fireModes", "autoAmmoUse", "caliber", "ammoType", "roundType")
}


def is_npc(document: JsonValue) -> bool:
    return Node(document, [])["type"].text().lower() == "npc"


def name_of(actor: Node) -> str:
    return actor["name"].name() or "Unnamed"


def entries_in(document: JsonValue) -> int:
    """Count an actor's items, effects and injuries without reading them."""
    actor = Node(document, [])
    injuries = actor["system"]["criticalInjuries"]
    lists = (actor["items"], actor["effects"], injuries["physical"], injuries["mental"])
    return sum(len(each.raw) for each in lists if isinstance(each.raw, list))


def read_actor(document: JsonValue, rules: Rules, dice: Roller) -> tuple[Sheet, list[str]]:
    """Any field may be missing, and any that is not used is noted. Raises `Refusal`."""
    actor = Node(document, [])
    kind = actor["type"].text().lower()
    if not isinstance(actor["system"].raw, dict) and kind not in ("character", "npc"):
        raise Refusal("This is neither a zerotray export nor a Foundry actor: it has no “system”.")
    if kind not in ("", "character", "npc"):
        raise Refusal(
            f"type: a Foundry “{kind:.40}” is not an actor; export a character or an npc."
        )
    name = name_of(actor)
    try:
        sheet = _npc(actor, name, rules) if kind == "npc" else _operative(actor, name, rules, dice)
    except ValidationError as error:
        raise Refusal(f"{name}: {explained(error.errors()[0])}") from None
    actor.note_unread()
    return sheet, [f"{name}: {note}" for note in dict.fromkeys(actor.notes)]


def _operative(actor: Node, name: str, rules: Rules, dice: Roller) -> Operative:
    system = actor["system"]
    out = OutcomeBuilder(World(rules, State()), dice)
    bare = _bare_sheet(actor, name, rules)
    belongings, unkept = Belongings(out, bare), set[str]()
    for item in actor["items"].entries():
        belongings.read(item)
        unkept |= item.note_unread(COMMON_FIELDS)
    _note_unkept(actor, unkept)
    for track, table in ((Track.HEALTH, "physical"), (Track.RESOLVE, "mental")):
        for entry in system["criticalInjuries"][table].entries():
            belongings.add(read_injury(out, entry, track, bare.conditions), entry)
    out.join(belongings.sheet())

    for track in Track:
        _track(out, system["derivedStats"][track], track)
    most_flux = out.world.most_flux(out.world.operative(_WHO))
    out.change(_WHO, "flux_spent", most_flux - system["flux"].number(most_flux, 0, most_flux))
    _skip_repeats(system, out.world)
    return out.world.operative(_WHO)


def _note_unkept(actor: Node, fields: set[str]) -> None:
    if fields:
        actor.note(f"left out of items: {', '.join(sorted(fields))}")


def _skip_repeats(system: Node, world: World) -> None:
    """Foundry also stores what follows from the rest, and defaults that no rule reads."""
    operative = world.operative(_WHO)
    system["flux"]["max"].skip_if(world.most_flux(operative))
    system["derivedStats"]["broken"].skip_if(bool(world.empty_tracks(operative)))
    system["vevaphon"]["instabilityMax"].skip_if(MOST_INSTABILITY)
    system["archetype"].skip_if(system["training"].text())
    system["details"]["isPlayerCharacter"].skip()
    system["finances"]["ammoSpentSession"].skip()  # It is a part of `bulletTax`.
    for place in (system, system["derivedStats"]):
        place["carryLimit"].skip_if(4)
    for talent in world.talents(operative):
        system["specialties"].skip_if(talent)


def _bare_sheet(actor: Node, name: str, rules: Rules) -> Operative:
    system = actor["system"]
    details, finances, vevaphon = system["details"], system["finances"], system["vevaphon"]
    race = system["race"].one_of(rules.races, "race", _RACES)
    if race is None:
        system["race"].note("taken as Human")
        race = "Human"
    forms = rules.forms if rules.races[race].morphs else (BASE_FORM,)
    stress = system["derivedStats"]["stress"]
    credits = details["credits"].needed(500, -MOST_CREDITS, MOST_CREDITS)
    if credits < 0:
        details["credits"].note(f"{credits} is taken as debt")
    debt = finances["debt"].number(0, 0, MOST_CREDITS) - min(credits, 0)
    bullet_tax = finances["expenses"]["bulletTax"].price()  # Foundry takes it with each shot.
    return Operative(
        id=_WHO,
        name=name,
        race=race,
        package=system["training"].one_of(rules.packages, "training package", _PACKAGES),
        attributes=_attributes(system, rules.races[race].base),
        skills=_skills(system),
        conditions=_conditions(actor, rules),
        stress=(stress if stress.text() else system["stress"]).number(0, 0, MOST_STRESS),
        form=vevaphon["activeMorphForm"].one_of(forms, "form of this race") or BASE_FORM,
        instability=vevaphon["instability"].number(0, 0, MOST_INSTABILITY),
        showing_off=details["showingOff"].number(0, 0, 9999),
        scl=details["scl"].number(10, 1, 10),
        credits=max(credits, 0),
        debt=min(debt, MOST_CREDITS),
        lad=details["ladAccount"].flag(),
        weekly=_weekly(finances),
        totals={Account.BULLET_TAX: -bullet_tax} if bullet_tax else {},
        bpn=_bpn(system["bpn"]),
    )


def _attributes(system: Node, usual: dict[Attribute, int]) -> dict[Attribute, int]:
    ratings = system["attributes"]
    return {each: ratings[each].needed(usual.get(each, 2), 0, MOST_RATING) for each in Attribute}


def _skills(system: Node) -> dict[Skill, int]:
    skills = system["skills"]
    ratings = {skill: skills[skill].number(0, 0, MOST_RATING) for skill in Skill}
    return {skill: rating for skill, rating in ratings.items() if rating}


def _weekly(finances: Node) -> Weekly:
    """BPN rewards, other income and drugs may be unpaid, and are no standing orders."""
    income, expenses = finances["income"], finances["expenses"]
    for node in (income["bpnReward"], income["other"], expenses["drugs"]):
        if amount := node.price():
            node.note(f"{amount}c is not booked; if it is still due, enter it under Money")
    return Weekly(
        salary=income["salary"].price(),
        rent=expenses["accommodation"].price(),
        subscriptions=expenses["subscriptions"].price(),
        other=expenses["other"].price(),
    )


def _bpn(node: Node) -> str:
    parts = [node[key].text() for key in ("code", "type", "status", "reward", "objectives")]
    if all(part.lower() in _NO_BPN for part in parts):
        return ""
    return node.fitted(" · ".join(part for part in parts if part not in ("", "0")), LONGEST_NOTE)


def _track(out: OutcomeBuilder, node: Node, track: Track) -> None:
    """Foundry's maximum may lack the race's modifier, so it is the loss that is carried over."""
    most = out.world.most(out.world.operative(_WHO), track)
    theirs = node["max"].number(most, 0, 999)
    current = node.needed(theirs, 0, 999)
    out.set_track(_WHO, track, max(1, most - max(theirs - current, 0)) if current else 0)
    now = out.world.current(out.world.operative(_WHO), track)
    if (current, theirs) != (now, most):
        node.note(f"{current} of {theirs} becomes {now} of {most} by the book")


def _conditions(actor: Node, rules: Rules) -> tuple[str, ...]:
    conditions: dict[str, None] = {}
    for effect in actor["effects"].entries():
        if effect["disabled"].flag():
            continue
        statuses = effect["statuses"].words()
        if not statuses:
            leave_out(effect, "this effect is no condition")
        for status in statuses:
            if condition := spelled(status.lower().removeprefix("sla-"), rules.conditions):
                conditions[condition] = None
            else:
                effect.note(f"“{status:.40}” is no known condition; left out")
        effect["type"].skip()
        effect.note_unread()
    return tuple(conditions)


def _npc(actor: Node, name: str, rules: Rules) -> Npc:
    system = actor["system"]
    derived, biography = system["derivedStats"]["health"], system["biography"]
    health = system["health"] if derived.raw is None else derived
    system["health"].skip()  # Beside the derived one, it is only the template's default.
    most = health["max"].number(0, 1, 999) or health.needed(4, 1, 999)
    attributes, skills = _attributes(system, {}), _skills(system)
    flux = system["flux"].count()
    system["flux"]["max"].skip_if(flux)
    return Npc(
        id=_WHO,
        name=name,
        attributes=attributes,
        skills=skills,
        most_health=most,
        wounds=most - health.number(most, 0, most),
        threat=system["threat"].needed(1, 1, 10),
        armour=system["armor"].count(),
        attacks=tuple(_npc_attacks(actor, attributes, skills)),
        conditions=_conditions(actor, rules),
        flux=flux,
        note=biography.fitted(biography.text(), LONGEST_NOTE),
    )


def _npc_attacks(
    actor: Node, attributes: dict[Attribute, int], skills: dict[Skill, int]
) -> Iterator[NpcAttack]:
    def attack(name: str, figures: Node, skill: Skill) -> NpcAttack:
        dice = attributes[skill.attribute] + skills.get(skill, 0) + figures["gearBonus"].modifier()
        return NpcAttack(
            name=name,
            dice=max(1, dice),
            damage=figures["damage"].needed(1, 0, 30),
            ap=figures["ap"].count(),
            skill=skill,
        )

    armed, unkept = False, set[str]()
    for item in actor["items"].entries():
        if item["type"].text().lower() != "weapon":
            leave_out(item, "an NPC carries only weapons")
            continue
        armed, figures = True, item["system"]
        skill = Skill.MELEE if is_melee(figures) else Skill.MARKSMANSHIP
        yield attack(item["name"].name() or "Weapon", figures, skill)
        unkept |= item.note_unread(_NPC_WEAPON_FIELDS)
    _note_unkept(actor, unkept)
    if not armed:
        yield attack("Attack", actor["system"], Skill.MELEE)


_BY_HAND = "until cleared"


def read_injury(
    out: OutcomeBuilder, entry: Node, track: Track, conditions: Collection[str]
) -> Injury:
    """Use the entry's own name, effects and times; a row of that name fills the gaps.

    Foundry rolls on a table of its own, so the entry's d66 `key` says nothing about the book's.
    """
    key = entry["key"].text()
    name = entry["name"].name() or f"Injury {key:.10}".strip()
    rows = {row.name: row for row in out.world.rules.criticals(track).values()}
    listed = rows.get(spelled(name, rows) or "", Critical(name=name))
    effects, time_limit = entry["effects"], entry["timeLimit"]
    healing = entry["healing" if entry["recovery"].raw is None else "recovery"]

    fatal = listed.fatal if time_limit.raw is None else time_limit.text().lower() == "instant"
    if fatal:
        entry.note("fatal; if they died, record it under Edit")
    row = Critical(
        name=listed.name,
        ongoing=listed.ongoing if effects.text() in ("", listed.text) else EffectRule(),
        trigger=listed.trigger if effects.text() in ("", listed.text) else None,
        text=effects.fitted(effects.text(), LONGEST_NOTE) or listed.text,
        conditions=tuple(each for each in listed.conditions if each in conditions),
        heals=listed.heals if healing.raw is None else span(healing, _BY_HAND) or _BY_HAND,
        limit=None if fatal else _limit(entry, listed),
        fatal=fatal,
    )
    entry["lethal"].skip()
    if row.heals[0] in "d0123456789":
        entry.note(f"its {row.heals} of healing start afresh")
    entry.note_unread()
    return injury_from(out, track, row)


def _limit(entry: Node, listed: Critical) -> Span | None:
    """Return the time between Stamina rolls, while the injury is lethal."""
    limit = span(entry["timeLimit"], _BY_HAND) or listed.limit
    if not entry["lethal"].flag(default=limit is not None):
        return None
    if limit is None:
        entry.note("lethal, with no time limit; the GM calls for its Stamina rolls")
    return limit or _BY_HAND
