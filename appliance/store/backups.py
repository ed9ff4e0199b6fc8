"""Making, listing and rotating backups, on the card and on USB sticks."""

import hashlib
import re
import secrets
import shutil
from collections.abc import Iterable, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path
from typing import Self

from appliance.store import archive
from appliance.store.archive import Manifest, Member
from appliance.store.campaign_file import CampaignFile
from appliance.store.campaigns import list_campaigns
from appliance.store.errors import CannotWrite, StoreError
from appliance.store.files import read_if_there, taking_turns
from appliance.store.folder import DataFolder

STICK_FOLDER = "zerotray-backups"
KEEP_NEWEST = 6
KEEP_DAYS = 8

# The number orders a tray's backups, since its clock cannot be trusted to. The tray's random
# name keeps a fresh card from rotating an old card's backups off a stick.
_NAME = re.compile(r"zerotray-[\d-]{10}-(?P<tray>[0-9a-f]{6})-(?P<number>\d+)\.zip")


@dataclass(frozen=True, slots=True)
class Backup:
    path: Path
    manifest: Manifest
    tray: str = ""
    number: int = 0

    def only(self, member: str) -> Self:
        """As though it held nothing else."""
        kept = {name: about for name, about in self.manifest.members.items() if name == member}
        return replace(self, manifest=self.manifest.model_copy(update={"members": kept}))

    @property
    def when(self) -> str:
        return f"{self.manifest.made:%Y-%m-%d %H:%M}"

    @property
    def contents(self) -> str:
        members = self.manifest.members
        return ", ".join(
            f"{member.campaign} ({member.rolls} roll{'' if member.rolls == 1 else 's'})"
            if member.campaign
            else Path(name).stem.replace("-", " ").replace("lessons", "taught dice")
            for name, member in members.items()
        )


@dataclass(frozen=True, slots=True)
class Made:
    backup: Backup
    problems: dict[str, str]
    """Why each of these members could not be copied. Its last good copy was carried over."""


def list_backups(folder: Path) -> list[Backup]:
    """The readable backups in a folder, whatever they are called, newest first."""
    found = []
    with suppress(OSError):
        for path in folder.glob("[!.]*.zip"):
            with suppress(StoreError):
                found.append(open_backup(path))
    return sorted(found, key=lambda b: (b.number, b.manifest.made.timestamp()), reverse=True)


def on_stick(stick: Path) -> list[Backup]:
    """Also those that were downloaded from the board and copied there."""
    found = [*list_backups(stick / STICK_FOLDER), *list_backups(stick)]
    return sorted(found, key=lambda backup: backup.manifest.made.timestamp(), reverse=True)


def open_backup(path: Path) -> Backup:
    manifest = archive.read_manifest(path)
    name = _NAME.fullmatch(path.name)
    return (
        Backup(path, manifest, name["tray"], int(name["number"]))
        if name
        else Backup(path, manifest)
    )


def make_backup(data: DataFolder) -> Made:
    """Safe beside a running tray. Every backup holds the last good copy of everything."""
    with taking_turns(data.backups), archive.workbench(data) as bench:
        earlier = list_backups(data.backups)
        members, problems = {}, {}
        for name, member in members_of(data).items():
            try:
                _copy_checked(data, name, bench)
                members[name] = member
            except CannotWrite:
                raise
            except StoreError as error:
                problems[name] = str(error).replace(str(bench.root), str(data.root))
                if last_good := _carry_over(name, earlier, bench):
                    members[name] = last_good
        if not members:
            raise StoreError(next(iter(problems.values()), "There is nothing to back up yet."))
        manifest = Manifest(made=datetime.now().astimezone(), members=members)
        last = next((backup for backup in earlier if backup.tray), None)
        tray, number = (last.tray, last.number + 1) if last else (secrets.token_hex(3), 1)
        path = data.backups / f"zerotray-{manifest.made:%Y-%m-%d}-{tray}-{number:04}.zip"
        archive.pack(bench, manifest, path)
        _rotate(data.backups, tray)
    return Made(Backup(path, manifest, tray, number), problems)


def copy_to_stick(backup: Backup, stick: Path) -> None:
    """Does nothing if it is there already."""
    target = stick / STICK_FOLDER / backup.path.name
    if not target.exists():
        try:
            archive.copy(backup.path, target)
        except StoreError as error:
            raise StoreError(
                f"The USB stick {stick.name} did not take the backup: it is full or faulty."
            ) from error
        _rotate(target.parent, backup.tray)


def outdated(backups: Sequence[Backup]) -> Iterable[Backup]:
    """Of backups, newest first: all but the newest few and the last of each recent day of play."""
    last_of_day = {backup.manifest.made.date(): backup for backup in reversed(backups)}
    daily = [backup for backup in backups if backup in last_of_day.values()][:KEEP_DAYS]
    return [backup for backup in backups[KEEP_NEWEST:] if backup not in daily]


def _rotate(folder: Path, tray: str) -> None:
    for backup in outdated([b for b in list_backups(folder) if tray and b.tray == tray]):
        with suppress(OSError):
            backup.path.unlink()


def members_of(data: DataFolder) -> dict[str, Member]:
    """What a backup would hold now."""
    members = {
        str(campaign.path.relative_to(data.root)): Member(
            mark=f"{campaign.last_seq} {campaign.about.game}",
            campaign=campaign.name,
            rolls=campaign.rolls,
        )
        for campaign in list_campaigns(data)
    }
    for path in (data.settings, data.house_rules, data.lessons):
        if (content := read_if_there(path)) is not None:
            members[path.name] = Member(mark=hashlib.sha256(content).hexdigest())
    return members


def _copy_checked(data: DataFolder, name: str, bench: DataFolder) -> None:
    source, target = data.root / name, bench.root / name
    if source.parent == data.campaigns:
        with closing(CampaignFile.to_read(source)) as file:
            about = file.about()
            if about.replaces:
                raise StoreError(f"{about.name} is not backed up until its damage is settled")
            file.copy_to(target)
    else:
        shutil.copyfile(source, target)
    archive.check(bench, name)


def _carry_over(name: str, earlier: Sequence[Backup], bench: DataFolder) -> Member | None:
    for backup in earlier:
        if name in backup.manifest.members:
            try:
                archive.unpack(backup.path, name, bench)
            except CannotWrite:
                raise
            except StoreError:
                continue
            return backup.manifest.members[name]
    return None
