"""Are my dice fair? A chart and a verdict for each colour or taught set."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Enum
from functools import partial

from appliance.games.values import Kind, Origin
from appliance.kiosk.components import paging, widgets
from appliance.kiosk.components.paging import Block
from appliance.kiosk.drawing import theme
from appliance.kiosk.drawing.box import Box
from appliance.kiosk.drawing.canvas import Canvas
from appliance.kiosk.drawing.theme import AMBER, GAP, GREEN, MUTED, PAD, PANEL
from appliance.kiosk.navigator import Navigator
from appliance.kiosk.screens.history import Rolls
from appliance.kiosk.screens.paged import PagedScreen
from appliance.table.history.roll_record import RollRecord
from appliance.table.marks import Mark
from vision.colours.shades import name_of

FACES = range(1, 7)
FEWEST_THROWS = 60
"""Ten expected of each face; with fewer, the test says little."""

_Z_95 = 1.96


class Fairness(Enum):
    TOO_FEW = "Too few throws to say"
    FAIR = "They look fair"
    UNEVEN = "A little uneven"
    BIASED = "Probably biased"


@dataclass(frozen=True, slots=True)
class FaceCounts:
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
    def fairness(self) -> Fairness:
        if self.throws < FEWEST_THROWS:
            return Fairness.TOO_FEW
        if self.chance >= 0.05:
            return Fairness.FAIR
        return Fairness.UNEVEN if self.chance >= 0.01 else Fairness.BIASED


def count_faces(rolls: Iterable[RollRecord]) -> list[FaceCounts]:
    """One for each taught set's kind of die, or else colour; the most thrown first."""
    seen: defaultdict[str, Counter[int]] = defaultdict(Counter)
    for roll in rolls:
        if roll.origin is not Origin.CAMERA or not roll.sure:
            continue
        for mark in roll.marks[roll.kept :]:
            if mark.value is not None and mark.sides == len(FACES):
                seen[_name(roll, mark)][mark.value] += 1
    found = (FaceCounts(name, tuple(count[face] for face in FACES)) for name, count in seen.items())
    return sorted(found, key=lambda tally: (-tally.throws, tally.name))


def _name(roll: RollRecord, mark: Mark) -> str:
    kind = "Stress" if mark.kind is Kind.STRESS else "base"
    if roll.dice_set:
        return f"{roll.dice_set}: {kind}"
    return f"{name_of(mark.colour).capitalize()} dice" if mark.colour else f"Other {kind} dice"


_MOST_ROLLS = 3000
_INKS = {
    Fairness.TOO_FEW: theme.BONE,
    Fairness.FAIR: GREEN,
    Fairness.UNEVEN: AMBER,
    Fairness.BIASED: theme.RED,
}


class FairDice(PagedScreen):
    def __init__(self, navigator: Navigator) -> None:
        super().__init__(navigator)
        self._rolls = Rolls(navigator, _MOST_ROLLS)
        self._counted: Sequence[RollRecord] | None = None
        self._tallies: list[FaceCounts] = []

    def draw(self, canvas: Canvas) -> None:
        if (rolls := self._rolls.get()) is not self._counted:
            self._counted, self._tallies = rolls, count_faces(rolls or ())
        height = 320 if canvas.upright else (self.body(canvas).h - GAP) / 2
        blocks = [Block(height, partial(_card, canvas, tally)) for tally in self._tallies]
        nothing = "Too few throws to say: only dice that the camera has read are counted."
        empty = paging.note(canvas, "Counting…" if rolls is None else nothing, canvas.box.w)
        self.frame(canvas, "Are my dice fair?", blocks or empty)


def _card(canvas: Canvas, tally: FaceCounts, box: Box) -> None:
    canvas.plate(box, PANEL, theme.RAISED, 12)
    box = box.inset(PAD + GAP, PAD)
    words, chart = box.cut_top(140) if canvas.upright else box.cut_left(box.w * 0.46, 2 * PAD)
    name, words = words.cut_top(24, 0)
    fairness, words = words.cut_top(38, 0)
    canvas.text(tally.name, name, theme.LABEL._replace(size=17), MUTED, brief=True)
    canvas.text(
        tally.fairness.value, fairness, theme.TITLE._replace(size=28), _INKS[tally.fairness]
    )
    canvas.text(_explanation(tally), words, theme.BODY._replace(size=18, least=14), top=True)
    _chart(canvas, chart, tally)


def _explanation(tally: FaceCounts) -> str:
    if tally.fairness is Fairness.TOO_FEW:
        return f"{tally.throws} thrown so far. A verdict needs {FEWEST_THROWS}."
    often = f"{tally.chance:.0%} of the time"
    if tally.chance < 0.01:
        often = "less than 1% of the time"
    return (
        f"{tally.throws} thrown. Fair dice are this uneven {often} (chi-squared"
        f" {tally.chi_squared:.1f}). A fair face ends in the band 19 times in 20."
    )


def _chart(canvas: Canvas, box: Box, tally: FaceCounts) -> None:
    faces, plot = box.cut_bottom(28, 4)
    numbers, plot = plot.cut_top(20, 2)
    low, high = tally.band
    unit = plot.h / max(*tally.counts, high)
    band = Box(plot.x, plot.bottom - high * unit, plot.w, (high - low) * unit)
    canvas.plate(band, theme.mix(PANEL, GREEN, 0.18), theme.mix(PANEL, GREEN, 0.5))
    columns = zip(FACES, tally.counts, plot.columns(6), faces.columns(6), strict=True)
    for face, count, column, foot in columns:
        odd = tally.fairness is not Fairness.TOO_FEW and not low <= count <= high
        colour = AMBER if odd else theme.BONE
        canvas.plate(column.inset(column.w * 0.28, 0).cut_bottom(count * unit)[0], colour)
        above = column._replace(y=numbers.y, h=numbers.h)
        canvas.text(str(count), above, theme.SMALL, colour, "centre")
        widgets.die(canvas, foot, face, Kind.BASE)
