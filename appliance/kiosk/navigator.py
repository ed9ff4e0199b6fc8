"""Holds what the screens share: the table's view, the stack of open screens and the notice."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from concurrent.futures import Executor, Future
from contextlib import suppress
from typing import Any, NamedTuple

from pygame import Surface

from appliance.games.game import Refusal
from appliance.games.views import Tone
from appliance.kiosk.drawing.canvas import Action, Canvas
from appliance.kiosk.pictures import RETRY_SECONDS, PictureCache
from appliance.kiosk.services import KioskServices
from appliance.table.inputs import Input

_NOTICE_SECONDS = 2.5  # A player needs this long to look up from the dice.
_LETTERS_A_SECOND = 18  # This is an unhurried reading speed.


class Screen(ABC):
    holds_entries = False
    """If true, a throw sets this screen aside instead of closing it."""
    captures_throws = False
    """If true, a throw does not bring the main screen to the front."""

    def __init__(self, navigator: "Navigator") -> None:
        self.navigator = navigator

    @abstractmethod
    def draw(self, canvas: Canvas) -> None:
        """Lay the screen out. A `Refusal` closes it, and is shown as a notice."""

    def write(self, text: str) -> None:  # noqa: B027
        """Take text from a real keyboard."""

    def close(self) -> None:  # noqa: B027
        """Release whatever the screen took when it opened."""


class Notice(NamedTuple):
    text: str
    tone: Tone
    until: float


class _Pending(NamedTuple):
    future: Future[Any]
    then: Action | None
    request: Input | None


class Navigator:
    def __init__(self, services: KioskServices, worker: Executor) -> None:
        self.services = services
        self.table = services.table
        self.worker = worker
        self.actor = services.actor()
        self.view = self.table.view(self.actor)
        self.inputs_sent = 0
        self.preferences = services.preferences()
        self.screens: list[Screen] = []
        """These are open over the main screen, with the frontmost last."""
        self.set_aside: list[Screen] = []
        self.notice: Notice | None = None
        self._pictures = PictureCache(lambda key: self.table.picture(key, self.actor), worker)
        self._pending: list[_Pending] = []

    def open(self, screen: Screen) -> None:
        self.screens.append(screen)

    def opener(self, make: Callable[..., Screen], *details: object) -> Action:
        """Return an action that opens `make(navigator, *details)`."""
        return lambda: self.open(make(self, *details))

    def back(self) -> None:
        if self.screens:
            self.screens.pop().close()

    def leave(self, screen: Screen) -> None:
        """Close this screen, and those over it, if it is still open."""
        while screen in self.screens:
            self.back()
        if screen in self.set_aside:
            self.set_aside = []

    def home(self) -> None:
        while self.screens:
            self.back()

    def close_all(self) -> None:
        """Close every screen, also those set aside, even if one fails to close."""
        self.set_aside = []
        while self.screens:
            with suppress(Exception):
                self.back()

    def interrupt(self) -> None:
        """Bring the main screen to the front, and set a half-filled form aside."""
        if any(screen.captures_throws for screen in self.screens):
            return
        if any(screen.holds_entries for screen in self.screens):
            self.set_aside, self.screens = self.screens, []
        self.home()

    def resume(self) -> None:
        self.home()
        self.screens, self.set_aside = self.set_aside, []

    def notify(self, text: str, tone: Tone = Tone.WARNING) -> None:
        reading_time = _NOTICE_SECONDS + len(text) / _LETTERS_A_SECOND
        self.notice = Notice(text, tone, self.services.clock() + reading_time)

    def send(self, request: Input, then: Action | None = None) -> None:
        """Send an input, naming the view on screen. A repeat of a pending input is dropped."""
        if all(pending.request != request for pending in self._pending):
            named = request.replace(seen=request.seen or self.view.seen)
            self._pending.append(_Pending(self.table.send(named, self.actor), then, request))
            self.inputs_sent += 1

    def sender(self, request: Input, then: Action | None = None) -> Action:
        return lambda: self.send(request, then)

    def wait_for(self, future: Future[Any], then: Action | None = None) -> None:
        """Redraw and call `then` when the future ends. A `Refusal` becomes a notice instead."""
        if all(pending.future is not future for pending in self._pending):
            self._pending.append(_Pending(future, then, None))

    def finish_pending(self) -> bool:
        """Handle the futures that have ended, and return whether there were any."""
        ended = [pending for pending in self._pending if pending.future.done()]
        for pending in ended:
            self._pending.remove(pending)
            try:
                pending.future.result()
            except Refusal as refusal:
                self.notify(str(refusal))
            else:
                self.view = self.table.view(self.actor)
                if pending.then:
                    pending.then()
        return bool(ended)

    def picture(self, key: str | None, canvas: Canvas) -> Surface | None:
        """Return a stored picture, or None until it has loaded."""
        if key is None:
            return None
        future = self._pictures.get(key, canvas.now)
        if not future.done():
            self.wait_for(future)
            return None
        if future.result() is None:
            canvas.refresh_in(RETRY_SECONDS)
        return future.result()
