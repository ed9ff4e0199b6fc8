"""Defines Plain dice for the tray and for `zerotray resolve`."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from pydantic import Field, JsonValue, TypeAdapter

from appliance.games.die_types import DieType
from appliance.games.forms import Entries, Form
from appliance.games.game import Acted, Ask, Character, Move, Outcome, Purpose, Refusal, Threw
from appliance.games.kit.action_registry import Registry
from appliance.games.kit.form_builder import FormBuilder
from appliance.games.kit.resolve_options import ResolveOptions
from appliance.games.kit.wording import joined, signed
from appliance.games.plain_dice import players
from appliance.games.plain_dice.state import (
    MOST_MODIFIER,
    Event,
    Modified,
    Pick,
    State,
    Thrown,
    apply,
)
from appliance.games.plain_dice.sums import Sum
from appliance.games.roles import OWNER, Actor
from appliance.games.values import PERCENTILE, Kind
from appliance.games.views import Button, Do, Fill, Go, Light, Page, Place, Spotlight

SIDES = (4, 6, 8, 10, 12, 20, PERCENTILE)

_ANY_THROW = Ask(
    id="roll", purpose=Purpose.ROLL, title="Roll", prompt="Throw any dice", exact=False
)


_EVENT: TypeAdapter[Event] = TypeAdapter(Annotated[Event, Field(discriminator="type")])
_registry = Registry[State, Event](players.registry)


@_registry.action("modifier", "Modifier", by=OWNER, whose=lambda state, _: state.who)
def _modify(state: State, form: FormBuilder) -> Outcome[Event]:
    if not state.faces:
        raise Refusal("Throw the dice first.")
    form.expect("roll", state.subject, "That roll is no longer on screen.")
    modifier = form.number("modifier", "Add", state.modifier, -MOST_MODIFIER, MOST_MODIFIER)
    form.preview(Sum(state.faces, modifier).headline)
    return _outcome(state, Modified(throw=state.throw, modifier=modifier))


def _outcome(before: State, event: Thrown | Modified) -> Outcome[Event]:
    state = apply(before, event)
    result = Sum(state.faces, state.modifier)
    return Outcome[Event](
        events=(event,),
        headline=joined(state.doing, result.headline, by=": "),
        who=state.name(state.who),
        facts=result.facts,
        subject=state.subject,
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
        if not (line := players.line(state)):
            return (_ANY_THROW,)
        title = f"{line[0].name}: {line[0].doing}"
        ask = _ANY_THROW.replace(who=line[0].name, title=title, prompt=f"{title}. Throw your dice")
        return (ask,)

    def decide(self, state: State, move: Move) -> Outcome[Event]:
        if isinstance(move, Acted):
            return _registry.decide(state, move)
        if not isinstance(move, Threw) or move.ask != _ANY_THROW.id:
            raise Refusal("Those dice are no longer called for.")
        who, pick = next(iter(state.picks.items()), ("", Pick()))
        return _outcome(state, Thrown(throw=state.throw + 1, faces=move.faces, who=who, pick=pick))

    def apply(self, state: State, event: Event) -> State:
        return apply(state, event)

    def offer(self, state: State, action: str, entries: Entries, actor: Actor) -> Form:
        return _registry.offer(state, action, entries, actor)

    def spotlight(self, state: State, actor: Actor) -> Spotlight:
        shown = Spotlight(
            buttons=tuple(_buttons(state)) if actor.plays else (),
            menu=(Go(label="Players", page="players"),) if state.players and actor.plays else (),
            line=players.line(state),
            status=players.rows(state),
        )
        if not state.faces:
            return shown
        result = Sum(state.faces, state.modifier)
        return shown.replace(
            subject=state.subject,
            who=state.name(state.who),
            doing=state.doing,
            figure=str(result.figure),
            caption=result.caption,
            stats=result.stats,
            terms=result.terms,
        )

    def page(self, state: State, path: str, actor: Actor) -> Page:
        return _registry.show(state, path, actor)

    def allows(self, state: State, button: Button, actor: Actor) -> bool:
        return _registry.allows(state, button, actor)

    def characters(self, state: State) -> Sequence[Character]:
        return players.characters(state)

    def light(self, state: State) -> Light:
        return Light.OFF


def _buttons(state: State) -> Iterator[Button]:
    def set_to(label: str, modifier: int, place: Place) -> Iterator[Button]:
        if abs(modifier) <= MOST_MODIFIER:
            entries: Entries = {"roll": state.subject, "modifier": modifier}
            yield Do(label=label, action="modifier", entries=entries, place=place)

    for who in state.picks:
        label = f"Cancel {state.name(who)}'s roll"
        yield Do(label=label, action="unpick", entries={"who": who}, place=Place.MORE)
    if not state.faces:
        return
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
