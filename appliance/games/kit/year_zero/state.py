"""Holds a Year Zero game's players, open roll and owed checks, and the events that change them.

What a roll came to is stored with it, so a change to the rule set alters no past roll.
"""

from typing import Annotated, Literal, assert_never

from pydantic import Field

from appliance.games.values import Face, Value


class Effect(Value):
    """This is the row of a check that a player is still under."""

    name: str
    total: int


class Player(Value):
    id: str
    name: str
    variants: tuple[str, ...] = ()
    tracks: dict[str, int] = {}
    effect: Effect | None = None


class Pick(Value):
    """Says who rolls next. With a `pool`, it also says which dice."""

    who: str | None
    pool: dict[str, int] = {}
    by_phone: bool = False


class Due(Value):
    id: str
    who: str | None
    bonus: int = 0
    """This is added to the die, unless a player's track says how much."""
    variants: tuple[str, ...] = ()


class Verdict(Value):
    """Records how a check came out."""

    due: str
    heading: str
    who: str
    working: str
    name: str
    text: str = ""
    grade: Literal["passed", "serious", "deadly"]
    escalated: bool = False
    """The total was raised, as the player was still under an earlier row."""


class Moved(Value):
    """With no `who`, the track is the table's."""

    type: Literal["moved"] = "moved"
    who: str | None
    track: str
    by: int


class Affected(Value):
    type: Literal["affected"] = "affected"
    who: str
    effect: Effect | None


class Owed(Value):
    type: Literal["owed"] = "owed"
    due: Due


class Settled(Value):
    """The check is no longer owed. With no `verdict` it was skipped, or taken back."""

    type: Literal["settled"] = "settled"
    due: str
    verdict: Verdict | None = None


class Roll(Value):
    id: str
    who: str | None = None
    faces: tuple[Face, ...]
    pushes: int = 0
    variants: tuple[str, ...] = ()
    extra_pushes: int = 0
    extra_dice: int = 0
    """The player has said that the push will add this many more dice than it must."""
    lowers_for: str | None = None
    """This player has said that the dice are right, though a track calls for more."""
    followed: dict[str, int] = {}
    """The number of dice moved these tracks so far. A push moves them just as far again."""
    check_die: int | None = None
    check_skipped: bool = False
    checked: str = ""
    """The log already has these words for the check."""
    successes: int = 0
    banes: int = 0
    passed: bool = False
    fails: bool = False
    """The check's row cancels the action, whatever the successes."""
    notes: tuple[str, ...] = ()
    retraction: tuple[Moved | Affected | Settled, ...] = ()
    """These events take back all that the roll has caused."""

    @property
    def check_id(self) -> str:
        return f"{self.id}/check"


class Rolled(Value):
    type: Literal["rolled"] = "rolled"
    roll: Roll


class Allowed(Value):
    """The open roll may have more pushes, or its push more dice, than the rules alone give."""

    type: Literal["allowed"] = "allowed"
    roll: str
    extra_pushes: int
    extra_dice: int = 0


class Closed(Value):
    """The open roll and the last verdict leave the screen."""

    type: Literal["closed"] = "closed"


class Named(Value):
    """A player joins, or has their name or variants changed."""

    type: Literal["named"] = "named"
    who: str
    name: str
    variants: tuple[str, ...] = ()


class Left(Value):
    type: Literal["left"] = "left"
    who: str


class Picked(Value):
    type: Literal["picked"] = "picked"
    pick: Pick


class Unpicked(Value):
    type: Literal["unpicked"] = "unpicked"
    who: str | None


class Varied(Value):
    type: Literal["varied"] = "varied"
    variants: tuple[str, ...]


Event = Annotated[
    Moved
    | Affected
    | Owed
    | Settled
    | Rolled
    | Allowed
    | Closed
    | Named
    | Left
    | Picked
    | Unpicked
    | Varied,
    Field(discriminator="type"),
]


class State(Value):
    players: dict[str, Player] = {}
    tracks: dict[str, int] = {}
    variants: tuple[str, ...] = ()
    picks: tuple[Pick, ...] = ()
    roll: Roll | None = None
    owed: tuple[Due, ...] = ()
    verdict: Verdict | None = None
    serial: int = 0
    """This is the highest number in the id of any roll or check so far, such as `r12`."""

    def new_id(self, letter: str) -> str:
        return f"{letter}{self.serial + 1}"


def apply(state: State, event: Event) -> State:
    match event:
        case Moved(who=None):
            return state.replace(tracks=_moved(state.tracks, event))
        case Moved(who=who):
            player = state.players.get(who or "")
            return _with(state, player and player.replace(tracks=_moved(player.tracks, event)))
        case Affected(who=who, effect=effect):
            player = state.players.get(who)
            return _with(state, player and player.replace(effect=effect))
        case Owed(due=due):
            return _counting(state, due.id).replace(owed=(*state.owed, due))
        case Settled(due=settled, verdict=verdict):
            other = state.verdict if state.verdict and state.verdict.due != settled else None
            owed = tuple(due for due in state.owed if due.id != settled)
            return state.replace(owed=owed, verdict=verdict or other)
        case Rolled(roll=roll):
            return _counting(state, roll.id).replace(roll=roll)
        case Allowed(extra_pushes=pushes, extra_dice=dice):
            if state.roll is None or state.roll.id != event.roll:
                return state
            return state.replace(roll=state.roll.replace(extra_pushes=pushes, extra_dice=dice))
        case Closed():
            return state.replace(roll=None, verdict=None)
        case Named(who=who, name=name, variants=variants):
            player = state.players.get(who, Player(id=who, name=name))
            return _with(state, player.replace(name=name, variants=variants))
        case Left(who=who):
            return state.replace(
                players={key: each for key, each in state.players.items() if key != who},
                picks=tuple(pick for pick in state.picks if pick.who != who),
                owed=tuple(due for due in state.owed if due.who != who),
            )
        case Picked(pick=pick):
            return state.replace(picks=_queued(state.picks, pick))
        case Unpicked(who=who):
            return state.replace(picks=tuple(pick for pick in state.picks if pick.who != who))
        case Varied(variants=variants):
            return state.replace(variants=variants)
        case _:
            assert_never(event)


def _moved(tracks: dict[str, int], event: Moved) -> dict[str, int]:
    return tracks | {event.track: max(tracks.get(event.track, 0) + event.by, 0)}


def _with(state: State, player: Player | None) -> State:
    return state.replace(players=state.players | {player.id: player}) if player else state


def _counting(state: State, given: str) -> State:
    return state.replace(serial=max(state.serial, int(given.partition("/")[0][1:])))


def _queued(picks: tuple[Pick, ...], new: Pick) -> tuple[Pick, ...]:
    """A phone's pick waits its turn. One made at the tray goes first, in place of the last such."""
    if not new.by_phone:
        return (new, *(pick for pick in picks if pick.by_phone and pick.who != new.who))
    if any(pick.who == new.who for pick in picks):
        return tuple(new if pick.who == new.who else pick for pick in picks)
    return (*picks, new)
