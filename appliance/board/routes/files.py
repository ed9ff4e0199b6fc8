"""The GM's routes for downloads and uploads."""

import asyncio
from collections.abc import Sequence
from http import HTTPStatus
from typing import TypeVar
from urllib.parse import quote

from aiohttp import hdrs, web

from appliance.board.api import API, ApiError, read_body, respond
from appliance.board.auth import require_gm
from appliance.board.files import Download, Upload
from appliance.board.idempotency import Idempotency
from appliance.board.schemas import Files, Receipt

File = TypeVar("File", Download, Upload)


class FilesRoutes:
    def __init__(self, files: Sequence[Download | Upload], idempotency: Idempotency) -> None:
        self._downloads = [file for file in files if isinstance(file, Download)]
        self._uploads = [file for file in files if isinstance(file, Upload)]
        self._idempotency = idempotency

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get(f"{API}/files", self._list),
            web.get(f"{API}/files/{{key}}", self._download),
            web.post(f"{API}/files/{{key}}", self._upload),
        ]

    async def _list(self, request: web.Request) -> web.Response:
        require_gm(request)
        offers = {"downloads": self._downloads, "uploads": self._uploads}
        return respond(Files.model_validate(offers, from_attributes=True))

    async def _download(self, request: web.Request) -> web.Response:
        require_gm(request)
        name, content = await asyncio.to_thread(_named(request, self._downloads).make)
        saved_as = f"attachment; filename*=UTF-8''{quote(name, safe='')}"
        return web.Response(body=content, headers={hdrs.CONTENT_DISPOSITION: saved_as})

    async def _upload(self, request: web.Request) -> web.Response:
        upload = _named(request, self._uploads)
        content = await read_body(request, upload.most_bytes)

        async def take() -> Receipt:
            return Receipt(report=tuple(await asyncio.to_thread(upload.take, content)))

        return await self._idempotency.run_once(request, content, take)


def _named(request: web.Request, files: Sequence[File]) -> File:
    for file in files:
        if file.key == request.match_info["key"]:
            return file
    keys = ", ".join(file.key for file in files)
    raise ApiError(HTTPStatus.NOT_FOUND, f"no such file; there are: {keys}")
