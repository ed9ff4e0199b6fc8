"""Puts a rule set's dice, costs and results into a player's words, and into the log's keys."""

import re
from collections.abc import Iterator, Mapping, Sequence

from pydantic import JsonValue

from appliance.games.kit.wording import capitalised, counted, listed
from appliance.games.kit.year_zero import rolling
from appliance.games.kit.year_zero.rolling import Counts
from appliance.games.kit.year_zero.rule_set import CheckRow, Cost, RuleSet
from appliance.games.values import Face, Kind


def die_name(name: str) -> str:
    return "Stress" if name == Kind.STRESS else name.replace("_", " ")


def die_label(name: str) -> str:
    return name if re.fullmatch(r"d\d+", name) else capitalised(die_name(name))


def dice(rules: RuleSet, counts: Counts) -> str:
    """Return text such as `2 base, 1 skill and 1 d8`."""
    *first, last = [f"{counts[n]} {die_name(n)}" for n in rules.dice if counts[n]] or ["no dice"]
    return f"{listed(first)} and {last}" if first else last


def more_dice(name: str, number: int) -> str:
    return counted(number, f"{die_name(name)} die", f"{die_name(name)} dice")


def bar(rules: RuleSet, faces: Sequence[Face]) -> str:
    """Name a face that bars the push."""
    face = next(each for each in faces if rolling.is_barred(rules, [each]))
    return f"a {face.value} on a {die_name(rules.name_of(face))} die"


def cost(rule: Cost, amount: int) -> str:
    return rule.text.replace("{n}", str(amount)).replace("{s}", "" if amount == 1 else "s")


def costs(rules: RuleSet, amounts: Mapping[str, int], *, gains: bool) -> str:
    """A noun is not repeated: `2 damage to the attribute, 1 to the gear`."""
    said, noun_before = [], None
    for name, amount in amounts.items():
        rule = rules.costs[name]
        if rule.gain is gains:
            parts = re.fullmatch(r"\{n\} (\w+)( .+)", rule.text)
            if parts and parts[1] == noun_before:
                rule = rule.replace(text="{n}" + parts[2])
            said.append(cost(rule, amount))
            noun_before = parts[1] if parts else None
    return listed(said)


def risk(rule: Cost) -> str:
    """Name a cost without its amount."""
    counts_first = rule.text.lstrip("+").startswith("{n} ")
    return cost(rule, 2).partition(" ")[2] if counts_first else f"“{cost(rule, 1)}”"


def facts(rules: RuleSet, faces: Sequence[Face], pushes: int) -> dict[str, JsonValue]:
    """Return the keys that `zerotray resolve` prints, and that a roll has in the log."""
    successes = rolling.successes(rules, faces)
    return {
        "successes": successes,
        "banes": rolling.banes(rules, faces),
        "grade": rolling.row_for(rules.grades, successes),
        "pushed": pushes > 0,
        "costs": {**rolling.costs(rules, faces, pushes)},
        "panic_check": rolling.check_is_due(rules, faces, pushes > 0),
    }


def check_facts(total: int, row: CheckRow | None) -> dict[str, JsonValue]:
    return {
        "panic": {"total": total},
        "panic_result": row.name if row else None,
        "action_fails": bool(row and row.fails),
    }


def summary(rules: RuleSet) -> Iterator[tuple[str, str]]:
    """Yield each rule as a heading and a sentence, so that its author can check it."""
    for name, die in rules.dice.items():
        faces = range(1, die.sides + 1)
        worths = sorted({die.worth(face) for face in faces} - {0})
        parts = [
            f"{counted(worth, 'success', 'successes').replace('-', '−')} on"
            f" {listed(face for face in faces if die.worth(face) == worth)}"
            for worth in worths
        ]
        parts += [f"bane on {listed(die.banes)}"] if die.banes else []
        parts += [f"a push leaves {listed(f for f in faces if die.locks(f)) or 'none'}"]
        shape = "" if name == f"d{die.sides}" else f" d{die.sides}"
        yield die_label(name) + shape, "; ".join(parts)
    yield rules.push.name, _push(rules)
    for rule in rules.costs.values():
        each = [f"{cost(rule, rule.per_push)} for each push"] if rule.per_push else []
        if rule.per_bane:
            when = ", once pushed" if rule.pushed_only else ""
            each.append(f"{cost(rule, 1)} for each bane on {_either(rule.per_bane)} dice{when}")
        yield "Gain" if rule.gain else "Cost", "; ".join(each)
    yield from _tracks(rules)
    if check := rules.check:
        total = f"d{check.sides}" + (f" + {die_name(check.plus)} dice" if check.plus else "")
        total += f" − {rules.tracks[check.minus].label}" if check.minus else ""
        when = "a push" if check.pushed_only else "any throw"
        yield check.name, f"{total}, after a bane on {_either(check.on_bane)} dice in {when}"
    if rules.grades:
        yield (
            "Grades",
            "; ".join(f"{n}+: {name}" for n, name in sorted(rules.grades.items())),
        )


def _tracks(rules: RuleSet) -> Iterator[tuple[str, str]]:
    """Say what moves each track, as a cost with a mistyped name would leave it still."""
    rows = rules.check.rows.values() if rules.check else ()
    for name, track in rules.tracks.items():
        movers = ["its cost"] if name in rules.costs else []
        movers += [f"the {die_name(track.die)} dice thrown"] if track.die else []
        movers += ["the check"] if any(name in row.tracks for row in rows) else []
        whose = "the table's" if track.shared else "each player's"
        top = f", up to {track.most}" if track.most else ""
        yield track.label, f"{whose} track{top}; moved by {listed(movers) or 'hand only'}"


def _push(rules: RuleSet) -> str:
    push, adds = rules.push, rules.push.adds
    parts = [{0: "never", 1: "once", 2: "twice"}.get(push.limit, f"{push.limit} times")]
    if adds:
        most = max(adds.count, adds.most or 0)
        least = f"{adds.count} to " if most > adds.count else ""
        cap = "" if adds.cap is None else f", up to {adds.cap} in the pool"
        parts.append(f"adds {least}{more_dice(adds.die, most)}{cap}")
    if push.barred_by:
        parts.append(f"barred by a bane on {_either(push.barred_by)} dice")
    return "; ".join(parts)


def _either(names: Sequence[str]) -> str:
    return " or ".join(map(die_name, names))
