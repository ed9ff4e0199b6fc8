"""Finds, lists, creates and names the campaigns of a data folder."""

import itertools
import re
import unicodedata
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path

from appliance.store.campaign_file import CampaignFile, CampaignInfo
from appliance.store.errors import StoreError
from appliance.store.folder import DataFolder

LONGEST_NAME = 40
"""This many letters fit in the kiosk's title."""
SUFFIX = ".sqlite"
_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)\d")
"""Windows takes a file with one of these names for a device."""


@dataclass(frozen=True, slots=True)
class Campaign:
    """A file is named once, after the campaign's first name; renaming changes only `about`."""

    path: Path
    about: CampaignInfo
    last_seq: int = 0
    rolls: int = 0
    """This counts every roll that was made, also those that were undone."""
    last_roll: int = 0
    problem: StoreError | None = None

    @property
    def key(self) -> str:
        return self.path.stem

    @property
    def name(self) -> str:
        return self.about.name


def list_campaigns(data: DataFolder) -> tuple[Campaign, ...]:
    try:
        paths = sorted(data.campaigns.glob(f"[!.]*{SUFFIX}"))
    except OSError:
        return ()
    return tuple(describe(path) for path in paths)


def describe(path: Path) -> Campaign:
    try:
        with closing(CampaignFile.to_read(path)) as file:
            return Campaign(
                path, file.about(), file.last_seq(), file.rolls_made(), file.last_roll()
            )
    except StoreError as error:
        return Campaign(path, CampaignInfo(path.stem, id=""), problem=error)


def find(campaigns: Sequence[Campaign], wanted: str) -> Campaign | None:
    """Look by file name, or else by name in any letter case."""
    by_key = (campaign for campaign in campaigns if campaign.key == wanted)
    return next(by_key, None) or _called(campaigns, wanted)


def named(data: DataFolder, wanted: str) -> Campaign:
    """Look by name first, as a person would, since a file keeps a campaign's old name.

    Raises `StoreError`, listing the campaigns that there are.
    """
    campaigns = list_campaigns(data)
    if campaign := _called(campaigns, wanted) or find(campaigns, wanted):
        return campaign
    known = ", ".join(repr(campaign.name) for campaign in campaigns) or "none yet"
    raise StoreError(f"There is no campaign {wanted!r}. Campaigns here: {known}.")


def in_play(data: DataFolder, setting: str) -> Campaign:
    """Return the campaign that the setting names.

    Its file is not there until a tray has opened it.
    """
    campaigns = list_campaigns(data)
    if campaign := find(campaigns, setting):
        return campaign
    path = data.campaigns / f"{_key(setting)}{SUFFIX}"
    return find(campaigns, path.stem) or Campaign(path, CampaignInfo(setting))


def create(data: DataFolder, name: str, game: str | None = None) -> Campaign:
    campaigns = list_campaigns(data)
    about = CampaignInfo(checked_name(name, campaigns), game)
    path = free_path(data, name, campaigns)
    CampaignFile.create(path, about, data.set_aside)
    return Campaign(path, about)


def free_path(data: DataFolder, name: str, others: Sequence[Campaign]) -> Path:
    keys = (_key(name) + (f"-{number}" if number > 1 else "") for number in itertools.count(1))
    key = next(key for key in keys if not (find(others, key) or _DEVICE.fullmatch(key)))
    return data.campaigns / f"{key}{SUFFIX}"


def free_name(name: str, others: Sequence[Campaign]) -> str:
    """Return the name, with a number after it if another campaign has it."""
    endings = (f" ({number})" if number > 1 else "" for number in itertools.count(1))
    names = (name[: LONGEST_NAME - len(ending)] + ending for ending in endings)
    return next(name for name in names if not _called(others, name))


def rename(campaign: Campaign, name: str) -> None:
    with closing(CampaignFile.to_write(campaign.path)) as file:
        file.write(about=replace(campaign.about, name=name))


def checked_name(name: str, others: Sequence[Campaign]) -> str:
    tidy = unicodedata.normalize("NFC", " ".join(name.split()))
    if not tidy:
        raise StoreError("A campaign needs a name.")
    if len(tidy) > LONGEST_NAME:
        raise StoreError(f"A campaign's name can have at most {LONGEST_NAME} letters.")
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in tidy):
        raise StoreError(f"The name {tidy!r} holds something that is not text.")
    if _called(others, tidy):
        raise StoreError(f"There is already a campaign called {tidy!r}.")
    return tidy


def _called(campaigns: Sequence[Campaign], name: str) -> Campaign | None:
    return next((each for each in campaigns if _folded(each.name) == _folded(name)), None)


def _folded(name: str) -> str:
    return unicodedata.normalize("NFKD", " ".join(name.split())).casefold()


def _key(name: str) -> str:
    """The key is plain ASCII, so that the file can be copied to any disk."""
    plain = _folded(name).encode("ascii", "ignore").decode()
    return "-".join(re.findall(r"[a-z0-9]+", plain))[:LONGEST_NAME] or "campaign"
