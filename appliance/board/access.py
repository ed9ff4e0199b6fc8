"""Says which roles may call a route. A route under `/api/` that names none is closed."""

from collections.abc import Callable
from typing import TypeVar
from weakref import WeakKeyDictionary

from aiohttp import web
from aiohttp.typedefs import Handler

from appliance.games.roles import Actor, Role, Roles

RouteHandler = TypeVar("RouteHandler", bound=Handler)

ACTOR = web.RequestKey("actor", Actor)
_OPEN_TO: WeakKeyDictionary[Handler, Roles] = WeakKeyDictionary()


def open_to(*roles: Role) -> Callable[[RouteHandler], RouteHandler]:
    """Decorate a handler, under its route's own decorator."""

    def declare(handler: RouteHandler) -> RouteHandler:
        _OPEN_TO[handler] = frozenset(roles)
        return handler

    return declare


def roles_of(handler: Handler) -> Roles:
    return _OPEN_TO.get(handler, frozenset())


def actor_of(request: web.Request) -> Actor:
    return request[ACTOR]
