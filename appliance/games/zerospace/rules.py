"""Holds the arithmetic of the core mechanics."""

from collections.abc import Iterable
from enum import StrEnum

from appliance.games.kit.party.roll import Terms, itemised, total
from appliance.games.values import Dice

ACTION_DICE = Dice(count=2)
DAMAGE_DIE = Dice(count=1)
DEFENCE_BASE = 8
ARMOUR_BONUS = USUAL_BONUS = 3


class Harm(StrEnum):
    """Says which of the three resistances an attack meets."""

    NORMAL = "normal"
    MENTAL = "mental"
    ALTERATION = "alteration"


def adjustments(bonuses: Iterable[int] = (), penalties: Iterable[int] = ()) -> Terms:
    """Only the highest bonus counts, but every penalty does."""
    return itemised(("Highest bonus", max(bonuses, default=0)), ("Penalties", -sum(penalties)))


def ability(attribute: tuple[str, int], skill: tuple[str, int], equipment: int) -> Terms:
    """List what a character adds to an Action Value or a Defence Value."""
    usable = min(equipment, max(0, skill[1]))
    label = "Equipment" if usable == equipment else f"Equipment {equipment}, capped"
    return itemised(attribute, skill, (label, usable))


def defence_value(terms: Terms) -> int:
    return DEFENCE_BASE + total(terms)


def armour_resistance(level: int) -> int:
    return level + ARMOUR_BONUS if level else 0


def halved(points: int) -> int:
    """Halve and round down, but never from something to 0."""
    return max(1, points // 2) if points > 0 else 0


def damage_taken(points: int, resistance: int, harm: Harm) -> int:
    through = max(0, points - resistance)
    return through if harm is Harm.NORMAL else halved(through)
