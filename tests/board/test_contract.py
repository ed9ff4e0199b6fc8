"""The documented HTTP surface, against `zerotray run` in a process of its own."""

import json
import subprocess
import sys

import pytest

from appliance.cli import main
from tests.board.phone import PATIENCE, Phone, until

ZEROTRAY = [sys.executable, "-c", "from appliance.cli import main; raise SystemExit(main())"]


@pytest.fixture
def lines(tmp_path, capsys):
    def of(command):
        assert main([command, "--json", "--data", str(tmp_path)]) == 0
        return [json.loads(line) for line in capsys.readouterr().out.splitlines()]

    return of


@pytest.fixture
def links(tmp_path, lines):
    """As `zerotray pair` prints them once the kiosk listens."""
    (before,) = lines("pair")
    options = ["--source", "demo", "--host", "127.0.0.1", "--port", "0", "--data", str(tmp_path)]
    with subprocess.Popen([*ZEROTRAY, "run", *options]) as kiosk:
        try:
            until(lambda: lines("pair") != [before], pause=0.2, patience=4 * PATIENCE)
            (links,) = lines("pair")
            assert all(links[name]["token"] == before[name]["token"] for name in ("gm", "table"))
            yield links
        finally:
            kiosk.terminate()


def test_a_roll_and_its_amendment_are_streamed_as_their_lines_of_the_log(links, lines, tmp_path):
    gm, table = Phone(links["gm"]["url"]), Phone(links["table"]["url"])
    for path in ("state", "events"):
        assert table.get(path, {"Authorization": None}).status == 401

    with table.listen() as stream:
        gm.send({"type": "enter", "faces": [{"value": 6}, {"value": 2}]})
        assert stream.next() == ("roll", *lines("log"))
        two = table.get("state").json["marks"][1]
        gm.send({"type": "correct", "die": two["id"], "value": 6})
        assert stream.next() == ("amend", *lines("log"))
    assert lines("log")[0]["base"] == [6, 6]

    files = (path for path in tmp_path.rglob("*") if path.is_file())
    holders = [path.name for path in files if gm.token.encode() in path.read_bytes()]
    assert holders == ["board.sqlite"]
