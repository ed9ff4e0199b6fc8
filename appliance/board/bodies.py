"""Reading what a request carries, up to a limit."""

from collections.abc import Callable
from http import HTTPStatus
from typing import TypeVar

from aiohttp import web
from pydantic import ValidationError

from appliance.board.guard import Problem

MOST_JSON_BYTES = 64 * 1024

Parsed = TypeVar("Parsed")


async def read_body(request: web.Request, most: int = MOST_JSON_BYTES) -> bytes:
    too_large = Problem(
        HTTPStatus.REQUEST_ENTITY_TOO_LARGE, f"too large: the limit is {most // 1024:,} kB"
    )
    if (request.content_length or 0) > most:
        raise too_large
    body = bytearray()
    async for chunk in request.content.iter_any():
        body += chunk
        if len(body) > most:
            raise too_large
    return bytes(body)


def parse(check: Callable[..., Parsed], raw: object) -> Parsed:
    """Runs one of pydantic's checks, and turns its first complaint into a 400."""
    try:
        return check(raw)
    except ValidationError as error:
        first = error.errors(include_input=False)[0]
        where = ".".join(str(part) for part in first["loc"])
        cause = f"{where}: {first['msg']}" if where else first["msg"]
        raise Problem(HTTPStatus.BAD_REQUEST, cause[:300]) from None
