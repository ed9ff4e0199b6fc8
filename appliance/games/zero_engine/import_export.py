"""Writes operatives as a JSON document, and reads such a document or Foundry's."""

import json
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TypeGuard, cast

from pydantic import JsonValue, ValidationError
from pydantic_core import from_json

from appliance.games.game import Refusal
from appliance.games.kit.digital_dice import Roller
from appliance.games.kit.file_errors import check_size, dotted, explained
from appliance.games.zero_engine.foundry.actors import entries_in, is_npc, name_of, read_actor
from appliance.games.zero_engine.foundry.loose_json import Node, spelled
from appliance.games.zero_engine.gm.npcs import MOST_NPCS
from appliance.games.zero_engine.gm.shift_ledger import SHIFTS
from appliance.games.zero_engine.gm.table_schema import GM_TABLES
from appliance.games.zero_engine.state.campaign import LEDGER_LINES, Sheet, State
from appliance.games.zero_engine.state.sheets import (
    MOST_ITEMS,
    CarriedArmour,
    Dose,
    Effect,
    Injury,
    Item,
    Operative,
)
from appliance.games.zero_engine.tables.durations import Until
from appliance.games.zero_engine.tables.house_rules import book_rules
from appliance.games.zero_engine.tables.schema import Rules
from appliance.games.zero_engine.ui.common import MOST_OPERATIVES

FORMAT = "zerotray-operatives"
VERSION = 1
_SHIFT_KEYS = [name.lower() for name in SHIFTS]
MOST_FOUNDRY_ITEMS = 2000
"""The table waits while a file's items are read. A full campaign has about half as many."""


@dataclass(frozen=True, slots=True)
class Imported:
    operatives: tuple[Sheet, ...]
    """A Foundry NPC comes as an NPC."""
    notes: tuple[str, ...]
    """These say what could not be carried over."""
    duties: dict[int, dict[int, str]] = field(default_factory=dict)
    """They are listed by place in `operatives`, and then by shift of the day."""


def export_operatives(state: State) -> JsonValue:
    """Times are counted from the moment of export, since each campaign has its own clock."""
    sheets = (_shifted(each, -state.minute, -state.round) for each in state.operatives.values())
    return {
        "format": FORMAT,
        "version": VERSION,
        "operatives": [_entry(sheet, state.gm.duties.get(sheet.id, {})) for sheet in sheets],
    }


def _entry(sheet: Sheet, duties: dict[int, str]) -> JsonValue:
    entry = sheet.model_dump(mode="json", exclude={"id", "kind"})
    return entry | {"duties": {_SHIFT_KEYS[shift]: duties[shift] for shift in sorted(duties)}}


def parsed(text: str) -> JsonValue:
    """Parse a file's JSON, within the limits of `check_size`. Raises `Refusal`."""
    try:
        document = from_json(text, allow_inf_nan=False)
    except (ValueError, TypeError) as error:
        raise Refusal(f"That is not JSON: {error}") from None
    check_size(document)
    # Only this parser can tell of a key that is given twice.
    return cast(JsonValue, json.loads(text, object_pairs_hook=_without_repeats))


def _without_repeats(pairs: list[tuple[str, JsonValue]]) -> dict[str, JsonValue]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        ((key, _),) = Counter(key for key, _ in pairs).most_common(1)
        raise Refusal(f"{dotted((key,))}: is given twice in one place; keep one.")
    return fields


def read_operatives(
    document: JsonValue, rules: Rules | None = None, dice: Roller | None = None
) -> Imported:
    """Read an export of ours, a Foundry VTT actor, or a list of actors. Raises `Refusal`."""
    rules, dice = rules or book_rules(), dice or Roller(0)
    if _is_ours(document):
        return _read_ours(document, rules)
    actors = _listed(document)
    if sum(map(entries_in, actors)) > MOST_FOUNDRY_ITEMS:
        raise Refusal(
            f"A file may hold {MOST_FOUNDRY_ITEMS:,} items, effects and injuries in all;"
            " import fewer actors at a time."
        )
    read = [read_actor(actor, rules, dice) for actor in actors]
    return Imported(
        tuple(sheet for sheet, _ in read), tuple(note for _, notes in read for note in notes)
    )


def names_in(document: JsonValue) -> list[str]:
    entries = _listed(document["operatives"] if _is_ours(document) else document)
    return [name_of(Node(entry, [])) for entry in entries]


def _is_ours(document: JsonValue) -> TypeGuard[dict[str, JsonValue]]:
    return isinstance(document, dict) and ("format" in document or "operatives" in document)


def arriving(sheet: Sheet, state: State) -> Sheet:
    """Shift an imported sheet's times to this campaign's clock."""
    return _shifted(sheet, state.minute, state.round)


def _read_ours(document: dict[str, JsonValue], rules: Rules) -> Imported:
    if document.get("format") != FORMAT:
        raise Refusal(f"format: this is not a “{FORMAT}” file.")
    if document.get("version") != VERSION:
        raise Refusal(
            f"version: this zerotray reads version {VERSION}, not {document.get('version')!r:.20}."
        )
    for key in document:
        if key not in ("format", "version", "operatives"):
            raise Refusal(f"{dotted((key,))}: no such key")
    operatives, notes, duties = [], [], {}
    for index, entry in enumerate(_listed(document.get("operatives") or [])):
        _check_lengths(entry, index)
        fields = {**entry, "id": ""} if isinstance(entry, dict) else entry
        if isinstance(fields, dict):
            duties[index] = _read_duties(fields.pop("duties", {}), index)
        try:
            operative = Operative.model_validate(fields)
        except ValidationError as error:
            raise Refusal(f"operatives.{index}.{explained(error.errors()[0])}") from None
        for key, times in Counter(item.key for item in operative.items).items():
            if times > 1:
                raise Refusal(f"operatives.{index}.items: {key} is listed {times} times; keep one.")
        if len(operative.ledger) > LEDGER_LINES:
            notes.append(f"{operative.name}: the ledger keeps its last {LEDGER_LINES} lines")
        operatives.append(_tidied(operative, rules))
        notes += _unknown(operatives[-1], rules)
    return Imported(tuple(operatives), tuple(notes), duties)


def _read_duties(written: JsonValue, index: int) -> dict[int, str]:
    if not isinstance(written, dict) or written.keys() - set(_SHIFT_KEYS):
        raise Refusal(f"operatives.{index}.duties: the keys are {', '.join(_SHIFT_KEYS)}.")
    duties = {}
    for shift, duty in written.items():
        listed = spelled(duty, GM_TABLES.duties) if isinstance(duty, str) else None
        if listed is None:
            known = ", ".join(GM_TABLES.duties)
            raise Refusal(f"operatives.{index}.duties.{shift}: the duties are {known}.")
        duties[_SHIFT_KEYS.index(shift)] = listed
    return duties


def _check_lengths(entry: JsonValue, index: int) -> None:
    for key, value in entry.items() if isinstance(entry, dict) else ():
        if isinstance(value, list) and len(value) > MOST_ITEMS:
            place = dotted(("operatives", index, key))
            raise Refusal(f"{place}: an operative has at most {MOST_ITEMS}.")


def _tidied(operative: Operative, rules: Rules) -> Operative:
    """An export may have been edited by hand: names take the tables' spelling, and count once."""

    def listed(name: str, known: Iterable[str]) -> str:
        return spelled(name, known) or name

    def each_listed(names: Iterable[str], known: Iterable[str]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(listed(name, known) for name in names))

    suits = (suit.name for suit in operative.all(CarriedArmour))
    return operative.replace(
        race=operative.race and listed(operative.race, rules.races),
        package=operative.package and listed(operative.package, rules.packages),
        form=listed(operative.form, rules.forms),
        worn=operative.worn and listed(operative.worn, suits),
        specialties=each_listed(operative.specialties, rules.specialties),
        formulae=each_listed(operative.formulae, rules.formulae),
        conditions=each_listed(operative.conditions, rules.conditions),
        ledger=operative.ledger[-LEDGER_LINES:],
    )


def _listed(entries: JsonValue) -> list[JsonValue]:
    """More than a campaign can hold is refused before any is read."""
    entries = entries if isinstance(entries, list) else [entries]
    if not entries:
        raise Refusal("The file holds no operatives.")
    npcs = sum(map(is_npc, entries))
    if npcs > MOST_NPCS or len(entries) - npcs > MOST_OPERATIVES:
        raise Refusal(
            f"A campaign holds at most {MOST_OPERATIVES} operatives and at most {MOST_NPCS} NPCs;"
            f" the file has {len(entries) - npcs} and {npcs}."
        )
    return entries


def _unknown(operative: Operative, rules: Rules) -> list[str]:
    """Note names from another group's house rules. They stay on the sheet, and do nothing."""
    named = (
        ("race", [operative.race] if operative.race else [], rules.races),
        ("package", [operative.package] if operative.package else [], rules.packages),
        ("form", [operative.form], rules.forms),
        ("specialty", operative.specialties, rules.specialties),
        ("formula", operative.formulae, rules.formulae),
        ("condition", operative.conditions, rules.conditions),
    )
    notes = [
        f"{operative.name}: the {kind} {name} is not in this tray's rules, so it has no effect"
        for kind, names, known in named
        for name in names
        if name not in known
    ]
    if operative.worn and operative.one(CarriedArmour, operative.worn) is None:
        notes.append(f"{operative.name}: {operative.worn} is not in `items`, so it is not worn")
    return notes


def _shifted(sheet: Sheet, minutes: int, rounds: int) -> Sheet:
    def moved(until: Until) -> Until:
        return Until(
            occasion=until.occasion,
            minute=None if until.minute is None else until.minute + minutes,
            round=None if until.round is None else until.round + rounds,
        )

    def on_the_clock(item: Item) -> Item:
        if isinstance(item, Injury):
            return item.replace(until=moved(item.until), due=moved(item.due))
        return item.replace(until=moved(item.until)) if isinstance(item, Dose | Effect) else item

    return sheet.replace(items=tuple(map(on_the_clock, sheet.items)))
