"""Lays out the main screen: the throw, its result, and one line on what to do next."""

import math
from collections.abc import Sequence
from functools import partial

from appliance.games.game import Ask, Purpose
from appliance.games.views import Alarm, Button, Grade, Light, Place, Tone
from appliance.kiosk.components import dice_view, people, widgets
from appliance.kiosk.components.widgets import Key
from appliance.kiosk.drawing import theme
from appliance.kiosk.drawing.box import Box
from appliance.kiosk.drawing.canvas import Canvas
from appliance.kiosk.drawing.theme import AMBER, GAP, PAD, TOUCH, VOID
from appliance.kiosk.navigator import Navigator, Screen
from appliance.kiosk.pictures import LiveView
from appliance.kiosk.screens.cameras import ChooseCamera
from appliance.kiosk.screens.correction import Correction
from appliance.kiosk.screens.main import alarm, key_row, question, result
from appliance.kiosk.screens.main.demo import DemoControls
from appliance.kiosk.screens.main.key_row import Placed
from appliance.kiosk.screens.menu import Faults, Menu, OwedDice, redo_key, undo_key
from appliance.kiosk.screens.page import key_for
from appliance.kiosk.screens.paged import KeyList
from appliance.kiosk.screens.setup import guided_setup
from appliance.kiosk.screens.type_dice import DicePad, TypeDice, roll_for_me, wants_other_dice
from appliance.table.inputs import Acknowledge, Expect, Retake
from appliance.table.marks import Mark

_HAND_DIE = 30  # A die to pick up is drawn this wide in the line that asks for it.
_LARGE_KEY = 72  # It is this tall, to be hit from across the table.
_READING_SECONDS = 2.0  # The demo's resting dice stay in view this long, while they are read.
_FOLLOW_SECONDS = 0.5  # The live view runs on after motion, so that it ends on resting dice.
_POLL_SECONDS = 0.25  # No event marks the end of the two times above, so they are polled.


class ValueAge:
    """Measures how many seconds a value has stayed the same."""

    def __init__(self) -> None:
        self._value: object = None
        self._changed = -math.inf

    def __call__(self, value: object, now: float) -> float:
        if value != self._value:
            self._value, self._changed = value, now
        return now - self._changed


class MainScreen(Screen):
    def __init__(self, navigator: Navigator) -> None:
        super().__init__(navigator)
        self._demo = (
            DemoControls(navigator, navigator.services.demo) if navigator.services.demo else None
        )
        self._live = LiveView(navigator.services.camera)
        self._pad: DicePad | None = None
        self._pad_swapped_at: str | None = None
        self._hidden_alarm: Alarm | None = None
        self._picture_age, self._alarm_age, self._light_age = ValueAge(), ValueAge(), ValueAge()
        self._last_motion = -math.inf
        self._picture_in_motion: str | None = None

    def draw(self, canvas: Canvas) -> None:
        view = self.navigator.view
        raised = view.spotlight.alarm
        if raised != self._hidden_alarm:
            self._hidden_alarm = None
        if view.question or self._hidden_alarm or self._demo_is_rolling(canvas):
            raised = None
        fills_screen = raised is not None and raised.grade is not Grade.MINOR
        tall = view.spotlight.squad and not canvas.upright
        top, box = canvas.box.cut_top(people.NAME_HEIGHT if tall else TOUCH)
        bar, box = box.cut_bottom(TOUCH)
        keys = self._alarm_keys(raised) if raised and fills_screen else self._keys(raised)
        said = view.question is not None and view.question.prompt == view.next_throw
        if not said and (view.owed or not fills_screen):
            line, box = box.cut_bottom(TOUCH + (20 if canvas.upright else 0))
            self._next_line(canvas, line)
        else:
            keys += [(None, key._replace(lit=False)) for key in self._dice_source_keys()]
        top = self._corner_keys(canvas, top)
        if raised and fills_screen:
            alarm.heading(canvas, top, raised)
            age = self._alarm_age(raised, canvas.now)
            alarm.body(canvas, box, view, raised, age, self._correct)
            canvas.notice_box = top
        else:
            self._throw_and_result(canvas, top, box, raised)
        key_row.draw(canvas, bar, keys, partial(self._open_key_list, "More"))

    def draw_fallback(self, canvas: Canvas) -> None:
        """Draw only the result in words, Menu and Undo. This is used when `draw` has failed."""
        view = self.navigator.view
        top, box = canvas.box.cut_top(TOUCH)
        canvas.notice_box = self._corner_keys(canvas, top)
        lines = f"{view.spotlight.figure} {view.spotlight.caption}\n{view.next_throw}"
        canvas.text(lines, box, theme.LEAD._replace(size=40), AMBER, "centre")

    def _throw_and_result(self, canvas: Canvas, top: Box, box: Box, minor: Alarm | None) -> None:
        view = self.navigator.view
        if canvas.upright:
            if view.spotlight.people:
                self._title(canvas, top)
                top, box = box.cut_top(people.NAME_HEIGHT)
            outcome, throw = box.cut_bottom(min(318, box.h - 4 * TOUCH - 3 * GAP - 6))
        else:
            throw, outcome = box.cut_left(box.w * 0.47)
        self._people(canvas, top)
        canvas.notice_box = throw
        if offer := view.as_a_push:
            cell, throw = throw.cut_bottom(_LARGE_KEY)
            retake = self.navigator.sender(Retake(key=offer.key))
            key = Key(offer.label, retake, "lift", Tone.WARNING, lit=True)
            widgets.button(canvas, cell, key, theme.KEY._replace(size=32))
        self._throw(canvas, throw)
        if view.question:
            question.panel(canvas, outcome, self.navigator, view.question)
        elif minor:
            alarm.panel(canvas, outcome, minor)
            canvas.target(outcome, minor.name, partial(self._set_hidden_alarm, minor))
        else:
            result.panel(canvas, outcome, view)
            canvas.target(outcome, "Details", self.navigator.opener(result.Details), "d")

    def _corner_keys(self, canvas: Canvas, box: Box) -> Box:
        menu, box = box.cut_left(TOUCH + 16)
        undo, box = box.cut_right(TOUCH + 16)
        open_menu = self.navigator.opener(Menu)
        widgets.button(canvas, menu, Key("Menu", open_menu, "menu", icon_only=True, shortcut="m"))
        widgets.button(canvas, undo, undo_key(self.navigator)._replace(icon_only=True))
        if not self.navigator.services.led_wired:
            light = self.navigator.view.light
            lamp, box = box.cut_right(TOUCH)
            widgets.led_indicator(canvas, lamp, light, self._light_age(light, canvas.now))
            if light is not Light.OFF:
                canvas.target(lamp, "GM LED", self.navigator.sender(Acknowledge()))
        return box

    def _people(self, canvas: Canvas, box: Box) -> None:
        navigator = self.navigator
        spot = navigator.view.spotlight
        if spot.people:
            acting = next((each.name for each in spot.order if each.acting), spot.who)
            named = [
                (
                    key_for(navigator, button)._replace(lit=button.label == acting),
                    next((each for each in spot.squad if each.name == button.label), None),
                )
                for button in spot.people
            ]
            people.name_keys(canvas, box, named, partial(self._open_key_list, "Who rolls?"))
            return
        if navigator.preferences.offer_setup and (setup := navigator.services.setup):
            offer, box = box.cut_right(min(box.w, 196))
            start = navigator.opener(guided_setup, setup)
            widgets.button(canvas, offer, Key("Set up the tray", start, "camera", Tone.GOOD))
        self._title(canvas, box)

    def _title(self, canvas: Canvas, box: Box) -> None:
        if box.w < 140:
            return
        name, box = box.inset(GAP, 0).cut_left(min(148, box.w - 2 * GAP), PAD)
        canvas.text("zerotray", name, theme.TITLE, AMBER)
        if box.w > 100:
            canvas.text(self.navigator.view.game, box, theme.LABEL, theme.MUTED, may_cut=True)

    def _throw(self, canvas: Canvas, box: Box) -> None:
        navigator, view = self.navigator, self.navigator.view
        if view.expected and self._needs_pad() and not view.question and self._shows_pad():
            self._pad_for(canvas, box, view.expected)
            return
        if view.faults:
            fault, box = box.cut_top(TOUCH + 8)
            widgets.banner(canvas, fault, view.faults[0], Tone.BAD, may_cut=True)
            canvas.target(fault, "Faults", navigator.opener(Faults))
        age = self._picture_age(view.picture, canvas.now)
        stamp = "Demo tray" if self._demo else ""
        rolling = self._demo_is_rolling(canvas)
        pushing = view.again and view.expected and view.expected.id == view.again.id
        roll_is_open = view.question or (
            view.marks and view.again and (pushing or not view.tray_empty)
        )
        if view.spotlight.order and not (rolling or roll_is_open):
            self._turn_order(canvas, box)
        elif rolling or not (view.marks or view.picture):
            self._camera_view(canvas, box)
            widgets.tag(canvas, box, stamp)
        else:
            photo = navigator.picture(view.picture, canvas)
            ringed = view.question.die if view.question else None
            stamp = dice_view.ORIGIN_WORDS.get(view.origin, stamp) if view.origin else stamp
            dice_view.throw(canvas, box, photo, view.marks, self._correct, ringed, age, stamp)

    def _turn_order(self, canvas: Canvas, box: Box) -> None:
        """Draw the turn order. The last dice stay under it, so that they can be corrected."""
        view = self.navigator.view
        if view.marks:
            strip, box = box.cut_bottom(TOUCH + 2)
            canvas.plate(strip, theme.PANEL)
            dice_view.dice(canvas, strip.inset(GAP, 1), view.marks, self._correct)
        key, more = partial(key_for, self.navigator), partial(self._open_key_list, "Turn order")
        people.turn_order(canvas, box, view.spotlight.order_title, view.spotlight.order, key, more)

    def _camera_view(self, canvas: Canvas, box: Box) -> None:
        following = canvas.now - self._last_motion < _FOLLOW_SECONDS
        if frame := self._live.surface(canvas, following=following):
            dice_view.photo(canvas, box, frame, fill=True)
        else:
            dice_view.blank(canvas, box)
        if self._demo:
            canvas.target(box, "Demo tray", self._demo.throw)

    def _demo_is_rolling(self, canvas: Canvas) -> bool:
        """Return whether demo dice are rolling. A real tray keeps its marks during motion."""
        camera, shown = self.navigator.services.camera, self.navigator.view.picture
        if camera and camera.moving():
            if canvas.now - self._last_motion > _READING_SECONDS:
                self._picture_in_motion = shown
            self._last_motion = canvas.now
        if self._demo is None or canvas.now - self._last_motion > _READING_SECONDS:
            return False
        if shown != self._picture_in_motion:
            self._last_motion = -math.inf
            return False
        canvas.refresh_in(_POLL_SECONDS)
        return True

    def _needs_pad(self) -> bool:
        """With no camera, the keys for a die such as a d20 take the picture's place."""
        camera = self.navigator.services.camera
        no_camera = camera is None or camera.latest() is None
        return no_camera and wants_other_dice(self.navigator.view.expected)

    def _shows_pad(self) -> bool:
        """The pad and the turn order share a place. A key swaps them until the table changes."""
        view = self.navigator.view
        swapped = self._pad_swapped_at == view.seen
        return not view.spotlight.order or view.spotlight.order_first == swapped

    def _swap_pad(self) -> None:
        seen = self.navigator.view.seen
        self._pad_swapped_at = None if self._pad_swapped_at == seen else seen

    def _pad_for(self, canvas: Canvas, box: Box, ask: Ask) -> None:
        if self._pad is None or self._pad.ask != ask:
            self._pad = DicePad(self.navigator, ask)
        room, view = self._pad.draw(canvas, box), self.navigator.view
        if not self._pad.begun:
            if view.origin in dice_view.ORIGIN_WORDS and view.origin and view.marks:
                words, room = room.cut_right(62)
                origin = dice_view.ORIGIN_WORDS[view.origin]
                canvas.text(origin, words, theme.LABEL._replace(size=13), theme.MUTED, "right")
            dice_view.dice(canvas, room, view.marks, self._correct)

    def _next_line(self, canvas: Canvas, box: Box) -> None:
        """Draw what to throw next, with those dice, and the keys that stand in for a throw."""
        view = self.navigator.view
        for key in reversed(self._dice_source_keys()):
            wide = key_row.MORE_WIDTH if canvas.upright or not key.icon else 136
            cell, box = box.cut_right(wide)
            key = key._replace(icon="") if canvas.upright else key
            widgets.button(canvas, cell, key, theme.KEY._replace(size=18))
        owed = view.expected is not None and view.expected.purpose is Purpose.FOLLOW_UP
        urgent = owed and view.light is Light.OWED
        canvas.plate(box, AMBER if urgent else theme.mix(VOID, AMBER, 0.12))
        count = sum(dice.count for dice in dice_view.asked(view.expected)) if view.expected else 0
        if view.expected and count and not (canvas.upright or result.shows_pool(view)):
            tray, box = box.cut_right(min(count * _HAND_DIE, box.w * 0.3) + 2 * GAP, 0)
            canvas.plate(tray, theme.PANEL)
            dice_view.hand(canvas, tray.inset(GAP, 2), dice_view.asked(view.expected))
        sign, words = box.cut_left(34, 0)
        ink = VOID if urgent else AMBER
        canvas.icon("alert" if urgent else "right", sign.centre, ink, 24 if urgent else 20)
        style = theme.LEAD._replace(size=24, least=13)
        canvas.text(view.next_throw, words.inset(4, 1), style, ink)

    def _dice_source_keys(self) -> list[Key]:
        typed = Key("Type dice", self.navigator.opener(TypeDice), shortcut="t")
        return [*(self._demo.keys()[:1] if self._demo else ()), typed]

    def _offered(self, buttons: Sequence[Button]) -> list[Placed]:
        return [(button.place, key_for(self.navigator, button)) for button in buttons]

    def _keys(self, minor: Alarm | None) -> list[Placed]:
        """Return the bottom row's keys. Of those that ask for one place, the first gets it."""
        navigator, view = self.navigator, self.navigator.view
        own = self._owed_keys()
        if view.expected and wants_other_dice(view.expected):
            own.insert(0, roll_for_me(navigator, view.expected))
        if view.again:
            own.append(self._again_key(view.again))
        if minor:
            own.append(self._dismiss_key(minor))
        keys: list[Placed] = [(None if n else Place.DICE, key) for n, key in enumerate(own)]
        if navigator.set_aside:
            keys.append((Place.OPTION, Key("Resume form", navigator.resume)))
        keys += self._offered(view.spotlight.buttons)
        if view.spotlight.order and self._needs_pad() and not view.owed:
            swap = Key("Targets" if self._shows_pad() else "Dice pad", self._swap_pad)
            keys.append((None if view.spotlight.order_first else Place.ACT, swap))
        if (raised := view.spotlight.alarm) and not minor:
            show = partial(self._set_hidden_alarm, None)
            keys.append((None, Key(raised.heading, show, "alert", raised.tone)))
        if view.redo:
            keys.append((None, redo_key(navigator)))
        if view.faults and self._needs_pad():
            keys.append((None, Key("Faults", navigator.opener(Faults), "alert", Tone.BAD)))
        if not (keys or view.question):
            keys = self._offered(view.spotlight.menu[:1])
        if (cameras := navigator.services.cameras) and self._lacks_camera():
            choose = navigator.opener(ChooseCamera, cameras)
            keys.append((None, Key("Use a camera", choose, "camera")))
        if self._demo:
            keys += [(None, key._replace(icon_only=False)) for key in self._demo.keys()[1:]]
        retakes = (Key(each.label, navigator.sender(Retake(key=each.key))) for each in view.retakes)
        return keys + [(Place.MORE, key) for key in retakes]

    def _lacks_camera(self) -> bool:
        camera = self.navigator.services.camera
        lost = camera is not None and camera.latest() is None and bool(self.navigator.view.faults)
        return self._demo is not None or lost

    def _owed_keys(self) -> list[Key]:
        owed = {ask.group or ask.id for ask in self.navigator.view.owed}
        label = "Waiting: 1 roll" if len(owed) == 1 else f"Waiting: {len(owed)} rolls"
        show = self.navigator.opener(OwedDice)
        return [Key(label, show, "clock", Tone.WARNING, shortcut="o")] if owed else []

    def _again_key(self, again: Ask) -> Key:
        expected = self.navigator.view.expected
        if expected and expected.id == again.id:
            cancel = self.navigator.sender(Expect(ask=None))
            return Key(f"Cancel {again.title}", cancel, "cross")
        then = self._demo.throw if self._demo else None
        expect = self.navigator.sender(Expect(ask=again.id), then)
        return Key(again.title, expect, "lift", Tone.WARNING, shortcut="p")

    def _dismiss_key(self, raised: Alarm) -> Key:
        hide = partial(self._set_hidden_alarm, raised)
        if self.navigator.view.acknowledged:
            return Key("Show the roll", hide, shortcut="escape")
        seen = self.navigator.sender(Acknowledge(), hide)
        return Key("Acknowledge", seen, "tick", alarm.tone_of(raised), lit=True, shortcut="return")

    def _alarm_keys(self, raised: Alarm) -> list[Placed]:
        hide = Key("Show the dice", partial(self._set_hidden_alarm, raised), shortcut="escape")
        first = hide if self.navigator.view.acknowledged else self._dismiss_key(raised)
        others = [key_for(self.navigator, button) for button in raised.buttons]
        others += [*self._owed_keys(), *([] if first is hide else [hide])]
        return [(Place.DICE, first), *((None, key) for key in others)]

    def _set_hidden_alarm(self, raised: Alarm | None) -> None:
        self._hidden_alarm = raised

    def _correct(self, mark: Mark) -> None:
        self.navigator.open(Correction(self.navigator, mark))

    def _open_key_list(self, title: str, keys: Sequence[Key]) -> None:
        self.navigator.open(KeyList(self.navigator, title, keys))
