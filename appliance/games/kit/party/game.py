"""The `Game` interface, answered from a `Book`."""

from collections.abc import Sequence
from typing import Generic, assert_never

from pydantic import JsonValue

from appliance.games.forms import Entries, Form
from appliance.games.game import (
    Acted,
    Ask,
    Character,
    Move,
    Outcome,
    Purpose,
    Query,
    Refusal,
    Threw,
    Waived,
)
from appliance.games.kit.party import state as states
from appliance.games.kit.party.book import Book
from appliance.games.kit.party.deciding import REAL_DICE, Deciding
from appliance.games.kit.party.pages import party_pages
from appliance.games.kit.party.play import Play
from appliance.games.kit.party.roll import PLAIN, Roll, notation
from appliance.games.kit.party.sheet import Party, S
from appliance.games.kit.party.spotlight import Stage, alarm_of
from appliance.games.kit.party.state import Event, Owed, State
from appliance.games.kit.rolling import Roller
from appliance.games.values import Origin, Seat
from appliance.games.views import Light, Page, Spotlight

NEW_ROLL = "roll"


class PartyGame(Generic[S]):
    def __init__(self, book: Book[S]) -> None:
        self.key, self.title = book.key, book.title
        self._book = book
        self._deciding = Deciding(book)
        self._actions = self._deciding.actions()
        self._pages = party_pages(book, self._actions)
        self._stage = Stage(book, self._deciding, self._actions)

    def start(self) -> State[S]:
        # Pydantic needs the sheet's own class to read a snapshot back; mypy cannot follow that.
        return State[self._book.sheet](party={})  # type: ignore[name-defined]

    def parse_event(self, stored: JsonValue) -> Event:
        return states.EVENT.validate_python(stored)

    def apply(self, state: State[S], event: Event) -> State[S]:
        return states.apply(state, event)

    def wants(self, state: State[S]) -> Sequence[Ask]:
        party = state.party
        owed = [
            _ask(party, roll, owed.id, Purpose.FOLLOW_UP)
            for owed in state.owed
            if (roll := self._book.recall(owed)).stands(party)
        ]
        roll = self._deciding.readied(state) or self._plain(state, state.picked)
        return [*owed, _ask(party, roll, NEW_ROLL, Purpose.ROLL)]

    def decide(self, state: State[S], move: Move) -> Outcome[Event] | Query:
        match move:
            case Acted():
                return self._actions.decide(state, move)
            case Threw() if move.ask == NEW_ROLL:
                return self._new_roll(state, move)
            case Threw() | Waived():
                return self._follow_up(state, move)
            case _:
                assert_never(move)

    def offer(self, state: State[S], action: str, entries: Entries, seat: Seat) -> Form:
        return self._actions.offer(state, action, entries, seat)

    def spotlight(self, state: State[S], seat: Seat) -> Spotlight:
        return self._stage.spotlight(state, seat)

    def page(self, state: State[S], path: str, seat: Seat) -> Page:
        return self._pages.show(state, path, seat)

    def characters(self, state: State[S]) -> Sequence[Character]:
        return [Character(id=sheet.id, name=sheet.name) for sheet in state.party.sheets]

    def light(self, state: State[S]) -> Light:
        return Light.BAD if alarm_of(state, Seat.GM) else Light.OFF

    def _plain(self, state: State[S], who: str) -> Roll[S]:
        sheet = state.party.find(who) or self._book.sheet()
        return self._book.plain(state.party, sheet).replace(who=sheet.id)

    def _new_roll(self, state: State[S], move: Threw) -> Outcome[Event]:
        readied = self._deciding.readied(state)
        roll = readied or self._plain(state, move.owner or state.picked)
        by_hand = state.ready is not None and REAL_DICE in state.ready.entries
        play = Play(self._book, state, Roller(move.seed), by_hand=by_hand)
        play.clear_screen()
        play.throw(roll, move.faces, play.key)
        if readied is None and play.state.shown:
            unclaimed = play.state.shown.replace(unclaimed=move.faces)
            play.state = play.state.replace(shown=unclaimed, picked=roll.who)
        return play.outcome(roll.who)

    def _follow_up(self, state: State[S], move: Threw | Waived) -> Outcome[Event]:
        owed = _owed(state, move.ask)
        roll = self._book.recall(owed)
        play = Play(self._book, state, Roller(move.seed), by_hand=owed.by_hand)
        play.state = play.state.replace(owed=tuple(each for each in state.owed if each != owed))
        if isinstance(move, Waived):
            play.headlines.append(f"{roll.doing} waived")
        else:
            play.announce()
            play.throw(roll, move.faces, owed.key, digital=move.origin is Origin.DIGITAL)
        return play.outcome(roll.who)


def _owed(state: State[S], ask: str) -> Owed:
    owed = next((owed for owed in state.owed if owed.id == ask), None)
    if owed is None:
        raise Refusal("That roll is no longer owed.")
    return owed


def _ask(party: Party[S], roll: Roll[S], ask: str, purpose: Purpose) -> Ask:
    name = party.name(roll.who)
    title = f"{name}: {roll.doing}" if name else roll.doing
    dice = notation(roll.dice) if roll.exact else f"up to {notation(roll.dice)}"
    order = f"{name}, throw {dice}" if name else f"Throw {dice}"
    return Ask(
        id=ask,
        purpose=purpose,
        title=title,
        prompt=order if roll.doing == PLAIN else f"{order}: {roll.doing}",
        dice=(roll.dice,),
        exact=roll.exact,
    )
