"""Defines the interfaces through which the kiosk and the board reach the running tray."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future
from typing import Protocol

from appliance.games.forms import Entries, Form
from appliance.games.game import Character
from appliance.games.roles import Actor
from appliance.games.values import Value
from appliance.games.views import Page
from appliance.table.dice_request import DiceRequest, Wanted
from appliance.table.history.roll_record import RollRecord
from appliance.table.inputs import Input
from appliance.table.view import Roster, TableView

APPLIANCE = "tray/"
"""Pages and actions under this prefix are the appliance's own: settings, campaigns, backups."""

Listener = Callable[[Sequence[RollRecord], Sequence[RollRecord], Sequence[int]], None]


class TableClient(Protocol):
    """Any thread may call this. Only `rolls` and `picture` may touch the disk."""

    def view(self, actor: Actor) -> TableView: ...

    def page(self, path: str, actor: Actor) -> Page:
        """Raises `Refusal`."""

    def form(self, action: str, entries: Entries, actor: Actor) -> Form:
        """Raises `Refusal`."""

    def send(self, request: Input, actor: Actor) -> Future[None]:
        """Queue an input. The future ends once it is stored and shown, or with a `Refusal`."""

    def rolls(self, actor: Actor, limit: int, before: int | None = None) -> Sequence[RollRecord]:
        """Return the log's lines, newest first."""

    def picture(self, key: str, actor: Actor) -> bytes | None:
        """Return a JPEG of the tray, if the actor may see it."""

    def roster(self) -> Roster:
        """Return the characters that a phone can claim in the game that is open."""

    def made_by(self, player: str) -> Character | None:
        """Return the character that this phone's latest action made, if it made one."""

    def listen(self, changed: Listener) -> None:
        """Call `changed` after every change of view, with the new rolls, the amended and the ids
        undone.

        It is called on the table's thread, so it must return at once.
        """


class RequestClient(Protocol):
    """Takes another program's requests for dice. Any thread may call this."""

    def ask(self, key: str, wanted: Wanted) -> Future[DiceRequest]:
        """A key that is known gives the same request. It may end in `KeyReused` or `QueueFull`."""

    def cancel(self, request_id: str) -> Future[None]:
        """A request that has ended stays as it is."""

    def find(self, request_id: str) -> DiceRequest | None: ...

    def note_listener(self, request_id: str, seconds: float = 0) -> None:
        """Record that the program is asking after a request, and may wait so long for it."""

    def ahead_of(self, request_id: str) -> int:
        """Count the requests that will be served before this one."""

    def is_stored(self, request_id: str) -> bool:
        """Return whether the request would outlast a restart."""


class Codes(Value):
    """Holds the links to draw as QR codes. They hold tokens, so never log or print one."""

    address: str = ""
    """The board listens here. This holds no token."""
    table: str | None = None
    players: str | None = None
    gm: str | None = None
    """It is None once a GM is paired, until the GM lets it be shown again."""
    asking: bool = False
    """The GM's phone has been asked for its consent, and has not answered."""
    trouble: str = ""
    """This says why there are no codes, and gives the remedy."""


class Pairing(Protocol):
    """Any thread may call these, and they return at once."""

    def codes(self) -> Codes: ...

    def ask_gm(self) -> None:
        """Ask the paired GM's phone to let its code be shown again."""

    def kiosk_actor(self) -> Actor:
        """Return `PLAYERS` while a GM is paired, unless the GM's button has just been held."""

    def conceal(self) -> None:
        """Withdraw the question and hide the GM's code again, as the pairing screen was left."""
