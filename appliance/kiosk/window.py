"""Opens the display, and runs the kiosk's event loop on it."""

import logging
import os
import threading
from concurrent.futures import ThreadPoolExecutor

import pygame

from appliance.kiosk.drawing import sprites, theme
from appliance.kiosk.drawing.sprites import Size
from appliance.kiosk.kiosk import Kiosk
from appliance.kiosk.services import KioskServices
from appliance.kiosk.sounds import Speaker

_DESKTOP_SIZE = (1280, 720)
_WAIT_MS = 15  # The loop then follows the table about once a frame at 60 Hz.
_INVISIBLE_DRIVERS = ("offscreen", "dummy")

_log = logging.getLogger(__name__)


class NoDisplay(RuntimeError):
    """The message is one line, and gives the remedy."""


def run(services: KioskServices, size: Size | None, stop: threading.Event) -> None:
    """Show the kiosk until its window is closed or `stop` is set. Call on the main thread."""
    try:
        panel = _open(size)
        with ThreadPoolExecutor(1, "kiosk-disk") as worker:
            _loop(Kiosk(services, panel.size, worker, Speaker().play), services, stop)
    finally:
        services.dim(False)
        pygame.mixer.quit()
        pygame.display.quit()


def _loop(kiosk: Kiosk, services: KioskServices, stop: threading.Event) -> None:
    while not stop.is_set():
        for event in [pygame.event.wait(_WAIT_MS), *pygame.event.get()]:
            if event.type == pygame.QUIT:
                return
            if event.type == pygame.WINDOWSIZECHANGED:
                kiosk.resize(_panel().size)
            elif event.type == pygame.WINDOWEXPOSED:
                kiosk.redraw()
            kiosk.handle(event)
        kiosk.advance()
        if kiosk.paint(_panel()):
            pygame.display.flip()
        services.heartbeat()


def _panel() -> pygame.Surface:
    if (panel := pygame.display.get_surface()) is None:
        raise NoDisplay("The display has gone: check its cable.")
    return panel


def _open(size: Size | None) -> pygame.Surface:
    # Otherwise SDL takes SIGTERM and Ctrl-C for itself.
    os.environ.setdefault("SDL_NO_SIGNAL_HANDLERS", "1")
    try:
        pygame.display.init()
        driver = pygame.display.get_driver().lower()
        _log.info("Display driver: %s", driver)
        if driver in _INVISIBLE_DRIVERS and not os.environ.get("SDL_VIDEODRIVER"):
            raise NoDisplay("No display was found: connect one, or run zerotray doctor.")
        if driver == "kmsdrm":
            panel = pygame.display.set_mode((0, 0), pygame.FULLSCREEN)
            pygame.mouse.set_visible(False)
            return panel
        return _desktop_window(size)
    except pygame.error as error:
        raise NoDisplay(f"The display cannot be opened ({error}): run zerotray doctor.") from error


def _desktop_window(size: Size | None) -> pygame.Surface:
    room = pygame.display.get_desktop_sizes()[0]
    if size is None:
        fits = room[0] >= _DESKTOP_SIZE[0] and room[1] >= _DESKTOP_SIZE[1]
        size = _DESKTOP_SIZE if fits else (800, 480)
    pygame.display.set_caption("zerotray")
    pygame.display.set_icon(sprites.die((64, 64), 6, 6, theme.AMBER, notched=True))
    return pygame.display.set_mode(size, pygame.RESIZABLE)
