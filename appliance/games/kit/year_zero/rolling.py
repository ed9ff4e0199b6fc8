"""Applies a rule set to faces: successes, banes, a push, its costs and the check that follows."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import TypeVar

from appliance.games.kit.year_zero.rule_set import RuleSet
from appliance.games.values import Dice, Face

Counts = Counter[str]
"""This is a number of dice, by their names in the rule set."""
Row = TypeVar("Row")


def count(rules: RuleSet, faces: Iterable[Face]) -> Counts:
    return Counter(map(rules.name_of, faces))


def as_dice(rules: RuleSet, counts: Counts) -> tuple[Dice, ...]:
    return tuple(
        Dice(count=counts[name], sides=die.sides, kind=die.kind)
        for name, die in rules.dice.items()
        if counts[name]
    )


def net_successes(rules: RuleSet, faces: Iterable[Face]) -> int:
    """Negative dice can take this below 0."""
    return sum(rules.die_of(face).worth(face.value) for face in faces)


def successes(rules: RuleSet, faces: Iterable[Face]) -> int:
    return max(net_successes(rules, faces), 0)


def banes(rules: RuleSet, faces: Iterable[Face], of: Collection[str] | None = None) -> int:
    """Count the banes on the named dice, or on all."""
    named = (face for face in faces if of is None or rules.name_of(face) in of)
    return sum(face.value in rules.die_of(face).banes for face in named)


def is_locked(rules: RuleSet, face: Face) -> bool:
    return rules.die_of(face).locks(face.value)


def locked(rules: RuleSet, faces: Iterable[Face]) -> tuple[Face, ...]:
    return tuple(face for face in faces if is_locked(rules, face))


def loose(rules: RuleSet, faces: Iterable[Face]) -> Counts:
    return count(rules, (face for face in faces if not is_locked(rules, face)))


def is_barred(rules: RuleSet, faces: Iterable[Face]) -> bool:
    return banes(rules, faces, rules.barring) > 0


def added_dice(rules: RuleSet, held: Counts) -> list[Counts]:
    """List what a push may add to a pool of these dice, the fewest first."""
    adds = rules.push.adds
    if adds is None:
        return [Counter()]
    numbers: Iterable[int] = range(adds.count, max(adds.count, adds.most or 0) + 1)
    if adds.cap is not None:
        room = max(adds.cap - held[adds.die], 0)
        numbers = sorted({min(number, room) for number in numbers})
    return [+Counter({adds.die: number}) for number in numbers]


def push_throws(rules: RuleSet, faces: Sequence[Face], owned: Counts | None = None) -> list[Counts]:
    """List the dice that a push may throw, the fewest first.

    `owned` are dice that a sheet gives. They count towards a cap even if they were not thrown.
    """
    held = count(rules, faces) | (owned or Counter())
    return [loose(rules, faces) + added for added in added_dice(rules, held)]


def costs(rules: RuleSet, faces: Sequence[Face], pushes: int) -> dict[str, int]:
    """Return each cost that is not 0, for a roll's final faces."""
    amounts = {
        name: cost.per_push * pushes + banes(rules, faces, cost.per_bane)
        for name, cost in rules.costs.items()
        if pushes or not cost.pushed_only
    }
    return {name: amount for name, amount in amounts.items() if amount}


def check_is_due(rules: RuleSet, faces: Iterable[Face], pushed: bool) -> bool:
    """Several banes call for one check."""
    check = rules.check
    if check is None or (check.pushed_only and not pushed):
        return False
    return banes(rules, faces, check.on_bane) > 0


def check_bonus(rules: RuleSet, held: Counts) -> int:
    """Return what is added to the check's die, for someone who holds these dice."""
    return held[rules.check.plus] if rules.check and rules.check.plus else 0


def check_total(rules: RuleSet, die: int, held: Counts, less: int = 0) -> int:
    return die + check_bonus(rules, held) - less


def row_for(table: Mapping[int, Row], total: int) -> Row | None:
    """Return the highest row that a total reaches, if it reaches any."""
    reached = [row for row in table if row <= total]
    return table[max(reached)] if reached else None
