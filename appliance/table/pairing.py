"""What the kiosk needs to show the board's QR codes, and to know whom it serves."""

from typing import Protocol

from appliance.games.values import Seat, Value


class Codes(Value):
    """The links to draw as QR codes. They hold tokens: never log one or print it as text."""

    address: str = ""
    """Where the board listens, without any token."""
    table: str | None = None
    gm: str | None = None
    """None once a GM is paired, until the GM lets it be shown again."""
    asking: bool = False
    """The GM's phone has been asked for its consent, and has not answered."""
    trouble: str = ""
    """Why there are no codes, with the remedy."""


class Pairing(Protocol):
    """Safe to call from any thread, and returns at once."""

    def codes(self) -> Codes: ...

    def ask_gm(self) -> None:
        """Ask the paired GM's phone to let its code be shown again."""

    def kiosk_seat(self) -> Seat:
        """`PLAYERS` while a GM is paired, unless the GM's button has just been held."""

    def conceal(self) -> None:
        """The pairing screen was left: withdraw the question, and hide the GM's code again."""
