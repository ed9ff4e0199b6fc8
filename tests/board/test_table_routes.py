import gzip
from concurrent.futures import ThreadPoolExecutor

import pytest

from appliance.board.database import BoardDatabase, DatabaseError
from appliance.games.views import Page
from appliance.table.inputs import Act
from tests.board.phone import Phone
from tests.board.scripted import roll

PAY = {"type": "act", "action": "pay", "entries": {"n": 5, "who": ["1"]}, "shown": {"n": 1}}
DONE = {"revision": 1, "undo": None, "stored": True}


def test_an_input_reaches_the_table_as_sent(gm, client):
    assert gm.send(PAY).json == DONE
    assert client.sent == [Act(action="pay", entries={"n": 5, "who": ("1",)}, shown={"n": 1})]


def test_a_form_is_offered_for_the_entries_so_far(gm):
    form = gm.ask("POST", "form", {"action": "pay", "entries": {"n": 7}}).json
    assert form["fields"][0]["value"] == 7


def test_a_request_sent_many_times_at_once_is_done_once(gm, client):
    with ThreadPoolExecutor(6) as pool:
        replies = list(pool.map(lambda _: gm.send(PAY, key="once"), range(6)))
    assert [(reply.status, reply.json) for reply in replies] == [(200, DONE)] * 6
    assert len(client.sent) == 1


def test_a_key_cannot_be_used_for_something_else(gm, client):
    gm.send(PAY, key="once")
    assert gm.send({"type": "undo"}, key="once").status == 409
    assert len(client.sent) == 1


def test_a_request_sent_again_after_a_restart_is_not_done_again(gm, board, start_board, client):
    gm.send(PAY, key="once")
    board.close()
    again = Phone(start_board().codes().table)
    again.token = gm.token
    assert "restarted" in again.send(PAY, key="once").json["error"]
    assert len(client.sent) == 1


def test_what_is_done_but_not_stored_says_so(gm, client):
    client.faults = ("The disk is full.",)
    for reply in (gm.send(PAY), gm.send(b"{}", path="files/squad")):
        assert reply.status == 202
        assert reply.json.items() >= {"stored": False, "fault": "The disk is full."}.items()


def test_play_goes_on_when_the_boards_own_file_cannot_be_written(monkeypatch, gm, client):
    def refuse(*_):
        raise DatabaseError("board.sqlite: database or disk is full")

    for write in ("add_request", "add_phone"):
        monkeypatch.setattr(BoardDatabase, write, refuse)
    assert [gm.send(PAY, key="once").status for _ in range(2)] == [200, 200]
    assert len(client.sent) == 1


def test_a_request_can_be_asked_after_and_one_that_has_not_arrived_never_acts(gm, client):
    gm.send(PAY, key="done")
    gm.send({"type": "act", "action": "forbidden"}, key="refused")
    outcomes = [gm.ask("DELETE", f"requests/{key}").json for key in ("done", "refused", "late")]
    assert outcomes == [
        {"outcome": "done", **DONE},
        {"outcome": "refused", "error": "Not now."},
        {"outcome": "withdrawn"},
    ]
    assert gm.send(PAY, key="late").status == 409
    assert len(client.sent) == 1


def test_a_request_from_before_a_restart_is_not_called_withdrawn(gm, board, start_board):
    gm.send(PAY, key="once")
    board.close()
    start_board(gm.port)
    assert gm.ask("DELETE", "requests/once").status == 409


def test_a_page_or_form_names_the_state_that_it_was_drawn_from(monkeypatch, gm, client):
    def page_overtaken_once(path, actor):
        drawn = Page(title=f"state {client.revision}")
        if client.revision == 0:
            client.tell()
        return drawn

    monkeypatch.setattr(client, "page", page_overtaken_once)
    page = gm.get("pages/squad").json
    assert page["title"] == page["seen"] == "state 1"
    form = gm.ask("POST", "form", {"action": "pay"}).json
    assert (form["seen"], form["log_id"], form["game"]) == ("state 1", "first", "test")


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        (b"", 400, "Invalid JSON"),
        (b"\xff\xfe", 400, "Invalid JSON"),
        (b"[" * 5000, 400, "Invalid JSON"),
        (b'{"type": "act", "action": "\\ud800"}', 400, "Invalid JSON"),
        ({"type": "explode"}, 400, "'explode'"),
        ({"type": "act"}, 400, "action: Field required"),
        ({"type": "undo", "all": True}, 400, "all: Extra"),
        ({"type": "act", "action": "pay", "entries": {"n": 1.5}}, 400, "entries.n"),
        ({"type": "act", "action": "x" * 70_000}, 413, "64 kB"),
        ({"type": "act", "action": "forbidden"}, 422, "Not now."),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_wrong_input_names_its_cause_and_changes_nothing(gm, client, body, status, cause):
    reply = gm.send(body)
    assert reply.status == status
    assert cause in reply.json["error"]
    assert client.sent == []


def test_the_limit_holds_for_a_body_that_is_packed(gm):
    headers = {"Content-Encoding": "gzip", "Idempotency-Key": "1"}
    assert gm.ask("POST", "inputs", gzip.compress(b" " * 200_000), headers).status == 413


@pytest.mark.parametrize(
    ("method", "path", "status", "cause"),
    [
        ("POST", "inputs", 400, "Idempotency-Key"),
        ("GET", "inputs", 405, "Method Not Allowed"),
        ("GET", "nothing", 404, "/api/v1/nothing"),
        ("GET", "pages/missing", 404, "No such page."),
        ("GET", "pictures/pruned", 404, "not kept"),
        ("GET", "rolls?limit=0", 400, "limit"),
        ("GET", f"rolls?before={'9' * 30}", 400, "before"),
        ("GET", "events?state=perhaps", 400, "state"),
    ],
)
def test_a_wrong_request_names_its_cause(gm, method, path, status, cause):
    reply = gm.ask(method, path, {"type": "undo"} if method == "POST" else None)
    assert reply.status == status
    assert cause in reply.json["error"]


def test_a_note_does_not_repeat_the_headline(watcher, client):
    facts = {"pushed": True, "out_of_ammo": True}
    client.tell([roll(1, headline="1 success, pushed", facts=facts)])
    assert watcher.get("rolls").json["rolls"][0]["notes"] == ["out of ammo"]


def test_rolls_come_newest_first_with_their_pictures(gm, watcher, client):
    facts = {"pushed": True, "dry": False, "panic": {"total": 8, "result": "Tremble", "more": None}}
    client.tell([roll(1), roll(2, secret=True), roll(3, picture="kept", facts=facts)])
    rolls = watcher.get("rolls").json["rolls"]
    assert [each["id"] for each in rolls] == [3, 1]
    assert rolls[0]["notes"] == ["pushed", "Panic: Tremble (8)"]
    assert watcher.get(f"pictures/{rolls[0]['picture']}").body == b"a jpeg"
    assert [each["id"] for each in gm.get("rolls?before=3&limit=1").json["rolls"]] == [2]
