"""Switching the tray off by touch."""

from collections.abc import Callable

from appliance.games.kit.form_builder import FormBuilder
from appliance.games.views import Fill, Tone
from appliance.menus.branch import Branch, Deed, FormAction
from appliance.store.shelf import Shelf

_POWER_OFF = "tray/power-off"


def branch(shelf: Shelf, power_off: Callable[[], None]) -> Branch:
    def plan(form: FormBuilder) -> Deed:
        form.preview(shelf.unsaved or "Everything is saved.")
        form.preview("Pull the plug once the screen is dark.")
        return switch_off

    def switch_off() -> str:
        power_off()
        return "Powering off"

    return Branch(
        buttons=(Fill(label="Power off", action=_POWER_OFF, tone=Tone.BAD),),
        actions={_POWER_OFF: FormAction("Power off", "Power off", plan)},
    )
