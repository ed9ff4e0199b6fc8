"""Checks that an upgrade from the first release keeps its campaign, and a broken one rolls back."""

from virtual_pi.board import Board, Json
from virtual_pi.images import Images, installer_of
from virtual_pi.progress import expect, say
from virtual_pi.running import explained, gm_token, wait_for_board, wait_for_tray
from virtual_pi.screen import save_screen

_KEPT_KEYS = ("id", "at", "base", "stress", "successes", "banes", "headline")
# The broken release stops before it imports any library, so pip need not install them again.
_BORROW_LIBRARIES = "PYTHONPATH=/opt/zerotray/current/lib/python3.11/site-packages"


def upgrade(images: Images) -> str:
    disks = images.first_release().branch(images.scratch)
    with images.switch_on(disks, sources=images.sources()) as machine, explained(machine):
        machine.shell("systemctl is-system-running --wait; mount -r /dev/vdc /mnt")
        wait_for_board(machine)
        board = Board(machine, gm_token(machine))
        board.type_dice(base=[6, 2, 3], stress=[4])
        board.type_dice(base=[6, 6], stress=[1, 5])
        played, first = _log(board), machine.shell("readlink /opt/zerotray/current")
        expect(len(played) == 2, f"the first release logged {played}")
        save_screen(machine, "upgrade-before")

        machine.shell(installer_of("current"), show=True)
        wait_for_tray(machine)
        current = machine.shell("readlink /opt/zerotray/current")
        expect(current != first, "the first release is still installed")
        expect(_log(board) == played, f"the upgrade made {played} into {_log(board)}")
        save_screen(machine, "upgrade-after")
        say("  the upgrade kept the campaign and the GM's pairing")
        board.type_dice(base=[1, 4])
        played = _log(board)

        said = machine.shell(f"{_BORROW_LIBRARIES} {installer_of('broken')}", status=1, show=True)
        expect("the old one and its data are back" in said, "the installer did not roll back")
        wait_for_tray(machine)
        releases = machine.shell("readlink /opt/zerotray/current; ls -d /opt/zerotray/releases/*")
        expect(releases.split() == [current] * 2, f"the rollback left {releases}")
        expect(_log(board) == played, f"the rollback made {played} into {_log(board)}")
        machine.shell("test ! -e /var/backups/zerotray/failed-upgrade/campaigns")
        save_screen(machine, "upgrade-rolled-back")
    return "the first release's rolls outlived an upgrade, and then a release that deleted them"


def _log(board: Board) -> list[Json]:
    return [{key: roll[key] for key in _KEPT_KEYS} for roll in board.rolls()]
