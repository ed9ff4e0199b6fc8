"""Holds the part of the table that gives a throw its meaning."""

from dataclasses import dataclass

from appliance.games.die_types import DieType, die_types_of
from appliance.games.game import Ask
from appliance.games.values import MOST_DICE
from appliance.table.history.moves import History
from appliance.table.throws.counting import is_exactly, size
from appliance.table.throws.pushes import Push
from appliance.table.throws.throw import Throw
from vision.dice import Rgb
from vision.lessons import DiceSet, Lessons


@dataclass(frozen=True, slots=True)
class Context:
    history: History
    expecting: str | None
    """This is the id of the ask that was tapped, if one was."""
    lessons: Lessons
    stress: Rgb | None

    @property
    def most_dice(self) -> int:
        """Return the limit for the next throw. A push of the largest roll may ask for more."""
        again = self.history.again
        return max(MOST_DICE, size(again.dice) if again else 0)

    @property
    def die_types(self) -> tuple[DieType, ...]:
        return die_types_of(self.history.game)

    def was_chosen(self, ask: Ask, throw: Throw) -> bool:
        """Return whether a person has said that the throw answers this ask."""
        return ask.id in (throw.meant, self.expecting)

    def as_push(self, throw: Throw) -> Push | None:
        """Compare a throw with the open roll, if that can be pushed."""
        roll, again = self.history.last_roll, self.history.again
        if roll is None or again is None:
            return None
        if again.keep:  # Only locked dice can show that a larger throw is the same roll.
            again = self.history.alternative_to(again, lambda ask: is_exactly(ask.dice, throw.dice))
        return Push.of(roll, again, throw)

    def set_of(self, throw: Throw) -> DiceSet | None:
        return next((each for each in self.lessons.sets if each.name == throw.dice_set), None)
