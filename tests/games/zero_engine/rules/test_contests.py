"""Group rolls, opposed rolls, and resisting Compel."""

import pytest

from appliance.games.game import Refusal


@pytest.fixture
def trio(squad):
    for name in ("Al", "Bo", "Cy"):
        squad.seat(name)
    return squad


def ask_all(squad, roll="Observation"):
    squad.act("gm/ask", who=("Al", "Bo", "Cy"), roll=roll)


def ending(squad):
    headline = squad.spotlight.headline
    return headline and (headline.text, headline.detail)


def test_a_group_roll_ends_with_who_passed_and_counts_pushes(trio):
    ask_all(trio)
    trio.roll()
    trio.push(sixes=1)
    trio.roll()
    assert ending(trio) is None
    trio.roll()
    assert ending(trio) == ("1 of 3 pass", "Passed: Al. Failed: Bo, Cy")
    assert trio.push(sixes=1).facts["group"] == {"passed": ["Al", "Cy"], "failed": ["Bo"]}
    assert ending(trio) == ("2 of 3 pass", "Passed: Al, Cy. Failed: Bo")


def test_skipping_the_last_roll_ends_the_group_roll(trio):
    ask_all(trio)
    trio.roll(sixes=1)
    trio.roll()
    trio.act("skip")
    assert trio.spotlight.figure == "1 of 3 pass"
    assert "Passed: Al. Failed: Bo. Did not roll: Cy" in trio.said


def test_a_save_with_no_dice_counts_as_failed(trio):
    trio.act("gm/conditions", who=("Al",), conditions=("Stunned", "Gut Wound", "Shaken"))
    ask_all(trio, "Resolve save")
    assert "pass" not in trio.said
    trio.roll(sixes=1)
    trio.roll(sixes=1)
    assert ending(trio) == ("2 of 3 pass", "Passed: Bo, Cy. Failed: Al")


@pytest.mark.parametrize(("bo", "al", "winner"), [(1, 2, "Al"), (1, 1, "Bo"), (0, 0, "Bo")])
def test_more_successes_win_and_a_tie_goes_to_the_one_who_resists(trio, bo, al, winner):
    trio.act("gm/oppose", who="Al", roll="Persuasion", against="Bo")
    assert trio.ask.title == "Bo: Insight"
    trio.roll(sixes=bo)
    assert trio.roll(sixes=al).facts["opposed"] == {"winner": winner}
    assert ending(trio)[0] == f"{winner} wins"


@pytest.mark.parametrize(("acts", "resists", "more"), [("Al", "Guard", 1), ("Guard", "Al", 0)])
def test_an_npc_rolls_first_so_the_player_knows_what_to_beat(squad, acts, resists, more):
    squad.seat("Al", stats=(12, 12, 12, 12))
    squad.foe("Guard", attributes={"wits": 9, "agility": 9})
    squad.act("gm/oppose", who=acts, against=resists)
    (contest,) = squad.state.contests.values()
    needed = contest.scores["Guard"] + more
    assert f"so {needed} or more wins" in squad.said
    assert squad.roll(sixes=needed).facts["opposed"] == {"winner": "Al"}


def test_a_hidden_npc_is_not_offered_as_an_opponent(trio):
    trio.foe("Lurker", hidden=True)
    assert "Lurker" not in trio.form("gm/oppose").model_dump_json()
    with pytest.raises(Refusal):
        trio.act("gm/oppose", who="Al", against="Lurker")


@pytest.fixture
def caster(trio):
    trio.seat("Ebon", "Ebon", skills={"ebb": 12}, formulae=["Compel"])
    return trio


@pytest.mark.parametrize(("cast", "resist", "held"), [(3, 0, 1), (3, 1, 0), (4, 1, 1), (4, 2, 0)])
def test_each_wit_success_cancels_one_of_compels(caster, cast, resist, held):
    caster.pick("Ebon", formula="Compel", target="Al")
    caster.roll(sixes=cast)
    assert (caster.ask.prompt, caster.effects("Al")) == ("Resist Compel: Al. Throw 3 dice", [])
    caster.roll(sixes=resist)
    assert caster.effects("Al") == ["Compelled"] * held


def test_an_npc_resists_compel_digitally(caster):
    seen = set()
    for number in range(6):
        caster.foe(name := f"Guard {number}", attributes={"wits": 4})
        caster.pick("Ebon", formula="Compel", target=name)
        resisted = caster.roll(sixes=3).facts["resisted"]
        assert caster.effects(name) == ([] if resisted else ["Compelled"])
        seen.add(resisted)
    assert seen == {True, False}
