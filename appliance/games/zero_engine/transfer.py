"""Operatives as a JSON document, to keep or to take to another campaign."""

from collections.abc import Iterable
from dataclasses import dataclass

from pydantic import JsonValue, ValidationError

from appliance.games.game import Refusal
from appliance.games.zero_engine.foundry.actors import read_actor
from appliance.games.zero_engine.foundry.nodes import spelled
from appliance.games.zero_engine.house_rules import book_rules
from appliance.games.zero_engine.mistakes import explained
from appliance.games.zero_engine.rulebook import Rules
from appliance.games.zero_engine.sheets import (
    MOST_ITEMS,
    CarriedArmour,
    Dose,
    Effect,
    Injury,
    Item,
    Operative,
)
from appliance.games.zero_engine.spans import Until
from appliance.games.zero_engine.state import LEDGER_LINES, Sheet, State, altered

FORMAT = "zerotray-operatives"
VERSION = 1
MOST_SHEETS = 100


@dataclass(frozen=True, slots=True)
class Imported:
    operatives: tuple[Sheet, ...]
    """A Foundry NPC comes as an NPC."""
    notes: tuple[str, ...]
    """What could not be carried over."""


def export_operatives(state: State) -> JsonValue:
    """Times are counted from the moment of export, since each campaign has its own clock."""
    sheets = (_shifted(each, -state.minute, -state.round) for each in state.operatives.values())
    return {
        "format": FORMAT,
        "version": VERSION,
        "operatives": [sheet.model_dump(mode="json", exclude={"id", "kind"}) for sheet in sheets],
    }


def read_operatives(document: JsonValue, rules: Rules | None = None) -> Imported:
    """From an export of ours, a Foundry VTT actor, or a list of actors. Raises `Refusal`."""
    rules = rules or book_rules()
    if isinstance(document, dict) and "format" in document:
        return _read_ours(document, rules)
    read = [read_actor(actor, rules) for actor in _listed(document, "The file")]
    return Imported(
        tuple(sheet for sheet, _ in read), tuple(note for _, notes in read for note in notes)
    )


def arriving(sheet: Sheet, state: State) -> Sheet:
    """An imported sheet on this campaign's clock."""
    return _shifted(sheet, state.minute, state.round)


def _read_ours(document: dict[str, JsonValue], rules: Rules) -> Imported:
    if document["format"] != FORMAT:
        raise Refusal(f"format: this is not a “{FORMAT}” file.")
    if document.get("version") != VERSION:
        raise Refusal(
            f"version: this zerotray reads version {VERSION}, not {document.get('version')!r:.20}."
        )
    operatives = []
    for index, entry in enumerate(_listed(document.get("operatives") or [], "operatives")):
        try:
            operative = Operative.model_validate(
                {**entry, "id": ""} if isinstance(entry, dict) else entry
            )
        except ValidationError as error:
            raise Refusal(f"operatives.{index}.{explained(error.errors()[0])}") from None
        if len(operative.items) > MOST_ITEMS:
            raise Refusal(f"operatives.{index}.items: an operative has at most {MOST_ITEMS}.")
        operatives.append(_tidied(operative, rules))
    notes = (note for operative in operatives for note in _unknown(operative, rules))
    return Imported(tuple(operatives), tuple(notes))


def _tidied(operative: Operative, rules: Rules) -> Operative:
    """An export may have been edited by hand: names take the tables' spelling, and count once."""

    def listed(name: str | None, known: Iterable[str]) -> str | None:
        return name and (spelled(name, known) or name)

    def each_listed(names: Iterable[str], known: Iterable[str]) -> tuple[str | None, ...]:
        return tuple(dict.fromkeys(listed(name, known) for name in names))

    items = {item.key: item for item in operative.items}
    return altered(
        operative,
        race=listed(operative.race, rules.races),
        package=listed(operative.package, rules.packages),
        form=listed(operative.form, rules.forms),
        worn=listed(operative.worn, (suit.name for suit in operative.all(CarriedArmour))),
        specialties=each_listed(operative.specialties, rules.specialties),
        formulae=each_listed(operative.formulae, rules.formulae),
        conditions=each_listed(operative.conditions, rules.conditions),
        items=tuple(items.values()),
        ledger=operative.ledger[-LEDGER_LINES:],
    )


def _listed(entries: JsonValue, where: str) -> list[JsonValue]:
    entries = entries if isinstance(entries, list) else [entries]
    if not 0 < len(entries) <= MOST_SHEETS:
        raise Refusal(f"{where} should hold 1 to {MOST_SHEETS} operatives, not {len(entries)}.")
    return entries


def _unknown(operative: Operative, rules: Rules) -> list[str]:
    """Names from another group's house rules. They stay on the sheet, and do nothing."""
    named = (
        ("race", [operative.race] if operative.race else [], rules.races),
        ("form", [operative.form], rules.forms),
        ("specialty", operative.specialties, rules.specialties),
        ("formula", operative.formulae, rules.formulae),
        ("condition", operative.conditions, rules.conditions),
    )
    return [
        f"{operative.name}: the {kind} {name} is not in this tray's rules, so it has no effect"
        for kind, names, known in named
        for name in names
        if name not in known
    ]


def _shifted(sheet: Sheet, minutes: int, rounds: int) -> Sheet:
    def moved(until: Until) -> Until:
        return Until(
            occasion=until.occasion,
            minute=None if until.minute is None else until.minute + minutes,
            round=None if until.round is None else until.round + rounds,
        )

    def on_the_clock(item: Item) -> Item:
        if isinstance(item, Injury):
            return altered(item, until=moved(item.until), due=moved(item.due))
        return altered(item, until=moved(item.until)) if isinstance(item, Dose | Effect) else item

    return altered(sheet, items=tuple(map(on_the_clock, sheet.items)))
