"""All of the GM's tools, as the game takes them in."""

from appliance.games.kit.registry import Registry
from appliance.games.values import Seat
from appliance.games.views import Button, Fill, Go, Page, Section
from appliance.games.zero_engine.gm import (
    bpns,
    caches,
    money,
    npc_rolls,
    npcs,
    operation_clock,
    shift_ledger,
    squad,
    threat_board,
)
from appliance.games.zero_engine.rules.world import World
from appliance.games.zero_engine.state.events import Event

_TOOLS = (bpns, caches, money, npc_rolls, npcs, operation_clock, shift_ledger, squad, threat_board)
registry = Registry[World, Event](*(tool.registry for tool in _TOOLS))

_MENU: tuple[Button, ...] = (
    Fill(label="Ask for a roll", action="gm/ask"),
    Fill(label="Conditions", action="gm/conditions"),
    Go(label="Threat Board", page="gm/threats"),
    Go(label="BPN Tracker", page="gm/bpns"),
    Go(label="Operation clock", page="gm/operation"),
    Go(label="Gear caches", page="gm/caches"),
    Fill(label="Pay the squad", action="gm/pay"),
    Go(label="Finance Ledger", page="gm/finance"),
    Go(label="Shift Ledger", page="gm/shifts"),
)


def menu(_: World, seat: Seat) -> tuple[Button, ...]:
    """The phone has room for every tool. The kiosk keeps them behind one button."""
    at_kiosk = seat in (Seat.TRAY, Seat.PLAYERS)
    return (Go(label="GM tools", page="gm/tools"),) if at_kiosk else _MENU


@registry.page("gm/tools")
def _tools(_: World, __: str, ___: Seat) -> Page:
    return Page(title="GM tools", sections=(Section(buttons=_MENU),))
