"""How long a campaign takes to open, at 1,000 rolls and at 100,000.

The last 1,000 rolls of each are played through the table. To spare minutes, the long one's earlier
rolls are renumbered copies of the short one's. It needs 1.3 GB of scratch space.
"""

import random
import statistics
import sys
import tempfile
import time
from concurrent.futures import Executor
from contextlib import closing
from pathlib import Path

from appliance.games.catalogue import DEFAULT_GAME, open_game
from appliance.games.roles import TRAY
from appliance.games.values import Face, Kind
from appliance.runtime.harness import Harness
from appliance.runtime.live_table import LiveTable
from appliance.store.backups.backups import make_backup
from appliance.store.campaign_file import CampaignFile
from appliance.store.campaigns import create, in_play
from appliance.store.folder import DataFolder
from appliance.store.store import Store
from appliance.table.history.journal import Snapshot
from appliance.table.inputs import Enter

SHORT, LONG = 1_000, 100_000
MOST_RATIO = 2.0


def play(data):
    chance = random.Random(0)
    with Harness(data) as harness:
        for _ in range(SHORT):
            kinds = [Kind.BASE] * chance.randint(2, 7) + [Kind.STRESS] * chance.randint(0, 3)
            faces = tuple(Face(value=chance.randint(1, 6), kind=kind) for kind in kinds)
            harness.wait(60)
            harness.send(Enter(faces=faces, ask=harness.view().expected.id))


def copy_history(short, long):
    with closing(CampaignFile.to_read(in_play(DataFolder(short), "Campaign").path)) as file:
        played = file.load(DEFAULT_GAME, from_start=True).transactions
    with closing(CampaignFile.to_write(create(DataFolder(long), "Campaign").path)) as file:
        for before in range(0, LONG - SHORT, SHORT):
            file.write([renumbered(transaction, before) for transaction in played])
        state = open_game(DEFAULT_GAME).start().model_dump(mode="json")
        file.write(snapshots=[Snapshot(game=DEFAULT_GAME, seq=file.last_seq(), state=state)])


def renumbered(transaction, by):
    rolls = tuple(roll.model_copy(update={"id": roll.id + by}) for roll in transaction.rolls)
    return transaction.model_copy(update={"seq": transaction.seq + by, "rolls": rolls})


def seconds_to_open(data, rolls):
    """As `zerotray run` opens it, up to the first view."""
    start = time.process_time()
    with Store(DataFolder(data), sticks=tuple) as store:
        view = LiveTable(store, Executor()).view(TRAY)
        seconds = time.process_time() - start
    assert (view.roll, view.faults) == (rolls, ())
    return seconds


def main(root):
    times = {rolls: [] for rolls in (SHORT, LONG)}
    play(root / str(SHORT))
    copy_history(root / str(SHORT), root / str(LONG))
    play(root / str(LONG))
    for _ in range(15):
        for rolls, taken in times.items():
            taken.append(seconds_to_open(root / str(rolls), rolls))

    for rolls, taken in times.items():
        folder = DataFolder(root / str(rolls))
        start = time.process_time()
        backup = make_backup(folder).backup
        print(
            f"{rolls:>7} rolls: opens in {1000 * statistics.median(taken):.0f} ms,"
            f" {next(folder.campaigns.glob('*.sqlite')).stat().st_size / 1e6:.1f} MB;"
            f" backup {time.process_time() - start:.2f} s,"
            f" {backup.path.stat().st_size / 1e6:.1f} MB"
        )
    ratio = statistics.median(times[LONG]) / statistics.median(times[SHORT])
    print(f"ratio {ratio:.2f} (target: at most {MOST_RATIO})")
    return ratio <= MOST_RATIO


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(not main(Path(scratch)))
