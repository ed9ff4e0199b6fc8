"""The routes that show the table and play at it."""

import asyncio
from collections.abc import Callable, Mapping
from contextlib import aclosing
from functools import partial
from http import HTTPStatus
from typing import Annotated

import pydantic
from aiohttp import hdrs, web
from pydantic import JsonValue

from appliance.board import roll_text
from appliance.board.access import actor_of, open_to
from appliance.board.api import API, ApiError, parse, read_body
from appliance.board.auth import Auth, token_of
from appliance.board.claims import Claims
from appliance.board.events import EventStreams
from appliance.board.idempotency import Idempotency
from appliance.board.schemas import Receipt, Seat, State
from appliance.games.forms import Entries
from appliance.games.game import Forbidden, Refusal, refuse_unless
from appliance.games.roles import GM_ONLY, PLAYERS_PHONES, WATCHER, Actor, Role
from appliance.games.values import Value
from appliance.table.client import APPLIANCE, TableClient
from appliance.table.history.roll_record import RollRecord
from appliance.table.inputs import Act, Input

MOST_STREAMS = {
    Role.GM: 100,
    Role.WATCHER: 200,
    Role.GUEST: 50,
    Role.NEW_PLAYER: 50,
    Role.PLAYER: 100,
}
"""Roles are counted apart, so that watchers can never crowd out the GM."""
STALL_SECONDS = 20.0
"""A stream that accepts no data for this long is closed, to free its place."""

_SEATS: Mapping[Role, Seat] = {
    Role.GM: "gm",
    Role.WATCHER: "table",
    Role.GUEST: "guest",
    Role.NEW_PLAYER: "new-player",
    Role.PLAYER: "player",
}
_SOURCE = {"seen", "log_id", "game"}
_INPUT: pydantic.TypeAdapter[Input] = pydantic.TypeAdapter(Input)


class _RollsQuery(Value):
    limit: Annotated[int, pydantic.Field(ge=1, le=200)] = 30
    before: Annotated[int, pydantic.Field(ge=0, lt=2**63)] | None = None


class _EventsQuery(pydantic.BaseModel):
    state: bool = False


class _FormRequest(Value):
    action: str
    entries: Entries = {}


def state(client: TableClient, auth: Auth, actor: Actor) -> Mapping[str, JsonValue]:
    return State(
        seat=_SEATS[actor.role],
        consent_asked=actor.is_gm and auth.asking,
        **dict(client.view(WATCHER if actor.role is Role.GUEST else actor)),
    ).model_dump(mode="json")


def table_routes(
    client: TableClient, auth: Auth, claims: Claims, streams: EventStreams, idempotency: Idempotency
) -> web.RouteTableDef:
    open_streams = dict.fromkeys(MOST_STREAMS, 0)
    routes = web.RouteTableDef()

    @routes.get(f"{API}/state")
    @open_to(*_SEATS)
    async def get_state(request: web.Request) -> web.Response:
        return web.json_response(state(client, auth, actor_of(request)))

    @routes.get(f"{API}/events", allow_head=False)
    @open_to(*_SEATS)
    async def get_events(request: web.Request) -> web.StreamResponse:
        actor = actor_of(request)
        wanted = parse(_EventsQuery.model_validate, dict(request.query))
        if open_streams[actor.role] >= MOST_STREAMS[actor.role]:
            raise ApiError(
                HTTPStatus.TOO_MANY_REQUESTS,
                f"this link has {MOST_STREAMS[actor.role]} streams open",
            )
        response = web.StreamResponse(headers={hdrs.CONTENT_TYPE: "text/event-stream"})
        response.force_close()
        actor_now = partial(auth.actor_of, token_of(request))
        chunks = streams.follow(actor_now, request.headers.get("Last-Event-ID", ""), wanted.state)
        open_streams[actor.role] += 1
        try:
            async with aclosing(chunks):
                async for text in chunks:
                    async with asyncio.timeout(STALL_SECONDS):
                        await response.prepare(request)
                        await response.write(text)
        except (TimeoutError, ConnectionError):
            if request.transport:
                request.transport.abort()
        finally:
            open_streams[actor.role] -= 1
        return response

    @routes.get(f"{API}/rolls")
    @open_to(Role.GM, Role.WATCHER, *PLAYERS_PHONES)
    async def get_rolls(request: web.Request) -> web.Response:
        wanted = parse(_RollsQuery.model_validate, dict(request.query))
        rolls = await asyncio.to_thread(
            client.rolls, actor_of(request), wanted.limit, wanted.before
        )
        return web.json_response({"rolls": [_with_details(roll) for roll in rolls]})

    @routes.get(f"{API}/pictures/{{key:.+}}")
    @open_to(Role.GM, Role.WATCHER, *PLAYERS_PHONES)
    async def get_picture(request: web.Request) -> web.Response:
        key = request.match_info["key"]
        jpeg = await asyncio.to_thread(client.picture, key, actor_of(request))
        if jpeg is None:
            raise ApiError(HTTPStatus.NOT_FOUND, "that picture is not kept")
        return web.Response(body=jpeg, content_type="image/jpeg")

    @routes.get(f"{API}/pages/{{path:.+}}")
    @open_to(Role.GM, Role.WATCHER, *PLAYERS_PHONES)
    async def get_page(request: web.Request) -> web.Response:
        path, actor = request.match_info["path"], actor_of(request)
        if path.startswith(APPLIANCE):
            refuse_unless(actor, GM_ONLY)
        try:
            return await respond_with_source(actor, partial(client.page, path))
        except Forbidden:
            raise
        except Refusal as refusal:
            raise ApiError(HTTPStatus.NOT_FOUND, str(refusal)) from refusal

    @routes.post(f"{API}/form")
    @open_to(Role.GM, *PLAYERS_PHONES)
    async def post_form(request: web.Request) -> web.Response:
        wanted = parse(_FormRequest.model_validate_json, await read_body(request))
        return await respond_with_source(
            actor_of(request), partial(client.form, wanted.action, wanted.entries)
        )

    @routes.post(f"{API}/inputs")
    @open_to(Role.GM, *PLAYERS_PHONES)
    async def post_input(request: web.Request) -> web.Response:
        body = await read_body(request)
        sent = parse(_INPUT.validate_json, body)

        async def play(actor: Actor) -> Receipt:
            await asyncio.wrap_future(client.send(sent, actor))
            view = client.view(actor)
            return Receipt(revision=view.revision, undo=view.undo)

        async def make_character() -> Receipt:
            async with claims.changing:
                # An input that was ahead of this one may have made the phone's character.
                actor = auth.actor_of(token_of(request)) or WATCHER
                receipt = await play(actor)
                if isinstance(sent, Act):
                    claims.take_new_character(actor)
            streams.publish()
            return receipt

        actor = actor_of(request)
        work = make_character if actor.role is Role.NEW_PLAYER else partial(play, actor)
        return await idempotency.run_once(request, body, work)

    async def respond_with_source(actor: Actor, draw: Callable[[Actor], Value]) -> web.Response:
        """Answer with a page or form, and name the state that it was drawn from.

        It is drawn off the loop, so that a slow one never holds up the streams, and drawn again if
        the table changed meanwhile.
        """
        while True:
            source = client.view(actor).model_dump(include=_SOURCE)
            drawn = await asyncio.to_thread(draw, actor)
            if source == client.view(actor).model_dump(include=_SOURCE):
                return web.json_response({**drawn.model_dump(mode="json"), **source})

    return routes


def _with_details(roll: RollRecord) -> dict[str, JsonValue]:
    details = roll.model_dump(mode="json", include={"faces", "marks", "picture", "secret"})
    return {**roll.line(), **details, "notes": [*roll_text.notes(roll)]}
