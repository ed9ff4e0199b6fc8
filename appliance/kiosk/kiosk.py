"""Handles events, follows the table and lays out the current screen. It needs no window."""

import logging
import math
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from contextlib import contextmanager

import pygame
from pygame import Surface

from appliance.games.game import Refusal
from appliance.games.roles import KIOSK
from appliance.games.views import Tone
from appliance.kiosk.components import widgets
from appliance.kiosk.controls import Controls
from appliance.kiosk.drawing import sprites, theme
from appliance.kiosk.drawing.canvas import Canvas
from appliance.kiosk.drawing.painter import Orientation, Painter
from appliance.kiosk.drawing.sprites import Size
from appliance.kiosk.navigator import Navigator, Notice, Screen
from appliance.kiosk.screens.document import DocumentScreen
from appliance.kiosk.screens.main.screen import MainScreen
from appliance.kiosk.services import KioskServices
from appliance.table.view import TableView

SCREEN_FAILED = "That screen hit a fault and was closed. The game is safe."
DOUBLE_TOUCH_SECONDS = 0.4
"""Desktop systems allow 0.3 to 0.5 s between the two halves of a double click."""

_log = logging.getLogger(__name__)


class Kiosk:
    def __init__(
        self,
        services: KioskServices,
        panel: Size,
        worker: Executor,
        play: Callable[[str], object],
        *,
        failsafe: bool = True,
        double_touch: float = DOUBLE_TOUCH_SECONDS,
    ) -> None:
        self.navigator = Navigator(services, worker)
        self.orientation = Orientation.of(panel, self.navigator.preferences.rotation)
        self.canvas = Canvas(self.orientation.size, services.clock())
        self._base_canvas = self.canvas
        """This is the screen before any highlight, notice or dimming is drawn over it."""
        self.dimmed = False
        self._services, self._play, self._failsafe = services, play, failsafe
        self._main = MainScreen(self.navigator)
        self._controls, self._double_touch = Controls(), double_touch
        self._painter = Painter(self.orientation)
        self._last_view = self.navigator.view
        self._last_active = services.clock()
        self._moving = False
        self._stale = True
        self._laid_out: Screen | None = None
        self._painted: object = None
        self._last_error = ""
        self._tables_notice: Notice | None = None

    @property
    def screen(self) -> Screen:
        return self.navigator.screens[-1] if self.navigator.screens else self._main

    def resize(self, panel: Size) -> None:
        self.orientation = Orientation.of(panel, self.navigator.preferences.rotation)
        self._painter = Painter(self.orientation)
        self.redraw()

    def redraw(self) -> None:
        """Lay out and paint again, as when the window's contents were lost."""
        self._painted, self._stale = None, True

    def handle(self, event: pygame.Event) -> None:
        """Act on an event. The touch that wakes a dimmed screen does nothing else."""
        if not Controls.takes(event):
            return
        self._last_active = self._services.clock()
        if self.dimmed:
            self._dim(False)
            return
        with self._guarded():
            screen = self.screen
            if event.type == pygame.TEXTINPUT:
                self._stale = True
                screen.write(event.text)
            elif action := self._controls.interpret(
                event, self.canvas, self.orientation, self._last_active
            ):
                self.navigator.notice, self._stale, inputs_sent = (
                    None,
                    True,
                    self.navigator.inputs_sent,
                )
                action()
                if self.navigator.inputs_sent != inputs_sent:
                    self._controls.ignore_second_touch(self._last_active + self._double_touch)
            if self.screen is not screen:
                self._controls.forget()
        # Lay out now, so that the next event hits the new screen's targets.
        if self._stale:
            self._lay_out()
        else:
            self._overlay()

    def advance(self) -> None:
        """Catch up with the table and the clock, and lay the screen out if it may have changed."""
        with self._guarded():
            self._stale |= self.navigator.finish_pending()
            self._follow_table()
            self._follow_settings_and_motion()
        expired = self._services.clock() >= self.canvas.refresh_at
        if self._stale or expired or self.screen is not self._laid_out:
            self._lay_out()

    def paint(self, panel: Surface) -> bool:
        """Paint the screen if it has changed, and return whether it had."""
        content = self.canvas.ground, self.canvas.shapes
        if content == self._painted:
            return False
        self._painted = content
        with self._guarded():
            self._painter.paint(self.canvas, panel)
        return True

    def _follow_table(self) -> None:
        navigator, before = self.navigator, self._last_view
        self._follow_actor()
        navigator.view = self._last_view = view = navigator.table.view(navigator.actor)
        if view is before or view == before:
            return
        self._stale = True
        if view.notice and view.notice != before.notice:
            navigator.notify(view.notice.text, view.notice.tone)
            self._last_active, self._tables_notice = self._services.clock(), navigator.notice
        elif view.picture != before.picture and navigator.notice is self._tables_notice:
            navigator.notice = None  # It was about the throw before, and would hide this one.
        if view.cue and view.cue != before.cue and not navigator.preferences.muted:
            self._play(view.cue.sound)
        if view.log_id != before.log_id:
            navigator.close_all()  # The open screens belong to another campaign.
        if _calls_for_attention(before, view):
            navigator.interrupt()
            self._last_active = self._services.clock()
        self._follow_document(before, view)

    def _follow_document(self, before: TableView, view: TableView) -> None:
        """Open a document that is new. One that Undo brings back is left on file."""
        navigator, document = self.navigator, view.spotlight.document
        if document == before.spotlight.document:
            return
        for screen in [each for each in navigator.screens if isinstance(each, DocumentScreen)]:
            navigator.leave(screen)
        if document and not view.redo and not view.question and view.log_id == before.log_id:
            navigator.interrupt()
            navigator.open(DocumentScreen(navigator, document))
            self._last_active = self._services.clock()

    def _follow_actor(self) -> None:
        """Close all screens when the kiosk returns to the players, as they may show secrets."""
        navigator, actor = self.navigator, self._services.actor()
        if actor != navigator.actor:
            navigator.actor, self._stale = actor, True
            if actor == KIOSK:
                navigator.close_all()

    def _follow_settings_and_motion(self) -> None:
        navigator, now, camera = self.navigator, self._services.clock(), self._services.camera
        if (preferences := self._services.preferences()) != navigator.preferences:
            navigator.preferences = preferences
            self.resize(self.orientation.panel)
        moving = camera is not None and camera.moving()
        if moving:
            self._last_active = now
        self._stale |= moving != self._moving
        self._moving = moving
        idle = now - self._last_active >= (preferences.dim_after or math.inf)
        if idle != self.dimmed:
            self._dim(idle)

    def _dim(self, dimmed: bool) -> None:
        self.dimmed, self._stale = dimmed, True
        self._services.dim(dimmed)
        if dimmed and self.screen.captures_throws:
            # An abandoned set-up would otherwise capture the next throw.
            self.navigator.home()

    def _lay_out(self) -> None:
        now = self._services.clock()
        while True:
            canvas, on_main = Canvas(self.orientation.size, now), not self.navigator.screens
            canvas.die_types = self.navigator.view.die_types
            with self._guarded():
                try:
                    self.screen.draw(canvas)
                    break
                except Refusal as refusal:
                    if on_main:
                        raise
                    self.navigator.back()
                    self.navigator.notify(str(refusal))
            if on_main:
                canvas = Canvas(self.orientation.size, now)
                self._main.draw_fallback(canvas)
                break
        self._base_canvas, self._laid_out, self._stale = canvas, self.screen, False
        self._overlay()

    def _overlay(self) -> None:
        self.canvas = canvas = self._base_canvas.copy()
        self._controls.highlight(canvas)
        if (notice := self.navigator.notice) and canvas.now < notice.until:
            box = canvas.notice_box
            height = min(widgets.banner_height(canvas, notice.text, box.w), canvas.box.h / 2)
            widgets.banner(canvas, box._replace(h=height), notice.text, notice.tone)
            canvas.refresh_in(notice.until - canvas.now)
        if self.dimmed:
            canvas.draw(sprites.dimming, canvas.whole, theme.DIMMED)

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        """Log a screen's error and return to the main screen, so that the game goes on."""
        try:
            yield
        except Refusal as refusal:
            self.navigator.notify(str(refusal))
        except Exception as error:
            if not self._failsafe:
                raise
            if repr(error) != self._last_error:
                _log.exception("Fault in %s", type(self.screen).__name__)
            self._last_error, self._stale = repr(error), True
            self.navigator.close_all()
            self.navigator.notify(SCREEN_FAILED, Tone.BAD)


def _calls_for_attention(before: TableView, after: TableView) -> bool:
    alarm = after.spotlight.alarm
    is_back_to_game = before.request is not None and after.request is None
    return (
        (after.picture is not None and after.picture != before.picture and not is_back_to_game)
        or (after.request is not None and after.request != before.request)
        or (after.roll or 0) > (before.roll or 0)
        or (after.question is not None and after.question != before.question)
        or (alarm is not None and alarm != before.spotlight.alarm)
    )
