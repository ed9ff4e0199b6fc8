"""What every request passes through: the token, the origin, and errors that name their cause."""

import logging
from http import HTTPStatus

from aiohttp import hdrs, web
from aiohttp.typedefs import Handler, Middleware

from appliance.board.door import Door
from appliance.board.vault import VaultError
from appliance.games.game import Refusal
from appliance.games.values import Seat

log = logging.getLogger(__name__)

API = "/api/v1"
_SEAT = web.RequestKey("seat", Seat)

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' blob: data:;"
    " base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
}
_PREFLIGHT = {
    hdrs.ACCESS_CONTROL_ALLOW_ORIGIN: "*",
    hdrs.ACCESS_CONTROL_ALLOW_METHODS: "GET",
    hdrs.ACCESS_CONTROL_ALLOW_HEADERS: "Authorization, Last-Event-ID",
}


class Problem(Exception):
    def __init__(self, status: HTTPStatus, cause: str) -> None:
        super().__init__(cause)
        self.status = status


def token_of(request: web.Request) -> str:
    scheme, _, token = request.headers.get(hdrs.AUTHORIZATION, "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


def seat_of(request: web.Request) -> Seat:
    return request[_SEAT]


def require_gm(request: web.Request) -> None:
    if seat_of(request) is not Seat.GM:
        raise Problem(HTTPStatus.FORBIDDEN, "this needs the GM's link; a table link only watches")


def admission(door: Door) -> Middleware:
    """The token is never a cookie, so no browser lends it to another site's page.

    Such a page, a virtual tabletop, may read with a table token that it has been given.
    """

    @web.middleware
    async def admit(request: web.Request, handler: Handler) -> web.StreamResponse:
        if not request.path.startswith("/api/"):
            return await handler(request)
        if request.headers.get(hdrs.ACCESS_CONTROL_REQUEST_METHOD) == hdrs.METH_GET:
            return web.Response(status=HTTPStatus.NO_CONTENT, headers=_PREFLIGHT)
        door.refresh()
        seat = door.seat_of(token_of(request))
        if seat is None:
            raise Problem(HTTPStatus.UNAUTHORIZED, "no valid token: scan the tray's QR code")
        if seat is Seat.GM and _from_another_site(request):
            raise Problem(HTTPStatus.FORBIDDEN, "another site's page may not use the GM's token")
        request[_SEAT] = seat
        door.meet(seat, request.remote or "unknown", request.headers.get(hdrs.USER_AGENT, ""))
        if request.method not in (hdrs.METH_GET, hdrs.METH_HEAD):
            require_gm(request)
        return await handler(request)

    return admit


@web.middleware
async def explain(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        return await handler(request)
    except Problem as problem:
        return _error(problem.status, str(problem))
    except Refusal as refusal:
        return _error(HTTPStatus.UNPROCESSABLE_ENTITY, str(refusal))
    except VaultError as error:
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


async def add_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)
    private = request.path.startswith("/api/")
    response.headers[hdrs.CACHE_CONTROL] = "no-store" if private else "no-cache"
    if request.get(_SEAT) is Seat.WATCHER and hdrs.ORIGIN in request.headers:
        response.headers[hdrs.ACCESS_CONTROL_ALLOW_ORIGIN] = "*"


def _from_another_site(request: web.Request) -> bool:
    origin = request.headers.get(hdrs.ORIGIN)
    return origin is not None and origin.partition("://")[2] != request.host


def _error(status: int, cause: str) -> web.Response:
    challenge = {hdrs.WWW_AUTHENTICATE: "Bearer"} if status == HTTPStatus.UNAUTHORIZED else None
    return web.json_response({"error": cause}, status=status, headers=challenge)
