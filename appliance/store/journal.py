"""Stores the moves of the campaign in play, and lets play go on whatever the disk does."""

import logging
import os
import sys
import threading
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from appliance.store.campaign_file import COMPANIONS, CampaignFile, CampaignInfo, new_id
from appliance.store.errors import CannotWrite, Damaged, StoreError
from appliance.store.files import replacing, set_aside
from appliance.store.last_transaction import note_progress, note_unstored, read_progress
from appliance.table.history.journal import Snapshot, Stored, Transaction
from appliance.table.history.roll_record import RollRecord

log = logging.getLogger(__name__)


class CampaignJournal:
    """Implements `appliance.table.history.journal.Journal`.

    What the disk refuses waits in memory, is read back as though it were stored, and is written
    as soon as the disk takes it.
    """

    def __init__(self, path: Path, name: str, aside: Path) -> None:
        """`name` is for a campaign that is new. A damaged file is moved into `aside`."""
        self.path = path
        self.about = CampaignInfo(name)
        self.damaged = False
        """This says whether damage to the file has stopped the writing."""
        self._aside = aside
        self._opening = new_id()
        self._lock = threading.RLock()
        self._file: CampaignFile | None = None
        self._writable = False
        self._refused = False
        self._trouble: StoreError | None = None
        self._waiting: list[Transaction] = []
        self._memory_only: list[Transaction] = []
        self._to_abandon: list[str] = []
        self._snapshots: dict[str, Snapshot] = {}
        self._about_waits = False
        noted = read_progress(path)
        self._used_roll = noted.last_roll if noted else 0
        try:
            if os.path.lexists(path):
                self._file = CampaignFile.to_read(path)
                self.about = self._file.about()
                if noted and noted.is_lost_from(self._file):
                    self._note_loss(copy=True)
                elif noted and noted.unstored:
                    self.about, self._about_waits = replace(self.about, replaces=path.name), True
            elif noted and noted.tip:
                self._note_loss(copy=False)
        except StoreError as error:
            self._give_up_file(error)
        if not self.about.id:
            self.about, self._about_waits = replace(self.about, id=new_id()), True
        self._write()

    @property
    def name(self) -> str:
        return self.about.name

    @property
    def game(self) -> str | None:
        return self.about.game

    @property
    def log_id(self) -> str:
        """It differs for each opening of a campaign, as its file may have been replaced."""
        return f"{self.about.id}-{self._opening}"

    @property
    def stored(self) -> bool:
        return not (self._waiting or self._memory_only)

    @property
    def fault(self) -> str | None:
        return f"Rolls are not being saved. {self._trouble}" if self._trouble else None

    @property
    def waits_for_disk(self) -> bool:
        """Return whether closing now would lose moves that a mended disk would still take."""
        return bool(self._waiting) and not self._refused

    def load(self, game: str, *, from_start: bool = False) -> Stored:
        """Read a game for opening the table, and give up a file that proves damaged."""
        with self._lock:
            try:
                return self.read(game, from_start=from_start)
            except StoreError as error:
                self._give_up_file(error)
                self._write()
                return self.read(game)

    def read(self, game: str, *, from_start: bool = False) -> Stored:
        """Read as `load` does, but change nothing, and raise `StoreError`."""
        with self._lock:
            stored = self._file.load(game, from_start=from_start) if self._file else Stored()
            waiting = self._waiting
            given = (roll.id for each in (*waiting, *self._memory_only) for roll in each.rolls)
            return Stored(
                campaign=self.about.id,
                snapshot=stored.snapshot,
                transactions=(*stored.transactions, *(t for t in waiting if t.game == game)),
                last_seq=max([stored.last_seq, *(t.seq for t in waiting)]),
                last_roll=max([stored.last_roll, self._used_roll, *given]),
            )

    def append(self, transaction: Transaction) -> None:
        with self._lock:
            self._waiting.append(transaction)
            self._write()

    def remember(self, transaction: Transaction) -> None:
        """Show and export its rolls, but never write it: it does not follow from what is stored."""
        with self._lock:
            self._memory_only.append(transaction)

    def keep(self, snapshot: Snapshot) -> None:
        with self._lock:
            self._snapshots[snapshot.game] = snapshot
            self._write()

    def describe(self, about: CampaignInfo) -> None:
        with self._lock:
            self.about, self._about_waits = about, True
            self._write()

    def skip_rolls_to(self, last_roll: int) -> None:
        """Give no roll an id up to this one, from the next `load` on."""
        with self._lock:
            self._used_roll = max(self._used_roll, last_roll)
            self._write()

    def go_on_without(self, tips: Iterable[str]) -> None:
        """Record that the GM does without what was lost, and without these histories."""
        with self._lock:
            self._to_abandon += tips
            self.describe(replace(self.about, replaces=None))

    def rolls(
        self, limit: int, before: int | None = None, *, secret: bool = False
    ) -> Sequence[RollRecord]:
        with self._lock:
            changes = self.unstored_rolls()
            stored = self._stored_rolls(limit + len(changes), before, secret)
        wanted = [
            roll
            for roll in ({roll.id: roll for roll in stored} | changes).values()
            if roll and (secret or not roll.secret) and (before is None or roll.id < before)
        ]
        return sorted(wanted, key=lambda roll: -roll.id)[:limit]

    def unstored_rolls(self) -> dict[int, RollRecord | None]:
        """Return the log's lines that differ from the file's, by id.

        None is a line that is gone.
        """
        changes: dict[int, RollRecord | None] = {}
        with self._lock:
            for transaction in (*self._memory_only, *self._waiting):
                changes |= dict.fromkeys(transaction.unrolled)
                changes |= {roll.id: roll for roll in transaction.rolls}
        return changes

    def catch_up(self) -> None:
        """Try the disk again, if it refused."""
        with self._lock:
            if self._trouble or not os.path.lexists(self.path):
                self._write()

    def close(self) -> None:
        with self._lock:
            self.catch_up()
            self._close_file()
            self._refused = True

    def _stored_rolls(self, limit: int, before: int | None, secret: bool) -> list[RollRecord]:
        try:
            return self._file.latest_rolls(limit, before, secret=secret) if self._file else []
        except StoreError as error:
            # The game itself does not need them. The next backup's check raises the fault.
            log.warning("Old rolls cannot be shown: %s", error)
            return []

    def _write(self) -> None:
        if self._refused:
            return
        try:
            about = self.about if self._about_waits else None
            file = self._file_to_write()
            if self._to_abandon:
                file.abandon(self._to_abandon)
            if self._used_roll > file.last_roll():
                file.skip_rolls_to(self._used_roll)
            file.write(self._waiting, self._snapshots.values(), about)
        except StoreError as error:
            if not self._trouble:
                log.warning("Rolls are not being saved: %s", error)
            self._trouble = error
            if self._waiting:
                note_unstored(self.path, max(self.unstored_rolls(), default=0))
            if isinstance(error, Damaged):
                self._refused = self.damaged = True
                self._trouble = StoreError("The campaign's file is damaged. See Menu, Backups.")
        else:
            self._waiting, self._snapshots, self._about_waits = [], {}, False
            self._to_abandon, self._trouble = [], None
            with suppress(StoreError):
                note_progress(file)

    def _file_to_write(self) -> CampaignFile:
        """After any trouble the file is opened afresh, as the disk may have been mended."""
        if self._file and self._writable and not os.path.lexists(self.path):
            self._put_back(self._file)
        if self._file and self._writable and not self._trouble:
            return self._file
        self._close_file()
        if not os.path.lexists(self.path):
            CampaignFile.create(self.path, self.about, self._aside)
        try:
            self._file, self._writable = CampaignFile.to_write(self.path), True
        except StoreError:
            with suppress(StoreError):
                self._file = CampaignFile.to_read(self.path)
            raise
        return self._file

    def _put_back(self, file: CampaignFile) -> None:
        """The file was deleted during play, and lasts only while it is open."""
        log.error("%s was deleted during play, and is written again", self.path)
        with replacing(self.path) as scratch:
            file.copy_to(scratch)
            set_aside(self.path, self._aside, COMPANIONS)
        self._close_file()

    def _note_loss(self, *, copy: bool) -> None:
        """The file has lost its end, or is gone. What is left may hold the rolls, so it is kept."""
        log.error("%s has lost moves that it once held", self.path)
        aside = self.path
        with suppress(StoreError):  # A full disk must not keep the campaign from opening.
            aside = set_aside(self.path, self._aside, COMPANIONS, copy=copy)
        self.about, self._about_waits = replace(self.about, replaces=aside.name), True

    def _give_up_file(self, error: StoreError) -> None:
        """Start afresh beside a damaged file. Any other that cannot be read is left untouched."""
        log.error("%s", error)
        try:
            if not isinstance(error, Damaged):
                raise error
            aside = self._set_file_aside()
            self.about = replace(self.about, replaces=aside.name, id=new_id())
            self._refused = self.damaged = False
        except StoreError as reason:
            self._trouble, self._refused = reason, True
        self._close_file()

    def _set_file_aside(self) -> Path:
        """Take the file away before it is closed, since closing would write to it."""
        if sys.platform != "win32":
            return set_aside(self.path, self._aside, COMPANIONS)
        # Windows cannot move an open file.
        aside = set_aside(self.path, self._aside, COMPANIONS, copy=True)
        self._close_file()
        try:
            for suffix in (*COMPANIONS, ""):
                Path(f"{self.path}{suffix}").unlink(missing_ok=True)
        except OSError as error:
            raise CannotWrite(error, self.path) from error
        return aside

    def _close_file(self) -> None:
        if self._file:
            self._file.close()
        self._file, self._writable = None, False
