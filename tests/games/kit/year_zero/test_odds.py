"""The odds of every built-in rule set, against icepool."""

import random
from collections import Counter

import icepool
import pytest

from appliance.games.kit.year_zero import odds, rolling, rule_file
from appliance.games.values import Face

RULES = {
    f"{key} {variant}".strip(): file.rules([variant])
    for key, text in rule_file.built_in().items()
    for file in [rule_file.read(text)]
    for variant in ("", *file.variants_for("roll"))
}


def pools(rules, most):
    chance = random.Random(rules.title)
    return [chance.choices(list(rules.dice), k=chance.randint(1, most)) for _ in range(6)]


def total(dice):
    return sum(dice, start=icepool.Die([0]))


def thrown(die):
    return icepool.d(die.sides)


@pytest.mark.parametrize("rules", RULES.values(), ids=RULES)
def test_one_throw(rules):
    for names in pools(rules, 14):
        successes = total(thrown(rules.dice[name]).map(rules.dice[name].worth) for name in names)
        for needed in (1, 2, 3, 7):
            assert odds.at_least(rules, needed, Counter(names)) == successes.probability(
                ">=", needed
            )


@pytest.mark.parametrize("rules", RULES.values(), ids=RULES)
def test_a_push_of_known_faces(rules):
    chance = random.Random(1)
    for names in pools(rules, 8):
        first = [(name, chance.randint(1, rules.dice[name].sides)) for name in names]
        faces = [
            Face(value=v, kind=rules.dice[n].kind, sides=rules.dice[n].sides) for n, v in first
        ]
        adds = rules.push.adds
        final = [
            (name, die, icepool.Die([value]) if value and die.locks(value) else thrown(die))
            for name, value in [*first, *([(adds.die, None)] * adds.count if adds else [])]
            for die in [rules.dice[name]]
        ]
        again = rolling.push_throws(rules, faces)[0]
        successes = total(face.map(die.worth) for _, die, face in final)
        assert odds.success_if_pushed(rules, 2, faces, again) == successes.probability(">=", 2)
        for kind in rules.dice:
            banes = total(face.count(1, die.banes) for name, die, face in final if name == kind)
            assert odds.bane_if_pushed(rules, [kind], faces, again) == banes.probability(">", 0)


@pytest.mark.parametrize("rules", RULES.values(), ids=RULES)
def test_a_roll_that_is_pushed_if_it_fails(rules):
    def first_final_and_bar(name):
        die = rules.dice[name]

        def after(value):
            bars = name in rules.push.barred_by and value in die.banes
            final = icepool.Die([value]) if die.locks(value) else thrown(die)
            return final.map(lambda v: icepool.Vector((die.worth(value), die.worth(v), int(bars))))

        return thrown(die).map(after)

    adds = rules.push.adds
    added = total([thrown(d := rules.dice[adds.die]).map(d.worth)] * adds.count if adds else [])

    def best(first, final, bars):
        return first if first >= 2 or bars or not rules.push.limit else added + final

    for names in pools(rules, 4):
        dice = [first_final_and_bar(name) for name in names]
        successes = sum(dice[1:], start=dice[0]).map(best, star=True)
        assert odds.success_with_push(rules, 2, Counter(names)) == successes.probability(">=", 2)
