"""Nobody loses or repeats a turn, however the order changes."""

import random
from collections import Counter

import pytest

from appliance.games.game import Refusal
from tests.support.group import Group


def fight(key, **faces):
    """Players with these initiative dice."""
    group = Group(key)
    for name in faces:
        group.seat(name)
    group.act("initiative")
    for face in faces.values():
        group.throw(face)
    return group


def roll_initiative(group, chance, *fighters):
    group.act("initiative", fighters=fighters)
    while group.owed:
        group.throw(chance.randint(1, 8))


@pytest.mark.parametrize("key", ["stars-without-number", "global-operator", "free-fall"])
def test_each_fighter_has_one_turn_in_each_round(key):
    chance, group, rolled = random.Random(key), Group(key), key != "free-fall"
    for name in "abc":
        group.act("add", name=name, npc=name == "c")
    if rolled:
        roll_initiative(group, chance, "a", "b", "c")
    else:
        group.act("mode", mode="16")
    turns, rounds = Counter(), 0
    for step in range(300):
        party, luck = group.state.party, chance.random()
        ids = [sheet.id for sheet in party.sheets]
        if luck < 0.12 and len(ids) < 7:
            group.act("add", name=f"n{step}", npc=chance.random() < 0.5)
            if rolled:
                roll_initiative(group, chance, f"n{step}")
        elif luck < 0.24 and len(party.order) > 2:
            group.act("remove", who=chance.choice([party.acting.id, *ids]))
        elif luck < 0.36 and rolled:
            roll_initiative(group, chance, *chance.sample(ids, chance.randint(1, len(ids))))
        else:
            turns[party.acting.id] += 1
            group.act("next-turn")
        if group.state.party.round != party.round:
            assert group.state.party.round == party.round + 1
            stayed = [sheet.id for sheet in party.order if group.state.party.find(sheet.id)]
            assert {who: turns[who] for who in stayed} == dict.fromkeys(stayed, 1)
            turns, rounds = Counter(), rounds + 1
    assert rounds > 20


def test_removing_the_last_to_act_begins_the_next_round():
    group = fight("stars-without-number", Ana=8, Bo=5, Cy=2)
    group.act("hurt", who="Bo", points=9)
    group.act("next-turn")
    assert group.act("remove", who="Cy").closes_roll
    assert "Round 2: Ana's turn" in group.spotlight.consequences
    assert group["Bo"].spent("rounds") == 1


def test_one_who_was_passed_over_waits_for_the_next_round():
    group = fight("stars-without-number", Ana=8, Bo=5, Cy=2)
    group.act("hurt", who="Bo", points=9, non_lethal=True)
    group.act("next-turn")
    group.act("heal", who="Bo", points=3)
    assert group.act("next-turn").headline == "Round 2: Ana's turn"


@pytest.mark.parametrize("waived", [False, True])
def test_the_first_in_initiative_makes_one_death_save_in_round_1(waived):
    group = Group("global-operator")
    group.seat("Ana", used={"stomach": 40})
    group.seat("Bo")
    group.act("initiative")
    group.throw(20)
    assert group.owed == ["Bo: Initiative"]
    group.waive() if waived else group.throw(1)
    assert group.owed == ["Ana: Death save"]
    group.throw(10)
    group.act("initiative", fighters=("Ana", "Bo"))
    group.throw(19)
    group.throw(2)
    assert group.owed == []


def test_a_fight_that_was_stored_with_only_the_acting_character_goes_on():
    group = fight("global-operator", Ana=20, Bo=10, Cy=5)
    group.act("hurt", who="Bo", zone="stomach", points=40)
    group.state = group.state.replace(
        party=group.state.party.replace(turn="Bo", acted=None, begun=())
    )
    assert [group.act("next-turn").headline for _ in range(2)] == [
        "Round 1: Cy's turn",
        "Round 2: Ana's turn",
    ]
    assert group.owed == []


@pytest.mark.parametrize("label", ["Next turn", "Next round"])
@pytest.mark.parametrize("faces", [{"Ana": 8}, {"Ana": 8, "Bo": 5, "Cy": 2}])
def test_a_repeated_tap_passes_no_second_turn(label, faces):
    group = fight("stars-without-number", **faces)
    button = next(each for each in group.page("turns").sections[0].buttons if each.label == label)
    group.act(button.action, **button.entries)
    with pytest.raises(Refusal, match="already over"):
        group.act(button.action, **button.entries)
