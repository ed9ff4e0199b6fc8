"""Defines Plain dice for the tray and for `zerotray resolve`."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Literal

from pydantic import Field, JsonValue, TypeAdapter

from appliance.games.die_types import DieType
from appliance.games.forms import Entries, Form
from appliance.games.game import Acted, Ask, Character, Move, Outcome, Purpose, Refusal, Threw
from appliance.games.kit.action_registry import Registry
from appliance.games.kit.form_builder import FormBuilder
from appliance.games.kit.resolve_options import ResolveOptions
from appliance.games.kit.wording import signed
from appliance.games.plain_dice.sums import Sum
from appliance.games.roles import GM_OR_KIOSK, Actor
from appliance.games.values import PERCENTILE, Face, Kind, Value
from appliance.games.views import Button, Do, Fill, Light, Page, Place, Spotlight

SIDES = (4, 6, 8, 10, 12, 20, PERCENTILE)
MOST_MODIFIER = 99

_ANY_THROW = Ask(
    id="roll", purpose=Purpose.ROLL, title="Roll", prompt="Throw any dice", exact=False
)


class State(Value):
    throw: int = 0
    """This numbers the throw on screen."""
    faces: tuple[Face, ...] = ()
    modifier: int = 0
    usual: int = 0
    """This is the last modifier that an earlier throw was given."""

    @property
    def subject(self) -> str:
        return f"throw-{self.throw}"


class Thrown(Value):
    type: Literal["plain-throw"] = "plain-throw"
    throw: int
    faces: tuple[Face, ...]


class Modified(Value):
    type: Literal["plain-modifier"] = "plain-modifier"
    throw: int
    modifier: int


Event = Thrown | Modified
_EVENT: TypeAdapter[Event] = TypeAdapter(Annotated[Event, Field(discriminator="type")])
_registry = Registry[State, Event]()


@_registry.action("modifier", "Modifier", by=GM_OR_KIOSK)
def _modify(state: State, form: FormBuilder) -> Outcome[Event]:
    if not state.faces:
        raise Refusal("Throw the dice first.")
    form.expect("roll", state.subject, "That roll is no longer on screen.")
    modifier = form.number("modifier", "Add", state.modifier, -MOST_MODIFIER, MOST_MODIFIER)
    result = Sum(state.faces, modifier)
    form.preview(result.headline)
    return _outcome(Modified(throw=state.throw, modifier=modifier), result)


def _outcome(event: Event, result: Sum) -> Outcome[Event]:
    subject = State(throw=event.throw).subject
    return Outcome[Event](
        events=(event,),
        headline=result.headline,
        facts=result.facts,
        subject=subject,
        amends_roll=isinstance(event, Modified),
    )


class PlainDice:
    key, title = "plain-dice", "Plain dice"
    die_types = tuple(DieType(kind=Kind.BASE, sides=sides) for sides in SIDES)

    def start(self) -> State:
        return State()

    def parse_event(self, stored: JsonValue) -> Event:
        return _EVENT.validate_python(stored)

    def wants(self, state: State) -> Sequence[Ask]:
        return (_ANY_THROW,)

    def decide(self, state: State, move: Move) -> Outcome[Event]:
        if isinstance(move, Acted):
            return _registry.decide(state, move)
        if not isinstance(move, Threw) or move.ask != _ANY_THROW.id:
            raise Refusal("Those dice are no longer called for.")
        return _outcome(Thrown(throw=state.throw + 1, faces=move.faces), Sum(move.faces))

    def apply(self, state: State, event: Event) -> State:
        if isinstance(event, Thrown):
            return State(throw=event.throw, faces=event.faces, usual=state.modifier or state.usual)
        return state.replace(modifier=event.modifier) if event.throw == state.throw else state

    def offer(self, state: State, action: str, entries: Entries, actor: Actor) -> Form:
        return _registry.offer(state, action, entries, actor)

    def spotlight(self, state: State, actor: Actor) -> Spotlight:
        if not state.faces:
            return Spotlight()
        result = Sum(state.faces, state.modifier)
        return Spotlight(
            subject=state.subject,
            figure=str(result.figure),
            caption=result.caption,
            stats=result.stats,
            terms=result.terms,
            buttons=tuple(_buttons(state)) if actor.plays else (),
        )

    def page(self, state: State, path: str, actor: Actor) -> Page:
        return _registry.show(state, path, actor)

    def allows(self, state: State, button: Button, actor: Actor) -> bool:
        return _registry.allows(state, button, actor)

    def characters(self, state: State) -> Sequence[Character]:
        return ()

    def light(self, state: State) -> Light:
        return Light.OFF


def _buttons(state: State) -> Iterator[Button]:
    def set_to(label: str, modifier: int, place: Place) -> Iterator[Button]:
        if abs(modifier) <= MOST_MODIFIER:
            entries: Entries = {"roll": state.subject, "modifier": modifier}
            yield Do(label=label, action="modifier", entries=entries, place=place)

    yield from set_to("−1", state.modifier - 1, Place.DICE)
    yield from set_to("+1", state.modifier + 1, Place.ACT)
    yield Fill(
        label="Modifier", action="modifier", entries={"roll": state.subject}, place=Place.OPTION
    )
    if state.usual and not state.modifier:
        yield from set_to(f"{signed(state.usual)} again", state.usual, Place.NEXT)


def open_game(house_rules: str) -> PlainDice:
    return PlainDice()


def resolve(roll: ResolveOptions) -> dict[str, JsonValue]:
    roll.takes_only(PlainDice.title, "faces", "bonus", "penalty", "target")
    if not roll.faces:
        raise Refusal(f"{PlainDice.title} needs --faces, the dice as they fell")
    if strange := [face for face in roll.faces if not 0 <= face <= PERCENTILE]:
        raise Refusal(f"--faces: no die shows {strange[0]}")
    for option, amounts in (("bonus", roll.bonus), ("penalty", roll.penalty)):
        if amounts and min(amounts) < 0:
            raise Refusal(f"--{option} takes positive numbers, not {min(amounts)}")
    total = sum(roll.faces) + sum(roll.bonus or ()) - sum(roll.penalty or ())
    return {"total": total} | ({} if roll.target is None else {"success": total >= roll.target})
