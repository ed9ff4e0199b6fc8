"""The log as each seat may read it, with or without the NPCs' figures.

The first release wrote those figures into the headlines and facts of four games, and did not record
whose they were. Players are therefore shown no figure of such a move.
"""

import re

from appliance.games.values import Seat
from appliance.table.history.journal import Transaction
from appliance.table.view.models import RollRecord

_GAMES_WITH_UNMARKED_FIGURES = ("zerospace", "stars-without-number", "global-operator", "free-fall")
_OUTCOME_FACTS = {"success", "successes", "hits", "jam", "down", "condition", "status", "first"}
_FIGURE = re.compile(r"(?<!\w)[-+−]?\d+(?!\d|d\d)")


def roll_for(roll: RollRecord, seat: Seat) -> RollRecord:
    if seat.sees_npc_figures:
        return roll.for_gm()
    if roll.gm_facts is not None or roll.game not in _GAMES_WITH_UNMARKED_FIGURES:
        return roll.model_copy(update={"gm_facts": None})
    facts = {key: fact for key, fact in roll.facts.items() if key in _OUTCOME_FACTS}
    return roll.model_copy(update={"headline": _FIGURE.sub("?", roll.headline), "facts": facts})


def label_for(step: Transaction, seat: Seat) -> str:
    """What Undo or Redo calls a step."""
    unmarked = any(booking.outcome.gm_facts is None for booking in step.bookings)
    if unmarked and step.game in _GAMES_WITH_UNMARKED_FIGURES and not seat.sees_npc_figures:
        return _FIGURE.sub("?", step.label)
    return step.label
