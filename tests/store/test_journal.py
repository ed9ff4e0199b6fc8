import sqlite3
from contextlib import ExitStack, closing, nullcontext

import pytest

from appliance.store.campaigns import create, list_campaigns
from appliance.store.errors import InUse, StoreError
from appliance.store.shelf import Shelf
from appliance.store.tenancy import tenancy
from appliance.table.journal import Snapshot
from tests.support.storage import card, full_disk, play, read_only, record, roll_ids, transaction

GAME = "zero-engine"


def played(folder, rolls=3):
    with Shelf(folder, list) as shelf:
        play(shelf, rolls)
        return shelf.journal.path


def by_hand(path, statement):
    with closing(sqlite3.connect(path)) as db, db:
        db.execute(statement)


def test_each_game_gets_back_its_own_transactions(folder):
    written = [transaction(1), transaction(2, "zerospace"), transaction(3)]
    with Shelf(folder, list) as shelf:
        for each in written:
            shelf.journal.append(each)
    with Shelf(folder, list) as shelf:
        stored = shelf.journal.load("zerospace")
        assert (stored.transactions, stored.last_seq, stored.last_roll) == ((written[1],), 3, 3)
        assert shelf.journal.load(GAME).transactions == (written[0], written[2])


@pytest.mark.parametrize("disk", ["sound", "full"])
def test_the_log_holds_each_roll_in_its_final_form(shelf, disk):
    play(shelf, 3)
    with full_disk() if disk == "full" else nullcontext():
        shelf.journal.append(transaction(4, rolls=(record(1, headline="Corrected"),)))
        shelf.journal.append(transaction(5, rolls=(record(4, secret=True), record(5))))
        shelf.journal.append(transaction(6, rolls=(), unrolled=(3, 5)))
    rolls = shelf.journal.rolls
    assert [(r.id, r.headline) for r in rolls(2)] == [(2, "1 success"), (1, "Corrected")]
    assert [r.id for r in rolls(2, secret=True)] == [4, 2]
    assert [r.id for r in rolls(9, before=2)] == [1]
    assert shelf.journal.load(GAME).last_roll == 5


def test_order_does_not_follow_a_clock_that_jumps(shelf):
    for seq, year in enumerate((2025, 1970, 2099, 2025), 1):
        shelf.journal.append(transaction(seq, rolls=(record(seq, at=f"{year}-01-01T00:00:00"),)))
    assert roll_ids(shelf) == [1, 2, 3, 4]


def test_a_snapshot_spares_the_transactions_before_it_and_can_be_lost(folder):
    snapshot = Snapshot(game=GAME, seq=2, state={"stress": 1})
    with Shelf(folder, list) as shelf:
        play(shelf, 3)
        shelf.journal.keep(snapshot)
        stored = shelf.journal.load(GAME)
        assert (stored.snapshot, [t.seq for t in stored.transactions]) == (snapshot, [3])
        assert len(shelf.journal.load(GAME, from_start=True).transactions) == 3
    by_hand(shelf.journal.path, "UPDATE snapshots SET body = 'garbled'")
    with Shelf(folder, list) as shelf:
        stored = shelf.journal.load(GAME)
        assert (stored.snapshot, len(stored.transactions), shelf.faults) == (None, 3, ())


@pytest.mark.parametrize("change", ["DELETE FROM transactions", "UPDATE transactions SET game = 1"])
def test_the_file_itself_is_append_only(folder, change):
    with pytest.raises(sqlite3.IntegrityError, match="append-only"):
        by_hand(played(folder), change)


def test_play_goes_on_when_the_disk_fills_and_is_saved_once_there_is_room(folder):
    with Shelf(folder, list) as shelf:
        play(shelf, 2)
        with full_disk():
            play(shelf, 2)
            shelf.change_settings({"display.mute": True})
            shelf.pictures.put("roll-4", b"jpeg")
            shelf.refresh()
            faults, ids = shelf.faults, roll_ids(shelf)
        assert [fault.startswith("Rolls are not being saved") for fault in faults] == [True]
        assert ids == [1, 2, 3, 4]
        assert (shelf.settings.display.mute, shelf.pictures.get("roll-4")) == (True, b"jpeg")
        shelf.refresh()
        assert shelf.faults == ()
    with Shelf(folder, list) as shelf:
        assert (roll_ids(shelf), shelf.settings.display.mute) == ([1, 2, 3, 4], True)


def test_a_full_disk_is_called_full(shelf):
    shelf.journal._file._db.execute("PRAGMA max_page_count = 1")
    shelf.journal.append(transaction(1, label="long" * 5000))
    assert shelf.faults == ("Rolls are not being saved. The disk is full. Free some space.",)


def test_unsaved_rolls_are_not_lost_to_a_change_of_campaign(shelf):
    other = create(shelf.folder, "Other")
    with full_disk():
        play(shelf, 1)
        with pytest.raises(StoreError, match="would lose rolls"):
            shelf.switch_to(other)
    assert (shelf.journal.name, roll_ids(shelf)) == ("Campaign", [1])


def test_a_read_only_card_says_so_at_once_and_still_opens_the_campaign():
    with card() as folder, ExitStack() as running:
        played(folder)
        with read_only(folder):
            shelf = running.enter_context(Shelf(folder, list))
            assert "read-only" in shelf.faults[0]
            play(shelf, 1)
            assert roll_ids(shelf) == [1, 2, 3, 4]
        shelf.refresh()
        assert (shelf.faults, list_campaigns(folder)[0].rolls) == ((), 4)


def test_a_fresh_read_only_card_plays_in_memory():
    with card() as folder, read_only(folder), Shelf(folder, list) as shelf:
        play(shelf, 2)
        shelf.keep_calibration(b"outline")
        assert (roll_ids(shelf), shelf.calibration) == ([1, 2], None)
        assert shelf.faults[0].startswith("Rolls are not being saved")


DAMAGE = {
    "emptied": lambda whole: b"",
    "cut off": lambda whole: whole[: len(whole) // 2],
    "overwritten": lambda whole: b"\xa5" * len(whole),
    "pages zeroed": lambda whole: whole[:4096].ljust(len(whole), b"\0"),
    "an entry garbled": lambda whole: whole.replace(b'"seq":2', b'"seq"#2'),
    "an entry no longer text": lambda whole: whole.replace(b'"seq":2', b'"se\xff":2'),
}


@pytest.mark.parametrize("damage", DAMAGE.values(), ids=DAMAGE)
def test_a_damaged_file_is_set_aside_as_it_is_and_play_starts_afresh(folder, damage):
    path = played(folder)
    damaged = damage(path.read_bytes())
    path.write_bytes(damaged)
    with Shelf(folder, list) as shelf:
        play(shelf, 1)
    with Shelf(folder, list) as shelf:
        assert roll_ids(shelf) == [4]
        assert "damaged" in shelf.faults[0]
    assert (folder.set_aside / "campaign.1.sqlite").read_bytes() == damaged


def test_a_second_damaged_file_does_not_overwrite_the_first(folder):
    for content in (b"first", b"second"):
        played(folder).write_bytes(content)
    played(folder)
    kept = sorted(folder.set_aside.glob("*.sqlite"))
    assert [path.read_bytes() for path in kept] == [b"first", b"second"]


def test_a_newer_versions_file_is_refused_untouched(folder):
    path = played(folder)
    by_hand(path, "PRAGMA user_version = 3")
    before = path.read_bytes()
    with Shelf(folder, list) as shelf:
        play(shelf, 1)
        shelf.refresh()
        assert "newer zerotray (format 3)" in shelf.faults[0]
    assert path.read_bytes() == before
    assert [file.suffix for file in folder.set_aside.iterdir()] == [".json"]
    assert "with 1 roll of campaign, were not stored" in shelf.left_unstored


def test_side_files_of_a_deleted_campaign_are_set_aside(folder):
    with Shelf(folder, list) as shelf:
        play(shelf, 3)
        side_file = shelf.journal.path.with_suffix(".sqlite-wal")
        left_by_a_pulled_plug = side_file.read_bytes()
    shelf.journal.path.unlink()
    side_file.write_bytes(left_by_a_pulled_plug)
    with Shelf(folder, list) as shelf:
        assert roll_ids(shelf) == []
        assert "lost rolls" in shelf.faults[0]
    assert (folder.set_aside / "campaign.1.sqlite-wal").read_bytes() == left_by_a_pulled_plug


def test_two_trays_cannot_share_a_folder(shelf):
    with pytest.raises(InUse, match="already running"), tenancy(shelf.folder, patience=0):
        pass
