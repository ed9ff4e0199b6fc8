"""Offers the settings that can be changed by touch. Pins and addresses are left to the file."""

from collections.abc import Mapping
from functools import partial, reduce
from typing import Any, NamedTuple

from appliance.games.kit.form_builder import FormBuilder
from appliance.games.roles import GM_OR_KIOSK
from appliance.games.views import Fill, Go, Page, Row, Section
from appliance.menus.submenu import FormAction, Operation, Submenu
from appliance.store.settings.model import Settings
from appliance.store.store import Store
from vision.colours.shades import NAMED

_ON_OFF = {True: "On", False: "Off"}


class _Setting(NamedTuple):
    key: str
    title: str
    choices: Mapping[Any, str]
    note: str = ""


_GROUPS = {
    "Table": (
        _Setting(
            "stress_colour",
            "Stress dice",
            {word: word.capitalize() for word in NAMED} | {"none": "No Stress dice"},
            "The colour of Stress dice that belong to no taught set.",
        ),
        _Setting("display.mute", "Sound", {False: "On", True: "Off"}),
    ),
    "Screen": (
        _Setting(
            "display.rotation",
            "Turn the screen",
            {None: "Landscape"} | {degrees: f"{degrees}°" for degrees in (0, 90, 180, 270)},
        ),
        _Setting(
            "display.dim_after_minutes",
            "Dim when idle",
            {0: "Never"} | {minutes: f"After {minutes} min" for minutes in (1, 2, 5, 10, 30)},
            "A throw or a touch wakes it.",
        ),
    ),
    "Camera": (
        _Setting(
            "source",
            "Camera",
            {None: "Automatic", "pi": "Pi camera", "webcam": "USB webcam", "demo": "Demo tray"},
            "Takes effect when the tray is next started.",
        ),
        _Setting(
            "camera.mains_hz",
            "Mains frequency",
            {50: "50 Hz", 60: "60 Hz"},
            "Against flicker from room lights. Takes effect when the tray is next started.",
        ),
    ),
    "Storage": (
        _Setting(
            "storage.black_box",
            "Black box",
            _ON_OFF,
            "Keeps the seconds before each doubted or corrected roll, for reporting a misread."
            " Switching it on takes effect when the tray is next started.",
        ),
        _Setting(
            "storage.budget_mb",
            "Disk budget",
            {size: f"{size} MB" for size in (100, 250, 500, 1000, 2000, 5000)},
            "For pictures, black box, logs and backups. The oldest go first; rolls never do.",
        ),
        _Setting("storage.usb_backups", "Backups to USB sticks", _ON_OFF),
    ),
}


def submenu(store: Store) -> Submenu:
    return Submenu(
        by=GM_OR_KIOSK,
        buttons=(Go(label="Settings", page="tray/settings"),),
        pages={"tray/settings": lambda: _page(store.settings)},
        actions={
            _action(setting): FormAction(setting.title, "Save", partial(_change, store, setting))
            for group in _GROUPS.values()
            for setting in group
        },
    )


def _page(settings: Settings) -> Page:
    sections = (
        Section(title=title, rows=tuple(_row(settings, setting) for setting in group))
        for title, group in _GROUPS.items()
    )
    return Page(title="Settings", sections=tuple(sections))


def _row(settings: Settings, setting: _Setting) -> Row:
    value = _value(settings, setting)
    return Row(
        title=setting.title,
        note=setting.choices.get(value, str(value)),
        tap=Fill(label=setting.title, action=_action(setting)),
    )


def _change(store: Store, setting: _Setting, form: FormBuilder) -> Operation:
    now = _value(store.settings, setting)
    # A value typed into the file stays on offer, so that opening the form changes nothing.
    choices = {**setting.choices, now: setting.choices.get(now, str(now))}
    by_word = {_word(value): value for value in choices}
    labels = {_word(value): label for value, label in choices.items()}
    word = form.pick("value", setting.title, labels, _word(now))
    form.preview(setting.note)

    def save() -> str:
        store.change_settings({setting.key: by_word[word]})
        return f"{setting.title}: {labels[word]}"

    return save


def _action(setting: _Setting) -> str:
    return f"tray/settings/{setting.key}"


def _value(settings: Settings, setting: _Setting) -> object:
    return reduce(getattr, setting.key.split("."), settings)


def _word(value: object) -> str:
    return value if isinstance(value, str) else str(value).lower()
