"""A Foundry actor's critical injuries.

Foundry rolls them on a table of its own, so an entry's d66 `key` says nothing about the book's.
"""

from collections.abc import Collection

from appliance.games.zero_engine.booking import Booking
from appliance.games.zero_engine.follow_ups import injury_from
from appliance.games.zero_engine.foundry.nodes import LONGEST_NOTE, Node, spelled
from appliance.games.zero_engine.foundry.times import span
from appliance.games.zero_engine.names import Track
from appliance.games.zero_engine.rulebook import Critical
from appliance.games.zero_engine.sheets import Injury
from appliance.games.zero_engine.spans import Span

_BY_HAND = "until cleared"


def read_injury(book: Booking, entry: Node, track: Track, conditions: Collection[str]) -> Injury:
    """The entry's own name, effects and times. A row of the same name fills what it lacks."""
    key = entry["key"].text()
    name = entry["name"].name() or f"Injury {key:.10}".strip()
    rows = {row.name: row for row in book.world.rules.criticals(track).values()}
    listed = rows.get(spelled(name, rows) or "", Critical(name=name))
    effects, time_limit = entry["effects"], entry["timeLimit"]
    healing = entry["healing" if entry["recovery"].raw is None else "recovery"]

    fatal = listed.fatal if time_limit.raw is None else time_limit.text().lower() == "instant"
    if fatal:
        entry.note("fatal; if they died, record it under Edit")
    row = Critical(
        name=listed.name,
        text=effects.fitted(effects.text(), LONGEST_NOTE) or listed.text,
        conditions=tuple(each for each in listed.conditions if each in conditions),
        heals=listed.heals if healing.raw is None else span(healing, _BY_HAND) or _BY_HAND,
        limit=None if fatal else _limit(entry, listed),
        fatal=fatal,
    )
    entry["lethal"].skip()
    if row.heals[0] in "d0123456789":
        entry.note(f"its {row.heals} of healing start afresh")
    entry.note_unread()
    return injury_from(book, track, row)


def _limit(entry: Node, listed: Critical) -> Span | None:
    """The time between Stamina rolls, while the injury is lethal."""
    limit = span(entry["timeLimit"], _BY_HAND) or listed.limit
    if not entry["lethal"].flag(default=limit is not None):
        return None
    if limit is None:
        entry.note("lethal, with no time limit; the GM calls for its Stamina rolls")
    return limit or _BY_HAND
