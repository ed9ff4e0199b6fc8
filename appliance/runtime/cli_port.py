"""Carries a command's request to the running tray, since only the tray may write its campaign.

The tray listens on a loopback port. It leaves the port and a token in a file that only its own user
can read.
"""

import asyncio
import http.client
import logging
import secrets
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import closing, contextmanager, suppress

from appliance.games.game import Refusal
from appliance.games.values import Value
from appliance.menus.backups import MOST_BYTES
from appliance.menus.menus import UNSTORED, CliRequest
from appliance.store.errors import StoreError
from appliance.store.files import read_if_there, write_atomically
from appliance.store.folder import DataFolder
from appliance.store.locks import is_in_use

_HOST = "127.0.0.1"
_START_SECONDS = 15.0
"""A tray on a slow Pi listens well within this time of taking the data folder."""
_ANSWER_SECONDS = 300.0
"""This allows for restoring the largest backup on a slow card."""
_UNSTORED_SECONDS = 10.0
"""A command that only reads must not hang with a frozen tray."""

log = logging.getLogger(__name__)


class Address(Value):
    port: int
    token: str


class _Reply(Value):
    lines: tuple[str, ...] = ()
    refusal: str | None = None


@contextmanager
def serving(data: DataFolder, do: Callable[[CliRequest], Future[Sequence[str]]]) -> Iterator[None]:
    from aiohttp import web  # It is slow to import, and a command needs only `send`.

    token = secrets.token_urlsafe()

    async def answer(posted: web.Request) -> web.Response:
        offered = posted.headers.get("Authorization", "").encode(errors="replace")
        if not secrets.compare_digest(offered, token.encode()):
            raise web.HTTPUnauthorized
        head, _, attachment = (await posted.read()).partition(b"\n")
        request = CliRequest.model_validate_json(head).replace(attachment=attachment)
        try:
            reply = _Reply(lines=tuple(await asyncio.wrap_future(do(request))))
        except Refusal as refusal:
            reply = _Reply(refusal=str(refusal))
        return web.json_response(text=reply.model_dump_json())

    app = web.Application(client_max_size=2 * MOST_BYTES)
    app.router.add_post("/", answer)
    runner, loop = web.AppRunner(app, access_log=None), asyncio.new_event_loop()
    loop.run_until_complete(runner.setup())
    try:
        loop.run_until_complete(web.TCPSite(runner, _HOST, 0).start())
        address = Address(port=runner.addresses[0][1], token=token)
        write_atomically(data.cli_port, address.model_dump_json().encode())
    except (OSError, StoreError) as error:
        log.warning("Commands cannot reach this tray: %s", error)
    thread = threading.Thread(target=loop.run_forever, name="cli port", daemon=True)
    thread.start()
    try:
        yield
    finally:
        with suppress(OSError):
            data.cli_port.unlink()
        asyncio.run_coroutine_threadsafe(runner.cleanup(), loop).result()
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        loop.close()


def running_tray(data: DataFolder) -> Address | None:
    """Wait until the folder is free, or until the tray that has it listens. Raises `StoreError`."""
    deadline = time.monotonic() + _START_SECONDS
    while is_in_use(data):
        if content := read_if_there(data.cli_port):
            return Address.model_validate_json(content)
        if time.monotonic() > deadline:
            raise StoreError("The running tray did not answer, and nothing was changed.")
        time.sleep(0.05)
    return None


def send(address: Address, request: CliRequest, seconds: float = _ANSWER_SECONDS) -> Sequence[str]:
    """Return the tray's report. Raises `StoreError` with its refusal."""
    body = request.model_dump_json().encode() + b"\n" + request.attachment
    try:
        with closing(http.client.HTTPConnection(_HOST, address.port, seconds)) as tray:
            tray.request("POST", "/", body, {"Authorization": address.token})
            reply = _Reply.model_validate_json(tray.getresponse().read())
    except (OSError, http.client.HTTPException) as error:
        raise StoreError("The tray did not answer. Check, and try again if need be.") from error
    except ValueError as error:
        raise StoreError("The tray failed to do that. Its log says why.") from error
    if reply.refusal:
        raise StoreError(reply.refusal)
    return reply.lines


def unstored(data: DataFolder, campaign: str, what: str) -> Sequence[str]:
    """Return `what` as a running tray has it, or nothing if the file holds it all.

    Raises `StoreError` if a tray has the folder and does not answer.
    """
    request = CliRequest(action=UNSTORED, entries={"campaign": campaign, "what": what})
    try:
        address = Address.model_validate_json(read_if_there(data.cli_port) or b"")
        return send(address, request, _UNSTORED_SECONDS)
    except ValueError as error:
        if data.cli_port.exists() and is_in_use(data):
            raise StoreError("The running tray did not answer") from error
        return []
