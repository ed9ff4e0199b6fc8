"""Holds the throw on screen, the players and their waiting rolls, and applies each event."""

from typing import Literal, assert_never

from appliance.games.values import Face, Value

MOST_MODIFIER = 99


class Pick(Value):
    doing: str = ""
    modifier: int = 0


class State(Value):
    throw: int = 0
    """This numbers the throw on screen."""
    faces: tuple[Face, ...] = ()
    modifier: int = 0
    usual: int = 0
    """This is the last modifier that an earlier throw was given."""
    who: str = ""
    doing: str = ""
    players: dict[str, str] = {}
    """These are their names, by id."""
    picks: dict[str, Pick] = {}
    """These players throw next, the earliest first."""

    @property
    def subject(self) -> str:
        return f"throw-{self.throw}"

    def name(self, who: str) -> str:
        return self.players.get(who, "")


class Thrown(Value):
    type: Literal["plain-throw"] = "plain-throw"
    throw: int
    faces: tuple[Face, ...]
    who: str = ""
    pick: Pick = Pick()


class Modified(Value):
    type: Literal["plain-modifier"] = "plain-modifier"
    throw: int
    modifier: int


class Named(Value):
    """A player joins or, with no name, leaves."""

    type: Literal["plain-player"] = "plain-player"
    who: str
    name: str | None


class Picked(Value):
    """A player joins the line, changes their roll in it or, with no `pick`, leaves it."""

    type: Literal["plain-pick"] = "plain-pick"
    who: str
    pick: Pick | None


Event = Thrown | Modified | Named | Picked


def apply(state: State, event: Event) -> State:
    match event:
        case Thrown(who=who, pick=pick):
            state = _out_of_line(state, who).replace(usual=state.modifier or state.usual)
            state = state.replace(who=who, doing=pick.doing, modifier=pick.modifier)
            return state.replace(throw=event.throw, faces=event.faces)
        case Modified():
            return state.replace(modifier=event.modifier) if event.throw == state.throw else state
        case Named(who=who, name=name):
            others = {each: state.players[each] for each in state.players if each != who}
            return _out_of_line(state, who).replace(players=others | ({who: name} if name else {}))
        case Picked(who=who, pick=pick):
            if pick is None or who not in state.players:
                return _out_of_line(state, who)
            return state.replace(picks=state.picks | {who: pick})
        case _:
            assert_never(event)


def _out_of_line(state: State, who: str) -> State:
    return state.replace(picks={each: pick for each, pick in state.picks.items() if each != who})
