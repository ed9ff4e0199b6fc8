"""Offers to switch the tray off."""

from collections.abc import Callable

from appliance.games.kit.form_builder import FormBuilder
from appliance.games.roles import GM_OR_KIOSK
from appliance.games.views import Fill, Tone
from appliance.menus.submenu import FormAction, Operation, Submenu
from appliance.store.store import Store

_POWER_OFF = "tray/power-off"


def submenu(store: Store, power_off: Callable[[], None]) -> Submenu:
    def plan(form: FormBuilder) -> Operation:
        form.preview(store.unsaved or "Everything is saved.")
        form.preview("Pull the plug once the screen is dark.")
        return switch_off

    def switch_off() -> str:
        power_off()
        return "Powering off"

    return Submenu(
        by=GM_OR_KIOSK,
        buttons=(Fill(label="Power off", action=_POWER_OFF, tone=Tone.BAD),),
        actions={_POWER_OFF: FormAction("Power off", "Power off", plan)},
    )
