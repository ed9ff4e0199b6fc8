"""Everything that a running tray keeps, behind one object that outlives a bad disk."""

import logging
import threading
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack, suppress
from dataclasses import replace
from pathlib import Path
from typing import Self

from appliance.store import archive, campaigns, errands
from appliance.store.backups import Backup
from appliance.store.campaigns import Campaign
from appliance.store.chores import Chores
from appliance.store.errors import Damaged, StoreError
from appliance.store.files import read_if_there, set_aside, sweep_unfinished, write_atomically
from appliance.store.folder import DataFolder
from appliance.store.journal import CampaignJournal
from appliance.store.kept import Kept
from appliance.store.lessons import change_lessons, load_lessons
from appliance.store.pictures import Pictures
from appliance.store.settings import Settings
from appliance.store.settings_file import change_settings, load_settings, with_changes
from appliance.store.sticks import mounted_sticks
from appliance.store.tenancy import tenancy
from vision.lessons import Lessons

log = logging.getLogger(__name__)


class Shelf:
    """Properties are in memory, and may be read from any thread."""

    def __init__(
        self, folder: DataFolder, sticks: Callable[[], Sequence[Path]] = mounted_sticks
    ) -> None:
        """Raises `InUse` if another tray has the folder, and nothing for what is in it."""
        self.folder = folder
        self._held = ExitStack()
        self._held.enter_context(tenancy(folder))
        errands.drop_all(folder)
        self._changing = threading.RLock()
        sweep_unfinished(folder.root, folder.campaigns, folder.backups)
        self._settings = Kept(folder.settings, lambda: load_settings(folder), Settings())
        self._lessons = Kept(folder.lessons, lambda: load_lessons(folder), Lessons())
        self.pictures = Pictures(folder.pictures)
        self.chores = Chores(folder, lambda: self.settings.storage, sticks)
        self._open(self._chosen())

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        with self._held:
            self.pictures.close()
            self.chores.stop()
            self.journal.close()

    def start_chores(self) -> None:
        """Start the thread for backups and the budget, and give people a file to edit."""
        if not self.folder.settings.exists():
            with suppress(StoreError):
                change_settings(self.folder, {})
        self.chores.start()

    def refresh(self) -> None:
        """Notice what others have changed, and try again what the disk refused."""
        self.journal.catch_up()
        with self._changing:
            self._settings.refresh()
            self._lessons.refresh()

    @property
    def faults(self) -> tuple[str, ...]:
        """A bad disk is at the root of every other fault that it causes, so it stands alone."""
        if self.journal.fault:
            return (self.journal.fault,)
        faults = [f"{what} See Menu, Backups." for what in self.damage.values()]
        for fault in (self._settings.fault, self._lessons.fault):
            if fault and not isinstance(fault, Damaged):
                faults.append(str(fault))
        return tuple(dict.fromkeys((*faults, *self.chores.faults)))

    @property
    def unsaved(self) -> str | None:
        """Why closing now would lose a change."""
        waiting = (str(kept.fault) for kept in (self._settings, self._lessons) if kept.waits)
        return self.journal.fault or next(waiting, None)

    @property
    def settings(self) -> Settings:
        return self._settings.value

    def change_settings(self, changes: Mapping[str, object]) -> None:
        """Raises `StoreError` for a wrong value."""
        with self._changing:
            changed = with_changes(self.settings, changes)
            self._settings.change(changed, lambda: change_settings(self.folder, changes))

    @property
    def lessons(self) -> Lessons:
        return self._lessons.value

    def change_lessons(self, change: Callable[[Lessons], Lessons]) -> None:
        """Raises only what `change` does."""
        with self._changing:
            self._lessons.refresh()
            self._lessons.change(change(self.lessons), lambda: change_lessons(self.folder, change))

    @property
    def calibration(self) -> bytes | None:
        """Read from the disk. The tray finds it anew if it is lost."""
        with suppress(StoreError):
            return read_if_there(self.folder.calibration)
        return None

    def keep_calibration(self, calibration: bytes) -> None:
        try:
            write_atomically(self.folder.calibration, calibration)
        except StoreError as error:
            log.warning("The calibration was not kept: %s", error)

    @property
    def campaign(self) -> Campaign:
        """The one in play."""
        return Campaign(self.journal.path, self.journal.about)

    def switch_to(self, campaign: Campaign) -> None:
        """Raises `StoreError`, rather than lose rolls that the disk has not taken."""
        if campaign.problem and not isinstance(campaign.problem, Damaged):
            raise campaign.problem
        self.journal.catch_up()
        if self.journal.waits_for_disk:
            raise StoreError(f"Switching now would lose rolls. {self.journal.fault}")
        self.change_settings({"campaign": campaign.key})
        self.journal.close()
        self._open(campaign)

    def rename(self, campaign: Campaign, name: str) -> None:
        if campaign.path == self.journal.path:
            self.change_settings({"campaign": campaign.key})
            self.journal.describe(replace(self.journal.about, name=name))
        else:
            campaigns.rename(campaign, name)
        self.campaigns = campaigns.list_campaigns(self.folder)

    @property
    def damage(self) -> dict[str, str]:
        """What is damaged and not yet settled, by what a backup calls its file."""
        damage = {}
        if self.journal.about.replaces:
            damage[self._member] = "The campaign's file was damaged, and has been set aside."
        elif self.journal.damaged or self._member in self.chores.problems:
            damage[self._member] = "Part of the campaign's file is damaged."
        if isinstance(self._lessons.fault, Damaged):
            damage[self.folder.lessons.name] = "The file of taught dice is damaged."
        return damage

    def can_do_without(self, member: str) -> bool:
        """A campaign whose damaged file is still in play can only be restored, or left."""
        in_play = member == self._member and not self.journal.about.replaces
        return member in self.damage and not in_play

    def do_without(self, member: str) -> None:
        """Settle some damage with no backup."""
        if member == self._member:
            self.journal.describe(replace(self.journal.about, replaces=None))
        else:
            set_aside(self.folder.lessons, self.folder.set_aside)
            self.refresh()
        self.chores.problems = {}

    def restore(self, backup: Backup) -> None:
        """Nothing is replaced unless all of the backup is sound. Raises `StoreError`."""
        members = backup.manifest.members
        with self.chores.paused(), archive.workbench(self.folder) as bench:
            for name in members:
                archive.unpack(backup.path, name, bench)
            self.journal.catch_up()
            self.chores.back_up_if_changed()  # So that a restore can itself be taken back.
            self.journal.close()
            try:
                with self._changing:
                    archive.move_in(bench, members, self.folder)
                    self._settings.forget_changes()
                    self._lessons.forget_changes()
                self.chores.problems = {}
            finally:
                self._open(self._chosen())

    @property
    def _member(self) -> str:
        return str(self.journal.path.relative_to(self.folder.root))

    def _chosen(self) -> Campaign:
        known = campaigns.list_campaigns(self.folder) if self._settings.fault else ()
        if known and not campaigns.find(known, self.settings.campaign):
            return max(known, key=lambda campaign: campaign.last_seq)
        return campaigns.in_play(self.folder, self.settings.campaign)

    def _open(self, campaign: Campaign) -> None:
        self.journal = CampaignJournal(campaign.path, campaign.name, self.folder.set_aside)
        self.campaigns = campaigns.list_campaigns(self.folder)
