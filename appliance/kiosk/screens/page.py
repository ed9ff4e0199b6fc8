"""Shows any page of a game or of the appliance, and carries out its buttons."""

from functools import partial
from typing import assert_never

from appliance.games.views import Button, Do, Fill, Go, Page, Section
from appliance.kiosk.components import paging
from appliance.kiosk.components.paging import Block
from appliance.kiosk.components.rows import row_blocks
from appliance.kiosk.components.widgets import Key
from appliance.kiosk.drawing.canvas import Canvas
from appliance.kiosk.navigator import Navigator
from appliance.kiosk.screens.forms.form import FormScreen, perform
from appliance.kiosk.screens.main.result import stat_tiles
from appliance.kiosk.screens.paged import PagedScreen
from appliance.table.client import APPLIANCE
from appliance.table.inputs import Act
from appliance.table.view import TableView

_REFRESH_SECONDS = 1.0  # The appliance's pages, such as the doctor's, change with no new view.


def key_for(navigator: Navigator, button: Button) -> Key:
    return Key(button.label, partial(follow, navigator, button), tone=button.tone)


def follow(navigator: Navigator, button: Button) -> None:
    match button:
        case Do():
            perform(navigator, Act(action=button.action, entries=button.entries))
        case Fill():
            navigator.open(FormScreen(navigator, button.action, button.entries))
        case Go():
            _go(navigator, button.page)
        case _:
            assert_never(button)


def _go(navigator: Navigator, path: str) -> None:
    """Open a page. If it is open already, go back to it, so that links cannot pile up screens."""
    for screen in navigator.screens:
        if isinstance(screen, PageScreen) and screen.path == path:
            navigator.leave(screen)
            break
    navigator.open(PageScreen(navigator, path))


class PageScreen(PagedScreen):
    def __init__(self, navigator: Navigator, path: str) -> None:
        super().__init__(navigator)
        self.path = path
        self._fetched: tuple[TableView, Page] | None = None

    def draw(self, canvas: Canvas) -> None:
        page = self._page(canvas)
        blocks = [block for section in page.sections for block in self._blocks(canvas, section)]
        self.frame(canvas, page.title, blocks)

    def _page(self, canvas: Canvas) -> Page:
        """Fetch the page. A game's page can be slow to build, so it is cached for each view."""
        navigator = self.navigator
        if self.path.startswith(APPLIANCE):
            canvas.refresh_in(_REFRESH_SECONDS)
            self._fetched = None
        if self._fetched is None or self._fetched[0] is not navigator.view:
            self._fetched = navigator.view, navigator.table.page(self.path, navigator.actor)
        return self._fetched[1]

    def _blocks(self, canvas: Canvas, section: Section) -> list[Block]:
        width, key = canvas.box.w, partial(key_for, self.navigator)
        content = [
            *paging.note(canvas, section.text, width),
            *stat_tiles(canvas, section.stats, width),
            *paging.keys(canvas, [key(button) for button in section.buttons], width),
            *row_blocks(canvas, section.rows, width, key),
        ]
        return paging.title(canvas, section.title) + content if content else []
