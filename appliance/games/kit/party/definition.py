"""How a game describes itself to `PartyGame`."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Generic, Protocol

from appliance.games.kit.form_builder import FormBuilder
from appliance.games.kit.party.privacy import Line
from appliance.games.kit.party.roll import Result, Roll
from appliance.games.kit.party.sheet import Party, S
from appliance.games.kit.party.state import Owed, ShownRoll
from appliance.games.values import Seat
from appliance.games.views import Button, Section

RollFunction = Callable[[Party[S], S, FormBuilder], Roll[S]]
"""Asks what a character's roll needs to know."""
ActFunction = Callable[[Party[S], FormBuilder], Result[S]]
AmendFunction = Callable[[Party[S], ShownRoll, FormBuilder], Result[S]]


@dataclass(frozen=True, slots=True)
class RollMove(Generic[S]):
    key: str
    title: str
    prepare: RollFunction[S]
    main: bool
    claims: bool
    sheetless: bool


@dataclass(frozen=True, slots=True)
class ActionMove(Generic[S]):
    key: str
    title: str
    submit: str
    act: ActFunction[S]
    moves_on: bool
    edits: bool


@dataclass(frozen=True, slots=True)
class AmendMove(Generic[S]):
    key: str
    title: str
    amend: AmendFunction[S]


Declared = RollMove[S] | ActionMove[S] | AmendMove[S]


class Moves(Generic[S]):
    """What a player can do. Each function is both its form and its rule, as in `kit.actions`."""

    def __init__(self) -> None:
        self.declared: list[Declared[S]] = []

    def roll(
        self,
        key: str,
        title: str,
        *,
        main: bool = False,
        claims: bool = False,
        sheetless: bool = True,
    ) -> Callable[[RollFunction[S]], RollFunction[S]]:
        """A `main` roll has a button on the main screen. One that `claims` can be given the dice
        of a plain throw afterwards. A `sheetless` one needs no character.
        """

        def declare(prepare: RollFunction[S]) -> RollFunction[S]:
            self.declared.append(RollMove(key, title, prepare, main, claims, sheetless))
            return prepare

        return declare

    def action(
        self,
        key: str,
        title: str,
        *,
        submit: str = "Done",
        moves_on: bool = False,
        edits: bool = False,
    ) -> Callable[[ActFunction[S]], ActFunction[S]]:
        """An action that `moves_on`, as a new turn does, ends the open roll.

        One that `edits` has fields that show stored values.
        """

        def declare(act: ActFunction[S]) -> ActFunction[S]:
            self.declared.append(ActionMove(key, title, submit, act, moves_on, edits))
            return act

        return declare

    def amendment(self, key: str, title: str) -> Callable[[AmendFunction[S]], AmendFunction[S]]:
        """An action that changes the result of the open roll."""

        def declare(amend: AmendFunction[S]) -> AmendFunction[S]:
            self.declared.append(AmendMove(key, title, amend))
            return amend

        return declare


@dataclass(frozen=True, slots=True)
class Part:
    """Some of a sheet's fields, which are shown and edited together."""

    title: str
    names: tuple[str, ...]


class Turns(Protocol[S]):
    """A game's turn order, as `turns.Clock` gives it."""

    def moves(self) -> Moves[S]: ...

    def page(self, party: Party[S], seat: Seat) -> Iterable[Section]: ...

    def begin(self, party: Party[S]) -> Result[S] | None: ...

    def without(self, result: Result[S], who: str) -> Result[S]: ...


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
    """What a throw is when nobody has said what it is for."""
    follow_ups: Sequence[type[Roll[S]]]
    moves: Sequence[Moves[S]]
    character_page: Callable[[Party[S], S], Iterable[Section]]
    """A character's page, their rolls first."""
    menu: Callable[[Party[S]], Iterable[Button]]
    belongings: Callable[[S], Iterable[Section]] = field(default=_nothing)
    """What the sheet holds beyond its `parts`."""
    urgent: Callable[[Party[S], ShownRoll | None], Iterable[Button]] = field(default=_nothing)
    """Buttons that go before all others on the main screen."""
    reminders: Callable[[Party[S]], Iterable[Line]] = field(default=_nothing)
    """Lines that stay on the main screen, such as a clock."""
    turns: Turns[S] | None = None

    @property
    def declared(self) -> list[Declared[S]]:
        groups = (*self.moves, self.turns.moves()) if self.turns else self.moves
        return [move for moves in groups for move in moves.declared]

    def parse_owed(self, owed: Owed) -> Roll[S]:
        kind = next(roll for roll in self.follow_ups if roll.kind == owed.kind)
        return kind.model_validate(owed.roll)
