"""Keeps the GM's light and the buzzer in step with the table, and passes on the buttons."""

from collections.abc import Callable
from typing import TYPE_CHECKING, assert_never

from appliance.devices.gpio import GpioPanel, Pins, Press
from appliance.games.roles import GM, TRAY
from appliance.runtime.live_table import LiveTable
from appliance.store.store import Store
from appliance.table.inputs import Acknowledge, Expect

if TYPE_CHECKING:
    from gpiozero import Factory


def connect_panel(
    table: LiveTable,
    store: Store,
    on_gm_held: Callable[[], None] = lambda: None,
    gpio: "Factory | None" = None,
) -> GpioPanel:
    heard = table.view(TRAY).cue

    def pressed(press: Press) -> None:
        view = table.view(TRAY)
        match press:
            case Press.GM:
                table.send(Acknowledge(seen=view.seen), GM)
            case Press.GM_HELD:
                on_gm_held()
            case Press.PUSH:
                if view.again:
                    table.send(Expect(ask=view.again.id, seen=view.seen), TRAY)
                else:
                    table.notify("There is no roll to push.")
            case _:
                assert_never(press)

    def follow(*_: object) -> None:
        nonlocal heard
        view = table.view(TRAY)
        panel.signal(view.light)
        if view.cue and view.cue != heard and not store.settings.display.mute:
            panel.beep(view.cue.sound)
        heard = view.cue

    panel = GpioPanel(Pins(**store.settings.pins.model_dump()), pressed, gpio)
    table.listen(follow)
    table.report("gpio", panel.faults)
    follow()
    return panel
