"""The ZERO ENGINE behind the game interface."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from pydantic import Field, JsonValue, TypeAdapter

from appliance.games.forms import Entries, Form
from appliance.games.game import Acted, Ask, Character, Game, Move, Outcome, Query
from appliance.games.kit.typed_roll import TypedRoll
from appliance.games.values import Seat
from appliance.games.views import Light, Page, Spotlight
from appliance.games.zero_engine import throws, typed
from appliance.games.zero_engine.events import Event
from appliance.games.zero_engine.house_rules import book_rules, with_house_rules
from appliance.games.zero_engine.rulebook import Rules
from appliance.games.zero_engine.state import State, apply
from appliance.games.zero_engine.touch import (
    spotlight,
    topics,
)
from appliance.games.zero_engine.world import World

_EVENTS: TypeAdapter[Event] = TypeAdapter(Annotated[Event, Field(discriminator="type")])


@dataclass
class ZeroEngine:
    rules: Rules
    key: str = "zero-engine"
    title: str = "ZERO ENGINE"

    def start(self) -> State:
        return State()

    def parse_event(self, stored: JsonValue) -> Event:
        return _EVENTS.validate_python(stored)

    def wants(self, state: State) -> Sequence[Ask]:
        return throws.wants(World(self.rules, state))

    def decide(self, state: State, move: Move) -> Outcome[Event] | Query:
        world = World(self.rules, state)
        return (
            topics.actions.decide(world, move)
            if isinstance(move, Acted)
            else throws.decide(world, move)
        )

    def apply(self, state: State, event: Event) -> State:
        return apply(state, event)

    def offer(self, state: State, action: str, entries: Entries, seat: Seat) -> Form:
        return topics.actions.offer(World(self.rules, state), action, entries, seat)

    def spotlight(self, state: State, seat: Seat) -> Spotlight:
        return spotlight.spotlight(World(self.rules, state), seat)

    def page(self, state: State, path: str, seat: Seat) -> Page:
        return topics.pages.show(World(self.rules, state), path, seat)

    def characters(self, state: State) -> Sequence[Character]:
        return [Character(id=each.id, name=each.name) for each in state.operatives.values()]

    def light(self, state: State) -> Light:
        return spotlight.light(World(self.rules, state))


def open_game(house_rules: str) -> Game[State, Event]:
    return ZeroEngine(with_house_rules(house_rules))


def resolve(roll: TypedRoll) -> dict[str, JsonValue]:
    return typed.resolve(book_rules(), roll)
