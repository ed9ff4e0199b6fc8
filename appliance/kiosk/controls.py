"""Turns touches, clicks and key presses into the actions of a canvas's targets."""

import math

import pygame

from appliance.kiosk.drawing import theme
from appliance.kiosk.drawing.box import Box, Point
from appliance.kiosk.drawing.canvas import Action, Canvas, Target
from appliance.kiosk.drawing.painter import Orientation

_SWIPE_UNITS = 70  # This is longer than a key is high, so a slipping tap is no swipe.
_SAME_PLACE_UNITS = theme.TOUCH / 2  # This is less than the distance between two keys' centres.
_NAMED_KEYS = {
    pygame.K_SPACE: "space",
    pygame.K_RETURN: "return",
    pygame.K_KP_ENTER: "return",
    pygame.K_ESCAPE: "escape",
    pygame.K_BACKSPACE: "backspace",
    pygame.K_HOME: "home",
    pygame.K_PAGEUP: "page up",
    pygame.K_PAGEDOWN: "page down",
}
_FOCUS_STEPS = {pygame.K_RIGHT: 1, pygame.K_DOWN: 1, pygame.K_LEFT: -1, pygame.K_UP: -1}


def key_code(name: str) -> int:
    return next((code for code, known in _NAMED_KEYS.items() if known == name), None) or ord(name)


class Controls:
    """A target acts when the finger lifts, so that a swipe can begin on one."""

    def __init__(self) -> None:
        self._down: Point | None = None
        self._finger: int | None = None
        self._pressed: Target | None = None
        self._focus: Box | None = None
        self._last_touch: Point | None = None
        self._ignoring_until = -math.inf

    @staticmethod
    def takes(event: pygame.Event) -> bool:
        if event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            # A desktop reports each touch a second time, as the mouse.
            return event.button == pygame.BUTTON_LEFT and not getattr(event, "touch", False)
        fingers = (pygame.FINGERDOWN, pygame.FINGERUP)
        return event.type in (*fingers, pygame.MOUSEWHEEL, pygame.KEYDOWN, pygame.TEXTINPUT)

    def forget(self) -> None:
        self._down = self._pressed = self._focus = None

    def ignore_second_touch(self, until: float) -> None:
        """Ignore a touch on the same spot, which would land on a screen that nobody has read."""
        self._ignoring_until = until

    def interpret(
        self, event: pygame.Event, canvas: Canvas, orientation: Orientation, now: float
    ) -> Action | None:
        if event.type == pygame.KEYDOWN:
            self._last_touch = None
            return self._key(event, canvas)
        if event.type == pygame.MOUSEWHEEL:
            return _turn_page(canvas, -event.y) if event.y else None
        finger = getattr(event, "finger_id", None)
        if finger is None:
            x, y = event.pos[0] / orientation.panel[0], event.pos[1] / orientation.panel[1]
        else:
            x, y = event.x, event.y
        x, y = orientation.to_screen(x, y)
        point = x * canvas.whole.w, y * canvas.whole.h
        if event.type in (pygame.FINGERDOWN, pygame.MOUSEBUTTONDOWN):
            last, self._last_touch = self._last_touch, point
            if last and now < self._ignoring_until and math.dist(last, point) < _SAME_PLACE_UNITS:
                return None
            self._ignoring_until = -math.inf
            self._down, self._finger, self._focus = point, finger, None
            self._pressed = canvas.target_at(point)
            return None
        return self._lift(point, canvas) if finger == self._finger else None

    def _lift(self, point: Point, canvas: Canvas) -> Action | None:
        down, pressed = self._down, self._pressed
        self._down = self._pressed = None
        if down is None:
            return None
        travel = max(down[0] - point[0], down[1] - point[1], key=abs)
        if abs(travel) >= _SWIPE_UNITS:
            return _turn_page(canvas, travel)
        # If the screen has changed under the finger, nothing is pressed.
        target = canvas.target_at(down)
        return target.action if target and pressed and target.label == pressed.label else None

    def _key(self, event: pygame.Event, canvas: Canvas) -> Action | None:
        targets = sorted(canvas.targets, key=lambda target: (round(target.box.y), target.box.x))
        at = next((i for i, target in enumerate(targets) if target.box == self._focus), None)
        backwards = getattr(event, "mod", 0) & pygame.KMOD_SHIFT
        tab = -1 if backwards else 1
        if targets and (step := tab if event.key == pygame.K_TAB else _FOCUS_STEPS.get(event.key)):
            self._focus = targets[0 if at is None else (at + step) % len(targets)].box
            return None
        name = _NAMED_KEYS.get(event.key) or getattr(event, "unicode", "").lower()
        if name == "return" and at is not None:
            return targets[at].action
        return _shortcut(canvas, name) if name else None

    def highlight(self, canvas: Canvas) -> None:
        pressed = self._pressed.box if self._pressed else self._focus
        if pressed and any(target.box == pressed for target in canvas.targets):
            canvas.plate(pressed, None, theme.WHITE, 8, 3)


def _shortcut(canvas: Canvas, name: str) -> Action | None:
    return next((target.action for target in canvas.targets if target.shortcut == name), None)


def _turn_page(canvas: Canvas, direction: float) -> Action | None:
    return _shortcut(canvas, "page down" if direction > 0 else "page up")
