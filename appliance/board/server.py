"""Runs the web server on a thread of its own, and starts it again if it fails.

asyncio and aiohttp are slow to import, so they are imported only once the server is started.
"""

from __future__ import annotations

import errno
import logging
import socket
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Self

from appliance.board.address import HOST, PORT
from appliance.board.database import BoardDatabase, DatabaseError
from appliance.board.files import Download, Upload
from appliance.games.roles import KIOSK, TRAY, Actor, Role
from appliance.games.views import Tone
from appliance.table.client import Codes, RequestClient, TableClient
from appliance.table.history.roll_record import RollRecord

if TYPE_CHECKING:
    from asyncio import AbstractEventLoop, Event

    from appliance.board.auth import Announce, Auth
    from appliance.board.claims import Claims
    from appliance.board.site import Outputs

log = logging.getLogger(__name__)

RETRY_SECONDS = 3.0
GM_AT_KIOSK_SECONDS = 120.0
"""Long enough to fill in an NPC's form, and too short to last into a player's turn."""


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
        self._outputs: Outputs | None = None
        self._trouble = "The board is starting."
        self._loop: AbstractEventLoop
        self._closing: Event
        self._thread = threading.Thread(target=self._run, name="board", daemon=True)

    def start(self) -> None:
        import asyncio

        self._loop, self._closing = asyncio.new_event_loop(), asyncio.Event()
        self._client.listen(self._changed)
        self._thread.start()

    def close(self) -> None:
        if self._thread.is_alive():
            self._soon(self._closing.set)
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
        self._change_auth(lambda auth: auth.ask_gm())

    def admit_gm(self) -> None:
        """The GM's button was held: for a while the kiosk shows their code and their figures."""
        self._gm_at_kiosk_until = self._clock() + GM_AT_KIOSK_SECONDS
        self._change_auth(lambda auth: auth.reveal())

    def kiosk_actor(self) -> Actor:
        paired = auth.gm_paired if (auth := self._auth) else self._gm_was_paired
        return KIOSK if paired and self._clock() >= self._gm_at_kiosk_until else TRAY

    def conceal(self) -> None:
        self._change_auth(lambda auth: auth.conceal())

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
        import asyncio

        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            serving = self._loop.create_task(self._keep_serving())
            runner.run(self._closing.wait())
            serving.cancel()
            runner.run(asyncio.wait([serving]))

    async def _keep_serving(self) -> None:
        import asyncio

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
        from appliance.board.auth import Auth
        from appliance.board.claims import Claims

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
        import asyncio

        from appliance.board import site

        outputs = site.Outputs(self._client, database, auth, self._announce)
        app = site.application(
            self._client, self._files, self._requests, database, auth, claims, outputs
        )
        try:
            async with site.serving(app, listener):
                self._auth, self._outputs = auth, outputs
                try:
                    async with asyncio.TaskGroup() as tasks:
                        tasks.create_task(outputs.discord.deliver())
                        tasks.create_task(site.poll_auth(auth, outputs.streams))
                finally:
                    self._gm_was_paired = auth.gm_paired
                    self._auth, self._outputs = None, None
                    outputs.streams.close()
        finally:
            outputs.discord.close()


def cannot_listen(host: str, port: int, error: OSError) -> str:
    if error.errno == errno.EADDRINUSE:
        return f"Port {port} is busy, so no phone can connect. Free it, or choose another port."
    return f"The board cannot listen on {host}:{port}: {error.strerror}. Check its host and port."
