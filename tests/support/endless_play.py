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
from appliance.runtime.harness import Harness
from appliance.store.campaigns import describe
from appliance.store.errors import StoreError
from appliance.table.inputs import Acknowledge, Expect, Redo, Undo
from tests.support.felt import Felt


def moves(harness, seed):
    """Yields after each input, once its result is on the screen."""
    chance, felt = random.Random(seed), Felt()

    def faces(count):
        return [chance.randint(1, 6) for _ in range(count)]

    while True:
        view, luck = harness.view(), chance.random()
        if luck < 0.15:
            with suppress(Refusal):
                harness.send(chance.choice([Undo(), Undo(), Redo(), Acknowledge()]))
            yield
            continue
        lifted, base, stress = set(felt.dice), chance.randint(2, 6), chance.randint(1, 3)
        if view.owed and luck < 0.7:
            base, stress = sum(dice.count for dice in view.owed[0].dice), 0
        elif view.again and luck < 0.9:
            counts = {dice.kind: dice.count for dice in view.again.dice}
            lifted -= {mark.id for mark in view.marks if mark.stays}
            base, stress = counts.get("base", 0), counts.get("stress", 0)
            harness.send(Expect(ask=view.again.id))
            yield
        harness.see(felt.lift(lifted))
        yield
        harness.wait(5)
        harness.see(felt.throw(faces(base), faces(stress)))
        yield


def last_seq(harness):
    return describe(harness.store.journal.path).last_seq


def _play_until_killed(data, seed):
    def keep_busy():
        while True:
            with suppress(StoreError):
                harness.store.maintenance.back_up()
            harness.store.change_settings({"display.mute": not harness.store.settings.display.mute})

    harness = Harness(data, seed=seed)
    threading.Thread(target=keep_busy, daemon=True).start()
    for _ in moves(harness, seed):
        os.write(1, b"shown\n")


if __name__ == "__main__":
    for line in sys.stdin:
        if os.fork() == 0:
            os.write(1, b"%d\n" % os.getpid())
            _play_until_killed(Path(sys.argv[1]), int(line))
        os.wait()
        os.write(1, b"dead\n")
