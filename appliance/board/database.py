"""Stores the board's tokens, claims, request keys and webhook in a file only its owner can read.

It is SQLite because `zerotray pair` and a starting kiosk may both be first to want the tokens.
"""

import json
import secrets
import sqlite3
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from appliance.games.roles import Role

VERSION = 2
LINKS = {"gm": Role.GM, "table": Role.WATCHER, "players": Role.GUEST, "bridge": Role.BRIDGE}
"""The links, by their public names."""

MOST_PLAYERS = 200
MOST_PHONES = 200
MOST_REQUESTS = 1000
_TOKEN_BYTES = 24

_NEW_TOKENS = ", ".join(f"('{role}', new_token())" for role in LINKS.values())
_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS tokens (seat TEXT PRIMARY KEY, token TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS phones (seat TEXT, phone TEXT, PRIMARY KEY (seat, phone));
CREATE TABLE IF NOT EXISTS requests (key TEXT PRIMARY KEY);
CREATE TABLE IF NOT EXISTS notes (name TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS players (id TEXT PRIMARY KEY, token TEXT NOT NULL, address TEXT);
CREATE TABLE IF NOT EXISTS claims (
    player TEXT, campaign TEXT, game TEXT, character TEXT, making INTEGER,
    PRIMARY KEY (player, campaign, game)
);
INSERT OR IGNORE INTO tokens VALUES {_NEW_TOKENS};
PRAGMA user_version = {VERSION};
COMMIT;
"""


class Claim(NamedTuple):
    campaign: str
    game: str
    character: str
    """It is empty until a phone that is making a character has made one."""
    making: bool


class Player(NamedTuple):
    """Describes a player's phone. It holds at most one claim in each game of each campaign."""

    id: str
    token: str
    address: str
    claims: tuple[Claim, ...]


class DatabaseError(Exception):
    """The message names the file and the cause."""


class _Damaged(DatabaseError):
    pass


class BoardDatabase:
    """It is safe to use from any thread or process. Methods raise `DatabaseError`."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._unstored_tokens = {
            role: secrets.token_urlsafe(_TOKEN_BYTES) for role in LINKS.values()
        }
        """These stand in for the newer links, while an older file cannot be written to."""
        self.set_aside: Path | None = None
        """Where a damaged file went. Its links no longer work."""
        try:
            self._prepare()
        except _Damaged:
            self.set_aside = path.with_name(f"{path.name}.damaged-{time.time_ns()}")
            with self._as_database_error():
                path.rename(self.set_aside)
            self._prepare()

    def tokens(self) -> Mapping[Role, str]:
        with self._open() as db:
            stored = {Role(role): token for role, token in db.execute("SELECT * FROM tokens")}
        return self._unstored_tokens | stored

    def revoke(self, role: Role) -> None:
        """Replace a link's token, which unpairs every phone that used it."""
        with self._open() as db:
            db.execute("UPDATE tokens SET token = new_token() WHERE seat = ?", (role,))
            db.execute("DELETE FROM phones WHERE seat = ?", (role,))
            if role is Role.GUEST:
                db.execute("DELETE FROM players")
                db.execute("DELETE FROM claims")

    def players(self) -> list[Player]:
        """Return every phone that has a token of its own, with its claims."""
        with self._open() as db:
            if db.execute("PRAGMA user_version").fetchone()[0] < VERSION:
                return []
            claims = db.execute("SELECT * FROM claims ORDER BY rowid").fetchall()
            return [
                Player(
                    id_, token, address, tuple(Claim(*row[1:]) for row in claims if row[0] == id_)
                )
                for id_, token, address in db.execute("SELECT * FROM players ORDER BY rowid")
            ]

    def add_player(self, address: str) -> str:
        """Give a phone a token of its own, and return its id. The oldest phones are forgotten."""
        player = secrets.token_hex(4)
        with self._open() as db:
            db.execute("INSERT INTO players VALUES (?, new_token(), ?)", (player, address))
            db.execute(
                "DELETE FROM players WHERE rowid <= last_insert_rowid() - ?", (MOST_PLAYERS,)
            )
            db.execute("DELETE FROM claims WHERE player NOT IN (SELECT id FROM players)")
        return player

    def remove_player(self, player: str) -> None:
        with self._open() as db:
            db.execute("DELETE FROM players WHERE id = ?", (player,))
            db.execute("DELETE FROM claims WHERE player = ?", (player,))

    def save_claim(self, player: str, claim: Claim) -> None:
        """Replace the phone's claim in that game, and any other phone's to the same character."""
        with self._open() as db:
            if claim.character:
                same = "campaign = ? AND game = ? AND character = ?"
                db.execute(f"DELETE FROM claims WHERE {same}", claim[:3])
            db.execute("INSERT OR REPLACE INTO claims VALUES (?, ?, ?, ?, ?)", (player, *claim))

    def remove_claim(self, player: str, claim: Claim) -> None:
        with self._open() as db:
            same = "player = ? AND campaign = ? AND game = ?"
            db.execute(f"DELETE FROM claims WHERE {same}", (player, claim.campaign, claim.game))

    def phones(self, role: Role) -> list[str]:
        with self._open() as db:
            rows = db.execute("SELECT phone FROM phones WHERE seat = ? ORDER BY rowid", (role,))
            return [phone for (phone,) in rows]

    def add_phone(self, role: Role, phone: str) -> bool:
        """Store a phone, and return whether it is new."""
        with self._open() as db:
            new = db.execute("INSERT OR IGNORE INTO phones VALUES (?, ?)", (role, phone)).rowcount
            db.execute(
                "DELETE FROM phones WHERE rowid IN"
                " (SELECT rowid FROM phones WHERE seat = ? ORDER BY rowid DESC LIMIT -1 OFFSET ?)",
                (role, MOST_PHONES),
            )
            return bool(new)

    def add_request(self, key: str) -> bool:
        """Store an idempotency key, and return whether it is new."""
        with self._open() as db:
            added = db.execute("INSERT OR IGNORE INTO requests VALUES (?)", (key,))
            if added.rowcount:
                db.execute(
                    "DELETE FROM requests WHERE rowid <= last_insert_rowid() - ?", (MOST_REQUESTS,)
                )
            return bool(added.rowcount)

    def listening(self) -> tuple[str, int] | None:
        """Return the running board's host and port, which its command line may have chosen."""
        host, _, port = self._note("listening").rpartition(" ")
        return (host, int(port)) if port else None

    @contextmanager
    def listening_at(self, host: str, port: int) -> Iterator[None]:
        """Record where the board listens. It never raises, so a read-only card still serves."""
        with suppress(DatabaseError):
            self._save_note("listening", f"{host} {port}")
        try:
            yield
        finally:
            with suppress(DatabaseError):
                self._save_note("listening", "")

    def webhook(self) -> str:
        return self._note("webhook")

    def save_webhook(self, url: str) -> None:
        self._save_note("webhook", url)

    def unposted(self) -> list[str]:
        """Return the messages that wait for Discord, oldest first."""
        return [json.loads(line) for line in self._note("unposted").splitlines()]

    def save_unposted(self, messages: Sequence[str]) -> None:
        self._save_note("unposted", "\n".join(map(json.dumps, messages)))

    def _note(self, name: str) -> str:
        with self._open() as db:
            row = db.execute("SELECT value FROM notes WHERE name = ?", (name,)).fetchone()
            return str(row[0]) if row else ""

    def _save_note(self, name: str, value: str) -> None:
        if self._note(name) != value:
            with self._open() as db:
                db.execute("INSERT OR REPLACE INTO notes VALUES (?, ?)", (name, value))

    def _prepare(self) -> None:
        with self._as_database_error():
            if not self._path.exists():
                self._path.parent.mkdir(parents=True, exist_ok=True)
                self._path.touch(mode=0o600)
            if self._path.stat().st_mode & 0o077:
                self._path.chmod(0o600)
        with self._open() as db:
            (version,) = db.execute("PRAGMA user_version").fetchone()
            if version > VERSION:
                raise DatabaseError(f"{self._path} is from a newer zerotray: upgrade, or delete it")
            if version == 0:
                db.executescript(_SCHEMA)
            elif version < VERSION:
                with suppress(sqlite3.OperationalError):
                    db.executescript(_SCHEMA)
        self.tokens()

    @contextmanager
    def _open(self) -> Iterator[sqlite3.Connection]:
        # mode=rw, or SQLite would remake a deleted file, readable by all.
        uri = f"{self._path.resolve().as_uri()}?mode=rw"
        with self._as_database_error(), closing(sqlite3.connect(uri, uri=True)) as db, db:
            db.create_function("new_token", 0, lambda: secrets.token_urlsafe(_TOKEN_BYTES))
            yield db

    @contextmanager
    def _as_database_error(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise DatabaseError(f"{self._path}: {error.strerror}") from error
        except sqlite3.OperationalError as error:
            raise DatabaseError(f"{self._path}: {error}") from error
        except sqlite3.DatabaseError as error:
            raise _Damaged(f"{self._path} is damaged: {error}") from error
