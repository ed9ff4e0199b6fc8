"""Checks the picture and the touch panel, on both shapes of screen."""

import re

from appliance.games.roles import GM
from virtual_pi.board import Board
from virtual_pi.images import Images
from virtual_pi.machine import PORTRAIT, Machine
from virtual_pi.progress import expect, wait_for
from virtual_pi.running import board_of, explained, playing, running, wait_for_tray
from virtual_pi.screen import Twin, save_screen, twin_of
from virtual_pi.touch_panel import TouchPanel

_KEYS = ("Menu", "Back", "Type dice", "6", "2", "5", "Done")
_DRM_MASTER = r"zerotray +\d+ +\d+ +y"  # The columns are command, process, device and master.
_SECONDS_BETWEEN_TAPS = 1.0  # The kiosk ignores a touch that follows a change of screen at once.


def landscape(images: Images) -> str:
    with playing(images) as (machine, board), TouchPanel(machine) as panel:
        return _type_a_roll(machine, board, panel, "landscape")


def portrait(images: Images) -> str:
    frozen = running(images)
    with (
        images.switch_on(frozen.branch(images.scratch), PORTRAIT) as machine,
        explained(machine),
        TouchPanel(machine) as panel,
    ):
        wait_for_tray(machine)
        return _type_a_roll(machine, board_of(machine, frozen), panel, "portrait")


def tap(twin: Twin, panel: TouchPanel, label: str) -> None:
    """Touch a key where the guest shows it, and press the same key on the twin."""
    place = twin.find(label)
    twin.machine.sleep(_SECONDS_BETWEEN_TAPS)
    panel.tap(*place)
    twin.kiosk.tap(label)


def _type_a_roll(machine: Machine, board: Board, panel: TouchPanel, name: str) -> str:
    clients = machine.shell("cat /sys/kernel/debug/dri/0/clients")
    expect(re.search(_DRM_MASTER, clients), f"the kiosk does not own the display: {clients}")
    wait_for("the kiosk to open the touch panel", panel.opened.is_set)
    save_screen(machine, f"{name}-start")
    with twin_of(machine) as twin:
        for label in _KEYS:
            tap(twin, panel, label)
        twin.find("Push")
        meant = [roll.line()["dice"] for roll in twin.harness.client.rolls(GM, 10)]
    save_screen(machine, f"{name}-typed")
    typed = [roll["dice"] for roll in board.rolls()]
    expect(typed == meant, f"the touches typed {typed}, and not {meant}")
    width, height = machine.panel
    return f"upright through KMSDRM at {width}x{height}, and {len(_KEYS)} touches typed a roll"
