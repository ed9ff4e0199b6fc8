"""The spotlight: one huge figure, and what belongs with it."""

from collections.abc import Sequence

from appliance.games.views import Spotlight, Stat, Term, Tone
from appliance.kiosk import paging, theme, widgets
from appliance.kiosk.box import Box, fitting
from appliance.kiosk.canvas import Canvas
from appliance.kiosk.paging import Block
from appliance.kiosk.screens.paged import Paged
from appliance.kiosk.theme import AMBER, GAP, INK, MUTED, PAD
from appliance.table.view import TableView

_BESIDE_FIGURE = 128
_WHO_HEIGHT = 46


def panel(canvas: Canvas, box: Box, view: TableView) -> None:
    """Text here may be cut short, as a tap on the panel opens `Details`."""
    spot = view.spotlight
    plain = spot.tone is Tone.PLAIN or not spot.figure
    edge = theme.EDGE if plain else theme.mix(theme.PANEL, INK[spot.tone], 0.6)
    canvas.plate(box, theme.PANEL, edge, 14)
    box = box.inset(PAD + 4, GAP)
    if spot.who or spot.doing:
        who, box = box.cut_top(_WHO_HEIGHT, 4)
        _who(canvas, who, spot)
        canvas.plate(box._replace(h=1), theme.RAISED)
    if spot.figure:
        tall = figure_height(canvas) + 16
        notes = spot.consequences or spot.terms
        main, box = box.cut_top(tall if notes else box.h, 0)
        _figure(canvas, main, spot)
        if spot.consequences:
            canvas.text(" · ".join(spot.consequences), box, theme.BODY, brief=True)
        elif spot.terms:
            canvas.text(_sum(spot.terms), box, theme.SMALL, MUTED, brief=True)
    elif spot.terms or spot.consequences or spot.odds:
        _before_the_throw(canvas, box.inset(0, GAP), spot)
    else:
        _standby(canvas, box, view)


def figure_height(canvas: Canvas) -> float:
    """A third of the screen, and a little over for rounding."""
    return min(canvas.whole.h / 3 + 2, 200)


def _figure(canvas: Canvas, box: Box, spot: Spotlight) -> None:
    size = round(figure_height(canvas) / theme.CAP_HEIGHT)
    style = theme.Style(theme.DISPLAY, size, 30, capitals=True, leading=theme.CAP_HEIGHT + 0.02)
    wide = min(max(canvas.width_of(spot.figure, style), 130), box.w - _BESIDE_FIGURE - PAD)
    figure, side = box.cut_left(wide, PAD)
    if " " in spot.figure:
        style = style._replace(leading=1.0)
    canvas.text(spot.figure, figure, style, INK[spot.tone], "centre")
    side = Box.around(side.centre, side.w, min(side.h, figure_height(canvas) + 12))
    caption = theme.TITLE._replace(size=28, least=14)
    room = 34 if canvas.width_of(spot.caption, caption) < 1.5 * side.w else 48
    words, side = side.cut_top(room if spot.stats else side.h, 2)
    canvas.text(spot.caption, words, caption, INK[spot.tone], brief=True)
    _lesser_figures(canvas, side, spot.stats)


def _lesser_figures(canvas: Canvas, box: Box, stats: Sequence[Stat]) -> None:
    across = 2 if box.w > 200 and len(stats) > 1 else 1
    shown = stats[: across * fitting(box.h, 36)]
    if not shown:
        return
    rows = -(-len(shown) // across)
    cells = box.cut_bottom(min(box.h, rows * 84))[0].grid(len(shown), across)
    for cell, stat in zip(cells, shown, strict=True):
        label, number = cell.cut_top(20 if cell.h > 60 else 16, 0)
        style = theme.LABEL._replace(size=17)
        canvas.text(stat.label, label, style, MUTED, brief=True)
        canvas.text(widgets.reading_of(stat), number, theme.NUMBER, INK[stat.tone], brief=True)


def _who(canvas: Canvas, box: Box, spot: Spotlight) -> None:
    for stat in reversed(spot.who_stats[:3]):
        wide = widgets.stat_width(canvas, stat)
        if box.w - wide > 130:
            cell, box = box.cut_right(wide, PAD)
            widgets.stat(canvas, cell._replace(h=42), stat)
    if spot.who and spot.doing:
        doing, box = box.cut_bottom(19, 0)
        canvas.text(spot.doing, doing, theme.SMALL, MUTED, brief=True)
    canvas.text(spot.who or spot.doing, box, theme.TITLE, brief=True)


def _before_the_throw(canvas: Canvas, box: Box, spot: Spotlight) -> None:
    if spot.odds:
        odds, box = box.cut_bottom(44)
        for cell, stat in zip(odds.columns(len(spot.odds[:2])), spot.odds, strict=False):
            widgets.stat(canvas, cell, stat)
    blocks = [*_terms(canvas, spot.terms, box.w), *_consequences(canvas, spot, box.w)]
    paging.stack(paging.deal(blocks, box.h)[0], box)


def _standby(canvas: Canvas, box: Box, view: TableView) -> None:
    word, box = Box.around(box.centre, box.w, 136).cut_top(76)
    canvas.text(view.spotlight.caption or "Ready", word, theme.HEADLINE, AMBER, "centre")
    game, campaign = box.rows(2, 0)
    canvas.text(view.game, game, theme.TITLE._replace(size=20), theme.BONE, "centre", brief=True)
    canvas.text(view.campaign, campaign, theme.SMALL, MUTED, "centre", brief=True)


def _amount(term: Term) -> str:
    return f"{term.amount:+}".replace("-", "−")


def _sum(terms: Sequence[Term]) -> str:
    return " · ".join(f"{term.label} {_amount(term)}" for term in terms)


def _terms(canvas: Canvas, terms: Sequence[Term], width: float) -> list[Block]:
    def draw(box: Box, term: Term) -> None:
        amount, label = box.cut_left(46, PAD)
        colour = theme.RED if term.amount < 0 else AMBER
        canvas.text(_amount(term), amount, theme.VALUE._replace(size=20), colour, "right")
        canvas.text(term.label, label, theme.BODY, brief=True)

    return paging.tiles(terms, fitting(width, 340), lambda _: 23, draw)


def _consequences(canvas: Canvas, spot: Spotlight, width: float) -> list[Block]:
    return [block for line in spot.consequences for block in paging.prose(canvas, line, width)]


def stat_tiles(canvas: Canvas, stats: Sequence[Stat], width: float) -> list[Block]:
    def draw(box: Box, stat: Stat) -> None:
        canvas.plate(box, theme.PANEL)
        widgets.stat(canvas, box.inset(PAD, 5), stat)

    if not stats:
        return []
    widest = max(widgets.stat_width(canvas, stat) for stat in stats) + 2 * PAD
    across = min(fitting(width, widest), max(len(stats), fitting(width, 180)))
    return paging.tiles(stats, across, lambda _: 54, draw)


class Details(Paged):
    """The whole spotlight: every figure, the itemised sum and the odds."""

    def draw(self, canvas: Canvas) -> None:
        view, width = self.desk.view, canvas.box.w
        spot = view.spotlight
        heading = "\n".join(filter(None, [spot.who, spot.doing, view.taken_as]))
        figure = [Stat(label=spot.caption, value=spot.figure, tone=spot.tone)] * bool(spot.figure)
        blocks = paging.prose(canvas, heading, width)
        blocks += stat_tiles(canvas, [*figure, *spot.stats, *spot.who_stats], width)
        for title, part in (
            ("Odds", stat_tiles(canvas, spot.odds, width)),
            ("What follows", _consequences(canvas, spot, width)),
            ("The sum", _terms(canvas, spot.terms, width)),
            ("Next", paging.prose(canvas, view.next_throw, width)),
        ):
            if part:
                blocks += paging.title(canvas, title) + part
        self.frame(canvas, "Details and odds", blocks)
