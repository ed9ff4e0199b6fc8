"""The routes for the GM alone: links, Discord and files."""

import asyncio
from collections.abc import Sequence
from http import HTTPStatus
from typing import TypeVar
from urllib.parse import quote

import segno
from aiohttp import hdrs, web
from pydantic import StrictBool

from appliance.board import discord, once
from appliance.board.bodies import parse, read_body
from appliance.board.door import Door
from appliance.board.feed import Feed
from appliance.board.files import Download, Upload
from appliance.board.guard import API, Problem, require_gm
from appliance.board.vault import LINKS, Vault
from appliance.games.values import Seat, Value

File = TypeVar("File", Download, Upload)


class _Consent(Value):
    allow: StrictBool


class _Webhook(Value):
    url: str


class LinksApi:
    def __init__(self, door: Door, feed: Feed, vault: Vault, channel: discord.Discord) -> None:
        self._door = door
        self._feed = feed
        self._vault = vault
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
        links = {
            name: {"url": self._door.link(seat), "phones": self._door.addresses(seat)}
            for name, seat in LINKS.items()
        }
        code = segno.make(self._door.link(Seat.WATCHER)).svg_data_uri(light="white", omitsize=True)
        return web.json_response(
            {
                "gm": links["gm"],
                "table": {**links["table"], "qr": code},
                "overlay": {"url": self._door.link(Seat.WATCHER, "overlay")},
                "discord": self._discord_status(),
            }
        )

    async def _discord(self, request: web.Request) -> web.Response:
        require_gm(request)
        return web.json_response(self._discord_status())

    def _discord_status(self) -> dict[str, bool | str]:
        return {"set": bool(self._vault.webhook()), "status": self._channel.status}

    async def _revoke(self, request: web.Request) -> web.Response:
        """Answers with the new link, so that the phone that asked stays paired."""
        seat = LINKS[request.match_info["name"]]
        self._door.revoke(seat)
        self._feed.publish()
        return web.json_response({"url": self._door.link(seat)})

    async def _consent(self, request: web.Request) -> web.Response:
        self._door.answer(parse(_Consent.model_validate_json, await read_body(request)).allow)
        self._feed.publish()
        return web.json_response({})

    async def _webhook(self, request: web.Request) -> web.Response:
        url = discord.checked(parse(_Webhook.model_validate_json, await read_body(request)).url)
        # Posting stops when the GM says so, even if the disk then refuses to remember it.
        if not url:
            self._channel.turn_off()
        await asyncio.to_thread(self._vault.keep_webhook, url)
        if url:
            self._channel.use(url)
        return web.json_response({})


class FilesApi:
    def __init__(self, files: Sequence[Download | Upload], requests: once.Once) -> None:
        self._downloads = [file for file in files if isinstance(file, Download)]
        self._uploads = [file for file in files if isinstance(file, Upload)]
        self._requests = requests

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get(f"{API}/files", self._list),
            web.get(f"{API}/files/{{key}}", self._download),
            web.post(f"{API}/files/{{key}}", self._upload),
        ]

    async def _list(self, request: web.Request) -> web.Response:
        require_gm(request)
        downloads = [{"key": file.key, "label": file.label} for file in self._downloads]
        uploads = [
            {name: getattr(file, name) for name in ("key", "label", "most_bytes", "warning")}
            for file in self._uploads
        ]
        return web.json_response({"downloads": downloads, "uploads": uploads})

    async def _download(self, request: web.Request) -> web.Response:
        require_gm(request)
        name, content = await asyncio.to_thread(_named(request, self._downloads).make)
        saved_as = f"attachment; filename*=UTF-8''{quote(name, safe='')}"
        return web.Response(body=content, headers={hdrs.CONTENT_DISPOSITION: saved_as})

    async def _upload(self, request: web.Request) -> web.Response:
        upload = _named(request, self._uploads)
        content = await read_body(request, upload.most_bytes)

        async def take() -> once.Answer:
            return {"report": [*await asyncio.to_thread(upload.take, content)]}

        return await self._requests.do(request, content, take)


def _named(request: web.Request, files: Sequence[File]) -> File:
    for file in files:
        if file.key == request.match_info["key"]:
            return file
    keys = ", ".join(file.key for file in files)
    raise Problem(HTTPStatus.NOT_FOUND, f"no such file; there are: {keys}")
