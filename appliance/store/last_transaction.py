"""Notes beside a campaign's file how far it has got, which shows if the file loses its end.

SQLite reads a damaged `-wal` file up to the damage and reports nothing. The note is written after
each commit and is not flushed, so a pulled plug can leave it behind the file but never ahead.
"""

import os
from contextlib import suppress
from pathlib import Path

import pydantic

from appliance.games.values import Value
from appliance.store.campaign_file import PROGRESS_SUFFIX, CampaignFile, Tip

# Each note is padded to this size, so that it overwrites the last one whole.
_BYTES = 128


class Progress(Value):
    id: str
    tip: Tip
    last_roll: int
    unstored: bool = False
    """It is true while later moves have been shown that the disk refused."""

    def is_lost_from(self, file: CampaignFile) -> bool:
        return self.id == file.about().id and not file.holds(self.tip)


def read_progress(campaign: Path) -> Progress | None:
    """Return None if there is no note that can be read."""
    with suppress(OSError, pydantic.ValidationError), _path(campaign).open("rb") as file:
        return Progress.model_validate_json(file.read(_BYTES))
    return None


def note_progress(file: CampaignFile) -> None:
    """A disk that refuses is no error: the older note stays true."""
    _write(file.path, Progress(id=file.about().id, tip=file.tip(), last_roll=file.last_roll()))


def note_unstored(campaign: Path, last_roll: int) -> None:
    """A full disk still takes this note, since it needs no new room."""
    if noted := read_progress(campaign):
        _write(campaign, noted.replace(last_roll=max(noted.last_roll, last_roll), unstored=True))


def _write(campaign: Path, progress: Progress) -> None:
    with suppress(OSError):
        handle = os.open(_path(campaign), os.O_WRONLY | os.O_CREAT, 0o600)
        try:
            os.write(handle, progress.model_dump_json().encode().ljust(_BYTES))
        finally:
            os.close(handle)


def _path(campaign: Path) -> Path:
    return Path(f"{campaign}{PROGRESS_SUFFIX}")
