"""Runs the guided set-up, and the teaching of dice, which reuses some of its steps."""

from collections import Counter
from collections.abc import Mapping, Sequence
from concurrent.futures import Future
from functools import partial
from typing import assert_never

from appliance.games.die_types import taught_kinds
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
from appliance.kiosk.screens.setup_steps import (
    AIM,
    EMPTY,
    GAME,
    LED,
    TEST,
    WHOSE,
    Step,
    Task,
    dice_steps,
    listed,
)
from appliance.kiosk.services import Setup
from appliance.table import light_signals
from appliance.table.marks import Mark, Place
from vision.colours.shades import distinct_shades, name_of
from vision.dice import Die
from vision.dice import Kind as SeenKind

_DEMO_BASE, _DEMO_OTHERS = 6, 4  # The demo tray throws this many dice to teach a colour.
_POLL_SECONDS = 0.2  # A captured throw arrives with no new view, and should show at once.


def guided_setup(navigator: Navigator, setup: Setup) -> "SetupWizard":
    return SetupWizard(navigator, setup, [AIM, EMPTY, GAME], [LED])


def teach_colours(navigator: Navigator, setup: Setup) -> "SetupWizard":
    return SetupWizard(navigator, setup, [WHOSE] if setup.owners() else [], [])


class SetupWizard(PagedScreen):
    captures_throws = True

    def __init__(
        self, navigator: Navigator, setup: Setup, before: Sequence[Step], after: Sequence[Step]
    ) -> None:
        """The steps that teach the game's dice come between `before` and `after`."""
        super().__init__(navigator)
        self._setup, self._before, self._after = setup, before, after
        self._types = navigator.view.die_types
        self._step = self._steps[0]
        self._live = LiveView(navigator.services.camera)
        self._owner: Character | None = None
        self._thrown: dict[Kind, Sequence[Die]] = {}
        self._light = Light.OFF
        setup.capture(True)

    @property
    def _steps(self) -> list[Step]:
        return [*self._before, *dice_steps(self._types), *self._after]

    def close(self) -> None:
        self._setup.capture(False)
        self._setup.try_light(None)

    def draw(self, canvas: Canvas) -> None:
        if self._step in (WHOSE, GAME):
            keys = self._owner_keys() if self._step is WHOSE else self._game_keys()
            self.frame(canvas, self._step.title, paging.keys(canvas, keys, canvas.box.w, 64, 220))
            return
        number = self._steps.index(self._step) + 1
        name = "Set-up" if AIM in self._before else "Teach colours"
        self.frame(canvas, f"{name}: step {number} of {len(self._steps)}")
        shown, box = self.halves(canvas, 0.54)
        if self._step is LED:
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

    def _owner_keys(self) -> list[Key]:
        return [
            Key(owner.name if owner else "Shared", partial(self._choose_owner, owner), may_cut=True)
            for owner in (None, *self._setup.owners())
        ]

    def _game_keys(self) -> list[Key]:
        keys = []
        for game, title in self._setup.games().items():
            playing = title == self.navigator.view.game
            play = self._game_chosen if playing else partial(self._play, game)
            shortcut = "return" if playing else ""
            keys.append(Key(title, play, lit=playing, shortcut=shortcut, may_cut=True))
        return keys

    def _dice(self) -> Sequence[Die]:
        reading = self._setup.captured()
        return reading.dice if reading else ()

    def _dice_summary(self) -> str:
        dice = self._dice()
        if not dice or self._step in (AIM, LED):
            return ""
        if self._step is TEST:
            marks = self._setup.sorted(dice)
            kinds = Counter(mark.kind for mark in marks if not mark.unsorted)
            shown = dict.fromkeys([*taught_kinds(self._types), *kinds])
            return f"Read: {listed([f'{kinds[kind]} {kind.word}' for kind in shown])}"
        if self._step.task is Task.EMBLEM:
            emblems = sum(bool(die.look) for die in dice)
            return f"Seen: {emblems} {'emblem' if emblems == 1 else 'emblems'}"
        return f"Seen: {len(dice)} {'die' if len(dice) == 1 else 'dice'}, {_colours(dice)}"

    def _camera(self, canvas: Canvas, box: Box) -> None:
        camera = self.navigator.services.camera
        surface = self._live.surface(canvas, following=True)
        frame, dice = camera.latest() if camera else None, self._dice()
        canvas.refresh_in(_POLL_SECONDS)
        if camera is None or surface is None or frame is None:
            dice_view.blank(canvas, box)
            canvas.text("No picture from the camera", box, theme.BODY, theme.MUTED, "centre")
        elif dice and not camera.moving() and self._step is not AIM:
            height, width = frame.shape[:2]
            marks = [
                self._as_taught(mark).replace(
                    place=Place(x=die.x / width, y=die.y / height, width=die.width / width)
                )
                for mark, die in zip(self._setup.sorted(dice), dice, strict=True)
            ]
            dice_view.throw(canvas, box, surface, marks, None)
        else:
            dice_view.photo(canvas, box, surface)

    def _as_taught(self, mark: Mark) -> Mark:
        if self._step.task is Task.COLOUR:
            mark = mark.replace(kind=self._step.kind)
        return mark if self._step is TEST else mark.replace(doubt=None)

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
        last = self._step == self._steps[-1]
        again = partial(self._go_to, self._steps[len(self._before)])
        match self._step.task:
            case Task.AIM:
                focused = partial(navigator.notify, "Focus and exposure are set.", Tone.GOOD)
                focus = Key("Focus", lambda: navigator.wait_for(setup.refocus(), focused), "camera")
                return [onward("Next", self._next), focus, Key("No thanks", self._finish)]
            case Task.EMPTY:
                then = partial(self._go_to, GAME)
                return [
                    onward("It is empty", lambda: navigator.wait_for(setup.keep_empty(), then)),
                    *self._demo({}),
                ]
            case Task.COLOUR:
                kind = self._step.kind
                keep = partial(self._keep, dice) if dice else None
                keys = [onward(f"These are {kind.word} dice", keep)]
                keys += self._demo({kind: _demo_count(kind)})
                if kind is not taught_kinds(self._types)[0]:
                    return [*keys, Key("Start again", again)]
                skip = [Key("Skip", partial(self._skip, Task.COLOUR))]
                return [*keys, *skip] if AIM in self._before or self._has_emblems() else keys
            case Task.EMBLEM:
                teach = partial(self._teach_emblems, dice) if dice else None
                no_emblems = Key("No emblems", partial(self._skip, Task.EMBLEM))
                label = f"These are {self._step.value}s"
                return [onward(label, teach), Key("Skip", self._next), no_emblems]
            case Task.TEST:
                finish = onward("Finish" if last else "Next", self._next)
                some = {kind: _demo_count(kind) // 2 for kind in taught_kinds(self._types)}
                return [finish, *self._demo(some), Key("Teach again", again)]
            case Task.LED | Task.WHOSE | Task.GAME:
                return [onward("Finish", self._next)]
            case _:
                assert_never(self._step.task)

    def _has_emblems(self) -> bool:
        return any(each.emblems for each in self._types)

    def _demo(self, d6: Mapping[Kind, int]) -> list[Key]:
        if (demo := self.navigator.services.demo) is None:
            return []
        counts = Counter(d6)
        base, stress = counts.pop(Kind.BASE, 0), counts.pop(Kind.STRESS, 0)
        others = [(SeenKind(kind), 6) for kind in counts.elements()]
        label = "Demo: throw" if d6 else "Demo: clear the tray"
        return [Key(label, partial(demo.throw, base, stress, (), others), shortcut="space")]

    def _go_to(self, step: Step) -> None:
        self._step = step
        if self in self.navigator.screens:
            self._setup.capture(False)
            self._setup.capture(True)

    def _next(self) -> None:
        if self._step == self._steps[-1]:
            self._finish()
        else:
            self._go_to(self._steps[self._steps.index(self._step) + 1])

    def _finish(self) -> None:
        if AIM in self._before:
            self._setup.finish()
        self.navigator.home()

    def _choose_owner(self, owner: Character | None) -> None:
        self._owner = owner
        self._next()

    def _skip(self, task: Task) -> None:
        later = self._steps[self._steps.index(self._step) :]
        self._go_to(next(step for step in later if step.task is not task))

    def _play(self, game: str) -> None:
        self.navigator.wait_for(self._setup.play(game), self._game_chosen)

    def _game_chosen(self) -> None:
        self._types = self.navigator.view.die_types
        self._go_to(dice_steps(self._types)[0])

    def _keep(self, dice: Sequence[Die]) -> None:
        """Note one kind's dice. The set is taught once the last kind has been thrown."""
        self._thrown[self._step.kind] = dice
        kinds, owner = taught_kinds(self._types), self._owner
        if self._step.kind is not kinds[-1]:
            self._next()
            return
        base, *others = (_colours(self._thrown[kind]) for kind in kinds)
        shared = f"{base} with {listed(others)}" if others else f"{base} dice"
        name = f"{owner.name}'s dice" if owner else shared.capitalize()
        throws = {kind: self._thrown[kind] for kind in kinds}
        self._next_after(self._setup.teach(name, throws, owner.id if owner else None))

    def _teach_emblems(self, dice: Sequence[Die]) -> None:
        self._next_after(self._setup.teach_faces(dice, self._step.value))

    def _next_after(self, lesson: Future[None]) -> None:
        following = self._steps[self._steps.index(self._step) + 1]
        self.navigator.wait_for(lesson, partial(self._go_to, following))

    def _try_light(self, light: Light) -> None:
        self._light = light
        self._setup.try_light(light)


def _demo_count(kind: Kind) -> int:
    return _DEMO_BASE if kind is Kind.BASE else _DEMO_OTHERS


def _colours(dice: Sequence[Die]) -> str:
    names = dict.fromkeys(map(name_of, distinct_shades(die.colour for die in dice)))
    return " and ".join(names) if len(names) <= 2 else "mixed colours"
