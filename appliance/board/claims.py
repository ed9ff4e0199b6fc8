"""Keeps track of which phone plays which character, and announces each change on the kiosk."""

import asyncio
import secrets
from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus

from appliance.board.api import ApiError
from appliance.board.database import BoardDatabase, Claim, DatabaseError, Player
from appliance.board.schemas import Claimable, ClaimList, HeldClaim
from appliance.games.game import Refusal
from appliance.games.roles import Actor, Role
from appliance.games.views import Tone
from appliance.table.client import TableClient
from appliance.table.view import Roster

MOST_MAKING = 24
"""This many phones may be making a character at once."""


class Claims:
    """Use it only on the board's event loop."""

    def __init__(
        self, database: BoardDatabase, client: TableClient, announce: Callable[[str, Tone], None]
    ) -> None:
        self._database, self._client, self._announce = database, client, announce
        self._players = database.players()
        self.changing = asyncio.Lock()
        """Hold this from making a character until it is claimed, so that nobody else claims it."""

    def refresh(self) -> None:
        """Read the phones again, as `zerotray pair` may have revoked them."""
        with suppress(DatabaseError):
            self._players = self._database.players()
            if self._end_lapsed_claims():
                self._players = self._database.players()

    def actor_of(self, token: str) -> Actor | None:
        """A phone is a guest again in a game where it has no character."""
        offered = token.encode(errors="replace")
        for player in self._players:
            if secrets.compare_digest(offered, player.token.encode()):
                claim = self._claim_of(player)
                if claim is None:
                    return Actor(Role.GUEST, player.id)
                return Actor(
                    Role.NEW_PLAYER if claim.making else Role.PLAYER, player.id, claim.character
                )
        return None

    def listed(self, actor: Actor) -> ClaimList:
        roster, held = self._client.roster(), self._held()
        taken = {claim.character for _, claim in held}
        characters = (
            Claimable(id=each.id, name=each.name, portrait=each.portrait, taken=each.id in taken)
            for each in roster.characters.values()
        )
        claims = (
            HeldClaim(
                id=player.id, name=self._name(claim), address=player.address, making=claim.making
            )
            for player, claim in (held if actor.is_gm else ())
        )
        return ClaimList(
            characters=tuple(characters), can_make=roster.can_make, claims=tuple(claims)
        )

    def claim(self, actor: Actor, character: str | None, address: str) -> str:
        """Give a guest this character, or with none let them make one. Return the phone's token."""
        roster, held = self._client.roster(), self._held()
        if character is None:
            if not roster.can_make:
                raise Refusal("This game has no characters to make.")
            if sum(claim.making for _, claim in held) >= MOST_MAKING:
                raise Refusal(f"{MOST_MAKING} phones are making a character already. Ask the GM.")
        elif character not in roster.characters:
            raise Refusal("There is no such character in this game.")
        elif any(claim.character == character for _, claim in held):
            name = roster.characters[character].name
            raise ApiError(
                HTTPStatus.CONFLICT, f"{name} is on another phone. The GM can undo that."
            )
        player = actor.player or self._database.add_player(address)
        claim = self._save(player, character or "", making=character is None)
        self._announce(
            f"A phone is making a character ({address})"
            if claim.making
            else f"{self._name(claim)} is now played from a phone ({address})",
            Tone.PLAIN,
        )
        return self._player(player).token

    def take_new_character(self, actor: Actor) -> None:
        """If the phone's latest action has made a character, it is theirs."""
        made = None if actor.character else self._client.made_by(actor.player)
        if made and made.blank_sheet:
            self._save(actor.player, made.id, making=True)
        elif made:
            self.finish(Actor(actor.role, actor.player, made.id))

    def finish(self, actor: Actor) -> None:
        """Let a new character play. From now on their figures are changed at the tray."""
        if not actor.character:
            raise Refusal("Make a character first.")
        address = self._player(actor.player).address
        claim = self._save(actor.player, actor.character, making=False)
        self._announce(f"{self._name(claim)} is now played from a phone ({address})", Tone.PLAIN)

    def release(self, actor: Actor) -> None:
        """Give up the phone's own claim. It keeps its token, and may choose again."""
        if claim := self._claim_of(self._player(actor.player)):
            self._database.remove_claim(actor.player, claim)
            self._announce_free(claim)

    def undo(self, player: str) -> None:
        """End a phone's claims for the GM. Its token no longer works."""
        claim = self._claim_of(self._player(player))
        self._database.remove_player(player)
        self._announce_free(claim)

    def _end_lapsed_claims(self) -> bool:
        """A character who is gone may leave their id to a new one, who is not this phone's."""
        roster, ended = self._client.roster(), False
        for player in self._players:
            stored, standing = _stored_claim(player, roster), _standing_claim(player, roster)
            if stored and stored != standing:
                self._database.remove_claim(player.id, stored)
                if standing:
                    self._database.save_claim(player.id, standing)
                ended = True
        return ended

    def _announce_free(self, claim: Claim | None) -> None:
        self.refresh()
        if claim and claim.character:
            self._announce(f"{self._name(claim)} is no longer played from a phone", Tone.PLAIN)

    def _save(self, player: str, character: str, *, making: bool) -> Claim:
        roster = self._client.roster()
        claim = Claim(roster.campaign, roster.game, character, making)
        self._database.save_claim(player, claim)
        self.refresh()
        return claim

    def _player(self, player: str) -> Player:
        found = next((each for each in self._players if each.id == player), None)
        if found is None:
            raise ApiError(HTTPStatus.NOT_FOUND, "there is no such claim")
        return found

    def _held(self) -> list[tuple[Player, Claim]]:
        return [(each, claim) for each in self._players if (claim := self._claim_of(each))]

    def _claim_of(self, player: Player) -> Claim | None:
        return _standing_claim(player, self._client.roster())

    def _name(self, claim: Claim) -> str:
        character = self._client.roster().characters.get(claim.character)
        return character.name if character else ""


def _stored_claim(player: Player, roster: Roster) -> Claim | None:
    here = (roster.campaign, roster.game)
    return next((each for each in player.claims if (each.campaign, each.game) == here), None)


def _standing_claim(player: Player, roster: Roster) -> Claim | None:
    """A claim lapses once its character is gone. A phone that was making one starts again."""
    claim = _stored_claim(player, roster)
    if claim is None or claim.character in roster.characters:
        return claim
    return claim._replace(character="") if claim.making else None
