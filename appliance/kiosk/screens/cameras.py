"""Lists the cameras by name. A tap shows what one sees, and a second key starts using it."""

import math
from collections.abc import Sequence
from concurrent.futures import Future
from functools import partial

from appliance.games.views import Tone
from appliance.kiosk.components import dice_view, paging, widgets
from appliance.kiosk.components.widgets import Key
from appliance.kiosk.drawing import theme
from appliance.kiosk.drawing.box import Box
from appliance.kiosk.drawing.canvas import Canvas
from appliance.kiosk.drawing.theme import PAD, TOUCH
from appliance.kiosk.navigator import Navigator
from appliance.kiosk.pictures import LiveView
from appliance.kiosk.screens.paged import PagedScreen
from appliance.kiosk.services import CameraOption, Cameras, Preview

_LISTING_SECONDS = 2.0  # A camera that is plugged in shows this soon.


class ChooseCamera(PagedScreen):
    def __init__(self, navigator: Navigator, cameras: Cameras) -> None:
        super().__init__(navigator)
        self._cameras = cameras
        self._options: Sequence[CameraOption] | None = None
        self._listing: Future[Sequence[CameraOption]] | None = None
        self._listed_at = -math.inf
        self._tapped: CameraOption | None = None
        self._preview: Preview | None = None
        self._live = LiveView(None)

    def close(self) -> None:
        if self._preview:
            self._preview.close()
        self._tapped, self._preview, self._live = None, None, LiveView(None)

    def draw(self, canvas: Canvas) -> None:
        self._list(canvas)
        shown, side = self.halves(canvas, 0.56)
        use, side = side.cut_bottom(TOUCH + 4)
        keys = [
            Key(
                f"{option.name} (in use)" if option.in_use else option.name,
                partial(self._show, option),
                lit=option == self._tapped,
                may_cut=True,
            )
            for option in self._options or ()
        ]
        blocks = paging.tiles(keys, 1, lambda _: TOUCH + 8, partial(widgets.button, canvas))
        self.frame(canvas, "Choose a camera", blocks, side)
        has_picture = self._picture(canvas, shown)
        choose = partial(self._choose, self._tapped) if self._tapped and has_picture else None
        key = Key("Use this one", choose, "tick", Tone.GOOD, lit=bool(choose), shortcut="return")
        widgets.button(canvas, use, key)

    def _list(self, canvas: Canvas) -> None:
        if self._listing is None and canvas.now - self._listed_at >= _LISTING_SECONDS:
            self._listing = self.navigator.worker.submit(self._cameras.options)
            self.navigator.wait_for(self._listing)
        if self._listing and self._listing.done():
            self._options, self._listing, self._listed_at = self._listing.result(), None, canvas.now
            if self._tapped not in self._options:
                self.close()
        canvas.refresh_in(_LISTING_SECONDS)

    def _picture(self, canvas: Canvas, box: Box) -> bool:
        if surface := self._live.surface(canvas, following=True):
            dice_view.photo(canvas, box, surface)
            return True
        canvas.plate(box, theme.PANEL, theme.EDGE, 14)
        canvas.text(self._advice(), box.inset(3 * PAD), theme.LEAD, theme.MUTED, "centre")
        return False

    def _advice(self) -> str:
        if self._tapped:
            return (self._preview and self._preview.trouble) or "Waiting for a picture…"
        if self._options is None:
            return "Looking for cameras…"
        if all(option.source == "demo" for option in self._options):
            return "No camera was found. Plug one in, and it will be listed here."
        return "Tap a camera to see what it sees. Until then, it stays off."

    def _show(self, option: CameraOption) -> None:
        if option == self._tapped:
            return
        self.close()
        self._tapped = option
        if not option.in_use:
            self._preview = self._cameras.preview(option.source)
        self._live = LiveView(self._preview or self.navigator.services.camera)

    def _choose(self, option: CameraOption) -> None:
        self.navigator.home()
        self.navigator.notify(f"Starting: {option.name}", Tone.PLAIN)
        self.navigator.wait_for(self._cameras.choose(option.source))
