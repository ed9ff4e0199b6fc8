"""Lists earlier rolls with their pictures, and lets a player correct them."""

from collections.abc import Sequence
from concurrent.futures import Future
from datetime import datetime
from functools import partial

from appliance.games.game import Refusal
from appliance.kiosk.components import dice_view, paging, widgets
from appliance.kiosk.components.paging import Block
from appliance.kiosk.components.widgets import Key
from appliance.kiosk.drawing import theme
from appliance.kiosk.drawing.box import Box
from appliance.kiosk.drawing.canvas import Canvas
from appliance.kiosk.drawing.theme import GAP, MUTED, PAD, TOUCH
from appliance.kiosk.navigator import Navigator
from appliance.kiosk.screens.correction import Correction
from appliance.kiosk.screens.paged import PagedScreen
from appliance.table.dice_request import REQUEST_GAME
from appliance.table.history.roll_record import RollRecord
from appliance.table.marks import Mark

_AT_A_TIME = 100  # This many rolls are about an evening's play, and load quickly.
_ROW_HEIGHT = 72


class RollLoader:
    """Reads stored rolls on the worker thread, and again whenever the table changes."""

    def __init__(self, navigator: Navigator, limit: int, before: int | None = None) -> None:
        self._navigator, self._limit, self._before = navigator, limit, before
        self._revision: int | None = None
        self._reading: Future[Sequence[RollRecord]] | None = None
        self._read: Sequence[RollRecord] | None = None

    def get(self) -> Sequence[RollRecord] | None:
        """Return the rolls, or None until the first read has ended."""
        navigator = self._navigator
        if self._reading is None or self._revision != navigator.view.revision:
            self._revision = navigator.view.revision
            self._reading = navigator.worker.submit(
                navigator.table.rolls, navigator.actor, self._limit, self._before
            )
        if self._reading.done():
            self._read = self._reading.result()
        else:
            navigator.wait_for(self._reading)
        return self._read


class History(PagedScreen):
    def __init__(self, navigator: Navigator, before: int | None = None) -> None:
        super().__init__(navigator)
        self._rolls = RollLoader(navigator, _AT_A_TIME, before)

    def draw(self, canvas: Canvas) -> None:
        rolls, width = self._rolls.get(), canvas.box.w
        blocks = [Block(_ROW_HEIGHT, partial(self._row, canvas, roll)) for roll in rolls or ()]
        if rolls and len(rolls) == _AT_A_TIME:
            older = Key("Older rolls", self.navigator.opener(History, rolls[-1].id), "clock")
            blocks += paging.keys(canvas, [older], width)
        empty = paging.note(canvas, "Reading…" if rolls is None else "No rolls yet.", width)
        self.frame(canvas, "History", blocks or empty)

    def _row(self, canvas: Canvas, roll: RollRecord, box: Box) -> None:
        open_roll = self.navigator.opener(OneRoll, roll.id)
        widgets.key_plate(canvas, box, Key(f"Roll {roll.id}", open_roll))
        thumbnail, box = box.inset(GAP).cut_left(96, PAD)
        if photo := self.navigator.picture(roll.picture, canvas):
            places = [mark.place for mark in roll.marks if mark.place]
            dice_view.photo(canvas, thumbnail, photo, places)
        else:
            dice_view.blank(canvas, thumbnail)
            canvas.icon("keys" if roll.picture is None else "camera", thumbnail.centre, MUTED)
        if not canvas.upright:
            dice, box = box.cut_right(230)
            dice_view.dice(canvas, dice, _dice_of(roll), largest=36)
        about, headline = box.cut_bottom(20, 0)
        canvas.text(roll.headline, headline, theme.KEY._replace(size=21), may_cut=True)
        canvas.text(_about(roll), about, theme.SMALL, MUTED, may_cut=True)


class OneRoll(PagedScreen):
    def __init__(self, navigator: Navigator, roll: int) -> None:
        super().__init__(navigator)
        self._id = roll
        self._rolls = RollLoader(navigator, 1, roll + 1)

    def draw(self, canvas: Canvas) -> None:
        self.frame(canvas, f"Roll {self._id}")
        if (rolls := self._rolls.get()) is None:
            return
        if not rolls or rolls[0].id != self._id:
            raise Refusal("That roll has been undone.")
        roll, (left, right) = rolls[0], self.halves(canvas, 0.56)
        correct = partial(self._correct, roll)
        photo = self.navigator.picture(roll.picture, canvas)
        dice_view.throw(canvas, left, photo, _dice_of(roll), correct)
        key, right = right.cut_bottom(TOUCH)
        can_correct = roll.marks and roll.game != REQUEST_GAME
        first = partial(correct, dice_view.in_order(roll.marks)[0]) if can_correct else None
        widgets.button(canvas, key, Key("Correct a die", first, "die"))
        canvas.plate(right, theme.PANEL, theme.EDGE, 14)
        about, headline = right.inset(PAD + GAP).cut_bottom(46)
        for follow_up in reversed(roll.follow_ups[: 1 if canvas.upright else 3]):
            line, headline = headline.cut_bottom(38, 2)
            dice, title = line.cut_right(min(line.w / 2, 38 * len(follow_up.faces)))
            canvas.text(follow_up.title, title, theme.SMALL, theme.AMBER, may_cut=True)
            dice_view.dice(canvas, dice, dice_view.marks_of(follow_up.faces))
        whole = roll.headline.replace(" · ", "\n")
        canvas.text(whole, headline, theme.LEAD._replace(size=30, least=14), top=True)
        canvas.text(_about(roll), about, theme.BODY, MUTED)

    def _correct(self, roll: RollRecord, mark: Mark) -> None:
        if roll.game == REQUEST_GAME:
            self.navigator.notify("Those dice have been sent, and are final.")
        elif roll.marks:
            self.navigator.open(Correction(self.navigator, mark, roll))


def _dice_of(roll: RollRecord) -> Sequence[Mark]:
    return dice_view.unlocked(roll.marks) or dice_view.marks_of(roll.faces)


def _about(roll: RollRecord) -> str:
    when = ""
    if isinstance(roll.at, str):
        moment = datetime.fromisoformat(roll.at).astimezone()
        when = f"{moment.day} {moment:%b %H:%M}"
    origin, doubt = dice_view.ORIGIN_WORDS.get(roll.origin), "" if roll.sure else "Not sure"
    who = "" if roll.who in roll.headline else roll.who
    return " · ".join(filter(None, [when, who, origin, doubt]))
