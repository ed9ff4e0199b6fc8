"""A campaign as the first release stored it: a snapshot, then the events that led to it."""

import json
from functools import reduce
from pathlib import Path

from appliance.games.zero_engine.state.campaign import State

LINES = (Path(__file__).parent / "stored-1.jsonl").read_text(encoding="utf-8").splitlines()
SNAPSHOT, *EVENTS = map(json.loads, LINES)


def test_the_events_still_lead_to_the_snapshot_and_play_goes_on(squad):
    game = squad.game
    squad.state = reduce(game.apply, map(game.parse_event, EVENTS), game.start())
    stored = State.model_validate(SNAPSHOT)
    derived = {"fight": {"had_turn"}, "just_asked": True, "gm": {"ledger", "removed_totals"}}
    assert squad.state.model_dump(exclude=derived) == stored.model_dump(exclude=derived)
    owed = [title.partition(":")[0] for title in squad.owed]
    assert owed == ["Instability check", "Physical critical", "Armour", "Panic check"]
    for _ in owed:
        squad.roll()
    assert squad.roll(sixes=1).facts["action"] == "Ebb Bolt"
