"""Defines a request for dice from another program, and its limits."""

from enum import StrEnum
from typing import Annotated, Self

import pydantic

from appliance.games.game import Refusal
from appliance.games.values import MOST_DICE, Dice, Face, Kind, Origin, Value
from appliance.table.throws.throw import Throw

REQUEST_GAME = "dice-request"
"""This is the `game` of an answered request's line in the log."""
MOST_WAITING = 20
"""This is a roll for everyone in a large fight."""
MOST_ENDED = 200
"""So many answered and cancelled requests are kept, which is about an evening's rolls."""
QUIET_SECONDS = 20
"""A program that has not asked after its request for so long is said not to be listening."""
ABANDONED_SECONDS = 600
"""After so long, its request is cancelled. This outlasts a reboot of either side."""
LONGEST_NAME = 80
SIDES = (4, 6, 8, 10, 12, 20, 100)


class QueueFull(Refusal):
    pass


class KeyReused(Refusal):
    pass


def _one_line(text: str) -> str:
    return " ".join("".join(each if each.isprintable() else " " for each in text).split())


_Name = Annotated[str, pydantic.Field(max_length=LONGEST_NAME), pydantic.AfterValidator(_one_line)]


class Lot(Value):
    sides: pydantic.StrictInt
    count: Annotated[pydantic.StrictInt, pydantic.Field(ge=1, le=MOST_DICE)]
    kind: Kind | None = None

    @pydantic.field_validator("sides")
    @classmethod
    def _is_a_die(cls, sides: int) -> int:
        if sides not in SIDES:
            raise ValueError(f"expected one of {', '.join(map(str, SIDES))}")
        return sides


class Wanted(Value):
    """This is what the other program sends."""

    title: _Name
    dice: Annotated[tuple[Lot, ...], pydantic.Field(min_length=1)]
    source: _Name = "Foundry"
    who: _Name = ""

    @pydantic.model_validator(mode="after")
    def _can_be_thrown(self) -> Self:
        if not (self.title and self.source):
            raise ValueError("title and source may not be blank")
        if sum(lot.count * (2 if lot.sides == 100 else 1) for lot in self.dice) > MOST_DICE:
            raise ValueError(f"the limit is {MOST_DICE} dice a request, and a d100 is two")
        return self

    @property
    def name(self) -> str:
        return f"{self.source}: {self.title}"

    @property
    def lots(self) -> tuple[Dice, ...]:
        """Return the dice, with like lots joined."""
        counts: dict[tuple[int, Kind | None], int] = {}
        for lot in self.dice:
            counts[lot.sides, lot.kind] = counts.get((lot.sides, lot.kind), 0) + lot.count
        return tuple(Dice(count=n, sides=sides, kind=kind) for (sides, kind), n in counts.items())


class RequestState(StrEnum):
    WAITING = "waiting"
    DONE = "done"
    CANCELLED = "cancelled"


class DiceRequest(Value):
    """It is stored. Once it has left `WAITING`, it never changes."""

    version: Annotated[int, pydantic.Field(le=1)] = 1
    id: Annotated[str, pydantic.Field(pattern=r"^[0-9a-f]{16}$")]
    number: int
    """Requests are served in this order."""
    key: str
    """This is its `Idempotency-Key`."""
    wanted: Wanted
    state: RequestState = RequestState.WAITING
    thrown: Throw | None = None
    """These dice have landed for it, and wait for an answer or for more dice."""
    faces: tuple[Face, ...] = ()
    origin: Origin | None = None
