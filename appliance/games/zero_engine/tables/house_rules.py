"""Lays a group's own TOML over the book's tables."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import chain, islice
from typing import Any

from pydantic import BaseModel, ValidationError

from appliance.games.game import Refusal
from appliance.games.kit.file_errors import (
    Path,
    abridged,
    did_you_mean,
    dotted,
    explained,
    parsed_toml,
)
from appliance.games.kit.table_files import read_tables
from appliance.games.kit.wording import one_line
from appliance.games.zero_engine.tables.schema import (
    Armour,
    Calibre,
    Critical,
    Drug,
    DrugPhase,
    EffectRule,
    Gear,
    Package,
    Race,
    ReadyMade,
    Rules,
    TableRow,
    Talent,
    Weapon,
)

_PACKAGE = "appliance.games.zero_engine"
VERSION = 1
LONGEST = 200_000
_SHOWN = 3
_MOST_SOUGHT = 10  # Each mistake costs a search for what was meant.

_D66 = [tens * 10 + units for tens in range(1, 7) for units in range(1, 7)]
_ROWS: dict[str, tuple[Iterable[int], str]] = {
    "panic": (range(7, 17), "7 to 16"),
    "physical_criticals": (_D66, "a d66, 11 to 66"),
    "mental_criticals": (_D66, "a d66, 11 to 66"),
    "ranged_failures": (range(2, 13), "2 to 12"),
    "melee_failures": (range(2, 13), "2 to 12"),
    "instability": (range(7, 37), "7 to 36"),
    "morph_panic": (range(1, 7), "1 to 6"),
}

_KEYS = {
    key
    for kind in (Weapon, Armour, Drug, DrugPhase, Calibre, Critical, EffectRule)
    for key in kind.model_fields
}

Table = dict[str, Any]


@cache
def book_rules() -> Rules:
    return Rules.model_validate(read_tables(_PACKAGE))


def with_house_rules(text: str) -> Rules:
    """Return the merged tables. Raises `Refusal`, naming the key of each mistake."""
    house = _parsed(text)
    if not house:
        return book_rules()
    tables = read_tables(_PACKAGE)
    _check_spellings(house, ())
    misplaced = (line for name, rows in house.items() for line in _lay_over(tables, name, rows))
    mistakes = list(islice(misplaced, _MOST_SOUGHT))
    try:
        rules = Rules.model_validate(tables)
    except ValidationError as error:
        # A mistyped key comes before the one that is missing for want of it.
        errors = sorted(error.errors(), key=lambda each: each["type"] == "missing")
        raise _refusal(chain(mistakes, (explained(each, _KEYS) for each in errors))) from None
    if mistakes := mistakes + list(islice(unknown_names(rules, rules, ()), _MOST_SOUGHT)):
        raise _refusal(mistakes)
    return rules


@dataclass(frozen=True, slots=True)
class Change:
    """Names an entry of the tables that differs from the book's."""

    table: str
    name: str
    how: str


def changes(rules: Rules) -> Iterator[Change]:
    for table, entries in rules:
        book = getattr(book_rules(), table)
        for name, entry in entries.items():
            if name not in book:
                yield Change(table, str(name), "new")
            elif entry != book[name]:
                before, after = (each.model_dump(mode="json") for each in (book[name], entry))
                yield Change(table, str(name), ", ".join(_differences(before, after)))


def _differences(before: Table, after: Table) -> Iterator[str]:
    for key, now in after.items():
        was = before[key]
        if now != was:
            figures = isinstance(now, int) and isinstance(was, int)
            yield f"{key} {was} → {now}" if figures else key


def _parsed(text: str) -> Table:
    if len(text) > LONGEST:
        raise _refusal([f"the file is longer than {LONGEST:,} characters"])
    house = parsed_toml(text)
    version = house.pop(_spelled("version", house), VERSION)
    if version != VERSION:
        raise _refusal([f"version: this zerotray reads version {VERSION}, not {version!r:.20}"])
    return house


def _check_spellings(table: Table, path: Path) -> None:
    """Keys that differ only in case or spacing are one key here, so one would hide the other."""
    seen: dict[str, str] = {}
    for key, value in table.items():
        first = seen.setdefault(_folded(key), key)
        if first != key:
            raise _refusal([f"{dotted((*path, key))}: is given twice, once as “{first:.40}”"])
        if isinstance(value, dict):
            _check_spellings(value, (*path, key))


def _lay_over(tables: Table, name: str, rows: object) -> Iterator[str]:
    """A numbered row replaces the book's whole. A named thing keeps the figures left out."""
    section = _spelled(name, tables)
    if section not in tables:
        yield f"{dotted((name,))}: no such table{did_you_mean(name, tables)}"
        return
    if not isinstance(rows, dict):
        yield f'{section}: write each entry under a heading such as [{section}."Name"]'
        return
    in_the_book = list(tables[section])
    for key, row in rows.items():
        if section not in _ROWS:
            key = _spelled(key, in_the_book)
            tables[section][key] = _merged(tables[section].get(key), row)
        elif key in map(str, _ROWS[section][0]):
            tables[section][key] = _merged(None, row)
        else:
            yield f"{dotted((section, key))}: no such row; the rows are {_ROWS[section][1]}"


def _merged(book: object, house: object, *, of_names: bool = False) -> object:
    """Keys are read in any letter case. Only under `dosed` are they names, and kept as written."""
    if not isinstance(house, dict):
        return house
    merged = dict(book) if isinstance(book, dict) else {}
    in_the_book = list(merged)
    for key, value in house.items():
        key = _spelled(key if of_names else key.lower(), in_the_book)
        merged[key] = _merged(merged.get(key), value, of_names=key == "dosed")
    return merged


def _spelled(name: str, known: Iterable[str]) -> str:
    """Return a name in the book's letter case and spacing, if the book has it."""
    tidy = one_line(name)
    return next((each for each in known if each.casefold() == tidy.casefold()), tidy)


def _folded(name: str) -> str:
    return one_line(name).casefold()


def unknown_names(rules: Rules, part: object, path: Path) -> Iterator[str]:
    """Yield every mention of a calibre, condition or the like that no table lists."""
    if isinstance(part, BaseModel):
        for field, known in _mentions(rules, part).items():
            named = getattr(part, field) or ()
            for name in [named] if isinstance(named, str) else named:
                if name not in known:
                    meant = did_you_mean(name, known)
                    yield f"{dotted((*path, field))}: “{name}” is not listed{meant}"
        part = dict(part)
    if isinstance(part, tuple):
        part = dict(enumerate(part))
    if isinstance(part, dict):
        for key, value in part.items():
            yield from unknown_names(rules, value, (*path, key))


def _mentions(rules: Rules, part: BaseModel) -> dict[str, Table]:
    match part:
        case Weapon():
            return {"calibre": rules.calibres}
        case TableRow():
            return {"conditions": rules.conditions}
        case EffectRule():
            return {"condition": rules.conditions}
        case Gear():
            return {"stops": rules.conditions}
        case Talent():
            return {"weapons": rules.weapons, "dosed": rules.drugs}
        case Race():
            return {"talents": rules.abilities | rules.specialties, "formulae": rules.formulae}
        case Package():
            return {"specialty": rules.specialties, "kit": rules.goods}
        case ReadyMade():
            return {"race": rules.races, "package": rules.packages}
        case _:
            return {}


def _refusal(mistakes: Iterable[str]) -> Refusal:
    found = list(islice(mistakes, _MOST_SOUGHT))
    at_least = " at least" if len(found) == _MOST_SOUGHT else ""
    return Refusal(one_line(abridged(found, _SHOWN, "; ") + at_least))
