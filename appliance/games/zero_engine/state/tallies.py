"""Counts what happens in a fight or an evening, for its invoice or recap.

A tally follows the ordinary events, so undo, pushes and corrections reach it as they reach a sheet.
"""

from collections.abc import Mapping
from typing import TypeVar

from appliance.games.values import Value
from appliance.games.zero_engine.rules.dice import successes
from appliance.games.zero_engine.state import events as e
from appliance.games.zero_engine.state.papers import Photographed
from appliance.games.zero_engine.state.sheets import Npc
from appliance.games.zero_engine.state.waiting_rolls import Initiative, Intent
from appliance.games.zero_engine.tables.vocabulary import Account

_MOST_ENTRIES = 60
"""A group that never ends an evening keeps only this many of its latest kills and Panics."""
_BEST_KEPT = 3
"""The runners-up are kept, because the best may yet turn out to be an initiative roll."""

V = TypeVar("V")


class NotableRoll(Value):
    intent: Intent
    successes: int
    downed: tuple[str, ...] = ()
    """These are the names of the enemies that it put down."""


class Panic(Value):
    who: str | None
    result: str


class Tally(Value):
    """Rolls and Panics are listed by their ids, and figures by operative."""

    best: dict[str, NotableRoll] = {}
    kills: dict[str, NotableRoll] = {}
    panics: dict[str, Panic] = {}
    bullet_tax: dict[str, int] = {}
    showing_off: dict[str, int] = {}
    pictures: dict[str, str] = {}


def counted(tally: Tally, event: e.Event, npcs: Mapping[str, Npc]) -> Tally:
    """Return the tally after an event. `npcs` are as that event left them."""
    match event:
        case e.Rolled(roll=roll):
            return _with_roll(tally, roll, npcs)
        case e.Posted(account=Account.BULLET_TAX):
            paid = event.debt - event.credits
            return tally.replace(bullet_tax=_added(tally.bullet_tax, event.who, paid))
        case e.Changed(figure="showing_off"):
            return tally.replace(showing_off=_added(tally.showing_off, event.who, event.by))
        case e.Alarmed(crisis=e.Crisis(passed=False) as crisis):
            is_panic = crisis.heading == "Panic" and crisis.bad
            panic = Panic(who=crisis.who, result=crisis.name) if is_panic else None
            return tally.replace(panics=_with_entry(tally.panics, crisis.subject, panic))
        case Photographed(roll=roll_id, picture=picture):
            in_use = {*tally.best, *tally.kills, *map(roll_of, tally.panics)}
            kept = {id_: key for id_, key in tally.pictures.items() if id_ in in_use}
            return tally.replace(pictures=kept | {roll_id: picture})
        case _:
            return tally


def roll_of(follow_up: str) -> str:
    """A follow-up's id begins with that of its roll."""
    return follow_up.partition("/")[0]


def _with_roll(tally: Tally, roll: e.Roll, npcs: Mapping[str, Npc]) -> Tally:
    # The retraction would heal each wound that the roll dealt.
    wounded = {
        each.who: npcs[each.who]
        for each in roll.retraction
        if isinstance(each, e.Changed) and each.figure == "wounds" and each.by < 0
        if each.who in npcs
    }
    down = (npc for npc in wounded.values() if npc.wounds >= npc.most_health and not npc.hidden)
    notable = NotableRoll(
        intent=roll.intent,
        successes=successes(roll.faces),
        downed=tuple(npc.name for npc in down),
    )
    is_candidate = notable.successes and not isinstance(roll.intent.task, Initiative)
    best = _with_entry(tally.best, roll.id, notable if is_candidate else None)
    return tally.replace(
        best=dict(sorted(best.items(), key=lambda each: -each[1].successes)[:_BEST_KEPT]),
        kills=_with_entry(tally.kills, roll.id, notable if notable.downed else None),
    )


def _added(counts: Mapping[str, int], who: str, more: int) -> dict[str, int]:
    return {**counts, who: counts.get(who, 0) + more}


def _with_entry(entries: Mapping[str, V], key: str, entry: V | None) -> dict[str, V]:
    others = [(each, value) for each, value in entries.items() if each != key]
    return dict([*others, (key, entry)][-_MOST_ENTRIES:] if entry else others)
