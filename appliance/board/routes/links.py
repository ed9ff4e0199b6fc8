"""The GM's routes for pairing links and the Discord webhook."""

import asyncio

import segno
from aiohttp import web
from pydantic import StrictBool

from appliance.board import discord
from appliance.board.api import API, parse, read_body, respond
from appliance.board.auth import Auth, require_gm
from appliance.board.database import LINKS, BoardDatabase
from appliance.board.events import EventStreams
from appliance.board.schemas import DiscordStatus, Link, Links, TableLink, Url
from appliance.games.values import Seat, Value


class _Consent(Value):
    allow: StrictBool


class LinksRoutes:
    def __init__(
        self, auth: Auth, streams: EventStreams, database: BoardDatabase, channel: discord.Discord
    ) -> None:
        self._auth = auth
        self._streams = streams
        self._database = database
        self._channel = channel

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get(f"{API}/links", self._links),
            web.delete(f"{API}/links/{{name:{'|'.join(LINKS)}}}", self._revoke),
            web.post(f"{API}/consent", self._consent),
            web.get(f"{API}/discord", self._discord),
            web.put(f"{API}/discord", self._webhook),
        ]

    async def _links(self, request: web.Request) -> web.Response:
        require_gm(request)
        auth, table_url = self._auth, self._auth.link(Seat.WATCHER)
        code = segno.make(table_url).svg_data_uri(light="white", omitsize=True)
        links = Links(
            gm=Link(url=auth.link(Seat.GM), phones=auth.addresses(Seat.GM)),
            table=TableLink(url=table_url, phones=auth.addresses(Seat.WATCHER), qr=code),
            overlay=Url(url=auth.link(Seat.WATCHER, "overlay")),
            discord=self._discord_status(),
        )
        return respond(links)

    async def _discord(self, request: web.Request) -> web.Response:
        require_gm(request)
        return respond(self._discord_status())

    def _discord_status(self) -> DiscordStatus:
        return DiscordStatus(set=bool(self._database.webhook()), status=self._channel.status)

    async def _revoke(self, request: web.Request) -> web.Response:
        """Answer with the new link, so that the phone that asked stays paired."""
        seat = LINKS[request.match_info["name"]]
        self._auth.revoke(seat)
        self._streams.publish()
        return respond(Url(url=self._auth.link(seat)))

    async def _consent(self, request: web.Request) -> web.Response:
        self._auth.record_consent(
            parse(_Consent.model_validate_json, await read_body(request)).allow
        )
        self._streams.publish()
        return web.json_response({})

    async def _webhook(self, request: web.Request) -> web.Response:
        url = discord.check_webhook(parse(Url.model_validate_json, await read_body(request)).url)
        # Posting stops when the GM says so, even if the disk then refuses to remember it.
        if not url:
            self._channel.turn_off()
        await asyncio.to_thread(self._database.save_webhook, url)
        if url:
            self._channel.use(url)
        return web.json_response({})
