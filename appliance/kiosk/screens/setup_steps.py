"""Lists the steps of the guided set-up, which depend on the dice of the game in play."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from appliance.games.die_types import DieType, kinds_of_shape, taught_kinds
from appliance.games.values import Kind


class Task(Enum):
    WHOSE = auto()
    AIM = auto()
    EMPTY = auto()
    GAME = auto()
    COLOUR = auto()
    EMBLEM = auto()
    TEST = auto()
    LED = auto()


@dataclass(frozen=True, slots=True)
class Step:
    task: Task
    title: str
    advice: str = ""
    kind: Kind = Kind.BASE
    """A COLOUR step teaches this kind."""
    value: int = 0
    """An EMBLEM step teaches this face."""


WHOSE = Step(Task.WHOSE, "Whose dice are these?")
AIM = Step(
    Task.AIM, "Aim and focus", "Move the camera until the whole tray is in view, then tap Focus."
)
EMPTY = Step(Task.EMPTY, "Empty the tray", "Take out every die, and keep your hands clear.")
GAME = Step(Task.GAME, "Which game do you play?")
TEST = Step(Task.TEST, "A test throw", "Throw some of each. It is not booked.")
LED = Step(Task.LED, "The GM's light", "Tap each signal, and watch the LED.")


def dice_steps(types: Sequence[DieType]) -> list[Step]:
    """Return a throw for each colour, a step for each value that has an emblem, and a test."""
    kinds = taught_kinds(types)
    colours = [
        Step(Task.COLOUR, f"Throw your {kind.word} dice", _colour_advice(kinds, number), kind)
        for number, kind in enumerate(kinds)
    ]
    values = sorted({value for each in types for value in each.emblems}, reverse=True)
    emblems = [
        Step(Task.EMBLEM, f"The emblem for {value}", _emblem_advice(types, value), value=value)
        for value in values
    ]
    return [*colours, *emblems, TEST]


def listed(words: Sequence[str], joint: str = "and") -> str:
    return f"{', '.join(words[:-1])} {joint} {words[-1]}" if len(words) > 1 else "".join(words)


def _colour_advice(kinds: Sequence[Kind], number: int) -> str:
    if number:
        return f"Take the {kinds[number - 1].word} dice out first, then throw all of these."
    others = listed([kind.word for kind in kinds[1:]], "or")
    return f"Throw all of them, and no {others} dice." if others else "Throw all of them."


def _emblem_advice(types: Sequence[DieType], value: int) -> str:
    names = [
        f"{each.kind.word} die" if len(kinds_of_shape(types, each.sides)) > 1 else f"d{each.sides}"
        for each in types
        if value in each.emblems
    ]
    return (
        f"Leave just {listed([f'one {name}' for name in names])} in the tray, with the {value} up."
    )
