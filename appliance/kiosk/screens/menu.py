"""Shows the menu, the dice that are owed, and the list of faults."""

from functools import partial

from appliance.games.game import Ask
from appliance.games.views import Button, Tone
from appliance.kiosk.components import paging, widgets
from appliance.kiosk.components.paging import Block
from appliance.kiosk.components.widgets import Key
from appliance.kiosk.drawing import theme
from appliance.kiosk.drawing.box import Box
from appliance.kiosk.drawing.canvas import Action, Canvas
from appliance.kiosk.drawing.theme import PAD, TOUCH
from appliance.kiosk.navigator import Navigator
from appliance.kiosk.screens.cameras import ChooseCamera
from appliance.kiosk.screens.fair_dice import FairDice
from appliance.kiosk.screens.history import History
from appliance.kiosk.screens.page import key_for
from appliance.kiosk.screens.paged import PagedScreen
from appliance.kiosk.screens.pairing import PairPhone
from appliance.kiosk.screens.setup import guided_setup, teach_colours
from appliance.kiosk.screens.type_dice import TypeDice, roll_for_me
from appliance.table.client import APPLIANCE
from appliance.table.inputs import Expect, Redo, Undo, Waive


def undo_key(navigator: Navigator) -> Key:
    action = _send_and_confirm(navigator, Undo(), "Undone", navigator.view.undo)
    return Key("Undo", action, "undo", shortcut="u")


def redo_key(navigator: Navigator) -> Key:
    action = _send_and_confirm(navigator, Redo(), "Redone", navigator.view.redo)
    return Key("Redo", action, "redo", shortcut="r")


def _send_and_confirm(
    navigator: Navigator, request: Undo | Redo, verb: str, step: str | None
) -> Action | None:
    confirm = partial(navigator.notify, f"{verb}: {step}", Tone.PLAIN)
    return navigator.sender(request, confirm) if step else None


class Menu(PagedScreen):
    def draw(self, canvas: Canvas) -> None:
        navigator, blocks = self.navigator, []
        game_keys = [key_for(navigator, button) for button in navigator.view.spotlight.menu]
        tray_keys = [*self._dice_keys(), *self._tray_keys()]
        for title, keys in ((navigator.view.game, game_keys), ("This tray", tray_keys)):
            if keys:
                blocks += paging.title(canvas, title) + paging.keys(canvas, keys, canvas.box.w)
        self.frame(canvas, f"Menu · {navigator.view.campaign}", blocks)

    def _dice_keys(self) -> list[Key]:
        navigator = self.navigator
        keys = [
            Key("History", navigator.opener(History), "clock"),
            Key("Are my dice fair?", navigator.opener(FairDice), "chart"),
        ]
        if setup := navigator.services.setup:
            keys.append(Key("Teach colours", navigator.opener(teach_colours, setup), "die"))
        return [*keys, redo_key(navigator)]

    def _tray_keys(self) -> list[Key]:
        navigator, keys = self.navigator, []
        if pairing := navigator.services.pairing:
            keys.append(Key("Pair a phone", navigator.opener(PairPhone, pairing), "phone"))
        if setup := navigator.services.setup:
            keys.append(Key("Guided set-up", navigator.opener(guided_setup, setup), "camera"))
        if cameras := navigator.services.cameras:
            keys.append(Key("Choose a camera", navigator.opener(ChooseCamera, cameras), "camera"))
        buttons: list[Button] = []
        for section in navigator.table.page(f"{APPLIANCE}menu", navigator.actor).sections:
            buttons += [*section.buttons, *(row.tap for row in section.rows if row.tap)]
        return keys + [key_for(navigator, button) for button in buttons]


class OwedDice(PagedScreen):
    """Lists the follow-up rolls. Each can be thrown, typed, rolled digitally or waived."""

    def draw(self, canvas: Canvas) -> None:
        owed = self.navigator.view.owed
        blocks = [block for ask in owed for block in self._blocks(canvas, ask)]
        nothing = paging.note(canvas, "No roll is waiting.", canvas.box.w)
        self.frame(canvas, "Rolls that are waiting", blocks or nothing)

    def _blocks(self, canvas: Canvas, ask: Ask) -> list[Block]:
        navigator, expected = self.navigator, self.navigator.view.expected
        throw = navigator.sender(Expect(ask=ask.id), navigator.home)
        keys = [
            Key("Throw it now", throw, "die", lit=expected is not None and expected.id == ask.id),
            Key("Type it", navigator.opener(TypeDice, ask), "keys"),
            roll_for_me(navigator, ask, navigator.home),
            Key("Skip it", navigator.sender(Waive(ask=ask.id), self._waived), "cross"),
        ]

        def words(box: Box) -> None:
            canvas.plate(box, theme.PANEL)
            title, prompt = box.inset(PAD, 4).cut_top(30, 0)
            canvas.text(ask.title, title, theme.TITLE._replace(size=21), theme.AMBER, may_cut=True)
            canvas.text(ask.prompt, prompt, theme.BODY)

        height = 42 + canvas.height_of(ask.prompt, theme.BODY, canvas.box.w - 2 * PAD)
        row = Block(TOUCH, lambda box: widgets.key_row(canvas, box, keys), 14)
        return [Block(height, words, 3, keep_with_next=True), row]

    def _waived(self) -> None:
        if not self.navigator.view.owed:
            self.navigator.leave(self)


class Faults(PagedScreen):
    def draw(self, canvas: Canvas) -> None:
        width = canvas.box.w
        blocks = [
            Block(
                widgets.banner_height(canvas, fault, width),
                partial(widgets.banner, canvas, text=fault, tone=Tone.BAD),
            )
            for fault in self.navigator.view.faults
        ]
        keys = [Key("Type dice", self.navigator.opener(TypeDice), "keys")]
        blocks = blocks or paging.note(canvas, "All is well again.", width)
        self.frame(canvas, "Faults", blocks + paging.keys(canvas, keys, width))
