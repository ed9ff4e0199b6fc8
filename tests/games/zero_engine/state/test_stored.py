"""A campaign as the first release stored it: a snapshot, then the events that led to it."""

import json
from functools import reduce
from pathlib import Path

import pytest

from appliance.games.roles import WATCHER
from appliance.games.zero_engine.state.campaign import State

LINES = (Path(__file__).parent / "stored-1.jsonl").read_text(encoding="utf-8").splitlines()
SNAPSHOT, *EVENTS = map(json.loads, LINES)


def test_the_events_still_lead_to_the_snapshot_and_play_goes_on(squad):
    game = squad.game
    squad.state = reduce(game.apply, map(game.parse_event, EVENTS), game.start())
    stored = State.model_validate(SNAPSHOT)
    derived = {
        "fight": {"had_turn", "tally"},
        "just_asked": True,
        "gm": {"ledger", "removed_totals"},
    }
    derived["evening"] = True
    assert squad.state.model_dump(exclude=derived) == stored.model_dump(exclude=derived)
    owed = [title.partition(":")[0] for title in squad.owed]
    assert owed == ["Instability check", "Physical critical", "Armour", "Panic check"]
    for _ in owed:
        squad.roll()
    assert squad.roll(sixes=1).facts["action"] == "Ebb Bolt"


@pytest.mark.parametrize(
    ("stored", "shown"),
    [("0 (4 digital dice)", []), ("0 (1 digital die)", []), ("2 (4 digital dice)", ["2"])],
)
def test_an_old_card_does_not_tell_an_npcs_armour(squad, stored, shown):
    game, note = squad.game, f"Armour stops {stored}"
    lines = [line.replace("Armour stops 0 (1 digital die)", note) for line in LINES[1:]]
    hit = next(index for index, line in enumerate(lines) if note in line)
    events = [*map(json.loads, lines[: hit + 1]), {"type": "reported", "lines": [note]}]
    state = reduce(game.apply, map(game.parse_event, events), game.start())
    snapshot = state.model_dump(mode="json")
    snapshot["roll"]["result_notes"] = snapshot["report"]["lines"] = [note]
    for opened in (state, State.model_validate(snapshot)):
        card = game.spotlight(opened, WATCHER)
        assert "digital" not in card.model_dump_json()
        stops = {line for line in card.consequences if line.startswith("Armour")}
        assert stops == {f"Armour stops {count}" for count in shown}
