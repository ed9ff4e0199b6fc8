import os
from contextlib import closing
from dataclasses import replace

import pytest

from appliance.store import campaigns
from appliance.store.backups.backups import make_backup
from appliance.store.campaign_file import CampaignFile
from appliance.store.errors import StoreError
from appliance.store.settings import in_use, toml_file
from appliance.store.settings.in_use import SettingsInUse
from appliance.store.settings.model import Settings
from appliance.store.settings.toml_file import change_settings, load_settings, parse_settings

CAREFUL = """campaign = "Mort"
[board]
host = "127.0.0.1"
[storage]
usb_backups = false
budget_mb = 20000
[display]
rotation = 180
"""
UNREADABLE = {
    "empty": b"",
    "only comments": b"# The format of this file.\n",
    "zeroed": bytes(300),
    "not TOML": CAREFUL.replace('"Mort"', "Mort").encode(),
    "UTF-16": CAREFUL.encode("utf-16"),
    "newer": b"version = 2",
    "too large": b"#\n" * 50_000,
}
MISTAKEN = {
    "bad value": CAREFUL.replace("180", "45"),
    "misspelt key": CAREFUL.replace("budget_mb", "budget"),
    "misspelt sections": CAREFUL.replace("[board]", "[bord]").replace("[storage]", "[disk]"),
    "lost heading": CAREFUL.replace("[storage]\n", ""),
    "bad careful keys": CAREFUL.replace("20000", "20.000").replace("false", '"nope"'),
    "bad campaign": CAREFUL.replace('"Mort"', '""'),
    "section as a key": 'campaign = "Mort"\nboard = "127.0.0.1"\nstorage = 1\ndisplay = 1',
}
TROUBLES = UNREADABLE | {name: text.encode() for name, text in MISTAKEN.items()}
each_trouble = pytest.mark.parametrize("content", TROUBLES.values(), ids=TROUBLES)


def start_on(folder, content):
    folder.root.mkdir(exist_ok=True)
    folder.settings.write_bytes(content.encode() if isinstance(content, str) else content)
    return SettingsInUse(folder)


@each_trouble
def test_the_last_good_settings_stand_while_running_and_after_a_restart(folder, content):
    running = start_on(folder, CAREFUL)
    restarted = start_on(folder, content)
    running.refresh()
    for kept in (running, restarted, SettingsInUse(folder)):
        assert kept.value == parse_settings(CAREFUL.encode(), "clean")
        assert "settings.toml" in str(kept.fault)
    with pytest.raises(StoreError):
        load_settings(folder)


@each_trouble
def test_with_no_last_good_settings_the_tray_is_no_less_careful(folder, content):
    for name, written in (("Aaa", 1), ("Mort", 3), ("Zzz", 2)):
        os.utime(campaigns.create(folder, name).path, (written, written))
    settings = start_on(folder, content).value
    assert (settings.board.host, settings.storage.usb_backups) == ("127.0.0.1", False)
    assert settings.storage.budget_mb >= 20000
    assert campaigns.in_play(folder, settings.campaign).name == "Mort"


def test_after_a_pulled_plug_the_campaign_played_last_is_told_by_its_log(folder):
    played, other = campaigns.create(folder, "Played"), campaigns.create(folder, "Other")
    with closing(CampaignFile.to_write(played.path)) as file:
        file.write(about=replace(played.about, game="zerospace"))
        os.utime(played.path, (1, 1))
        os.utime(other.path, (2, 2))
        assert start_on(folder, "").value.campaign == "played"


def test_the_sound_keys_of_a_file_with_a_mistake_are_obeyed(folder):
    start_on(folder, CAREFUL)
    edited = CAREFUL.replace("180", "45").replace("20000", "30000")
    settings = start_on(folder, edited).value
    assert (settings.storage.budget_mb, settings.display.rotation) == (30000, 180)
    assert start_on(folder, "").value == settings


def test_one_bad_value_leaves_keys_that_were_left_out_at_their_defaults(folder):
    assert start_on(folder, "[display]\nrotation = 45").value == Settings()


def test_pins_that_clash_keep_their_last_good_values(folder):
    before = start_on(folder, "[pins]\nled = 5").value
    assert start_on(folder, "[pins]\nled = 5\nlamp = 5").value == before
    assert start_on(folder, "[pins]\nled = 99\nlamp = 5").value == before


@each_trouble
def test_a_change_by_touch_outlasts_a_restart_and_leaves_a_bad_file_alone(folder, content):
    start_on(folder, CAREFUL)
    start_on(folder, content).change({"camera.mains_hz": 60})
    assert folder.settings.read_bytes() == content
    assert SettingsInUse(folder).value.camera.mains_hz == 60
    mended = start_on(folder, CAREFUL)
    assert (mended.fault, bool(mended.waiting), load_settings(folder).camera.mains_hz) == (
        None,
        False,
        60,
    )


def test_a_bad_value_can_be_mended_by_touch(folder):
    kept = start_on(folder, MISTAKEN["bad value"])
    kept.change({"display.rotation": 180})
    assert (kept.fault, folder.settings.read_text()) == (None, CAREFUL)


def test_a_missing_file_is_written_again_from_the_last_good_settings(folder):
    running = start_on(folder, CAREFUL)
    before = running.value
    folder.settings.unlink()
    running.refresh()
    assert running.value == SettingsInUse(folder).value == load_settings(folder) == before
    change_settings(folder, {})
    assert parse_settings(folder.settings.read_bytes(), "written") == before


def test_on_a_full_disk_the_settings_stand_and_are_recorded_once_there_is_room(folder, monkeypatch):
    def full(*_):
        raise StoreError("The disk is full.")

    with monkeypatch.context() as patch:
        patch.setattr(in_use, "save_last_good", full)
        patch.setattr(toml_file, "write_atomically", full)
        kept = start_on(folder, CAREFUL)
        kept.change({"display.mute": True})
        folder.settings.write_text("")
        kept.refresh()
        assert (kept.value.storage.budget_mb, kept.value.display.mute) == (20000, True)
    kept.refresh()
    assert SettingsInUse(folder).value == kept.value


@pytest.mark.parametrize("record", ["", "[]", '{"values": {"board.host": 7, "x.y": 1}}'])
def test_a_damaged_record_counts_as_none(folder, record):
    start_on(folder, CAREFUL)
    (folder.root / "settings-last-good.json").write_text(record)
    assert start_on(folder, "").value.board.host == "127.0.0.1"


def test_a_huge_file_is_refused_unread(folder):
    start_on(folder, CAREFUL)
    os.truncate(folder.settings, 3 * 10**9)
    with pytest.raises(StoreError, match="larger than 20 kB"):
        load_settings(folder)
    assert SettingsInUse(folder).value.campaign == "Mort"


@pytest.mark.parametrize("deleted", [False, True])
def test_with_no_record_yet_the_newest_backups_settings_stand(folder, deleted):
    folder.root.mkdir(exist_ok=True)
    folder.settings.write_text(CAREFUL)
    make_backup(folder)
    folder.settings.write_text("")
    if deleted:
        folder.settings.unlink()
    assert SettingsInUse(folder).value == parse_settings(CAREFUL.encode(), "")
