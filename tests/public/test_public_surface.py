"""The names that other programs and stored files rely on. They may gain, but never lose.

`surface.json` lists them. When a release adds one, add it there.
"""

import json
from pathlib import Path

import click
import pydantic
import pytest
from aiohttp import web

import vision
from appliance.cli import main, zerotray
from appliance.games.catalogue import TITLES, open_game
from appliance.games.forms import Form
from appliance.games.game import Refusal
from appliance.games.roles import GM
from appliance.games.values import Value
from appliance.games.views import Page
from appliance.store.settings.model import Settings
from appliance.table.history.journal import Snapshot, Transaction
from appliance.table.inputs import Input
from appliance.table.state import SavedScreen
from appliance.table.view import TableView
from tests.support.pi import Pi, soon
from vision.lessons import Lessons

HERE = Path(__file__).parent
PINNED = json.loads((HERE / "surface.json").read_bytes())
BACKUP = HERE.parent / "store/format-1/backup.zip"
PICTURE = HERE.parents[1] / "docs/pictures/throw.jpg"


def assert_kept(part, today):
    assert set(PINNED[part]) - set(today) == set()


def flags(command, path):
    yield path
    for option in command.params:
        if isinstance(option, click.Option):
            yield from (f"{path} {name}" for name in option.opts)
    if isinstance(command, click.Group):
        context = click.Context(command)
        for name in command.list_commands(context):
            yield from flags(command.get_command(context, name), f"{path} {name}")


def keys(value, path):
    if isinstance(value, list):
        for each in value:
            yield from keys(each, path)
    elif isinstance(value, dict):
        for key, inner in value.items():
            yield f"{path}.{key}"
            yield from keys(inner, f"{path}.{key}")


def fields(name, model):
    """Each field with the one that holds it, so that classes may be renamed freely."""
    schema = pydantic.TypeAdapter(model).json_schema()
    visited = set()

    def walk(node, parent):
        if (ref := node.get("$ref")) and (ref, parent) not in visited:
            visited.add((ref, parent))
            yield from walk(schema["$defs"][ref.rpartition("/")[2]], parent)
        for key, inner in node.get("properties", {}).items():
            yield f"{name}: {parent}.{key}"
            yield from walk(inner, key)
        inners = [node.get("items"), node.get("additionalProperties")]
        for inner in (*inners, *node.get("anyOf", ()), *node.get("oneOf", ())):
            if isinstance(inner, dict):
                yield from walk(inner, parent)

    return walk(schema, "")


def event_fields(model):
    tag = model.model_fields.get("type")
    if tag and model.__module__.startswith("appliance.games"):
        yield from (f"{tag.default}.{name}" for name in model.model_fields)
    for subclass in model.__subclasses__():
        yield from event_fields(subclass)


def test_commands_and_flags():
    assert_kept("commands", flags(zerotray, "zerotray"))


def test_the_keys_that_commands_print(tmp_path, capsys):
    printed = []
    for args in (
        ["backup", "restore", str(BACKUP)],
        ["backup", "make"],
        ["campaign"],
        ["lessons", "list"],
        ["log"],
        ["pair"],
        ["export", "operatives"],
        ["read", str(PICTURE)],
        ["resolve", "--base", "6", "--push-stress", "1", "--panic-die", "6"],
    ):
        assert main([*args, "--json", "--data", str(tmp_path)]) == 0
        lines = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
        printed += keys(lines, args[0])
    assert_kept("printed", printed)


def test_routes(tmp_path, monkeypatch):
    apps, runner = [], web.AppRunner
    monkeypatch.setattr(web, "AppRunner", lambda app, **how: apps.append(app) or runner(app, **how))
    with Pi(tmp_path).running():
        soon(lambda: len(apps) == 2)  # The port for commands is opened before the board.
        routes = apps[1].router.routes()
        assert_kept("routes", [f"{route.method} {route.resource.canonical}" for route in routes])


def test_the_fields_of_requests_and_answers():
    models = {"state": TableView, "page": Page, "form": Form, "input": Input}
    assert_kept("http", [each for name, model in models.items() for each in fields(name, model)])


def test_settings():
    assert_kept("settings", keys(Settings().model_dump(), "settings"))


def test_stored_fields():
    models = {key: type(open_game(key).start()) for key in TITLES}
    models |= {"transaction": Transaction, "snapshot": Snapshot}
    models |= {"screen": SavedScreen, "lessons": Lessons}
    assert_kept("stored", [each for name, model in models.items() for each in fields(name, model)])
    assert_kept("events", event_fields(Value))


@pytest.mark.parametrize("game", PINNED["actions"])
def test_action_keys(tray, game):
    def answer_to(action):
        try:
            return tray.client.form(action, {}, GM).title
        except Refusal as refusal:
            return str(refusal).replace(action, "")

    if game != "tray":
        tray.play(game)
    unknown = answer_to(f"{game}/no-such-action")
    assert [key for key in PINNED["actions"][game] if answer_to(key) == unknown] == []


def test_the_python_api():
    assert_kept("vision", [name for name in vision.__all__ if getattr(vision, name)])
