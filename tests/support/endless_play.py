"""Seeded play without end: throws, pushes, Panic dice and undos.

Run as a program, it forks a player for each seed on standard input, for a test to kill. Forking
spares each one the second that it takes to start Python.
"""

import os
import random
import sys
import threading
from contextlib import suppress
from pathlib import Path

from appliance.games.game import Refusal
from appliance.runtime.rig import Rig
from appliance.store.campaigns import describe
from appliance.store.errors import StoreError
from appliance.table.inputs import Acknowledge, Expect, Redo, Undo
from tests.support.felt import Felt


def moves(rig, seed):
    """Yields after each input, once its result is on the screen."""
    chance, felt = random.Random(seed), Felt()

    def faces(count):
        return [chance.randint(1, 6) for _ in range(count)]

    while True:
        view, luck = rig.view(), chance.random()
        if luck < 0.15:
            with suppress(Refusal):
                rig.send(chance.choice([Undo(), Undo(), Redo(), Acknowledge()]))
            yield
            continue
        lifted, base, stress = set(felt.dice), chance.randint(2, 6), chance.randint(1, 3)
        if view.owed and luck < 0.7:
            base, stress = sum(dice.count for dice in view.owed[0].dice), 0
        elif view.again and luck < 0.9:
            counts = {dice.kind: dice.count for dice in view.again.dice}
            lifted -= {mark.id for mark in view.marks if mark.stays}
            base, stress = counts.get("base", 0), counts.get("stress", 0)
            rig.send(Expect(ask=view.again.id))
            yield
        rig.see(felt.lift(lifted))
        yield
        rig.wait(5)
        rig.see(felt.throw(faces(base), faces(stress)))
        yield


def last_seq(rig):
    return describe(rig.shelf.journal.path).last_seq


def _play_until_killed(data, seed):
    def keep_busy():
        while True:
            with suppress(StoreError):
                rig.shelf.chores.back_up()
            rig.shelf.change_settings({"display.mute": not rig.shelf.settings.display.mute})

    rig = Rig(data, seed=seed)
    threading.Thread(target=keep_busy, daemon=True).start()
    for _ in moves(rig, seed):
        os.write(1, b"shown\n")


if __name__ == "__main__":
    for line in sys.stdin:
        if os.fork() == 0:
            os.write(1, b"%d\n" % os.getpid())
            _play_until_killed(Path(sys.argv[1]), int(line))
        os.wait()
        os.write(1, b"dead\n")
