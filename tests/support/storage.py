"""Made-up transactions and bad disks, for tests of what is kept."""

import os
import tempfile
from contextlib import contextmanager
from pathlib import Path
from uuid import uuid4

import pytest

from appliance.games.values import Face, Origin
from appliance.store.folder import DataFolder
from appliance.table.history.journal import Transaction
from appliance.table.history.roll_record import RollRecord
from tests.support.systems import ON_WINDOWS
from vision.dice import Die, Kind

_NOBODY = 65534


def record(id_, **changes):
    about = {"at": "2025-03-01T20:15:00+00:00", "game": "zero-engine", "headline": "1 success"}
    dice = {"faces": (Face(value=6), Face(value=2)), "origin": Origin.CAMERA, "sure": True}
    return RollRecord(id=id_, **about | dice | changes)


def transaction(seq, game="zero-engine", **changes):
    return Transaction(seq=seq, at=0.0, game=game, input={}, **{"rolls": (record(seq),)} | changes)


def play(store, rolls):
    """Each roll takes the next id, as at the table, and no two moves are alike."""
    stored = store.journal.load("zero-engine")
    for step in range(1, rolls + 1):
        roll = record(stored.last_roll + step)
        store.journal.append(transaction(stored.last_seq + step, rolls=(roll,), label=uuid4().hex))


def roll_ids(store):
    return [roll.id for roll in store.journal.rolls(1000)][::-1]


def with_a_set(lessons, name="Zoë's", owner=None):
    black, red = (Die(3, Kind.BASE, 0, 0, 60, colour) for colour in ((30, 30, 30), (190, 35, 35)))
    return lessons.with_set(name, [black] * 8, [red] * 4, owner)


def with_an_emblem(lessons, value=6):
    return lessons.with_face(Die(None, Kind.BASE, 0, 0, 60, look=b"\x00\xff skull"), value)


def every_file(root):
    """Enough about each file to tell whether it was written to."""
    files = (path for path in root.rglob("*") if path.is_file() and not path.match("*-shm"))
    return {path: (path.stat().st_mtime_ns, path.read_bytes()) for path in files}


@contextmanager
def full_disk():
    """The kernel refuses every write to a file. Nothing may be printed meanwhile."""
    resource = pytest.importorskip("resource", reason="Windows cannot limit a file's size")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@contextmanager
def card():
    """A data folder for `read_only`, which anyone can reach."""
    with tempfile.TemporaryDirectory() as root:
        yield DataFolder(Path(root))


@contextmanager
def read_only(folder):
    """Root ignores permissions, so it becomes an ordinary user meanwhile."""
    if ON_WINDOWS:
        pytest.skip("Windows writes in a folder whatever its mode")
    modes = {path: path.stat().st_mode for path in (folder.root, *folder.root.rglob("*"))}
    for path in modes:
        path.chmod(0o555 if path.is_dir() else 0o444)
    user = os.geteuid()
    os.seteuid(user or _NOBODY)
    try:
        yield
    finally:
        os.seteuid(user)
        for path, mode in modes.items():
            path.chmod(mode)
