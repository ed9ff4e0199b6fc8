"""How long a campaign takes to open, at 1,000 rolls and at 100,000.

Both are played for real through the table, so the long one takes some minutes to make. Give a
folder as the argument to keep them for another run.
"""

import random
import statistics
import sys
import tempfile
import time
from pathlib import Path

from appliance.games.values import Face, Kind, Seat
from appliance.runtime.live_table import LiveTable
from appliance.runtime.rig import Rig
from appliance.store.backups import make_backup
from appliance.store.folder import DataFolder
from appliance.store.shelf import Shelf
from appliance.table.inputs import Enter

SHORT, LONG = 1_000, 100_000
MOST_RATIO = 2.0


def play(data, rolls):
    chance = random.Random(rolls)
    with Rig(data) as rig:
        for _ in range(rig.view().roll or 0, rolls):
            kinds = [Kind.BASE] * chance.randint(2, 7) + [Kind.STRESS] * chance.randint(0, 3)
            faces = tuple(Face(value=chance.randint(1, 6), kind=kind) for kind in kinds)
            rig.wait(60)
            rig.send(Enter(faces=faces, ask=rig.view().expected.id))


def seconds_to_open(data, rolls):
    """As `zerotray run` opens it, up to the first view."""
    start = time.process_time()
    with Shelf(DataFolder(data), sticks=tuple) as shelf:
        view = LiveTable(shelf).view(Seat.TRAY)
        seconds = time.process_time() - start
    assert (view.roll, view.faults) == (rolls, ())
    return seconds


def main(root):
    times = {rolls: [] for rolls in (SHORT, LONG)}
    for rolls in times:
        play(root / str(rolls), rolls)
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
        sys.exit(not main(Path(sys.argv[1] if sys.argv[1:] else scratch)))
