"""Shows a game's document as a sheet of the company's paper."""

from functools import partial

from appliance.games.views import Document, Item, Photo
from appliance.kiosk.components import dice_view, paging
from appliance.kiosk.components.paging import Block
from appliance.kiosk.drawing import sprites, theme
from appliance.kiosk.drawing.box import Box
from appliance.kiosk.drawing.canvas import Canvas
from appliance.kiosk.drawing.theme import GAP, PAD
from appliance.kiosk.navigator import Navigator
from appliance.kiosk.screens.paged import PagedScreen

_PAPER, _INK, _FAINT, _STAMP = theme.BONE, theme.VOID, theme.EDGE, (176, 24, 24)
_ITEM = theme.BODY._replace(size=21, least=14)
_PHOTO_HEIGHT = 122


class DocumentScreen(PagedScreen):
    def __init__(self, navigator: Navigator, document: Document) -> None:
        super().__init__(navigator)
        self.document = document

    def draw(self, canvas: Canvas) -> None:
        paper = self.body(canvas)
        canvas.plate(paper, _PAPER, None, 18)
        inner = paper.inset(2 * PAD, PAD + 2)
        head, rest = inner.cut_top(290) if canvas.upright else inner.cut_left(250, 3 * PAD)
        self._letterhead(canvas, head)
        self.frame(canvas, self.document.kind, self._blocks(canvas, rest.w), rest)

    def _letterhead(self, canvas: Canvas, box: Box) -> None:
        document = self.document
        band, box = box.cut_top(34)
        canvas.plate(band, _INK)
        canvas.text(document.issuer, band.inset(PAD, 2), theme.TITLE, theme.AMBER)
        small_print, box = box.cut_bottom(36, 2)
        canvas.text(document.small_print, small_print, theme.SMALL, _FAINT, may_cut=True)
        if not canvas.upright:
            barcode, box = box.cut_bottom(20)
            canvas.draw(sprites.barcode, barcode, document.id, _INK, _PAPER)
        if document.stamp:
            stamp, box = box.cut_bottom(46, PAD)
            canvas.plate(stamp, None, _STAMP, 0, 4)
            canvas.text(document.stamp, stamp.inset(PAD, 4), theme.TITLE, _STAMP, "centre")
        if document.figure:
            caption, box = box.cut_bottom(24, 0)
            figure, box = box.cut_bottom(64, 0)
            canvas.text(document.figure, figure, theme.NUMBER, _INK)
            canvas.text(document.caption, caption, theme.BODY, _FAINT)
        canvas.text(document.title, box, theme.LEAD._replace(size=32), _INK, top=True)

    def _blocks(self, canvas: Canvas, width: float) -> list[Block]:
        document = self.document
        blocks = paging.tiles(
            document.photos,
            max(2, len(document.photos)),
            lambda _: _PHOTO_HEIGHT,
            partial(self._photo, canvas),
        )
        blocks += paging.paragraph(canvas, document.text, width, _ITEM._replace(size=23), _INK)
        for part in document.parts:
            blocks.append(Block(24, partial(_heading, canvas, part.title), 1, keep_with_next=True))
            for item in part.items:
                room = width - canvas.width_of(item.amount, _ITEM) - PAD
                height = canvas.height_of(item.label, _ITEM, room) + 2
                blocks.append(Block(height, partial(_item, canvas, item), 0))
            blocks[-1] = blocks[-1]._replace(gap=GAP)
        return blocks

    def _photo(self, canvas: Canvas, box: Box, photo: Photo) -> None:
        caption, frame = box.cut_bottom(20, 2)
        if picture := self.navigator.picture(photo.picture, canvas):
            dice_view.photo(canvas, frame, picture)
        else:
            dice_view.blank(canvas, frame)
        canvas.text(photo.caption, caption, theme.SMALL, _INK, may_cut=True)


def _heading(canvas: Canvas, title: str, box: Box) -> None:
    rule, words = box.cut_bottom(2, 0)
    canvas.text(title, words, theme.LABEL, _STAMP)
    canvas.plate(rule, _INK)


def _item(canvas: Canvas, item: Item, box: Box) -> None:
    amount, label = box.cut_right(canvas.width_of(item.amount, _ITEM), PAD)
    canvas.text(item.label, label, _ITEM, _INK, top=True)
    canvas.text(item.amount, amount, _ITEM, _INK, "right", top=True)
