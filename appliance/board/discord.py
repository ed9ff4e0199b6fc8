"""Tells a Discord channel of each roll. The table never waits for it."""

import asyncio
import re
from collections import deque
from collections.abc import Awaitable, Callable, Sequence
from http import HTTPStatus

import aiohttp

from appliance.board import telling
from appliance.board.door import Announce
from appliance.games.game import Refusal
from appliance.games.views import Tone
from appliance.table.view import RollRecord

MOST_WAITING = 200
LONGEST_MESSAGE = 2000
LONGEST_BACKOFF = 60.0
LONGEST_WAIT = 3600.0

_WEBHOOK = re.compile(
    r"(https://((ptb|canary)\.)?discord(app)?\.com/api/(v\d+/)?webhooks"
    r"|http://(127\.0\.0\.1|localhost)(:[1-5]?\d{1,4}|:6[0-4]\d{3})?)/[\w\-/?=&.]{1,300}",
    re.ASCII,
)
_MARKUP = re.compile(r"[\\*_~`|<>#\[\]@]|:(?=\S)")
_GONE = (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN, HTTPStatus.NOT_FOUND)
_NO_LINK_PREVIEWS = 1 << 2


def checked(url: str) -> str:
    """Discord itself, or a relay on the tray: the board posts nowhere else. Empty is off."""
    url = url.strip()
    if url and not _WEBHOOK.fullmatch(url):
        raise Refusal("A webhook address starts with https://discord.com/api/webhooks/")
    return url


class Discord:
    """Lives on the board's event loop. The address is a secret, and is never logged."""

    def __init__(
        self,
        url: str,
        announce: Announce,
        sleep: Callable[[float], Awaitable[None]] = asyncio.sleep,
    ) -> None:
        self._url = url
        self._announce = announce
        self._sleep = sleep
        self._waiting: deque[str] = deque(maxlen=MOST_WAITING)
        self._told: dict[int, str] = {}
        self._news = asyncio.Event()
        self._trouble = ""

    @property
    def status(self) -> str:
        waiting = f" {len(self._waiting)} waiting." if self._waiting else ""
        return (self._trouble or ("On." if self._url else "Off.")) + waiting

    def use(self, url: str) -> None:
        self._url, self._trouble = url, ""
        self._waiting.clear()
        self._told.clear()
        self._say("zerotray will post this table's rolls here.")

    def publish(
        self, new: Sequence[RollRecord], amended: Sequence[RollRecord], undone: Sequence[int]
    ) -> None:
        for roll_id in undone:
            if self._told.pop(roll_id, None):
                self._say(f"Roll {roll_id} was undone.")
        for roll in amended:
            if self._told.get(roll.id) != _message(roll):
                self._tell(roll, f"Roll {roll.id}, now")
        for roll in new:
            self._tell(roll, f"Roll {roll.id}")

    async def deliver(self) -> None:
        """Post what is waiting, in order, until cancelled."""
        async with aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(total=15)) as session:
            backoff = 1.0
            while True:
                while not self._waiting:
                    self._news.clear()
                    await self._news.wait()
                if (wait := await self._post_first(session, backoff)) is None:
                    backoff = 1.0
                else:
                    await self._sleep(wait)
                    backoff = min(2 * backoff, LONGEST_BACKOFF)

    def _tell(self, roll: RollRecord, lead: str) -> None:
        if not roll.secret:
            self._told[roll.id] = _message(roll)
            if len(self._told) > MOST_WAITING:
                del self._told[next(iter(self._told))]
            self._say(f"{lead} · {_message(roll)}")

    def _say(self, text: str) -> None:
        if self._url:
            self._waiting.append(text[:LONGEST_MESSAGE])
            self._news.set()

    async def _post_first(self, session: aiohttp.ClientSession, backoff: float) -> float | None:
        """How long to wait before trying it again; None if it is dealt with."""
        url, text = self._url, self._waiting[0]
        body = {"content": text, "allowed_mentions": {"parse": []}, "flags": _NO_LINK_PREVIEWS}
        try:
            async with session.post(url, json=body, allow_redirects=False) as response:
                if response.status == HTTPStatus.TOO_MANY_REQUESTS:
                    return await _retry_after(response, backoff)
        except (aiohttp.ClientError, TimeoutError) as error:
            self._trouble = f"Discord cannot be reached ({type(error).__name__}); still trying."
            return backoff
        if url != self._url:
            return None
        if response.status >= HTTPStatus.INTERNAL_SERVER_ERROR:
            self._trouble = f"Discord is failing ({response.status}); still trying."
            return backoff
        if response.status in _GONE:
            self._stop(response.status)
            return None
        delivered = response.status < HTTPStatus.MULTIPLE_CHOICES
        self._trouble = "" if delivered else f"Discord refused a message ({response.status})."
        if self._waiting and self._waiting[0] is text:
            self._waiting.popleft()
        return None

    def _stop(self, status: int) -> None:
        self._url = ""
        self._waiting.clear()
        self._trouble = (
            f"Discord refused the webhook ({status}): enter a new one on the GM's board."
        )
        self._announce(self._trouble, Tone.WARNING)


async def _retry_after(response: aiohttp.ClientResponse, otherwise: float) -> float:
    try:
        seconds = float((await response.json(content_type=None))["retry_after"])
    except (ValueError, KeyError, TypeError):
        try:
            seconds = float(response.headers["Retry-After"])
        except (ValueError, KeyError):
            return otherwise
    return min(seconds, LONGEST_WAIT) if seconds >= 0 else otherwise


def _message(roll: RollRecord) -> str:
    who = f"{roll.who}: " if roll.who and roll.who not in roll.headline else ""
    details = " · ".join([telling.faces(roll), *telling.notes(roll)])
    return f"**{_plain(who + roll.headline)}**\n{_plain(details)}"


def _plain(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))
