"""Gathers all that a running tray keeps in one object, which outlives a bad disk."""

import logging
import threading
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack, closing, suppress
from dataclasses import replace
from pathlib import Path
from typing import Self

from appliance.store import campaigns, exports
from appliance.store.backups import archive, backups, restoring
from appliance.store.backups.archive import Backup
from appliance.store.backups.maintenance import Maintenance
from appliance.store.backups.sticks import mounted_sticks
from appliance.store.campaign_file import CampaignFile, CampaignInfo
from appliance.store.campaigns import Campaign
from appliance.store.dice_requests import RequestFiles
from appliance.store.errors import Damaged, StoreError
from appliance.store.files import read_if_there, set_aside, sweep_unfinished, write_atomically
from appliance.store.folder import DataFolder
from appliance.store.journal import CampaignJournal
from appliance.store.lessons import LessonsInUse
from appliance.store.locks import folder_lock
from appliance.store.pictures import Pictures
from appliance.store.settings.in_use import SettingsInUse
from appliance.store.settings.model import Settings
from appliance.store.settings.toml_file import change_settings, load_settings
from vision.lessons import Lessons

log = logging.getLogger(__name__)


class Store:
    """Properties are in memory, and may be read from any thread."""

    def __init__(
        self, folder: DataFolder, sticks: Callable[[], Sequence[Path]] = mounted_sticks
    ) -> None:
        """Raises `InUse` if another tray has the folder, and nothing for what is in it."""
        self.folder = folder
        self._held = ExitStack()
        self._held.enter_context(folder_lock(folder))
        with suppress(OSError):  # A tray that was killed leaves this behind.
            folder.cli_port.unlink()
        self._changing = threading.RLock()
        sweep_unfinished(folder.root, folder.campaigns, folder.backups)
        self._settings = SettingsInUse(folder)
        self._lessons = LessonsInUse(folder)
        self.left_unstored: str | None = None
        """This says what became of moves that a closed journal never stored, if there were any."""
        self.requests = RequestFiles(folder.dice_requests)
        self.pictures = Pictures(folder.pictures)
        self.maintenance = Maintenance(folder, lambda: self.settings.storage, sticks)
        self._open(self._chosen())

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        with self._held:
            self.pictures.close()
            self.requests.catch_up()
            self.journal.catch_up()
            self.maintenance.stop()
            self._close_journal()

    def start_maintenance(self) -> None:
        """Start the thread for backups and the budget, and give people a file to edit."""
        if not self.folder.settings.exists():
            with suppress(StoreError):
                change_settings(self.folder, {})
        self.maintenance.start()

    def refresh(self) -> None:
        """Notice what others have changed, and try again what the disk refused."""
        self.journal.catch_up()
        self.requests.catch_up()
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
        return tuple(dict.fromkeys((*faults, *self.maintenance.faults)))

    @property
    def unsaved(self) -> str | None:
        """Return why closing now would lose a change."""
        waiting = (str(kept.fault) for kept in (self._settings, self._lessons) if kept.waiting)
        return self.journal.fault or next(waiting, None)

    @property
    def settings(self) -> Settings:
        return self._settings.value

    def change_settings(self, changes: Mapping[str, object]) -> None:
        with self._changing:
            self._settings.change(changes)

    @property
    def lessons(self) -> Lessons:
        return self._lessons.value

    def change_lessons(self, change: Callable[[Lessons], Lessons]) -> None:
        """Raises only what `change` does."""
        with self._changing:
            self._lessons.change(change)

    @property
    def calibration(self) -> bytes | None:
        """Read it from the disk. The tray finds it anew if it is lost."""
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
        return Campaign(self.journal.path, self.journal.about)

    def switch_to(self, campaign: Campaign) -> None:
        """Raises `StoreError`, rather than lose rolls that the disk has not taken."""
        if campaign.problem and not isinstance(campaign.problem, Damaged):
            raise campaign.problem
        self._refuse_to_lose_rolls("Switching")
        self.change_settings({"campaign": campaign.key})
        self._close_journal()
        self._open(campaign)

    def start_campaign(self, name: str, game: str | None = None) -> Campaign:
        """Create a campaign, and play it. Raises `StoreError`."""
        self._refuse_to_lose_rolls("Switching")
        with self.maintenance.paused():
            self.maintenance.list_card()
            campaign = campaigns.create(self.folder, name, game)
            # Backups of a deleted campaign that had this file name are no loss to this one.
            with closing(CampaignFile.to_write(campaign.path)) as file:
                file.abandon(self._tips_under(self.folder.member(campaign.path)))
            self.switch_to(campaign)
        return campaign

    def rename(self, campaign: Campaign, name: str) -> None:
        if campaign.path == self.journal.path:
            self.change_settings({"campaign": campaign.key})
            self.journal.describe(replace(self.journal.about, name=name))
        else:
            campaigns.rename(campaign, name)
        self.campaigns = campaigns.list_campaigns(self.folder)

    @property
    def damage(self) -> dict[str, str]:
        """Return what is damaged and not yet settled, by what a backup calls its file."""
        damage = {}
        for member, behind in self.maintenance.behind.items():
            damage[member] = f"{behind.campaign.name} has lost rolls that a backup still holds."
        if self._is_damaged_in_play:
            damage[self._member] = "Part of the campaign's file is damaged."
        elif self.journal.about.replaces:
            damage[self._member] = (
                f"{self.journal.name} has lost rolls to a full disk or a damaged file."
            )
        if isinstance(self._lessons.fault, Damaged):
            damage[self.folder.lessons.name] = "The file of taught dice is damaged."
        return damage

    def backup_for(self, member: str) -> Backup | None:
        """Return the backup that would mend some damage, as though it held nothing else."""
        if behind := self.maintenance.behind.get(member):
            return behind.ahead[0].backup
        if member != self._member:
            holders = (each for each in self.maintenance.known if member in each.manifest.members)
            return next((each.only(member) for each in holders), None)
        for backup in self.maintenance.known:
            for name, copy in backup.campaigns.items():
                # An unidentified copy may be of this campaign. The restore finds out.
                is_this = copy.id == self.journal.about.id and self._is_damaged_in_play
                if is_this or (copy.id is None and name == member):
                    return backup.only(name)
        return None

    def can_do_without(self, member: str) -> bool:
        """A campaign whose damaged file is still in play can only be restored, or left."""
        in_play = member == self._member and self._is_damaged_in_play
        return member in self.damage and not in_play

    def do_without(self, member: str) -> None:
        """Settle some damage with no backup. Raises `StoreError`."""
        behind = self.maintenance.behind.get(member)
        if member == self._member:
            self.journal.skip_rolls_to(behind.last_roll if behind else 0)
            self.journal.go_on_without(behind.tips if behind else ())
        elif behind:
            with closing(CampaignFile.to_write(behind.campaign.path)) as file:
                file.skip_rolls_to(behind.last_roll)
                file.abandon(behind.tips)
        else:
            set_aside(self.folder.lessons, self.folder.set_aside)
            self.refresh()
        self.maintenance.compare()

    def placements(self, backup: Backup) -> list[restoring.Placement]:
        """Return where a restore would put each of a backup's campaigns."""
        return restoring.plan(
            self.folder, backups.identified(self.folder, backup), self.maintenance.behind
        )

    def restore(self, backup: Backup) -> list[restoring.Placement]:
        """Nothing is replaced unless all of the backup is sound. Raises `StoreError`."""
        with self.maintenance.paused(), archive.scratch_folder(self.folder) as scratch_dir:
            for name in backup.manifest.members:
                archive.unpack(backup.path, name, scratch_dir)
            backup = backups.as_unpacked(backup, scratch_dir)
            self._refuse_to_lose_rolls("Restoring")
            self.maintenance.back_up_if_changed()  # So that a restore can itself be taken back.
            self.maintenance.list_card()
            placements = self.placements(backup)
            for placement in placements:
                # Ids of rolls that are only in memory have been announced too.
                in_play = placement.path == self.journal.path
                used = max(self.journal.unstored_rolls(), default=0) if in_play else 0
                restoring.prepare(scratch_dir, placement, self.maintenance.known, used)
            to_play = self._to_play(backup, scratch_dir, placements)
            self._close_journal()
            try:
                with self._changing:
                    restoring.move_in(scratch_dir, backup, placements, self.folder)
                    self._settings.forget_changes()
                    self._lessons = LessonsInUse(self.folder)
                    if self._chosen().path != to_play:
                        self.change_settings({"campaign": to_play.stem})
                self.maintenance.problems = {}
            finally:
                self._open(self._chosen())
        return placements

    @property
    def _member(self) -> str:
        return self.folder.member(self.journal.path)

    @property
    def _is_damaged_in_play(self) -> bool:
        return self.journal.damaged or self._member in self.maintenance.problems

    def _tips_under(self, member: str) -> list[str]:
        return [tip for backup in self.maintenance.known for tip in backup.only(member).tips]

    def _to_play(
        self, backup: Backup, scratch_dir: DataFolder, placements: Sequence[restoring.Placement]
    ) -> Path:
        """Find the campaign that was in play when the backup was made, under its file name here."""
        held = [
            Campaign(scratch_dir.root / name, CampaignInfo(member.campaign or ""))
            for name, member in backup.campaigns.items()
        ]
        played = campaigns.find(held, load_settings(scratch_dir).campaign)
        paths = (
            p.path for p in placements if played and scratch_dir.root / p.member == played.path
        )
        return next(paths, self.journal.path)

    def _refuse_to_lose_rolls(self, doing: str) -> None:
        self.journal.catch_up()
        if self.journal.waits_for_disk:
            raise StoreError(f"{doing} now would lose rolls. {self.journal.fault}")

    def _close_journal(self) -> None:
        """Rolls that its file never took are written beside the set-aside files, if they can be."""
        journal = self.journal
        journal.close()
        if journal.stored:
            return
        rolls = [roll.for_gm() for _, roll in sorted(journal.unstored_rolls().items()) if roll]
        what = f"{len(rolls)} roll{'' if len(rolls) == 1 else 's'} of {journal.name}"
        rescue = self.folder.set_aside / f"{journal.path.stem}.unstored.{journal.log_id}.json"
        try:
            write_atomically(rescue, exports.as_json(journal.name, rolls))
            outcome = f"The rolls are in {rescue}."
        except StoreError as error:
            outcome = str(error)
        self.left_unstored = f"The last moves, with {what}, were not stored. {outcome}"

    def _chosen(self) -> Campaign:
        return campaigns.in_play(self.folder, self.settings.campaign)

    def _open(self, campaign: Campaign) -> None:
        self.journal = CampaignJournal(campaign.path, campaign.name, self.folder.set_aside)
        self.maintenance.compare()
        if behind := self.maintenance.behind.get(self._member):
            self.journal.skip_rolls_to(behind.last_roll)
        self.campaigns = campaigns.list_campaigns(self.folder)
