"""Posts each roll to a Discord webhook. The table never waits for it."""

import asyncio
import logging
import math
import re
import time
from collections import deque
from collections.abc import Awaitable, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from http import HTTPStatus

import aiohttp

from appliance.board import roll_text
from appliance.board.auth import Announce
from appliance.board.database import BoardDatabase, DatabaseError
from appliance.games.game import Refusal
from appliance.games.roles import WATCHER
from appliance.games.views import Document, Tone
from appliance.table.history.roll_record import RollRecord, roll_for

log = logging.getLogger(__name__)

MOST_WAITING = 500
"""More than a long evening's rolls."""
LONGEST_MESSAGE = 2000  # This is Discord's limit, in characters.
LONGEST_BACKOFF_SECONDS = 60.0
LONGEST_WAIT_SECONDS = 3600.0

_WEBHOOK = re.compile(
    r"(https://((ptb|canary)\.)?discord(app)?\.com/api/(v\d+/)?webhooks"
    r"|http://(127\.0\.0\.1|localhost)(:[1-5]?\d{1,4}|:6[0-4]\d{3})?)/[\w\-/?=&.]{1,300}",
    re.ASCII,
)
_VERSION = re.compile(r"(?<=/api/)(v\d+/)?(?=webhooks/)")
_MARKUP = re.compile(r"[\\*_~`|<>#\[\]@]|:(?=\S)")
_GONE = (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN, HTTPStatus.NOT_FOUND)
_NO_LINK_PREVIEWS = 1 << 2


def check_webhook(url: str) -> str:
    """Accept only Discord's address, a relay on the tray, or an empty one, which means off."""
    url = url.strip()
    if url and not _WEBHOOK.fullmatch(url):
        raise Refusal("A webhook address starts with https://discord.com/api/webhooks/")
    return url


class Discord:
    """Queues and posts messages, on the board's event loop. The secret URL is never logged."""

    def __init__(
        self,
        database: BoardDatabase,
        logged: Sequence[RollRecord],
        announce: Announce,
        sleep: Callable[[float], Awaitable[None]] = asyncio.sleep,
    ) -> None:
        """`logged` are the log's latest rolls, newest first, which may yet change or be undone."""
        self._database = database
        self._url = database.webhook()
        self._announce = announce
        self._sleep = sleep
        self._waiting = deque(database.unposted() if self._url else (), maxlen=MOST_WAITING)
        self._dropped = 0
        self._writer = ThreadPoolExecutor(1, "discord")
        self._last_message: dict[int, str] = {}
        self._wake = asyncio.Event()
        self._trouble = ""
        self._refused = False
        self._pause: asyncio.Future[None] | None = None
        self._next_try = 0.0
        self.last_recap: Document | None = None
        self.change_log(logged)

    @property
    def status(self) -> str:
        if not self._url:
            return "Off."
        parts = [self._trouble or "On."]
        if self._pause:
            parts.append(f"Next try in {_in_words(self._next_try - time.monotonic())}.")
        if self._waiting:
            parts.append(f"{len(self._waiting)} waiting.")
        if self._dropped:
            parts.append(f"{self._dropped} could not be posted.")
        return " ".join(parts)

    def use(self, url: str) -> None:
        """Post to this address, starting at once with whatever waits."""
        greet = url != self._url or not self._waiting
        self._change_address(url)
        if greet:
            self._queue("zerotray will post this table's rolls here.")
            self._save_queue()

    def turn_off(self) -> None:
        self._change_address("")
        self._waiting.clear()
        self._last_message.clear()
        self._save_queue()

    def change_log(self, logged: Sequence[RollRecord]) -> None:
        public = (roll for roll in reversed(logged) if not roll.secret)
        self._last_message = {roll.id: _message(roll) for roll in public} if self._url else {}

    def publish(
        self, new: Sequence[RollRecord], amended: Sequence[RollRecord], undone: Sequence[int]
    ) -> None:
        if not self._url or not (new or amended or undone):
            return
        for roll_id in undone:
            if self._last_message.pop(roll_id, None):
                self._queue(f"Roll {roll_id} was undone.")
        for roll in amended:
            if self._last_message.get(roll.id) != _message(roll):
                self._queue_roll(roll, f"Roll {roll.id}, now")
        for roll in new:
            self._queue_roll(roll, f"Roll {roll.id}")
        self._save_queue()

    def post_recap(self, recap: Document) -> None:
        """Post a recap's text, unless it is the one that was posted last."""
        if self._url and recap != self.last_recap:
            self._queue(_recap_text(recap))
            self._save_queue()
        self.last_recap = recap

    async def deliver(self) -> None:
        """Post what is waiting, in order, until cancelled."""
        async with aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(total=15)) as session:
            backoff = 1.0
            while True:
                while self._refused or not self._waiting:
                    self._wake.clear()
                    await self._wake.wait()
                if (wait := await self._post_first(session, backoff)) is None:
                    backoff = 1.0
                else:
                    await self._wait(wait)
                    backoff = min(2 * backoff, LONGEST_BACKOFF_SECONDS)

    def close(self) -> None:
        """Return once the waiting messages are on disk."""
        self._writer.shutdown()

    def _change_address(self, url: str) -> None:
        self._url, self._trouble, self._refused, self._dropped = url, "", False, 0
        if self._pause:
            self._pause.cancel()
        self._wake.set()

    async def _wait(self, seconds: float) -> None:
        """Sleep, until the time is up or a webhook is saved."""
        self._next_try = time.monotonic() + seconds
        self._pause = asyncio.ensure_future(self._sleep(seconds))
        await asyncio.wait([self._pause])
        self._pause = None

    def _queue_roll(self, roll: RollRecord, lead: str) -> None:
        if not roll.secret:
            self._last_message[roll.id] = _message(roll)
            if len(self._last_message) > MOST_WAITING:
                del self._last_message[next(iter(self._last_message))]
            self._queue(f"{lead} · {_message(roll)}")

    def _queue(self, text: str) -> None:
        if len(self._waiting) == MOST_WAITING:
            self._dropped += 1
        self._waiting.append(text[:LONGEST_MESSAGE])
        self._wake.set()

    def _save_queue(self) -> None:
        self._writer.submit(_save, self._database, [*self._waiting])

    async def _post_first(self, session: aiohttp.ClientSession, backoff: float) -> float | None:
        """Post the oldest message. Return the seconds until the next try, or None for no wait."""
        url, text = self._url, self._waiting[0]
        body = {"content": text, "allowed_mentions": {"parse": []}, "flags": _NO_LINK_PREVIEWS}
        try:
            async with session.post(_versioned(url), json=body, allow_redirects=False) as response:
                trouble, wait = await _delay(response, backoff)
        except (aiohttp.ClientError, TimeoutError):
            trouble, wait = "Discord cannot be reached.", backoff
        if url != self._url:
            return None
        self._trouble = trouble
        if wait is not None:
            return wait
        if response.status in _GONE:
            self._stop(response.status)
        elif self._waiting and self._waiting[0] is text:
            if response.status >= HTTPStatus.MULTIPLE_CHOICES:
                self._trouble = f"Discord refused a message ({response.status})."
                self._dropped += 1
            self._waiting.popleft()
            self._save_queue()
        return None

    def _stop(self, status: int) -> None:
        self._refused = True
        self._trouble = (
            f"Discord refused the webhook ({status}): enter a new one on the GM's board."
        )
        self._announce(self._trouble, Tone.WARNING)


def _versioned(url: str) -> str:
    """Name API v10 in the URL. Without it Discord uses v6, whose waits are in milliseconds."""
    return _VERSION.sub("v10/", url, count=1)


def _save(database: BoardDatabase, messages: Sequence[str]) -> None:
    try:
        database.save_unposted(messages)
    except DatabaseError as error:
        log.warning("The messages for Discord are kept in memory only: %s", error)


def _in_words(seconds: float) -> str:
    return f"{math.ceil(seconds / 60)} min" if seconds > 60 else f"{max(1, math.ceil(seconds))} s"


async def _delay(response: aiohttp.ClientResponse, backoff: float) -> tuple[str, float | None]:
    """Return why a message must be sent again and after how many seconds, or None if not."""
    if response.status == HTTPStatus.TOO_MANY_REQUESTS:
        return "Discord has asked the tray to wait.", await _retry_after(response, backoff)
    if response.status >= HTTPStatus.INTERNAL_SERVER_ERROR:
        return f"Discord is failing ({response.status}).", backoff
    return "", None


async def _retry_after(response: aiohttp.ClientResponse, otherwise: float) -> float:
    try:
        seconds = float((await response.json(content_type=None))["retry_after"])
    except (ValueError, KeyError, TypeError):
        try:
            seconds = float(response.headers["Retry-After"])
        except (ValueError, KeyError):
            return otherwise
    return min(seconds, LONGEST_WAIT_SECONDS) if seconds >= 0 else otherwise


def _message(roll: RollRecord) -> str:
    roll = roll_for(roll, WATCHER)
    who = f"{roll.who}: " if roll.who and roll.who not in roll.headline else ""
    details = " · ".join([roll_text.faces(roll), *roll_text.notes(roll)])
    return f"**{_plain(who + roll.headline)}**\n{_plain(details)}"


def _recap_text(recap: Document) -> str:
    lines = [f"**{_plain(f'{recap.kind}: {recap.title}')}**"]
    for part in recap.parts:
        items = " · ".join(f"{item.label} ({item.amount})" for item in part.items)
        lines.append(f"**{_plain(part.title)}** {_plain(items)}")
    return "\n".join(lines)


def _plain(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))
