"""Packs and unpacks a backup: a zip of campaigns, settings, rules and lessons."""

import os
import re
import shutil
import sys
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path
from typing import Self

import pydantic

from appliance.games.values import Value
from appliance.store.campaign_file import CampaignFile, Tip
from appliance.store.errors import CannotWrite, Damaged, StoreError, TooNew
from appliance.store.files import UNFINISHED, replacing
from appliance.store.folder import DataFolder
from appliance.store.lessons import load_lessons
from appliance.store.settings.toml_file import load_settings

FORMAT = 2
MOST_UNPACKED_BYTES = 4_000_000_000
"""This is six campaigns of 100,000 rolls. A larger zip would only fill the card."""

_MANIFEST = "manifest.json"
_MOST_MANIFEST_BYTES = 10_000_000
"""Each campaign's tips take up to 30 kB, so this allows for hundreds."""
_MEMBER = re.compile(
    r"settings\.toml|house-rules\.toml|lessons\.json|campaigns/[^./][^/]*\.sqlite"
    r"|rule-sets(-last-good)?/[^./][^/]*(?i:\.toml(\.txt)?)"
)


class Member(Value):
    mark: str
    """It differs whenever the file's content does."""
    campaign: str | None = None
    rolls: int = 0
    id: str | None = None
    """This is the campaign's identity.

    A manifest of version 1 has neither this nor the fields below.
    """
    last_roll: int = pydantic.Field(0, ge=0, lt=2**53)
    tip: Tip = ""
    earlier_tips: tuple[Tip, ...] = ()
    """This copy goes on from the histories of earlier backups with these tips, newest first."""

    @property
    def tips(self) -> tuple[str, ...]:
        """Return every history that this copy is known to hold."""
        return (self.tip, *self.earlier_tips) if self.tip else ()


class Manifest(Value):
    version: int = FORMAT
    made: datetime
    members: dict[str, Member]
    """The keys are the files' paths within the data folder."""


@dataclass(frozen=True, slots=True)
class Backup:
    path: Path
    manifest: Manifest
    tray: str = ""
    number: int = 0

    def only(self, member: str) -> Self:
        """Return the backup as though it held nothing else."""
        kept = {name: about for name, about in self.manifest.members.items() if name == member}
        return self.with_members(kept)

    def with_members(self, members: dict[str, Member]) -> Self:
        return replace(self, manifest=self.manifest.replace(members=members))

    @property
    def campaigns(self) -> dict[str, Member]:
        members = self.manifest.members.items()
        return {name: member for name, member in members if name.startswith("campaigns/")}

    @property
    def tips(self) -> list[str]:
        return [tip for member in self.campaigns.values() for tip in member.tips]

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
            + (" (last good copy)" if name.startswith("rule-sets-last-good/") else "")
            for name, member in members.items()
        )


class _Versioned(pydantic.BaseModel):
    version: int


@contextmanager
def scratch_folder(data: DataFolder) -> Iterator[DataFolder]:
    """Make a scratch data folder on the same disk, from which files can be moved into place."""
    try:
        data.root.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(UNFINISHED, ".", data.root) as scratch:
            scratch_dir = DataFolder(Path(scratch))
            scratch_dir.campaigns.mkdir()
            scratch_dir.rule_sets.mkdir()
            scratch_dir.last_good_rule_sets.mkdir()
            yield scratch_dir
    except OSError as error:
        raise CannotWrite(error, data.backups) from error


def pack(scratch_dir: DataFolder, manifest: Manifest, path: Path) -> None:
    """The backup only takes its name once it has been read back."""
    with replacing(path) as scratch:
        with zipfile.ZipFile(
            scratch, "w", zipfile.ZIP_DEFLATED, compresslevel=1, strict_timestamps=False
        ) as archive:
            archive.writestr(zipfile.ZipInfo(_MANIFEST), manifest.model_dump_json(indent=1))
            for member in manifest.members:
                archive.write(scratch_dir.root / member, member)
        _read_back(scratch)


def copy(source: Path, target: Path) -> None:
    """The copy is readable by all, since another user than the tray's fetches it."""
    with replacing(target) as scratch:
        shutil.copyfile(source, scratch)
        with suppress(OSError):  # A FAT stick has no permissions to set.
            scratch.chmod(0o644)
        _read_back(scratch)


def read_manifest(path: Path) -> Manifest:
    with _opened(path) as archive, archive.open(_MANIFEST) as file:
        content = file.read(_MOST_MANIFEST_BYTES)
        if (version := _Versioned.model_validate_json(content).version) > FORMAT:
            raise TooNew(path, version)
        manifest = Manifest.model_validate_json(content)
        if strange := [name for name in manifest.members if not _is_member(name)]:
            raise Damaged(path, f"it lists {strange[0]!r}, which no backup holds")
        if sum(archive.getinfo(name).file_size for name in manifest.members) > MOST_UNPACKED_BYTES:
            raise StoreError(f"{path} unpacks to more than {MOST_UNPACKED_BYTES // 10**9} GB")
        return manifest


def _is_member(name: str) -> bool:
    """On Windows a backslash parts folders too, and could lead out of the data folder."""
    return bool(_MEMBER.fullmatch(name)) and Path(name).as_posix() == name


def is_sound(path: Path) -> bool:
    try:
        _read_back(path)
    except StoreError:
        return False
    return True


def extract(path: Path, member: str, scratch_dir: DataFolder) -> None:
    """Extract one member of a backup whose manifest has been read."""
    with replacing(scratch_dir.root / member) as scratch, scratch.open("wb") as target:
        target.writelines(chunks(path, member))


def unpack(path: Path, member: str, scratch_dir: DataFolder) -> None:
    """Extract a member, and raise unless it is sound."""
    extract(path, member, scratch_dir)
    try:
        check(scratch_dir, member)
    except StoreError as error:
        raise StoreError(str(error).replace(f"{scratch_dir.root}{os.sep}", f"{path}: ")) from error


def check(folder: DataFolder, member: str) -> None:
    """Rules are kept as they are, mistakes and all: only their game can judge them."""
    path = folder.root / member
    if path == folder.settings:
        load_settings(folder)
    elif path == folder.lessons:
        load_lessons(folder)
    elif path.parent == folder.campaigns:
        with closing(CampaignFile.to_read(path)) as file:
            file.check()


def chunks(path: Path, member: str) -> Iterator[bytes]:
    with _opened(path) as archive, archive.open(member) as file:
        while chunk := file.read(1 << 20):
            yield chunk


def _read_back(path: Path) -> None:
    """Read from the disk itself, where the system can: a worn card reads well from the cache."""
    with _opened(path) as archive:
        if sys.platform == "linux":
            with path.open("rb") as file:
                os.fsync(file.fileno())
                os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)
        if member := archive.testzip():
            raise Damaged(path, f"{member} fails its checksum")


@contextmanager
def _opened(path: Path) -> Iterator[zipfile.ZipFile]:
    try:
        with zipfile.ZipFile(path) as archive:
            yield archive
    except (KeyError, pydantic.ValidationError) as error:
        raise StoreError(f"{path} is not a zerotray backup") from error
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise StoreError(f"{path} is not a sound zerotray backup: {error}") from error
    except OSError as error:
        raise StoreError(f"{path} cannot be read: {error.strerror}") from error
