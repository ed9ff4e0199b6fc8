"""Applies a rule set to the typed faces of `zerotray resolve`."""

from collections.abc import Sequence

from pydantic import JsonValue

from appliance.games.game import Refusal
from appliance.games.kit.resolve_options import NamedFaces, ResolveOptions
from appliance.games.kit.wording import counted, listed
from appliance.games.kit.year_zero import rolling, words
from appliance.games.kit.year_zero.rule_file import RuleFile
from appliance.games.kit.year_zero.rule_set import RuleSet
from appliance.games.values import MOST_DICE, Face


def resolve(file: RuleFile, roll: ResolveOptions) -> dict[str, JsonValue]:
    roll.takes_only(file.title, "dice", "push", "panic_die", "variant")
    rules = file.rules(_variants(file, roll.variant or ()))
    faces = _faces(rules, "--dice", roll.dice or ())
    if not faces:
        example = f"--dice {next(iter(rules.dice))}=2,3"
        raise Refusal(f"there are no dice: give their faces with --dice, as in {example}")
    if len(faces) > MOST_DICE:
        raise Refusal(f"--dice: {len(faces)} dice in all, but a roll has at most {MOST_DICE}")
    pushed = roll.push is not None
    if roll.push is not None:
        again = _faces(rules, "--push", roll.push)
        _check_push(rules, faces, again)
        faces = (*rolling.locked(rules, faces), *again)
    facts = words.facts(rules, faces, int(pushed))
    sides = rules.check.sides if rules.check else 6
    if roll.panic_die is not None and not 1 <= roll.panic_die <= sides:
        raise Refusal(f"--panic-die: a d{sides} has no face {roll.panic_die}")
    if rules.check is None or roll.panic_die is None or not facts["panic_check"]:
        return facts | {"panic": None}
    total = rolling.check_total(rules, roll.panic_die, rolling.count(rules, faces))
    return facts | words.check_facts(total, rolling.row_for(rules.check.rows, total))


def _variants(file: RuleFile, names: Sequence[str]) -> list[str]:
    for name in names:
        if name.lower() not in file.variants:
            known = listed(file.variants) or "none"
            raise Refusal(f"--variant: {file.title} has no “{name:.30}”. It has: {known}")
    return [name.lower() for name in names]


def _faces(rules: RuleSet, option: str, lots: Sequence[NamedFaces]) -> tuple[Face, ...]:
    faces = []
    for name, values in lots:
        if (die := rules.dice.get(name.lower())) is None:
            known = listed(rules.dice)
            raise Refusal(f"{option}: {rules.title} has no “{name:.30}” dice. It has: {known}")
        for value in values:
            if not 1 <= value <= die.sides:
                raise Refusal(f"{option} {name}: a d{die.sides} has no face {value}")
            faces.append(Face(value=value, kind=die.kind, sides=die.sides))
    return tuple(faces)


def _check_push(rules: RuleSet, faces: Sequence[Face], again: Sequence[Face]) -> None:
    if not rules.push.limit:
        raise Refusal("--push: this roll cannot be pushed")
    if rolling.is_barred(rules, faces):
        raise Refusal(f"--push: {words.bar(rules, faces)} bars the push")
    allowed, thrown = rolling.push_throws(rules, faces), rolling.count(rules, again)
    for name in rules.dice:
        least, most = allowed[0][name], allowed[-1][name]
        if not least <= thrown[name] <= most:
            wanted = ("" if least == most else f"{least} to ") + counted(most, "die", "dice")
            raise Refusal(
                f"--push {name}: this push throws {wanted} of that kind, not {thrown[name]};"
                " give only the dice that are thrown again or added"
            )
