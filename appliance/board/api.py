"""What all API routes share: reading and validating a request, and answering with an error."""

import logging
from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus
from typing import TypeVar

from aiohttp import hdrs, web
from aiohttp.typedefs import Handler
from pydantic import BaseModel, ValidationError

from appliance.board.database import DatabaseError
from appliance.games.game import Forbidden, Refusal

log = logging.getLogger(__name__)

API = "/api/v1"
MOST_JSON_BYTES = 64 * 1024

Parsed = TypeVar("Parsed")


class ApiError(Exception):
    def __init__(self, status: HTTPStatus, cause: str) -> None:
        super().__init__(cause)
        self.status = status


async def read_body(request: web.Request, most: int = MOST_JSON_BYTES) -> bytes:
    if (request.content_length or 0) <= most:
        with suppress(web.HTTPRequestEntityTooLarge):  # The body is chunked or compressed.
            return await request.clone(client_max_size=most).read()
    limit = f"{most // 1024:,} kB"
    raise ApiError(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, f"too large: the limit is {limit}")


def parse(check: Callable[..., Parsed], raw: object) -> Parsed:
    """Run a pydantic validator, and turn its first error into a 400."""
    try:
        return check(raw)
    except ValidationError as error:
        first = error.errors(include_input=False)[0]
        where = ".".join(str(part) for part in first["loc"])
        cause = f"{where}: {first['msg']}" if where else first["msg"]
        raise ApiError(HTTPStatus.BAD_REQUEST, cause[:300]) from None


def respond(answer: BaseModel) -> web.Response:
    return web.json_response(answer.model_dump(mode="json"))


@web.middleware
async def report_errors(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Turn any exception into a JSON answer that names its cause."""
    try:
        return await handler(request)
    except ApiError as error:
        return _error(error.status, str(error))
    except Forbidden as forbidden:
        return _error(HTTPStatus.FORBIDDEN, str(forbidden))
    except Refusal as refusal:
        return _error(HTTPStatus.UNPROCESSABLE_ENTITY, str(refusal))
    except DatabaseError as error:
        return _error(HTTPStatus.SERVICE_UNAVAILABLE, str(error))
    except web.RequestPayloadError:
        return _error(HTTPStatus.BAD_REQUEST, "the body is cut off or wrongly encoded")
    except web.HTTPClientError as error:
        return _error(error.status, f"{request.method} {request.path[:100]}: {error.reason}")
    except ConnectionError:
        raise
    except Exception:
        log.exception("%s %r failed", request.method, request.path)
        return _error(HTTPStatus.INTERNAL_SERVER_ERROR, "the tray failed; its log says why")


def _error(status: int, cause: str) -> web.Response:
    challenge = {hdrs.WWW_AUTHENTICATE: "Bearer"} if status == HTTPStatus.UNAUTHORIZED else None
    return web.json_response({"error": cause}, status=status, headers=challenge)
