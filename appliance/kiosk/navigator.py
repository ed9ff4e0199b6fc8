"""What the screens share: the table's view, the stack of open screens, and the notice."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from concurrent.futures import Executor, Future
from contextlib import suppress
from typing import Any, NamedTuple

from pygame import Surface

from appliance.games.game import Refusal
from appliance.games.views import Tone
from appliance.kiosk.drawing.canvas import Action, Canvas
from appliance.kiosk.pictures import Album
from appliance.kiosk.services import KioskServices
from appliance.table.inputs import Input


class Screen(ABC):
    keeps_work = False
    """Holds something half entered, so a throw sets it aside and does not close it."""
    takes_throws = False
    """Shows throws itself, so one does not bring the tray's screen to the front."""

    def __init__(self, navigator: "Navigator") -> None:
        self.navigator = navigator

    @abstractmethod
    def draw(self, canvas: Canvas) -> None:
        """Lay the screen out. A `Refusal` closes it, and is shown as a notice."""

    def write(self, text: str) -> None:  # noqa: B027
        """Take text from a real keyboard."""

    def close(self) -> None:  # noqa: B027
        """Give back whatever was taken on opening."""


class Notice(NamedTuple):
    text: str
    tone: Tone
    until: float


class _Wait(NamedTuple):
    future: Future[Any]
    then: Action | None
    request: Input | None


class Navigator:
    def __init__(self, services: KioskServices, worker: Executor) -> None:
        self.services = services
        self.table = services.table
        self.worker = worker
        self.seat = services.seat()
        self.view = self.table.view(self.seat)
        self.sent = 0
        """How many inputs have been sent."""
        self.preferences = services.preferences()
        self.screens: list[Screen] = []
        """Those open over the tray's own, the frontmost last."""
        self.set_aside: list[Screen] = []
        self.notice: Notice | None = None
        self._album = Album(lambda key: self.table.picture(key, self.seat), worker)
        self._waits: list[_Wait] = []

    def open(self, screen: Screen) -> None:
        self.screens.append(screen)

    def opener(self, make: Callable[..., Screen], *details: object) -> Action:
        """An action that opens `make(navigator, *details)`."""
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

    def abandon(self) -> None:
        """Close every screen, also those set aside, even if one fails to close."""
        self.set_aside = []
        while self.screens:
            with suppress(Exception):
                self.back()

    def interrupt(self) -> None:
        """Something happened in the tray, which now comes to the front."""
        if any(screen.takes_throws for screen in self.screens):
            return
        if any(screen.keeps_work for screen in self.screens):
            self.set_aside, self.screens = self.screens, []
        self.home()

    def resume(self) -> None:
        self.home()
        self.screens, self.set_aside = self.set_aside, []

    def say(self, text: str, tone: Tone = Tone.WARNING) -> None:
        reading_time = 2.5 + len(text) / 18
        self.notice = Notice(text, tone, self.services.clock() + reading_time)

    def send(self, request: Input, then: Action | None = None) -> None:
        """Send an input with the view on screen. A repeat of one that is under way is dropped."""
        if all(wait.request != request for wait in self._waits):
            named = request.model_copy(update={"seen": request.seen or self.view.seen})
            self._waits.append(_Wait(self.table.send(named, self.seat), then, request))
            self.sent += 1

    def sender(self, request: Input, then: Action | None = None) -> Action:
        return lambda: self.send(request, then)

    def wait_for(self, future: Future[Any], then: Action | None = None) -> None:
        """Draw again once it ends. A `Refusal` becomes a notice, and `then` is not called."""
        if all(wait.future is not future for wait in self._waits):
            self._waits.append(_Wait(future, then, None))

    def collect(self) -> bool:
        """Act on whatever has ended, and say whether anything had."""
        ended = [wait for wait in self._waits if wait.future.done()]
        for wait in ended:
            self._waits.remove(wait)
            try:
                wait.future.result()
            except Refusal as refusal:
                self.say(str(refusal))
            else:
                self.view = self.table.view(self.seat)
                if wait.then:
                    wait.then()
        return bool(ended)

    def picture(self, key: str | None, canvas: Canvas) -> Surface | None:
        """None until it has loaded."""
        if key is None:
            return None
        future = self._album.get(key, canvas.now)
        if not future.done():
            self.wait_for(future)
            return None
        if future.result() is None:
            canvas.again_in(1)
        return future.result()
