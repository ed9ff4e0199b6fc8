"""Makes a request that is sent twice take effect once, by its `Idempotency-Key` header."""

import asyncio
import hashlib
import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from http import HTTPStatus

from aiohttp import web

from appliance.board.access import actor_of, open_to
from appliance.board.api import API, ApiError
from appliance.board.database import MOST_REQUESTS, BoardDatabase, DatabaseError
from appliance.board.schemas import Receipt
from appliance.games.game import Refusal
from appliance.games.roles import GM, PLAYERS_PHONES, Role
from appliance.table.client import TableClient

log = logging.getLogger(__name__)

HEADER = "Idempotency-Key"
LONGEST_KEY = 100

Work = Callable[[], Awaitable[Receipt]]


class _Withdrawn(ApiError):
    def __init__(self) -> None:
        super().__init__(HTTPStatus.CONFLICT, "this request was withdrawn before it arrived")


@dataclass(frozen=True, slots=True)
class _Request:
    digest: bytes | None
    """A hash of the body, or None if the request was withdrawn before it arrived."""
    task: asyncio.Task[Receipt]


class Idempotency:
    """Keeps answers in memory, and keys on disk, where they outlast a power cut."""

    def __init__(self, database: BoardDatabase, client: TableClient) -> None:
        self._database = database
        self._client = client
        self._requests: dict[str, _Request] = {}

    def routes(self) -> list[web.RouteDef]:
        withdraw = open_to(Role.GM, Role.GUEST, *PLAYERS_PHONES)(self._withdraw)
        return [web.delete(f"{API}/requests/{{key:.+}}", withdraw)]

    async def run_once(self, request: web.Request, content: bytes, work: Work) -> web.Response:
        """Do `work` if the key is new. A repeat gets the first result or refusal again."""
        key = key_of(request)
        digest = hashlib.sha256(content).digest()
        known = self._requests.get(key) or self._start(key, digest, work)
        if known.digest not in (digest, None):
            raise ApiError(HTTPStatus.CONFLICT, f"this {HEADER} was used for another request")
        # The work goes on even if the phone hangs up: its retry will want the answer.
        receipt = await asyncio.shield(known.task)
        return _respond(receipt, HTTPStatus.OK if receipt.stored else HTTPStatus.ACCEPTED)

    async def _withdraw(self, request: web.Request) -> web.Response:
        """Say what became of a request. If it has not arrived, it will be refused when it does."""
        key = _own_key(request, request.match_info["key"])
        known = self._requests.get(key) or self._start(key, None, _refuse_as_withdrawn)
        try:
            return _respond((await asyncio.shield(known.task)).replace(outcome="done"))
        except _Withdrawn:
            return _respond(Receipt(outcome="withdrawn"))
        except Refusal as refusal:
            return _respond(Receipt(outcome="refused", error=str(refusal)))

    def _start(self, key: str, digest: bytes | None, work: Work) -> _Request:
        known = self._requests[key] = _Request(digest, asyncio.create_task(self._run(key, work)))
        if len(self._requests) > MOST_REQUESTS:
            del self._requests[next(iter(self._requests))]
        return known

    async def _run(self, key: str, work: Work) -> Receipt:
        try:
            if not await asyncio.to_thread(self._database.add_request, key):
                raise ApiError(
                    HTTPStatus.CONFLICT,
                    "this was already sent before the tray restarted: check whether it was done",
                )
        except DatabaseError as error:
            log.warning("A request's key is kept in memory only: %s", error)
        receipt = await work()
        view = self._client.view(GM)
        if view.stored:
            return receipt.replace(stored=True)
        return receipt.replace(stored=False, fault=" ".join(view.faults))


def key_of(request: web.Request) -> str:
    return _own_key(request, request.headers.get(HEADER, ""))


def _respond(receipt: Receipt, status: HTTPStatus = HTTPStatus.OK) -> web.Response:
    return web.json_response(receipt.model_dump(mode="json", exclude_unset=True), status=status)


async def _refuse_as_withdrawn() -> Receipt:
    raise _Withdrawn


def _own_key(request: web.Request, key: str) -> str:
    """Keep each caller's keys apart. The GM's are as they were sent, and no other is ASCII."""
    if not (0 < len(key) <= LONGEST_KEY and key.isascii()):
        raise ApiError(
            HTTPStatus.BAD_REQUEST,
            f"an {HEADER} header is needed, of up to {LONGEST_KEY} characters, new each time",
        )
    actor = actor_of(request)
    return key if actor.is_gm else f"{actor.player or actor.role}·{key}"
