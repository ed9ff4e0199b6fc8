"""Whether what is kept can be read, and more can be written."""

import os
import shutil
import tempfile
from contextlib import closing

from appliance.doctor.finding import Finding, Verdict
from appliance.store.campaign_file import CampaignFile
from appliance.store.campaigns import list_campaigns
from appliance.store.errors import CannotWrite, StoreError
from appliance.store.folder import DataFolder
from appliance.store.lessons import load_lessons
from appliance.store.settings import Settings
from appliance.store.settings_file import load_settings

LEAST_FREE_MB = 200


def check_storage(folder: DataFolder) -> Finding:
    try:
        folder.root.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryFile(dir=folder.root, buffering=0) as probe:
            probe.write(bytes(4096))
            os.fsync(probe.fileno())
    except OSError as error:
        otherwise = "Give the folder to this user, or name another with --data."
        return Finding.of_fault("storage", str(CannotWrite(error, folder.root)), otherwise)
    free = shutil.disk_usage(folder.root).free // 10**6
    detail = f"{free:,} MB free in {folder.root}."
    if free < LEAST_FREE_MB:
        return Finding("storage", Verdict.FAULT, detail, "Free some space, or lower budget_mb.")
    return Finding("storage", Verdict.OK, detail)


def check_settings(folder: DataFolder) -> tuple[Settings, Finding]:
    """Also gives the settings that the tray would run on."""
    try:
        return load_settings(folder), Finding("settings", Verdict.OK, "No mistakes.")
    except StoreError as error:
        remedy = "Correct the file, or delete it to start from the defaults."
        return Settings(), Finding("settings", Verdict.FAULT, str(error), remedy)


def check_kept(folder: DataFolder) -> Finding:
    campaigns = list_campaigns(folder)
    try:
        load_lessons(folder)
        for campaign in campaigns:
            with closing(CampaignFile.to_read(campaign.path)) as file:
                file.check()
    except StoreError as error:
        return Finding.of_fault("campaigns", str(error), "Restore it from Menu, Backups.")
    return Finding("campaigns", Verdict.OK, f"{len(campaigns)} read through, with the taught dice.")
