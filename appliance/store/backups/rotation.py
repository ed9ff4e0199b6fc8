"""Decides which backups may be deleted. None is while it alone holds some rolls."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

from appliance.store.backups import archive
from appliance.store.backups.archive import Backup, Member

KEEP_NEWEST = 6
"""These cover the last hour of play."""
KEEP_DAYS = 8
"""For a weekly game these reach back two months."""


def outdated(backups: Sequence[Backup]) -> list[Backup]:
    """Given the newest first, return all but the newest few and the last of each recent day."""
    last_of_day = {backup.manifest.made.date(): backup for backup in reversed(backups)}
    daily = [backup for backup in backups if backup in last_of_day.values()][:KEEP_DAYS]
    return [backup for backup in backups[KEEP_NEWEST:] if backup not in daily]


def redundant(candidates: Sequence[Backup], backups: Sequence[Backup]) -> list[Backup]:
    """Return those candidates, newest first, whose rolls are all in sound backups that stay."""
    staying = [backup for backup in backups if backup not in candidates]
    is_sound = cache(archive.is_sound)

    def is_held(member: Member) -> bool:
        if member.id is None:  # Its file could not be read, so it may hold anything.
            return False
        holders = (backup.path for backup in staying if member.tip in backup.tips)
        return not member.tip or any(is_sound(path) for path in holders)

    found = []
    for backup in candidates:
        if all(is_held(member) for member in backup.campaigns.values()):
            found.append(backup)
        else:
            staying.append(backup)
    return found


def rotate(backups: Sequence[Backup]) -> None:
    """Delete the outdated among one tray's backups in one folder, given newest first."""
    for backup in redundant(outdated(backups), backups):
        delete(backup.path)


def delete(path: Path) -> bool:
    with suppress(OSError):
        path.unlink()
        return True
    return False
