"""Wires the parts of a running tray together, and starts their threads.

What the first screen does not need is imported where it is used. `benchmarks/start_up.py` times it.
"""

import logging
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack
from dataclasses import replace
from functools import cached_property, partial
from typing import TYPE_CHECKING, Self

from appliance.board.files import Download
from appliance.board.server import Board
from appliance.devices import power
from appliance.devices.backlight import Backlight
from appliance.devices.black_box import BlackBox
from appliance.devices.cameras.demo import DemoTray
from appliance.devices.cameras.live_camera import LiveCamera
from appliance.devices.cameras.pi_camera import pi_camera_present
from appliance.devices.cameras.source import FrameSource
from appliance.devices.health import Health
from appliance.devices.watchdog import Watchdog
from appliance.doctor.page import DoctorPage
from appliance.games.values import build_validators
from appliance.menus import power as power_menu
from appliance.menus.downloads import board_files
from appliance.runtime.camera_choice import CameraChoice
from appliance.runtime.camera_pipeline import CameraPipeline
from appliance.runtime.guided_setup import GuidedSetup
from appliance.runtime.lights_and_buttons import connect_panel
from appliance.runtime.live_table import LiveTable
from appliance.runtime.run_kiosk import kiosk_services, short_collections
from appliance.store.store import Store
from vision.calibration import Calibration
from vision.dice import Picture, Reading
from vision.tracking.tracker import Tracker

if TYPE_CHECKING:
    from gpiozero import Factory

    from appliance.doctor.checklist import CheckTargets
    from vision.reader import Reader

_JOIN_SECONDS = 3.0
"""A hung camera must not hold up the stop, for which systemd allows ten seconds in all."""
_TICK_SECONDS = 1.0
"""An edited file or a mended disk is noticed this soon."""
_SCREEN_FIRST_SECONDS = 1.0
"""The servers and the reader wait for the first screen, but for no longer than this."""
_PI_CAMERA_LOOKS, _PI_CAMERA_GAP_SECONDS = 30, 2.0
"""A Pi has loaded its camera's drivers within this minute of the tray's start."""

log = logging.getLogger(__name__)


class App:
    """Runs the whole tray but its screen, which takes `services` and runs on the main thread."""

    def __init__(
        self,
        store: Store,
        source: FrameSource,
        *,
        stress_colour: str | None = None,
        host: str | None = None,
        port: int | None = None,
        gpio: "Factory | None" = None,
        health: Health | None = None,
        watchdog: Watchdog | None = None,
        restart: Callable[[], None] | None = None,
        awaits_pi_camera: bool = False,
    ) -> None:
        """`restart` asks for a new `App`, on the camera that the settings then lead to."""
        self._store = store
        self._source = source
        self._restart = restart
        self._awaits_pi_camera = awaits_pi_camera and isinstance(source, DemoTray)
        self._shown = threading.Event()
        self._health = health or Health()
        self._watchdog = watchdog or Watchdog(("screen", "camera", "table"))
        self._running = ExitStack()
        self._black_box = None
        if store.settings.storage.black_box:
            self._black_box = BlackBox(store.folder.black_box)
            self._running.callback(self._black_box.close)

        table_thread = self._running.enter_context(ThreadPoolExecutor(1, "table"))
        self._reader_thread = ThreadPoolExecutor(1, "reader")

        self.doctor = doctor = DoctorPage(self, store.maintenance.accepted_sticks)
        extra_menus = [doctor.submenu()]
        if power.can_power_off():
            extra_menus.append(power_menu.submenu(store, power.power_off))
        self.table = LiveTable(
            store,
            table_thread,
            stress_colour=stress_colour,
            extra_menus=extra_menus,
            on_trouble=self._keep_clip,
        )
        self.camera = self._camera_on(source)
        self.table.requests.frame_time = self.camera.frame_time
        self.table.requests.is_demo = isinstance(source, DemoTray)
        self.board = Board(
            self.table,
            store.folder.board,
            announce=self.table.notify,
            requests=self.table.requests,
            host=host or store.settings.board.host,
            port=store.settings.board.port if port is None else port,
            files=[
                *board_files(self.table.menus),
                Download("support", "Support bundle", doctor.bundle),
            ],
        )
        self.panel = self._running.enter_context(
            connect_panel(self.table, store, self.board.admit_gm, gpio)
        )
        cameras = restart and CameraChoice(self.table, store, source, restart)
        if cameras:
            self._running.callback(cameras.close)
        self.services = replace(
            kiosk_services(self.table, store, GuidedSetup(self.table, store, self.camera)),
            camera=self.camera,
            demo=source if isinstance(source, DemoTray) else None,
            cameras=cameras,
            pairing=self.board,
            led_wired=self.panel.wired,
            dim=Backlight().dim,
            heartbeat=self._screen_beat,
        )

    def __enter__(self) -> Self:
        """Each thread is stopped before the one that it feeds, so nothing seen is lost."""
        self._store.start_maintenance()
        self._running.callback(lambda: self.table.call(lambda: None).result())
        self._start("ticks", self._keep_ticking)
        self._running.enter_context(self._reader_thread)
        self._start("camera", self.camera.watch, partial(self._watchdog.beat, "camera"))
        self._start("servers", self._serve)
        if self._awaits_pi_camera and self._health.model:
            self._start("pi-camera", self._await_pi_camera)
        return self

    def __exit__(self, *_: object) -> None:
        self._running.close()

    def targets(self) -> "CheckTargets":
        from appliance.doctor.checklist import CameraCheck, CheckTargets
        from appliance.doctor.standalone import listening_at

        folder, look = self._store.folder, CameraCheck.from_camera(self._source.name, self.camera)
        return CheckTargets(folder, look, self.panel, self._health, listening_at(folder))

    def _start(self, name: str, loop: Callable[..., None], *more: Callable[[], None]) -> None:
        stop = threading.Event()
        thread = threading.Thread(target=loop, args=(stop, *more), name=name, daemon=True)
        thread.start()
        self._running.callback(thread.join, _JOIN_SECONDS)
        self._running.callback(stop.set)

    def _serve(self, stop: threading.Event) -> None:
        """Start what no throw needs, once the screen is up."""
        self._shown.wait(_SCREEN_FIRST_SECONDS)
        from appliance.runtime import cli_port

        with cli_port.serving(self._store.folder, self.table.do), self.board:
            build_validators()
            with short_collections():
                stop.wait()

    def _await_pi_camera(self, stop: threading.Event) -> None:
        """A tray that starts before the camera's drivers must not stay on the demo tray."""
        for _ in range(_PI_CAMERA_LOOKS):
            if stop.wait(_PI_CAMERA_GAP_SECONDS):
                return
            if self._restart and pi_camera_present():
                self._restart()
                return

    def _camera_on(self, source: FrameSource) -> CameraPipeline:
        """Only a real camera's calibration is worth keeping from one evening to the next."""
        real = isinstance(source, LiveCamera)

        def keep(tray: Calibration) -> None:
            if real:
                self._store.keep_calibration(tray.to_bytes())

        return CameraPipeline(
            source,
            Tracker(self._read, self._kept_calibration() if real else None),
            self._reader_thread,
            on_read=self.table.report_error,
            on_sighting=self.table.take_sighting,
            on_fault=partial(self.table.report, "camera"),
            on_calibration=keep,
            black_box=self._black_box,
        )

    def _kept_calibration(self) -> Calibration | None:
        kept = self._store.calibration
        try:
            tray = Calibration.from_bytes(kept) if kept else None
        except ValueError as error:
            log.warning("The kept calibration is of no use, and will be found afresh: %s", error)
            return None
        if tray and tray.holds_whole_frame:
            self._store.keep_calibration(tray.to_bytes())
        return tray

    @cached_property
    def _reader(self) -> "Reader":
        """The reader's thread loads it for its first picture, which is of the tray at rest."""
        self._shown.wait(_SCREEN_FIRST_SECONDS)
        from vision.reader import Reader

        return Reader()

    def _read(self, picture: Picture, tray: Calibration | None) -> Reading:
        return self._reader.read(
            picture, stress=self.table.stress, lessons=self._store.lessons, tray=tray
        )

    def _keep_clip(self, at: float, why: str) -> None:
        if self._store.settings.storage.black_box:
            self.camera.keep_clip(at, why)

    def _screen_beat(self) -> None:
        self._shown.set()
        self._watchdog.beat("screen")
        if self.table.menus.busy:
            self._watchdog.beat("table")  # A restore is slow, not stuck.

    def _keep_ticking(self, stop: threading.Event) -> None:
        while not stop.is_set():
            wait([self.table.call(self._tick)])
            stop.wait(_TICK_SECONDS)

    def _tick(self) -> None:
        self._watchdog.beat("table")
        self._store.refresh()
        self.table.requests.check_listeners()
        self.table.report("health", self._health.faults())
