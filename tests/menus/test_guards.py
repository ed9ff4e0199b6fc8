"""Who may do what in the tray's menus, and what a late or repeated tap does."""

import csv
import json
import shutil

import pytest

from appliance.games.game import Refusal
from appliance.games.roles import GM, KIOSK
from appliance.menus.downloads import board_files
from appliance.store.errors import StoreError
from appliance.table.history.journal import Transaction
from appliance.table.inputs import Act
from tests.support.felt import die
from tests.support.storage import full_disk
from vision.dice import Doubt

ACCEPT, RESTORE = "tray/backups/accept-stick", "tray/backups/restore"


def tap_as_seen_now(tray, action, **entries):
    act = Act(action=action, entries=entries, seen=tray.view(GM).seen)
    return lambda: tray.send(act, GM)


def backed_up(tray):
    return tray.harness.store.maintenance.back_up().backup


def ids(tray):
    return [line["id"] for line in tray.log()]


def test_a_stick_is_accepted_once_by_touch_and_can_be_forgotten(tray, stick):
    tray.throw(base=[6])
    tray.act("tray/backups/make")
    assert ("not accepted" in tray.view().notice.text, list(stick.iterdir())) == (True, [])
    tray.tap("Menu", "Backups", "Accept stick", "Accept")
    assert len(list(stick.rglob("*.zip"))) == 1
    tray.tap("Forget sticks", "Forget")
    tray.act("tray/backups/make")
    assert len(list(stick.rglob("*.zip"))) == 1


@pytest.mark.parametrize(
    "action",
    [ACCEPT, RESTORE, "tray/backups/move-on", "tray/transfers/export", "tray/transfers/import"],
)
def test_players_cannot_do_it_while_the_gm_has_a_phone(tray, stick, action):
    plugging = tray.harness.store.maintenance.sticks[0].plugging
    with pytest.raises(Refusal, match="Only the GM"):
        tray.act(action, KIOSK, stick=plugging)
    with pytest.raises(Refusal, match="Only the GM"):
        tray.client.page("tray/transfers", KIOSK)
    assert list(stick.iterdir()) == []


def test_a_late_accept_does_not_reach_the_next_stick(tray, stick):
    maintenance = tray.harness.store.maintenance
    plugging = maintenance.sticks[0].plugging
    accept = tap_as_seen_now(tray, ACCEPT, stick=plugging)
    shutil.rmtree(stick)
    maintenance.do_round()
    stick.mkdir()
    maintenance.do_round()
    with pytest.raises(Refusal, match="pulled out"):
        accept()
    with pytest.raises(StoreError, match="pulled out"):
        maintenance.accept(plugging)
    assert list(stick.iterdir()) == []


def test_a_repeated_restore_does_not_take_back_later_rolls(tray):
    tray.throw(base=[6])
    backup = backed_up(tray)
    tray.throw(base=[2, 2])
    restore = tap_as_seen_now(tray, RESTORE, backup=str(backup.path))
    restore()
    tray.throw(base=[3, 3, 3])
    with pytest.raises(Refusal, match="has changed"):
        restore()
    assert ids(tray) == [1, 3]


@pytest.mark.parametrize(
    ("action", "entries"),
    [
        ("tray/campaigns/new", {"name": "Late"}),
        ("tray/campaigns/switch", {"campaign": "campaign"}),
        ("tray/game/play", {"game": "zerospace"}),
    ],
)
def test_a_tap_from_before_a_change_of_campaign_is_refused(tray, action, entries):
    late = tap_as_seen_now(tray, action, **entries)
    tray.act("tray/campaigns/new", name="Other")
    with pytest.raises(Refusal, match="Another campaign"):
        late()
    assert (tray.view().campaign, len(tray.harness.store.campaigns)) == ("Other", 2)


def test_a_double_tap_imports_once(tray, stick):
    actor = {"name": "Zoë", "type": "character", "system": {}, "items": []}
    (stick / "actor.json").write_text(json.dumps(actor))
    tray.harness.store.maintenance.visit_sticks()
    tap = tap_as_seen_now(tray, "tray/transfers/import", file=str(stick / "actor.json"))
    tap()
    with pytest.raises(Refusal, match="has changed"):
        tap()
    assert len(tray.client.characters()) == 1


def test_the_log_is_renamed_by_a_restore_or_a_switch_and_by_nothing_else(tray):
    first = tray.view().log_id
    tray.throw(base=[6])
    backup = backed_up(tray)
    tray.act("tray/campaigns/rename", campaign="campaign", name="Season 1")
    tray.act("tray/campaigns/switch", campaign="campaign")
    assert tray.view().log_id == first
    tray.act(RESTORE, backup=str(backup.path))
    restored = tray.view().log_id
    tray.act("tray/campaigns/new", name="Other")
    assert len({first, restored, tray.view().log_id}) == 3


@pytest.mark.parametrize("doubt", [None, Doubt.COCKED])
def test_no_roll_id_is_used_twice_over_a_restore(tray, doubt):
    announced = []
    tray.client.listen(lambda new, *_: announced.extend(roll.id for roll in new))
    tray.throw(base=[6, die(2, doubt=doubt)])
    backup = backed_up(tray)
    tray.throw(base=[2, 3, 4])
    tray.throw(base=[5])
    tray.act(RESTORE, backup=str(backup.path))
    tray.throw(base=[4, 4, 4, 4])
    assert (announced, ids(tray)) == ([1, 2, 3, 4], [1, 4])


def test_downloads_hold_the_rolls_that_a_full_disk_refused(tray):
    files = {file.label: file for file in board_files(tray.harness.menus)}
    tray.throw(base=[6])
    assert tray.view().stored
    with full_disk():
        tray.throw(base=[2, 3])
        stored = tray.view().stored
        sheet, lines = (files[label].make()[1] for label in ("Rolls (CSV)", "Rolls (JSON)"))
        with pytest.raises(Refusal, match="would lack"):
            files["Backup of everything"].make()
    assert (stored, json.loads(lines)["rolls"]) == (False, tray.log())
    assert [row["id"] for row in csv.DictReader(sheet.decode("utf-8-sig").splitlines())] == [
        "1",
        "2",
    ]
    tray.harness.store.refresh()
    tray.client.refresh()
    assert tray.view().stored


def test_rolls_that_no_file_took_are_set_aside_when_the_campaign_is_left(tray):
    tray.play("a-game-to-come")
    tray.throw(base=[6])
    shown = tray.log()
    tray.act("tray/campaigns/new", name="Other", game="zero-engine")
    (rescued,) = tray.harness.store.folder.set_aside.glob("*.json")
    assert json.loads(rescued.read_bytes())["rolls"] == shown
    assert "1 roll of Campaign" in tray.harness.store.left_unstored


def test_a_secret_roll_is_in_the_gms_download_and_not_in_an_export_to_a_stick(tray, stick):
    tray.throw(base=[6])
    tray.throw(base=[2, 3])
    journal = tray.harness.store.journal
    hidden = journal.rolls(1)[0].replace(secret=True)
    journal.append(Transaction(seq=9, at=0.0, game="other", input={}, rolls=(hidden,)))
    tray.tap("Menu", "Backups", "Accept stick", "Accept")
    tray.act("tray/transfers/export")
    download = next(each for each in board_files(tray.harness.menus) if "JSON" in each.label)
    files = (download.make()[1], next(stick.rglob("*rolls.json")).read_bytes())
    assert [len(json.loads(file)["rolls"]) for file in files] == [2, 1]
