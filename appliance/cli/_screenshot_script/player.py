"""A player at a drawn tray, with the real table and kiosk behind it."""

import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path
from typing import NoReturn

from appliance.cli._screenshot_script.scripted_camera import ScriptedCamera
from appliance.doctor.page import DoctorPage
from appliance.games.values import Seat
from appliance.kiosk.drawing.sprites import Size
from appliance.kiosk.headless import HeadlessKiosk
from appliance.kiosk.services import Demo
from appliance.menus import power
from appliance.menus.submenu import Submenu
from appliance.runtime.harness import Harness
from appliance.runtime.live_table import LiveTable
from appliance.store.store import Store
from appliance.table.client import Codes
from vision.dice import ColourQuestion, Doubt

_PLAYED_AT = (800, 480)
_BETWEEN_THROWS = 40.0
_EXAMPLE_ADDRESS = "http://zerotray.local:8066"


@contextmanager
def new_player() -> Iterator["Player"]:
    """At a tray of their own, of which nothing is left afterwards."""
    with (
        tempfile.TemporaryDirectory() as data,
        Harness(Path(data), extra_menus=_a_pis_menus) as harness,
    ):
        yield Player(harness)


def _a_pis_menus(store: Store) -> list[Submenu]:
    return [DoctorPage(_NoTray()).submenu(), power.submenu(store, lambda: None)]


class _NoTray:
    """The doctor's page is shown, but no check is run."""

    table: LiveTable

    def targets(self) -> NoReturn:
        raise LookupError("a drawn tray has no hardware to check")


class ExampleLinks:
    """Pairing with no board behind it, and a GM who has paired already."""

    def codes(self) -> Codes:
        return Codes(address=_EXAMPLE_ADDRESS, table=f"{_EXAMPLE_ADDRESS}/#only-an-example")

    def ask_gm(self) -> None: ...

    def kiosk_seat(self) -> Seat:
        return Seat.TRAY

    def conceal(self) -> None: ...


class Player:
    def __init__(self, harness: Harness) -> None:
        self.harness = harness
        self.tray = ScriptedCamera()
        harness.store.change_settings({"display.dim_after_minutes": 0})
        self.switch_on()

    def switch_on(self, demo: Demo | None = None) -> None:
        """As on a Pi; or with a `demo` tray, as on a desktop."""
        services = replace(self.harness.services, camera=self.tray, pairing=ExampleLinks())
        services = replace(services, demo=demo, led_wired=demo is None)
        self.screen = HeadlessKiosk(services, _PLAYED_AT, settle=self.harness.settle)

    def tap(self, *labels: str) -> None:
        for label in labels:
            self.screen.tap(label)

    def throw(
        self,
        base: Sequence[int] = (),
        stress: Sequence[int] = (),
        doubt: Doubt | None = None,
        question: ColourQuestion | None = None,
    ) -> None:
        self.harness.wait(_BETWEEN_THROWS)
        self.harness.see(self.tray.throw(self.harness.seconds, base, stress, (), doubt, question))
        self.screen.catch_up()

    def throw_as_asked(self, *faces: int) -> None:
        """As many base dice as the screen asks for, showing these faces over and over."""
        ask = self.harness.view().expected
        count = sum(dice.count for dice in ask.dice) if ask else 0
        self.throw(list(islice(cycle(faces), count or len(faces))))

    def push(self, base: Sequence[int] = (), stress: Sequence[int] = ()) -> None:
        self.harness.wait(5)
        staying = [mark.place for mark in self.harness.view().marks if mark.stays and mark.place]
        self.harness.see(self.tray.throw(self.harness.seconds, base, stress, staying))
        self.screen.catch_up()

    def go_home(self) -> None:
        self.screen.kiosk.navigator.home()

    def pose(self, sizes: Iterable[Size]) -> Iterator[Size]:
        """Hold the screen still at each size, once notices have gone and animations have ended."""
        self.screen.catch_up()
        self.harness.wait(12)
        for size in sizes:
            self.screen.resize(size)
            yield size
        # Which buttons are in view depends on the size, and the script is written for one.
        self.screen.resize(_PLAYED_AT)
