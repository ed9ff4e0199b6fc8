"""Who is let in, and when the kiosk may show the GM's code."""

import logging
import secrets
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from appliance.board.address import address, link
from appliance.board.vault import Vault, VaultError
from appliance.games.values import Seat
from appliance.games.views import Tone
from appliance.table.pairing import Codes

log = logging.getLogger(__name__)

Announce = Callable[[str, Tone], None]
"""Puts a notice before the table. Called from any thread."""

ASK_SECONDS = 120
REVEAL_SECONDS = 60


@dataclass(frozen=True, slots=True)
class _Known:
    """The vault as last read, so that the kiosk never waits for the disk."""

    address: str
    tokens: Mapping[Seat, str]
    gm_paired: bool


class Door:
    """`codes`, `ask_gm`, `reveal` and `conceal` may be called from any thread."""

    def __init__(
        self,
        vault: Vault,
        host: str,
        port: int,
        announce: Announce,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._vault = vault
        self._host, self._port = host, port
        self._announce = announce
        self._clock = clock
        self._asked_until = self._shown_until = 0.0
        self._met: set[tuple[str, str]] = set()
        self._gm_token_used = ""
        self._known = self._read()

    @property
    def asking(self) -> bool:
        return self._clock() < self._asked_until

    @property
    def gm_paired(self) -> bool:
        return self._known.gm_paired

    def codes(self) -> Codes:
        known = self._known
        shown = not known.gm_paired or self._clock() < self._shown_until
        return Codes(
            address=known.address,
            table=self.link(Seat.WATCHER),
            gm=self.link(Seat.GM) if shown else None,
            asking=self.asking,
        )

    def link(self, seat: Seat, page: str = "") -> str:
        known = self._known
        return link(known.address, known.tokens[seat], page)

    def ask_gm(self) -> None:
        self._asked_until = self._clock() + ASK_SECONDS

    def reveal(self) -> None:
        self._asked_until, self._shown_until = 0.0, self._clock() + REVEAL_SECONDS

    def conceal(self) -> None:
        self._asked_until = self._shown_until = 0.0

    def answer(self, allow: bool) -> None:
        """The GM's phone says whether its code may be shown."""
        if allow:
            self.reveal()
            return
        if self.asking:
            self._announce("The GM keeps their code hidden", Tone.WARNING)
        self.conceal()

    def refresh(self) -> None:
        """Notice a token that `zerotray pair` revoked, and a change of network."""
        try:
            self._known = self._read()
        except VaultError as error:
            log.debug("Keeping the tokens last read: %s", error)

    def seat_of(self, token: str) -> Seat | None:
        offered = token.encode(errors="replace")
        for seat, real in self._known.tokens.items():
            if secrets.compare_digest(offered, real.encode()):
                return seat
        return None

    def meet(self, seat: Seat, remote: str, agent: str) -> None:
        """A pairing is the first use of a link by a phone, so that none can go unannounced."""
        token, phone = self._known.tokens[seat], f"{remote} {agent[:200]!a}"
        if (token, phone) in self._met:
            return
        self._met.add((token, phone))
        try:
            if not self._vault.add_phone(seat, phone):
                return
        except VaultError as error:
            log.warning("A pairing could not be stored: %s", error)
        if seat is Seat.GM:
            self._gm_token_used = token
            self.conceal()
            self.refresh()
            self._announce(f"A phone was paired as GM ({remote})", Tone.WARNING)
        else:
            self._announce(f"A phone was paired to watch the table ({remote})", Tone.PLAIN)

    def addresses(self, seat: Seat) -> list[str]:
        """Of the phones that have used a link."""
        return [*dict.fromkeys(phone.split()[0] for phone in self._vault.phones(seat))]

    def revoke(self, seat: Seat) -> None:
        """At the GM's bidding, so a GM stays paired: the kiosk does not offer the new code."""
        self._vault.revoke(seat)
        self._gm_token_used = self._vault.tokens()[Seat.GM]
        self.refresh()

    def _read(self) -> _Known:
        tokens = self._vault.tokens()
        paired = tokens[Seat.GM] == self._gm_token_used or bool(self._vault.phones(Seat.GM))
        return _Known(address(self._host, self._port), tokens, paired)
