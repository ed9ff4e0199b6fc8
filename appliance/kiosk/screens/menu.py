"""The menu, the queue of owed dice and the list of faults."""

from functools import partial

from appliance.games.game import Ask
from appliance.games.views import Button, Tone
from appliance.kiosk import paging, theme, widgets
from appliance.kiosk.box import Box
from appliance.kiosk.canvas import Canvas
from appliance.kiosk.desk import Desk
from appliance.kiosk.paging import Block
from appliance.kiosk.screens.fair import FairDice
from appliance.kiosk.screens.history import History
from appliance.kiosk.screens.pad import TypeDice, roll_for_me
from appliance.kiosk.screens.page import key_for
from appliance.kiosk.screens.paged import Paged
from appliance.kiosk.screens.pairing import PairPhone
from appliance.kiosk.screens.setup import colour_lesson, guided_setup
from appliance.kiosk.theme import PAD, TOUCH
from appliance.kiosk.widgets import Key
from appliance.table.console import APPLIANCE
from appliance.table.inputs import Expect, Redo, Undo, Waive


def undo_key(desk: Desk) -> Key:
    said = partial(desk.say, f"Undone: {desk.view.undo}", Tone.PLAIN)
    return Key("Undo", desk.sender(Undo(), said) if desk.view.undo else None, "undo", shortcut="u")


def redo_key(desk: Desk) -> Key:
    said = partial(desk.say, f"Redone: {desk.view.redo}", Tone.PLAIN)
    return Key("Redo", desk.sender(Redo(), said) if desk.view.redo else None, "redo", shortcut="r")


class Menu(Paged):
    def draw(self, canvas: Canvas) -> None:
        desk, blocks = self.desk, []
        for title, keys in (
            (desk.view.game, [key_for(desk, button) for button in desk.view.spotlight.menu]),
            ("This tray", [*self._dice_keys(), *self._tray_keys()]),
        ):
            if keys:
                blocks += paging.title(canvas, title) + paging.keys(canvas, keys, canvas.box.w)
        self.frame(canvas, f"Menu · {desk.view.campaign}", blocks)

    def _dice_keys(self) -> list[Key]:
        desk = self.desk
        keys = [
            Key("History", desk.opener(History), "clock"),
            Key("Are my dice fair?", desk.opener(FairDice), "chart"),
        ]
        if setup := desk.wiring.setup:
            keys.append(Key("Teach colours", desk.opener(colour_lesson, setup), "die"))
        return [*keys, redo_key(desk)]

    def _tray_keys(self) -> list[Key]:
        desk, keys = self.desk, []
        if pairing := desk.wiring.pairing:
            keys.append(Key("Pair a phone", desk.opener(PairPhone, pairing), "phone"))
        if setup := desk.wiring.setup:
            keys.append(Key("Guided set-up", desk.opener(guided_setup, setup), "camera"))
        buttons: list[Button] = []
        for section in desk.console.page(f"{APPLIANCE}menu", desk.seat).sections:
            buttons += [*section.buttons, *(row.tap for row in section.rows if row.tap)]
        return keys + [key_for(desk, button) for button in buttons]


class Owed(Paged):
    """Each follow-up can be thrown, typed, rolled digitally or waived."""

    def draw(self, canvas: Canvas) -> None:
        owed = self.desk.view.owed
        blocks = [block for ask in owed for block in self._blocks(canvas, ask)]
        nothing = paging.note(canvas, "Nothing is owed.", canvas.box.w)
        self.frame(canvas, "Dice owed", blocks or nothing)

    def _blocks(self, canvas: Canvas, ask: Ask) -> list[Block]:
        desk, expected = self.desk, self.desk.view.expected
        throw = desk.sender(Expect(ask=ask.id), desk.home)
        keys = [
            Key("Throw it now", throw, "die", lit=expected is not None and expected.id == ask.id),
            Key("Type it", desk.opener(TypeDice, ask), "keys"),
            roll_for_me(desk, ask, desk.home),
            Key("Waive", desk.sender(Waive(ask=ask.id), self._waived), "cross"),
        ]

        def words(box: Box) -> None:
            canvas.plate(box, theme.PANEL)
            title, prompt = box.inset(PAD, 4).cut_top(30, 0)
            canvas.text(ask.title, title, theme.TITLE._replace(size=21), theme.AMBER, brief=True)
            canvas.text(ask.prompt, prompt, theme.BODY)

        height = 42 + canvas.height_of(ask.prompt, theme.BODY, canvas.box.w - 2 * PAD)
        row = Block(TOUCH, lambda box: widgets.key_row(canvas, box, keys), 14)
        return [Block(height, words, 3, leads=True), row]

    def _waived(self) -> None:
        if not self.desk.view.owed:
            self.desk.leave(self)


class Faults(Paged):
    def draw(self, canvas: Canvas) -> None:
        width = canvas.box.w
        blocks = [
            Block(
                widgets.banner_height(canvas, fault, width),
                partial(widgets.banner, canvas, text=fault, tone=Tone.BAD),
            )
            for fault in self.desk.view.faults
        ]
        keys = [Key("Type dice", self.desk.opener(TypeDice), "keys")]
        blocks = blocks or paging.note(canvas, "All is well again.", width)
        self.frame(canvas, "Faults", blocks + paging.keys(canvas, keys, width))
