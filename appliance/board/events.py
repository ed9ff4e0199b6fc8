"""The server-sent event stream.

Each event is encoded for the GM and for the others, into two short backlogs that streams read at
their own pace. So a stalled stream delays nobody, and a phone that slept is served like a slow one.
"""

import asyncio
import json
import secrets
from collections import deque
from collections.abc import AsyncGenerator, Callable, Mapping, Sequence
from contextlib import suppress
from itertools import islice

from pydantic import JsonValue

from appliance.games.roles import GM, WATCHER, Actor
from appliance.table.history.roll_record import RollRecord, roll_for

BACKLOG = 1000
"""Events kept for the GM and for the others, which is more than an evening brings."""
HEARTBEAT_SECONDS = 1.5
"""A page gives the tray up after 4 s of silence, so one late beat must still be in time."""
HEAD_START_SECONDS = 0.025
"""Streams and kiosk share one interpreter: the kiosk draws a change before any stream is woken."""

_HEARTBEAT = b": still here\n\n"


class _Backlog:
    """Holds the latest events. Each backlog numbers its own, so a secret one leaves no gap."""

    def __init__(self) -> None:
        self.count = 0
        self._run = secrets.token_hex(4)
        self._events: deque[bytes] = deque(maxlen=BACKLOG)

    @property
    def last_id(self) -> str:
        return f"{self._run}-{self.count}"

    def add(self, name: str, data: Mapping[str, JsonValue]) -> None:
        self.count += 1
        self._events.append(_event(name, data, self.last_id))

    def position(self, last_id: str) -> int | None:
        run, _, count = last_id.partition("-")
        known = run == self._run and count.isdecimal() and len(count) < 20
        return int(count) if known else None

    def since(self, position: int | None) -> bytes:
        if position is None or not 0 <= self.count - position <= len(self._events):
            return _event("reset", {}, self.last_id)
        missed = [*islice(reversed(self._events), self.count - position)]
        return b"".join(missed[::-1])


class EventStreams:
    """Broadcasts to all open streams. Use it only on the board's event loop."""

    def __init__(
        self, state: Callable[[Actor], Mapping[str, JsonValue]], logged: Sequence[RollRecord]
    ) -> None:
        """`logged` are the log's latest rolls, which may yet be undone."""
        self._state = state
        self._states: dict[Actor, bytes] = {}
        self._backlogs = {GM: _Backlog(), WATCHER: _Backlog()}
        self._secret_ids = _secret_ids(logged)
        self._changed = asyncio.Event()
        self._waking: asyncio.TimerHandle | None = None
        self._open = True

    def close(self) -> None:
        self._open = False
        self._changed.set()

    def change_log(self, logged: Sequence[RollRecord]) -> None:
        """Tell every stream that the rolls which it has been sent belong to another log."""
        self._secret_ids = _secret_ids(logged)
        self._add("reset", {}, secret=False)
        self.publish()

    def publish(
        self,
        new: Sequence[RollRecord] = (),
        amended: Sequence[RollRecord] = (),
        undone: Sequence[int] = (),
    ) -> None:
        """Wake every stream. With no rolls, only the state has changed."""
        for roll_id in undone:
            self._add("undo", {"id": roll_id}, roll_id in self._secret_ids)
        for name, rolls in (("amend", amended), ("roll", new)):
            self._secret_ids -= {roll.id for roll in rolls}
            self._secret_ids |= _secret_ids(rolls)
            for roll in rolls:
                for actor in (GM,) if roll.secret else self._backlogs:
                    self._backlogs[actor].add(name, roll_for(roll, actor).line())
        self._states.clear()
        if self._waking is None:
            self._waking = asyncio.get_running_loop().call_later(HEAD_START_SECONDS, self._wake)

    async def follow(
        self, actor_now: Callable[[], Actor | None], last_id: str, with_state: bool
    ) -> AsyncGenerator[bytes, None]:
        """Yield the events after `last_id`, or those from now on if it is empty.

        A phone's role may change meanwhile. The stream ends once its token no longer works.
        """
        backlog = self._backlogs[GM if actor_now() == GM else WATCHER]
        position = backlog.position(last_id) if last_id else backlog.count
        # An id at once lets a client resume even if it drops before the first roll.
        text = b"retry: 1000\n\n" if last_id else f"retry: 1000\nid: {backlog.last_id}\n\n".encode()
        state = None
        while self._open and (actor := actor_now()):
            changed = self._changed
            text += backlog.since(position)
            position = backlog.count
            if with_state and state != self._state_event(actor):
                state = self._state_event(actor)
                text += state
            yield text or _HEARTBEAT
            text = b""
            with suppress(TimeoutError):
                async with asyncio.timeout(HEARTBEAT_SECONDS):
                    await changed.wait()

    def _wake(self) -> None:
        self._changed.set()
        self._changed, self._waking = asyncio.Event(), None

    def _add(self, name: str, data: Mapping[str, JsonValue], secret: bool) -> None:
        self._backlogs[GM].add(name, data)
        if not secret:
            self._backlogs[WATCHER].add(name, data)

    def _state_event(self, actor: Actor) -> bytes:
        if actor not in self._states:
            self._states[actor] = _event("state", self._state(actor))
        return self._states[actor]


def _secret_ids(rolls: Sequence[RollRecord]) -> set[int]:
    return {roll.id for roll in rolls if roll.secret}


def _event(name: str, data: Mapping[str, JsonValue], event_id: str = "") -> bytes:
    numbered = f"id: {event_id}\n" if event_id else ""
    return f"event: {name}\ndata: {json.dumps(data)}\n{numbered}\n".encode()
