"""Runs the kiosk's event loop on the display."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pygame

from appliance.kiosk.display import NoDisplay, open_display
from appliance.kiosk.drawing import sprites, theme
from appliance.kiosk.drawing.sprites import Size
from appliance.kiosk.kiosk import Kiosk
from appliance.kiosk.services import KioskServices
from appliance.kiosk.sounds import Speaker

_WAIT_MS = 15  # The loop then follows the table about once a frame at 60 Hz.
_PRESSES = (pygame.FINGERDOWN, pygame.FINGERUP, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)


def run(services: KioskServices, size: Size | None, stop: threading.Event) -> None:
    """Show the kiosk until its window is closed or `stop` is set. Call on the main thread.

    A display that was open already is left open.
    """
    was_open = pygame.display.get_surface() is not None
    try:
        panel = open_display(size)
        pygame.display.set_icon(sprites.die((64, 64), 6, 6, theme.AMBER, notched=True))
        pygame.event.clear(_PRESSES)  # They were aimed at no key.
        with ThreadPoolExecutor(1, "kiosk-disk") as worker:
            _loop(Kiosk(services, panel.size, worker, Speaker().play), services, stop)
    finally:
        services.dim(False)
        pygame.mixer.quit()
        if not was_open:
            pygame.display.quit()


def _loop(kiosk: Kiosk, services: KioskServices, stop: threading.Event) -> None:
    while not stop.is_set():
        kiosk.advance()
        if kiosk.paint(_panel()):
            pygame.display.flip()
        services.heartbeat()
        for event in [pygame.event.wait(_WAIT_MS), *pygame.event.get()]:
            if event.type == pygame.QUIT:
                return
            if event.type == pygame.WINDOWSIZECHANGED:
                kiosk.resize(_panel().size)
            elif event.type == pygame.WINDOWEXPOSED:
                kiosk.redraw()
            kiosk.handle(event)


def _panel() -> pygame.Surface:
    if (panel := pygame.display.get_surface()) is None:
        pygame.display.quit()
        raise NoDisplay("The display has gone: check its cable.")
    return panel
