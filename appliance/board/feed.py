"""The server-sent event stream.

Each event is encoded once, into a short backlog that all streams read at their own pace. So a
stalled stream delays nobody, and a phone that slept is served like one that is merely slow.
"""

import asyncio
import json
import secrets
from collections import deque
from collections.abc import AsyncGenerator, Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from pydantic import JsonValue

from appliance.games.values import Seat
from appliance.table.view import RollRecord

BACKLOG = 1000
HEARTBEAT_SECONDS = 10.0
HEAD_START_SECONDS = 0.025
"""Streams and kiosk share one interpreter: the kiosk draws a change before any stream is woken."""

_HEARTBEAT = b": still here\n\n"


@dataclass(frozen=True, slots=True)
class _Entry:
    text: bytes
    secret: bool


class Feed:
    """Lives on the board's event loop."""

    def __init__(self, state: Callable[[Seat], Mapping[str, JsonValue]]) -> None:
        self._state = state
        self._states: dict[Seat, bytes] = {}
        self._run = secrets.token_hex(4)
        self._count = 0
        self._backlog: deque[_Entry] = deque(maxlen=BACKLOG)
        self._news = asyncio.Event()
        self._waking: asyncio.TimerHandle | None = None
        self._open = True

    def close(self) -> None:
        self._open = False
        self._news.set()

    def publish(
        self,
        new: Sequence[RollRecord] = (),
        amended: Sequence[RollRecord] = (),
        undone: Sequence[int] = (),
    ) -> None:
        """Wake every stream. With no rolls, only the state has changed."""
        for roll_id in undone:
            self._add("undo", {"id": roll_id}, secret=False)
        for name, rolls in (("amend", amended), ("roll", new)):
            for roll in rolls:
                self._add(name, roll.line(), roll.secret)
        self._states.clear()
        if self._waking is None:
            self._waking = asyncio.get_running_loop().call_later(HEAD_START_SECONDS, self._wake)

    async def follow(
        self, seat: Seat, last_id: str, with_state: bool
    ) -> AsyncGenerator[bytes, None]:
        """All that comes after `last_id`, or from now on if that is empty."""
        seen = self._position(last_id) if last_id else self._count
        # An id at once lets a client resume even if it drops before the first roll.
        text = b"retry: 1000\n\n" if last_id else f"retry: 1000\nid: {self._id()}\n\n".encode()
        state = None
        while self._open:
            news = self._news
            text += self._since(seen, seat)
            seen = self._count
            if with_state and state != self._state_event(seat):
                state = self._state_event(seat)
                text += state
            yield text or _HEARTBEAT
            text = b""
            with suppress(TimeoutError):
                async with asyncio.timeout(HEARTBEAT_SECONDS):
                    await news.wait()

    def _wake(self) -> None:
        self._news.set()
        self._news, self._waking = asyncio.Event(), None

    def _add(self, name: str, data: Mapping[str, JsonValue], secret: bool) -> None:
        self._count += 1
        self._backlog.append(_Entry(_event(name, data, self._id()), secret))

    def _id(self) -> str:
        return f"{self._run}-{self._count}"

    def _position(self, last_id: str) -> int | None:
        run, _, count = last_id.partition("-")
        known = run == self._run and count.isdecimal() and len(count) < 20
        return int(count) if known else None

    def _since(self, seen: int | None, seat: Seat) -> bytes:
        if seen is None or not 0 <= self._count - seen <= len(self._backlog):
            return _event("reset", {}, self._id())
        missed = [*islice(reversed(self._backlog), self._count - seen)]
        return b"".join(each.text for each in missed[::-1] if seat is Seat.GM or not each.secret)

    def _state_event(self, seat: Seat) -> bytes:
        if seat not in self._states:
            self._states[seat] = _event("state", self._state(seat))
        return self._states[seat]


def _event(name: str, data: Mapping[str, JsonValue], event_id: str = "") -> bytes:
    numbered = f"id: {event_id}\n" if event_id else ""
    return f"event: {name}\ndata: {json.dumps(data)}\n{numbered}\n".encode()
