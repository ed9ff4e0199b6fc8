"""Shows the QR codes that pair a phone with the board."""

from appliance.games.views import Tone
from appliance.kiosk.components import dice_view, widgets
from appliance.kiosk.components.widgets import Key
from appliance.kiosk.drawing import sprites, theme
from appliance.kiosk.drawing.box import Box
from appliance.kiosk.drawing.canvas import Canvas
from appliance.kiosk.drawing.theme import PAD, TOUCH
from appliance.kiosk.navigator import Navigator
from appliance.kiosk.screens.paged import PagedScreen
from appliance.table.client import Codes, Pairing

_POLL_SECONDS = 0.3  # The GM's consent arrives with no new view, and should show at once.
_PLAYERS = "Scan this to follow the rolls. It shows only what the players may see."
_GM = "For the GM alone: this link sees secrets and can change anything."
_WITHHELD = (
    "A GM is paired already. To show the code again, ask that phone,"
    " hold the GM's button, or run zerotray pair."
)


class PairPhone(PagedScreen):
    """Players stand round the screen, so the GM's code is shown only after a tap."""

    def __init__(self, navigator: Navigator, pairing: Pairing) -> None:
        super().__init__(navigator)
        self._pairing = pairing
        self._for_gm = False

    def draw(self, canvas: Canvas) -> None:
        self.frame(canvas, "Pair a phone")
        canvas.refresh_in(_POLL_SECONDS)
        codes, body = self._pairing.codes(), self.body(canvas)
        if codes.trouble:
            height = widgets.banner_height(canvas, codes.trouble, body.w)
            widgets.banner(canvas, body.cut_top(height)[0], codes.trouble, Tone.BAD)
            return
        side = min(body.w, body.h)
        code, words = body.cut_top(side) if canvas.upright else body.cut_left(side)
        if link := codes.gm if self._for_gm else codes.table:
            canvas.draw(sprites.qr_code, code, link)
        else:
            dice_view.blank(canvas, code)
            canvas.icon("lock", code.centre, theme.MUTED, 96)
        self._words(canvas, words, codes)

    def _words(self, canvas: Canvas, box: Box, codes: Codes) -> None:
        tabs, box = box.cut_top(TOUCH + 8)
        players = Key("Players", lambda: self._show(gm=False), lit=not self._for_gm)
        gm = Key("Game master", lambda: self._show(gm=True), lit=self._for_gm)
        widgets.key_row(canvas, tabs, [players, gm])
        text = _GM if self._for_gm else _PLAYERS
        if self._for_gm and codes.gm is None:
            ask, box = box.cut_bottom(TOUCH + 8)
            label = "Waiting for the GM…" if codes.asking else "Ask the GM's phone"
            widgets.button(canvas, ask, Key(label, None if codes.asking else self._pairing.ask_gm))
            text = _WITHHELD
        canvas.plate(box, theme.PANEL)
        address, box = box.inset(PAD + 4).cut_bottom(44)
        canvas.text(text, box, theme.LEAD._replace(size=24))
        hint = f"Join the tray's network first.\n{codes.address}"
        canvas.text(hint, address, theme.SMALL, theme.MUTED)

    def _show(self, *, gm: bool) -> None:
        self._for_gm = gm

    def close(self) -> None:
        self._pairing.conceal()
