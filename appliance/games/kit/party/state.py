"""Defines a party game's state, and the events that change it.

Rules only ever return the next state. `changes` words the difference as events, so that the journal
holds outcomes, and `apply` books them without knowing a rule.
"""

from collections.abc import Iterator
from typing import Annotated, Generic, Literal, Self, assert_never

from pydantic import Field, JsonValue, TypeAdapter

from appliance.games.kit.party.roll import Card
from appliance.games.kit.party.sheet import Party, S, SavedForm, Sheet
from appliance.games.values import Face, Value
from appliance.games.views import Headline

Json = dict[str, JsonValue]


class Owed(Value):
    key: tuple[int, ...]
    """It is the number of the first move, then a place among each step's follow-ups."""
    kind: str
    roll: Json
    by_hand: bool = False
    """The GM asked to throw real dice for an NPC."""
    thrown: tuple[Face, ...] = ()
    """These of its dice came with an earlier roll's."""

    @property
    def id(self) -> str:
        return "-".join((self.kind, *map(str, self.key)))


class Report(Value):
    card: Card
    headline: str
    happened: Headline | None = None
    notes: tuple[str, ...] = ()
    earlier: tuple[str, ...] = ()
    """These are the headlines of the earlier steps, the latest first."""


class ShownRoll(Report):
    """Holds the latest dice of the open roll, as the GM is told of them."""

    move: int
    who: str
    doing: str
    public: Report | None = None
    """Players are told this. It is None in a roll that was stored without it."""
    subject: str = ""
    facts: Json = {}
    unclaimed: tuple[Face, ...] = ()
    """These dice of a plain throw can still be given a purpose."""


class CrisisAlarm(Value):
    """Names someone whose crisis has just deepened."""

    who: str
    cause: str
    public_cause: str = ""
    subject: str = ""
    """It is the `Outcome.subject` of the dice that caused it, or a name that no dice have."""


class State(Value, Generic[S]):
    party: Party[S]
    owed: tuple[Owed, ...] = ()
    moves: int = 0
    picked: str = ""
    ready: SavedForm | None = None
    """The next throw is for this roll."""
    picks: dict[str, SavedForm] = {}
    """These characters' players picked these rolls on their phones, the earliest first."""
    again: SavedForm | None = None
    shown: ShownRoll | None = None
    news: tuple[str, ...] = ()
    """These lines say what actions have done since the last roll."""
    public_news: tuple[str, ...] = ()
    alarm: CrisisAlarm | None = None
    expects_attack: bool = False
    """It is false after a pick, which asks for a plain throw even in a fight."""

    def with_pick(self, who: str, saved: SavedForm | None) -> Self:
        """A changed pick keeps its place in the line."""
        others = {each: pick for each, pick in self.picks.items() if each != who}
        return self.replace(picks=self.picks | {who: saved} if saved else others)


class Joined(Value):
    type: Literal["joined"] = "joined"
    sheet: Json


class Left(Value):
    type: Literal["left"] = "left"
    who: str


class Changed(Value):
    type: Literal["changed"] = "changed"
    who: str
    fields: Json = {}
    used: dict[str, int] = {}
    """These are added to the tracks, so they still hold when an earlier roll is corrected."""


class SceneSet(Value):
    type: Literal["scene"] = "scene"
    fields: Json


class RollOwed(Value):
    type: Literal["incurred"] = "incurred"
    owed: Owed


class Settled(Value):
    type: Literal["settled"] = "settled"
    id: str


class Picked(Value):
    """Keeps the roll that a player has picked on their phone, or drops it."""

    type: Literal["picked"] = "picked"
    who: str
    saved: SavedForm | None


class ScreenChanged(Value):
    """Records a change in who is picked, what is about to be rolled, or what is on show."""

    type: Literal["staged"] = "staged"
    fields: Json


Event = Joined | Left | Changed | SceneSet | RollOwed | Settled | Picked | ScreenChanged
EVENT: TypeAdapter[Event] = TypeAdapter(Annotated[Event, Field(discriminator="type")])


def changes(before: State[S], after: State[S]) -> Iterator[Event]:
    """Yield the events that turn one state into the other."""
    for sheet in before.party.sheets:
        if after.party.find(sheet.id) is None:
            yield Left(who=sheet.id)
    for sheet in after.party.sheets:
        older = before.party.find(sheet.id)
        if older is None:
            yield Joined(sheet=sheet.model_dump(mode="json"))
        elif older != sheet:
            yield _changed(older, sheet)
    if fields := _differing(before.party, after.party, "sheets"):
        yield SceneSet(fields=fields)
    yield from (Settled(id=owed.id) for owed in before.owed if owed not in after.owed)
    yield from (RollOwed(owed=owed) for owed in after.owed if owed not in before.owed)
    yield from _picked(before.picks, after.picks)
    if fields := _differing(before, after, "party", "owed", "picks"):
        yield ScreenChanged(fields=fields)


def apply(state: State[S], event: Event) -> State[S]:
    party = state.party
    match event:
        case Joined(sheet=joining):
            others = (sheet for sheet in party.sheets if sheet.id != joining["id"])
            return state.replace(party=party.updated({"sheets": (*others, joining)}))
        case Left(who=who):
            return state.replace(party=party.without(who)).with_pick(who, None)
        case Picked(who=who, saved=saved):
            return state.with_pick(who, saved)
        case Changed():
            sheet = party.find(event.who)
            if sheet is None:
                return state
            for track, amount in event.used.items():
                sheet = sheet.spend(track, amount)
            return state.replace(party=party.with_sheets(sheet.updated(event.fields)))
        case SceneSet(fields=fields):
            return state.replace(party=party.updated(fields))
        case RollOwed(owed=owed):
            return state.replace(owed=tuple(sorted((*state.owed, owed), key=lambda each: each.key)))
        case Settled():
            return state.replace(owed=tuple(owed for owed in state.owed if owed.id != event.id))
        case ScreenChanged(fields=fields):
            return state.updated(fields)
        case _:
            assert_never(event)


def _picked(before: dict[str, SavedForm], after: dict[str, SavedForm]) -> Iterator[Picked]:
    for who in before | after:
        if before.get(who) == after.get(who):
            continue
        if who in before and who in after and [*after].index(who) > [*before].index(who):
            yield Picked(who=who, saved=None)  # It goes to the back of the line.
        yield Picked(who=who, saved=after.get(who))


def _changed(older: Sheet, newer: Sheet) -> Changed:
    used = {track: newer.spent(track) - older.spent(track) for track in older.used | newer.used}
    return Changed(
        who=newer.id,
        fields=_differing(older, newer, "used"),
        used={track: amount for track, amount in used.items() if amount},
    )


def _differing(older: Value, newer: Value, *ignored: str) -> Json:
    names = {name for name, value in newer if name not in ignored and value != getattr(older, name)}
    return newer.model_dump(mode="json", include=names)
