"""Gives the scenes a player who taps and throws, on a real table and kiosk."""

import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path
from typing import NoReturn

from appliance.cli._screenshot_script.scripted_camera import ExampleCameras, ScriptedCamera
from appliance.doctor.page import DoctorPage
from appliance.games.roles import TRAY, Actor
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
from vision.synthetic.film import Wanted

_PLAYED_AT = (800, 480)
_THROW_GAP_SECONDS = 40.0  # After this wait, no throw is taken for part of the one before.
_PUSH_GAP_SECONDS = 5  # A push follows soon, but too late to be a late die.
_SETTLE_SECONDS = 12  # Every notice has expired by then.
_EXAMPLE_ADDRESS = "http://zerotray.local:8066"


@contextmanager
def new_player() -> Iterator["Player"]:
    """Yield a player whose tray keeps its data in a temporary folder."""
    with (
        tempfile.TemporaryDirectory() as data,
        Harness(Path(data), extra_menus=_pi_menus) as harness,
    ):
        yield Player(harness)


def _pi_menus(store: Store) -> list[Submenu]:
    return [DoctorPage(_NoTray()).submenu(), power.submenu(store, lambda: None)]


class _NoTray:
    """Lets the doctor's page be shown, but runs no check."""

    table: LiveTable

    def targets(self) -> NoReturn:
        raise LookupError("a drawn tray has no hardware to check")


class ExampleLinks:
    """Fakes pairing with no board, as if a GM had paired already."""

    def codes(self) -> Codes:
        example = f"{_EXAMPLE_ADDRESS}/#only-an-example"
        return Codes(address=_EXAMPLE_ADDRESS, table=example, players=example)

    def ask_gm(self) -> None: ...

    def kiosk_actor(self) -> Actor:
        return TRAY

    def conceal(self) -> None: ...


class Player:
    def __init__(self, harness: Harness) -> None:
        self.harness = harness
        self.tray = ScriptedCamera()
        harness.store.change_settings({"display.dim_after_minutes": 0})
        self.switch_on()

    def switch_on(self, demo: Demo | None = None) -> None:
        """Start the kiosk as on a Pi, or as on a desktop if there is a `demo` tray."""
        services = replace(self.harness.services, camera=self.tray, pairing=ExampleLinks())
        services = replace(services, demo=demo, led_wired=demo is None)
        services = replace(services, cameras=ExampleCameras(self.tray))
        self.screen = HeadlessKiosk(services, _PLAYED_AT, run_jobs=self.harness.run_jobs)

    def tap(self, *labels: str) -> None:
        for label in labels:
            self.screen.tap(label)

    def enlist(self, ready_made: str) -> None:
        self.tap("Menu", "Squad", "Ready-made", ready_made)
        self.screen.press("return")
        self.go_home()

    def throw(
        self,
        base: Sequence[int] = (),
        stress: Sequence[int] = (),
        doubt: Doubt | None = None,
        question: ColourQuestion | None = None,
    ) -> None:
        self.harness.wait(_THROW_GAP_SECONDS)
        self.harness.see(self.tray.throw(self.harness.seconds, base, stress, (), doubt, question))
        self.screen.catch_up()

    def throw_numerals(self, *dice: tuple[int, int], doubt: Doubt | None = None) -> None:
        """Throw dice of any shape, each given as its sides and value."""
        self.harness.wait(_THROW_GAP_SECONDS)
        others = [Wanted(sides, value) for sides, value in dice]
        self.harness.see(self.tray.throw(self.harness.seconds, (), (), doubt=doubt, others=others))
        self.screen.catch_up()

    def throw_as_asked(self, *faces: int) -> None:
        """Throw as many base dice as the screen asks for, cycling through these faces."""
        ask = self.harness.view().expected
        count = sum(dice.count for dice in ask.dice) if ask else 0
        self.throw(list(islice(cycle(faces), count or len(faces))))

    def push(self, base: Sequence[int] = (), stress: Sequence[int] = ()) -> None:
        self.harness.wait(_PUSH_GAP_SECONDS)
        staying = [mark.place for mark in self.harness.view().marks if mark.stays and mark.place]
        self.harness.see(self.tray.throw(self.harness.seconds, base, stress, staying))
        self.screen.catch_up()

    def go_home(self) -> None:
        self.screen.kiosk.navigator.home()

    def pose(self, sizes: Iterable[Size]) -> Iterator[Size]:
        """Hold the screen still at each size, once notices have gone and animations have ended."""
        self.screen.catch_up()
        self.harness.wait(_SETTLE_SECONDS)
        for size in sizes:
            self.screen.resize(size)
            yield size
        # Which buttons are in view depends on the size, and the script is written for one.
        self.screen.resize(_PLAYED_AT)
