"""Defines who is acting, and the sets of roles that an action, a page or a route is open to."""

from dataclasses import dataclass
from enum import StrEnum


class Role(StrEnum):
    """The values are stored, in the journal and with the links' tokens."""

    GM = "gm"
    """The GM's phone sees secrets."""
    TRAY = "tray"
    """This is the kiosk, when the GM has no phone or has held their button. It hides secrets."""
    KIOSK = "players"
    """This is the kiosk, when the GM has a phone. It hides the NPCs' figures too."""
    WATCHER = "watcher"
    """A table link or the overlay sees what players see, and changes nothing."""
    GUEST = "guest"
    """This phone has scanned the players' code, and has no character yet."""
    NEW_PLAYER = "new-player"
    """This phone is making a character, and may fill in that one sheet."""
    PLAYER = "player"
    """This phone plays one character."""
    BRIDGE = "bridge"
    """Another program, such as Foundry VTT, asks for dice and sees nothing else."""


Roles = frozenset[Role]

GM_ONLY: Roles = frozenset({Role.GM})
GM_ANYWHERE: Roles = GM_ONLY | {Role.TRAY}
"""This is the GM on their phone, or at a kiosk that is not the players'."""
GM_OR_KIOSK: Roles = GM_ANYWHERE | {Role.KIOSK}
OWNER: Roles = GM_OR_KIOSK | {Role.PLAYER}
"""This adds a player's phone, for that player's own character alone."""
MAKER: Roles = GM_OR_KIOSK | {Role.NEW_PLAYER}
"""This adds a phone that is making a character, for that character alone."""
SHARED_SCREENS: Roles = GM_OR_KIOSK | {Role.WATCHER}
"""This is for pages: it adds the table link, but no player's phone."""
PLAYERS_PHONES: Roles = frozenset({Role.NEW_PLAYER, Role.PLAYER})
WHOLE_TABLE: Roles = SHARED_SCREENS | PLAYERS_PHONES
"""This is for pages that anyone at the table may read."""


@dataclass(frozen=True, slots=True)
class Actor:
    """Says who is looking at the table, or acting on it."""

    role: Role
    player: str = ""
    """This names a player's phone. It is no secret, and no token."""
    character: str = ""
    """This is the `Character.id` of the character that the phone has claimed."""

    @property
    def is_gm(self) -> bool:
        return self.role is Role.GM

    @property
    def is_player(self) -> bool:
        return self.role in PLAYERS_PHONES

    @property
    def sees_npc_figures(self) -> bool:
        """Say whether they may see and edit an NPC's figures."""
        return self.role in GM_ANYWHERE

    @property
    def plays(self) -> bool:
        """Say whether to draw buttons for them. Each action still names who may use it."""
        return self.role in GM_OR_KIOSK or self.is_player


GM = Actor(Role.GM)
TRAY = Actor(Role.TRAY)
KIOSK = Actor(Role.KIOSK)
WATCHER = Actor(Role.WATCHER)
