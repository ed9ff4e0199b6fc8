"""The GM's routes for downloads and uploads."""

import asyncio
from collections.abc import Sequence
from http import HTTPStatus
from typing import TypeVar
from urllib.parse import quote

from aiohttp import hdrs, web

from appliance.board.access import open_to
from appliance.board.api import API, ApiError, read_body, respond
from appliance.board.files import Download, Upload
from appliance.board.idempotency import Idempotency
from appliance.board.schemas import Files, Receipt
from appliance.games.roles import Role

File = TypeVar("File", Download, Upload)


def file_routes(files: Sequence[Download | Upload], idempotency: Idempotency) -> web.RouteTableDef:
    downloads = [file for file in files if isinstance(file, Download)]
    uploads = [file for file in files if isinstance(file, Upload)]
    routes = web.RouteTableDef()

    @routes.get(f"{API}/files")
    @open_to(Role.GM)
    async def get_list(request: web.Request) -> web.Response:
        offers = {"downloads": downloads, "uploads": uploads}
        return respond(Files.model_validate(offers, from_attributes=True))

    @routes.get(f"{API}/files/{{key}}")
    @open_to(Role.GM)
    async def get_download(request: web.Request) -> web.Response:
        name, content = await asyncio.to_thread(_named(request, downloads).make)
        saved_as = f"attachment; filename*=UTF-8''{quote(name, safe='')}"
        return web.Response(body=content, headers={hdrs.CONTENT_DISPOSITION: saved_as})

    @routes.post(f"{API}/files/{{key}}")
    @open_to(Role.GM)
    async def post_upload(request: web.Request) -> web.Response:
        upload = _named(request, uploads)
        content = await read_body(request, upload.most_bytes)

        async def take() -> Receipt:
            return Receipt(report=tuple(await asyncio.to_thread(upload.take, content)))

        return await idempotency.run_once(request, content, take)

    return routes


def _named(request: web.Request, files: Sequence[File]) -> File:
    for file in files:
        if file.key == request.match_info["key"]:
            return file
    keys = ", ".join(file.key for file in files)
    raise ApiError(HTTPStatus.NOT_FOUND, f"no such file; there are: {keys}")
