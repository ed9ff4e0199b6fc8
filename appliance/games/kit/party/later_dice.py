"""Finds the follow-ups whose dice may be thrown together with a roll's own."""

from collections.abc import Iterator

from appliance.games.kit.party.definition import GameDefinition
from appliance.games.kit.party.roll import Roll
from appliance.games.kit.party.sheet import S
from appliance.games.kit.party.state import Owed, State
from appliance.games.values import Dice


def owed_with(
    definition: GameDefinition[S], state: State[S], who: str, key: tuple[int, ...]
) -> Iterator[tuple[Owed, Roll[S]]]:
    """Yield, in order, the later rolls that one person owes because of the same move."""
    for owed in sorted(state.owed, key=lambda each: each.key):
        if owed.key[0] == key[0] and owed.key > key:
            roll = definition.parse_owed(owed)
            if roll.who == who and roll.stands(state.party):
                yield owed, roll


def dice_along(
    definition: GameDefinition[S], state: State[S], roll: Roll[S], key: tuple[int, ...]
) -> tuple[Dice, ...]:
    """Return the dice of a roll's own follow-ups, and of those that are owed beside it."""
    beside = [each for _, each in owed_with(definition, state, roll.who, key)]
    return (
        *roll.later_dice(),
        *(lot for each in beside for lot in (each.dice, *each.later_dice())),
    )
