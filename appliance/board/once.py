"""A request that is sent twice is done once."""

import asyncio
import hashlib
import logging
from collections.abc import Awaitable, Callable
from http import HTTPStatus

from pydantic import JsonValue

from appliance.board.guard import Problem
from appliance.board.vault import MOST_REQUESTS, Vault, VaultError

log = logging.getLogger(__name__)

HEADER = "Idempotency-Key"
LONGEST_KEY = 100

Work = Callable[[], Awaitable[JsonValue]]


class Once:
    """Answers are remembered in memory, and keys on disk, where they outlast a pulled plug."""

    def __init__(self, vault: Vault) -> None:
        self._vault = vault
        self._begun: dict[str, tuple[bytes, asyncio.Task[JsonValue]]] = {}

    async def do(self, key: str, content: bytes, work: Work) -> JsonValue:
        """The first answer given for `key`, be it a result or a refusal."""
        if not (0 < len(key) <= LONGEST_KEY and key.isascii()):
            raise Problem(
                HTTPStatus.BAD_REQUEST,
                f"an {HEADER} header is needed, of up to {LONGEST_KEY} characters, new each time",
            )
        digest = hashlib.sha256(content).digest()
        if key not in self._begun:
            self._begun[key] = digest, asyncio.create_task(self._first(key, work))
            if len(self._begun) > MOST_REQUESTS:
                del self._begun[next(iter(self._begun))]
        first, task = self._begun[key]
        if first != digest:
            raise Problem(HTTPStatus.CONFLICT, f"this {HEADER} was used for another request")
        # The work goes on even if the phone hangs up: its retry will want the answer.
        return await asyncio.shield(task)

    async def _first(self, key: str, work: Work) -> JsonValue:
        try:
            if not await asyncio.to_thread(self._vault.add_request, key):
                raise Problem(
                    HTTPStatus.CONFLICT,
                    "this was already sent before the tray restarted: check whether it was done",
                )
        except VaultError as error:
            log.warning("A request's key is kept in memory only: %s", error)
        return await work()
