"""Runs the web server on a thread of its own, and starts it again if it fails."""

import asyncio
import errno
import logging
import socket
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Self

from aiohttp import web

from appliance.board.address import HOST, PORT
from appliance.board.api import report_errors
from appliance.board.auth import Announce, Auth, add_headers, require_token
from appliance.board.claims import Claims
from appliance.board.database import LINKS, BoardDatabase, DatabaseError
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
from appliance.games.roles import GM, KIOSK, TRAY, WATCHER, Actor, Role
from appliance.games.views import Tone
from appliance.table.client import Codes, RequestClient, TableClient
from appliance.table.history.roll_record import RollRecord
from appliance.table.history.undo import DEPTH
from appliance.table.view import TableView

log = logging.getLogger(__name__)

STATIC = Path(__file__).with_name("static")
FONTS = STATIC.parents[1] / "kiosk" / "fonts"
"""The pages use the kiosk's fonts."""
RETRY_SECONDS = 3.0
WATCH_SECONDS = 1.0
GM_AT_KIOSK_SECONDS = 120.0
"""Long enough to fill in an NPC's form, and too short to last into a player's turn."""


class _Outputs:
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


class Board:
    """The web server, and the kiosk's `Pairing`. It announces a failure and never raises it."""

    def __init__(
        self,
        client: TableClient,
        database: Path,
        *,
        announce: Announce,
        host: str = HOST,
        port: int = PORT,
        files: Sequence[Download | Upload] = (),
        requests: RequestClient | None = None,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._client = client
        self._database_path = database
        self._announce = announce
        self._host, self._port = host, port
        self._files = files
        self._requests = requests
        self._clock = clock
        self._gm_at_kiosk_until = 0.0
        self._gm_was_paired = database.exists()
        """Used while the server is down. Until the database is read, assume that a GM is paired."""
        self._auth: Auth | None = None
        self._outputs: _Outputs | None = None
        self._trouble = "The board is starting."
        self._loop = asyncio.new_event_loop()
        self._closing = asyncio.Event()
        self._thread = threading.Thread(target=self._run, name="board", daemon=True)

    def start(self) -> None:
        self._client.listen(self._changed)
        self._thread.start()

    def close(self) -> None:
        self._soon(self._closing.set)
        if self._thread.is_alive():
            self._thread.join(timeout=5)

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def codes(self) -> Codes:
        auth = self._auth
        return auth.codes() if auth else Codes(trouble=self._trouble)

    def ask_gm(self) -> None:
        self._change_auth(Auth.ask_gm)

    def admit_gm(self) -> None:
        """The GM's button was held: for a while the kiosk shows their code and their figures."""
        self._gm_at_kiosk_until = self._clock() + GM_AT_KIOSK_SECONDS
        self._change_auth(Auth.reveal)

    def kiosk_actor(self) -> Actor:
        paired = auth.gm_paired if (auth := self._auth) else self._gm_was_paired
        return KIOSK if paired and self._clock() >= self._gm_at_kiosk_until else TRAY

    def conceal(self) -> None:
        self._change_auth(Auth.conceal)

    def _change_auth(self, change: Callable[[Auth], None]) -> None:
        if auth := self._auth:
            change(auth)
        if outputs := self._outputs:
            self._soon(outputs.streams.publish)

    def _changed(
        self, new: Sequence[RollRecord], amended: Sequence[RollRecord], undone: Sequence[int]
    ) -> None:
        if outputs := self._outputs:
            # The view is read on the table's thread, so that it is that of these rolls' log.
            view = self._client.view(TRAY)
            self._soon(partial(outputs.publish, view, new, amended, undone))

    def _soon(self, work: Callable[[], None]) -> None:
        with suppress(RuntimeError):  # The loop has closed.
            self._loop.call_soon_threadsafe(work)

    def _run(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            serving = self._loop.create_task(self._keep_serving())
            runner.run(self._closing.wait())
            serving.cancel()
            runner.run(asyncio.wait([serving]))

    async def _keep_serving(self) -> None:
        while True:
            try:
                await self._serve()
            except DatabaseError as error:
                self._report(f"No phone can pair: {error}")
            except OSError as error:
                self._report(cannot_listen(self._host, self._port, error))
            except Exception:
                log.exception("The board failed")
                self._report("The board failed, and is starting again. The log says why.")
            await asyncio.sleep(RETRY_SECONDS)

    def _report(self, trouble: str) -> None:
        if trouble != self._trouble:
            self._trouble = trouble
            log.warning("%s", trouble)
            self._announce(trouble, Tone.WARNING)

    async def _serve(self) -> None:
        database = BoardDatabase(self._database_path)
        self._gm_was_paired = bool(database.phones(Role.GM))
        if database.set_aside:
            self._announce("The board's links were damaged: pair the phones again", Tone.WARNING)
        family = socket.AF_INET6 if ":" in self._host else socket.AF_INET
        with socket.create_server((self._host, self._port), family=family) as listener:
            port = listener.getsockname()[1]
            with database.listening_at(self._host, port):
                claims = Claims(database, self._client, self._announce)
                auth = Auth(database, self._host, port, self._announce, claims=claims)
                await self._serve_on(listener, database, auth, claims)

    async def _serve_on(
        self, listener: socket.socket, database: BoardDatabase, auth: Auth, claims: Claims
    ) -> None:
        outputs = _Outputs(self._client, database, auth, self._announce)
        streams, discord = outputs.streams, outputs.discord
        runner = _runner(self._application(database, auth, claims, outputs))
        await runner.setup()
        try:
            await web.SockSite(runner, listener).start()
            self._auth, self._outputs = auth, outputs
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(discord.deliver())
                tasks.create_task(_poll_auth(auth, streams))
        finally:
            self._gm_was_paired = auth.gm_paired
            self._auth, self._outputs = None, None
            streams.close()
            await runner.cleanup()
            discord.close()

    def _application(
        self, database: BoardDatabase, auth: Auth, claims: Claims, outputs: _Outputs
    ) -> web.Application:
        streams, discord = outputs.streams, outputs.discord
        app = web.Application(middlewares=[report_errors, require_token(auth)])
        app.on_response_prepare.append(add_headers)
        idempotency = Idempotency(database, self._client)
        app.add_routes(idempotency.routes())
        app.add_routes(table_routes(self._client, auth, claims, streams, idempotency))
        app.add_routes(claim_routes(claims, streams, idempotency))
        app.add_routes(link_routes(auth, streams, database, discord))
        app.add_routes(file_routes(self._files, idempotency))
        if self._requests:
            app.add_routes(request_routes(self._requests, auth, outputs.changed))
        app.router.add_get("/", partial(_html_page, "index.html"))
        app.router.add_get("/overlay", partial(_html_page, "overlay.html"))
        app.router.add_get("/portrait", get_portrait)
        app.router.add_static("/static", STATIC)
        app.router.add_static("/fonts", FONTS)
        return app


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


async def _poll_auth(auth: Auth, streams: EventStreams) -> None:
    """Wake the streams when a token is revoked or a request for the GM's code expires."""
    before = None
    while True:
        auth.refresh()
        now = auth.asking, [auth.link(role) for role in LINKS.values()]
        if now != before:
            streams.publish()
        before = now
        await asyncio.sleep(WATCH_SECONDS)


def cannot_listen(host: str, port: int, error: OSError) -> str:
    if error.errno == errno.EADDRINUSE:
        return f"Port {port} is busy, so no phone can connect. Free it, or choose another port."
    return f"The board cannot listen on {host}:{port}: {error.strerror}. Check its host and port."
