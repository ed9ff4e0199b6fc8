"""Reads and writes one campaign's SQLite file. All of the SQL is here."""

import hashlib
import json
import os
import secrets
import sqlite3
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import astuple, dataclass, field
from pathlib import Path
from typing import Annotated, Self, TypeVar

import pydantic

from appliance.store.errors import CannotWrite, Damaged, StoreError, TooNew
from appliance.store.files import replacing, set_aside
from appliance.store.migrations import migrated
from appliance.table.history.journal import VERSION, Snapshot, Stored, Transaction
from appliance.table.history.roll_record import RollRecord

FORMAT = 2
PROGRESS_SUFFIX = "-progress"
COMPANIONS = ("-wal", "-shm", PROGRESS_SUFFIX)
"""These side files must move with the file. The first holds the newest transactions."""

Tip = Annotated[str, pydantic.StringConstraints(pattern=r"^([0-9]{1,15}:[0-9a-f]{16})?$")]
"""A tip names a campaign's history by its last transaction: the `seq`, and a digest."""

_Model = TypeVar("_Model", bound=pydantic.BaseModel)

_APPLICATION_ID = int.from_bytes(b"0try")
_NO_LOCKS = "win32-none" if sys.platform == "win32" else "unix-none"
_BUSY_SECONDS = 2.0
"""A command's read is over long before this, and play must not wait longer."""

_FORMAT_1 = f"""
PRAGMA application_id = {_APPLICATION_ID};
CREATE TABLE campaign (name TEXT NOT NULL, game TEXT, replaces TEXT, last_roll INTEGER NOT NULL);
CREATE TABLE transactions (seq INTEGER PRIMARY KEY, game TEXT NOT NULL, body TEXT NOT NULL);
CREATE INDEX transactions_by_game ON transactions (game, seq);
CREATE TRIGGER never_changed BEFORE UPDATE ON transactions
    BEGIN SELECT RAISE(ABORT, 'the journal is append-only'); END;
CREATE TRIGGER never_deleted BEFORE DELETE ON transactions
    BEGIN SELECT RAISE(ABORT, 'the journal is append-only'); END;
CREATE TABLE rolls (id INTEGER PRIMARY KEY, secret INTEGER NOT NULL, body TEXT NOT NULL);
CREATE TABLE snapshots (game TEXT PRIMARY KEY, body TEXT NOT NULL);
"""
_TO_FORMAT_2 = """
ALTER TABLE campaign ADD COLUMN id TEXT NOT NULL DEFAULT '';
ALTER TABLE campaign ADD COLUMN skipped_rolls INTEGER NOT NULL DEFAULT 0;
CREATE TABLE abandoned (tip TEXT PRIMARY KEY);
PRAGMA user_version = 2;
"""
_SET_ABOUT = "UPDATE campaign SET name = ?, game = ?, replaces = ?, id = ?"


def new_id() -> str:
    return secrets.token_hex(8)


@dataclass(frozen=True, slots=True)
class CampaignInfo:
    name: str
    game: str | None = None
    """This is the game in play, or None until one is chosen."""
    replaces: str | None = None
    """This names the file that lost rolls, until the table restores a backup or moves on.
    """
    id: str = field(default_factory=new_id)
    """This is the campaign's identity. It is empty for a file of format 1 that holds no move."""


class CampaignFile:
    """Every method raises `StoreError`, never an error of SQLite's."""

    def __init__(self, path: Path, connection: sqlite3.Connection) -> None:
        self.path = path
        self._db = connection

    @staticmethod
    def create(path: Path, about: CampaignInfo, aside: Path) -> None:
        """The file appears whole or not at all, so an empty one is known to be damaged.

        Side files of a deleted campaign would spoil it. They hold rolls, so they go into `aside`.
        """
        if any(os.path.lexists(f"{path}{suffix}") for suffix in COMPANIONS):
            set_aside(path, aside, COMPANIONS)
        with (
            replacing(path) as scratch,
            _writing(path),
            closing(sqlite3.connect(scratch)) as db,
        ):
            db.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF")
            db.executescript(_FORMAT_1 + _TO_FORMAT_2)
            db.execute("INSERT INTO campaign (name, last_roll) VALUES ('', 0)")
            db.execute(_SET_ABOUT, astuple(about))
            db.commit()
            db.execute("PRAGMA journal_mode = WAL")

    @classmethod
    def to_read(cls, path: Path) -> Self:
        """Open it read-only, which is safe beside a tray that is writing to it."""
        with _reading(path):
            try:
                return cls(path, _connect(path, "mode=ro"))
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode & 0xFF == sqlite3.SQLITE_BUSY:
                    raise
                # A full or read-only disk has no room for the index that readers share with a
                # writer. It can have no writer either, so the file is read without that index.
                if Path(f"{path}-wal").exists():
                    return cls(path, _connect(path, f"mode=ro&vfs={_NO_LOCKS}", alone=True))
                return cls(path, _connect(path, "immutable=1"))

    @classmethod
    def to_write(cls, path: Path) -> Self:
        """A file of an earlier format is brought up to date, in one commit."""
        with _writing(path), ExitStack() as on_failure:
            db = _connect(path, "mode=rw")
            on_failure.callback(db.close)
            db.execute("PRAGMA synchronous = FULL")
            file = cls(path, db)
            if file._is_format_1():
                about = file.about()
                with db:
                    db.executescript(f"BEGIN IMMEDIATE; {_TO_FORMAT_2}")
                    db.execute(_SET_ABOUT, astuple(about))
            on_failure.pop_all()
            return file

    def close(self) -> None:
        self._db.close()

    def about(self) -> CampaignInfo:
        with _reading(self.path):
            row = self._db.execute("SELECT name, game, replaces FROM campaign").fetchone()
            if row is None:
                raise Damaged(self.path, "it has lost its name")
            name, game, replaces = row
            return CampaignInfo(name, game, replaces, self._id())

    def last_seq(self) -> int:
        return self._number("SELECT max(seq) FROM transactions")

    def last_roll(self) -> int:
        return self._number("SELECT last_roll FROM campaign")

    def rolls_made(self) -> int:
        """Count the rolls, with those that were undone and without ids that were skipped."""
        if self._is_format_1():
            return self.last_roll()
        return self._number("SELECT last_roll - skipped_rolls FROM campaign")

    def tip(self) -> Tip:
        """The tip is empty if there is no transaction."""
        return self._tip_at(self.last_seq())

    def holds(self, tip: str) -> bool:
        """Return whether the history that ends at this tip is the beginning of the file's own."""
        return not tip or self._tip_at(int(tip.partition(":")[0])) == tip

    def abandoned(self) -> set[str]:
        """Return the tips of histories that the GM has chosen to do without."""
        if self._is_format_1():
            return set()
        with _reading(self.path):
            return {tip for (tip,) in self._db.execute("SELECT tip FROM abandoned")}

    def abandon(self, tips: Iterable[str]) -> None:
        """Record those of these histories that the file does not hold."""
        rows = [(tip,) for tip in tips if not self.holds(tip)]
        with _writing(self.path), self._db:
            self._db.executemany("REPLACE INTO abandoned VALUES (?)", rows)

    def skip_rolls_to(self, last_roll: int) -> None:
        """Give no roll an id up to this one, since another copy of the campaign has used them."""
        with _writing(self.path), self._db:
            self._db.execute(
                "UPDATE campaign SET skipped_rolls = skipped_rolls + :last - last_roll,"
                " last_roll = :last WHERE last_roll < :last",
                {"last": last_roll},
            )

    def load(self, game: str, *, from_start: bool = False) -> Stored:
        with _reading(self.path):
            snapshot = None if from_start else self._snapshot(game)
            rows = self._db.execute(
                "SELECT body FROM transactions WHERE game = ? AND seq > ? ORDER BY seq",
                (game, snapshot.seq if snapshot else 0),
            )
            # A half-read cursor would hold a damaged file open, and Windows could not remove it.
            with closing(rows):
                transactions = tuple(self._parsed(Transaction, body) for (body,) in rows)
            return Stored(
                campaign=self._id(),
                snapshot=snapshot,
                transactions=transactions,
                last_seq=self.last_seq(),
                last_roll=self.last_roll(),
            )

    def latest_rolls(self, limit: int, before: int | None, *, secret: bool) -> list[RollRecord]:
        with _reading(self.path):
            rows = self._db.execute(
                "SELECT body FROM rolls WHERE id <= ? AND secret <= ? ORDER BY id DESC LIMIT ?",
                (self.last_roll() if before is None else before - 1, secret, limit),
            )
            with closing(rows):
                return [self._parsed(RollRecord, body) for (body,) in rows]

    def all_rolls(self) -> Iterator[RollRecord]:
        """Yield the rolls oldest first, as the file stood when the first was read."""
        with _reading(self.path):
            for (body,) in self._db.execute("SELECT body FROM rolls ORDER BY id"):
                yield self._parsed(RollRecord, body)

    def write(
        self,
        transactions: Sequence[Transaction] = (),
        snapshots: Iterable[Snapshot] = (),
        about: CampaignInfo | None = None,
    ) -> None:
        """All of it is on the disk when this returns, or none of it."""
        with _writing(self.path), self._db:
            self._db.execute("BEGIN IMMEDIATE")
            for transaction in transactions:
                self._append(transaction)
            self._db.executemany(
                "REPLACE INTO snapshots VALUES (?, ?)",
                [(snapshot.game, snapshot.model_dump_json()) for snapshot in snapshots],
            )
            if about:
                self._db.execute(_SET_ABOUT, astuple(about))

    def check(self) -> None:
        """Read every page. That is too slow for start-up, so it is done for each backup."""
        with _reading(self.path):
            (verdict,) = self._db.execute("PRAGMA integrity_check(1)").fetchone()
            if verdict != "ok":
                raise Damaged(self.path, " ".join(verdict.split()))
            for table in ("transactions", "rolls"):
                if self._number(f"SELECT count(*) FROM {table} WHERE NOT json_valid(body)"):
                    raise Damaged(self.path, f"some of its {table} are garbled")

    def copy_to(self, path: Path) -> None:
        """Make a consistent copy, even while a tray is writing."""
        with _writing(self.path), closing(sqlite3.connect(path)) as copy:
            self._db.backup(copy)

    def _append(self, transaction: Transaction) -> None:
        self._db.execute(
            "INSERT INTO transactions VALUES (?, ?, ?)",
            (transaction.seq, transaction.game, transaction.model_dump_json()),
        )
        self._db.executemany(
            "DELETE FROM rolls WHERE id = ?", [(gone,) for gone in transaction.unrolled]
        )
        for roll in transaction.rolls:
            self._db.execute(
                "REPLACE INTO rolls VALUES (?, ?, ?)",
                (
                    roll.id,
                    roll.secret,
                    json.dumps({"version": VERSION, **roll.model_dump(mode="json")}),
                ),
            )
            self._db.execute("UPDATE campaign SET last_roll = max(last_roll, ?)", (roll.id,))

    def _parsed(self, model: type[_Model], body: str) -> _Model:
        try:
            return model.model_validate(migrated(body, str(self.path)))
        except TooNew:
            raise
        except (TypeError, ValueError) as error:
            raise Damaged(self.path, "an entry is garbled") from error

    def _snapshot(self, game: str) -> Snapshot | None:
        """One that cannot be read is no loss: the transactions say it all."""
        row = self._db.execute(
            "SELECT CAST(body AS BLOB) FROM snapshots WHERE game = ?", (game,)
        ).fetchone()
        with suppress(pydantic.ValidationError):
            snapshot = Snapshot.model_validate_json(row[0]) if row else None
            return snapshot if snapshot and snapshot.version == VERSION else None
        return None

    def _is_format_1(self) -> bool:
        return self._number("PRAGMA user_version") < FORMAT

    def _id(self) -> str:
        if not self._is_format_1():
            return str(self._db.execute("SELECT id FROM campaign").fetchone()[0])
        # Format 1 stores no identity. The first transaction serves as one: it is dated to the
        # millisecond, never changes, and is in every copy of the campaign.
        first = self._body(self._number("SELECT min(seq) FROM transactions"))
        return _digest(first) if first else ""

    def _tip_at(self, seq: int) -> str:
        with _reading(self.path):
            body = self._body(seq)
            return f"{seq}:{_digest(self._id().encode() + body)}" if body else ""

    def _body(self, seq: int) -> bytes:
        row = self._db.execute(
            "SELECT CAST(body AS BLOB) FROM transactions WHERE seq = ?", (seq,)
        ).fetchone()
        return bytes(row[0]) if row else b""

    def _number(self, query: str) -> int:
        with _reading(self.path):
            row = self._db.execute(query).fetchone()
        return int(row[0] or 0) if row else 0


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


def _connect(path: Path, options: str, *, alone: bool = False) -> sqlite3.Connection:
    with suppress(OSError):
        if not path.stat().st_size:  # SQLite would delete the side files of an empty file.
            raise Damaged(path, "it is empty")
    address = f"{path.absolute().as_uri()}?{options}"
    db = sqlite3.connect(address, timeout=_BUSY_SECONDS, uri=True, check_same_thread=False)
    try:
        if alone:
            db.execute("PRAGMA locking_mode = EXCLUSIVE")
        (version,) = db.execute("PRAGMA user_version").fetchone()
        if db.execute("PRAGMA application_id").fetchone() != (_APPLICATION_ID,):
            raise Damaged(path, "it is not a campaign file")
        if version > FORMAT:
            raise TooNew(path, version)
    except Exception:
        db.close()
        raise
    return db


def _is_damage(error: sqlite3.Error) -> bool:
    """Tell damage from trouble with the disk. Text that is not UTF-8 comes with no code."""
    code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
    damage = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)
    return code in damage and not isinstance(error, sqlite3.ProgrammingError)


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except UnicodeDecodeError as error:
        raise Damaged(path, "an entry is garbled") from error
    except sqlite3.Error as error:
        if _is_damage(error):
            raise Damaged(path, " ".join(str(error).split())[:80]) from error
        raise StoreError(f"{path} cannot be read: {error}") from error


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    with _reading(path):
        try:
            yield
        except sqlite3.Error as error:
            if _is_damage(error):
                raise
            raise CannotWrite(error, path) from error
