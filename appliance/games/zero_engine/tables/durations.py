"""Parses the tables' amounts and lengths of time, such as `2d6`, `d6 shifts` and `scene`."""

import re
from typing import Annotated, Literal, get_args

from pydantic import BeforeValidator

from appliance.games.kit.digital_dice import Roller
from appliance.games.values import Value

STRETCH = 10
HOUR = 60
SHIFT = 6 * HOUR
DAY = 4 * SHIFT
WEEK = 7 * DAY

Occasion = Literal["scene", "rest", "next roll", "next turn", "session", "first aid"]

_MINUTES = {"stretch": STRETCH, "hour": HOUR, "shift": SHIFT, "day": DAY}
_OCCASIONS: tuple[Occasion, ...] = get_args(Occasion)
_ENDLESS = ("until cleared", "therapy", "never")
_AMOUNT = r"[0-9]{1,2}|[1-9]?d[36]"
_SPAN = re.compile(rf"({_AMOUNT}) (round|stretch|hour|shift|day)(?:e?s)?")


def _amount(written: object) -> str:
    text = str(written).strip().lower()
    if not re.fullmatch(_AMOUNT, text):
        raise ValueError(f"“{written}” is not an amount such as 2, “d3” or “2d6”")
    return text


def _span(written: object) -> str:
    text = " ".join(str(written).lower().split()).replace("1 scene", "scene")
    if text not in (*_OCCASIONS, *_ENDLESS) and not _SPAN.fullmatch(text):
        raise ValueError(f"“{written}” is not a time such as “scene”, “1 shift” or “d6 rounds”")
    return text


Amount = Annotated[str, BeforeValidator(_amount)]
Span = Annotated[str, BeforeValidator(_span)]


def every(span: Span) -> str:
    """Word a period, as in `every shift` or `every 2 rounds`."""
    return f"every {'10 minutes' if span == '1 stretch' else span.removeprefix('1 ')}"


def dice_in(amount: Amount) -> int:
    count, d, _ = amount.partition("d")
    return int(count or 1) if d else 0


def total(amount: Amount, thrown: tuple[int, ...]) -> int:
    """Total an amount from its d6. A d3 is a d6 halved, rounded up."""
    if not dice_in(amount):
        return int(amount)
    return sum((face + 1) // 2 if amount.endswith("3") else face for face in thrown)


def rolled(amount: Amount, dice: Roller) -> int:
    return total(amount, tuple(dice.die() for _ in range(dice_in(amount))))


class Until(Value):
    """Says when something ends. With nothing set, it lasts until it is cleared by hand."""

    occasion: Occasion | None = None
    minute: int | None = None
    round: int | None = None
    turn: str | None = None
    """With `round`, it ends on this combatant's turn, on which it began."""

    @property
    def in_rounds(self) -> bool:
        return self.round is not None or self.occasion == "next turn"


def until(span: Span, dice: Roller, *, minute: int, round_: int, turn: str | None) -> Until:
    """Return the end of a span that begins now."""
    counted = _SPAN.fullmatch(span)
    if counted is None:
        return Until(occasion=next((each for each in _OCCASIONS if each == span), None))
    count, unit = rolled(counted[1], dice), counted[2]
    if unit == "round":
        return Until(round=round_ + count, turn=turn)
    return Until(minute=minute + count * _MINUTES[unit])
