"""Gives the kiosk its services, and keeps it on the screen."""

import gc
import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from appliance.kiosk.services import KioskServices, Preferences
from appliance.runtime.guided_setup import GuidedSetup
from appliance.runtime.live_table import LiveTable
from appliance.store.settings.model import Settings
from appliance.store.store import Store

RETRY_SECONDS = 3.0
"""This is well within the watchdog's 30 seconds."""

log = logging.getLogger(__name__)


def kiosk_services(table: LiveTable, store: Store, set_up: GuidedSetup) -> KioskServices:
    return KioskServices(table, preferences=lambda: _preferences(store.settings), setup=set_up)


def keep_showing(
    table: LiveTable, services: KioskServices, size: tuple[int, int] | None, stop: threading.Event
) -> None:
    """Run the kiosk until it is closed. With no display the rest plays on, and it is retried."""
    from appliance.kiosk import display, window

    trouble: list[str] = []

    def heartbeat() -> None:
        if trouble:
            trouble.clear()
            table.report("screen", ())
        services.heartbeat()

    while not stop.is_set():
        try:
            window.run(replace(services, heartbeat=heartbeat), size, stop)
        except display.NoDisplay as error:
            if trouble != [str(error)]:
                trouble[:] = [str(error)]
                log.warning("%s", error)
                table.report("screen", [str(error)])
            services.heartbeat()
            stop.wait(RETRY_SECONDS)
        else:
            return


def _preferences(settings: Settings) -> Preferences:
    return Preferences(
        rotation=settings.display.rotation,
        muted=settings.display.mute,
        dim_after=60.0 * settings.display.dim_after_minutes,
        offer_setup=not settings.set_up_done,
    )


@contextmanager
def short_collections() -> Iterator[None]:
    """Spare the collector all that start-up has made, which is most of what there is.

    A full collection stops every thread while it walks each imported class and rule table. Many of
    those are made only when first needed, so what survives the next full one is spared too. This
    also starts the collector, which `zerotray run` has switched off until now.
    """
    spared = False

    def spare_survivors(phase: str, about: dict[str, int]) -> None:
        nonlocal spared
        if phase == "stop" and about["generation"] == 2 and not spared:
            gc.freeze()
            spared = True

    gc.collect()
    gc.freeze()
    gc.callbacks.append(spare_survivors)
    gc.enable()
    try:
        yield
    finally:
        gc.callbacks.remove(spare_survivors)
        gc.unfreeze()
