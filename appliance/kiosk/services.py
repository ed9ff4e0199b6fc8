"""Declares what the kiosk needs from the rest of the tray. None of it may block the screen."""

import time
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from appliance.games.game import Character
from appliance.games.roles import TRAY, Actor
from appliance.games.values import Kind
from appliance.games.views import Light
from appliance.table.client import Pairing, TableClient
from appliance.table.marks import Mark
from vision import dice as seen
from vision.dice import Die, Picture, Reading


@dataclass(frozen=True, slots=True)
class Preferences:
    """Holds the settings that the kiosk obeys. It reads them again on every pass."""

    rotation: int | None = None
    """This is 0, 90, 180 or 270 degrees clockwise. None turns the panel to landscape."""
    muted: bool = False
    dim_after: float = 300.0
    """The screen dims after this many idle seconds, or never if it is 0."""
    offer_setup: bool = False


class Camera(Protocol):
    def latest(self) -> Picture | None:
        """Return the newest frame, which is the same object until another arrives."""

    def moving(self) -> bool:
        """Return whether anything is moving in the tray."""


class Preview(Camera, Protocol):
    trouble: str
    """This says why there is no picture, if that is known."""

    def close(self) -> None: ...


class CameraOption(NamedTuple):
    source: str
    name: str
    in_use: bool = False


class Cameras(Protocol):
    def options(self) -> Sequence[CameraOption]:
        """List the cameras without opening any. This may be slow, so call it on a worker."""

    def preview(self, source: str) -> Preview:
        """Switch a camera on until the preview is closed."""

    def choose(self, source: str) -> Future[None]:
        """Remember the camera, and start the tray again on it."""


class Demo(Protocol):
    def throw(
        self,
        base: int,
        stress: int,
        keep: Sequence[tuple[float, float]] = (),
        others: Sequence[tuple[seen.Kind, int]] = (),
    ) -> None:
        """Lift out every die but those at the places in `keep`, and throw these.

        `others` are the kind and sides of any dice besides base and Stress d6.
        """


class Setup(Protocol):
    """Serves the guided set-up and colour teaching. Its futures may end with a `Refusal`."""

    def capture(self, on: bool) -> None:
        """While this is on, throws go to `captured` and are not booked as rolls."""

    def captured(self) -> Reading | None:
        """Return the latest reading since capture was switched on."""

    def refocus(self) -> Future[None]:
        """Find and lock focus, exposure and white balance again."""

    def keep_empty(self) -> Future[None]:
        """Take the present picture as that of the empty tray."""

    def owners(self) -> Sequence[Character]: ...

    def games(self) -> Mapping[str, str]:
        """Return each game's title by its key."""

    def play(self, game: str) -> Future[None]: ...

    def sorted(self, dice: Sequence[Die]) -> Sequence[Mark]:
        """Return the dice with the kinds and doubts that the game in play would give them."""

    def teach(
        self, name: str, throws: Mapping[Kind, Sequence[Die]], owner: str | None
    ) -> Future[None]:
        """Learn a set from one throw of each of its kinds."""

    def teach_faces(self, dice: Sequence[Die], value: int) -> Future[None]:
        """Learn the emblems on these dice, which all show `value`."""

    def try_light(self, light: Light | None) -> None:
        """Show this signal on the GM's LED. None hands the LED back to the game."""

    def finish(self) -> None:
        """Stop offering the set-up."""


@dataclass(frozen=True, slots=True)
class KioskServices:
    table: TableClient
    preferences: Callable[[], Preferences] = Preferences
    camera: Camera | None = None
    cameras: Cameras | None = None
    demo: Demo | None = None
    setup: Setup | None = None
    pairing: Pairing | None = None
    led_wired: bool = True
    """If false, the GM's LED is drawn on screen."""
    dim: Callable[[bool], None] = lambda _: None
    heartbeat: Callable[[], None] = lambda: None
    clock: Callable[[], float] = time.monotonic

    def actor(self) -> Actor:
        return self.pairing.kiosk_actor() if self.pairing else TRAY
