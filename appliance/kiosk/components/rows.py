"""Lays out a page's rows: a title, a note and tags, with figures and buttons beside or below."""

from collections.abc import Callable, Sequence
from functools import partial

from appliance.games.views import Button, Go, Row, Stat, Tone
from appliance.kiosk.components import paging, widgets
from appliance.kiosk.components.paging import Block
from appliance.kiosk.components.widgets import Key
from appliance.kiosk.drawing import sprites, theme
from appliance.kiosk.drawing.box import Box, count_fitting
from appliance.kiosk.drawing.canvas import Canvas
from appliance.kiosk.drawing.theme import GAP, INK, PAD, TOUCH

_LEAST_FOR_WORDS = 200
_PORTRAIT = 40
_STAT_HEIGHT = 42
_TALLEST_TEXT = 200


def row_blocks(
    canvas: Canvas, rows: Sequence[Row], width: float, key_for: Callable[[Button], Key]
) -> list[Block]:
    """Lay the rows out, in two columns if every row is short enough."""
    half = (width - GAP) / 2
    figures = max((_stats_width(canvas, row) for row in rows), default=0)
    if len(rows) > 3 and half > 340:
        cards = [_Card(canvas, row, half, figures, key_for) for row in rows]
        if all(card.height <= 96 and not card.keys_beneath for card in cards):
            return paging.tiles(
                cards, 2, lambda card: card.height, lambda box, card: card.draw(box), paging.STRETCH
            )
    cards = [_Card(canvas, row, width, figures, key_for) for row in rows]
    return [block for card in cards for block in card.blocks()]


def _stats_width(canvas: Canvas, row: Row) -> float:
    return sum(widgets.stat_width(canvas, stat) + PAD for stat in row.stats)


class _Card:
    """Lays out one row. All rows keep the same width for `figures`, so that they line up."""

    def __init__(
        self,
        canvas: Canvas,
        row: Row,
        width: float,
        figures: float,
        key_for: Callable[[Button], Key],
    ) -> None:
        self._canvas, self._row, self._width = canvas, row, width
        self._tap = key_for(row.tap) if row.tap else None
        keys = [key_for(button) for button in row.buttons]
        self._keys_width = sum(key.width(canvas) + GAP for key in keys)
        share = 0.5 if row.note or row.stats or row.tags else 1  # A bare title needs little room.
        beside = self._keys_width <= min(width * share, width - _LEAST_FOR_WORDS - 40)
        self._keys_beside, self.keys_beneath = (keys, []) if beside else ([], keys)
        inner = width - (self._keys_width if beside else 0) - 2 * PAD - 4 - self._signs_width()

        self._stats_width = figures if row.stats else 0
        self._stats_beside = not row.stats or inner - self._stats_width >= _LEAST_FOR_WORDS
        self._stat_lines = [row.stats] if self._stats_beside else self._wrap_stats(inner)
        words_width = inner - (self._stats_width if self._stats_beside else 0) - 1
        self._words = [
            (text, style, colour, min(_TALLEST_TEXT, canvas.height_of(text, style, words_width)))
            for text, style, colour in (
                (row.title, theme.BODY._replace(size=20), INK[row.tone]),
                (row.note, theme.SMALL, theme.MUTED),
                (" · ".join(row.tags), theme.LABEL._replace(size=14), theme.AMBER),
            )
            if text
        ]
        self._words_height = sum(height for *_, height in self._words)
        under = 0 if self._stats_beside else len(self._stat_lines) * (_STAT_HEIGHT + 4)
        self.height = max(TOUCH + (4 if row.stats else 0), self._words_height + under + 8)

    def _signs_width(self) -> float:
        face = _PORTRAIT + GAP if self._row.portrait else 0
        return face + 26 * ((self._row.tone in widgets.TONE_ICONS) + (self._tap is not None))

    def _wrap_stats(self, width: float) -> list[tuple[Stat, ...]]:
        lines: list[tuple[Stat, ...]] = []
        room = 0.0
        for stat in self._row.stats:
            need = widgets.stat_width(self._canvas, stat)
            if need > room:
                lines.append(())
                room = width
            lines[-1] += (stat,)
            room -= need + PAD
        return lines

    def blocks(self) -> list[Block]:
        if not self.keys_beneath:
            return [Block(self.height, self.draw, stretch=paging.STRETCH)]
        across = min(len(self.keys_beneath), count_fitting(self._width - 24, 130))
        rows = range(0, len(self.keys_beneath), across)
        keys = [partial(self._draw_keys, self.keys_beneath[at : at + across]) for at in rows]
        return [
            Block(self.height, self.draw, keep_with_next=True),
            *(Block(TOUCH, row) for row in keys),
        ]

    def _draw_keys(self, keys: Sequence[Key], box: Box) -> None:
        widgets.key_row(self._canvas, box.cut_left(18)[1], keys)

    def draw(self, box: Box) -> None:
        canvas, row = self._canvas, self._row
        if self._keys_beside:
            keys, box = box.cut_right(self._keys_width - GAP)
            widgets.key_row(canvas, keys, self._keys_beside)
        if self._tap:
            widgets.key_plate(canvas, box, self._tap._replace(label=row.title, tone=Tone.PLAIN))
        else:
            canvas.plate(box, theme.PANEL)
        box = box.inset(PAD + 2, 4)
        if self._tap:
            sign, box = box.cut_right(20)
            opens = isinstance(row.tap, Go)
            canvas.icon("right", sign.centre, theme.MUTED if opens else theme.AMBER, 16)
        if row.tone in widgets.TONE_ICONS:
            sign, box = box.cut_left(20)
            canvas.icon(widgets.TONE_ICONS[row.tone], sign.centre, INK[row.tone], 18)
        if row.portrait:
            face, box = box.cut_left(_PORTRAIT)
            canvas.draw(sprites.portrait, Box.around(face.centre, _PORTRAIT), row.portrait, False)
        box = self._draw_stats(box)
        box = Box.around(box.centre, box.w, self._words_height)
        for text, style, colour, height in self._words:
            line, box = box.cut_top(height, 0)
            canvas.text(text, line, style, colour)

    def _draw_stats(self, box: Box) -> Box:
        for stats in reversed(self._stat_lines):
            if self._stats_beside:
                line, box = box.cut_right(self._stats_width, 0)
                line = Box.around(line.centre, line.w, _STAT_HEIGHT).cut_left(GAP, 0)[1]
            else:
                line, box = box.cut_bottom(_STAT_HEIGHT, 4)
            for stat in stats:
                wide = widgets.stat_width(self._canvas, stat)
                cell, line = line.cut_left(min(wide, line.w), PAD)
                widgets.stat(self._canvas, cell, stat)
        return box
