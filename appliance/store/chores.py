"""Backups, USB sticks and the disk budget, seen to in the background."""

import logging
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from pathlib import Path

from appliance.store import backups, budget
from appliance.store.backups import Backup, Made
from appliance.store.campaigns import list_campaigns
from appliance.store.errors import StoreError
from appliance.store.folder import DataFolder
from appliance.store.settings import Storage
from appliance.store.sticks import json_files

log = logging.getLogger(__name__)

SECONDS_BETWEEN_BACKUPS = 600.0
SECONDS_BETWEEN_TRIMS = 60.0
_SECONDS_BETWEEN_ROUNDS = 3.0


class Chores:
    """Only looks, and writes nothing, unless something has changed since the last backup."""

    def __init__(
        self,
        data: DataFolder,
        storage: Callable[[], Storage],
        sticks: Callable[[], Sequence[Path]],
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._data, self._storage, self._find_sticks, self._clock = data, storage, sticks, clock
        self.sticks: tuple[Path, ...] = ()
        self.on_card: tuple[Backup, ...] = tuple(backups.list_backups(data.backups))
        self.on_sticks: tuple[Backup, ...] = ()
        self.importable: tuple[Path, ...] = ()
        """JSON files on the sticks."""
        self.problems: dict[str, str] = {}
        """What the last backup found damaged, by each file's path within the data folder."""
        self._backed_up = self.on_card[0].manifest.members if self.on_card else {}
        self._backup_fault: str | None = None
        self._stick_fault: str | None = None
        self._backup_due = self._trim_due = clock()
        self._lock = threading.RLock()
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._run, name="chores", daemon=True)

    @property
    def faults(self) -> tuple[str, ...]:
        return tuple(fault for fault in (self._backup_fault, self._stick_fault) if fault)

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        """Ends with a backup of the last minutes of play."""
        self._stop.set()
        if self._thread.is_alive():
            self._thread.join()

    def paused(self) -> AbstractContextManager[object]:
        return self._lock

    def do_round(self) -> None:
        """Whatever is due now."""
        with self._lock:
            if self._clock() >= self._trim_due:
                self._trim()
            sticks = tuple(self._find_sticks())
            # Whoever plugs in a stick expects the last roll to be on it.
            plugged_in = any(stick not in self.sticks for stick in sticks)
            if self._clock() >= self._backup_due or self._stop.is_set() or plugged_in:
                self.back_up_if_changed()
            if sticks != self.sticks:
                self.visit_sticks()

    def back_up(self) -> Made:
        """Now, whether or not anything has changed. Raises `StoreError`."""
        with self._lock:
            members = backups.members_of(self._data)
            made = backups.make_backup(self._data)
            self._backed_up, self.problems, self._backup_fault = members, made.problems, None
            self._trim()
            self.visit_sticks()
        return made

    def back_up_if_changed(self) -> None:
        """A tray that has never been played or taught has nothing to lose."""
        with self._lock:
            self._backup_due = self._clock() + SECONDS_BETWEEN_BACKUPS
            try:
                members = backups.members_of(self._data)
                used = self._data.lessons.exists() or any(
                    campaign.last_seq for campaign in list_campaigns(self._data)
                )
                if used and members != self._backed_up:
                    self.back_up()
            except StoreError as error:
                self._backup_fault = f"No backup could be made. {error}"

    def visit_sticks(self) -> None:
        """Give each stick the newest backup, and see what it holds."""
        with self._lock:
            self.sticks, self._stick_fault = tuple(self._find_sticks()), None
            if self.on_card and self._storage().usb_backups:
                for stick in self.sticks:
                    try:
                        backups.copy_to_stick(self.on_card[0], stick)
                    except StoreError as error:
                        self._stick_fault = str(error)
            self.on_sticks = tuple(b for stick in self.sticks for b in backups.on_stick(stick))
            self.importable = tuple(path for stick in self.sticks for path in json_files(stick))

    def _run(self) -> None:
        stopping = False
        while not stopping:
            stopping = self._stop.is_set()
            try:
                self.do_round()
            except Exception:
                log.exception("A round of chores failed")
            self._stop.wait(_SECONDS_BETWEEN_ROUNDS)

    def _trim(self) -> None:
        self._trim_due = self._clock() + SECONDS_BETWEEN_TRIMS
        newest = [backup.path for backup in backups.list_backups(self._data.backups)[:1]]
        budget.trim(self._data, self._storage().budget_mb * budget.MEGABYTE, spare=newest)
        self.on_card = tuple(backups.list_backups(self._data.backups))
