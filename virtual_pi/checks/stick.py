"""Checks that a USB stick is mounted, gets nothing until it is accepted, and then gets backups."""

from pathlib import Path
from typing import Any

from appliance.store.backups import archive
from virtual_pi.board import Board
from virtual_pi.images import Images
from virtual_pi.machine import run
from virtual_pi.progress import expect, wait_for
from virtual_pi.running import playing

_EFI_SYSTEM = "c12a7328-f81f-11d2-ba4b-00a0c93ec93b"
_BASIC_DATA = "ebd0a0a2-b9e5-4433-87c0-68b6b72699c7"
_EFI_SECTOR, _DATA_SECTOR, _SECTORS = 2048, 133120, 131072


def stick(images: Images) -> str:
    image = _formatted_as_by_a_mac(images.scratch)
    with playing(images) as (machine, board):
        board.type_dice(base=[6, 3, 1])
        board.act("tray/backups/make")
        file = {"driver": "file", "filename": str(image)}
        machine.ask("blockdev-add", driver="raw", file=file, **{"node-name": "stick"})
        machine.ask("device_add", driver="usb-storage", drive="stick", id="stick", removable=True)
        key = wait_for("the stick to be offered", lambda: _accept_key(board))
        machine.shell("udevadm settle; while systemctl list-jobs | grep -q stick; do sleep 1; done")
        mounted = machine.shell("ls /media/zerotray")
        expect(mounted == "sda2", f"only the data partition should be mounted, not {mounted}")
        expect(not machine.shell("ls -A /media/zerotray/sda2"), "it was written to unasked")

        board.act(key["action"], **key["entries"])
        board.type_dice(base=[5, 5])
        board.act("tray/backups/make")
        machine.ask("device_del", id="stick")
        wait_for("the stick to be unmounted", lambda: not machine.shell("ls /media/zerotray"))

    copied = images.scratch / "from-stick"
    run("rm", "-rf", copied)
    run("mcopy", "-s", "-i", f"{image}@@{_DATA_SECTOR * 512}", "::zerotray-backups", copied)
    backups = sorted(copied.rglob("*.zip"))
    expect(all(map(archive.is_sound, backups)), "a backup on the stick is damaged")
    rolls = [sum(m.rolls for m in archive.read_manifest(each).members.values()) for each in backups]
    expect(rolls == [1, 2], f"the stick's backups hold {rolls} rolls, and not 1 and 2")
    return "mounted without its EFI partition, accepted, and pulled out with two sound backups"


def _accept_key(board: Board) -> Any:
    sections = board.get("pages/tray/backups")["sections"]
    keys = (key for section in sections for row in section["rows"] for key in row["buttons"])
    return next((key for key in keys if key["label"] == "Accept stick"), None)


def _formatted_as_by_a_mac(folder: Path) -> Path:
    """Disk Utility puts a hidden EFI partition before the one that people see."""
    image, table = folder / "stick.img", folder / "stick.table"
    image.unlink(missing_ok=True)
    run("truncate", "--size=131M", image)
    parts = {_EFI_SECTOR: _EFI_SYSTEM, _DATA_SECTOR: _BASIC_DATA}
    table.write_text("".join(f"{start},{_SECTORS},{kind}\n" for start, kind in parts.items()))
    run("sh", "-c", 'sfdisk --label gpt "$0" <"$1"', image, table)
    for start in parts:
        run("mkfs.vfat", "-F", "32", f"--offset={start}", image, _SECTORS // 2)
    return image
