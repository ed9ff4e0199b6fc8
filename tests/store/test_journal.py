import sqlite3
from contextlib import ExitStack, closing, nullcontext

import pytest

from appliance.store.campaigns import create, list_campaigns
from appliance.store.errors import InUse, StoreError
from appliance.store.locks import folder_lock
from appliance.store.store import Store
from appliance.table.history.journal import Snapshot
from tests.support.storage import card, full_disk, play, read_only, record, roll_ids, transaction

GAME = "zero-engine"


def played(folder, rolls=3):
    with Store(folder, list) as store:
        play(store, rolls)
        return store.journal.path


def by_hand(path, statement):
    with closing(sqlite3.connect(path)) as db, db:
        db.execute(statement)


def test_each_game_gets_back_its_own_transactions(folder):
    written = [transaction(1), transaction(2, "zerospace"), transaction(3)]
    with Store(folder, list) as store:
        for each in written:
            store.journal.append(each)
    with Store(folder, list) as store:
        stored = store.journal.load("zerospace")
        assert (stored.transactions, stored.last_seq, stored.last_roll) == ((written[1],), 3, 3)
        assert store.journal.load(GAME).transactions == (written[0], written[2])


@pytest.mark.parametrize("disk", ["sound", "full"])
def test_the_log_holds_each_roll_in_its_final_form(store, disk):
    play(store, 3)
    with full_disk() if disk == "full" else nullcontext():
        store.journal.append(transaction(4, rolls=(record(1, headline="Corrected"),)))
        store.journal.append(transaction(5, rolls=(record(4, secret=True), record(5))))
        store.journal.append(transaction(6, rolls=(), unrolled=(3, 5)))
    rolls = store.journal.rolls
    assert [(r.id, r.headline) for r in rolls(2)] == [(2, "1 success"), (1, "Corrected")]
    assert [r.id for r in rolls(2, secret=True)] == [4, 2]
    assert [r.id for r in rolls(9, before=2)] == [1]
    assert store.journal.load(GAME).last_roll == 5


def test_order_does_not_follow_a_clock_that_jumps(store):
    for seq, year in enumerate((2025, 1970, 2099, 2025), 1):
        store.journal.append(transaction(seq, rolls=(record(seq, at=f"{year}-01-01T00:00:00"),)))
    assert roll_ids(store) == [1, 2, 3, 4]


def test_a_snapshot_spares_the_transactions_before_it_and_can_be_lost(folder):
    snapshot = Snapshot(game=GAME, seq=2, state={"stress": 1})
    with Store(folder, list) as store:
        play(store, 3)
        store.journal.keep(snapshot)
        stored = store.journal.load(GAME)
        assert (stored.snapshot, [t.seq for t in stored.transactions]) == (snapshot, [3])
        assert len(store.journal.load(GAME, from_start=True).transactions) == 3
    by_hand(store.journal.path, "UPDATE snapshots SET body = 'garbled'")
    with Store(folder, list) as store:
        stored = store.journal.load(GAME)
        assert (stored.snapshot, len(stored.transactions), store.faults) == (None, 3, ())


@pytest.mark.parametrize("change", ["DELETE FROM transactions", "UPDATE transactions SET game = 1"])
def test_the_file_itself_is_append_only(folder, change):
    with pytest.raises(sqlite3.IntegrityError, match="append-only"):
        by_hand(played(folder), change)


def test_play_goes_on_when_the_disk_fills_and_is_saved_once_there_is_room(folder):
    with Store(folder, list) as store:
        play(store, 2)
        with full_disk():
            play(store, 2)
            store.change_settings({"display.mute": True})
            store.pictures.put("roll-4", b"jpeg")
            store.refresh()
            faults, ids = store.faults, roll_ids(store)
        assert [fault.startswith("Rolls are not being saved") for fault in faults] == [True]
        assert ids == [1, 2, 3, 4]
        assert (store.settings.display.mute, store.pictures.get("roll-4")) == (True, b"jpeg")
        store.refresh()
        assert store.faults == ()
    with Store(folder, list) as store:
        assert (roll_ids(store), store.settings.display.mute) == ([1, 2, 3, 4], True)


def test_a_full_disk_is_called_full(store):
    store.journal._file._db.execute("PRAGMA max_page_count = 1")
    store.journal.append(transaction(1, label="long" * 5000))
    assert store.faults == ("Rolls are not being saved. The disk is full. Free some space.",)


def test_unsaved_rolls_are_not_lost_to_a_change_of_campaign(store):
    other = create(store.folder, "Other")
    with full_disk():
        play(store, 1)
        with pytest.raises(StoreError, match="would lose rolls"):
            store.switch_to(other)
    assert (store.journal.name, roll_ids(store)) == ("Campaign", [1])


def test_a_read_only_card_says_so_at_once_and_still_opens_the_campaign():
    with card() as folder, ExitStack() as running:
        played(folder)
        with read_only(folder):
            store = running.enter_context(Store(folder, list))
            assert "read-only" in store.faults[0]
            play(store, 1)
            assert roll_ids(store) == [1, 2, 3, 4]
        store.refresh()
        assert (store.faults, list_campaigns(folder)[0].rolls) == ((), 4)


def test_a_fresh_read_only_card_plays_in_memory():
    with card() as folder, read_only(folder), Store(folder, list) as store:
        play(store, 2)
        store.keep_calibration(b"outline")
        assert (roll_ids(store), store.calibration) == ([1, 2], None)
        assert store.faults[0].startswith("Rolls are not being saved")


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
    with Store(folder, list) as store:
        play(store, 1)
    with Store(folder, list) as store:
        assert roll_ids(store) == [4]
        assert "damaged" in store.faults[0]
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
    with Store(folder, list) as store:
        play(store, 1)
        store.refresh()
        assert "newer zerotray (format 3)" in store.faults[0]
    assert path.read_bytes() == before
    assert [file.suffix for file in folder.set_aside.iterdir()] == [".json"]
    assert "with 1 roll of campaign, were not stored" in store.left_unstored


def test_side_files_of_a_deleted_campaign_are_set_aside(folder):
    with Store(folder, list) as store:
        play(store, 3)
        side_file = store.journal.path.with_suffix(".sqlite-wal")
        left_by_a_pulled_plug = side_file.read_bytes()
    store.journal.path.unlink()
    side_file.write_bytes(left_by_a_pulled_plug)
    with Store(folder, list) as store:
        assert roll_ids(store) == []
        assert "lost rolls" in store.faults[0]
    assert (folder.set_aside / "campaign.1.sqlite-wal").read_bytes() == left_by_a_pulled_plug


def test_two_trays_cannot_share_a_folder(store):
    with pytest.raises(InUse, match="already running"), folder_lock(store.folder, wait=0):
        pass
