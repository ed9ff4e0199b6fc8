"""Draws the spotlight: the roll's result as one large figure, and its details."""

from collections.abc import Sequence

from appliance.games.game import Ask
from appliance.games.views import Headline, Spotlight, Stat, Term, Tone
from appliance.kiosk.components import dice_view, paging, widgets
from appliance.kiosk.components.paging import Block
from appliance.kiosk.drawing import theme
from appliance.kiosk.drawing.box import Box, count_fitting
from appliance.kiosk.drawing.canvas import Canvas
from appliance.kiosk.drawing.theme import AMBER, GAP, INK, MUTED, PAD
from appliance.kiosk.screens.paged import PagedScreen
from appliance.table.view import TableView

_BESIDE_FIGURE = 120
_TALLEST_FIGURE = 196
_WHO_HEIGHT = 46
_DETAIL = theme.LEAD._replace(size=28)
_POOL = theme.NUMBER._replace(size=60)


def shows_pool(view: TableView) -> bool:
    spot = view.spotlight
    return bool(spot.terms or spot.caption.endswith("to throw")) and not (
        view.marks or spot.headline
    )


def panel(canvas: Canvas, box: Box, view: TableView) -> None:
    """Draw the result panel. Its text may be cut short, as a tap on it opens `Details`."""
    spot = view.spotlight
    tone = spot.headline.tone if spot.headline else spot.tone
    plain = tone is Tone.PLAIN or not (spot.figure or spot.headline)
    edge = theme.EDGE if plain else theme.mix(theme.PANEL, INK[tone], 0.6)
    canvas.plate(box, theme.PANEL, edge, 14)
    box = box.inset(PAD + 4, GAP)
    if spot.who or spot.doing:
        who, box = box.cut_top(_WHO_HEIGHT, 4)
        _who(canvas, who, spot)
        canvas.plate(Box(box.x, box.y - 2, box.w, 1), theme.RAISED)
    if spot.headline:
        _headline(canvas, box, spot, spot.headline)
    elif shows_pool(view):
        _pool(canvas, box.inset(0, 4), spot, view.expected)
    elif spot.figure:
        _result(canvas, box, spot)
    elif spot.consequences:
        canvas.text("\n".join(spot.consequences), box.inset(0, GAP), theme.LEAD, may_cut=True)
    else:
        _standby(canvas, box, view)


def _headline(canvas: Canvas, box: Box, spot: Spotlight, headline: Headline) -> None:
    """Draw what happened as large as fits, over one line of the figures behind it."""
    foot, box = box.cut_bottom(24, 0)
    counts = (f"{stat.label} {stat.value}" for stat in spot.stats[:1] if stat.value)
    rolled = f"{spot.figure} {spot.caption}".strip()
    repeats = rolled in (headline.text, headline.detail)
    figures = ("" if repeats else rolled, *counts, headline.small_print)
    foot = _link(canvas, foot, "Odds" if spot.odds else "Details")
    canvas.text(" · ".join(filter(None, figures)), foot, theme.SMALL, MUTED, may_cut=True)
    if headline.detail:
        high = canvas.height_of(headline.detail, _DETAIL._replace(size=24), box.w)
        detail, box = box.cut_bottom(min(max(34, high), box.h * 0.62), 0)
        canvas.text(headline.detail, detail, _DETAIL, align="centre", may_cut=True)
    ink, box = INK[headline.tone], box.inset(0, 4)
    number, _, words = headline.text.partition(" ")
    if not (number.isdecimal() and words):
        style = theme.HEADLINE._replace(size=150, leading=0.88)
        canvas.text(headline.text, box, style, ink, "centre")
        return
    size = int(min(box.h - 10, _TALLEST_FIGURE) / theme.CAP_HEIGHT)
    style = theme.Style(theme.DISPLAY_FONT, size, 30, leading=theme.CAP_HEIGHT + 0.02)
    figure, rest = box.cut_left(min(canvas.width_of(number, style), box.w * 0.48), PAD)
    canvas.text(number, figure, style, ink, "centre")
    canvas.text(words, rest, theme.HEADLINE, ink)


def _link(canvas: Canvas, box: Box, word: str) -> Box:
    """Draw the hint that a tap shows more, and return the room to its left."""
    link, box = box.cut_right(canvas.width_of(word, theme.LABEL) + 20, 0)
    sign, label = link.cut_bottom(24)[0].cut_right(14, 0)
    canvas.text(word, label, theme.LABEL, AMBER, "right")
    canvas.icon("right", sign.centre, AMBER, 12)
    return box


def _result(canvas: Canvas, box: Box, spot: Spotlight) -> None:
    third = min(canvas.whole.h / 3 + 2, _TALLEST_FIGURE)
    notes, style, ink = " · ".join(spot.consequences), theme.BODY, theme.BONE
    if not notes:
        notes, style, ink = _sum(spot.terms), theme.SMALL, MUTED
    hint = 62 if spot.odds else 0
    needed = max(24, canvas.height_of(notes, style, box.w - hint) + 4) if notes or hint else 0
    foot, main = box.cut_bottom(min(needed, box.h - third - 14), 0)
    _figure(canvas, main, spot, max(third, min(main.h - 34, _TALLEST_FIGURE)))
    if hint:
        foot = _link(canvas, foot, "Odds")
    canvas.text(notes, foot, style, ink, may_cut=True)


def _figure(canvas: Canvas, box: Box, spot: Spotlight, height: float) -> None:
    leading = 1.0 if " " in spot.figure else theme.CAP_HEIGHT + 0.02
    style = theme.Style(theme.DISPLAY_FONT, round(height / theme.CAP_HEIGHT), 30, leading=leading)
    natural = canvas.width_of(spot.figure, style)
    wide = min(max(natural, 120), box.w - _BESIDE_FIGURE - PAD)
    if natural > wide and " " not in spot.figure:
        style = style._replace(size=max(style.least, int(style.size * wide / natural)))
    figure, side = box.cut_left(wide, PAD + 4)
    canvas.text(spot.figure, figure, style, INK[spot.tone], "centre")
    stats = spot.stats if spot.who or spot.doing else (*spot.stats, *spot.who_stats)
    side = Box.around(side.centre, side.w, min(side.h, height + 12))
    caption = theme.TITLE._replace(size=34, least=14)
    room = 38 if canvas.width_of(spot.caption, caption) < 1.7 * side.w else 50
    words, side = side.cut_top(room if stats else side.h, GAP)
    canvas.text(spot.caption, words, caption, INK[spot.tone], may_cut=True)
    _side_figures(canvas, side, stats)


def _side_figures(canvas: Canvas, box: Box, stats: Sequence[Stat]) -> None:
    """Draw each figure on its own plate, so that the caption is not read as its label."""
    shown = stats[: count_fitting(box.h, 34)]
    if not shown:
        return
    cells = box.cut_bottom(min(box.h, len(shown) * 92))[0].rows(len(shown))
    for cell, stat in zip(cells, shown, strict=True):
        ink = INK[stat.tone]
        urgent = stat.tone in (Tone.WARNING, Tone.BAD)
        fill, edge = (theme.mix(theme.VOID, ink, 0.12), ink) if urgent else (theme.VOID, None)
        canvas.plate(cell, fill, edge, 8)
        cell, reading = cell.inset(PAD - 2, 2), widgets.stat_text(stat)
        name = theme.LABEL._replace(size=20)
        named = min(canvas.width_of(stat.label, name), cell.w * 0.48)
        label, number = cell.cut_left(named, 4)
        canvas.text(stat.label, label, name, ink if urgent else MUTED, may_cut=True)
        style = theme.NUMBER._replace(size=80 if stat.most is None else 40, leading=0.85)
        canvas.text(reading, number, style, ink, "right", may_cut=True)


def _who(canvas: Canvas, box: Box, spot: Spotlight) -> None:
    on_key = {stat.label for each in spot.squad if each.name == spot.who for stat in each.stats[:2]}
    for stat in reversed([stat for stat in spot.who_stats if stat.label not in on_key][:3]):
        wide = widgets.stat_width(canvas, stat)
        if box.w - wide > 130:
            cell, box = box.cut_right(wide, PAD)
            widgets.stat(canvas, cell._replace(h=42), stat)
    if spot.who and spot.doing:
        doing, box = box.cut_bottom(19, 0)
        canvas.text(spot.doing, doing, theme.SMALL, MUTED, may_cut=True)
    canvas.text(spot.who or spot.doing, box, theme.TITLE, may_cut=True)


def _pool(canvas: Canvas, box: Box, spot: Spotlight, ask: Ask | None) -> None:
    """Draw the pool, smaller than a result and in amber so that it is not taken for one."""
    top, box = box.cut_top(58, 2)
    figure, top = top.cut_left(min(canvas.width_of(spot.figure, _POOL), top.w / 2), PAD)
    canvas.text(spot.figure, figure, _POOL, AMBER)
    for stat in reversed((*spot.stats, *spot.odds[:1])[:2]):
        if top.w - (wide := widgets.stat_width(canvas, stat)) > 90:
            cell, top = top.cut_right(wide, PAD)
            widgets.stat(canvas, Box.around(cell.centre, wide, 42), stat)
    canvas.text(spot.caption, top, theme.TITLE._replace(size=20, least=13), AMBER, may_cut=True)
    if notes := " · ".join(spot.consequences):
        foot, box = box.cut_bottom(min(40, canvas.height_of(notes, theme.BODY, box.w)), 2)
        canvas.text(notes, foot, theme.BODY, may_cut=True)
    lines = _terms(canvas, spot.terms, box.w, narrowest=170 if len(spot.terms) > 3 else 340)
    if ask and ask.dice:
        spare = box.h - paging.height_of(lines)
        hand, box = box.cut_top(min(max(spare, 34), 56 if lines else 96), 4)
        dice_view.hand(canvas, hand, dice_view.asked(ask))
    if paging.height_of(lines) <= box.h + GAP:
        paging.stack(lines, box)
    else:
        canvas.text(_sum(spot.terms), box, theme.BODY, top=True, may_cut=True)


def _standby(canvas: Canvas, box: Box, view: TableView) -> None:
    plate, box = box.cut_bottom(34, 0)
    small_print = "Company property.\nAll throws are recorded."
    widgets.nameplate(canvas, plate.inset(0, 4), view.campaign, small_print)
    word, box = Box.around(box.centre, box.w, 136).cut_top(76)
    canvas.text(view.spotlight.caption or "Ready", word, theme.HEADLINE, AMBER, "centre")
    game, campaign = box.rows(2, 0)
    canvas.text(view.game, game, theme.TITLE._replace(size=20), theme.BONE, "centre", may_cut=True)
    canvas.text(view.campaign, campaign, theme.SMALL, MUTED, "centre", may_cut=True)


def _amount(term: Term) -> str:
    return f"{term.amount:{'' if term.rolled else '+'}}".replace("-", "−")


def _sum(terms: Sequence[Term]) -> str:
    return " · ".join(
        f"{term.label} {'rolled ' if term.rolled else ''}{_amount(term)}" for term in terms
    )


def _terms(
    canvas: Canvas, terms: Sequence[Term], width: float, narrowest: int = 340
) -> list[Block]:
    def draw(box: Box, term: Term) -> None:
        amount, label = box.cut_left(38, GAP)
        colour = theme.RED if term.amount < 0 else AMBER
        canvas.text(_amount(term), amount, theme.VALUE._replace(size=20), colour, "right")
        canvas.text(
            f"rolled on {term.label}" if term.rolled else term.label,
            label,
            theme.BODY,
            may_cut=True,
        )

    return paging.tiles(terms, count_fitting(width, narrowest), lambda _: 22, draw)


def stat_tiles(canvas: Canvas, stats: Sequence[Stat], width: float) -> list[Block]:
    def draw(box: Box, stat: Stat) -> None:
        canvas.plate(box, theme.PANEL)
        widgets.stat(canvas, box.inset(PAD, 5), stat)

    if not stats:
        return []
    widest = max(widgets.stat_width(canvas, stat) for stat in stats) + 2 * PAD
    across = min(count_fitting(width, widest), max(len(stats), count_fitting(width, 180)))
    return paging.tiles(
        stats, paging.even_columns(len(stats), across), lambda _: 54, draw, stretch=28
    )


class Details(PagedScreen):
    """Shows the whole spotlight: every figure, the itemised sum and the odds."""

    def draw(self, canvas: Canvas) -> None:
        view, width = self.navigator.view, canvas.box.w
        spot = view.spotlight
        heading = "\n".join(filter(None, [spot.who, spot.doing, view.taken_as]))
        main = Stat(label=spot.caption, value=spot.figure, tone=spot.tone)
        figure = [main] if spot.figure else []
        blocks = paging.note(canvas, heading, width)
        blocks += stat_tiles(canvas, [*figure, *spot.stats, *spot.who_stats], width)
        for title, part in (
            ("Odds", stat_tiles(canvas, spot.odds, width)),
            ("What happened", paging.note(canvas, "\n".join(spot.consequences), width)),
            ("Where it comes from", _terms(canvas, spot.terms, width)),
            ("Next", paging.note(canvas, view.next_throw, width)),
        ):
            if part:
                blocks += paging.title(canvas, title) + part
        self.frame(canvas, "Details and odds", blocks)
