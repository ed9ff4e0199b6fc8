"""The API's JSON answers, beside the table's own views. The pages' types are made from them."""

from typing import Literal

from appliance.games.values import Value
from appliance.games.views import Portrait
from appliance.table.view import TableView

Seat = Literal["gm", "table", "guest", "new-player", "player"]
"""This is the public name of a role that follows the table."""


class State(TableView):
    seat: Seat
    consent_asked: bool


class Receipt(Value):
    """What became of an input or an upload. Only the keys that were set are sent."""

    outcome: Literal["done", "refused", "withdrawn"] = "done"
    error: str = ""
    stored: bool = True
    fault: str = ""
    revision: int = 0
    undo: str | None = None
    report: tuple[str, ...] = ()
    token: str = ""
    """A claim gives the phone this token of its own."""


class Claimable(Value):
    id: str
    name: str
    portrait: Portrait | None
    taken: bool


class HeldClaim(Value):
    id: str
    name: str
    """It is empty until a phone that is making a character has named them."""
    address: str
    making: bool


class ClaimList(Value):
    characters: tuple[Claimable, ...]
    can_make: bool
    claims: tuple[HeldClaim, ...]
    """Only the GM is sent these."""


class Url(Value):
    url: str


class Link(Url):
    phones: tuple[str, ...]


class TableLink(Link):
    qr: str


class BridgeLink(Link):
    token: str


class DiscordStatus(Value):
    set: bool
    status: str


class Links(Value):
    gm: Link
    table: TableLink
    players: TableLink
    overlay: Url
    bridge: BridgeLink
    discord: DiscordStatus


class DownloadOffer(Value):
    key: str
    label: str


class UploadOffer(DownloadOffer):
    most_bytes: int
    warning: str


class Files(Value):
    downloads: tuple[DownloadOffer, ...]
    uploads: tuple[UploadOffer, ...]
