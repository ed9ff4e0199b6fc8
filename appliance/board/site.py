"""Puts the board's routes and outputs together, and serves them on a socket."""

import asyncio
import logging
import socket
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path

from aiohttp import web

from appliance.board.api import report_errors
from appliance.board.auth import Announce, Auth, add_headers, require_token
from appliance.board.claims import Claims
from appliance.board.database import LINKS, BoardDatabase
from appliance.board.discord import Discord
from appliance.board.events import EventStreams
from appliance.board.files import Download, Upload
from appliance.board.idempotency import Idempotency
from appliance.board.routes.claims import claim_routes
from appliance.board.routes.dice_requests import Changed, request_routes
from appliance.board.routes.files import file_routes
from appliance.board.routes.links import link_routes
from appliance.board.routes.portraits import get_portrait
from appliance.board.routes.table import state, table_routes
from appliance.games.roles import GM, WATCHER
from appliance.table.client import RequestClient, TableClient
from appliance.table.history.roll_record import RollRecord
from appliance.table.history.undo import DEPTH
from appliance.table.view import TableView

STATIC = Path(__file__).with_name("static")
FONTS = STATIC.parents[1] / "kiosk" / "fonts"
"""The pages use the kiosk's fonts."""
WATCH_SECONDS = 1.0


class Outputs:
    """The streams and Discord, which are told of each change on the board's event loop."""

    def __init__(
        self, client: TableClient, database: BoardDatabase, auth: Auth, announce: Announce
    ) -> None:
        self._client = client
        self._log_id = client.view(GM).log_id
        logged = self._undoable_rolls()
        self.streams = EventStreams(partial(state, client, auth), logged)
        self.changed = Changed()
        self.discord = Discord(database, logged, announce)
        self.discord.last_recap = client.view(WATCHER).spotlight.document

    def publish(
        self,
        view: TableView,
        new: Sequence[RollRecord],
        amended: Sequence[RollRecord],
        undone: Sequence[int],
    ) -> None:
        self.changed.set()
        document = view.spotlight.document
        if view.log_id != self._log_id:
            self._log_id, self.discord.last_recap = view.log_id, document
            logged = self._undoable_rolls()
            self.streams.change_log(logged)
            self.discord.change_log(logged)
        self.streams.publish(new, amended, undone)
        self.discord.publish(new, amended, undone)
        if document and document.is_recap and not view.redo:
            self.discord.post_recap(document)

    def _undoable_rolls(self) -> Sequence[RollRecord]:
        return self._client.rolls(GM, 2 * DEPTH)


def application(
    client: TableClient,
    files: Sequence[Download | Upload],
    requests: RequestClient | None,
    database: BoardDatabase,
    auth: Auth,
    claims: Claims,
    outputs: Outputs,
) -> web.Application:
    streams, discord = outputs.streams, outputs.discord
    app = web.Application(middlewares=[report_errors, require_token(auth)])
    app.on_response_prepare.append(add_headers)
    idempotency = Idempotency(database, client)
    app.add_routes(idempotency.routes())
    app.add_routes(table_routes(client, auth, claims, streams, idempotency))
    app.add_routes(claim_routes(claims, streams, idempotency))
    app.add_routes(link_routes(auth, streams, database, discord))
    app.add_routes(file_routes(files, idempotency))
    if requests:
        app.add_routes(request_routes(requests, auth, outputs.changed))
    app.router.add_get("/", partial(_html_page, "index.html"))
    app.router.add_get("/overlay", partial(_html_page, "overlay.html"))
    app.router.add_get("/portrait", get_portrait)
    app.router.add_static("/static", STATIC)
    app.router.add_static("/fonts", FONTS)
    return app


@asynccontextmanager
async def serving(app: web.Application, listener: socket.socket) -> AsyncIterator[None]:
    runner = _runner(app)
    await runner.setup()
    try:
        await web.SockSite(runner, listener).start()
        yield
    finally:
        await runner.cleanup()


def _runner(app: web.Application) -> web.AppRunner:
    # aiohttp quotes a malformed request in its log, token and all. Our own failures are logged
    # by `report_errors`.
    silent = logging.Logger("aiohttp", level=logging.CRITICAL + 1)
    return web.AppRunner(
        app, access_log=None, logger=silent, handler_cancellation=True, shutdown_timeout=0.1
    )


async def _html_page(name: str, _: web.Request) -> web.FileResponse:
    """Serve a page without a token. It is empty until it has called the API, with one."""
    return web.FileResponse(STATIC / name)


async def poll_auth(auth: Auth, streams: EventStreams) -> None:
    """Wake the streams when a token is revoked or a request for the GM's code expires."""
    before = None
    while True:
        auth.refresh()
        now = auth.asking, [auth.link(role) for role in LINKS.values()]
        if now != before:
            streams.publish()
        before = now
        await asyncio.sleep(WATCH_SECONDS)
