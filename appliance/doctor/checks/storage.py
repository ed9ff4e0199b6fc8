"""Checks that the data folder can be written, and that settings and campaigns can be read."""

import os
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import closing

from appliance.doctor.finding import Finding, Status
from appliance.store.backups import backups, budget
from appliance.store.backups.lost_rolls import find_behind
from appliance.store.campaign_file import CampaignFile
from appliance.store.campaigns import Campaign, in_play, list_campaigns
from appliance.store.errors import CannotWrite, StoreError
from appliance.store.folder import DataFolder
from appliance.store.last_transaction import read_progress
from appliance.store.lessons import load_lessons
from appliance.store.settings.model import Settings
from appliance.store.settings.toml_file import load_settings


def check_storage(folder: DataFolder) -> Finding:
    try:
        folder.root.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryFile(dir=folder.root, buffering=0) as probe:
            probe.write(bytes(4096))
            os.fsync(probe.fileno())
    except OSError as error:
        otherwise = "Give the folder to this user, or name another with --data."
        return Finding.of_fault("storage", str(CannotWrite(error, folder.root)), otherwise)
    free = budget.free_bytes(folder)
    detail = f"{free // budget.MEGABYTE:,} MB free in {folder.root}."
    if free < budget.LOW_DISK:
        return Finding("storage", Status.FAULT, detail, "Free some space, or lower budget_mb.")
    return Finding("storage", Status.OK, detail)


def check_settings(folder: DataFolder) -> tuple[Settings, Finding]:
    """Return the settings that the tray would run on, and the finding."""
    try:
        return load_settings(folder), Finding("settings", Status.OK, "No mistakes.")
    except StoreError as error:
        remedy = "Correct the file, or delete it to start from the defaults."
        return Settings(), Finding("settings", Status.FAULT, str(error), remedy)


def check_campaigns(folder: DataFolder) -> Finding:
    campaigns = list_campaigns(folder)
    try:
        load_lessons(folder)
        for campaign in campaigns:
            with closing(CampaignFile.to_read(campaign.path)) as file:
                file.check()
        loss = next(_losses(folder, campaigns), None)
    except StoreError as error:
        return Finding.of_fault("campaigns", str(error), "Restore it from Menu, Backups.")
    if loss:
        remedy = "In Menu, Backups, restore the campaign or go on without what it has lost."
        return Finding("campaigns", Status.FAULT, loss, remedy)
    return Finding("campaigns", Status.OK, f"{len(campaigns)} read through, with the taught dice.")


def _losses(folder: DataFolder, campaigns: Sequence[Campaign]) -> Iterator[str]:
    """Yield each sign that a campaign has gone backwards, even if no tray has opened it since."""
    on_card = [backups.identified(folder, each) for each in backups.list_backups(folder.backups)]
    for behind in find_behind(folder, on_card).values():
        backup = behind.ahead[0].backup
        yield f"{behind.campaign.name} has lost rolls. {backup.path} holds {backup.contents}."
    for campaign in campaigns:
        noted = read_progress(campaign.path)
        with closing(CampaignFile.to_read(campaign.path)) as file:
            if campaign.about.replaces or (noted and noted.is_lost_from(file)):
                yield f"{campaign.name} has lost rolls to a full disk or a damaged file."
    path = in_play(folder, check_settings(folder)[0].campaign).path
    noted = read_progress(path)
    backed_up = any(backup.only(folder.member(path)).tips for backup in on_card)
    if not path.exists() and (backed_up or (noted and noted.tip)):
        yield f"{path}, the campaign in play, is missing."
