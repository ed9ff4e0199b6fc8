"""Presents one request as a game, so that its doubts, batches and typed dice are the table's."""

from collections.abc import Sequence
from typing import NoReturn

from pydantic import JsonValue

from appliance.games.die_types import BASE_AND_STRESS, DieType
from appliance.games.forms import Entries
from appliance.games.game import Ask, Character, Move, Outcome, Purpose, Refusal, Threw
from appliance.games.roles import Actor
from appliance.games.values import Dice, Face, Kind, Value
from appliance.games.views import Button, Headline, Light, Spotlight, Tone
from appliance.table.dice_request import REQUEST_GAME, DiceRequest


class Answered(Value):
    """This is both the state and its one event."""

    faces: tuple[Face, ...] = ()


class RequestGame:
    key = REQUEST_GAME

    def __init__(self, request: DiceRequest) -> None:
        self._id, self._wanted = request.id, request.wanted
        self.title = request.wanted.source
        self.die_types = _die_types(request.wanted.lots)
        # A follow-up may be thrown in any number of batches, which a small roll may not.
        self._ask = Ask(
            id=ask_id(request),
            purpose=Purpose.FOLLOW_UP,
            title=request.wanted.title,
            prompt=f"{request.wanted.name.rstrip('.')}. Throw {_in_words(request.wanted.lots)}",
            who=request.wanted.who,
            dice=request.wanted.lots,
        )

    def start(self) -> Answered:
        return Answered()

    def parse_event(self, stored: JsonValue) -> Answered:
        return Answered.model_validate(stored)

    def wants(self, state: Answered) -> Sequence[Ask]:
        return () if state.faces else (self._ask,)

    def decide(self, state: Answered, move: Move) -> Outcome[Answered]:
        if not isinstance(move, Threw):
            raise Refusal("A request takes only dice.")
        return Outcome[Answered](
            events=(Answered(faces=move.faces),),
            headline=f"{self._wanted.name} · {_faces_in_words(move.faces)}",
            who=self._wanted.who,
            facts={"request": self._id},
            subject=self._id,
            sound="good",
        )

    def apply(self, state: Answered, event: Answered) -> Answered:
        return event

    def offer(self, state: Answered, action: str, entries: Entries, actor: Actor) -> NoReturn:
        raise Refusal("A request takes only dice.")

    def allows(self, state: Answered, button: Button, actor: Actor) -> bool:
        return False

    def page(self, state: Answered, path: str, actor: Actor) -> NoReturn:
        raise Refusal("A request has no pages.")

    def spotlight(self, state: Answered, actor: Actor) -> Spotlight:
        """The other program has the rules, so no total or count of successes is shown."""
        wanted = self._wanted
        if not state.faces:
            return Spotlight(who=wanted.who, doing=wanted.name, is_pool=True)
        sent = Headline(text="Sent", detail=_faces_in_words(state.faces), tone=Tone.GOOD)
        return Spotlight(subject=self._id, who=wanted.who, doing=wanted.name, headline=sent)

    def characters(self, state: Answered) -> Sequence[Character]:
        return ()

    def light(self, state: Answered) -> Light:
        return Light.OFF


def ask_id(request: DiceRequest) -> str:
    return f"request-{request.id}"


def _in_words(lots: Sequence[Dice]) -> str:
    """Return words such as "5 base and 2 Stress" or "1 d20, 2 d8 and 3 d6"."""
    *others, last = (_lot_in_words(lot) for lot in lots)
    return f"{', '.join(others)} and {last}" if others else last


def _lot_in_words(lot: Dice) -> str:
    if lot.kind is None:
        return f"{lot.count} d{lot.sides}"
    return f"{lot.count} {lot.kind.word}" + ("" if lot.sides == 6 else f" d{lot.sides}")


def _faces_in_words(faces: Sequence[Face]) -> str:
    """Return words such as "6 3 2" or "base 6 3, Stress 1"."""
    several_shapes = len({face.sides for face in faces}) > 1
    several_kinds = any(face.kind is not Kind.BASE for face in faces)
    groups: dict[str, list[str]] = {}
    for face in sorted(faces, key=lambda each: ([*Kind].index(each.kind), -each.value)):
        kind = f"{face.kind.word} " if several_kinds else ""
        shape = f"d{face.sides}: " if several_shapes else ""
        groups.setdefault(kind + shape, []).append(str(face.value))
    return ", ".join(name + " ".join(values) for name, values in groups.items())


def _die_types(lots: Sequence[Dice]) -> tuple[DieType, ...]:
    types = [DieType(kind=lot.kind or Kind.BASE, sides=lot.sides) for lot in lots]
    if any(lot.kind for lot in lots if lot.sides == 6) and all(
        each in BASE_AND_STRESS for each in types if each.sides == 6
    ):
        types = [*BASE_AND_STRESS, *types]
    return tuple(dict.fromkeys(types))
