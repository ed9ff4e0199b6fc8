"""Are my dice fair? A chart and a verdict for each colour or taught set."""

from collections.abc import Sequence
from functools import partial

from appliance.games.values import Kind
from appliance.kiosk import paging, theme, widgets
from appliance.kiosk.box import Box
from appliance.kiosk.canvas import Canvas
from appliance.kiosk.fairness import FACES, FEWEST_THROWS, Tally, Verdict, tallies
from appliance.kiosk.navigator import Navigator
from appliance.kiosk.paging import Block
from appliance.kiosk.screens.history import Rolls
from appliance.kiosk.screens.paged import Paged
from appliance.kiosk.theme import AMBER, GAP, GREEN, MUTED, PAD, PANEL
from appliance.table.view.models import RollRecord

_MOST_ROLLS = 3000
_INKS = {
    Verdict.TOO_FEW: theme.BONE,
    Verdict.FAIR: GREEN,
    Verdict.UNEVEN: AMBER,
    Verdict.BIASED: theme.RED,
}


class FairDice(Paged):
    def __init__(self, navigator: Navigator) -> None:
        super().__init__(navigator)
        self._rolls = Rolls(navigator, _MOST_ROLLS)
        self._counted: Sequence[RollRecord] | None = None
        self._tallies: list[Tally] = []

    def draw(self, canvas: Canvas) -> None:
        if (rolls := self._rolls.get()) is not self._counted:
            self._counted, self._tallies = rolls, tallies(rolls or ())
        height = 320 if canvas.upright else (self.body(canvas).h - GAP) / 2
        blocks = [Block(height, partial(_card, canvas, tally)) for tally in self._tallies]
        nothing = "Too few throws to say: only dice that the camera has read are counted."
        empty = paging.note(canvas, "Counting…" if rolls is None else nothing, canvas.box.w)
        self.frame(canvas, "Are my dice fair?", blocks or empty)


def _card(canvas: Canvas, tally: Tally, box: Box) -> None:
    canvas.plate(box, PANEL, theme.RAISED, 12)
    box = box.inset(PAD + GAP, PAD)
    words, chart = box.cut_top(140) if canvas.upright else box.cut_left(box.w * 0.46, 2 * PAD)
    name, words = words.cut_top(24, 0)
    verdict, words = words.cut_top(38, 0)
    canvas.text(tally.name, name, theme.LABEL._replace(size=17), MUTED, brief=True)
    canvas.text(tally.verdict.value, verdict, theme.TITLE._replace(size=28), _INKS[tally.verdict])
    canvas.text(_explanation(tally), words, theme.BODY._replace(size=18, least=14), top=True)
    _chart(canvas, chart, tally)


def _explanation(tally: Tally) -> str:
    if tally.verdict is Verdict.TOO_FEW:
        return f"{tally.throws} thrown so far. A verdict needs {FEWEST_THROWS}."
    often = f"{tally.chance:.0%} of the time"
    if tally.chance < 0.01:
        often = "less than 1% of the time"
    return (
        f"{tally.throws} thrown. Fair dice are this uneven {often} (chi-squared"
        f" {tally.chi_squared:.1f}). A fair face ends in the band 19 times in 20."
    )


def _chart(canvas: Canvas, box: Box, tally: Tally) -> None:
    faces, plot = box.cut_bottom(28, 4)
    numbers, plot = plot.cut_top(20, 2)
    low, high = tally.band
    unit = plot.h / max(*tally.counts, high)
    band = Box(plot.x, plot.bottom - high * unit, plot.w, (high - low) * unit)
    canvas.plate(band, theme.mix(PANEL, GREEN, 0.18), theme.mix(PANEL, GREEN, 0.5))
    columns = zip(FACES, tally.counts, plot.columns(6), faces.columns(6), strict=True)
    for face, count, column, foot in columns:
        odd = tally.verdict is not Verdict.TOO_FEW and not low <= count <= high
        colour = AMBER if odd else theme.BONE
        canvas.plate(column.inset(column.w * 0.28, 0).cut_bottom(count * unit)[0], colour)
        above = column._replace(y=numbers.y, h=numbers.h)
        canvas.text(str(count), above, theme.SMALL, colour, "centre")
        widgets.die(canvas, foot, face, Kind.BASE)
