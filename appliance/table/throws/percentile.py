"""Makes one d100 of a tens die and a d10, or of two d10."""

from collections.abc import Sequence

from appliance.games.game import Ask
from appliance.games.values import PERCENTILE, Face
from appliance.table.marks import Mark, faces_of
from vision.colours.shades import Shade


def faces_for(ask: Ask, marks: Sequence[Mark]) -> tuple[Face, ...]:
    """Return the faces as the game takes them. Each tens die has the d10 most like it in colour."""
    if not _wanted(ask, PERCENTILE):
        return faces_of(marks)
    dice = with_tens_chosen(ask, [mark for mark in marks if mark.value is not None])
    for tens in [mark for mark in dice if mark.tens]:
        if units := _plain_d10s(dice):
            partner = min(units, key=lambda mark: _colour_gap(tens, mark))
            whole = tens.replace(sides=PERCENTILE, value=reading(tens, partner), tens=False)
            dice = [whole if mark is tens else mark for mark in dice if mark is not partner]
    return faces_of(dice)


def reading(tens: Mark, units: Mark) -> int:
    """A d10's 10 is its 0, and 00 with 0 is 100."""
    value = tens.value or 0
    high = value if tens.sides == PERCENTILE else value % 10 * 10
    return high + (units.value or 0) % 10 or PERCENTILE


def either_way_round(ask: Ask, marks: Sequence[Mark]) -> tuple[Mark, ...]:
    """Return the two d10 of a d100, if it matters which of them is the tens."""
    pair = _plain_d10s(marks)
    differ = len(pair) == 2 and pair[0].value != pair[1].value
    return tuple(pair) if differ and _tens_lacking(ask, marks) else ()


def with_tens_chosen(ask: Ask, marks: Sequence[Mark], chosen: int | None = None) -> list[Mark]:
    """Let d10s stand in for tens dice that are lacking: the chosen one, or every other one."""
    d10s = sorted(_plain_d10s(marks), key=lambda mark: mark.id != chosen)
    tens = {mark.id for mark in d10s[::2][: _tens_lacking(ask, marks)]}
    return [mark.replace(tens=True) if mark.id in tens else mark for mark in marks]


def has_half_a_d100(ask: Ask, marks: Sequence[Mark]) -> bool:
    halves = sum(mark.tens or mark.sides == 10 for mark in marks) - _wanted(ask, 10)
    return bool(_wanted(ask, PERCENTILE)) and halves > 0 and halves % 2 == 1


def _tens_lacking(ask: Ask, marks: Sequence[Mark]) -> int:
    spare = len(_plain_d10s(marks)) - _wanted(ask, 10) - sum(mark.tens for mark in marks)
    return max(0, min(spare // 2, _wanted(ask, PERCENTILE)))


def _wanted(ask: Ask, sides: int) -> int:
    return sum(lot.count for lot in (*ask.dice, *ask.along) if lot.sides == sides)


def _plain_d10s(marks: Sequence[Mark]) -> list[Mark]:
    return [mark for mark in marks if mark.sides == 10 and not mark.tens]


def _colour_gap(one: Mark, other: Mark) -> float:
    if one.colour is None or other.colour is None:
        return 0.0
    return Shade.of(one.colour).gap(Shade.of(other.colour))
