"""Says which characters a phone can claim, and which one a phone has just made."""

from appliance.games.game import JOIN, Acted, Character
from appliance.games.roles import Actor, Role
from appliance.games.views import Go
from appliance.table.history.moves import History
from appliance.table.state import Table
from appliance.table.view import Roster


def roster_of(table: Table) -> Roster:
    history = table.history
    join = Go(label=JOIN, page=JOIN)
    can_make = history.game.allows(history.state, join, Actor(Role.NEW_PLAYER))
    return Roster(
        campaign=table.undo_log.campaign,
        game=history.game.key,
        characters=claimable(history),
        can_make=can_make,
    )


def claimable(history: History) -> dict[str, Character]:
    return {each.id: each for each in history.characters if each.page}


def made_by(history: History, player: str) -> Character | None:
    """Return the character that this phone's latest action made, if it made one."""
    moves = [each.move for each in history.bookings]
    own = [i for i, move in enumerate(moves) if isinstance(move, Acted) and move.player == player]
    if not own:
        return None
    states = (history.base, *history.states)
    before = {each.id for each in history.game.characters(states[own[-1]])}
    after = history.game.characters(states[own[-1] + 1])
    return next((each for each in after if each.id not in before), None)
