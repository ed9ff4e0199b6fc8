"""Any action's form, with its preview kept up to date beside it."""

from appliance.games.forms import Entries, Entry, Form, Words
from appliance.games.game import Refusal
from appliance.games.views import Tone
from appliance.kiosk.components import paging, widgets
from appliance.kiosk.components.widgets import Key
from appliance.kiosk.drawing import theme
from appliance.kiosk.drawing.box import Box
from appliance.kiosk.drawing.canvas import Canvas
from appliance.kiosk.drawing.theme import GAP, PAD, TOUCH
from appliance.kiosk.navigator import Navigator, Screen
from appliance.kiosk.screens.forms.fields import Fields, in_words
from appliance.kiosk.screens.paged import PagedScreen
from appliance.table.client import APPLIANCE
from appliance.table.inputs import Act
from appliance.table.view import TableView

_PREVIEW_WIDTH = 250
_PREVIEW_HEIGHT_UPRIGHT = 250


def perform(navigator: Navigator, act: Act, form: Screen | None = None) -> None:
    """Send an action. If it changes what the tray is waiting for, go and show the tray."""
    before = _situation(navigator.view)

    def done() -> None:
        if form:
            navigator.leave(form)
        switched = before[0] != _situation(navigator.view)[0]
        if switched or (
            before != _situation(navigator.view) and not act.action.startswith(APPLIANCE)
        ):
            navigator.home()

    navigator.send(act, done)


def _situation(view: TableView) -> tuple[object, ...]:
    spot, expected = view.spotlight, view.expected.id if view.expected else None
    owed = [ask.id for ask in view.owed]
    return (view.game, view.campaign), spot.who, spot.doing, spot.figure, view.roll, expected, owed


class FormScreen(PagedScreen):
    keeps_work = True

    def __init__(self, navigator: Navigator, action: str, preset: Entries) -> None:
        super().__init__(navigator)
        self._action = action
        self._preset = preset
        self._changed: Entries = {}
        self._form = self._offer({})
        self._revision = navigator.view.revision
        self._shown: Entries = {field.name: field.value for field in self._form.fields}

    def _offer(self, changed: Entries) -> Form:
        return self.navigator.table.form(
            self._action, {**self._preset, **changed}, self.navigator.seat
        )

    def _change(self, name: str, value: Entry) -> None:
        changed = {**self._changed, name: value}
        try:
            self._form = self._offer(changed)
        except Refusal as refusal:
            self.navigator.say(str(refusal))
        else:
            self._changed = changed

    def _submit(self) -> None:
        # One entry can change another's options, so each is sent as it was last offered.
        entries = {**self._preset, **self._changed}
        entries |= {f.name: f.value for f in self._form.fields if f.name in entries}
        act = Act(action=self._action, entries=entries, shown=self._shown, preset=self._preset)
        perform(self.navigator, act, self)

    def draw(self, canvas: Canvas) -> None:
        if self._revision != self.navigator.view.revision:
            self._form, self._revision = self._offer(self._changed), self.navigator.view.revision
        form, body = self._form, self.body(canvas)
        if not form.fields:
            submit = self._confirmation(canvas, body)
        else:
            if canvas.upright:
                side, body = body.cut_bottom(_PREVIEW_HEIGHT_UPRIGHT)
            else:
                side, body = body.cut_right(_PREVIEW_WIDTH)
            fields = Fields(self.navigator, canvas, form.fields, self._change)
            self.frame(canvas, form.title, fields.blocks(body, self._shown), body)
            submit, side = side.cut_bottom(TOUCH + 12)
            self._preview(canvas, side)
        action = None if form.problem else self._submit
        widgets.button(canvas, submit, Key(form.submit, action, lit=True, shortcut="return"))

    def _confirmation(self, canvas: Canvas, body: Box) -> Box:
        """With nothing to fill in, only what would happen. Returns the place for its button."""
        form = self._form
        foot, body = body.cut_bottom(TOUCH + 12)
        cancel, submit = foot.cut_left(foot.w * 0.35)
        widgets.button(canvas, cancel, Key("Cancel", self.navigator.back))
        text = "\n".join(filter(None, [*form.preview, form.problem])) or f"{form.title}?"
        inner, style = body.inset(4 * PAD, PAD), theme.LEAD._replace(size=30, leading=1.25)
        if canvas.height_of(text, style, inner.w) > inner.h:
            self.frame(canvas, form.title, paging.prose(canvas, text, body.w), body)
        else:
            self.frame(canvas, form.title)
            canvas.plate(body, theme.PANEL, theme.EDGE, 14)
            canvas.text(text, inner, style, align="centre")
        return submit

    def _preview(self, canvas: Canvas, box: Box) -> None:
        form = self._form
        if form.problem:
            needed = widgets.banner_height(canvas, form.problem, box.w)
            problem, box = box.cut_bottom(min(needed, box.h - TOUCH - GAP))
            widgets.banner(canvas, problem, form.problem, Tone.WARNING)
        canvas.plate(box, theme.PANEL)
        inner = box.inset(PAD)
        if text := "\n".join(form.preview or self._changes()):
            style = theme.BODY._replace(size=22, leading=1.25)
            canvas.text(text, inner, style, top=True, brief=True)
            canvas.target(box, "Preview", self.navigator.opener(Reading, form.title, text))
        else:
            small_print = "Nothing is on file\nuntil you confirm."
            widgets.nameplate(canvas, inner.cut_bottom(26)[0], form.action, small_print)

    def _changes(self) -> list[str]:
        """For a form with no preview of its own."""
        return [
            f"{field.label}: {in_words(field)}"
            for field in self._form.fields
            if field.name in self._changed and field.value != self._shown.get(field.name)
        ]

    def write(self, text: str) -> None:
        """Typing on a real keyboard goes to the form's first line of text."""
        words = next((field for field in self._form.fields if isinstance(field, Words)), None)
        if words:
            Fields.keyboard(self.navigator, words, self._change).write(text)


class Reading(PagedScreen):
    """A text in full, however long."""

    def __init__(self, navigator: Navigator, title: str, text: str) -> None:
        super().__init__(navigator)
        self._title, self._text = title, text

    def draw(self, canvas: Canvas) -> None:
        body = self.body(canvas).inset(PAD)
        self.frame(canvas, self._title, paging.prose(canvas, self._text, body.w), body)
