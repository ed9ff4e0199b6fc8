"""Holds the settings that a tray obeys. Trouble with their file never makes it less careful."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from appliance.store.backups.archive import chunks
from appliance.store.backups.backups import list_backups
from appliance.store.campaigns import list_campaigns
from appliance.store.errors import StoreError
from appliance.store.files import stamp_of
from appliance.store.folder import DataFolder
from appliance.store.settings.model import LARGEST_BUDGET_MB, Pins, Settings
from appliance.store.settings.toml_file import (
    LastGood,
    Values,
    change_settings,
    load_last_good,
    parse_settings,
    read_settings,
    save_last_good,
    sound_values,
    values_of,
    with_changes,
)

# For a key with no sound value: nothing is deleted, copied, recorded, served or driven.
_CAUTIOUS: Values = {
    "board.host": "127.0.0.1",
    "storage.budget_mb": LARGEST_BUDGET_MB,
    "storage.usb_backups": False,
    "storage.black_box": False,
} | {f"pins.{name}": "none" for name in Pins.model_fields}


class SettingsInUse:
    """It never raises for the file or the disk. `fault` says what is wrong, and what stands."""

    def __init__(self, data: DataFolder) -> None:
        self.value = Settings()
        self.fault: StoreError | None = None
        self._data = data
        self._saved = load_last_good(data)
        self._good = _joined({}, self._saved.values or _backed_up(data))
        self.waiting = _joined({}, self._saved.waiting)
        self._seen: object = object()
        self.refresh()

    def change(self, changes: Mapping[str, object]) -> None:
        """Obey at once, and write the file when it can be. A wrong value raises `StoreError`."""
        values = values_of(with_changes(self.value, changes))
        self.waiting |= {key: values[key] for key in changes}
        self.refresh()

    def forget_changes(self) -> None:
        """The file has been replaced, so changes that it never took are void."""
        self.waiting, self._seen = {}, object()
        self.refresh()

    def refresh(self) -> None:
        stamp = stamp_of(self._data.settings)
        if stamp != self._seen or self.waiting:
            self._seen = stamp
            self._follow_file()
        record = LastGood(values=self._good, waiting=self.waiting)
        if record != self._saved:
            # A full disk is reported elsewhere, and this is tried again at each refresh.
            with suppress(StoreError):
                save_last_good(self._data, record)
                self._saved = record

    def _follow_file(self) -> None:
        try:
            if self.waiting:
                missing = not self._data.settings.exists()
                change_settings(self._data, (self._good if missing else {}) | self.waiting)
                self.waiting = {}
            content = read_settings(self._data.settings)
            if content is not None:
                self._good = values_of(parse_settings(content, str(self._data.settings)))
            self.value, self.fault = with_changes(Settings(), self._good), None
        except StoreError as error:
            self._make_do(error)

    def _make_do(self, error: StoreError) -> None:
        self._good = _joined(_joined(self._good, self._still_sound()), self.waiting)
        self.value = with_changes(Settings(), _CAUTIOUS | self._good)
        if "campaign" not in self._good and (latest := _last_played(self._data)):
            self.value = self.value.model_copy(update={"campaign": latest})
        if self._good.keys() >= _CAUTIOUS.keys():
            meanwhile = "The last good settings stand."
        else:
            meanwhile = "Cautious settings stand in: phones, LED or backups to USB may be off."
        self.fault = StoreError(f"{str(error).removesuffix('.')}. {meanwhile}")

    def _still_sound(self) -> Values:
        try:
            if (content := read_settings(self._data.settings)) is None:
                return values_of(Settings()) | self._good
            return sound_values(content, str(self._data.settings))
        except StoreError:
            return {}


def _joined(older: Values, newer: Values) -> Values:
    """Lay the newer values over the older, less any group that would then not be sound."""
    joined = dict(older)
    for group in dict.fromkeys(key.partition(".")[0] for key in newer):
        part = {key: value for key, value in newer.items() if key.partition(".")[0] == group}
        with suppress(StoreError):
            tidy = values_of(with_changes(Settings(), _CAUTIOUS | joined | part))
            joined |= {key: tidy[key] for key in part.keys() & tidy.keys()}
    return joined


def _backed_up(data: DataFolder) -> Values:
    """Return the newest backup's settings, which stand in until a last good record exists."""
    name = data.member(data.settings)
    for backup in list_backups(data.backups)[:1]:
        if name in backup.manifest.members:
            with suppress(StoreError):
                return values_of(parse_settings(b"".join(chunks(backup.path, name)), name))
    return {}


def _last_played(data: DataFolder) -> str | None:
    """Return the key of the campaign that was written to last."""
    latest = max(list_campaigns(data), key=lambda each: _written_at(each.path), default=None)
    return latest.key if latest else None


def _written_at(campaign: Path) -> int:
    """Merely reading a campaign can leave an empty write-ahead log, which does not count."""
    times = [0]
    for path in (campaign, Path(f"{campaign}-wal")):
        with suppress(OSError):
            if (status := path.stat()).st_size:
                times.append(status.st_mtime_ns)
    return max(times)
