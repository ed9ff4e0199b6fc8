"""A campaign is known by its identity, whatever its name or its file's."""

import shutil
import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path

import pytest

from appliance.cli import main
from appliance.store import campaigns
from appliance.store.backups import backups
from appliance.store.backups.rotation import KEEP_NEWEST
from appliance.store.folder import DataFolder
from appliance.store.store import Store
from tests.support.storage import play, roll_ids

OLD_BACKUP = Path(__file__).parent / "format-1" / "backup.zip"


@pytest.fixture
def foreign(tmp_path):
    """A backup of another tray's first campaign."""
    with Store(DataFolder(tmp_path / "tray A"), list) as other:
        play(other, 3)
        return other.maintenance.back_up().backup


@pytest.fixture
def old_folder(folder):
    """A data folder as the first release left it, with one backup."""
    with zipfile.ZipFile(OLD_BACKUP) as backup:
        backup.extractall(folder.root)
    folder.backups.mkdir()
    shutil.copy(OLD_BACKUP, folder.backups / "zerotray-2025-03-14-abcdef-0001.zip")
    return folder


def listed(store):
    return {each.name: each.rolls for each in campaigns.list_campaigns(store.folder)}


@pytest.mark.parametrize(
    ("name", "rolls", "after"),
    [
        ("Tuesday Group", 2, {"Tuesday Group": 2, "Campaign": 3}),
        ("Tuesday Group", 0, {"Tuesday Group": 0, "Campaign": 3}),
        ("Campaign", 2, {"Campaign": 2, "Campaign (2)": 3}),
        ("Campaign", 0, {"Campaign": 3}),
    ],
)
def test_a_restore_removes_no_unrelated_campaign(store, foreign, name, rolls, after):
    store.rename(store.campaign, name)
    play(store, rolls)
    for _ in range(2):
        store.restore(foreign)
        assert (listed(store), roll_ids(store), store.faults) == (after, [1, 2, 3], ())


def test_an_empty_campaign_in_a_backup_replaces_nothing(store, tmp_path):
    with Store(DataFolder(tmp_path / "tray A"), list) as other:
        empty = other.maintenance.back_up().backup
    play(store, 2)
    store.restore(empty)
    assert listed(store) == {"Campaign": 2}


def test_a_restore_finds_its_campaign_under_another_name(store):
    play(store, 1)
    backup, identity = store.maintenance.back_up().backup, store.journal.about.id
    store.rename(store.campaign, "Season 1")
    play(store, 1)
    store.restore(backup)
    assert (listed(store), store.journal.load("zero-engine").campaign) == (
        {"Campaign": 1},
        identity,
    )


def test_an_old_backup_goes_onto_its_own_campaign_after_the_upgrade(old_folder):
    with Store(old_folder, list) as store:
        before, ids = listed(store), roll_ids(store)
        store.rename(store.campaign, "Renamed")
        play(store, 2)
        last = roll_ids(store)[-1]
        assert store.faults == ()
        store.restore(backups.open_backup(OLD_BACKUP))
        assert (listed(store), roll_ids(store), store.faults) == (before, ids, ())
        play(store, 1)
        assert roll_ids(store)[-1] == last + 1


def test_an_old_backup_goes_beside_an_unrelated_campaign(store):
    play(store, 2)
    store.restore(backups.open_backup(OLD_BACKUP))
    assert (listed(store)["Campaign"], store.journal.name) == (2, "Zoë's season")


def test_an_old_campaign_that_is_behind_its_old_backup_is_a_fault(old_folder):
    (path,) = old_folder.campaigns.glob("*.sqlite")
    with closing(sqlite3.connect(path)) as db:
        db.executescript(
            "DROP TRIGGER never_deleted;"
            "DELETE FROM transactions WHERE seq = (SELECT max(seq) FROM transactions)"
        )
    with Store(old_folder, list) as store:
        assert "lost rolls" in store.faults[0]


def test_old_backups_are_rotated_only_once_newer_ones_hold_them(old_folder, monkeypatch):
    monkeypatch.setattr("appliance.store.backups.rotation.KEEP_DAYS", 1)
    (old,) = old_folder.backups.iterdir()
    unreadable = old.with_name("zerotray-2025-03-14-abcdef-0000.zip")
    with zipfile.ZipFile(old) as source, zipfile.ZipFile(unreadable, "w") as target:
        for name in source.namelist():
            target.writestr(name, b"worn" if name.endswith(".sqlite") else source.read(name))
    with Store(old_folder, list) as store:
        play(store, 1)
        for _ in range(KEEP_NEWEST):
            store.maintenance.back_up()
    assert (old.exists(), unreadable.exists()) == (False, True)


def test_a_name_means_the_campaign_that_has_it_now(tmp_path, capsys):
    for words in (
        ["new", "Alpha"],
        ["rename", "Alpha", "Old alpha"],
        ["new", "Alpha"],
        ["switch", "old alpha"],
        ["switch", "alpha"],
    ):
        assert main(["campaign", *words, "--data", str(tmp_path)]) == 0
    said = capsys.readouterr().out.splitlines()
    assert said[-2:] == ["Now playing Old alpha", "Now playing Alpha"]
