"""Keeps a machine frozen with its tray running, so that a check need not boot one."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from virtual_pi.board import Board
from virtual_pi.images import Images, kept
from virtual_pi.machine import BOARD_PORT, Disks, Machine
from virtual_pi.progress import expect, say, wait_for
from virtual_pi.screen import save_screen, twin_of

_NO_SYNCING = r"[Service]\nSystemCallFilter=\nSystemCallFilter=~fsync:0 fdatasync:0\n"
"""With this, the kernel reports success to each of these calls and does nothing."""


def wait_for_tray(machine: Machine) -> None:
    """Wait for the service to start by itself, at its first try, and to be ready for play."""
    say("  waiting for the service")
    machine.shell("systemctl is-system-running --wait >/dev/null || systemctl --failed")
    with twin_of(machine) as twin:
        twin.find("Menu")
    wait_for_board(machine)
    expect_no_restart(machine)


def wait_for_board(machine: Machine) -> None:
    wait_for("the board to listen", lambda: machine.shell(f"ss -Hltn sport = :{BOARD_PORT}"))


def expect_no_restart(machine: Machine) -> None:
    said = machine.shell("systemctl show zerotray --property=ActiveState,NRestarts")
    expect(set(said.split()) == {"ActiveState=active", "NRestarts=0"}, f"the service has {said}")


def gm_token(machine: Machine) -> str:
    return str(json.loads(machine.shell("zerotray pair --json 2>/dev/null"))["gm"]["token"])


def running(images: Images) -> Disks:
    """Return the installed machine after a reboot, on a landscape panel and with no camera."""
    installed = images.installed()

    def make(folder: Path) -> None:
        with images.switch_on(installed.branch(folder)) as machine, explained(machine):
            wait_for_tray(machine)
            _freeze(machine, gm_token(machine))

    return Disks(kept("running", [installed.folder], make))


def running_unsynced(images: Images) -> Disks:
    """Return the same machine, but with a service whose syncs do nothing."""
    frozen = running(images)

    def make(folder: Path) -> None:
        with images.resume(frozen, folder) as machine, explained(machine):
            machine.shell(f"""mkdir /run/systemd/system/zerotray.service.d
                printf '{_NO_SYNCING}' >/run/systemd/system/zerotray.service.d/no-syncing.conf
                systemctl daemon-reload
                systemctl restart zerotray""")
            wait_for_tray(machine)
            _freeze(machine, _token_of(frozen))

    return Disks(kept("unsynced", [frozen.folder], make))


def board_of(machine: Machine, frozen: Disks) -> Board:
    return Board(machine, _token_of(frozen))


@contextmanager
def playing(images: Images) -> Iterator[tuple[Machine, Board]]:
    """Give a check its own copy of the running tray, whose service must then stay up."""
    frozen = running(images)
    with images.resume(frozen) as machine, explained(machine):
        yield machine, board_of(machine, frozen)
        expect_no_restart(machine)


@contextmanager
def explained(machine: Machine) -> Iterator[None]:
    """Save the screen and print the guest's journal if the block fails."""
    try:
        yield
    except Exception:
        save_screen(machine, "failure")
        machine.shell("journalctl --no-hostname --lines 40", show=True)
        raise


def _freeze(machine: Machine, token: str) -> None:
    board = Board(machine, token)
    # The first request pairs the board, and the first backup loads code that later ones need.
    board.act("tray/backups/make")
    (machine.disks.folder / "token").write_text(token)
    machine.shell("sync")
    machine.freeze()


def _token_of(frozen: Disks) -> str:
    return (frozen.folder / "token").read_text()
