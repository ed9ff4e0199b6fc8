"""The route that draws a portrait. It needs no token, as the picture holds only what was asked."""

from aiohttp import web

from appliance.games.views import Portrait
from appliance.table import portraits


async def get_portrait(request: web.Request) -> web.Response:
    asked = Portrait(seed=request.query.get("seed", ""), species=request.query.get("species", ""))
    return web.Response(text=portraits.svg(asked), content_type="image/svg+xml")
