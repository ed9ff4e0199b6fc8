"""Opens a campaign's table, whatever state its files are in."""

import logging
from dataclasses import dataclass
from pathlib import Path

from appliance.games import catalogue
from appliance.games.game import Refusal
from appliance.games.roles import GM, KIOSK, TRAY, WATCHER
from appliance.menus import own_games
from appliance.store.files import read_rules
from appliance.store.folder import DataFolder
from appliance.table import steps
from appliance.table.build_view import show
from appliance.table.history.journal import Journal, Stored
from appliance.table.history.moves import AnyGame
from appliance.table.state import Table

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Opened:
    table: Table
    journal: Journal | None
    """It is None if the campaign could not be replayed. The file is then left untouched."""
    faults: tuple[str, ...] = ()


def open_campaign(journal: Journal, game_key: str | None, folder: DataFolder) -> Opened:
    key = game_key or catalogue.DEFAULT_GAME
    rules, fault = (None, "") if key in catalogue.TITLES else own_games.to_play(folder, key)
    if fault and not rules:
        key = catalogue.DEFAULT_GAME
        fault += f". Until that is mended, throws are {catalogue.TITLES[key]} rolls."
    known = rules is not None or key in catalogue.TITLES
    faults: tuple[str, ...] = ()
    if rules:
        game = catalogue.open_game(key, own={key: rules})
    else:
        game, faults = _game(key if known else catalogue.DEFAULT_GAME, folder.house_rules)
    faults = (fault, *faults) if fault else faults
    for from_start in (False, True) if known else ():
        try:
            table = steps.open_table(game, journal.load(key, from_start=from_start))
            for actor in (TRAY, KIOSK, GM, WATCHER):
                show(table, actor)
            return Opened(trimmed(table, journal), journal, faults)
        except Exception as error:  # A game may fail in any way on moves that it did not write.
            log.warning("The campaign did not open (from its start: %s): %r", from_start, error)
    unreadable = (
        "This campaign holds moves that this zerotray cannot read, so rolls are not being saved."
        " Upgrade zerotray, or choose another campaign."
    )
    if not known:
        unreadable = (
            f"This zerotray has no game “{key}”, so rolls are not being saved. Put its file in"
            f" {folder.rule_sets.name}, upgrade zerotray, or choose another game."
        )
    stored = journal.load(key)
    blank = Stored(campaign=stored.campaign, last_roll=stored.last_roll)
    return Opened(steps.open_table(game, blank), None, (unreadable, *faults))


def trimmed(table: Table, journal: Journal | None) -> Table:
    """Store the oldest transactions as a snapshot, if there are enough of them."""
    folded = steps.trim(table)
    if folded is None:
        return table
    table, snapshot = folded
    if journal:
        journal.keep(snapshot)
    return table


def _game(key: str, house_rules: Path) -> tuple[AnyGame, tuple[str, ...]]:
    try:
        text = read_rules(house_rules) if house_rules.exists() else ""
        return catalogue.open_game(key, text), ()
    except Refusal as error:
        return catalogue.open_game(key), (f"{house_rules.name} is not in use: {error}",)
