"""`zerotray rules` checks a group's own rule sets, and the ZERO ENGINE's house rules."""

from dataclasses import asdict
from pathlib import Path

import click

from appliance.cli._store import say
from appliance.cli.common import common_options, complain, print_json
from appliance.games.game import Refusal
from appliance.games.kit.file_errors import dotted
from appliance.games.kit.year_zero import rule_file, words
from appliance.games.zero_engine.tables import house_rules
from appliance.menus import own_games
from appliance.menus.own_games import OwnGame
from appliance.store.files import read_rules
from appliance.store.folder import DataFolder


@click.command("rules")
@click.argument("file", required=False, type=click.Path(path_type=Path))
@click.option(
    "--show",
    type=click.Choice(list(rule_file.built_in()), case_sensitive=False),
    help="Print a built-in rule set, as a start for your own.",
)
@common_options
def command(file: Path | None, show: str | None, data: Path, as_json: bool) -> None:
    """Check a rule set or a file of house rules, and say what it does.

    With no FILE, check those in the data folder: house-rules.toml, and rule-sets/*.toml.
    """
    folder = DataFolder(data)
    if show and as_json:
        print_json({"game": show, "text": rule_file.built_in()[show]})
    elif show:
        click.echo(rule_file.built_in()[show].encode(), nl=False)
    elif file is None:
        _check_all(folder, as_json)
    elif _is_rule_set(file, folder):
        _report_rule_set(own_games.read_game(file), as_json)
    else:
        _report_house_rules(file, read_rules(file), as_json)


def _is_rule_set(file: Path, folder: DataFolder) -> bool:
    if file.name == folder.house_rules.name:
        return False
    text = read_rules(file)
    try:
        return file.absolute().parent.name == folder.rule_sets.name or rule_file.is_rule_set(text)
    except Refusal as refusal:
        raise Refusal(f"{click.format_filename(file)}: {refusal}") from refusal


def _check_all(folder: DataFolder, as_json: bool) -> None:
    path, failed = folder.house_rules, False
    for game in (None, *own_games.own_games(folder)):
        try:
            if game:
                _report_rule_set(game, as_json)
            else:
                _report_house_rules(path, read_rules(path) if path.exists() else "", as_json)
        except Refusal as refusal:
            complain(str(refusal))
            failed = True
    if not as_json and not folder.rule_set_files():
        say([f"No rule sets of your own in {click.format_filename(folder.rule_sets)}."])
    if failed:
        click.get_current_context().exit(2)


def _report_rule_set(game: OwnGame, as_json: bool) -> None:
    if game.rules is None:
        raise Refusal(game.fault)
    rules, variants = game.rules.rules(), game.rules.variants
    summary = [f"{title}: {rule}" for title, rule in words.summary(rules)]
    summary += [f"Variant for the {each.applies_to}: {each.label}" for each in variants.values()]
    if as_json:
        about = {"game": game.key, "title": rules.title, "dice": list(rules.dice)}
        print_json(about | {"variants": list(variants), "rules": summary})
    else:
        say([f"{rules.title} (--game {game.key}) has no mistakes.", *(f"  {s}" for s in summary)])


def _report_house_rules(path: Path, text: str, as_json: bool) -> None:
    name = click.format_filename(path)
    try:
        changes = list(house_rules.changes(house_rules.with_house_rules(text)))
    except Refusal as refusal:
        raise Refusal(f"{name}: {refusal}") from refusal
    if as_json:
        for change in changes:
            print_json(asdict(change))
    else:
        lines = [f"{dotted((each.table, each.name))}: {each.how}" for each in changes]
        say(lines or [f"No house rules in {name}: the tables are the book's."])
