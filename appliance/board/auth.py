"""Tokens and pairing: who may use the API, and when the kiosk may show the GM's QR code."""

import logging
import secrets
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from http import HTTPStatus

from aiohttp import hdrs, web
from aiohttp.typedefs import Handler, Middleware

from appliance.board.access import ACTOR, roles_of
from appliance.board.address import address, link
from appliance.board.api import API, ApiError
from appliance.board.claims import Claims
from appliance.board.database import BoardDatabase, DatabaseError
from appliance.games.roles import WATCHER, Actor, Role
from appliance.games.views import Tone
from appliance.table.client import Codes

log = logging.getLogger(__name__)

Announce = Callable[[str, Tone], None]
"""Shows a notice on the kiosk. It may be called from any thread."""

ASK_SECONDS = 120  # The GM may have to find and unlock their phone.
REVEAL_SECONDS = 60  # This is enough to scan a code.

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' blob: data:;"
    " base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
}
_FROM_ANY_SITE = (Role.WATCHER, Role.BRIDGE)
_CLOSED = {
    Role.GUEST: "claim a character first",
    Role.WATCHER: "this needs the GM's link; a table link only watches",
    Role.BRIDGE: "the bridge's token may only ask for dice",
}
_CLOSED_TO_OTHERS = "this is not open to your link"
_PREFLIGHT = {
    hdrs.ACCESS_CONTROL_ALLOW_ORIGIN: "*",
    hdrs.ACCESS_CONTROL_ALLOW_METHODS: "GET",
    hdrs.ACCESS_CONTROL_ALLOW_HEADERS: "Authorization, Last-Event-ID",
}
_BRIDGE_PREFLIGHT = {
    hdrs.ACCESS_CONTROL_ALLOW_METHODS: "GET, POST, DELETE",
    hdrs.ACCESS_CONTROL_ALLOW_HEADERS: "Authorization, Content-Type, Idempotency-Key",
    hdrs.ACCESS_CONTROL_MAX_AGE: "600",
    "Access-Control-Allow-Private-Network": "true",
}


@dataclass(frozen=True, slots=True)
class _Snapshot:
    """A copy of what the database held when last read, so that the kiosk never waits for disk."""

    address: str
    tokens: Mapping[Role, str]
    gm_paired: bool


class Auth:
    """`codes`, `ask_gm`, `reveal` and `conceal` may be called from any thread."""

    def __init__(
        self,
        database: BoardDatabase,
        host: str,
        port: int,
        announce: Announce,
        clock: Callable[[], float] = time.monotonic,
        claims: Claims | None = None,
    ) -> None:
        self._claims = claims
        self._database = database
        self._host, self._port = host, port
        self._announce = announce
        self._clock = clock
        self._asked_until = self._shown_until = 0.0
        self._paired: set[tuple[str, str]] = set()
        self._gm_token_used = ""
        self._snapshot = self._read()

    @property
    def asking(self) -> bool:
        return self._clock() < self._asked_until

    @property
    def gm_paired(self) -> bool:
        return self._snapshot.gm_paired

    def codes(self) -> Codes:
        snapshot = self._snapshot
        shown = not snapshot.gm_paired or self._clock() < self._shown_until
        return Codes(
            address=snapshot.address,
            table=self.link(Role.WATCHER),
            players=self.link(Role.GUEST),
            gm=self.link(Role.GM) if shown else None,
            asking=self.asking,
        )

    def link(self, role: Role, page: str = "") -> str:
        snapshot = self._snapshot
        return link(snapshot.address, snapshot.tokens[role], page)

    def token(self, role: Role) -> str:
        return self._snapshot.tokens[role]

    def ask_gm(self) -> None:
        self._asked_until = self._clock() + ASK_SECONDS

    def reveal(self) -> None:
        self._asked_until, self._shown_until = 0.0, self._clock() + REVEAL_SECONDS

    def conceal(self) -> None:
        self._asked_until = self._shown_until = 0.0

    def record_consent(self, allow: bool) -> None:
        """Record whether the GM lets the kiosk show their code."""
        if allow:
            self.reveal()
            return
        if self.asking:
            self._announce("The GM keeps their code hidden", Tone.WARNING)
        self.conceal()

    def refresh(self) -> None:
        """Read the tokens and address again, as `zerotray pair` or the network may change them."""
        try:
            self._snapshot = self._read()
        except DatabaseError as error:
            log.debug("Keeping the tokens last read: %s", error)
        if self._claims:
            self._claims.refresh()

    def actor_of(self, token: str) -> Actor | None:
        offered = token.encode(errors="replace")
        for role, real in self._snapshot.tokens.items():
            if secrets.compare_digest(offered, real.encode()):
                return Actor(role)
        return self._claims.actor_of(token) if self._claims else None

    def record_phone(self, role: Role, remote: str, agent: str) -> None:
        """Store and announce a phone's first use of a link, so that no pairing goes unnoticed."""
        token, phone = self._snapshot.tokens[role], f"{remote} {agent[:200]!a}"
        if (token, phone) in self._paired:
            return
        self._paired.add((token, phone))
        try:
            if not self._database.add_phone(role, phone):
                return
        except DatabaseError as error:
            log.warning("A pairing could not be stored: %s", error)
        if role is Role.GM:
            self._gm_token_used = token
            self.conceal()
            self.refresh()
            self._announce(f"A phone was paired as GM ({remote})", Tone.WARNING)
        elif role is Role.WATCHER:
            self._announce(f"A phone was paired to watch the table ({remote})", Tone.PLAIN)

    def addresses(self, role: Role) -> tuple[str, ...]:
        """Return the IP addresses of the phones that have used a link."""
        return tuple(dict.fromkeys(phone.split()[0] for phone in self._database.phones(role)))

    def revoke(self, role: Role) -> None:
        """Replace a token for the GM, who stays paired: the kiosk does not offer a new GM code."""
        self._database.revoke(role)
        self._gm_token_used = self._database.tokens()[Role.GM]
        self.refresh()

    def _read(self) -> _Snapshot:
        tokens = self._database.tokens()
        paired = tokens[Role.GM] == self._gm_token_used or bool(self._database.phones(Role.GM))
        return _Snapshot(address(self._host, self._port), tokens, paired)


def token_of(request: web.Request) -> str:
    scheme, _, token = request.headers.get(hdrs.AUTHORIZATION, "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


def require_token(auth: Auth) -> Middleware:
    """Check each API request's token and origin, and that its route is open to that role.

    The token is never a cookie, so no browser lends it to another site's page. Such a page, a
    virtual tabletop for one, may read with a table token, or ask for dice with the bridge's.
    """

    @web.middleware
    async def check(request: web.Request, handler: Handler) -> web.StreamResponse:
        if not request.path.startswith("/api/"):
            return await handler(request)
        asks_for = request.headers.get(hdrs.ACCESS_CONTROL_REQUEST_METHOD)
        if asks_for and request.method == hdrs.METH_OPTIONS and _is_for_bridge(request):
            return web.Response(status=HTTPStatus.NO_CONTENT, headers=_BRIDGE_PREFLIGHT)
        if asks_for == hdrs.METH_GET:
            return web.Response(status=HTTPStatus.NO_CONTENT, headers=_PREFLIGHT)
        auth.refresh()
        actor = auth.actor_of(token_of(request))
        if actor is None:
            raise ApiError(HTTPStatus.UNAUTHORIZED, "no valid token: scan the tray's QR code")
        if actor.role not in _FROM_ANY_SITE and _from_another_site(request):
            raise ApiError(HTTPStatus.FORBIDDEN, "another site's page may not use this token")
        request[ACTOR] = actor
        if not actor.player:
            agent = request.headers.get(hdrs.USER_AGENT, "")
            auth.record_phone(actor.role, request.remote or "unknown", agent)
        route = request.match_info
        if route.http_exception is None and actor.role not in roles_of(route.handler):
            raise ApiError(HTTPStatus.FORBIDDEN, _CLOSED.get(actor.role, _CLOSED_TO_OTHERS))
        return await handler(request)

    return check


async def add_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)
    private = request.path.startswith("/api/")
    response.headers[hdrs.CACHE_CONTROL] = "no-store" if private else "no-cache"
    # The bridge's refusals are readable too, so that a wrong token is told from an absent tray.
    is_shared = request.get(ACTOR) == WATCHER or _is_for_bridge(request)
    if is_shared and hdrs.ORIGIN in request.headers:
        response.headers[hdrs.ACCESS_CONTROL_ALLOW_ORIGIN] = "*"


def _is_for_bridge(request: web.Request) -> bool:
    return request.path.startswith(f"{API}/dice-requests")


def _from_another_site(request: web.Request) -> bool:
    origin = request.headers.get(hdrs.ORIGIN)
    return origin is not None and origin.partition("://")[2] != request.host
