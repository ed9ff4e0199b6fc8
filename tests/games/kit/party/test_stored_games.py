"""Games as the first release stored them, with one of every kind of owed roll. They must go on."""

import json
from pathlib import Path

import pytest

from tests.support.group import Group

LINES = (Path(__file__).parent / "snapshots-1.jsonl").read_text(encoding="utf-8").splitlines()


@pytest.mark.parametrize("stored", [*map(json.loads, LINES)], ids=lambda stored: stored["game"])
def test_a_stored_game_can_be_played_on(stored):
    group = Group(stored["game"])
    group.state = type(group.state).model_validate(stored["state"])
    assert group.owed == stored["owed"]
    assert len(group.spotlight.status) == 3
    while group.owed:
        (dice,) = group.ask.dice
        assert group.throw(*[min(dice.sides, 1 + group.seed)] * dice.count).headline


@pytest.mark.parametrize(
    "pending",
    [
        {"ready": {"action": "old-name", "entries": {"who": ""}}},
        {"owed": [{"key": [1, 0], "kind": "old-name", "roll": {}}]},
    ],
    ids=["readied", "owed"],
)
def test_a_pending_roll_that_the_game_no_longer_has_is_a_value_error(pending):
    group = Group("zerospace")
    with pytest.raises(ValueError, match="'old-name' is no roll of this game"):
        group.game.wants(group.state.updated(pending))
