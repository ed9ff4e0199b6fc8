"""Checks what every kiosk screen must satisfy, and fakes a table that shows any view."""

import re
from concurrent.futures import Future
from functools import cache
from itertools import combinations

import pygame

from appliance.games.game import Refusal
from appliance.games.views import Page, Spotlight
from appliance.kiosk.drawing import sprites, text_layout
from appliance.kiosk.drawing.theme import CAP_HEIGHT
from appliance.kiosk.headless import HeadlessKiosk
from appliance.kiosk.services import KioskServices, Preferences
from appliance.table.view import TableView

PANELS = {(800, 480): 154.08, (1280, 720): 154.5}
"""The 7-inch displays, with the length in millimetres of each one's long side."""

_LABEL_ON_A_DIE = re.compile(r"S?[\d?]")


def flaws(canvas):
    """Text that overflows, collides or lacks a glyph; targets too small, hidden or off screen."""
    size = canvas.pixels(canvas.whole.w), canvas.pixels(canvas.whole.h)
    millimetres = canvas.scale * PANELS[max(size), min(size)] / max(size)
    found = [f"overflows its box: {text!r}" for text in canvas.overflows]
    for target in canvas.targets:
        if min(target.box.w, target.box.h) * millimetres < 9:
            found.append(f"under 9 mm: {target.label!r}")
        corners = (target.box.x, target.box.y), (target.box.right, target.box.bottom)
        if not all(map(canvas.whole.inset(-1).holds, corners)):
            found.append(f"off the screen: {target.label!r}")
    buttons = [
        (t.label, pygame.FRect(t.box).inflate(-1, -1)) for t in canvas.targets if not t.is_die
    ]
    return found + _collisions(buttons)


def lettering_flaws(canvas):
    """For a screen with no notice over it."""
    lines, found = [], []
    for (make, (width, _), details), x, y in canvas.shapes:
        if make is sprites.text_line and not _LABEL_ON_A_DIE.fullmatch(details[0]):
            text, name, size, _ = details
            capitals = size * CAP_HEIGHT
            top = y + text_layout.font(name, size).get_ascent() - capitals
            lines.append((text, pygame.FRect(x, top, width, capitals)))
            found += [f"no glyph for {c!r} in {text!r}" for c in text if not has_glyph(name, c)]
    screen = pygame.FRect(0, 0, canvas.pixels(canvas.whole.w), canvas.pixels(canvas.whole.h))
    found += [f"off the screen: {text!r}" for text, box in lines if not screen.contains(box)]
    return found + _collisions(lines)


@cache
def has_glyph(name, letter):
    ((_, name),) = text_layout.runs(letter, name)
    font = text_layout.font(name, 20)
    drawn, missing = (font.render(c, True, "white") for c in (letter, "\ue000"))
    return pygame.image.tobytes(drawn, "RGBA") != pygame.image.tobytes(missing, "RGBA")


def _collisions(named):
    pairs = combinations(named, 2)
    return [f"{a!r} overlaps {b!r}" for (a, one), (b, two) in pairs if one.colliderect(two)]


class Puppet:
    """A `TableClient` with no table behind it, and a kiosk on it."""

    def __init__(self, size=(800, 480), *, failsafe=False, **services):
        self.now = 0.0
        self.preferences = Preferences()
        self.shown = TableView(
            revision=0, game="Game", campaign="Campaign", spotlight=Spotlight(), next_throw="Throw"
        )
        self.pages = {"tray/menu": Page(title="Menu")}
        self.forms = {}
        self.sent = []
        self.refusal = None
        clock, preferences = (lambda: self.now), (lambda: self.preferences)
        self.screen = HeadlessKiosk(
            KioskServices(self, preferences, clock=clock, **services), size, failsafe=failsafe
        )

    def show(self, **changes):
        self.shown = self.shown.model_copy(update={"revision": self.shown.revision + 1, **changes})
        self.screen.catch_up()

    def offer(self, *buttons):
        self.show(spotlight=Spotlight(buttons=buttons))

    def wait(self, seconds):
        self.now += seconds
        self.screen.catch_up()

    def view(self, actor):
        return self.shown

    def page(self, path, actor):
        if path not in self.pages:
            raise Refusal("There is no such page.")
        return self.pages[path]

    def form(self, action, entries, actor):
        return self.forms[action](entries)

    def send(self, request, actor):
        assert request.seen == self.shown.seen
        self.sent.append(request.model_copy(update={"seen": None}))
        future = Future()
        if self.refusal:
            future.set_exception(self.refusal)
        else:
            future.set_result(None)
        return future

    def rolls(self, actor, limit, before=None):
        return []

    def picture(self, key, actor):
        return None
