"""The odds, exactly as icepool has them, and as the rules give them for every possible push."""

from collections import Counter
from fractions import Fraction
from itertools import combinations_with_replacement, product

import icepool
import pytest

from appliance.games.kit.year_zero.odds import percent
from appliance.games.zero_engine.rules import odds
from appliance.games.zero_engine.rules.dice import RollResult, is_locked, push_pool, successes
from appliance.games.zero_engine.rules.panic import panic_total
from appliance.games.zero_engine.tables.vocabulary import Reach
from tests.games.zero_engine.squad import faces

BASE_DIE = icepool.d6.map(lambda face: icepool.Vector((int(face == 6), 0)))
STRESS_DIE = icepool.d6.map(lambda face: icepool.Vector((int(face == 6), int(face == 1))))


@pytest.mark.parametrize("dice", [1, 2, 3, 5, 8, 13, 25, 40])
def test_the_chance_of_enough_sixes(dice):
    sixes = dice @ icepool.d6.map(lambda face: int(face == 6))
    for needed in range(6):
        assert odds.at_least(needed, dice) == sixes.probability(">=", needed)


def by_icepool(base, stress, needed, attack):
    """Written from the book's §5 and §7, sharing no code with the game."""
    after = min(len(stress) + 1, 10)
    locked = sum(face in (1, 6) for face in stress)
    pool = icepool.Die([icepool.Vector(((base + stress).count(6), stress.count(1)))])
    for die in [BASE_DIE] * (len(base) - base.count(6)) + [STRESS_DIE] * (after - locked):
        pool += die
    failure = pool.map(lambda hits, banes: attack and banes > 0 and hits == 0, star=True)
    check = pool.map(lambda hits, banes: banes > 0 and (hits > 0 or not attack), star=True)
    return odds.PushOdds(
        success=pool.marginals[0].probability(">=", needed),
        panic_check=check.probability(True),
        panic=(check & (icepool.d6 + after >= 7)).probability(True),
        critical_failure=failure.probability(True),
    )


@pytest.mark.parametrize("attack", [False, True])
@pytest.mark.parametrize("base", [(2,), (6,), (1, 3, 5), (6, 2, 2, 4), (3,) * 9])
def test_the_odds_of_a_push(base, attack):
    few = (each for size in range(4) for each in combinations_with_replacement((1, 3, 6), size))
    for index, stress in enumerate((*few, (2,) * 9, (4,) * 10, (1, 6, *(5,) * 8))):
        needed = 1 + index % 3
        ours = odds.of_push(faces(base, stress), len(stress), needed=needed, attack=attack)
        assert ours == by_icepool(base, stress, needed, attack), stress


@pytest.mark.parametrize(("base", "stress"), [((2, 3), ()), ((4,), (5, 2)), ((6, 2), (1, 3))])
def test_the_odds_are_those_of_the_rules_themselves(base, stress):
    first = faces(base, stress)
    thrown, ends = push_pool(first, len(stress)), Counter()
    for values in product(range(1, 7), repeat=thrown.base + thrown.stress):
        pool = (*filter(is_locked, first), *faces(values[: thrown.base], values[thrown.base :]))
        result_of = RollResult(pool, pushed=True, attack=Reach.MELEE)
        for die in range(1, 7):
            ends.update(
                all=1,
                success=successes(pool) > 0,
                panic_check=result_of.panic_check,
                panic=result_of.panic_check and panic_total(die, len(stress) + 1) >= 7,
                critical_failure=result_of.critical_failure,
            )
    every = ends.pop("all")
    counted = odds.PushOdds(**{end: Fraction(count, every) for end, count in ends.items()})
    assert odds.of_push(first, len(stress), attack=True) == counted


def test_a_percentage_is_never_rounded_to_a_certainty():
    chances = [odds.at_least(1, dice) for dice in range(1, 7)]
    assert [*map(percent, chances)] == ["17%", "31%", "42%", "52%", "60%", "67%"]
    edges = (Fraction(0), Fraction(1, 999), Fraction(998, 999), Fraction(1))
    assert [*map(percent, edges)] == ["0%", "<1%", ">99%", "100%"]


def test_the_screen_gives_the_odds_before_the_throw_and_before_the_push(squad):
    def shown():
        return {stat.label: stat.value for stat in squad.spotlight.odds}

    squad.seat("Al", stress=1, kit=["MAC Knife"])
    squad.pick("Al", weapon="MAC Knife")
    assert shown() == {"Success": "52%", "2 or more": "13%", "3 or more": "2%"}
    squad.roll(banes=1)
    assert shown() == {
        "Success if pushed": "52%",
        "Risk of a Panic check": "52%",
        "Risk of failing it too": "17%",
        "Risk of Critical Failure": "48%",
    }
