"""Computes the exact odds of a roll and of a push, under any rule set."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from fractions import Fraction
from functools import lru_cache
from math import prod

from appliance.games.kit.year_zero import rolling
from appliance.games.kit.year_zero.rolling import Counts
from appliance.games.kit.year_zero.rule_set import DieRule, RuleSet
from appliance.games.values import Face

_MOST_WITH_NEGATIVE_DICE = 10  # The work for a larger pool's push would stall the screen.


def at_least(rules: RuleSet, needed: int, dice: Counts) -> Fraction:
    """Return the chance that one throw of these dice gives that many successes, or more."""
    ways = _ways(tuple(_each(rules, dice)))
    return Fraction(sum(n for total, n in ways.items() if total >= needed), ways.total())


def success_if_pushed(
    rules: RuleSet, needed: int, faces: Sequence[Face], thrown: Counts
) -> Fraction:
    kept = rolling.net_successes(rules, rolling.locked(rules, faces))
    return at_least(rules, needed - kept, thrown)


def bane_if_pushed(
    rules: RuleSet, of: Collection[str], faces: Sequence[Face], thrown: Counts
) -> Fraction:
    """Return the chance that the named dice show a bane once the push is thrown."""
    if rolling.banes(rules, rolling.locked(rules, faces), of):
        return Fraction(1)
    named = Counter({name: number for name, number in thrown.items() if name in of})
    safe = (1 - Fraction(len(set(die.banes)), die.sides) for die in _each(rules, named))
    return 1 - prod(safe, start=Fraction(1))


def check_reaches(rules: RuleSet, total: int, held: Counts, less: int = 0) -> Fraction:
    """Return the chance that the check's total is this or more."""
    sides = rules.check.sides if rules.check else 6
    totals = (rolling.check_total(rules, die, held, less) for die in range(1, sides + 1))
    return Fraction(sum(each >= total for each in totals), sides)


def success_with_push(rules: RuleSet, needed: int, dice: Counts) -> Fraction:
    """Return the chance of success for someone who pushes once, whenever they fail and may."""
    first = at_least(rules, needed, dice)
    if not rules.push.limit:
        return first
    # Each key is the successes of the first throw, and then those after the push.
    chances = {(0, 0): Fraction(1)}
    only_rises = _only_rises(rules)
    for name in dice.elements():
        die, before, chances = rules.dice[name], chances, {}
        for (worth, final), chance in _two_throws(die, name in rules.barring).items():
            for (worths, finals), so_far in before.items():
                key = (worths + worth, finals + final)
                if key[0] < needed or not only_rises:
                    chances[key] = chances.get(key, Fraction()) + so_far * chance
    added = rolling.added_dice(rules, dice)[0]
    failed = ((final, chance) for (worth, final), chance in chances.items() if worth < needed)
    return first + sum(chance * at_least(rules, needed - final, added) for final, chance in failed)


def of_pool(rules: RuleSet, dice: Counts) -> list[tuple[str, Fraction]]:
    """Return the odds that a player wants before throwing, each with its label."""
    chances = [("Success", at_least(rules, rules.needs, dice))]
    if rules.push.limit and (_only_rises(rules) or dice.total() <= _MOST_WITH_NEGATIVE_DICE):
        chances.append(("With a push", success_with_push(rules, rules.needs, dice)))
    more = range(rules.needs + 1, rules.needs + 3)
    chances += [(f"{needed} or more", at_least(rules, needed, dice)) for needed in more]
    if rules.check and not rules.check.pushed_only:
        risk = bane_if_pushed(rules, rules.check.on_bane, (), dice)
        chances.append((f"{rules.check.name} check", risk))
    return [chances[0], *(each for each in chances[1:] if each[1])]


def percent(chance: Fraction) -> str:
    """Round to a percentage, but never to 0% or 100% unless it is certain."""
    rounded = round(chance * 100)
    if 0 < chance < 1 and rounded in (0, 100):
        return "<1%" if rounded == 0 else ">99%"
    return f"{rounded}%"


def _only_rises(rules: RuleSet) -> bool:
    return all(min(_worths(die)) >= 0 for die in rules.dice.values())


def _each(rules: RuleSet, dice: Counts) -> Iterable[DieRule]:
    return (rules.dice[name] for name in dice.elements())


def _worths(die: DieRule) -> list[int]:
    return [die.worth(value) for value in range(1, die.sides + 1)]


@lru_cache(maxsize=256)
def _ways(dice: tuple[DieRule, ...]) -> Counter[int]:
    """Count the throws that give each number of successes."""
    ways = Counter({0: 1})
    for die in dice:
        before, ways = ways, Counter()
        for worth, faces in Counter(_worths(die)).items():
            for total, number in before.items():
                ways[total + worth] += number * faces
    return ways


def _two_throws(die: DieRule, can_bar: bool) -> dict[tuple[int, int], Fraction]:
    """Return the chance of each worth before and after a push. A face that bars it is left out."""
    ways: Counter[tuple[int, int]] = Counter()
    for value, worth in enumerate(_worths(die), 1):
        if not (can_bar and value in die.banes):
            finals = [worth] * die.sides if die.locks(value) else _worths(die)
            ways.update((worth, final) for final in finals)
    return {pair: Fraction(number, die.sides**2) for pair, number in ways.items()}
