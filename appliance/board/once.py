"""A request that is sent twice is done once."""

import asyncio
import hashlib
import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from http import HTTPStatus

from aiohttp import web
from pydantic import JsonValue

from appliance.board.guard import API, Problem
from appliance.board.vault import MOST_REQUESTS, Vault, VaultError
from appliance.games.game import Refusal
from appliance.games.values import Seat
from appliance.table.console import Console

log = logging.getLogger(__name__)

HEADER = "Idempotency-Key"
LONGEST_KEY = 100

Answer = dict[str, JsonValue]
Work = Callable[[], Awaitable[Answer]]


class _Withdrawn(Problem):
    def __init__(self) -> None:
        super().__init__(HTTPStatus.CONFLICT, "this request was withdrawn before it arrived")


@dataclass(frozen=True, slots=True)
class _Begun:
    digest: bytes | None
    """Of the request's body. None if it was withdrawn before it arrived."""
    task: asyncio.Task[Answer]


class Once:
    """Answers are remembered in memory, and keys on disk, where they outlast a pulled plug."""

    def __init__(self, vault: Vault, console: Console) -> None:
        self._vault = vault
        self._console = console
        self._begun: dict[str, _Begun] = {}

    def routes(self) -> list[web.RouteDef]:
        return [web.delete(f"{API}/requests/{{key:.+}}", self._withdraw)]

    async def do(self, request: web.Request, content: bytes, work: Work) -> web.Response:
        """The first answer given for the request's key, be it a result or a refusal."""
        key = _checked(request.headers.get(HEADER, ""))
        digest = hashlib.sha256(content).digest()
        begun = self._begun.get(key) or self._begin(key, digest, work)
        if begun.digest not in (digest, None):
            raise Problem(HTTPStatus.CONFLICT, f"this {HEADER} was used for another request")
        # The work goes on even if the phone hangs up: its retry will want the answer.
        answer = await asyncio.shield(begun.task)
        status = HTTPStatus.OK if answer["stored"] else HTTPStatus.ACCEPTED
        return web.json_response(answer, status=status)

    async def _withdraw(self, request: web.Request) -> web.Response:
        """Say what became of a request. If it has not arrived, it will be refused when it does."""
        key = _checked(request.match_info["key"])
        begun = self._begun.get(key) or self._begin(key, None, _refuse_as_withdrawn)
        try:
            return web.json_response({"outcome": "done", **await asyncio.shield(begun.task)})
        except _Withdrawn:
            return web.json_response({"outcome": "withdrawn"})
        except Refusal as refusal:
            return web.json_response({"outcome": "refused", "error": str(refusal)})

    def _begin(self, key: str, digest: bytes | None, work: Work) -> _Begun:
        begun = self._begun[key] = _Begun(digest, asyncio.create_task(self._first(key, work)))
        if len(self._begun) > MOST_REQUESTS:
            del self._begun[next(iter(self._begun))]
        return begun

    async def _first(self, key: str, work: Work) -> Answer:
        try:
            if not await asyncio.to_thread(self._vault.add_request, key):
                raise Problem(
                    HTTPStatus.CONFLICT,
                    "this was already sent before the tray restarted: check whether it was done",
                )
        except VaultError as error:
            log.warning("A request's key is kept in memory only: %s", error)
        answer = await work()
        view = self._console.view(Seat.GM)
        if view.stored:
            return {**answer, "stored": True}
        return {**answer, "stored": False, "fault": " ".join(view.faults)}


async def _refuse_as_withdrawn() -> Answer:
    raise _Withdrawn


def _checked(key: str) -> str:
    if not (0 < len(key) <= LONGEST_KEY and key.isascii()):
        raise Problem(
            HTTPStatus.BAD_REQUEST,
            f"an {HEADER} header is needed, of up to {LONGEST_KEY} characters, new each time",
        )
    return key
