"""Sees to backups, USB sticks and the disk budget, on a thread of its own."""

import logging
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager, suppress
from dataclasses import replace
from pathlib import Path

from appliance.store.backups import backups, budget, sticks
from appliance.store.backups.archive import Backup, Member
from appliance.store.backups.backups import BackupResult
from appliance.store.backups.lost_rolls import Behind, find_behind
from appliance.store.backups.sticks import Stick
from appliance.store.campaigns import list_campaigns
from appliance.store.errors import StoreError
from appliance.store.folder import DataFolder
from appliance.store.settings.model import Storage

log = logging.getLogger(__name__)

SECONDS_BETWEEN_BACKUPS = 600.0
"""A dead card costs at most this much play, and a sound one is worn little."""
SECONDS_BETWEEN_TRIMS = 60.0
"""A trim looks at every picture, so it is not done in every round."""
_SECONDS_BETWEEN_ROUNDS = 3.0
"""A stick is noticed while the person who plugged it in still looks at the screen."""


class Maintenance:
    """It writes nothing unless something has changed since the last backup."""

    def __init__(
        self,
        data: DataFolder,
        storage: Callable[[], Storage],
        find_sticks: Callable[[], Sequence[Path]],
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._data, self._storage, self._clock = data, storage, clock
        self._find_sticks = find_sticks
        self.sticks: tuple[Stick, ...] = ()
        # Identifying an old backup means unpacking it, so all but the newest wait for a round.
        found = backups.list_backups(data.backups)
        newest = (backups.identified(data, backup) for backup in found[:1])
        self.on_card: tuple[Backup, ...] = (*newest, *found[1:])
        self.any_accepted = sticks.any_accepted(data)
        """This says whether the GM has accepted any stick, plugged in or not."""
        self.on_sticks: tuple[Backup, ...] = ()
        self.importable: tuple[Path, ...] = ()
        self.problems: dict[str, str] = {}
        """This holds what the last backup found damaged, by each file's path within the data
        folder.
        """
        self.behind: dict[str, Behind] = {}
        """These campaigns lack what a backup holds. The keys are the same paths."""
        self.stick_fault: str | None = None
        self._backed_up = _marks(self.on_card[0].manifest.members) if self.on_card else {}
        self._backup_fault: str | None = None
        self._disk_fault: str | None = None
        self._backup_due = self._trim_due = clock()
        self._lock = threading.RLock()
        self._comparing = threading.Lock()
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._run, name="maintenance", daemon=True)

    @property
    def faults(self) -> tuple[str, ...]:
        faults = (self._disk_fault, self._backup_fault, self.stick_fault)
        return tuple(fault for fault in faults if fault)

    @property
    def known(self) -> tuple[Backup, ...]:
        return (*self.on_card, *self.on_sticks)

    def accepted_sticks(self) -> list[Path]:
        """Return the sticks that may be written to, as they are at this moment."""
        return [path for path in self._find_sticks() if sticks.is_accepted(self._data, path)]

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        """Stop, after a backup of the last minutes of play."""
        self._stop.set()
        if self._thread.is_alive():
            self._thread.join()

    def paused(self) -> AbstractContextManager[object]:
        return self._lock

    def do_round(self) -> None:
        with self._lock:
            if self._clock() >= self._trim_due:
                self._trim()
            plugged_in = self._look_at_sticks()
            # The GM who plugs in a stick expects the last roll to be on it.
            is_new = any(stick.accepted and stick not in self.sticks for stick in plugged_in)
            if self._clock() >= self._backup_due or self._stop.is_set() or is_new:
                self.back_up_if_changed()
            if plugged_in != self.sticks:
                self.visit_sticks()

    def back_up(self) -> BackupResult:
        """Back up now, whether or not anything has changed. Raises `StoreError`."""
        with self._lock:
            marks = _marks(backups.members_of(self._data))
            made = backups.make_backup(self._data)
            self._backed_up, self.problems, self._backup_fault = marks, made.problems, None
            self._trim()
            self.visit_sticks()
        return made

    def back_up_if_changed(self) -> None:
        """A tray that has never been played or taught has nothing to lose."""
        with self._lock:
            self._backup_due = self._clock() + SECONDS_BETWEEN_BACKUPS
            try:
                marks = _marks(backups.members_of(self._data))
                used = self._data.lessons.exists() or any(
                    campaign.last_seq for campaign in list_campaigns(self._data)
                )
                if used and marks != self._backed_up:
                    self.back_up()
            except StoreError as error:
                self._backup_fault = f"No backup could be made. {error}"

    def accept(self, plugging: str) -> Stick:
        """Accept a stick, if it is still plugged in, and back up to it. Raises `StoreError`."""
        with self._lock:
            self.visit_sticks()
            stick = next((each for each in self.sticks if each.plugging == plugging), None)
            if stick is None:
                raise StoreError("That stick has been pulled out.")
            sticks.accept(self._data, stick.path)
            self.do_round()
        return stick

    def visit_sticks(self) -> None:
        """Give each accepted stick the newest backup, and see what every stick holds."""
        with self._lock:
            self.sticks, self.stick_fault = self._look_at_sticks(), None
            self.any_accepted = sticks.any_accepted(self._data)
            paths = [stick.path for stick in self.sticks]
            if self.on_card and self._storage().usb_backups:
                for path in paths:
                    try:
                        backups.copy_to_stick(self._data, self.on_card[0], path)
                    except StoreError as error:
                        self.stick_fault = str(error)
            self.on_sticks = tuple(
                backups.identified(self._data, backup) if stick.accepted else backup
                for stick in self.sticks
                for backup in backups.on_stick(stick.path)
            )
            self.importable = tuple(
                file for path in paths for file in sticks.importable_files(path)
            )
            self.compare()

    def list_card(self) -> None:
        """Read the backups on the card afresh, and compare the campaigns with them."""
        with self._lock:
            found = backups.list_backups(self._data.backups)
            self.on_card = tuple(backups.identified(self._data, backup) for backup in found)
            self.compare()

    def compare(self) -> None:
        """Find the campaigns that are behind a backup. It does not wait for one being made."""
        with self._comparing:
            self.behind = find_behind(self._data, self.on_card, self.on_sticks)

    def _look_at_sticks(self) -> tuple[Stick, ...]:
        """A stick that has stayed plugged in keeps its `plugging`."""
        earlier = {(stick.path, stick.disk): stick.plugging for stick in self.sticks}
        found = (sticks.look_at(self._data, path) for path in self._find_sticks())
        return tuple(
            replace(stick, plugging=earlier.get((stick.path, stick.disk), stick.plugging))
            for stick in found
            if stick
        )

    def _run(self) -> None:
        stopping = False
        while not stopping:
            stopping = self._stop.is_set()
            try:
                self.do_round()
            except Exception:
                log.exception("A round of maintenance failed")
            self._stop.wait(_SECONDS_BETWEEN_ROUNDS)

    def _trim(self) -> None:
        self._trim_due = self._clock() + SECONDS_BETWEEN_TRIMS
        budget.trim(self._data, self._storage().budget_mb * budget.MEGABYTE)
        with suppress(OSError):
            is_low = budget.free_bytes(self._data) < budget.LOW_DISK
            self._disk_fault = "The disk is nearly full. Free some space." if is_low else None
        self.list_card()


def _marks(members: Mapping[str, Member]) -> dict[str, str]:
    return {name: member.mark for name, member in members.items()}
