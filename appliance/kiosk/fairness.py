"""Are my dice fair? Counts of each face, and Pearson's chi-squared test on them."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum

from appliance.games.values import Kind, Origin
from appliance.table.view.models import Mark, RollRecord
from vision.colours.shades import name_of

FACES = range(1, 7)
FEWEST_THROWS = 60
"""Ten expected of each face; with fewer, the test says little."""

_Z_95 = 1.96


class Verdict(Enum):
    TOO_FEW = "Too few throws to say"
    FAIR = "They look fair"
    UNEVEN = "A little uneven"
    BIASED = "Probably biased"


@dataclass(frozen=True, slots=True)
class Tally:
    name: str
    counts: tuple[int, ...]

    @property
    def throws(self) -> int:
        return sum(self.counts)

    @property
    def expected(self) -> float:
        return self.throws / len(FACES)

    @property
    def band(self) -> tuple[float, float]:
        """Where a fair face's count falls 19 times in 20."""
        spread = _Z_95 * math.sqrt(self.expected * (1 - 1 / len(FACES)))
        return max(0, self.expected - spread), self.expected + spread

    @property
    def chi_squared(self) -> float:
        return sum((count - self.expected) ** 2 for count in self.counts) / self.expected

    @property
    def chance(self) -> float:
        """That fair dice would be this uneven or worse: the closed form for 5 degrees."""
        x = self.chi_squared
        tail = math.sqrt(2 * x / math.pi) * math.exp(-x / 2) * (1 + x / 3)
        return math.erfc(math.sqrt(x / 2)) + tail

    @property
    def verdict(self) -> Verdict:
        if self.throws < FEWEST_THROWS:
            return Verdict.TOO_FEW
        if self.chance >= 0.05:
            return Verdict.FAIR
        return Verdict.UNEVEN if self.chance >= 0.01 else Verdict.BIASED


def tallies(rolls: Iterable[RollRecord]) -> list[Tally]:
    """One for each taught set's kind of die, or else colour; the most thrown first."""
    seen: defaultdict[str, Counter[int]] = defaultdict(Counter)
    for roll in rolls:
        if roll.origin is not Origin.CAMERA or not roll.sure:
            continue
        for mark in roll.marks[roll.kept :]:
            if mark.value is not None and mark.sides == len(FACES):
                seen[_name(roll, mark)][mark.value] += 1
    found = (Tally(name, tuple(count[face] for face in FACES)) for name, count in seen.items())
    return sorted(found, key=lambda tally: (-tally.throws, tally.name))


def _name(roll: RollRecord, mark: Mark) -> str:
    kind = "Stress" if mark.kind is Kind.STRESS else "base"
    if roll.dice_set:
        return f"{roll.dice_set}: {kind}"
    return f"{name_of(mark.colour).capitalize()} dice" if mark.colour else f"Other {kind} dice"
