"""An actor exported from the Foundry VTT system, as a sheet and notes on what was left out."""

from collections.abc import Iterator

from pydantic import JsonValue, ValidationError

from appliance.games.game import Refusal
from appliance.games.kit.rolling import Roller
from appliance.games.zero_engine.booking import Booking
from appliance.games.zero_engine.follow_ups import injury_from
from appliance.games.zero_engine.foundry.items import carry_over, is_melee
from appliance.games.zero_engine.foundry.nodes import Node, spelled
from appliance.games.zero_engine.mistakes import explained
from appliance.games.zero_engine.names import (
    BASE_FORM,
    MOST_INSTABILITY,
    MOST_STRESS,
    Account,
    Attribute,
    Skill,
    Track,
)
from appliance.games.zero_engine.rulebook import Critical, Rules
from appliance.games.zero_engine.sheets import (
    MOST_CREDITS,
    MOST_ITEMS,
    MOST_RATING,
    Npc,
    NpcAttack,
    Operative,
    Weekly,
)
from appliance.games.zero_engine.state import Sheet, State, altered
from appliance.games.zero_engine.world import World

_WHO = "imported"
_RACES = {
    "stormer": "Stormer 313-S Malice",
    "wraith": "Wraith Raider",
    "vevaphon": "Stormer Vevaphon",
}


def read_actor(document: JsonValue, rules: Rules) -> tuple[Sheet, list[str]]:
    """Raises `Refusal`. Any field may be missing."""
    notes: list[str] = []
    actor = Node(document, "", notes)
    kind = actor["type"].text().lower()
    if not isinstance(actor["system"].raw, dict) and kind not in ("character", "npc"):
        raise Refusal("This is neither a zerotray export nor a Foundry actor: it has no “system”.")
    if kind not in ("", "character", "npc"):
        raise Refusal(
            f"type: a Foundry “{kind:.40}” is not an actor; export a character or an npc."
        )
    if len(actor["items"].each()) > MOST_ITEMS:
        raise Refusal(f"items: an actor may have at most {MOST_ITEMS}.")
    name = actor["name"].name() or "Unnamed"
    try:
        sheet = _npc(actor, name, rules) if kind == "npc" else _operative(actor, name, rules)
    except ValidationError as error:
        raise Refusal(f"{name}: {explained(error.errors()[0])}") from None
    return sheet, [f"{name}: {note}" for note in dict.fromkeys(notes)]


def _operative(actor: Node, name: str, rules: Rules) -> Operative:
    system = actor["system"]
    book = Booking(World(rules, State()), Roller(0))
    book.join(_bare_sheet(system, name, rules))
    for item in actor["items"].each():
        carry_over(book, _WHO, item)
    for condition in _conditions(actor, rules):
        book.mark(_WHO, condition)
    for track, table in ((Track.HEALTH, "physical"), (Track.RESOLVE, "mental")):
        _track(book, system["derivedStats"][track], track)
        for entry in system["criticalInjuries"][table].each():
            _injury(book, entry, track)
    most = book.world.most_flux(book.world.operative(_WHO))
    book.change(_WHO, "flux_spent", most - system["flux"].number(most, 0, most))
    return book.world.operative(_WHO)


def _bare_sheet(system: Node, name: str, rules: Rules) -> Operative:
    details, finances = system["details"], system["finances"]
    race = _race(system["race"], rules)
    morphs = rules.races[race].morphs
    credits = details["credits"].number(500, -MOST_CREDITS, MOST_CREDITS)
    debt = finances["debt"].number(0, 0, MOST_CREDITS) - min(credits, 0)
    bpn = (system["bpn"][key].text() for key in ("code", "type", "status", "reward", "objectives"))
    return Operative(
        id=_WHO,
        name=name,
        race=race,
        package=system["training"].one_of(rules.packages, "training package"),
        attributes=_attributes(system, rules.races[race].base),
        skills=_skills(system),
        stress=system["derivedStats"]["stress"].number(0, 0, MOST_STRESS),
        form=spelled(system["vevaphon"]["activeMorphForm"].text(), rules.forms if morphs else ())
        or BASE_FORM,
        instability=system["vevaphon"]["instability"].number(0, 0, MOST_INSTABILITY),
        showing_off=details["showingOff"].number(0, 0, 9999),
        scl=details["scl"].number(10, 1, 10),
        credits=max(credits, 0),
        debt=min(debt, MOST_CREDITS),
        lad=details["ladAccount"].flag(),
        weekly=_weekly(finances),
        totals=_totals(finances),
        bpn=" · ".join(part for part in bpn if part not in ("", "0"))[:200],
    )


def _race(node: Node, rules: Rules) -> str:
    written = next(iter(node.words()), "")
    race = spelled(written, rules.races) or _RACES.get(spelled(written, _RACES) or "")
    if race is None:
        node.note(
            f"“{written:.40}” is no known race; taken as Human"
            if written
            else "missing; taken as Human"
        )
    return race or "Human"


def _attributes(system: Node, usual: dict[Attribute, int]) -> dict[Attribute, int]:
    ratings = system["attributes"]
    if missing := [each.short for each in Attribute if ratings[each].raw is None]:
        ratings.note(f"no {', '.join(missing)}; the usual figures are used")
    return {each: ratings[each].number(usual.get(each, 2), 0, MOST_RATING) for each in Attribute}


def _skills(system: Node) -> dict[Skill, int]:
    skills = system["skills"]
    for key in skills.names():
        if spelled(key, Skill) is None and skills[key].number(0, 0, MOST_RATING):
            skills[key].note("no such skill; left out")
    ratings = {skill: skills[skill].number(0, 0, MOST_RATING) for skill in Skill}
    return {skill: rating for skill, rating in ratings.items() if rating}


def _weekly(finances: Node) -> Weekly:
    expenses = finances["expenses"]
    if finances["income"]["other"].price():
        finances["income"]["other"].note("left out; add it to the weekly salary if it is regular")
    return Weekly(
        salary=finances["income"]["salary"].price(),
        rent=expenses["accommodation"].price(),
        subscriptions=expenses["subscriptions"].price(),
        other=expenses["other"].price(),
    )


def _totals(finances: Node) -> dict[Account, int]:
    """Sums that are already in the balance, so they are history and are not billed again."""
    totals = {
        Account.BPN: finances["income"]["bpnReward"].price(),
        Account.DRUGS: -finances["expenses"]["drugs"].price(),
        Account.BULLET_TAX: -finances["expenses"]["bulletTax"].price(),
    }
    return {account: total for account, total in totals.items() if total}


def _track(book: Booking, node: Node, track: Track) -> None:
    """Foundry's maximum may lack the race's modifier, so it is the loss that is carried over."""
    most = book.world.most(book.world.operative(_WHO), track)
    theirs = node["max"].number(most, 0, 999)
    current = node.number(theirs, 0, 999)
    book.set_track(_WHO, track, max(1, most - max(theirs - current, 0)) if current else 0)
    if theirs != most:
        now = book.world.current(book.world.operative(_WHO), track)
        node.note(f"{current} of {theirs} becomes {now} of {most} by the book")


def _injury(book: Booking, entry: Node, track: Track) -> None:
    table = book.world.rules.criticals(track)
    written = entry["name"].name()
    by_name = {row.name: row for row in table.values()}
    by_key = {f"{d66 // 10}.{d66 % 10}": row for d66, row in table.items()}
    row = by_name.get(spelled(written, by_name) or "") or by_key.get(entry["key"].text())
    if row is None:
        entry.note(f"“{written}” is on neither critical table; it is kept as a name alone")
        row = Critical(name=written or "Injury")
    elif written and spelled(written, [row.name]) is None:
        entry.note(f"“{written}” is taken as {row.name}, by its key")
    if not entry["lethal"].flag(default=True):
        row = altered(row, limit=None)
    book.put(_WHO, injury_from(book, track, row))
    if "d6" in row.heals:
        entry.note(f"{row.name} starts healing afresh")


def _conditions(actor: Node, rules: Rules) -> Iterator[str]:
    for effect in actor["effects"].each():
        if effect["disabled"].flag():
            continue
        statuses = effect["statuses"].words()
        if not statuses:
            effect.note(f"the effect “{effect['name'].name()}” is no condition; left out")
        for status in statuses:
            if condition := spelled(status.lower().removeprefix("sla-"), rules.conditions):
                yield condition
            else:
                effect.note(f"“{status:.40}” is no known condition; left out")


def _npc(actor: Node, name: str, rules: Rules) -> Npc:
    system = actor["system"]
    derived = system["derivedStats"]["health"]
    health = system["health"] if derived.raw is None else derived
    most = health["max"].number(max(health.number(4, 0, 999), 1), 1, 999)
    attributes, skills = _attributes(system, {}), _skills(system)
    return Npc(
        id=_WHO,
        name=name,
        attributes=attributes,
        skills=skills,
        most_health=most,
        wounds=most - health.number(most, 0, most),
        threat=system["threat"].number(1, 1, 10),
        armour=system["armor"].number(0, 0, 30),
        attacks=tuple(_npc_attacks(actor, attributes, skills)),
        conditions=tuple(dict.fromkeys(_conditions(actor, rules))),
    )


def _npc_attacks(
    actor: Node, attributes: dict[Attribute, int], skills: dict[Skill, int]
) -> Iterator[NpcAttack]:
    def attack(name: str, figures: Node, skill: Skill) -> NpcAttack:
        return NpcAttack(
            name=name,
            dice=max(1, attributes[skill.attribute] + skills.get(skill, 0)),
            damage=figures["damage"].number(1, 0, 30),
            ap=figures["ap"].number(0, 0, 30),
            skill=skill,
        )

    armed = False
    for item in actor["items"].each():
        name, figures = item["name"].name() or "Item", item["system"]
        if item["type"].text().lower() != "weapon":
            item.note(f"an NPC carries only weapons; {name} is left out")
            continue
        armed = True
        yield attack(name, figures, Skill.MELEE if is_melee(figures) else Skill.MARKSMANSHIP)
    if not armed:
        yield attack("Attack", actor["system"], Skill.MELEE)
