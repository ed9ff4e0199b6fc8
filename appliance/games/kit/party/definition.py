"""Defines how a game describes its sheet, rolls and actions to `PartyGame`."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Generic, Protocol

from appliance.games.kit.action_registry import Whose, named_by_who
from appliance.games.kit.form_builder import FormBuilder
from appliance.games.kit.party.checks import Difficulty
from appliance.games.kit.party.privacy import Line
from appliance.games.kit.party.roll import Result, Roll
from appliance.games.kit.party.sheet import Party, S
from appliance.games.kit.party.state import Owed, ShownRoll
from appliance.games.roles import Actor, Roles
from appliance.games.values import Value
from appliance.games.views import Button, Section

RollFunction = Callable[[Party[S], S, FormBuilder], Roll[S]]
ActFunction = Callable[[Party[S], FormBuilder], Result[S]]
AmendFunction = Callable[[Party[S], ShownRoll, FormBuilder], Result[S]]


@dataclass(frozen=True, slots=True)
class RollMove(Generic[S]):
    key: str
    title: str
    by: Roles
    prepare: RollFunction[S]
    main: bool
    claims: bool
    sheetless: bool


@dataclass(frozen=True, slots=True)
class ActionMove(Generic[S]):
    key: str
    title: str
    by: Roles
    whose: Whose[Party[S]]
    submit: str
    act: ActFunction[S]
    moves_on: bool
    edits: bool


@dataclass(frozen=True, slots=True)
class AmendMove(Generic[S]):
    key: str
    title: str
    by: Roles
    amend: AmendFunction[S]


Declared = RollMove[S] | ActionMove[S] | AmendMove[S]


class Moves(Generic[S]):
    """Collects a game's moves. Each function is both its form and its rule."""

    def __init__(self) -> None:
        self.declared: list[Declared[S]] = []

    def roll(
        self,
        key: str,
        title: str,
        *,
        by: Roles,
        main: bool = False,
        claims: bool = False,
        sheetless: bool = True,
    ) -> Callable[[RollFunction[S]], None]:
        """A `main` roll has a button on the main screen. One that `claims` can be given the dice
        of a plain throw afterwards. A `sheetless` one needs no character.
        """
        return lambda prepare: self.declared.append(
            RollMove(key, title, by, prepare, main, claims, sheetless)
        )

    def action(
        self,
        key: str,
        title: str,
        *,
        by: Roles,
        whose: Whose[Party[S]] = named_by_who,
        submit: str = "Done",
        moves_on: bool = False,
        edits: bool = False,
    ) -> Callable[[ActFunction[S]], None]:
        """An action that `moves_on`, as a new turn does, ends the open roll.

        One that `edits` has fields that show stored values.
        """
        return lambda act: self.declared.append(
            ActionMove(key, title, by, whose, submit, act, moves_on, edits)
        )

    def amendment(self, key: str, title: str, *, by: Roles) -> Callable[[AmendFunction[S]], None]:
        """Declare an action that changes the result of the open roll."""
        return lambda amend: self.declared.append(AmendMove(key, title, by, amend))


class PartyTables(Value, Generic[S]):
    """Most games' `tables/` folders hold these two lists."""

    difficulties: tuple[Difficulty, ...]
    ready_made: tuple[S, ...]


@dataclass(frozen=True, slots=True)
class Part:
    """Names some of a sheet's fields, which are shown and edited together."""

    title: str
    names: tuple[str, ...]


class Turns(Protocol[S]):
    """`turns.TurnOrder` implements this. It is declared here to avoid an import cycle."""

    def moves(self) -> Moves[S]: ...

    def page(self, party: Party[S], actor: Actor) -> Iterable[Section]: ...

    def begin(self, party: Party[S]) -> Result[S] | None: ...

    def to_next_action(self, party: Party[S]) -> Result[S]: ...

    def without(self, result: Result[S], who: str) -> Result[S]: ...


@dataclass(frozen=True, slots=True)
class AttackRules:
    """Names the roll that a tap on an opponent readies. It must have a `target` field."""

    key: str
    follows_turns: bool = False
    """In a fight, a throw is the attack of the next fighter who still has an action."""
    one_off: tuple[str, ...] = ()
    """These entries are not kept from one attack to the next."""


def _nothing(*_: object) -> tuple[()]:
    return ()


@dataclass(frozen=True, slots=True)
class GameDefinition(Generic[S]):
    key: str
    title: str
    sheet: type[S]
    parts: Sequence[Part]
    """The first is also asked for when a character is made."""
    ready_made: Sequence[S]
    plain: Callable[[Party[S], S], Roll[S]]
    """This makes the roll for a throw whose purpose nobody has stated."""
    moves: Sequence[Moves[S]]
    character_page: Callable[[Party[S], S], Iterable[Section]]
    """This draws a character's page, their rolls first."""
    follow_ups: Sequence[type[Roll[S]]] = ()
    menu: Callable[[Party[S]], Iterable[Button]] = field(default=_nothing)
    belongings: Callable[[S], Iterable[Section]] = field(default=_nothing)
    """This draws what the sheet holds beyond its `parts`."""
    urgent: Callable[[Party[S], ShownRoll | None], Iterable[Button]] = field(default=_nothing)
    """These buttons go before all others on the main screen."""
    reminders: Callable[[Party[S]], Iterable[Line]] = field(default=_nothing)
    """These lines, such as a clock, stay on the main screen."""
    turns: Turns[S] | None = None
    attack: AttackRules | None = None

    @property
    def declared(self) -> list[Declared[S]]:
        groups = (*self.moves, self.turns.moves()) if self.turns else self.moves
        return [move for moves in groups for move in moves.declared]

    def parse_owed(self, owed: Owed) -> Roll[S]:
        kind = {roll.kind: roll for roll in self.follow_ups}.get(owed.kind)
        if kind is None:
            raise ValueError(f"the stored follow-up {owed.kind!r} is no roll of this game")
        return kind.model_validate(owed.roll)
