"""Kills QEMU during play and backups, and looks on its disk for every roll that was shown."""

import random
import subprocess
import tempfile
import threading
import time
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from http.client import HTTPException
from pathlib import Path

from appliance.games.roles import GM
from appliance.runtime.harness import Harness
from appliance.store.backups import archive
from virtual_pi.board import Board, Json
from virtual_pi.images import Images
from virtual_pi.machine import Disks, run
from virtual_pi.progress import PATIENCE_SECONDS, Failure, expect, say
from virtual_pi.running import board_of, explained, running, running_unsynced, wait_for_tray
from virtual_pi.screen import save_screen

CUTS = 50

_MOST_ROLLS_BEFORE_BACKUP = 3
_UNSYNCED_CUTS = 5  # The first nearly always loses a roll.
_CONNECTION_LOST = (OSError, HTTPException, ValueError)


class LostRolls(Failure):
    """A roll that was shown is not on the disk."""


def power_cuts(images: Images) -> str:
    frozen = running(images)
    rolls, in_backup = 0, 0
    for number in range(1, CUTS + 1):
        evening = _cut_and_examine(images, frozen, number)
        rolls += len(evening.shown)
        in_backup += evening.backing_up

    # The guest recovers from the last cut by itself.
    with images.switch_on(Disks(images.scratch)) as machine, explained(machine):
        wait_for_tray(machine)
        _expect_kept(evening.shown, board_of(machine, frozen).rolls())
        save_screen(machine, "after-a-power-cut")
    return f"{CUTS} cuts, {in_backup} of them during a backup, lost none of {rolls} shown rolls"


def unsynced(images: Images) -> str:
    frozen = running_unsynced(images)
    for number in range(1, _UNSYNCED_CUTS + 1):
        try:
            _cut_and_examine(images, frozen, number)
        except LostRolls as lost:
            return f"with syncing off, cut {number} failed as it should: {lost}"
    raise Failure(f"{_UNSYNCED_CUTS} cuts lost nothing with syncing off, so they prove nothing")


class _Evening:
    """Rolls and backs up without a pause, and has the power cut at a moment that the seed picks.

    An odd seed cuts the instant that a roll is shown. An even one cuts part of the way through the
    second backup, whose length is guessed from the first.
    """

    def __init__(self, board: Board, cut_power: Callable[[], None], seed: int) -> None:
        self.shown: list[Json] = []
        self.backing_up = False
        self._board, self._cut_power = board, cut_power
        self._chance = random.Random(seed)
        self._last_roll = self._chance.randint(1, 2 * _MOST_ROLLS_BEFORE_BACKUP) if seed % 2 else 0
        self._cut = threading.Event()

    def play_until_cut(self) -> None:
        with ThreadPoolExecutor(1) as watcher:
            watching = watcher.submit(self._watch, self._board.shown_rolls())
            try:
                self._play()
            except _CONNECTION_LOST:
                if not self._cut.is_set():
                    raise
            finally:
                self._cut_now()
            watching.result(PATIENCE_SECONDS)

    def _play(self) -> None:
        chance, backup_seconds = self._chance, 0.0
        while True:
            for _ in range(chance.randint(1, _MOST_ROLLS_BEFORE_BACKUP)):
                self._board.type_dice([chance.randint(1, 6) for _ in range(chance.randint(2, 8))])
            if backup_seconds and not self._last_roll:
                threading.Timer(chance.uniform(0, backup_seconds), self._cut_now).start()
            started, self.backing_up = time.monotonic(), True
            self._board.act("tray/backups/make")
            backup_seconds, self.backing_up = time.monotonic() - started, False

    def _watch(self, rolls: Iterable[Json]) -> None:
        with suppress(*_CONNECTION_LOST):
            for roll in rolls:
                self.shown.append(roll)
                if len(self.shown) == self._last_roll:
                    self._cut_now()

    def _cut_now(self) -> None:
        self._cut.set()
        self._cut_power()


def _cut_and_examine(images: Images, frozen: Disks, number: int) -> _Evening:
    with images.resume(frozen) as machine:
        evening = _Evening(board_of(machine, frozen), machine.cut_power, number)
        evening.play_until_cut()
    expect(evening.shown, "no roll was shown before the cut")
    with tempfile.TemporaryDirectory() as scratch:
        data = _recovered_data(machine.disks.var, Path(scratch))
        backups = list(data.glob("backups/*.zip"))
        spoilt = [backup.name for backup in backups if not archive.is_sound(backup)]
        with Harness(data) as tray:
            _expect_kept(evening.shown, [roll.line() for roll in tray.client.rolls(GM, 1000)])
            expect(not tray.store.damage, f"the tray reports damage: {tray.store.damage}")
        expect(not spoilt, f"these backups are damaged: {spoilt}")
    when = "during a backup" if evening.backing_up else "during play"
    say(f"  cut {number} {when}: {len(evening.shown)} rolls kept, {len(backups)} backups sound")
    return evening


def _recovered_data(disk: Path, scratch: Path) -> Path:
    """Replay a copy's ext4 journal, as mounting does, with no other repair, and read the data."""
    copy = scratch / "var.img"
    run("cp", "--sparse=always", disk, copy)
    replay = subprocess.run(["e2fsck", "-p", "-E", "journal_only", copy], capture_output=True)
    expect(replay.returncode <= 1, f"the journal could not be replayed: {replay.stdout!r}")
    run("debugfs", "-R", f"rdump /lib/zerotray {scratch}", copy)
    return scratch / "zerotray"


def _expect_kept(shown: list[Json], stored: list[Json]) -> None:
    dice = {roll["id"]: roll["dice"] for roll in stored}
    if lost := [roll["id"] for roll in shown if dice.get(roll["id"]) != roll["dice"]]:
        raise LostRolls(f"{len(lost)} of {len(shown)} shown rolls were lost")
