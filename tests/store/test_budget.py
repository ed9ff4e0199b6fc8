import os
import time

import pytest

from appliance.store.backups import backups, budget
from appliance.store.backups.budget import MEGABYTE, ROOM_FOR_THE_JOURNAL
from tests.support.storage import play

PLENTY = 10**12


@pytest.fixture
def free(monkeypatch):
    """Sets how many bytes the disk has free."""
    return lambda room: monkeypatch.setattr(budget, "free_bytes", lambda data: room)


@pytest.fixture
def six_backups(store):
    for _ in range(6):
        play(store, 1)
        store.maintenance.back_up()
    return [backup.path for backup in store.maintenance.on_card]


def put(path, age=0):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(bytes(100))
    os.utime(path, (time.time() - age,) * 2)
    return path


def numbers(folder):
    return [backup.number for backup in backups.list_backups(folder.backups)]


def test_pictures_clips_and_logs_go_oldest_first(folder):
    ages = {
        folder.backups / "oldest.zip": 90,
        folder.pictures / "before-the-clock-jumped-back.jpg": -9000,
        folder.logs / "tray.log.1": 80,
        folder.logs / "tray.log": 70,
        folder.black_box / "old.avi": 60,
        folder.pictures / "old.jpg": 50,
        folder.black_box / "new.avi": 40,
        folder.pictures / "new.jpg": 30,
        folder.campaigns / "ancient.sqlite": 9000,
    }
    for path, age in ages.items():
        put(path, age)
    budget.trim(folder, 450)
    left = {path.name for path in ages if path.exists()}
    assert left == {"oldest.zip", "tray.log", "new.avi", "new.jpg", "ancient.sqlite"}


def test_a_low_disk_is_a_fault_and_costs_no_backup_in_vain(store, six_backups, free):
    picture = put(store.folder.pictures / "new.jpg")
    free(45 * MEGABYTE)
    store.maintenance.back_up()
    assert numbers(store.folder)[:6] == [7, 6, 5, 4, 3, 2]
    assert (picture.exists(), store.faults) == (
        False,
        ("The disk is nearly full. Free some space.",),
    )
    free(PLENTY)
    store.maintenance.back_up()
    assert store.faults == ()


def test_backups_make_room_only_after_pictures_and_only_as_many_as_needed(
    folder, six_backups, free
):
    free(ROOM_FOR_THE_JOURNAL - 100)
    put(folder.pictures / "new.jpg")
    budget.trim(folder, PLENTY)
    assert numbers(folder) == [6, 5, 4, 3, 2, 1]
    budget.trim(folder, PLENTY)
    assert numbers(folder) == [6, 5, 4, 3, 2]


def test_no_budget_takes_the_only_copy_of_a_roll(store, six_backups):
    store.restore(store.maintenance.on_card[-1])
    play(store, 1)
    store.maintenance.back_up()
    budget.trim(store.folder, 0)
    assert numbers(store.folder) == [7, 6]


def test_backups_stay_if_those_that_can_go_would_not_mend_the_disk(store, six_backups, free):
    store.restore(store.maintenance.on_card[-1])
    store.maintenance.back_up()
    older = sum(backup.path.stat().st_size for backup in store.maintenance.on_card[1:])
    before = numbers(store.folder)
    free(ROOM_FOR_THE_JOURNAL - older)
    budget.trim(store.folder, PLENTY)
    assert numbers(store.folder) == before


def test_a_backup_stays_if_the_newer_one_has_gone_bad(folder, six_backups):
    content = bytearray(six_backups[0].read_bytes())
    content[content.index(b"campaign.sqlite", content.index(b"earlier_tips")) + 200] ^= 0xFF
    six_backups[0].write_bytes(content)
    budget.trim(folder, 0)
    assert numbers(folder) == [6, 5]
