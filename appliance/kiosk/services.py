"""What the kiosk is handed besides the `TableClient`. Nothing here may block the screen."""

import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from typing import Protocol

from appliance.games.game import Character
from appliance.games.values import Seat
from appliance.games.views import Light
from appliance.table.client import Pairing, TableClient
from vision.dice import Die, Picture, Reading


@dataclass(frozen=True, slots=True)
class Preferences:
    """The settings that the kiosk obeys. It asks for them afresh on every pass."""

    rotation: int | None = None
    """Degrees clockwise: 0, 90, 180 or 270. None turns the panel to landscape."""
    muted: bool = False
    dim_after: float = 300.0
    """Idle seconds before the screen dims; 0 for never."""
    offer_setup: bool = False


class Camera(Protocol):
    def latest(self) -> Picture | None:
        """The newest frame: the same object until another arrives."""

    def moving(self) -> bool:
        """Whether anything is moving in the tray."""


class Demo(Protocol):
    def throw(self, base: int, stress: int, keep: Sequence[tuple[float, float]] = ()) -> None:
        """Lift out every die but those at the places in `keep`, and throw these."""


class Setup(Protocol):
    """Guided set-up and colour teaching. Futures may end with a `Refusal`."""

    def capture(self, on: bool) -> None:
        """While on, what comes to rest goes to `captured`, and is no roll."""

    def captured(self) -> Reading | None:
        """The tray as it last came to rest, since capture was last switched on."""

    def refocus(self) -> Future[None]:
        """Find and lock focus, exposure and white balance again."""

    def keep_empty(self) -> Future[None]:
        """Take the present picture as that of the empty tray."""

    def owners(self) -> Sequence[Character]: ...

    def teach(
        self, name: str, base: Sequence[Die], stress: Sequence[Die], owner: str | None
    ) -> Future[None]: ...

    def try_light(self, light: Light | None) -> None:
        """Show this signal on the GM's LED; None hands the LED back to the game."""

    def finish(self) -> None:
        """Stop offering the set-up."""


def _nothing(*_: object) -> None:
    pass


@dataclass(frozen=True, slots=True)
class KioskServices:
    table: TableClient
    preferences: Callable[[], Preferences] = Preferences
    camera: Camera | None = None
    demo: Demo | None = None
    setup: Setup | None = None
    pairing: Pairing | None = None
    led_wired: bool = True
    """False with no GPIO: the LED is then drawn on screen, and labelled."""
    dim: Callable[[bool], None] = _nothing
    """Lowers the backlight, or restores it."""
    heartbeat: Callable[[], None] = _nothing
    clock: Callable[[], float] = time.monotonic

    def seat(self) -> Seat:
        return self.pairing.kiosk_seat() if self.pairing else Seat.TRAY
