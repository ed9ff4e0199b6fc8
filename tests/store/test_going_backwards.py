"""A campaign that has lost rolls says so, and the backups that hold them stay."""

import shutil
from pathlib import Path

import pytest

from appliance.doctor.checks.storage import check_campaigns
from appliance.doctor.finding import Status
from appliance.store.backups import backups
from appliance.store.backups.rotation import KEEP_NEWEST
from appliance.store.backups.sticks import accept
from appliance.store.folder import DataFolder
from appliance.store.store import Store
from tests.support.storage import play, roll_ids
from tests.support.systems import needs_posix

MEMBER = "campaigns/campaign.sqlite"
ROLLS = 20


def overwrite(path):
    with path.open("r+b") as file:
        file.seek(path.stat().st_size // 2)
        file.write(b"\xa5" * 512)


def halve(path):
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])


LOSSES = {
    "wal overwritten": lambda file: overwrite(Path(f"{file}-wal")),
    "wal halved": lambda file: halve(Path(f"{file}-wal")),
    "wal deleted": lambda file: Path(f"{file}-wal").unlink(),
    "file deleted": Path.unlink,
    "file emptied": lambda file: file.write_bytes(b""),
    "folder deleted": lambda file: shutil.rmtree(file.parent),
}


def killed(store, tmp_path):
    """A copy of the data folder as a pulled plug would leave it, with its rolls in the -wal."""
    shutil.copytree(store.folder.root, tmp_path / "killed", ignore=shutil.ignore_patterns("*-shm"))
    return DataFolder(tmp_path / "killed")


def play_and_back_up(store, times):
    for _ in range(times):
        play(store, 4)
        store.maintenance.back_up()


@pytest.fixture
def behind(store, tmp_path):
    """A data folder whose campaign has lost half of what its backup holds."""
    play(store, ROLLS)
    store.maintenance.back_up()
    folder = killed(store, tmp_path)
    halve(folder.root / f"{MEMBER}-wal")
    (folder.root / f"{MEMBER}-progress").unlink()
    return folder


@pytest.mark.parametrize("with_note", [True, False], ids=["with its note", "with no note"])
@pytest.mark.parametrize("loss", LOSSES.values(), ids=LOSSES)
def test_a_loss_is_a_fault_however_long_play_goes_on(store, tmp_path, loss, with_note):
    play(store, ROLLS)
    good = store.maintenance.back_up().backup.path.name
    folder = killed(store, tmp_path)
    if not with_note:
        (folder.root / f"{MEMBER}-progress").unlink()
    loss(folder.root / MEMBER)
    assert check_campaigns(folder).verdict is Status.FAULT
    with Store(folder, list) as tray:
        assert "lost rolls" in tray.faults[0]
        left = roll_ids(tray)
        play_and_back_up(tray, KEEP_NEWEST + 2)
        assert roll_ids(tray)[len(left)] == ROLLS + 1
    assert check_campaigns(folder).verdict is Status.FAULT
    with Store(folder, list) as tray:
        assert tray.backup_for(MEMBER).path.name == good
        tray.restore(tray.backup_for(MEMBER))
        assert (roll_ids(tray), tray.faults) == ([*range(1, ROLLS + 1)], ())
        assert [campaign.rolls for campaign in tray.campaigns] == [ROLLS]
    assert check_campaigns(folder).verdict is Status.OK


@pytest.mark.parametrize("loss", ["wal overwritten", "file deleted", "file emptied"])
def test_a_loss_that_no_backup_covers_is_a_fault_and_the_wal_is_kept(store, tmp_path, loss):
    play(store, 2)
    store.maintenance.back_up()
    play(store, ROLLS)
    folder = killed(store, tmp_path)
    LOSSES[loss](folder.root / MEMBER)
    wal = (folder.root / f"{MEMBER}-wal").read_bytes()
    assert check_campaigns(folder).verdict is Status.FAULT
    with Store(folder, list) as tray:
        assert "lost rolls" in tray.faults[0]
        assert (tray.backup_for(MEMBER) is None) == (loss == "wal overwritten")
        tray.do_without(MEMBER)
    with Store(folder, list) as tray:
        play(tray, 1)
        assert (roll_ids(tray)[-1], tray.faults) == (ROLLS + 3, ())
    assert (folder.set_aside / "campaign.1.sqlite-wal").read_bytes() == wal


def test_going_on_without_the_rolls_ends_the_fault_and_keeps_their_backup(behind):
    with Store(behind, list) as tray:
        good = tray.backup_for(MEMBER).path
        tray.do_without(MEMBER)
        assert tray.faults == ()
        play_and_back_up(tray, KEEP_NEWEST + 2)
    with Store(behind, list) as tray:
        assert (tray.faults, good.exists()) == ((), True)


def test_a_campaign_that_is_not_in_play_is_watched_too(behind):
    with Store(behind, list) as tray:
        tray.start_campaign("Other")
        assert tray.faults == (
            "Campaign has lost rolls that a backup still holds. See Menu, Backups.",
        )
        tray.do_without(MEMBER)
        assert tray.faults == ()


def test_a_stick_shows_that_the_whole_card_has_gone_backwards(store, sticks, tmp_path):
    sticks.append(tmp_path / "STICK")
    accept(store.folder, sticks[0])
    play_and_back_up(store, 1)
    image = killed(store, tmp_path)
    play_and_back_up(store, 1)
    with Store(image, lambda: sticks) as tray:
        tray.maintenance.do_round()
        assert "lost rolls" in tray.faults[0]
        play_and_back_up(tray, KEEP_NEWEST + 2)
        assert [each.contents for each in tray.maintenance.on_sticks].count(
            "Campaign (8 rolls)"
        ) >= 1
        tray.restore(tray.backup_for(MEMBER))
        assert (roll_ids(tray), tray.faults) == ([*range(1, 9)], ())


def test_of_a_history_left_by_a_restore_one_backup_stays_on_card_and_stick(store, sticks, tmp_path):
    sticks.append(tmp_path / "STICK")
    accept(store.folder, sticks[0])
    play_and_back_up(store, 3)
    store.restore(store.maintenance.on_card[-1])
    play_and_back_up(store, KEEP_NEWEST + 2)
    assert store.faults == ()
    for kept in (store.maintenance.on_card, store.maintenance.on_sticks):
        assert [backup.number for backup in kept if backup.number <= 3] == [3]


def test_a_deleted_campaigns_last_backup_stays_and_its_name_can_be_used_again(store):
    first = store.campaign
    gone = store.start_campaign("One-shot")
    play_and_back_up(store, 2)
    store.switch_to(first)
    gone.path.unlink()
    play_and_back_up(store, KEEP_NEWEST + 1)
    assert store.start_campaign("One-shot").path == gone.path
    kept = [each.contents for each in backups.list_backups(store.folder.backups)]
    assert (store.faults, sum("One-shot (8 rolls)" in each for each in kept)) == ((), 1)


@needs_posix
def test_a_file_that_is_deleted_during_play_is_written_again(folder):
    with Store(folder, list) as store:
        play(store, 2)
        store.journal.path.unlink()
        store.refresh()
        assert store.journal.path.exists()
        play(store, 1)
    with Store(folder, list) as store:
        assert (roll_ids(store), store.faults) == ([1, 2, 3], ())
