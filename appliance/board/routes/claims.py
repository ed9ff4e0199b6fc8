"""The routes by which a phone claims a character, and the GM undoes that."""

from aiohttp import web

from appliance.board.access import actor_of, open_to
from appliance.board.api import API, parse, read_body, respond
from appliance.board.claims import Claims
from appliance.board.events import EventStreams
from appliance.board.idempotency import Idempotency
from appliance.board.schemas import Receipt
from appliance.games.roles import Role
from appliance.games.values import Value


class _ClaimRequest(Value):
    character: str | None
    """With none, the phone is going to make one."""


def claim_routes(
    claims: Claims, streams: EventStreams, idempotency: Idempotency
) -> web.RouteTableDef:
    routes = web.RouteTableDef()

    def done() -> web.Response:
        streams.publish()
        return web.json_response({})

    @routes.get(f"{API}/claims")
    @open_to(Role.GM, Role.GUEST)
    async def get_claims(request: web.Request) -> web.Response:
        return respond(claims.listed(actor_of(request)))

    @routes.post(f"{API}/claims")
    @open_to(Role.GUEST)
    async def post_claim(request: web.Request) -> web.Response:
        body = await read_body(request)
        wanted = parse(_ClaimRequest.model_validate_json, body)

        async def claim() -> Receipt:
            async with claims.changing:
                token = claims.claim(
                    actor_of(request), wanted.character, request.remote or "unknown"
                )
            streams.publish()
            return Receipt(token=token)

        return await idempotency.run_once(request, body, claim)

    @routes.post(f"{API}/claim/finish")
    @open_to(Role.NEW_PLAYER)
    async def finish_character(request: web.Request) -> web.Response:
        claims.finish(actor_of(request))
        return done()

    @routes.delete(f"{API}/claim")
    @open_to(Role.NEW_PLAYER, Role.PLAYER)
    async def release_own(request: web.Request) -> web.Response:
        claims.release(actor_of(request))
        return done()

    @routes.delete(f"{API}/claims/{{id}}")
    @open_to(Role.GM)
    async def undo_claim(request: web.Request) -> web.Response:
        claims.undo(request.match_info["id"])
        return done()

    return routes
