"""The board's own thread: starting, stopping, and staying out of the kiosk's way."""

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

from appliance.board import guard
from appliance.board.address import HOST, PORT
from appliance.board.discord import Discord
from appliance.board.door import Announce, Door
from appliance.board.feed import Feed
from appliance.board.files import Download, Upload
from appliance.board.gm_api import FilesApi, LinksApi
from appliance.board.once import Once
from appliance.board.table_api import TableApi, state
from appliance.board.vault import Vault, VaultError
from appliance.games.values import Seat
from appliance.games.views import Tone
from appliance.table.console import Console
from appliance.table.ledger import DEPTH
from appliance.table.pairing import Codes
from appliance.table.view import RollRecord

log = logging.getLogger(__name__)

STATIC = Path(__file__).with_name("static")
FONTS = STATIC.parents[1] / "kiosk" / "fonts"
"""The phone is lettered like the tray."""
RETRY_SECONDS = 3.0
WATCH_SECONDS = 1.0
GM_AT_KIOSK_SECONDS = 120.0
"""Long enough to fill in an NPC's form, and too short to last into a player's turn."""


class _Outputs:
    """The streams and Discord, which are told of each change on the board's event loop."""

    def __init__(self, console: Console, vault: Vault, door: Door, announce: Announce) -> None:
        self._console = console
        self._log_id = console.view(Seat.GM).log_id
        logged = self._undoable_rolls()
        self.feed = Feed(partial(state, console, door), logged)
        self.discord = Discord(vault, logged, announce)

    def publish(
        self,
        log_id: str,
        new: Sequence[RollRecord],
        amended: Sequence[RollRecord],
        undone: Sequence[int],
    ) -> None:
        if log_id != self._log_id:
            self._log_id = log_id
            logged = self._undoable_rolls()
            self.feed.change_log(logged)
            self.discord.change_log(logged)
        self.feed.publish(new, amended, undone)
        self.discord.publish(new, amended, undone)

    def _undoable_rolls(self) -> Sequence[RollRecord]:
        return self._console.rolls(Seat.GM, 2 * DEPTH)


class Board:
    """The web server, and the kiosk's `Pairing`. No trouble of its own ever reaches the caller."""

    def __init__(
        self,
        console: Console,
        vault: Path,
        *,
        announce: Announce,
        host: str = HOST,
        port: int = PORT,
        files: Sequence[Download | Upload] = (),
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._console = console
        self._vault_path = vault
        self._announce = announce
        self._host, self._port = host, port
        self._files = files
        self._clock = clock
        self._gm_at_kiosk_until = 0.0
        self._gm_was_paired = vault.exists()
        """Stands in while the board is down. Until the vault has been read, one may be."""
        self._door: Door | None = None
        self._outputs: _Outputs | None = None
        self._trouble = "The board is starting."
        self._loop = asyncio.new_event_loop()
        self._closing = asyncio.Event()
        self._thread = threading.Thread(target=self._run, name="board", daemon=True)

    def start(self) -> None:
        self._console.listen(self._changed)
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
        door = self._door
        return door.codes() if door else Codes(trouble=self._trouble)

    def ask_gm(self) -> None:
        self._tell_door(Door.ask_gm)

    def admit_gm(self) -> None:
        """The GM's button was held: for a while the kiosk shows their code and their figures."""
        self._gm_at_kiosk_until = self._clock() + GM_AT_KIOSK_SECONDS
        self._tell_door(Door.reveal)

    def kiosk_seat(self) -> Seat:
        paired = door.gm_paired if (door := self._door) else self._gm_was_paired
        return Seat.PLAYERS if paired and self._clock() >= self._gm_at_kiosk_until else Seat.TRAY

    def conceal(self) -> None:
        self._tell_door(Door.conceal)

    def _tell_door(self, change: Callable[[Door], None]) -> None:
        if door := self._door:
            change(door)
        if outputs := self._outputs:
            self._soon(outputs.feed.publish)

    def _changed(
        self, new: Sequence[RollRecord], amended: Sequence[RollRecord], undone: Sequence[int]
    ) -> None:
        if outputs := self._outputs:
            # The id is read on the table's thread, so that it is that of these rolls' log.
            log_id = self._console.view(Seat.TRAY).log_id
            self._soon(partial(outputs.publish, log_id, new, amended, undone))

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
            except VaultError as error:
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
        vault = Vault(self._vault_path)
        self._gm_was_paired = bool(vault.phones(Seat.GM))
        if vault.set_aside:
            self._announce("The board's links were damaged: pair the phones again", Tone.WARNING)
        family = socket.AF_INET6 if ":" in self._host else socket.AF_INET
        with socket.create_server((self._host, self._port), family=family) as listener:
            port = listener.getsockname()[1]
            with vault.listening_at(self._host, port):
                await self._answer(listener, vault, Door(vault, self._host, port, self._announce))

    async def _answer(self, listener: socket.socket, vault: Vault, door: Door) -> None:
        outputs = _Outputs(self._console, vault, door, self._announce)
        feed, channel = outputs.feed, outputs.discord
        runner = _runner(self._application(vault, door, feed, channel))
        await runner.setup()
        try:
            await web.SockSite(runner, listener).start()
            self._door, self._outputs = door, outputs
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(channel.deliver())
                tasks.create_task(_watch(door, feed))
        finally:
            self._gm_was_paired = door.gm_paired
            self._door, self._outputs = None, None
            feed.close()
            await runner.cleanup()
            channel.close()

    def _application(
        self, vault: Vault, door: Door, feed: Feed, channel: Discord
    ) -> web.Application:
        app = web.Application(middlewares=[guard.explain, guard.admission(door)])
        app.on_response_prepare.append(guard.add_headers)
        requests = Once(vault, self._console)
        app.add_routes(requests.routes())
        app.add_routes(TableApi(self._console, door, feed, requests).routes())
        app.add_routes(LinksApi(door, feed, vault, channel).routes())
        app.add_routes(FilesApi(self._files, requests).routes())
        app.router.add_get("/", partial(_shell, "index.html"))
        app.router.add_get("/overlay", partial(_shell, "overlay.html"))
        app.router.add_static("/static", STATIC)
        app.router.add_static("/fonts", FONTS)
        return app


def _runner(app: web.Application) -> web.AppRunner:
    # aiohttp quotes a malformed request in its log, token and all. Our own failures are logged
    # by `guard.explain`.
    silent = logging.Logger("aiohttp", level=logging.CRITICAL + 1)
    return web.AppRunner(
        app, access_log=None, logger=silent, handler_cancellation=True, shutdown_timeout=0.1
    )


async def _shell(name: str, _: web.Request) -> web.FileResponse:
    """The pages are empty shells: all that they show comes through the API, with a token."""
    return web.FileResponse(STATIC / name)


async def _watch(door: Door, feed: Feed) -> None:
    """Tell the streams of a revoked token, and of a question that has lapsed."""
    before = None
    while True:
        door.refresh()
        now = door.asking, door.link(Seat.GM), door.link(Seat.WATCHER)
        if now != before:
            feed.publish()
        before = now
        await asyncio.sleep(WATCH_SECONDS)


def cannot_listen(host: str, port: int, error: OSError) -> str:
    if error.errno == errno.EADDRINUSE:
        return f"Port {port} is busy, so no phone can connect. Free it, or choose another port."
    return f"The board cannot listen on {host}:{port}: {error.strerror}. Check its host and port."
