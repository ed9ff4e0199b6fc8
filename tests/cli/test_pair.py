import json
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from appliance.board.database import BoardDatabase
from appliance.board.server import Board
from appliance.cli import main
from tests.board.phone import Phone, until
from tests.board.scripted import ScriptedTable
from tests.support.systems import ON_WINDOWS


@pytest.fixture
def pair(tmp_path, capsys):
    def run(*flags):
        assert main(["pair", "--json", "--data", str(tmp_path), *flags]) == 0
        return json.loads(capsys.readouterr().out)

    return run


@pytest.fixture
def board(tmp_path):
    database = tmp_path / "board.sqlite"
    with Board(
        ScriptedTable(), database, host="127.0.0.1", port=0, announce=print_nothing
    ) as board:
        until(lambda: board.codes().table)
        yield board


def print_nothing(*_):
    pass


def test_before_any_kiosk_it_makes_private_tokens_that_last(pair, tmp_path):
    (tmp_path / "settings.toml").write_text('[board]\nhost = "127.0.0.1"\nport = 9123\n')
    links = pair()
    assert links == pair()
    assert links["gm"]["token"] != links["table"]["token"]
    assert links.pop("bridge")["url"] == "http://127.0.0.1:9123"
    for link in links.values():
        assert len(link["token"]) == 32
        assert link["url"] == f"http://127.0.0.1:9123/#token={link['token']}"
    assert ON_WINDOWS or (tmp_path / "board.sqlite").stat().st_mode & 0o777 == 0o600


def test_beside_a_kiosk_it_prints_what_the_codes_hold(pair, board):
    links, codes = pair(), board.codes()
    assert (links["gm"]["url"], links["table"]["url"]) == (codes.gm, codes.table)


def test_revoking_reaches_a_running_board(pair, board):
    before = pair()
    gm = Phone(before["gm"]["url"])
    with gm.listen() as stream:
        after = pair("--revoke", "gm")
        assert stream.next() is None
    assert gm.get("state").status == 401
    assert board.codes().gm == after["gm"]["url"]
    assert after["table"] == before["table"]


def test_all_who_come_first_at_once_get_the_same_tokens(tmp_path):
    with ThreadPoolExecutor(4) as pool:
        first, *others = pool.map(
            lambda _: BoardDatabase(tmp_path / "new" / "v").tokens(), range(4)
        )
    assert others == [first] * 3


def test_a_damaged_file_is_set_aside(pair, tmp_path):
    (tmp_path / "board.sqlite").write_bytes(b"not a database" * 20)
    assert pair()["gm"]["token"]
    (kept,) = tmp_path.glob("board.sqlite.damaged-*")
    assert kept.read_bytes() == b"not a database" * 20


def test_links_of_an_earlier_release_still_work(pair, tmp_path):
    with closing(sqlite3.connect(tmp_path / "board.sqlite")) as db:
        db.executescript(
            "CREATE TABLE tokens (seat TEXT PRIMARY KEY, token TEXT NOT NULL);"
            "INSERT INTO tokens VALUES ('gm', 'old gm'), ('watcher', 'old table');"
            "PRAGMA user_version = 1;"
        )
    links = pair()
    assert (links["gm"]["token"], links["table"]["token"]) == ("old gm", "old table")
    assert pair() == links


def test_the_bridges_token_is_revoked_alone(pair):
    before, after = pair(), pair("--revoke", "bridge")
    assert [name for name in before if before[name] != after[name]] == ["bridge"]


def test_a_newer_file_is_refused_untouched(tmp_path, capsys):
    path = tmp_path / "board.sqlite"
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA user_version = 99")
    before = path.read_bytes()
    assert main(["pair", "--data", str(tmp_path)]) == 2
    assert "board.sqlite is from a newer zerotray" in capsys.readouterr().err
    assert path.read_bytes() == before
