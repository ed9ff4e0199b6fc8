"""Implements the `Game` interface for the ZERO ENGINE."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Annotated

from pydantic import ConfigDict, Field, JsonValue, TypeAdapter

from appliance.games.forms import Entries, Form
from appliance.games.game import Acted, Ask, Character, Game, Move, Outcome, Query
from appliance.games.kit.action_registry import Registry
from appliance.games.kit.resolve_options import ResolveOptions
from appliance.games.roles import GM_OR_KIOSK, KIOSK, TRAY, WATCHER, Actor
from appliance.games.views import Button, Light, Page, Spotlight
from appliance.games.zero_engine import resolve_command
from appliance.games.zero_engine.gm import tools
from appliance.games.zero_engine.gm.briefing_desk import with_paperwork
from appliance.games.zero_engine.rules import throws
from appliance.games.zero_engine.rules.world import Memory, World
from appliance.games.zero_engine.state.campaign import State, apply
from appliance.games.zero_engine.state.events import Event
from appliance.games.zero_engine.tables.house_rules import book_rules, with_house_rules
from appliance.games.zero_engine.tables.schema import Rules
from appliance.games.zero_engine.ui import (
    combat,
    damage,
    downtime,
    helping,
    jams,
    kit,
    main_screen,
    money,
    morph,
    panic,
    people,
    players_phone,
    recruiting,
    roll_forms,
    roll_pages,
    sheet,
    sheet_editor,
    targeting,
)

_TOPICS = (
    *(combat, damage, downtime, helping, jams, kit, main_screen, money, morph, panic, recruiting),
    *(players_phone, roll_forms, roll_pages, sheet, sheet_editor, targeting, tools),
)
REGISTRY = Registry[World, Event](*(topic.registry for topic in _TOPICS))
_EVENTS: TypeAdapter[Event] = TypeAdapter(
    Annotated[Event, Field(discriminator="type")], config=ConfigDict(defer_build=True)
)


@dataclass
class ZeroEngine:
    rules: Rules
    key: str = "zero-engine"
    title: str = "ZERO ENGINE"
    _public: tuple[State, Spotlight] | None = field(
        default=None, repr=False, compare=False, init=False
    )
    _memory: Memory = field(default_factory=dict, repr=False, compare=False, init=False)

    def start(self) -> State:
        return State()

    def parse_event(self, stored: JsonValue) -> Event:
        return _EVENTS.validate_python(stored)

    def wants(self, state: State) -> Sequence[Ask]:
        return throws.wants(World(self.rules, state))

    def decide(self, state: State, move: Move) -> Outcome[Event] | Query:
        world = World(self.rules, state)
        decided = (
            REGISTRY.decide(world, move) if isinstance(move, Acted) else throws.decide(world, move)
        )
        return decided if isinstance(decided, Query) else with_paperwork(world, move, decided)

    def apply(self, state: State, event: Event) -> State:
        return apply(state, event)

    def offer(self, state: State, action: str, entries: Entries, actor: Actor) -> Form:
        return REGISTRY.offer(World(self.rules, state), action, entries, actor)

    def spotlight(self, state: State, actor: Actor) -> Spotlight:
        world = World(self.rules, state, self._memory)
        if actor.role in GM_OR_KIOSK:
            return _spotlight(world, actor)
        # The table link and every player's phone start from the same one, so it is drawn once.
        public = self._public
        if public is None or public[0] is not state:
            public = self._public = state, _spotlight(world, WATCHER)
        own = state.operatives.get(actor.character)
        return players_phone.personal(world, public[1], own) if own else public[1]

    def page(self, state: State, path: str, actor: Actor) -> Page:
        return REGISTRY.show(World(self.rules, state), path, actor)

    def allows(self, state: State, button: Button, actor: Actor) -> bool:
        return REGISTRY.allows(World(self.rules, state), button, actor)

    def characters(self, state: State) -> Sequence[Character]:
        return [
            Character(
                id=each.id,
                name=each.name,
                page=f"operative:{each.id}",
                portrait=people.portrait(each),
            )
            for each in state.operatives.values()
        ]

    def light(self, state: State) -> Light:
        return main_screen.light(World(self.rules, state))


def _spotlight(world: World, actor: Actor) -> Spotlight:
    shown = main_screen.spotlight(world, actor).replace(document=world.state.papers.on_screen)
    at_kiosk = actor in (TRAY, KIOSK)
    return shown if at_kiosk else shown.replace(line=tuple(players_phone.line(world)))


def open_game(house_rules: str) -> Game[State, Event]:
    return ZeroEngine(with_house_rules(house_rules))


def resolve(roll: ResolveOptions) -> dict[str, JsonValue]:
    return resolve_command.resolve(book_rules(), roll)
