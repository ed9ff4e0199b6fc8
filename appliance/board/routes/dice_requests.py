"""The routes by which another program asks for dice. They are the bridge token's only ones."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus
from typing import Annotated

import pydantic
from aiohttp import web

from appliance.board.access import open_to
from appliance.board.api import API, ApiError, parse, read_body
from appliance.board.auth import Auth, token_of
from appliance.board.idempotency import key_of
from appliance.games.roles import Role
from appliance.table.client import RequestClient
from appliance.table.dice_request import DiceRequest, KeyReused, QueueFull, RequestState, Wanted

LONGEST_WAIT = 60.0
"""A longer wait is cut to this many seconds, which browsers and proxies allow."""
MOST_WAITS = 100
"""So many answers may be waited for at once, which is several for each request."""


class _WaitQuery(pydantic.BaseModel):
    wait: Annotated[float, pydantic.Field(ge=0, allow_inf_nan=False)] = 0


class Changed:
    """Wakes all who wait for the table to change. Use it only on the board's event loop."""

    def __init__(self) -> None:
        self.waits = 0
        self._event = asyncio.Event()

    def set(self) -> None:
        self._event.set()
        self._event = asyncio.Event()

    async def until(self, holds: Callable[[], bool], seconds: float) -> None:
        self.waits += 1
        try:
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    while not holds():
                        await self._event.wait()
        finally:
            self.waits -= 1


def request_routes(requests: RequestClient, auth: Auth, changed: Changed) -> web.RouteTableDef:
    routes = web.RouteTableDef()

    def find(request: web.Request) -> DiceRequest:
        found = requests.find(request.match_info["id"])
        if found is None:
            raise ApiError(HTTPStatus.NOT_FOUND, "that request is unknown, or long over")
        return found

    def respond(request: DiceRequest) -> web.Response:
        answer: dict[str, object] = {"state": request.state}
        if request.state is RequestState.DONE:
            answer["dice"] = [face.model_dump(mode="json") for face in request.faces]
            answer["origin"] = request.origin
        elif ahead := requests.ahead_of(request.id):
            answer["ahead"] = ahead
        return web.json_response(answer)

    @routes.post(f"{API}/dice-requests")
    @open_to(Role.BRIDGE)
    async def post_request(request: web.Request) -> web.Response:
        wanted = parse(Wanted.model_validate_json, await read_body(request))
        try:
            asked = await asyncio.wrap_future(requests.ask(key_of(request), wanted))
        except KeyReused as error:
            raise ApiError(HTTPStatus.CONFLICT, str(error)) from error
        except QueueFull as error:
            raise ApiError(HTTPStatus.TOO_MANY_REQUESTS, str(error)) from error
        answer = {"id": asked.id, "stored": requests.is_stored(asked.id)}
        return web.json_response(answer, status=HTTPStatus.CREATED)

    @routes.get(f"{API}/dice-requests/{{id}}", allow_head=False)
    @open_to(Role.BRIDGE)
    async def get_request(request: web.Request) -> web.Response:
        def has_ended() -> bool:
            return find(request).state is not RequestState.WAITING

        seconds = min(parse(_WaitQuery.model_validate, dict(request.query)).wait, LONGEST_WAIT)
        requests.note_listener(find(request).id, seconds)
        if seconds and not has_ended():
            if changed.waits >= MOST_WAITS:
                raise ApiError(HTTPStatus.TOO_MANY_REQUESTS, f"{MOST_WAITS} waits are open already")
            await changed.until(has_ended, seconds)
            if auth.actor_of(token_of(request)) is None:
                raise ApiError(HTTPStatus.UNAUTHORIZED, "this token has been revoked")
        return respond(find(request))

    @routes.delete(f"{API}/dice-requests/{{id}}")
    @open_to(Role.BRIDGE)
    async def delete_request(request: web.Request) -> web.Response:
        # A page that is closing hangs up at once, and the request must still be cancelled.
        await asyncio.shield(asyncio.wrap_future(requests.cancel(find(request).id)))
        return respond(find(request))

    return routes
