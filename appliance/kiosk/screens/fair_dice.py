"""Shows "Are my dice fair?": each face's count, and Pearson's chi-squared test on the counts."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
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
from appliance.kiosk.screens.history import RollLoader
from appliance.kiosk.screens.paged import PagedScreen
from appliance.table.history.roll_record import RollRecord
from appliance.table.marks import Mark
from vision.colours.shades import name_of
from vision.dice import FACES, numeral

_FEWEST_OF_A_FACE = 10  # The test says little unless this many of each face are expected.
_MOST_DRAWN_FACES = 8  # With more columns, each has room for only its numeral.
_MOST_COUNTED_FACES = 12  # With more columns, a count does not fit above each.
_UNEVEN_P, _BIASED_P = 0.05, 0.01  # These are the customary significance levels.
_Z_95 = 1.96  # 95% of a normal distribution lies within this many standard deviations.
_MOST_ROLLS = 3000  # This bounds the time spent reading a long campaign.
_NUMERAL = theme.SMALL._replace(size=15, least=12)


class Fairness(Enum):
    TOO_FEW = "Too few throws to say"
    FAIR = "They look fair"
    UNEVEN = "A little uneven"
    BIASED = "Probably biased"


@dataclass(frozen=True, slots=True)
class FaceCounts:
    name: str
    counts: tuple[int, ...]
    sides: int = 6

    @property
    def throws(self) -> int:
        return sum(self.counts)

    @property
    def fewest_throws(self) -> int:
        return _FEWEST_OF_A_FACE * len(self.counts)

    @property
    def expected(self) -> float:
        return self.throws / len(self.counts)

    @property
    def band(self) -> tuple[float, float]:
        """Return the range in which a fair face's count falls 19 times in 20."""
        spread = _Z_95 * math.sqrt(self.expected * (1 - 1 / len(self.counts)))
        return max(0, self.expected - spread), self.expected + spread

    @property
    def chi_squared(self) -> float:
        return sum((count - self.expected) ** 2 for count in self.counts) / self.expected

    @property
    def p_value(self) -> float:
        """Return the p-value, by the closed form for odd degrees of freedom, as every die has."""
        x = self.chi_squared
        tail, term = math.erfc(math.sqrt(x / 2)), math.sqrt(2 * x / math.pi) * math.exp(-x / 2)
        for odd in range(3, len(self.counts), 2):
            tail += term
            term *= x / odd
        return tail

    @property
    def fairness(self) -> Fairness:
        if self.throws < self.fewest_throws:
            return Fairness.TOO_FEW
        if self.p_value >= _UNEVEN_P:
            return Fairness.FAIR
        return Fairness.UNEVEN if self.p_value >= _BIASED_P else Fairness.BIASED


def count_faces(rolls: Iterable[RollRecord]) -> list[FaceCounts]:
    """Count faces for each taught set's kind of d6, or else for each colour and shape of die.

    The most thrown is first.
    """
    seen: defaultdict[tuple[str, int], Counter[int | None]] = defaultdict(Counter)
    for roll in rolls:
        for mark in _read_by_camera(roll):
            if mark.value in FACES.get(mark.sides, ()) and not mark.is_whole_d100:
                seen[_name(roll, mark), mark.sides][mark.value] += 1
    found = (
        FaceCounts(name, tuple(count[face] for face in FACES[sides]), sides)
        for (name, sides), count in seen.items()
    )
    return sorted(found, key=lambda faces: (-faces.throws, faces.name))


def _read_by_camera(roll: RollRecord) -> Iterator[Mark]:
    if roll.origin is Origin.CAMERA and roll.sure:
        yield from roll.marks[roll.kept :]
    for follow_up in roll.follow_ups:
        if follow_up.origin is Origin.CAMERA and follow_up.sure:
            # A follow-up takes a d6 of any colour, so its kind is not known.
            yield from (mark for mark in follow_up.marks if mark.sides != 6)


def _name(roll: RollRecord, mark: Mark) -> str:
    kind = mark.kind.word
    if mark.sides != 6:
        colour = f"{name_of(mark.colour).capitalize()} " if mark.colour else ""
        return colour + mark.shape_name
    if roll.dice_set:
        return f"{roll.dice_set}: {kind}"
    return f"{name_of(mark.colour).capitalize()} dice" if mark.colour else f"Other {kind} dice"


_INKS = {
    Fairness.TOO_FEW: theme.BONE,
    Fairness.FAIR: GREEN,
    Fairness.UNEVEN: AMBER,
    Fairness.BIASED: theme.RED,
}


class FairDice(PagedScreen):
    def __init__(self, navigator: Navigator) -> None:
        super().__init__(navigator)
        self._rolls = RollLoader(navigator, _MOST_ROLLS)
        self._counted: Sequence[RollRecord] | None = None
        self._face_counts: list[FaceCounts] = []

    def draw(self, canvas: Canvas) -> None:
        if (rolls := self._rolls.get()) is not self._counted:
            self._counted, self._face_counts = rolls, count_faces(rolls or ())
        height = 320 if canvas.upright else (self.body(canvas).h - GAP) / 2
        blocks = [Block(height, partial(_card, canvas, faces)) for faces in self._face_counts]
        nothing = "Too few throws to say: only dice that the camera has read are counted."
        empty = paging.note(canvas, "Counting…" if rolls is None else nothing, canvas.box.w)
        self.frame(canvas, "Are my dice fair?", blocks or empty)


def _card(canvas: Canvas, faces: FaceCounts, box: Box) -> None:
    canvas.plate(box, PANEL, theme.RAISED, 12)
    box = box.inset(PAD + GAP, PAD)
    words, chart = box.cut_top(140) if canvas.upright else box.cut_left(box.w * 0.46, 2 * PAD)
    name, words = words.cut_top(24, 0)
    verdict, words = words.cut_top(38, 0)
    canvas.text(faces.name, name, theme.LABEL._replace(size=17), MUTED, may_cut=True)
    canvas.text(faces.fairness.value, verdict, theme.TITLE._replace(size=28), _INKS[faces.fairness])
    canvas.text(_explanation(faces), words, theme.BODY._replace(size=18, least=14), top=True)
    _chart(canvas, chart, faces)


def _explanation(faces: FaceCounts) -> str:
    if faces.fairness is Fairness.TOO_FEW:
        return f"{faces.throws} thrown so far. A verdict needs {faces.fewest_throws}."
    often = f"{faces.p_value:.0%} of the time"
    if faces.p_value < _BIASED_P:
        often = "less than 1% of the time"
    return (
        f"{faces.throws} thrown. Fair dice are this uneven {often} (chi-squared"
        f" {faces.chi_squared:.1f}). A fair face ends in the band 19 times in 20."
    )


def _chart(canvas: Canvas, box: Box, faces: FaceCounts) -> None:
    feet, plot = box.cut_bottom(28, 4)
    numbers, plot = plot.cut_top(20, 2)
    low, high = faces.band
    unit = plot.h / max(*faces.counts, high)
    band = Box(plot.x, plot.bottom - high * unit, plot.w, (high - low) * unit)
    canvas.plate(band, theme.mix(PANEL, GREEN, 0.18), theme.mix(PANEL, GREEN, 0.5))
    values = FACES[faces.sides]
    gap = GAP if len(values) <= _MOST_DRAWN_FACES else 0
    cells = plot.columns(len(values), gap), feet.columns(len(values), gap)
    columns = zip(values, faces.counts, *cells, strict=True)
    for face, count, column, foot in columns:
        odd = faces.fairness is not Fairness.TOO_FEW and not low <= count <= high
        colour = AMBER if odd else theme.BONE
        canvas.plate(column.inset(column.w * 0.28, 0).cut_bottom(count * unit)[0], colour)
        above = column._replace(y=numbers.y, h=numbers.h)
        if len(values) <= _MOST_COUNTED_FACES:
            canvas.text(str(count), above, theme.SMALL, colour, "centre")
        if len(values) <= _MOST_DRAWN_FACES:
            widgets.die(canvas, foot, face, Kind.BASE, faces.sides)
        else:
            canvas.text(numeral(faces.sides, face), foot, _NUMERAL, MUTED, "centre")
