"""Runs the guided set-up, and colour teaching, which reuses some of its steps."""

from collections.abc import Sequence
from enum import Enum
from functools import partial
from typing import assert_never

from appliance.games.game import Character
from appliance.games.values import Kind
from appliance.games.views import Light, Tone
from appliance.kiosk.components import dice_view, paging, widgets
from appliance.kiosk.components.widgets import Key
from appliance.kiosk.drawing import theme
from appliance.kiosk.drawing.box import Box
from appliance.kiosk.drawing.canvas import Canvas
from appliance.kiosk.drawing.theme import GAP, PAD, TOUCH
from appliance.kiosk.navigator import Navigator
from appliance.kiosk.pictures import LiveView
from appliance.kiosk.screens.paged import PagedScreen
from appliance.kiosk.services import Setup
from appliance.table import light_signals
from appliance.table.marks import Mark, Place
from vision.colours.shades import distinct_shades, name_of
from vision.dice import Die

_DEMO_BASE, _DEMO_STRESS = 6, 4  # The demo tray throws this many dice to teach their colours.
_POLL_SECONDS = 0.2  # A captured throw arrives with no new view, and should show at once.


class SetupStep(Enum):
    WHOSE = "Whose dice are these?", ""
    AIM = "Aim and focus", "Move the camera until the whole tray is in view, then tap Focus."
    EMPTY = "Empty the tray", "Take out every die, and keep your hands clear."
    BASE = "Throw your base dice", "Throw all of them, and no Stress dice."
    STRESS = "Throw your Stress dice", "Take the base dice out first, then throw all of these."
    TEST = "A test throw", "Throw some of each. It is not booked."
    LED = "The GM's light", "Tap each signal, and watch the LED."

    def __init__(self, title: str, advice: str) -> None:
        self.title, self.advice = title, advice


def guided_setup(navigator: Navigator, setup: Setup) -> "SetupWizard":
    return SetupWizard(
        navigator, setup, [step for step in SetupStep if step is not SetupStep.WHOSE]
    )


def teach_colours(navigator: Navigator, setup: Setup) -> "SetupWizard":
    whose = [SetupStep.WHOSE] if setup.owners() else []
    return SetupWizard(navigator, setup, [*whose, SetupStep.BASE, SetupStep.STRESS, SetupStep.TEST])


class SetupWizard(PagedScreen):
    captures_throws = True

    def __init__(self, navigator: Navigator, setup: Setup, steps: Sequence[SetupStep]) -> None:
        super().__init__(navigator)
        self._setup, self._steps, self._step = setup, steps, steps[0]
        self._live = LiveView(navigator.services.camera)
        self._owner: Character | None = None
        self._base: Sequence[Die] = ()
        self._light = Light.OFF
        setup.capture(True)

    def close(self) -> None:
        self._setup.capture(False)
        self._setup.try_light(None)

    def draw(self, canvas: Canvas) -> None:
        if self._step is SetupStep.WHOSE:
            owners = [None, *self._setup.owners()]
            keys = [
                Key(o.name if o else "Shared", partial(self._choose_owner, o), may_cut=True)
                for o in owners
            ]
            self.frame(canvas, self._step.title, paging.keys(canvas, keys, canvas.box.w, 64, 220))
            return
        number = self._steps.index(self._step) + 1
        name = "Set-up" if SetupStep.AIM in self._steps else "Teach colours"
        self.frame(canvas, f"{name}: step {number} of {len(self._steps)}")
        shown, box = self.halves(canvas, 0.54)
        if self._step is SetupStep.LED:
            self._signals(canvas, shown)
        else:
            self._camera(canvas, shown)
        onward, *others = self._keys()
        for row in ([onward], others):
            if row:
                line, box = box.cut_bottom(TOUCH + 4)
                widgets.key_row(canvas, line, row)
        canvas.plate(box, theme.PANEL, theme.EDGE, 14)
        progress, box = box.inset(PAD + GAP, PAD + 4).cut_top(5, PAD)
        widgets.gauge(canvas, progress, number, len(self._steps), theme.AMBER)
        title, box = box.cut_top(min(64, box.h * 0.3))
        canvas.text(self._step.title, title, theme.TITLE._replace(size=28), theme.AMBER)
        seen, box = box.cut_bottom(min(54, box.h * 0.45), 0)
        canvas.text(self._step.advice, box, theme.LEAD._replace(size=22), top=True)
        canvas.text(self._dice_summary(), seen, theme.KEY, theme.GREEN)

    def _dice(self) -> Sequence[Die]:
        reading = self._setup.captured()
        return reading.dice if reading else ()

    def _dice_summary(self) -> str:
        dice = self._dice()
        if not dice or self._step in (SetupStep.AIM, SetupStep.LED):
            return ""
        if self._step is SetupStep.TEST:
            stress = sum(die.kind == Kind.STRESS.value for die in dice)
            return f"Read: {len(dice) - stress} base and {stress} Stress"
        return f"Seen: {len(dice)} {'die' if len(dice) == 1 else 'dice'}, {_colours(dice)}"

    def _camera(self, canvas: Canvas, box: Box) -> None:
        camera = self.navigator.services.camera
        surface = self._live.surface(canvas, following=True)
        frame, dice = camera.latest() if camera else None, self._dice()
        canvas.refresh_in(_POLL_SECONDS)
        if camera is None or surface is None or frame is None:
            dice_view.blank(canvas, box)
            canvas.text("No picture from the camera", box, theme.BODY, theme.MUTED, "centre")
        elif dice and not camera.moving() and self._step is not SetupStep.AIM:
            height, width = frame.shape[:2]
            marks = [self._mark(number, die, width, height) for number, die in enumerate(dice)]
            dice_view.throw(canvas, box, surface, marks, None)
        else:
            dice_view.photo(canvas, box, surface)

    def _mark(self, number: int, die: Die, width: int, height: int) -> Mark:
        taught = {SetupStep.BASE: Kind.BASE, SetupStep.STRESS: Kind.STRESS}
        kind = taught.get(self._step, Kind(die.kind))
        place = Place(x=die.x / width, y=die.y / height, width=die.width / width)
        doubt = die.doubt if self._step is SetupStep.TEST else None
        return Mark(id=number, value=die.value, kind=kind, place=place, doubt=doubt)

    def _signals(self, canvas: Canvas, box: Box) -> None:
        lights = (Light.OWED, Light.BAD, Light.FAULT)
        for row, light in zip(box.rows(len(lights)), lights, strict=True):
            lamp, cell = row.cut_left(96)
            chosen = light is self._light
            canvas.plate(lamp, theme.PANEL)
            shown = light if chosen else Light.OFF
            widgets.led_bulb(canvas, Box.around(lamp.centre, 52), shown, canvas.now)
            key = Key(light_signals.MEANINGS[light], partial(self._try_light, light), lit=chosen)
            widgets.button(canvas, cell, key, theme.LEAD)

    def _keys(self) -> list[Key]:
        """Return the step's keys, starting with the one that moves on."""
        navigator, setup, dice = self.navigator, self._setup, self._dice()
        onward = partial(Key, lit=True, shortcut="return")
        last = self._step is self._steps[-1]
        skip = (
            [Key("Skip", partial(self._go_to, SetupStep.TEST))]
            if SetupStep.AIM in self._steps
            else []
        )
        match self._step:
            case SetupStep.AIM:
                focused = partial(navigator.notify, "Focus and exposure are set.", Tone.GOOD)
                focus = Key("Focus", lambda: navigator.wait_for(setup.refocus(), focused), "camera")
                return [onward("Next", self._next), focus, Key("No thanks", self._finish)]
            case SetupStep.EMPTY:
                then = partial(self._go_to, SetupStep.BASE)
                return [
                    onward("It is empty", lambda: navigator.wait_for(setup.keep_empty(), then)),
                    *self._demo(0, 0),
                ]
            case SetupStep.BASE:
                keep = partial(self._keep_base, dice) if dice else None
                return [onward("These are base dice", keep), *self._demo(_DEMO_BASE, 0), *skip]
            case SetupStep.STRESS:
                teach = partial(self._teach, dice) if dice else None
                again = Key("Start again", partial(self._go_to, SetupStep.BASE))
                return [onward("These are Stress dice", teach), *self._demo(0, _DEMO_STRESS), again]
            case SetupStep.TEST:
                again = Key("Teach again", partial(self._go_to, SetupStep.BASE))
                return [onward("Finish" if last else "Next", self._next), *self._demo(3, 2), again]
            case SetupStep.LED | SetupStep.WHOSE:
                return [onward("Finish", self._next)]
            case _:
                assert_never(self._step)

    def _demo(self, base: int, stress: int) -> list[Key]:
        if (demo := self.navigator.services.demo) is None:
            return []
        label = "Demo: throw" if base + stress else "Demo: clear the tray"
        return [Key(label, partial(demo.throw, base, stress), shortcut="space")]

    def _go_to(self, step: SetupStep) -> None:
        self._step = step
        if self in self.navigator.screens:
            self._setup.capture(False)
            self._setup.capture(True)

    def _next(self) -> None:
        if self._step is self._steps[-1]:
            self._finish()
        else:
            self._go_to(self._steps[self._steps.index(self._step) + 1])

    def _finish(self) -> None:
        if SetupStep.AIM in self._steps:
            self._setup.finish()
        self.navigator.home()

    def _choose_owner(self, owner: Character | None) -> None:
        self._owner = owner
        self._next()

    def _keep_base(self, dice: Sequence[Die]) -> None:
        self._base = dice
        self._next()

    def _teach(self, stress: Sequence[Die]) -> None:
        owner = self._owner
        shared = f"{_colours(self._base)} with {_colours(stress)}".capitalize()
        name = f"{owner.name}'s dice" if owner else shared
        taught = self._setup.teach(name, self._base, stress, owner.id if owner else None)
        self.navigator.wait_for(taught, partial(self._go_to, SetupStep.TEST))

    def _try_light(self, light: Light) -> None:
        self._light = light
        self._setup.try_light(light)


def _colours(dice: Sequence[Die]) -> str:
    names = dict.fromkeys(map(name_of, distinct_shades(die.colour for die in dice)))
    return " and ".join(names) if len(names) <= 2 else "mixed colours"
