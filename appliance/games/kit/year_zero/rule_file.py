"""Reads a rule set's TOML with its variants, and names the line of each mistake in it."""

import tomllib
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache, lru_cache
from importlib import resources
from itertools import combinations
from typing import Any, Literal

from pydantic import ConfigDict, Field, ValidationError

from appliance.games.game import Refusal
from appliance.games.kit.file_errors import (
    Path,
    abridged,
    cause_of,
    did_you_mean,
    dotted,
    parsed_toml,
    path_of,
)
from appliance.games.kit.wording import listed, one_line
from appliance.games.kit.year_zero import rule_set
from appliance.games.kit.year_zero.rule_set import Count, Label, Mistake, Name, RuleSet, Text
from appliance.games.values import Value

VERSION = 1
LONGEST = 30_000
"""This many characters are ten times the longest built-in rule set."""
_MOST_VARIANTS = 6  # Every combination of them is checked.
_SHOWN = 3
_REPLACED_WHOLE = ("rows", "grades")
_ONE_NUMBER = "should be one number, which holds up to the next one"

Table = dict[str, Any]
Scope = Literal["table", "player", "roll"]


class Variant(Value):
    """Its other keys are a rule set's own, and replace those while the variant is on."""

    model_config = ConfigDict(extra="allow")

    label: Label
    applies_to: Scope
    note: Text = ""
    at_least: dict[Name, Count] = {}
    at_most: dict[Name, Count] = {}
    """These two limit the pools for which a roll's variant has a key."""

    def suits(self, pool: Counter[str]) -> bool:
        enough = all(pool[name] >= number for name, number in self.at_least.items())
        return enough and all(pool[name] <= number for name, number in self.at_most.items())

    @property
    def changes(self) -> Table:
        return self.model_extra or {}


class _Variants(Value):
    variants: dict[Name, Variant] = Field(max_length=_MOST_VARIANTS)


_KEYS = {"version", "based_on", "variants"}.union(
    *(each.model_fields for each in (RuleSet, Variant, rule_set.DieRule, rule_set.PushRule)),
    *(each.model_fields for each in (rule_set.Added, rule_set.Track, rule_set.Cost)),
    *(each.model_fields for each in (rule_set.Check, rule_set.CheckRow)),
)


@dataclass(frozen=True)
class RuleFile:
    document: Table
    variants: Mapping[str, Variant]
    _varied: dict[tuple[str, ...], RuleSet] = field(default_factory=dict, compare=False)

    @property
    def title(self) -> str:
        return self.rules().title

    def rules(self, variants: Iterable[str] = ()) -> RuleSet:
        """Return the rules with these variants on. One that the file no longer has is left out."""
        wanted = set(variants)
        names = tuple(name for name in self.variants if name in wanted)
        if names not in self._varied:
            document = self.document
            for name in names:
                document = _laid_over(document, self.variants[name].changes)
            if document.get("check") is False:  # There was none to remove.
                document = document | {"check": None}
            self._varied[names] = RuleSet.model_validate(document)
        return self._varied[names]

    def variants_for(self, scope: Scope) -> dict[str, Variant]:
        return {name: each for name, each in self.variants.items() if each.applies_to == scope}


@cache
def built_in() -> dict[str, str]:
    """Return the text of each rule set that comes with the tray, by its key."""
    files = (resources.files("appliance.games") / "rule_sets").iterdir()
    return {
        file.name.removesuffix(".toml"): file.read_text(encoding="utf-8")
        for file in sorted(files, key=lambda file: file.name)
        if file.name.endswith(".toml")
    }


def is_rule_set(text: str) -> bool:
    """Tell a rule set from house rules, by its top-level keys. Raises `Refusal` for bad TOML."""
    return bool({key.lower() for key in parsed_toml(text)} & {"based_on", *RuleSet.model_fields})


@lru_cache(maxsize=32)
def read(text: str) -> RuleFile:
    """Raises `Refusal`, with the line, the key and the cause of each mistake."""
    if len(text) > LONGEST:
        raise Refusal(f"the file is longer than {LONGEST:,} characters")
    document = _lower_case(parsed_toml(text), (), text)
    if (version := document.pop("version", VERSION)) != VERSION:
        newer = f"this zerotray reads version {VERSION}, not {version!r:.20}"
        raise _refusal(text, [(("version",), newer)])
    if document.get("push") is False:
        raise _refusal(text, [(("push",), "to allow no push, write push.limit = 0")])
    own, inherited = document, {}
    if (base := own.pop("based_on", None)) is not None:
        inherited = _built_in_document(str(base).lower(), text)
    document = _laid_over(inherited, own)
    try:
        variants = _Variants(variants=document.pop("variants", {})).variants
    except ValidationError as error:
        raise _refusal(text, _mistakes_in(error)) from None
    file = _without_misfits(RuleFile(document, variants), own)
    for size in range(len(file.variants) + 1):
        for names in combinations(file.variants, size):
            if mistakes := list(_mistakes(file, names)):
                raise _refusal(text, [_blamed(each, own, inherited) for each in mistakes])
    return file


def _without_misfits(file: RuleFile, own: Table) -> RuleFile:
    """Leave out each inherited variant that changes something which the file has removed."""
    kept = {
        name: variant
        for name, variant in file.variants.items()
        if name in own.get("variants", {}) or not any(_mistakes(file, (name,)))
    }
    return RuleFile(file.document, kept)


def _blamed(mistake: Mistake, own: Table, inherited: Table) -> Mistake:
    """A key that only the built-in game has is put down to the line that names that game."""
    path, cause = mistake
    if _depth(own, path) < len(path) == _depth(inherited, path):
        return ("based_on",), f"its {dotted(path)} no longer fits: {cause}"
    return mistake


def _built_in_document(key: str, text: str) -> Table:
    if key not in built_in():
        cause = f"“{key:.40}” is not one of {listed(built_in())}{did_you_mean(key, built_in())}"
        raise _refusal(text, [(("based_on",), cause)])
    document = tomllib.loads(built_in()[key])
    del document["title"], document["about"]
    return document


def _lower_case(table: Table, path: Path, text: str) -> Table:
    """Keys are read in any letter case."""
    lowered: Table = {}
    for key, value in table.items():
        here = (*path, key.lower())
        if key.lower() in lowered:
            raise _refusal(text, [(here, "is given twice, in other letter case")])
        lowered[key.lower()] = _lower_case(value, here, text) if isinstance(value, dict) else value
    return lowered


def _laid_over(base: Table, changes: Table) -> Table:
    """A table keeps the keys that `changes` leaves out, and `false` removes a key."""
    merged = dict(base)
    for key, value in changes.items():
        old = merged.get(key)
        if value is False and old is not None and not isinstance(old, bool):
            del merged[key]
        elif isinstance(old, dict) and isinstance(value, dict) and key not in _REPLACED_WHOLE:
            merged[key] = _laid_over(old, value)
        else:
            merged[key] = value
    return merged


def _mistakes(file: RuleFile, variants: tuple[str, ...]) -> Iterator[Mistake]:
    try:
        rules = file.rules(variants)
        found = list(rule_set.contradictions(rules))
        if _shapes(rules) != _shapes(file.rules()):
            found.append((("dice",), "a variant may change what dice are worth, but not the dice"))
        for variant in (file.variants[name] for name in variants[-1:]):
            for key, names in (("at_least", variant.at_least), ("at_most", variant.at_most)):
                found += [((key,), f"there is no [dice.{n}]") for n in names if n not in rules.dice]
    except ValidationError as error:
        found = _mistakes_in(error)
    for path, cause in found:
        others = f", with {listed(variants[:-1])} on as well" if len(variants) > 1 else ""
        yield (("variants", variants[-1], *path) if variants else path), cause + others


def _shapes(rules: RuleSet) -> list[tuple[str, str, int]]:
    return [(name, die.kind, die.sides) for name, die in rules.dice.items()]


def _mistakes_in(error: ValidationError) -> list[Mistake]:
    """A mistyped key comes before the one that is missing for want of it."""
    errors = sorted(error.errors(), key=lambda each: each["type"] == "missing")
    return [
        (path_of(each), _ONE_NUMBER if each["type"] == "int_parsing" else cause_of(each, _KEYS))
        for each in errors
    ]


def _refusal(text: str, mistakes: list[Mistake]) -> Refusal:
    shown = [
        f"line {_line_of(text, path)}: {dotted(path)}: {cause}" for path, cause in mistakes[:_SHOWN]
    ]
    return Refusal(one_line(abridged(shown + [""] * len(mistakes[_SHOWN:]), _SHOWN, "; ")))


def _line_of(text: str, path: Path) -> int:
    """Return the line of a key, or of the nearest table above a key that is missing.

    The parser keeps no positions, so this searches for the shortest start of the file that holds
    the key.
    """
    lines = [f"{line}\n" for line in text.split("\n")]

    def depth_by(number: int) -> int:
        for end in range(number, len(lines) + 1):
            try:
                return _depth(tomllib.loads("".join(lines[:end])), path)
            except tomllib.TOMLDecodeError:
                continue  # The cut fell inside a value of several lines.
        return len(path)

    return max(bisect_left(range(len(lines)), depth_by(len(lines)), key=depth_by), 1)


def _depth(document: object, path: Path) -> int:
    """Return how many of the path's keys the document holds."""
    for depth, key in enumerate(path):
        keys = {k.lower(): v for k, v in document.items()} if isinstance(document, dict) else {}
        if str(key) not in keys:
            return depth
        document = keys[str(key)]
    return len(path)
