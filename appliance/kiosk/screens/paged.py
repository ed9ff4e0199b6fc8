"""Frames every screen but the main one with Back, a title, page buttons and Home."""

from collections.abc import Sequence

from appliance.kiosk.components import paging, widgets
from appliance.kiosk.components.paging import Block
from appliance.kiosk.components.widgets import Key
from appliance.kiosk.drawing import theme
from appliance.kiosk.drawing.box import Box
from appliance.kiosk.drawing.canvas import Canvas
from appliance.kiosk.drawing.theme import GAP, PAD, TOUCH
from appliance.kiosk.navigator import Navigator, Screen

_PAGER_WIDTH = 176


class PagedScreen(Screen):
    def __init__(self, navigator: Navigator) -> None:
        super().__init__(navigator)
        self.page = 0

    def body(self, canvas: Canvas) -> Box:
        return canvas.box.cut_top(TOUCH)[1]

    def frame(
        self, canvas: Canvas, title: str, blocks: Sequence[Block] = (), box: Box | None = None
    ) -> None:
        """Draw the header, and the open page of `blocks` in `box`."""
        box = box or self.body(canvas)
        back, header = canvas.box.cut_top(TOUCH)[0].cut_left(TOUCH + 16)
        home, header = header.cut_right(TOUCH + 16)
        go_back = Key("Back", self.navigator.back, "left", icon_only=True, shortcut="escape")
        go_home = Key("Tray", self.navigator.home, "home", icon_only=True, shortcut="home")
        widgets.button(canvas, back, go_back)
        widgets.button(canvas, home, go_home)
        canvas.notice_box = header
        pages = paging.paginate(blocks, box.h)
        if len(pages) > 1 and canvas.upright:
            pager, box = box.cut_bottom(TOUCH)
            pages = paging.paginate(blocks, box.h)
        elif len(pages) > 1:
            pager, header = header.cut_right(_PAGER_WIDTH)
        self.page = min(self.page, len(pages) - 1)
        if len(pages) > 1:
            self._pager(canvas, pager, len(pages))
        canvas.plate(header, theme.PANEL)
        canvas.plate(header._replace(w=4), theme.AMBER)
        canvas.text(title, header.inset(PAD + GAP, 2), theme.TITLE, may_cut=True)
        paging.stack(pages[self.page], box)

    def _pager(self, canvas: Canvas, box: Box, count: int) -> None:
        def turn(by: int) -> None:
            self.page = (self.page + by) % count

        earlier, number, later = box.columns(3)
        up = Key("Previous page", lambda: turn(-1), "up", icon_only=True, shortcut="page up")
        down = Key("Next page", lambda: turn(1), "down", icon_only=True, shortcut="page down")
        widgets.button(canvas, earlier, up)
        widgets.button(canvas, later, down._replace(lit=self.page < count - 1))
        style = theme.KEY._replace(least=12)
        canvas.text(f"{self.page + 1}/{count}", number, style, theme.MUTED, "centre")

    def halves(self, canvas: Canvas, share: float = 0.5) -> tuple[Box, Box]:
        """Split the body side by side, or one part over the other on an upright screen."""
        body = self.body(canvas)
        return body.cut_top(body.h * share) if canvas.upright else body.cut_left(body.w * share)


class KeyList(PagedScreen):
    """Lists the buttons that did not fit elsewhere. A tap on one also closes the list."""

    def __init__(self, navigator: Navigator, title: str, keys: Sequence[Key]) -> None:
        super().__init__(navigator)
        self._title = title
        self._keys = [self._closing(key) for key in keys]

    def _closing(self, key: Key) -> Key:
        if (action := key.action) is None:
            return key

        def close_and_act() -> None:
            self.navigator.leave(self)
            action()

        return key._replace(action=close_and_act, icon_only=False)

    def draw(self, canvas: Canvas) -> None:
        self.frame(canvas, self._title, paging.keys(canvas, self._keys, canvas.box.w, 64, 220))
