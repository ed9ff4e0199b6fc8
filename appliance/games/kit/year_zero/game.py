"""Implements the `Game` interface for any rule set."""

from collections.abc import Sequence
from dataclasses import dataclass

from pydantic import JsonValue, TypeAdapter

from appliance.games.die_types import DieType
from appliance.games.forms import Entries, Form
from appliance.games.game import Acted, Ask, Character, Move, Outcome, Query
from appliance.games.kit.action_registry import Registry
from appliance.games.kit.year_zero import actions, screens, throws
from appliance.games.kit.year_zero.rule_file import RuleFile
from appliance.games.kit.year_zero.state import Event, State, apply
from appliance.games.kit.year_zero.world import World
from appliance.games.roles import Actor
from appliance.games.views import Button, Light, Page, Spotlight

REGISTRY = Registry[World, Event](actions.registry, screens.registry)
_EVENTS: TypeAdapter[Event] = TypeAdapter(Event)


@dataclass
class YearZeroGame:
    key: str
    title: str
    file: RuleFile

    @property
    def die_types(self) -> Sequence[DieType]:
        return self.file.rules().die_types

    def start(self) -> State:
        return State()

    def parse_event(self, stored: JsonValue) -> Event:
        return _EVENTS.validate_python(stored)

    def wants(self, state: State) -> Sequence[Ask]:
        return throws.wants(World(self.file, state))

    def decide(self, state: State, move: Move) -> Outcome[Event] | Query:
        world = World(self.file, state)
        return (
            REGISTRY.decide(world, move) if isinstance(move, Acted) else throws.decide(world, move)
        )

    def apply(self, state: State, event: Event) -> State:
        return apply(state, event)

    def offer(self, state: State, action: str, entries: Entries, actor: Actor) -> Form:
        return REGISTRY.offer(World(self.file, state), action, entries, actor)

    def spotlight(self, state: State, actor: Actor) -> Spotlight:
        return screens.spotlight(World(self.file, state))

    def page(self, state: State, path: str, actor: Actor) -> Page:
        return REGISTRY.show(World(self.file, state), path, actor)

    def allows(self, state: State, button: Button, actor: Actor) -> bool:
        return REGISTRY.allows(World(self.file, state), button, actor)

    def characters(self, state: State) -> Sequence[Character]:
        return [
            Character(id=p.id, name=p.name, page=f"player:{p.id}", portrait=screens.portrait(p))
            for p in state.players.values()
        ]

    def light(self, state: State) -> Light:
        return screens.light(World(self.file, state))
