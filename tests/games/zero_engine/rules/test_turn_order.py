"""However fighters are moved, each has one turn a round."""

import random

import pytest

from appliance.games.zero_engine.rules import turn_order

NAMES = ("Al", "Bo", "Cy", "Di", "Ed")


def start(squad):
    for name in NAMES:
        squad.seat(name)
    squad.fight(*NAMES)


def next_turn(squad):
    squad.act("next-turn")
    return turn_order.round_of(squad.world, squad.state.fight), squad.state.fight.turn


@pytest.mark.parametrize("change", [{"out": True}, {"score": 1}, {"score": 50}])
def test_moving_the_current_fighter_costs_nobody_a_turn(squad, change):
    start(squad)
    assert [next_turn(squad) for _ in range(2)] == [(1, "Al"), (1, "Bo")]
    squad.act("place", who="Bo", **change)
    assert [next_turn(squad) for _ in range(3)] == [(1, "Cy"), (1, "Di"), (1, "Ed")]
    assert next_turn(squad)[0] == 2


@pytest.mark.parametrize(("sixes", "round_"), [(0, 1), (3, 2)])
def test_a_latecomer_acts_this_round_unless_their_place_has_gone_by(squad, sixes, round_):
    start(squad)
    for name, score in zip(NAMES, (5, 4, 2, 1, 0), strict=True):
        squad.act("place", who=name, score=score)
    next_turn(squad), next_turn(squad)
    squad.seat("Fi")
    squad.pick("Fi", initiative="mobility")
    squad.roll(sixes=sixes)
    turns = [next_turn(squad) for _ in range(4)]
    assert (round_, "Fi") in turns


@pytest.mark.parametrize("seed", range(10))
def test_everyone_has_one_turn_a_round_whatever_their_scores_become(squad, seed):
    chance, turns = random.Random(seed), []
    start(squad)
    for _ in range(4 * len(NAMES)):
        turns.append(next_turn(squad))
        for who in chance.sample(NAMES, chance.randint(0, 2)):
            squad.act("place", who=who, score=chance.randint(30, 45))
    assert sorted(turns) == [(round_, who) for round_ in (1, 2, 3, 4) for who in NAMES]
