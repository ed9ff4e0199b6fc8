"""Tells a roll's own dice from like ones of its follow-ups, when they are thrown together."""

from collections.abc import Sequence

from appliance.games.game import Ask, Purpose
from appliance.table.marks import Mark
from vision.colours.shades import ALIKE, Shade


def own_dice_first(ask: Ask, marks: Sequence[Mark]) -> tuple[Mark, ...] | None:
    """Order the dice as the game takes them, or return None if colour does not tell them apart.

    Follow-ups that are thrown together are alike, so any order serves for them.
    """
    if not ask.along or ask.purpose is not Purpose.ROLL:
        return tuple(marks)
    later: list[Mark] = []
    for lot in ask.dice:
        like = [mark for mark in marks if mark.sides == lot.sides]
        if len(like) <= lot.count or any(mark.colour is None for mark in like):
            continue
        groups = {tuple(other for other in like if _same_colour(mark, other)) for mark in like}
        own = [group for group in groups if len(group) == lot.count]
        if len(own) != 1 or sum(map(len, groups)) != len(like):
            return None
        later += [mark for mark in like if mark not in own[0]]
    return (*(mark for mark in marks if mark not in later), *later)


def _same_colour(one: Mark, other: Mark) -> bool:
    if one.colour is None or other.colour is None:
        return False
    return Shade.of(one.colour).gap(Shade.of(other.colour)) < ALIKE
