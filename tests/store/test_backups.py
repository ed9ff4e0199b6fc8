import os
import shutil
import zipfile
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from appliance.store import backups, campaigns
from appliance.store.archive import Backup, Manifest
from appliance.store.chores import SECONDS_BETWEEN_BACKUPS, Chores
from appliance.store.errors import StoreError
from appliance.store.folder import DataFolder
from appliance.store.rotation import KEEP_NEWEST, outdated
from appliance.store.shelf import Shelf
from appliance.store.sticks import BACKUPS_FOLDER, accept, mounted_sticks
from tests.support.storage import every_file, play, roll_ids, with_a_set


@pytest.fixture
def later(shelf, sticks):
    """Lets ten minutes pass, and does the chores that are then due."""
    now = [0.0]
    shelf.chores = Chores(
        shelf.folder, lambda: shelf.settings.storage, lambda: sticks, lambda: now[0]
    )

    def later(seconds=SECONDS_BETWEEN_BACKUPS):
        now[0] += seconds
        shelf.refresh()
        shelf.chores.do_round()

    return later


@pytest.fixture
def stick(folder, sticks, tmp_path):
    sticks.append(tmp_path / "STICK")
    accept(folder, sticks[0])
    return sticks[0]


def numbers(found):
    return [backup.number for backup in found]


def test_backups_follow_play_and_an_idle_tray_writes_nothing(shelf, later, stick):
    later()
    assert shelf.chores.on_card == ()
    play(shelf, 1)
    later()
    play(shelf, 1)
    later(seconds=60)
    assert numbers(shelf.chores.on_card) == [1]
    later()
    assert numbers(shelf.chores.on_card) == numbers(shelf.chores.on_sticks) == [2, 1]

    before = every_file(stick.parent)
    for _ in range(5):
        later()
    assert every_file(stick.parent) == before


def test_a_stick_that_is_plugged_in_gets_the_last_roll(shelf, later, sticks, tmp_path):
    play(shelf, 1)
    later()
    play(shelf, 1)
    accept(shelf.folder, tmp_path)
    sticks.append(tmp_path)
    later(seconds=3)
    assert "(2 rolls)" in shelf.chores.on_sticks[0].contents


def test_stopping_backs_up_the_last_minutes(folder):
    with Shelf(folder, list) as shelf:
        shelf.start_chores()
        play(shelf, 2)
    assert "Campaign (2 rolls)" in backups.list_backups(folder.backups)[0].contents


def test_everything_comes_back_on_a_fresh_card(shelf, later, stick, tmp_path):
    play(shelf, 2)
    shelf.switch_to(campaigns.create(shelf.folder, "=Zoë's «night»", "zerospace"))
    play(shelf, 3)
    shelf.change_lessons(with_a_set)
    shelf.change_settings({"stress_colour": "red"})
    shelf.folder.house_rules.write_text("# ours")
    shelf.folder.board.write_text("tokens")
    later()

    with Shelf(DataFolder(tmp_path / "fresh"), lambda: [stick]) as fresh:
        fresh.chores.do_round()
        fresh.restore(fresh.chores.on_sticks[0])
        assert (fresh.journal.name, fresh.journal.game) == ("=Zoë's «night»", "zerospace")
        assert (roll_ids(fresh), [c.rolls for c in fresh.campaigns]) == ([1, 2, 3], [2, 3])
        assert (fresh.lessons, fresh.settings) == (shelf.lessons, shelf.settings)
        assert fresh.folder.house_rules.read_text() == "# ours"
        assert not fresh.folder.board.exists()


def test_a_fresh_card_never_rotates_an_old_cards_backups_off_the_stick(shelf, stick, tmp_path):
    play(shelf, 1)
    precious = stick / BACKUPS_FOLDER / shelf.chores.back_up().backup.path.name
    with Shelf(DataFolder(tmp_path / "fresh"), lambda: [stick]) as fresh:
        accept(fresh.folder, stick)
        for _ in range(KEEP_NEWEST + 3):
            fresh.chores.back_up()
        assert len(fresh.chores.on_card) in (KEEP_NEWEST, KEEP_NEWEST + 1)  # Midnight may pass.
        assert len(fresh.chores.on_sticks) == len(fresh.chores.on_card) + 1
    assert precious.exists()


def test_rotation_keeps_the_newest_and_the_end_of_each_recent_evening():
    start = datetime(2025, 1, 1, 19, tzinfo=UTC)
    times = [start + timedelta(weeks=week, minutes=10 * n) for week in range(10) for n in range(10)]
    made = [Backup(Path(), Manifest(made=at, members={}), "t", n) for n, at in enumerate(times, 1)]
    kept = set(range(1, 101)) - set(numbers(outdated(made[::-1])))
    assert kept == {30, 40, 50, 60, 70, 80, 90, 95, 96, 97, 98, 99, 100}


def test_a_restore_can_be_taken_back(shelf):
    play(shelf, 1)
    old = shelf.chores.back_up().backup
    play(shelf, 2)
    shelf.restore(old)
    assert roll_ids(shelf) == [1]
    shelf.restore(shelf.chores.on_card[0])
    assert roll_ids(shelf) == [1, 2, 3]


def test_damage_never_pushes_the_last_good_copy_out_of_the_backups(folder):
    with Shelf(folder, list) as shelf:
        play(shelf, 3)
        shelf.change_lessons(with_a_set)
        shelf.chores.back_up()
    shelf.journal.path.write_bytes(b"damaged")
    folder.lessons.write_text("{")
    with Shelf(folder, list) as shelf:
        for _ in range(KEEP_NEWEST + 2):
            play(shelf, 1)
            shelf.chores.back_up()
        assert len(shelf.damage) == 2
        for member in shelf.damage:
            shelf.restore(shelf.backup_for(member))
        assert (roll_ids(shelf), len(shelf.lessons.sets), shelf.faults) == ([1, 2, 3], 1, ())


def test_the_backups_check_finds_damage_that_play_has_not_met(folder):
    with Shelf(folder, list) as shelf:
        play(shelf, 3)
        shelf.chores.back_up()
    path = shelf.journal.path
    path.write_bytes(b'{"id"#1'.join(path.read_bytes().rsplit(b'{"id":1', 1)))
    with Shelf(folder, list) as shelf:
        play(shelf, 1)
        assert shelf.faults == ()
        shelf.chores.back_up_if_changed()
        assert shelf.faults == ("Part of the campaign's file is damaged. See Menu, Backups.",)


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
    ],
)
def test_a_bad_backup_changes_nothing(shelf, change, cause):
    play(shelf, 1)
    shelf.change_lessons(with_a_set)
    path = shelf.chores.back_up().backup.path
    repacked(path, change)
    play(shelf, 1)
    before = every_file(shelf.folder.root)
    with pytest.raises(StoreError, match=cause):
        shelf.restore(backups.open_backup(path))
    assert every_file(shelf.folder.root) == before


def test_a_stick_that_refuses_is_a_fault_until_it_is_pulled(
    shelf, later, sticks, stick, monkeypatch
):
    monkeypatch.setattr(shutil, "copyfile", lambda source, target: target.write_bytes(b"PK"))
    play(shelf, 1)
    later()
    assert "USB stick STICK" in shelf.faults[0]
    sticks.clear()
    later(seconds=3)
    assert shelf.faults == ()


def test_sticks_are_left_alone_when_the_settings_say_so(shelf, later, stick):
    shelf.change_settings({"storage.usb_backups": False})
    play(shelf, 1)
    later()
    assert (len(shelf.chores.on_card), list(stick.rglob("*.zip"))) == (1, [])


def test_a_folder_that_a_stick_left_behind_is_no_stick(tmp_path, monkeypatch):
    gone, there = (tmp_path / "media/zerotray" / name for name in ("sda1", "sdb1"))
    for path in (gone, there):
        path.mkdir(parents=True)
    monkeypatch.setattr(os.path, "ismount", lambda path: path == there)
    assert mounted_sticks(tmp_path) == [there]


def test_a_stick_lists_backups_by_number_whatever_the_clock_said(shelf, stick):
    for year in (2031, 1970, 2029):
        play(shelf, 1)
        path = shelf.chores.back_up().backup.path
        made = backups.open_backup(path).manifest.made
        repacked(
            stick / BACKUPS_FOLDER / path.name, in_manifest(b'"%d-' % made.year, b'"%d-' % year)
        )
    newest = stick / BACKUPS_FOLDER / path.name
    newest.rename(stick / f"{newest.stem} (1).zip")  # As a browser names a second download.
    assert numbers(backups.on_stick(stick)) == [3, 2, 1]


def test_a_stick_that_was_never_accepted_is_not_written_to(shelf, later, sticks, tmp_path):
    play(shelf, 1)
    used_before = tmp_path / "STICK"
    accept(DataFolder(tmp_path / "another tray"), used_before)
    shutil.copy(shelf.chores.back_up().backup.path, used_before / BACKUPS_FOLDER)
    before = every_file(used_before)
    sticks.append(used_before)
    play(shelf, 1)
    later()
    assert (every_file(used_before), shelf.chores.accepted_sticks()) == (before, [])
    assert numbers(shelf.chores.on_sticks) == [1]


def test_another_stick_in_the_same_socket_is_not_written_to(shelf, later, stick):
    play(shelf, 1)
    later()
    shutil.rmtree(stick)
    stick.mkdir()
    shelf.chores.back_up()
    assert list(stick.iterdir()) == []


def test_an_unreadable_backup_is_neither_overwritten_nor_deleted(shelf):
    play(shelf, 1)
    shelf.chores.back_up()
    spoilt = shelf.chores.back_up().backup.path
    spoilt.write_bytes(b"half a zip")
    for _ in range(KEEP_NEWEST + 1):
        shelf.chores.back_up()
    assert spoilt.read_bytes() == b"half a zip"


def test_a_huge_file_does_not_stop_the_campaigns_backup(shelf):
    play(shelf, 1)
    with shelf.folder.house_rules.open("wb") as file:
        file.truncate(3 * 10**9)
    made = shelf.chores.back_up()
    assert made.backup.contents == "Campaign (1 roll)"
    assert "larger than" in made.problems["house-rules.toml"]
