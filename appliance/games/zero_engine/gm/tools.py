"""All of the GM's tools, as the game takes them in."""

from appliance.games.kit.actions import Actions
from appliance.games.kit.pages import Pages
from appliance.games.values import Seat
from appliance.games.views import Button, Fill, Go, Page, Section
from appliance.games.zero_engine.events import Event
from appliance.games.zero_engine.gm import (
    attacks,
    bpns,
    caches,
    money,
    npcs,
    operation,
    shifts,
    squad,
    threats,
)
from appliance.games.zero_engine.world import World

actions = Actions[World, Event](
    attacks.actions,
    bpns.actions,
    caches.actions,
    money.actions,
    npcs.actions,
    operation.actions,
    shifts.actions,
    squad.actions,
    threats.actions,
)
pages = Pages[World](
    bpns.pages, caches.pages, money.pages, operation.pages, shifts.pages, threats.pages
)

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


@pages.add("gm/tools")
def _tools(_: World, __: str, ___: Seat) -> Page:
    return Page(title="GM tools", sections=(Section(buttons=_MENU),))
