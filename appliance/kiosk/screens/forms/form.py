"""Shows any action's form, with a preview that follows the entries."""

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
from appliance.kiosk.screens.forms.fields import FieldControls, in_words
from appliance.kiosk.screens.paged import PagedScreen
from appliance.table.client import APPLIANCE
from appliance.table.inputs import Act
from appliance.table.view import TableView

_PREVIEW_WIDTH = 250
_PREVIEW_HEIGHT_UPRIGHT = 250


def perform(navigator: Navigator, act: Act, form: Screen | None = None) -> None:
    """Send an action. If it changes what the tray is waiting for, return to the main screen."""
    before = navigator.view

    def done() -> None:
        if form:
            navigator.leave(form)
        after = navigator.view
        switched = (before.game, before.campaign) != (after.game, after.campaign)
        play_moved_on = _situation(before) != _situation(after)
        if switched or (play_moved_on and not act.action.startswith(APPLIANCE)):
            navigator.home()

    navigator.send(act, done)


def _situation(view: TableView) -> tuple[object, ...]:
    spot, expected = view.spotlight, view.expected.id if view.expected else None
    owed = [ask.id for ask in view.owed]
    return spot.who, spot.doing, spot.figure, view.roll, expected, owed


class FormScreen(PagedScreen):
    holds_entries = True

    def __init__(self, navigator: Navigator, action: str, preset: Entries) -> None:
        super().__init__(navigator)
        self._action = action
        self._preset = preset
        self._changed: Entries = {}
        self._form = self._fetch_form({})
        self._revision = navigator.view.revision
        self._shown: Entries = {field.name: field.value for field in self._form.fields}

    def _fetch_form(self, changed: Entries) -> Form:
        return self.navigator.table.form(
            self._action, {**self._preset, **changed}, self.navigator.actor
        )

    def _change(self, name: str, value: Entry) -> None:
        changed = {**self._changed, name: value}
        try:
            self._form = self._fetch_form(changed)
        except Refusal as refusal:
            self.navigator.notify(str(refusal))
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
            self._form, self._revision = (
                self._fetch_form(self._changed),
                self.navigator.view.revision,
            )
        form, body = self._form, self.body(canvas)
        if not form.fields:
            submit = self._confirmation(canvas, body)
        else:
            if canvas.upright:
                side, body = body.cut_bottom(_PREVIEW_HEIGHT_UPRIGHT)
            else:
                side, body = body.cut_right(_PREVIEW_WIDTH)
            fields = FieldControls(self.navigator, canvas, form.fields, self._change)
            self.frame(canvas, form.title, fields.blocks(body, self._shown), body)
            submit, side = side.cut_bottom(TOUCH + 12)
            self._preview(canvas, side)
        action = None if form.problem else self._submit
        widgets.button(canvas, submit, Key(form.submit, action, lit=True, shortcut="return"))

    def _confirmation(self, canvas: Canvas, body: Box) -> Box:
        """Draw the preview of a form that has no fields, and return the box for its button."""
        form = self._form
        foot, body = body.cut_bottom(TOUCH + 12)
        cancel, submit = foot.cut_left(foot.w * 0.35)
        widgets.button(canvas, cancel, Key("Cancel", self.navigator.back))
        text = "\n".join(filter(None, [*form.preview, form.problem])) or f"{form.title}?"
        inner, style = body.inset(4 * PAD, PAD), theme.LEAD._replace(size=30, leading=1.25)
        if canvas.height_of(text, style, inner.w) > inner.h:
            self.frame(canvas, form.title, paging.paragraph(canvas, text, body.w), body)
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
            canvas.text(text, inner, style, top=True, may_cut=True)
            canvas.target(box, "Preview", self.navigator.opener(FullText, form.title, text))
        else:
            small_print = "Nothing is on file\nuntil you confirm."
            widgets.nameplate(canvas, inner.cut_bottom(26)[0], form.action, small_print)

    def _changes(self) -> list[str]:
        """List the changed fields, for a form that has no preview of its own."""
        return [
            f"{field.label}: {in_words(field)}"
            for field in self._form.fields
            if field.name in self._changed and field.value != self._shown.get(field.name)
        ]

    def write(self, text: str) -> None:
        """Send a real keyboard's text to the form's first text field."""
        words = next((field for field in self._form.fields if isinstance(field, Words)), None)
        if words:
            FieldControls.keyboard(self.navigator, words, self._change).write(text)


class FullText(PagedScreen):
    def __init__(self, navigator: Navigator, title: str, text: str) -> None:
        super().__init__(navigator)
        self._title, self._text = title, text

    def draw(self, canvas: Canvas) -> None:
        body = self.body(canvas).inset(PAD)
        self.frame(canvas, self._title, paging.paragraph(canvas, self._text, body.w), body)
