"""The API's JSON answers, beside the table's own views. The pages' types are made from them."""

from typing import Literal

from appliance.games.values import Value
from appliance.table.view import TableView


class State(TableView):
    seat: Literal["gm", "table"]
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
