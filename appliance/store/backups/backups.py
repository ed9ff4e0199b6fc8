"""Makes and lists backups, on the card and on USB sticks."""

import hashlib
import re
import secrets
from collections.abc import Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from pathlib import Path

from appliance.store.backups import archive, rotation, sticks
from appliance.store.backups.archive import Backup, Manifest, Member
from appliance.store.campaign_file import CampaignFile
from appliance.store.campaigns import list_campaigns
from appliance.store.errors import CannotWrite, StoreError
from appliance.store.files import MOST_OWN_BYTES, read_at_most, stamp_of
from appliance.store.folder import DataFolder
from appliance.store.locks import file_lock

# The number orders a tray's backups, since its clock cannot be trusted to. The tray's random
# name keeps a fresh card from rotating an old card's backups off a stick. A browser may add to
# the name of a download.
_NAME = re.compile(r"zerotray-[\d-]{10}-(?P<tray>[0-9a-f]{6})-(?P<number>\d+)(?P<added>.*)\.zip")
# About a year of weekly play. A backup on a stick that was away for longer is simply kept.
_MOST_EARLIER_TIPS = 1000


@dataclass(frozen=True, slots=True)
class BackupResult:
    backup: Backup
    problems: dict[str, str]
    """This says why each of these members could not be copied.

    Its last good copy was carried over.
    """


def list_backups(folder: Path) -> list[Backup]:
    """Return the readable backups in a folder, whatever they are called, newest first."""
    found = []
    with suppress(OSError):
        for path in folder.glob("[!.]*.zip"):
            with suppress(StoreError):
                found.append(open_backup(path))
    return sorted(found, key=_age, reverse=True)


def on_stick(stick: Path) -> list[Backup]:
    """Return a stick's backups, newest first, also those downloaded and copied there.

    Each tray's backups stand together in order of number. Only the trays are ordered by the clock.
    """
    found = [*list_backups(stick / sticks.BACKUPS_FOLDER), *list_backups(stick)]
    last_made = {
        backup.tray: backup.manifest.made.timestamp() for backup in sorted(found, key=_age)
    }
    return sorted(found, key=lambda b: (last_made[b.tray], b.tray, _age(b)), reverse=True)


def own_backups(data: DataFolder, folder: Path) -> list[Backup]:
    """Return those that this tray made, under the names that it gave them.

    No others are ever deleted.
    """
    tray = _tray_name(data)
    return [
        identified(data, backup)
        for backup in list_backups(folder)
        if (name := _NAME.fullmatch(backup.path.name))
        and name["tray"] == tray
        and not name["added"]
    ]


def open_backup(path: Path) -> Backup:
    manifest = archive.read_manifest(path)
    name = _NAME.fullmatch(path.name)
    return (
        Backup(path, manifest, name["tray"], int(name["number"]))
        if name
        else Backup(path, manifest)
    )


def identified(data: DataFolder, backup: Backup) -> Backup:
    """Add the campaigns' identities, which a manifest of version 1 lacks, if they can be read."""
    if all(member.id is not None for member in backup.campaigns.values()):
        return backup
    try:
        full = _full_manifest(data, backup.path, stamp_of(backup.path))
    except StoreError:
        return backup
    return backup.with_members({name: full.members[name] for name in backup.manifest.members})


def as_unpacked(backup: Backup, scratch_dir: DataFolder) -> Backup:
    """Describe each campaign by its unpacked file, whatever the manifest says of it."""
    described = {name: _described(scratch_dir.root / name) for name in backup.campaigns}
    return backup.with_members(backup.manifest.members | described)


def make_backup(data: DataFolder) -> BackupResult:
    """This is safe beside a running tray. Every backup holds the last good copy of everything."""
    with file_lock(data, "backups"), archive.scratch_folder(data) as scratch_dir:
        earlier = [identified(data, backup) for backup in list_backups(data.backups)]
        members, problems = {}, {}
        for name, member in members_of(data).items():
            try:
                _copy_checked(data, name, scratch_dir)
            except CannotWrite:
                raise
            except StoreError as error:
                problems[name] = str(error).replace(str(scratch_dir.root), str(data.root))
                if not (last_good := _carry_over(name, earlier, scratch_dir)):
                    continue
                member = last_good
            members[name] = (
                _described(scratch_dir.root / name, earlier) if member.campaign else member
            )
        if not members:
            raise StoreError(next(iter(problems.values()), "There is nothing to back up yet."))
        manifest = Manifest(made=datetime.now().astimezone(), members=members)
        tray = _tray_name(data) or secrets.token_hex(3)
        number = max((number for number, _ in _numbered(data)), default=0) + 1
        path = data.backups / f"zerotray-{manifest.made:%Y-%m-%d}-{tray}-{number:04}.zip"
        archive.pack(scratch_dir, manifest, path)
        rotation.rotate(own_backups(data, data.backups))
    return BackupResult(Backup(path, manifest, tray, number), problems)


def copy_to_stick(data: DataFolder, backup: Backup, stick: Path) -> None:
    """Do nothing if it is there already, or if the GM has not accepted the stick."""
    target = stick / sticks.BACKUPS_FOLDER / backup.path.name
    if sticks.is_accepted(data, stick) and _is_missing_or_empty(target):
        try:
            archive.copy(backup.path, target)
        except StoreError as error:
            name = sticks.name_of(stick)
            raise StoreError(
                f"The USB stick {name} did not take the backup: it is full or faulty."
            ) from error
        rotation.rotate(own_backups(data, target.parent))


def members_of(data: DataFolder) -> dict[str, Member]:
    """Return what a backup would hold now.

    Only each `mark` is sure to be as the backup would have it.
    """
    members = {}
    for campaign in list_campaigns(data):
        try:
            members[data.member(campaign.path)] = _described(campaign.path)
        except StoreError:
            members[data.member(campaign.path)] = Member(mark="", campaign=campaign.name)
    copies = sorted(data.last_good_rule_sets.glob("[!.]*.toml"))
    for path in (data.settings, data.house_rules, data.lessons, *data.rule_set_files(), *copies):
        if path.exists():
            members[data.member(path)] = Member(mark="")
            with suppress(StoreError):  # Copying it fails too, and the rest is backed up.
                content = read_at_most(path, MOST_OWN_BYTES)
                members[data.member(path)] = Member(mark=hashlib.sha256(content).hexdigest())
    # A last good copy matters only while its game's file is mistaken or gone.
    marks = {members.get(data.member(path)) for path in data.rule_set_files()}
    spare = [name for name in map(data.member, copies) if members.get(name) in marks]
    return {name: member for name, member in members.items() if name not in spare}


def _is_missing_or_empty(path: Path) -> bool:
    """A stick that is pulled out just as a file is named may keep only the name."""
    try:
        return path.stat().st_size == 0
    except OSError:
        return True


def _age(backup: Backup) -> tuple[int, float]:
    return backup.number, backup.manifest.made.timestamp()


def _numbered(data: DataFolder) -> list[tuple[int, str]]:
    """Find each number and tray name on the card.

    Unreadable files count, so none is overwritten.
    """
    names = (_NAME.fullmatch(path.name) for path in data.backups.glob("*.zip"))
    return [(int(name["number"]), name["tray"]) for name in names if name]


def _tray_name(data: DataFolder) -> str:
    return max(_numbered(data), default=(0, ""))[1]


def _described(path: Path, earlier: Sequence[Backup] = ()) -> Member:
    with closing(CampaignFile.to_read(path)) as file:
        about, tip = file.about(), file.tip()
        tips = dict.fromkeys(each for backup in earlier for each in backup.tips)
        held = [each for each in tips if each != tip and file.holds(each)]
        return Member(
            mark=f"{tip} {about.game} {about.name}",
            campaign=about.name,
            rolls=file.rolls_made(),
            id=about.id,
            last_roll=file.last_roll(),
            tip=tip,
            earlier_tips=tuple(held[:_MOST_EARLIER_TIPS]),
        )


@lru_cache(maxsize=256)
def _full_manifest(data: DataFolder, path: Path, _stamp: object) -> Manifest:
    """The stamp only keeps the cache true to the file."""
    backup = open_backup(path)
    with archive.scratch_folder(data) as scratch_dir:
        for name in backup.campaigns:
            archive.extract(path, name, scratch_dir)
        return as_unpacked(backup, scratch_dir).manifest


def _copy_checked(data: DataFolder, name: str, scratch_dir: DataFolder) -> None:
    source, target = data.root / name, scratch_dir.root / name
    if source.parent == data.campaigns:
        with closing(CampaignFile.to_read(source)) as file:
            file.copy_to(target)
    else:
        target.write_bytes(read_at_most(source, MOST_OWN_BYTES))
    archive.check(scratch_dir, name)


def _carry_over(name: str, earlier: Sequence[Backup], scratch_dir: DataFolder) -> Member | None:
    for backup in earlier:
        if name in backup.manifest.members:
            try:
                archive.unpack(backup.path, name, scratch_dir)
            except CannotWrite:
                raise
            except StoreError:
                continue
            return backup.manifest.members[name]
    return None
