"""Shows the QR codes that pair a phone with the board."""

from functools import partial

from appliance.games.roles import Role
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
_TABS = {Role.GUEST: "Players", Role.WATCHER: "Watch", Role.GM: "Game master"}
_PURPOSES = {
    Role.GUEST: "Scan this to play from your own phone. Choose your character, or make one.",
    Role.WATCHER: "Scan this to follow the rolls. It shows what players see, and changes nothing.",
    Role.GM: "For the GM alone: this link sees secrets and can change anything.",
}
_WITHHELD = (
    "A GM is paired already. To show the code again, ask that phone,"
    " hold the GM's button, or run zerotray pair."
)


class PairPhone(PagedScreen):
    """Players stand round the screen, so the GM's code is shown only after a tap."""

    def __init__(self, navigator: Navigator, pairing: Pairing) -> None:
        super().__init__(navigator)
        self._pairing = pairing
        self._shown = Role.GUEST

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
        links = {Role.GUEST: codes.players, Role.WATCHER: codes.table, Role.GM: codes.gm}
        if link := links[self._shown]:
            canvas.draw(sprites.qr_code, code, link)
        else:
            dice_view.blank(canvas, code)
            canvas.icon("lock", code.centre, theme.MUTED, 96)
        self._words(canvas, words, codes)

    def _words(self, canvas: Canvas, box: Box, codes: Codes) -> None:
        tabs, box = box.cut_top(TOUCH + 8)
        keys = [
            Key(label, partial(self._show, role), lit=role is self._shown)
            for role, label in _TABS.items()
        ]
        widgets.key_row(canvas, tabs, keys)
        text = _PURPOSES[self._shown]
        if self._shown is Role.GM and codes.gm is None:
            ask, box = box.cut_bottom(TOUCH + 8)
            label = "Waiting for the GM…" if codes.asking else "Ask the GM's phone"
            widgets.button(canvas, ask, Key(label, None if codes.asking else self._pairing.ask_gm))
            text = _WITHHELD
        canvas.plate(box, theme.PANEL)
        address, box = box.inset(PAD + 4).cut_bottom(44)
        canvas.text(text, box, theme.LEAD._replace(size=24))
        hint = f"Join the tray's network first.\n{codes.address}"
        canvas.text(hint, address, theme.SMALL, theme.MUTED)

    def _show(self, role: Role) -> None:
        self._shown = role

    def close(self) -> None:
        self._pairing.conceal()
