"""A tray is killed at random points, and must come back as its twin that never was."""

import os
import random
import signal
import subprocess
import sys
import time
from contextlib import closing
from itertools import islice
from pathlib import Path

from appliance.games.roles import GM
from appliance.games.views import Light
from appliance.runtime.harness import Harness
from appliance.store.backups import archive, backups
from appliance.store.campaign_file import CampaignFile
from appliance.store.folder import DataFolder
from tests.support.endless_play import last_seq, moves
from tests.support.systems import needs_posix

KILLS = int(os.environ.get("ZEROTRAY_TEST_KILLS", 20))
PROJECT = Path(__file__).parents[2]


def what_players_see(harness):
    view = harness.view().model_dump(
        include={
            "spotlight",
            "next_throw",
            "owed",
            "again",
            "roll",
            "question",
            "light",
            "undo",
            "redo",
            "faults",
        }
    )
    marks = [(mark.value, mark.kind, mark.stays) for mark in harness.view().marks]
    return view | {
        "marks": marks,
        "log": [roll.line() for roll in harness.client.rolls(GM, 99)],
    }


def play_and_kill(players, seed):
    """Gives how many results had reached the screen."""
    chance = random.Random(seed)
    print(seed, file=players.stdin, flush=True)
    player = int(players.stdout.readline())
    heard = iter(players.stdout.readline, "dead\n")
    shown = len(list(islice(heard, chance.randrange(16))))
    time.sleep(chance.uniform(0, 0.02))
    os.kill(player, signal.SIGKILL)  # Raises if the player has failed by itself.
    return shown + len(list(heard))


@needs_posix
def test_killed_at_any_moment_it_restarts_at_the_same_screen(tmp_path):
    killed, twin, lights = tmp_path / "killed", tmp_path / "twin", set()
    command = [sys.executable, "-m", "tests.support.endless_play", killed]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, cwd=PROJECT, **pipes) as players:
        for seed in range(KILLS):
            shown = play_and_kill(players, seed)
            with Harness(killed) as restarted, Harness(twin, seed=seed) as unharmed:
                evening = moves(unharmed, seed)
                for _ in range(shown):
                    next(evening)
                if last_seq(restarted) > last_seq(unharmed):
                    next(evening)  # Killed between storing a result and showing it.
                assert what_players_see(restarted) == what_players_see(unharmed), seed
                lights.add(restarted.view().light)

    assert Light.OWED in lights
    folder = DataFolder(killed)
    with closing(CampaignFile.to_read(restarted.store.journal.path)) as file:
        file.check()
    assert not folder.set_aside.exists()
    for path in folder.backups.glob("*.zip"):
        with archive.scratch_folder(folder) as scratch_dir:
            for member in backups.open_backup(path).manifest.members:
                archive.unpack(path, member, scratch_dir)
