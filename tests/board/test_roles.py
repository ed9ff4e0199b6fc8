"""Walks every route, input, action and page for every role. What is not listed here is closed."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from typing import get_args

import pytest
from aiohttp import web

from appliance.board.access import roles_of
from appliance.board.database import BoardDatabase
from appliance.board.server import Board
from appliance.games.catalogue import open_game
from appliance.games.game import Forbidden, Refusal
from appliance.games.kit.year_zero import game as year_zero
from appliance.games.plain_dice import game as plain_dice
from appliance.games.roles import GM, KIOSK, TRAY, Actor, Role
from appliance.games.values import Face
from appliance.games.zero_engine import game as zero_engine
from appliance.menus.downloads import board_files
from appliance.runtime.harness import Harness
from appliance.table import inputs
from appliance.table.requests.screen import ACTIONS as REQUEST_ACTIONS
from tests.board.phone import Phone, until
from tests.support.players import phones, start_game

FOLLOWERS = "gm watcher guest new-player player"
READERS, ACTING = "gm watcher new-player player", "gm new-player player"
ROUTES = {
    "GET state": FOLLOWERS,
    "GET events": FOLLOWERS,
    "GET rolls": READERS,
    "GET pictures/{key}": READERS,
    "GET pages/{path}": READERS,
    "POST form": ACTING,
    "POST inputs": ACTING,
    "DELETE requests/{key}": f"{ACTING} guest",
    "GET claims": "gm guest",
    "POST claims": "guest",
    "POST claim/finish": "new-player",
    "DELETE claim": "new-player player",
    "POST dice-requests": "bridge",
    "GET dice-requests/{id}": "bridge",
    "DELETE dice-requests/{id}": "bridge",
}
"""Every other route is the GM's alone."""

PARTY = "target unpick next-turn"
PLAYERS_ACTIONS = {
    "zero-engine": "roll repeat modify aim show-off unpick honour target next-turn first-aid remedy"
    " give-kit give-credits get item use drug spend repay clear-jam morph upshot defy",
    "zerospace": "target unpick action opposed attack force sit-out",
    "stars-without-number": f"{PARTY} check opposed save stabilise attack total-defence disengage",
    "global-operator": f"{PARTY} check stealth door throw stabilise shoot clear-jam reload bandage"
    " tourniquet drag let-go loot",
    "free-fall": f"{PARTY} action attack hack clash push defend equip shield flesh break succumb",
    "alien": "pick pool unpick extra-dice",
    "plain-dice": "pick unpick modifier",
}
MAKING = "add ready-made rename edit"
NEW_PLAYERS_ACTIONS = {
    "zero-engine": "quick ready-made recruit-race recruit-discard recruit-attributes"
    " recruit-package recruit-skills enlist",
    "zerospace": f"{MAKING} skill",
    "stars-without-number": f"{MAKING} skill weapon arm",
    "global-operator": f"{MAKING} kit item",
    "free-fall": f"{MAKING} gear equip",
    "alien": "add edit",
    "plain-dice": "add",
}
ONLOOKERS = [Actor(Role.WATCHER), Actor(Role.GUEST), Actor(Role.GUEST, "a"), Actor(Role.BRIDGE)]


def registry_of(key):
    known = {"zero-engine": zero_engine.REGISTRY, "alien": year_zero.REGISTRY}
    return (
        plain_dice._registry if key == "plain-dice" else known.get(key) or open_game(key)._registry
    )


def is_forbidden(call, *arguments):
    try:
        call(*arguments)
    except Refusal as refusal:
        return isinstance(refusal, Forbidden)
    return False


def open_to(role, declared):
    return {key for key, each in declared.items() if role in each.by}


def test_every_role_is_walked():
    walked = {each.role for each in (*ONLOOKERS, GM, TRAY, KIOSK)} | {Role.NEW_PLAYER, Role.PLAYER}
    assert walked == set(Role)


@pytest.mark.parametrize("key", PLAYERS_ACTIONS)
def test_every_action_and_page_for_every_role(tray, key):
    start_game(tray, key)
    registry = registry_of(key)
    own, other = (each.character.id for each in phones(tray, 2))
    player, maker = (Actor(role, "phone", own) for role in (Role.PLAYER, Role.NEW_PLAYER))
    assert open_to(Role.PLAYER, registry.actions) == {*PLAYERS_ACTIONS[key].split()}
    assert open_to(Role.NEW_PLAYER, registry.actions) == {*NEW_PLAYERS_ACTIONS[key].split()}
    assert open_to(Role.GM, registry.actions) == registry.actions.keys()
    before = tray.view(GM)
    for action, declared in registry.actions.items():
        closed = [(each, who) for each in ONLOOKERS for who in (own, "")]
        closed += [(each, other) for each in (player, maker)]
        closed += [
            (each, own) for each in (player, maker, KIOSK, TRAY) if each.role not in declared.by
        ]
        for actor, who in closed:
            sent = inputs.Act(action=action, entries={"who": who})
            assert is_forbidden(tray.send, sent, actor), (action, actor, who)
            assert is_forbidden(tray.client.form, action, sent.entries, actor), (action, actor)
    for page, declared in registry.pages.items():
        for actor in (*ONLOOKERS, player, maker):
            closed = actor.role not in declared.by or actor.role in (Role.GUEST, Role.BRIDGE)
            anothers = closed or (declared.personal and actor.is_player)
            assert is_forbidden(tray.client.page, f"{page}:{own}", actor) == closed, (page, actor)
            assert is_forbidden(tray.client.page, f"{page}:{other}", actor) == anothers
    assert tray.view(GM) == before


def test_every_input_and_every_menu_for_every_role(tray):
    start_game(tray, "zero-engine")
    rook, brick = phones(tray, 2)
    brick.act("roll", skill="stealth")
    tray.throw([6, 2, 2])
    push, menus, before = tray.view().again.id, tray.harness.menus, tray.view(GM)
    every = [
        *(inputs.Act(action=action) for action in (*menus._actions, *REQUEST_ACTIONS)),
        inputs.Choose(key="discard"),
        inputs.Expect(ask=push),
        inputs.Enter(faces=(Face(value=6),)),
        inputs.RollDigitally(ask=push),
        inputs.Waive(ask=push),
        inputs.Correct(die=1, value=6),
        inputs.Retake(key=push),
        inputs.Redo(),
        inputs.Acknowledge(),
    ]
    assert {*map(type, every), inputs.Undo} == {*get_args(get_args(inputs.Input)[0])}
    for actor in (*ONLOOKERS, rook.actor, Actor(Role.NEW_PLAYER, "new")):
        assert [each for each in every if not is_forbidden(tray.send, each, actor)] == []
        assert all(is_forbidden(tray.client.page, path, actor) for path in menus._pages)
        with pytest.raises(Refusal):
            tray.send(inputs.Undo(), actor)
    assert tray.view(GM) == before


def test_every_route_for_every_token(tmp_path, monkeypatch):
    apps, runner = [], web.AppRunner
    monkeypatch.setattr(web, "AppRunner", lambda app, **how: apps.append(app) or runner(app, **how))
    with ThreadPoolExecutor(1) as thread, Harness(tmp_path, thread=thread) as harness:
        table, database = harness.client, harness.store.folder.board
        table.send(inputs.Act(action="ready-made", entries={"name": "Rook"}), GM).result()
        parts = {"files": board_files(table.menus), "requests": table.requests}
        with Board(table, database, host="127.0.0.1", port=0, announce=print, **parts) as board:
            address = until(lambda: board.codes().address)
            callers = phones_of_every_role(address, database, table)
            before = table.view(GM), rows_in(database)
            walked = set()
            for route in apps[0].router.routes():
                if (path := route.resource.canonical).startswith("/api/"):
                    name = f"{route.method.replace('HEAD', 'GET')} {path.removeprefix('/api/v1/')}"
                    allowed = {*ROUTES.get(name, "gm").split()}
                    assert roles_of(route.handler) == allowed, name
                    walked.add(name)
                    for role in callers.keys() - allowed:
                        refuse(callers[role], route.method, path.replace("{name}", "gm"))
            assert walked > ROUTES.keys()
            assert (table.view(GM), rows_in(database)) == before


def phones_of_every_role(address, database, table):
    tokens = BoardDatabase(database).tokens()
    guest = Phone(f"{address}/#token={tokens[Role.GUEST]}")
    for role, character in ((Role.PLAYER, table.characters()[0].id), (Role.NEW_PLAYER, None)):
        tokens[role] = guest.send({"character": character}, path="claims").json["token"]
    callers = {role: Phone(f"{address}/#token={token}") for role, token in tokens.items()}
    for caller in callers.values():
        caller.get("state")  # A phone's first request is stored as a pairing.
    return callers


def refuse(caller, method, path):
    reply = caller.ask(method, path.replace("{", "").replace("}", ""), {}, {"Idempotency-Key": "1"})
    assert (method, path, reply.status) == (method, path, 403)


def rows_in(database):
    with closing(sqlite3.connect(database)) as db:
        return [*db.iterdump()]


def test_a_route_that_names_no_role_is_closed_even_to_the_gm(monkeypatch, start_board):
    async def forgotten(_):
        return web.Response()

    runner = web.AppRunner

    def with_route(app, **how):
        app.router.add_get("/api/v1/forgotten", forgotten)
        return runner(app, **how)

    monkeypatch.setattr(web, "AppRunner", with_route)
    assert Phone(start_board().codes().gm).get("forgotten").status == 403
