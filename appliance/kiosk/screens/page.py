"""Any page of a game or of the appliance, and what its buttons do."""

from functools import partial
from typing import assert_never

from appliance.games.views import Button, Do, Fill, Go, Page, Section
from appliance.kiosk import paging
from appliance.kiosk.canvas import Canvas
from appliance.kiosk.desk import Desk
from appliance.kiosk.paging import Block
from appliance.kiosk.screens.form import FormScreen, perform
from appliance.kiosk.screens.paged import Paged
from appliance.kiosk.screens.result import stat_tiles
from appliance.kiosk.screens.rows import row_blocks
from appliance.kiosk.widgets import Key
from appliance.table.console import APPLIANCE
from appliance.table.inputs import Act
from appliance.table.view import TableView

_REFRESH_SECONDS = 1.0
"""The appliance's own pages, such as its checks, change without the table's view changing."""


def key_for(desk: Desk, button: Button) -> Key:
    return Key(button.label, partial(follow, desk, button), tone=button.tone)


def follow(desk: Desk, button: Button) -> None:
    match button:
        case Do():
            perform(desk, Act(action=button.action, entries=button.entries))
        case Fill():
            desk.open(FormScreen(desk, button.action, button.entries))
        case Go():
            _go(desk, button.page)
        case _:
            assert_never(button)


def _go(desk: Desk, path: str) -> None:
    """Pages link to each other, so one that is open already is gone back to."""
    for screen in desk.screens:
        if isinstance(screen, PageScreen) and screen.path == path:
            desk.leave(screen)
            break
    desk.open(PageScreen(desk, path))


class PageScreen(Paged):
    def __init__(self, desk: Desk, path: str) -> None:
        super().__init__(desk)
        self.path = path
        self._fetched: tuple[TableView, Page] | None = None

    def draw(self, canvas: Canvas) -> None:
        page = self._page(canvas)
        blocks = [block for section in page.sections for block in self._blocks(canvas, section)]
        self.frame(canvas, page.title, blocks)

    def _page(self, canvas: Canvas) -> Page:
        """A game's page can be dear to make, and changes only with the table."""
        desk = self.desk
        if self.path.startswith(APPLIANCE):
            canvas.again_in(_REFRESH_SECONDS)
            self._fetched = None
        if self._fetched is None or self._fetched[0] is not desk.view:
            self._fetched = desk.view, desk.console.page(self.path, desk.seat)
        return self._fetched[1]

    def _blocks(self, canvas: Canvas, section: Section) -> list[Block]:
        width, key = canvas.box.w, partial(key_for, self.desk)
        content = [
            *paging.note(canvas, section.text, width),
            *stat_tiles(canvas, section.stats, width),
            *paging.keys(canvas, [key(button) for button in section.buttons], width),
            *row_blocks(canvas, section.rows, width, key),
        ]
        return paging.title(canvas, section.title) + content if content else []
