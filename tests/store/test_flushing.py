"""What a power cut would leave. Killing a process cannot show it, as the page cache survives."""

import os
import shutil
import sqlite3
import stat
import zipfile
from pathlib import Path

import pytest

from appliance.store.backups import archive, backups
from appliance.store.backups.sticks import BACKUPS_FOLDER, accept
from appliance.store.errors import StoreError
from appliance.store.files import write_atomically
from appliance.store.store import Store
from tests.support.storage import full_disk, play, with_a_set
from tests.support.systems import ON_WINDOWS

SYNCHRONOUS_FULL = 2


class Disk:
    """Models the page cache: content and names last only once `fsync` has been called on them.

    As on Linux's FAT, a renamed file is empty until it is flushed again.
    """

    def __init__(self, monkeypatch):
        self._contents, self._names = {}, {}
        self._fsync, self._replace = os.fsync, Path.replace
        self.renamed_unflushed = []
        monkeypatch.setattr(os, "fsync", self._flush)
        monkeypatch.setattr(Path, "replace", lambda source, target: self._rename(source, target))

    def after_power_cut(self, path):
        inode = self._names.get(path.parent.stat().st_ino, {}).get(path.name)
        return self._contents.get(inode)

    def _flush(self, handle):
        self._fsync(handle)
        status = os.fstat(handle)
        if stat.S_ISDIR(status.st_mode):
            names = os.listdir(handle)  # noqa: PTH208
            self._names[status.st_ino] = {n: os.stat(n, dir_fd=handle).st_ino for n in names}
        else:
            self._contents[status.st_ino] = os.pread(handle, status.st_size, 0)

    def _rename(self, source, target):
        if self._contents.get(source.stat().st_ino) != source.read_bytes():
            self.renamed_unflushed.append(target)
        self._contents[source.stat().st_ino] = b""
        return self._replace(source, target)


@pytest.fixture
def disk(monkeypatch):
    if ON_WINDOWS:
        pytest.skip("Windows cannot flush a folder")
    return Disk(monkeypatch)


def test_a_small_file_is_flushed_before_it_is_named_and_its_name_after(tmp_path, disk):
    write_atomically(tmp_path / "file", b"content")
    assert (disk.after_power_cut(tmp_path / "file"), disk.renamed_unflushed) == (b"content", [])


def test_settings_lessons_and_backups_outlast_a_power_cut(disk, store, sticks, tmp_path):
    sticks.append(tmp_path / "STICK")
    accept(store.folder, sticks[0])
    play(store, 1)
    store.change_settings({"stress_colour": "red"})
    store.change_lessons(with_a_set)
    backup = store.maintenance.back_up().backup.path
    on_stick = sticks[0] / BACKUPS_FOLDER / backup.name
    for path in (store.folder.settings, store.folder.lessons, backup, on_stick):
        assert disk.after_power_cut(path) == path.read_bytes(), path
    assert disk.after_power_cut(store.journal.path).startswith(b"SQLite")
    assert disk.renamed_unflushed == []


def test_a_backup_that_a_pulled_stick_left_empty_is_copied_again(store, sticks, tmp_path):
    sticks.append(tmp_path / "STICK")
    accept(store.folder, sticks[0])
    play(store, 1)
    backup = store.maintenance.back_up().backup.path
    on_stick = sticks[0] / BACKUPS_FOLDER / backup.name
    on_stick.write_bytes(b"")
    store.maintenance.visit_sticks()
    assert on_stick.read_bytes() == backup.read_bytes()


def test_sqlite_flushes_every_commit_of_a_move(folder, monkeypatch):
    levels = []

    class Watched(sqlite3.Connection):
        def execute(self, sql, *values):
            if sql.startswith("INSERT INTO transactions"):
                levels.append(super().execute("PRAGMA synchronous").fetchone()[0])
            return super().execute(sql, *values)

    def connect(*args, connect=sqlite3.connect, **options):
        db = connect(*args, factory=Watched, **options)
        db.execute("PRAGMA synchronous = NORMAL")  # The default of some builds of SQLite.
        return db

    monkeypatch.setattr(sqlite3, "connect", connect)
    with Store(folder, list) as store:
        play(store, 1)
        with full_disk():
            play(store, 1)
        store.refresh()  # The file is opened afresh.
    assert len(levels) >= 2
    assert min(levels) >= SYNCHRONOUS_FULL


def spoil(path):
    """Flip a byte of the campaign inside a backup, as a worn card would."""
    with zipfile.ZipFile(path) as backup:
        start = backup.getinfo("campaigns/campaign.sqlite").header_offset
    content = bytearray(path.read_bytes())
    content[start + 200] ^= 0xFF
    path.write_bytes(content)


def test_a_backup_that_does_not_read_back_takes_no_name(store, monkeypatch):
    play(store, 3)
    good = store.maintenance.back_up().backup.path

    class Worn(zipfile.ZipFile):
        def __exit__(self, *error):
            super().__exit__(*error)
            if self.mode == "w":
                spoil(Path(self.filename))

    monkeypatch.setattr(zipfile, "ZipFile", Worn)
    with pytest.raises(StoreError):
        backups.make_backup(store.folder)
    assert list(store.folder.backups.iterdir()) == [good]


def test_a_copy_that_does_not_read_back_takes_no_name(store, tmp_path, monkeypatch):
    play(store, 3)
    good = store.maintenance.back_up().backup.path
    copyfile = shutil.copyfile
    monkeypatch.setattr(shutil, "copyfile", lambda source, target: spoil(copyfile(source, target)))
    with pytest.raises(StoreError):
        archive.copy(good, tmp_path / "STICK" / good.name)
    assert list((tmp_path / "STICK").iterdir()) == []
