"""Reads, and takes in, the rule sets that a group keeps in its data folder."""

import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from appliance.games import catalogue
from appliance.games.game import Refusal
from appliance.games.kit.file_errors import did_you_mean
from appliance.games.kit.wording import listed, one_line
from appliance.games.kit.year_zero import rule_file
from appliance.games.kit.year_zero.rule_file import RuleFile
from appliance.menus.submenu import RunningTable
from appliance.store.errors import StoreError
from appliance.store.files import (
    as_text,
    read_if_there,
    read_rules,
    set_aside,
    write_atomically,
)
from appliance.store.folder import DataFolder
from appliance.store.store import Store

_LONGEST_KEY = 40


@dataclass(frozen=True, slots=True)
class OwnGame:
    """Holds either the rules that a file gives, or its fault."""

    key: str
    path: Path
    text: str = ""
    rules: RuleFile | None = None
    fault: str = ""


def _simplified(name: str) -> str:
    """Turn a file's name or a title into a game's key: `Deep Salvage.toml` is `deep-salvage`."""
    stem = re.sub(r"\.toml(\.txt)?$", "", one_line(name).lower())
    return "-".join(re.findall(r"\w+", stem))[:_LONGEST_KEY] or "game"


def key_of(name: str) -> str:
    """A copy of a built-in game stands beside it, under another key."""
    key = _simplified(name)
    return f"our-{key}" if key in catalogue.TITLES else key


def own_games(folder: DataFolder) -> list[OwnGame]:
    games: list[OwnGame] = []
    for path in folder.rule_set_files():
        game = read_game(path)
        if first := next((each for each in games if each.key == game.key), None):
            fault = f"{path.name}: {first.path.name} has the same name. Rename one of them."
            game = OwnGame(game.key, path, fault=fault)
        games.append(game)
    return games


def read_game(path: Path) -> OwnGame:
    key = key_of(path.name)
    try:
        text = read_rules(path)
        return OwnGame(key, path, text, _checked(path.name, text))
    except Refusal as refusal:
        return OwnGame(key, path, fault=str(refusal))


def playable(folder: DataFolder) -> dict[str, RuleFile]:
    return {game.key: game.rules for game in own_games(folder) if game.rules}


def named(folder: DataFolder, name: str) -> tuple[str, dict[str, RuleFile]]:
    """Return the key of the game that a command names, with its rules if it is the group's own."""
    key = _simplified(name)
    if key in catalogue.TITLES:
        return key, {}
    game = next((each for each in own_games(folder) if each.key == key), None)
    if game is None:
        known = [*catalogue.TITLES, *playable(folder)]
        meant = did_you_mean(key, known)
        raise Refusal(f"--game: there is no game “{name:.60}”{meant}. There are: {listed(known)}.")
    if game.rules is None:
        raise Refusal(game.fault)
    return key, {key: game.rules}


def to_play(folder: DataFolder, key: str) -> tuple[RuleFile | None, str]:
    """Return the rules of a campaign's game, and any fault in its file.

    A copy is kept of the file as last played, so that a mistake in it never stops a campaign.
    """
    game = next((each for each in own_games(folder) if each.key == key), None)
    copy = folder.last_good_rule_sets / f"{key_of(key)}.toml"
    if game and game.rules:
        with suppress(StoreError):
            if read_if_there(copy) != game.text.encode():
                write_atomically(copy, game.text.encode())
        return game.rules, ""
    if last_good := read_game(copy).rules:
        gone = f"{copy.name} is gone from {folder.rule_sets.name}. Put it back, or change game"
        return last_good, f"{game.fault if game else gone}. Its last good copy is in use."
    return None, game.fault if game else ""


def take_in(store: Store, table: RunningTable, name: str | None, content: bytes) -> list[str]:
    """Check a rule set, and put it in the data folder. With no file name, its title names it."""
    folder, shown = store.folder, Path(name).name if name else "The rule set"
    text = as_text(content, shown)
    title = _checked(shown, text).title
    here = own_games(folder)
    same_title = (each.key for each in here if each.rules and each.rules.title == title)
    key = key_of(shown) if name else next(same_title, key_of(title))
    old = next((each.path for each in here if each.key == key), None)
    if old:
        set_aside(old, folder.set_aside, copy=True)
    write_atomically(old or folder.rule_sets / f"{key}.toml", content)
    if store.journal.game == key:
        table.reopen()
    return [f"{title} is up to date" if old else f"Added {title}. Choose it in Menu, Game"]


def _checked(name: str, text: str) -> RuleFile:
    try:
        return rule_file.read(text)
    except Refusal as refusal:
        raise Refusal(f"{name}: {refusal}") from refusal
