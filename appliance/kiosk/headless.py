"""Operates the real screens with no display, for screenshots and tests."""

from collections.abc import Callable
from concurrent.futures import Executor, Future
from pathlib import Path
from typing import Any

import pygame

from appliance.kiosk.components.dice_view import die_label
from appliance.kiosk.controls import key_code
from appliance.kiosk.drawing.box import Point
from appliance.kiosk.drawing.canvas import Canvas, Target
from appliance.kiosk.drawing.painter import Orientation
from appliance.kiosk.drawing.sprites import Size
from appliance.kiosk.kiosk import Kiosk
from appliance.kiosk.services import KioskServices

_MOST_PAGES = 60  # This ends the search on a screen whose text keeps changing.


class _InlineExecutor(Executor):
    def submit(self, work: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        future: Future[Any] = Future()
        future.set_result(work(*args, **kwargs))
        return future


class HeadlessKiosk:
    """Taps and reads the kiosk as a player would.

    `run_jobs` lets the table catch up. A screen's errors are raised, unless `failsafe` is set. No
    time passes between taps, so double touches are filtered only if `double_touch` is given.
    """

    def __init__(
        self,
        services: KioskServices,
        size: Size = (800, 480),
        run_jobs: Callable[[], object] = lambda: None,
        *,
        failsafe: bool = False,
        double_touch: float = 0.0,
    ) -> None:
        self.sounds: list[str] = []
        self.taps = 0
        worker, play = _InlineExecutor(), self.sounds.append
        self.kiosk = Kiosk(
            services, size, worker, play, failsafe=failsafe, double_touch=double_touch
        )
        self._run_jobs = run_jobs
        self._panel = pygame.Surface(size, depth=32)

    @property
    def canvas(self) -> Canvas:
        self.catch_up()
        return self.kiosk.canvas

    def catch_up(self) -> None:
        self._run_jobs()
        self.kiosk.advance()

    def resize(self, size: Size) -> None:
        self._panel = pygame.Surface(size, depth=32)
        self.kiosk.resize(size)

    def text(self) -> str:
        return " ".join(self.canvas.texts)

    def labels(self) -> list[str]:
        return [target.label for target in self.canvas.targets]

    def tap(self, label: str) -> None:
        """Touch the button with this label, or else the first whose label starts with it.

        The search covers the screen's other pages and the More list, and those taps are counted.
        """
        for matches in (str.__eq__, str.startswith):
            if target := self._find(lambda known: matches(known, label)):  # noqa: B023
                self.touch(target.box.centre)
                return
        for more in [target for target in self.canvas.targets if target.label == "More"]:
            self.touch(more.box.centre)
            if target := self._find(lambda known: known.startswith(label)):
                self.touch(target.box.centre)
                return
            self.press("escape")
        raise LookupError(f"no button {label!r} among {self.labels()}")

    def _find(self, matches: Callable[[str], bool]) -> Target | None:
        """Turn pages until a label matches, or until the first page comes round again."""
        first, taps = self.canvas.texts, self.taps
        for _ in range(_MOST_PAGES):
            targets = self.canvas.targets
            if found := next((target for target in targets if matches(target.label)), None):
                return found
            if turn := next((t for t in targets if t.shortcut == "page down"), None):
                self.touch(turn.box.centre)
            if self.canvas.texts == first or turn is None:
                break
        self.taps = taps
        return None

    def tap_die(self, mark_id: int) -> None:
        self.tap(die_label(mark_id))

    def touch(self, point: Point, lift: Point | None = None) -> None:
        """Put a finger down at this point of the screen, and lift it there or at `lift`."""
        self.taps += 1
        whole, orientation = self.canvas.whole, self.kiosk.orientation
        inverse = Orientation(orientation.panel, -orientation.rotation % 360)
        for kind, (x, y) in ((pygame.FINGERDOWN, point), (pygame.FINGERUP, lift or point)):
            x, y = inverse.to_screen(x / whole.w, y / whole.h)
            self.send(pygame.Event(kind, x=x, y=y, finger_id=1))

    def press(self, key: str) -> None:
        """Press a key of a real keyboard: a letter, a digit, or a name such as "space"."""
        self.send(pygame.Event(pygame.KEYDOWN, key=key_code(key), unicode=key[:1], mod=0))

    def type(self, text: str) -> None:
        self.send(pygame.Event(pygame.TEXTINPUT, text=text))

    def send(self, event: pygame.Event) -> None:
        self.kiosk.advance()
        self.kiosk.handle(event)
        self.catch_up()

    def picture(self) -> pygame.Surface:
        self.catch_up()
        self.kiosk.paint(self._panel)
        return self._panel.copy()

    def save(self, path: Path) -> None:
        with Path(path).open("wb") as file:
            pygame.image.save(self.picture(), file, "png")
