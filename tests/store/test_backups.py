import os
import shutil
import zipfile
from datetime import UTC, datetime, timedelta
from pathlib import Path, PureWindowsPath

import pytest

from appliance.store import campaigns
from appliance.store.backups import backups, rotation
from appliance.store.backups.archive import Backup, Manifest
from appliance.store.backups.maintenance import SECONDS_BETWEEN_BACKUPS, Maintenance
from appliance.store.backups.rotation import KEEP_NEWEST, outdated
from appliance.store.backups.sticks import BACKUPS_FOLDER, accept, mounted_sticks
from appliance.store.errors import StoreError
from appliance.store.folder import DataFolder
from appliance.store.store import Store
from tests.support.storage import every_file, play, roll_ids, with_a_set
from tests.support.systems import ON_WINDOWS


@pytest.fixture
def later(store, sticks):
    """Lets ten minutes pass, and does the maintenance that is then due."""
    now = [0.0]
    store.maintenance = Maintenance(
        store.folder, lambda: store.settings.storage, lambda: sticks, lambda: now[0]
    )

    def later(seconds=SECONDS_BETWEEN_BACKUPS):
        now[0] += seconds
        store.refresh()
        store.maintenance.do_round()

    return later


@pytest.fixture
def stick(folder, sticks, tmp_path):
    sticks.append(tmp_path / "STICK")
    accept(folder, sticks[0])
    return sticks[0]


def numbers(found):
    return [backup.number for backup in found]


def test_backups_follow_play_and_an_idle_tray_writes_nothing(store, later, stick):
    later()
    assert store.maintenance.on_card == ()
    play(store, 1)
    later()
    play(store, 1)
    later(seconds=60)
    assert numbers(store.maintenance.on_card) == [1]
    later()
    assert numbers(store.maintenance.on_card) == numbers(store.maintenance.on_sticks) == [2, 1]

    before = every_file(stick.parent)
    for _ in range(5):
        later()
    assert every_file(stick.parent) == before


def test_a_stick_that_is_plugged_in_gets_the_last_roll(store, later, sticks, tmp_path):
    play(store, 1)
    later()
    play(store, 1)
    accept(store.folder, tmp_path)
    sticks.append(tmp_path)
    later(seconds=3)
    assert "(2 rolls)" in store.maintenance.on_sticks[0].contents


def test_stopping_backs_up_the_last_minutes(folder):
    with Store(folder, list) as store:
        store.start_maintenance()
        play(store, 2)
    assert "Campaign (2 rolls)" in backups.list_backups(folder.backups)[0].contents


def test_everything_comes_back_on_a_fresh_card(store, later, stick, tmp_path):
    play(store, 2)
    store.switch_to(campaigns.create(store.folder, "=Zoë's «night»", "zerospace"))
    play(store, 3)
    store.change_lessons(with_a_set)
    store.change_settings({"stress_colour": "red"})
    store.folder.house_rules.write_text("# ours")
    store.folder.board.write_text("tokens")
    later()

    with Store(DataFolder(tmp_path / "fresh"), lambda: [stick]) as fresh:
        fresh.maintenance.do_round()
        fresh.restore(fresh.maintenance.on_sticks[0])
        assert (fresh.journal.name, fresh.journal.game) == ("=Zoë's «night»", "zerospace")
        assert (roll_ids(fresh), [c.rolls for c in fresh.campaigns]) == ([1, 2, 3], [2, 3])
        assert (fresh.lessons, fresh.settings) == (store.lessons, store.settings)
        assert fresh.folder.house_rules.read_text() == "# ours"
        assert not fresh.folder.board.exists()


def test_a_fresh_card_never_rotates_an_old_cards_backups_off_the_stick(store, stick, tmp_path):
    play(store, 1)
    precious = stick / BACKUPS_FOLDER / store.maintenance.back_up().backup.path.name
    with Store(DataFolder(tmp_path / "fresh"), lambda: [stick]) as fresh:
        accept(fresh.folder, stick)
        for _ in range(KEEP_NEWEST + 3):
            fresh.maintenance.back_up()
        assert len(fresh.maintenance.on_card) in (
            KEEP_NEWEST,
            KEEP_NEWEST + 1,
        )  # Midnight may pass.
        assert len(fresh.maintenance.on_sticks) == len(fresh.maintenance.on_card) + 1
    assert precious.exists()


def test_rotation_keeps_the_newest_and_the_end_of_each_recent_evening():
    start = datetime(2025, 1, 1, 19, tzinfo=UTC)
    times = [start + timedelta(weeks=week, minutes=10 * n) for week in range(10) for n in range(10)]
    made = [Backup(Path(), Manifest(made=at, members={}), "t", n) for n, at in enumerate(times, 1)]
    kept = set(range(1, 101)) - set(numbers(outdated(made[::-1])))
    assert kept == {30, 40, 50, 60, 70, 80, 90, 95, 96, 97, 98, 99, 100}


def test_a_restore_can_be_taken_back(store):
    play(store, 1)
    old = store.maintenance.back_up().backup
    play(store, 2)
    store.restore(old)
    assert roll_ids(store) == [1]
    store.restore(store.maintenance.on_card[0])
    assert roll_ids(store) == [1, 2, 3]


def test_damage_never_pushes_the_last_good_copy_out_of_the_backups(folder):
    with Store(folder, list) as store:
        play(store, 3)
        store.change_lessons(with_a_set)
        store.maintenance.back_up()
    store.journal.path.write_bytes(b"damaged")
    folder.lessons.write_text("{")
    with Store(folder, list) as store:
        for _ in range(KEEP_NEWEST + 2):
            play(store, 1)
            store.maintenance.back_up()
        assert len(store.damage) == 2
        for member in store.damage:
            store.restore(store.backup_for(member))
        assert (roll_ids(store), len(store.lessons.sets), store.faults) == ([1, 2, 3], 1, ())


def test_the_backups_check_finds_damage_that_play_has_not_met(folder):
    with Store(folder, list) as store:
        play(store, 3)
        store.maintenance.back_up()
    path = store.journal.path
    path.write_bytes(b', "id"# 1,'.join(path.read_bytes().rsplit(b', "id": 1,', 1)))
    with Store(folder, list) as store:
        play(store, 1)
        assert store.faults == ()
        store.maintenance.back_up_if_changed()
        assert store.faults == ("Part of the campaign's file is damaged. See Menu, Backups.",)


def test_windows_names_a_backups_files_as_every_other_system_does():
    folder = DataFolder(PureWindowsPath("C:/data"))
    assert folder.member(folder.campaigns / "one.sqlite") == "campaigns/one.sqlite"


def repacked(path, change):
    with zipfile.ZipFile(path) as old:
        members = {name: old.read(name) for name in old.namelist()}
    with zipfile.ZipFile(path, "w") as new:
        for name, content in change(members).items():
            new.writestr(name, content)


def in_manifest(old, new):
    return lambda members: members | {"manifest.json": members["manifest.json"].replace(old, new)}


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda members: {"notes.txt": b""}, "not a zerotray backup"),
        (lambda members: members | {"campaigns/campaign.sqlite": b"x" * 999}, "is damaged"),
        (lambda members: members | {"lessons.json": b'{"version": 2}'}, "newer zerotray"),
        (in_manifest(b'"version": 2', b'"version": 3'), "newer zerotray"),
        (in_manifest(b"lessons.json", b"../lessons.json"), "which no backup holds"),
        pytest.param(
            in_manifest(b"campaigns/", rb"campaigns/a\\..\\..\\..\\"),
            "which no backup holds",
            marks=pytest.mark.skipif(not ON_WINDOWS, reason="only there is it a path"),
        ),
    ],
)
def test_a_bad_backup_changes_nothing(store, change, cause):
    play(store, 1)
    store.change_lessons(with_a_set)
    path = store.maintenance.back_up().backup.path
    repacked(path, change)
    play(store, 1)
    before = every_file(store.folder.root)
    with pytest.raises(StoreError, match=cause):
        store.restore(backups.open_backup(path))
    assert every_file(store.folder.root) == before


def test_a_stick_that_refuses_is_a_fault_until_it_is_pulled(
    store, later, sticks, stick, monkeypatch
):
    monkeypatch.setattr(shutil, "copyfile", lambda source, target: target.write_bytes(b"PK"))
    play(store, 1)
    later()
    assert "USB stick STICK" in store.faults[0]
    sticks.clear()
    later(seconds=3)
    assert store.faults == ()


def test_sticks_are_left_alone_when_the_settings_say_so(store, later, stick):
    store.change_settings({"storage.usb_backups": False})
    play(store, 1)
    later()
    assert (len(store.maintenance.on_card), list(stick.rglob("*.zip"))) == (1, [])


def test_a_folder_that_a_stick_left_behind_is_no_stick(tmp_path, monkeypatch):
    gone, there = (tmp_path / "media/zerotray" / name for name in ("sda1", "sdb1"))
    for path in (gone, there):
        path.mkdir(parents=True)
    monkeypatch.setattr(os.path, "ismount", lambda path: path == there)
    assert mounted_sticks(tmp_path) == [there]


def test_a_stick_lists_backups_by_number_whatever_the_clock_said(store, stick):
    for year in (2031, 1970, 2029):
        play(store, 1)
        path = store.maintenance.back_up().backup.path
        made = backups.open_backup(path).manifest.made
        repacked(
            stick / BACKUPS_FOLDER / path.name, in_manifest(b'"%d-' % made.year, b'"%d-' % year)
        )
    newest = stick / BACKUPS_FOLDER / path.name
    newest.rename(stick / f"{newest.stem} (1).zip")  # As a browser names a second download.
    assert numbers(backups.on_stick(stick)) == [3, 2, 1]


def test_a_stick_that_was_never_accepted_is_not_written_to(store, later, sticks, tmp_path):
    play(store, 1)
    used_before = tmp_path / "STICK"
    accept(DataFolder(tmp_path / "another tray"), used_before)
    shutil.copy(store.maintenance.back_up().backup.path, used_before / BACKUPS_FOLDER)
    before = every_file(used_before)
    sticks.append(used_before)
    play(store, 1)
    later()
    assert (every_file(used_before), store.maintenance.accepted_sticks()) == (before, [])
    assert numbers(store.maintenance.on_sticks) == [1]


def test_another_stick_in_the_same_socket_is_not_written_to(store, later, stick):
    play(store, 1)
    later()
    shutil.rmtree(stick)
    stick.mkdir()
    store.maintenance.back_up()
    assert list(stick.iterdir()) == []


def test_an_unreadable_backup_is_neither_overwritten_nor_deleted(store):
    play(store, 1)
    store.maintenance.back_up()
    spoilt = store.maintenance.back_up().backup.path
    spoilt.write_bytes(b"half a zip")
    for _ in range(KEEP_NEWEST + 1):
        store.maintenance.back_up()
    assert spoilt.read_bytes() == b"half a zip"


def test_a_huge_file_does_not_stop_the_campaigns_backup(store):
    play(store, 1)
    with store.folder.house_rules.open("wb") as file:
        file.truncate(3 * 10**9)
    made = store.maintenance.back_up()
    assert made.backup.contents == "Campaign (1 roll)"
    assert "larger than" in made.problems["house-rules.toml"]


def test_an_old_backup_outlives_newer_ones_that_have_rotted(store):
    made = []
    for _ in range(2):
        play(store, 1)
        made.insert(0, store.maintenance.back_up().backup)
    newer, older = made
    assert rotation.redundant([older], made) == [older]
    whole = bytearray(newer.path.read_bytes())
    whole[200:220] = bytes(20)
    newer.path.write_bytes(whole)
    assert rotation.redundant([older], made) == []
