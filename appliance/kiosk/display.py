"""Opens the display, and shows a die on it while the tray starts.

This imports nothing of ours, so that the screen is lit before the slow imports.
"""

import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import pygame

_DESKTOP_SIZE = (1280, 720)
_INVISIBLE_DRIVERS = ("offscreen", "dummy")
_GROUND, _DIE = (7, 10, 12), (255, 184, 28)  # These are the theme's VOID and AMBER.
_PIPS = ((0, 0), (-1, -1), (-1, 1), (1, -1), (1, 1))

_log = logging.getLogger(__name__)


class NoDisplay(RuntimeError):
    """The message is one line, and gives the remedy."""


@contextmanager
def starting(size: tuple[int, int] | None) -> Iterator[None]:
    """Open the display until the block ends. The kiosk reports and retries a missing one."""
    try:
        with suppress(NoDisplay):
            _draw_five(open_display(size))
            pygame.display.flip()
            pygame.event.pump()  # macOS shows no window before this.
        yield
    finally:
        pygame.display.quit()


def open_display(size: tuple[int, int] | None) -> pygame.Surface:
    """Return the panel. One that is open is kept, unless it is a window of another size."""
    # Otherwise SDL takes SIGTERM and Ctrl-C for itself.
    os.environ.setdefault("SDL_NO_SIGNAL_HANDLERS", "1")
    try:
        pygame.display.init()
        driver, panel = pygame.display.get_driver().lower(), pygame.display.get_surface()
        _log.info("Display driver: %s", driver)
        if driver in _INVISIBLE_DRIVERS and not os.environ.get("SDL_VIDEODRIVER"):
            pygame.display.quit()
            raise NoDisplay("No display was found: connect one, or run zerotray doctor.")
        if panel is not None and (driver == "kmsdrm" or size in (None, panel.size)):
            return panel
        if driver == "kmsdrm":
            panel = pygame.display.set_mode((0, 0), pygame.FULLSCREEN)
            pygame.mouse.set_visible(False)
            return panel
        return _desktop_window(size)
    except pygame.error as error:
        pygame.display.quit()
        raise NoDisplay(f"The display cannot be opened ({error}): run zerotray doctor.") from error


def _desktop_window(size: tuple[int, int] | None) -> pygame.Surface:
    room = pygame.display.get_desktop_sizes()[0]
    if size is None:
        fits = room[0] >= _DESKTOP_SIZE[0] and room[1] >= _DESKTOP_SIZE[1]
        size = _DESKTOP_SIZE if fits else (800, 480)
    pygame.display.set_caption("zerotray")
    return pygame.display.set_mode(size, pygame.RESIZABLE)


def _draw_five(panel: pygame.Surface) -> None:
    """A five looks the same any way up, which matters because the settings are not yet read."""
    side = min(panel.size) // 4
    die = pygame.Surface((4 * side, 4 * side), depth=32)  # Shrinking it smooths the edges.
    die.fill(_GROUND)
    pygame.draw.rect(die, _DIE, die.get_rect(), border_radius=side * 2 // 3)
    for across, down in _PIPS:
        pygame.draw.circle(die, _GROUND, ((2 + across) * side, (2 + down) * side), side * 0.36)
    die = pygame.transform.smoothscale(die, (side, side))
    panel.fill(_GROUND)
    panel.blit(die, die.get_rect(center=panel.get_rect().center))
