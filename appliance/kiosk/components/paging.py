"""Splits long content, given as blocks, into pages, so that nothing is shown half cut off."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple, TypeVar

from appliance.kiosk.components import widgets
from appliance.kiosk.components.widgets import Key
from appliance.kiosk.drawing import theme
from appliance.kiosk.drawing.box import Box, count_fitting
from appliance.kiosk.drawing.canvas import Canvas
from appliance.kiosk.drawing.theme import GAP, PAD, TOUCH
from vision.dice import Rgb

Item = TypeVar("Item")

STRETCH = 30
_TALLEST_NOTE = 140


class Block(NamedTuple):
    height: float
    draw: Callable[[Box], object]
    gap: float = GAP
    keep_with_next: bool = False
    """A title sets this, so that it is never left alone at the foot of a page."""
    stretch: float = 0
    """The block may grow this much taller when everything fits on one page."""


def paginate(blocks: Sequence[Block], height: float) -> list[list[Block]]:
    pages: list[list[Block]] = [[]]
    used = 0.0
    for index, block in enumerate(blocks):
        need = block.height
        if block.keep_with_next and index + 1 < len(blocks):
            need += block.gap + blocks[index + 1].height
        if pages[-1] and not pages[-1][-1].keep_with_next and used + need > height + 0.01:
            pages.append([])
            used = 0
        pages[-1].append(block)
        used += block.height + block.gap
    if len(pages) == 1 and (stretch := sum(block.stretch for block in blocks)):
        share = max(0, min(1, (height + GAP - used) / stretch))
        return [[block._replace(height=block.height + block.stretch * share) for block in blocks]]
    return pages


def height_of(blocks: Sequence[Block]) -> float:
    return sum(block.height + block.gap for block in blocks)


def stack(blocks: Sequence[Block], box: Box) -> None:
    for block in blocks:
        cell, box = box.cut_top(block.height, block.gap)
        block.draw(cell)


def title(canvas: Canvas, text: str) -> list[Block]:
    return (
        [Block(22, lambda box: widgets.heading(canvas, box, text), 3, keep_with_next=True)]
        if text
        else []
    )


def paragraph(
    canvas: Canvas,
    text: str,
    width: float,
    style: theme.Style = theme.BODY,
    colour: Rgb = theme.BONE,
) -> list[Block]:
    """Return one block for each line, so that a paragraph can run on to the next page."""
    lines = canvas.lines_of(text, style, width)
    return [
        Block(
            style.size * style.leading + 2,
            partial(canvas.text, line, style=style, colour=colour),
            GAP if number == len(lines) else 0,
        )
        for number, line in enumerate(lines, 1)
    ]


def note(canvas: Canvas, text: str, width: float) -> list[Block]:
    """Put a short text on a plate of its own. A longer one becomes a plain paragraph."""
    style = theme.BODY._replace(size=20)
    height = canvas.height_of(text, style, width - 2 * (PAD + 2))
    if not 0 < height <= _TALLEST_NOTE:
        return paragraph(canvas, text, width)

    def draw(box: Box) -> None:
        canvas.plate(box, theme.PANEL)
        canvas.text(text, box.inset(PAD + 2, 2), style)

    return [Block(height + GAP, draw, stretch=STRETCH)]


def even_columns(count: int, across: int) -> int:
    """Return the fewest columns that need no more rows than `across`: 3 and 3, not 5 and 1."""
    return math.ceil(count / math.ceil(count / across)) if count > across else across


def tiles(
    items: Sequence[Item],
    across: int,
    height: Callable[[Item], float],
    draw: Callable[[Box, Item], object],
    stretch: float = 0,
) -> list[Block]:
    """Lay items out in a grid, with one block for each row, as tall as its tallest item."""

    def draw_row(row: Sequence[Item], box: Box) -> None:
        for cell, item in zip(box.columns(across), row, strict=False):
            draw(cell, item)

    rows = (items[start : start + across] for start in range(0, len(items), across))
    return [Block(max(map(height, row)), partial(draw_row, row), stretch=stretch) for row in rows]


def keys(
    canvas: Canvas, shown: Sequence[Key], width: float, height: float = TOUCH, narrowest: int = 140
) -> list[Block]:
    if not shown:
        return []
    widest = max(key.width(canvas) for key in shown)
    across = count_fitting(width, max(narrowest, min(widest, 180), widest * 0.62))
    across = even_columns(len(shown), min(across, max(len(shown), count_fitting(width, 250))))
    return tiles(shown, across, lambda _: height, partial(widgets.button, canvas), STRETCH)
