"""Declares the actions and pages by which players' phones take a name, and throw in turn."""

from appliance.games.game import JOIN, Character, Outcome, Refusal
from appliance.games.kit.action_registry import Registry, nobody_yet
from appliance.games.kit.form_builder import FormBuilder
from appliance.games.kit.model_fields import LONGEST_NAME
from appliance.games.kit.wording import joined, signed
from appliance.games.plain_dice.state import MOST_MODIFIER, Event, Named, Pick, Picked, State
from appliance.games.roles import GM_OR_KIOSK, MAKER, OWNER, WHOLE_TABLE, Actor
from appliance.games.views import Button, Do, Fill, Go, Page, Portrait, Row, Section, WaitingRoll

MOST_PLAYERS = 12

registry = Registry[State, Event]()


def characters(state: State) -> list[Character]:
    return [
        Character(id=who, name=name, page=f"player:{who}", portrait=Portrait(seed=who))
        for who, name in state.players.items()
    ]


def rows(state: State) -> tuple[Row, ...]:
    return tuple(
        Row(title=each.name, portrait=each.portrait, tap=Go(label=each.name, page=each.page))
        for each in characters(state)
    )


def line(state: State) -> tuple[WaitingRoll, ...]:
    return tuple(
        WaitingRoll(character=who, name=state.name(who), doing=describe(pick))
        for who, pick in state.picks.items()
    )


def describe(pick: Pick) -> str:
    return joined(pick.doing or "Roll", signed(pick.modifier) if pick.modifier else "", by=" ")


def _name(state: State, who: str) -> str:
    if who not in state.players:
        raise Refusal("They are not at the table.")
    return state.players[who]


@registry.action("add", "Your name", by=MAKER, whose=nobody_yet, submit="Join")
def _add(state: State, form: FormBuilder) -> Outcome[Event]:
    name = form.words("name", "Name", longest=LONGEST_NAME)
    if not name:
        raise Refusal("A player needs a name.")
    if name.casefold() in map(str.casefold, state.players.values()):
        raise Refusal(f"There is a {name} at the table already.")
    if len(state.players) >= MOST_PLAYERS:
        raise Refusal(f"The table has room for {MOST_PLAYERS} players. Remove one first.")
    who = f"{form.dice.between(0, 0xFFFFFFFF):08x}"
    return Outcome(events=(Named(who=who, name=name),), headline=f"{name} joins", who=name)


@registry.action("remove", "Remove a player", by=GM_OR_KIOSK, submit="Remove")
def _remove(state: State, form: FormBuilder) -> Outcome[Event]:
    name = _name(state, who := form.given("who"))
    form.preview(f"{name} leaves the table. Their rolls stay in the log.")
    return Outcome(events=(Named(who=who, name=None),), headline=f"{name} leaves", who=name)


@registry.action("pick", "Roll next", by=OWNER, submit="Ready")
def _pick(state: State, form: FormBuilder) -> Outcome[Event]:
    name = _name(state, who := form.given("who"))
    pick = Pick(
        doing=form.words("doing", "What for"),
        modifier=form.number("modifier", "Add", 0, -MOST_MODIFIER, MOST_MODIFIER),
    )
    headline = f"{name}: {describe(pick)}"
    return Outcome(events=(Picked(who=who, pick=pick),), headline=headline, who=name)


@registry.action("unpick", "Cancel", by=OWNER)
def _unpick(state: State, form: FormBuilder) -> Outcome[Event]:
    name = _name(state, who := form.given("who"))
    if who not in state.picks:
        raise Refusal("That roll is no longer waiting.")
    return Outcome(events=(Picked(who=who, pick=None),), headline=f"{name}: cancelled", who=name)


@registry.page(JOIN, by=MAKER)
def _join(state: State, topic: str, actor: Actor) -> Page:
    text = "The tray needs only a name, to put on your rolls. Your sheet stays on paper."
    button = Fill(label="Enter a name", action="add")
    return Page(title="New player", sections=(Section(text=text, buttons=(button,)),))


@registry.page("players", by=GM_OR_KIOSK)
def _players(state: State, topic: str, actor: Actor) -> Page:
    return Page(title="Players", sections=(Section(rows=rows(state)),))


@registry.page("player", by=WHOLE_TABLE, personal=True)
def _player(state: State, who: str, actor: Actor) -> Page:
    buttons: tuple[Button, ...] = (
        Do(label="Roll next", action="pick", entries={"who": who}, to_table=True),
        Fill(label="Roll with a modifier", action="pick", entries={"who": who}),
        Fill(label="Remove", action="remove", entries={"who": who}),
    )
    return Page(title=_name(state, who), sections=(Section(buttons=buttons),))
