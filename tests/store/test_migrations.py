"""An old campaign opens after a rename, and one that cannot be replayed is only a fault."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from appliance.games.roles import GM
from appliance.store import migrations
from appliance.table.history.journal import VERSION
from tests.support.felt import die
from tests.support.squad_at_table import seat_squad
from vision.dice import Doubt


def rewrite(tray, change):
    """Restarts the tray on a journal in whose every entry `change` has replaced some text."""
    path = tray.harness.store.journal.path
    tray.close()
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("DROP TRIGGER never_changed")
        db.create_function("changed", 1, lambda body: change(json.dumps(json.loads(body))))
        for table in ("transactions", "rolls"):
            db.execute(f"UPDATE {table} SET body = changed(body)")
    Path(f"{path}-progress").unlink()
    tray.restart()


def as_version(version, body):
    return body.replace(f'"version": {VERSION}', f'"version": {version}')


def test_there_is_a_step_from_every_earlier_version():
    assert list(migrations.STEPS) == list(range(1, VERSION))


def test_doubts_that_were_stored_as_sentences_come_back_as_codes(tray):
    def as_version_1(body):
        body = body.replace('"doubt": null', '"doubt": ""')
        return as_version(1, body).replace('"doubt": "cocked"', '"doubt": "it is cocked"')

    tray.throw(base=[6, die(2, doubt=Doubt.COCKED)])
    tray.throw(base=[5, 4, die(3, doubt=Doubt.COCKED)])
    before = tray.client.rolls(GM, 9)
    rewrite(tray, as_version_1)
    assert tray.client.rolls(GM, 9) == before
    assert [mark.doubt for mark in tray.view().marks] == [None, None, Doubt.COCKED]
    assert "it is cocked" in tray.view().question.prompt


def test_a_step_carries_a_campaign_over_the_rename_of_an_event(tray, monkeypatch):
    def rename(entry):
        for part in migrations.objects_in(entry):
            if part.get("type") == "enlisted":
                part["type"] = "joined"

    monkeypatch.setitem(migrations.STEPS, VERSION - 1, rename)
    squad = seat_squad(tray)
    rewrite(tray, lambda body: as_version(VERSION - 1, body).replace('"joined"', '"enlisted"'))
    assert tray.view().faults == ()
    assert [each.name for each in tray.client.characters()] == list(squad)


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        (lambda body: body.replace('"joined"', '"enlisted"'), "cannot read"),
        (lambda body: as_version(VERSION + 1, body), "newer zerotray"),
    ],
)
def test_a_campaign_that_cannot_be_replayed_is_a_fault_and_is_left_as_it_is(tray, change, fault):
    seat_squad(tray)
    rewrite(tray, change)
    path = tray.harness.store.journal.path
    before = path.read_bytes()
    tray.throw(base=[6])
    assert fault in tray.view().faults[0]
    assert tray.view().spotlight.figure == "1"
    assert path.read_bytes() == before


def test_no_kind_of_error_in_a_replay_stops_the_start(tray, monkeypatch):
    seat_squad(tray)
    game = type(tray.client._table.history.game)
    monkeypatch.setattr(game, "parse_event", lambda *_: next(iter(())))
    tray.restart()
    assert "cannot read" in tray.view().faults[0]
