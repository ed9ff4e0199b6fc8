import json
import re
from contextlib import contextmanager

import pytest
from aiohttp import web
from gpiozero.pins.mock import MockFactory

from appliance.app import App
from appliance.board.database import BoardDatabase
from appliance.devices.cameras.video import VideoFile
from appliance.games.roles import GM, Role
from appliance.store.folder import DataFolder
from appliance.store.store import Store
from appliance.table.dice_request import ABANDONED_SECONDS, MOST_WAITING
from tests.board.phone import Phone, until
from tests.support.requests import POOL, ServedTray, lot
from tests.support.stills import SHARED, needs_shared

STEALTH = {"title": "Stealth", "dice": POOL}
FOUNDRY = {"Origin": "http://127.0.0.1:30000"}


@pytest.fixture
def served(tmp_path):
    with ServedTray(tmp_path).running() as served:
        yield served


def ask(phone, body=STEALTH, key=None):
    return phone.send(body, key, "dice-requests")


def test_a_wait_ends_with_the_throw_and_a_retry_gets_the_same_request(served):
    bridge = served.bridge
    created = ask(bridge, key="one")
    path = f"dice-requests/{created.json['id']}"
    assert (created.status, bridge.get(f"{path}?wait=0.01").json["state"]) == (201, "waiting")
    assert ask(bridge, {**STEALTH, "title": "Other"}, "one").status == 409

    served.table.call(lambda: served.table.take_sighting(served.felt.throw([6, 2, 3], [1, 4])))
    answer = bridge.get(f"{path}?wait=600").json
    (line,) = served.watcher.get("rolls").json["rolls"]
    assert (answer["state"], answer["origin"], answer["dice"]) == ("done", "camera", line["dice"])

    again = ask(bridge, key="one")
    assert (again.status, again.json) == (201, created.json)
    assert bridge.ask("DELETE", path).json == bridge.get(path).json == answer


def test_asking_after_a_request_keeps_it(served):
    requests, now = served.table.requests, [0]
    requests.clock = lambda: now[0]
    kept, dropped = (ask(served.bridge).json["id"] for _ in range(2))
    served.table.call(requests.check_listeners).result()
    now[0] = ABANDONED_SECONDS
    served.bridge.get(f"dice-requests/{kept}")
    served.table.call(requests.check_listeners).result()
    assert [requests.find(each).state for each in (kept, dropped)] == ["waiting", "cancelled"]


def test_cancelling_and_the_queues_limit(served):
    ids = [ask(served.bridge).json["id"] for _ in range(MOST_WAITING)]
    assert ask(served.bridge).status == 429
    for _ in range(2):
        assert served.bridge.ask("DELETE", f"dice-requests/{ids[0]}").json["state"] == "cancelled"
    assert served.view().request == ids[1]
    assert served.bridge.get(f"dice-requests/{ids[3]}").json == {"state": "waiting", "ahead": 2}
    assert ask(served.bridge).status == 201


def test_bad_requests_are_named_and_ask_for_nothing(served):
    for change, cause in (
        ({"title": " \n"}, "blank"),
        ({"title": "x" * 81}, "title"),
        ({"dice": []}, "dice"),
        ({"dice": [lot(0)]}, "count"),
        ({"dice": [lot(True)]}, "count"),
        ({"dice": [lot(1, 7)]}, "4, 6, 8, 10, 12, 20, 100"),
        ({"dice": [lot(39), lot(1, 100)]}, "limit is 40"),
        ({"dice": [{**lot(1), "kind": "red"}]}, "kind"),
    ):
        reply = ask(served.bridge, STEALTH | change)
        assert (reply.status, cause in reply.json["error"]) == (400, True), reply.json
    assert served.bridge.ask("POST", "dice-requests", STEALTH).status == 400
    assert served.bridge.get("dice-requests/none").status == 404
    assert served.bridge.get("dice-requests/none?wait=nan").status == 400
    assert served.view().request is None


def test_only_the_bridges_routes_are_open_to_another_origin(served):
    def preflight(path):
        headers = {**FOUNDRY, "Authorization": "", "Access-Control-Request-Method": "POST"}
        return served.bridge.ask("OPTIONS", path, headers=headers)

    assert "Idempotency-Key" in preflight("dice-requests").headers["Access-Control-Allow-Headers"]
    assert "Access-Control-Allow-Origin" not in preflight("inputs").headers
    for phone in (served.gm, served.watcher):
        assert ask(phone).status == 403


def test_the_bridges_token_is_refused_everything_else_and_changes_nothing(tmp_path, monkeypatch):
    apps, runner = [], web.AppRunner
    monkeypatch.setattr(web, "AppRunner", lambda app, **how: apps.append(app) or runner(app, **how))
    with ServedTray(tmp_path).running() as served:
        served.throw([6, 2])
        links = served.gm.get("links").json
        before = served.gm.get("state").json, served.gm.get("rolls").json
        routes = [(route.method, route.resource.canonical) for route in apps[0].router.routes()]
        others = [r for r in routes if r[1].startswith("/api/") and "dice-requests" not in r[1]]
        assert len(others) > 15
        for method, path in others:
            for name in ("gm", "table"):
                reply = served.bridge.ask(
                    method,
                    re.sub(r"\{.*?\}", name, path),
                    {"type": "undo"},
                    {"Idempotency-Key": "key"},
                )
                assert reply.status in (403, 404), (method, path)
        assert (served.gm.get("state").json, served.gm.get("rolls").json) == before
        assert served.gm.get("links").json["table"] == links["table"]

        served.gm.ask("DELETE", "links/bridge")
        assert ask(served.bridge).status == 401


@contextmanager
def playing(data, video, stress_colour):
    with (
        Store(DataFolder(data), sticks=tuple) as store,
        App(
            store,
            VideoFile(video, live=True),
            stress_colour=stress_colour,
            host="127.0.0.1",
            port=0,
            gpio=MockFactory(),
        ) as app,
    ):
        bridge = Phone(until(lambda: app.board.codes().table))
        bridge.token = BoardDatabase(store.folder.board).tokens()[Role.BRIDGE]
        yield app, bridge


@needs_shared
def test_a_request_left_over_a_restart_is_answered_by_a_videos_first_throw(tmp_path):
    video = SHARED / "clips/white-red-on-green.mp4"
    labels = json.loads(video.with_suffix(".json").read_bytes())
    first = {kind: labels["rolls"][0][kind] for kind in ("base", "stress")}
    dice = [{**lot(len(faces)), "kind": kind} for kind, faces in first.items()]
    with ServedTray(tmp_path).running() as served:
        path = f"dice-requests/{ask(served.bridge, {'title': 'Stealth', 'dice': dice}).json['id']}"

    with playing(tmp_path, video, labels["stress_colour"]) as (app, bridge):
        answer = bridge.get(f"{path}?wait=25").json["dice"]
        assert app.table.view(GM).undo is None
    assert {k: sorted(die["value"] for die in answer if die["kind"] == k) for k in first} == first
