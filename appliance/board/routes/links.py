"""The GM's routes for pairing links and the Discord webhook."""

import asyncio

import segno
from aiohttp import web
from pydantic import StrictBool

from appliance.board.access import open_to
from appliance.board.api import API, parse, read_body, respond
from appliance.board.auth import Auth
from appliance.board.database import LINKS, BoardDatabase
from appliance.board.discord import Discord, check_webhook
from appliance.board.events import EventStreams
from appliance.board.schemas import BridgeLink, DiscordStatus, Link, Links, TableLink, Url
from appliance.games.roles import Role
from appliance.games.values import Value


class _Consent(Value):
    allow: StrictBool


def link_routes(
    auth: Auth, streams: EventStreams, database: BoardDatabase, discord: Discord
) -> web.RouteTableDef:
    routes = web.RouteTableDef()

    @routes.get(f"{API}/links")
    @open_to(Role.GM)
    async def get_links(request: web.Request) -> web.Response:
        links = Links(
            gm=Link(url=auth.link(Role.GM), phones=auth.addresses(Role.GM)),
            table=with_code(Role.WATCHER),
            players=with_code(Role.GUEST),
            overlay=Url(url=auth.link(Role.WATCHER, "overlay")),
            bridge=BridgeLink(
                url=auth.codes().address,
                token=auth.token(Role.BRIDGE),
                phones=auth.addresses(Role.BRIDGE),
            ),
            discord=discord_status(),
        )
        return respond(links)

    @routes.get(f"{API}/discord")
    @open_to(Role.GM)
    async def get_discord(request: web.Request) -> web.Response:
        return respond(discord_status())

    def with_code(role: Role) -> TableLink:
        code = segno.make(auth.link(role)).svg_data_uri(light="white", omitsize=True)
        return TableLink(url=auth.link(role), phones=auth.addresses(role), qr=code)

    def discord_status() -> DiscordStatus:
        return DiscordStatus(set=bool(database.webhook()), status=discord.status)

    @routes.delete(f"{API}/links/{{name:{'|'.join(LINKS)}}}")
    @open_to(Role.GM)
    async def delete_link(request: web.Request) -> web.Response:
        """Answer with the new link, so that the phone that asked stays paired."""
        role = LINKS[request.match_info["name"]]
        auth.revoke(role)
        streams.publish()
        return respond(Url(url=auth.link(role)))

    @routes.post(f"{API}/consent")
    @open_to(Role.GM)
    async def post_consent(request: web.Request) -> web.Response:
        auth.record_consent(parse(_Consent.model_validate_json, await read_body(request)).allow)
        streams.publish()
        return web.json_response({})

    @routes.put(f"{API}/discord")
    @open_to(Role.GM)
    async def put_webhook(request: web.Request) -> web.Response:
        url = check_webhook(parse(Url.model_validate_json, await read_body(request)).url)
        # Posting stops when the GM says so, even if the disk then refuses to remember it.
        if not url:
            discord.turn_off()
        await asyncio.to_thread(database.save_webhook, url)
        if url:
            discord.use(url)
        return web.json_response({})

    return routes
