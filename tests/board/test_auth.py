import logging

import pytest

READING = ["state", "events", "rolls", "pictures/kept", "pages/squad"]
GM_ONLY = [
    ("GET", "links"),
    ("GET", "files"),
    ("GET", "files/squad"),
    ("GET", "pages/tray/menu"),
    ("POST", "files/squad"),
    ("POST", "inputs"),
    ("POST", "form"),
    ("POST", "consent"),
    ("GET", "discord"),
    ("PUT", "discord"),
    ("DELETE", "requests/1"),
    ("DELETE", "links/gm"),
]
ELSEWHERE = {"Origin": "http://elsewhere.invalid"}


@pytest.mark.parametrize("offered", [None, "Bearer", "Bearer wrong", "Bearer é", "Basic abc"])
def test_without_a_valid_token_nothing_is_read_or_changed(gm, offered):
    for method, path in [*(("GET", path) for path in READING), *GM_ONLY]:
        reply = gm.ask(method, path, headers={"Authorization": offered})
        assert (path, reply.status, [*reply.json]) == (path, 401, ["error"])
        assert reply.headers["WWW-Authenticate"] == "Bearer"


def test_a_token_counts_only_in_the_header(gm):
    unsigned = {"Authorization": None, "Cookie": f"token={gm.token}"}
    assert gm.get(f"state?token={gm.token}", unsigned).status == 401
    assert "Set-Cookie" not in gm.get("state").headers


def test_a_table_link_only_watches(watcher, client):
    for method, path in GM_ONLY:
        assert (path, watcher.ask(method, path).status) == (path, 403)
    assert client.sent == []


def test_each_link_sees_what_its_role_may(gm, watcher):
    assert gm.get("state").json["spotlight"]["doing"] == "a secret"
    assert watcher.get("state").json["spotlight"]["doing"] == ""
    assert watcher.get("pages/squad").json["title"] == "squad for watcher"


def test_another_site_cannot_use_the_gms_token(gm, client):
    headers = {**ELSEWHERE, "Idempotency-Key": "1"}
    assert gm.ask("POST", "inputs", {"type": "undo"}, headers).status == 403
    assert gm.get("state", ELSEWHERE).status == 403
    assert client.sent == []
    assert gm.get("state", {"Origin": f"http://127.0.0.1:{gm.port}"}).status == 200


def test_a_virtual_tabletop_may_read_with_the_table_token(watcher):
    def preflight(method):
        asked = {**ELSEWHERE, "Authorization": None, "Access-Control-Request-Method": method}
        return watcher.ask("OPTIONS", "state", headers=asked)

    assert preflight("GET").headers["Access-Control-Allow-Methods"] == "GET"
    assert "Access-Control-Allow-Origin" not in preflight("POST").headers
    assert watcher.get("state", ELSEWHERE).headers["Access-Control-Allow-Origin"] == "*"


def test_the_pages_load_nothing_from_elsewhere_and_cannot_be_framed(gm):
    for path in ("/", "/overlay", "/static/board.js", "/fonts/Tektur-SemiBold.ttf"):
        reply = gm.get(path, {"Authorization": None})
        assert reply.status == 200
        assert "default-src 'self'" in reply.headers["Content-Security-Policy"]
        assert "frame-ancestors 'none'" in reply.headers["Content-Security-Policy"]


def test_tokens_stay_out_of_the_log(caplog, gm, notices):
    caplog.set_level(logging.DEBUG)
    assert gm.get("pages/broken").status == 500
    assert gm.get("state", {"Authorization": f"Bearer {gm.token}{'x' * 9000}"}).status == 400
    assert gm.get(f"state?token={gm.token}").status == 200
    assert "a bug in a page" in caplog.text
    assert gm.token not in caplog.text + str(notices)
