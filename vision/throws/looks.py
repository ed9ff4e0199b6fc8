"""Several looks at a die that lies still: when a later one may settle an earlier doubt."""

from dataclasses import dataclass, replace
from typing import Self

from vision.dice import Die, Doubt, Reading
from vision.throws.fates import distance
from vision.throws.sightings import Fate, Tracked

# These are facts about how the die lies. While it has not moved, one clean look may be a fluke.
_STUBBORN = {Doubt.COCKED, Doubt.STACKED, Doubt.UNKNOWN_FACE, Doubt.LESSONS_DISAGREE}
_SAME_DIE = 0.4  # widths


@dataclass(frozen=True, slots=True)
class Known:
    """A die in the tray, and what it is taken to show."""

    id: int
    die: Die
    fate: Fate
    rival: Die | None = None
    """A sure reading of a doubted die, waiting for the next look to bear it out."""
    missed: int = 0
    """How many looks running have found no die there."""

    def tracked(self) -> Tracked:
        return Tracked(self.id, self.die, self.fate)

    def seen_again(self, seen: Die | None) -> Self:
        """After another look at the unmoved die. What was sure never changes."""
        if seen is None:
            return replace(self, rival=None, missed=self.missed + 1)
        if self.die.sure or not seen.sure:
            return replace(self, die=moved_to(self.die, seen), rival=None, missed=0)
        bears_out = self.die.doubt not in _STUBBORN and self.die.value in (None, seen.value)
        if bears_out or (self.rival is not None and _agree(self.rival, seen)):
            return replace(self, die=seen, rival=None, missed=0)
        return replace(self, rival=seen, missed=0)

    def sorted_as_in(self, reading: Reading) -> Self:
        """While colours were in question, its kind was only a guess."""
        seen = next((die for die in reading.dice if distance(self.die, die) < _SAME_DIE), None)
        doubt = self.die.doubt or (seen.doubt if seen else Doubt.COLOUR)
        return replace(self, die=replace(self.die, kind=(seen or self.die).kind, doubt=doubt))


def moved_to(die: Die, place: Die) -> Die:
    return replace(die, x=place.x, y=place.y)


def _agree(one: Die, other: Die) -> bool:
    return (one.value, one.kind) == (other.value, other.kind)
