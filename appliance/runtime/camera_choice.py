"""Lists the cameras for the kiosk's picker, previews one, and remembers the choice."""

import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from contextlib import closing

from appliance.devices.cameras.demo import DemoTray
from appliance.devices.cameras.find_webcams import Webcam, list_webcams
from appliance.devices.cameras.pi_camera import PiDriver, pi_camera_present
from appliance.devices.cameras.source import CameraLost, FrameSource
from appliance.kiosk.services import CameraOption
from appliance.runtime.camera_pipeline import RETRY_SECONDS
from appliance.runtime.live_table import LiveTable
from appliance.runtime.sources import open_source
from appliance.store.store import Store
from vision.dice import Picture

_RELEASE_SECONDS = 3.0  # A camera that hangs must not hold up the tray's stop.


class CameraPreview:
    """Reads a camera on a thread of its own. Its frames never reach the reader."""

    def __init__(self, source: FrameSource) -> None:
        self.trouble = ""
        self._latest: Picture | None = None
        self._stop = threading.Event()
        self._thread = threading.Thread(
            target=self._watch, args=(source,), name="camera-preview", daemon=True
        )
        self._thread.start()

    def latest(self) -> Picture | None:
        return self._latest

    def moving(self) -> bool:
        return False

    def close(self) -> None:
        self._stop.set()

    def wait_closed(self) -> None:
        self._thread.join(_RELEASE_SECONDS)

    def _watch(self, source: FrameSource) -> None:
        with closing(source):
            while not self._stop.is_set():
                try:
                    frame = source.read()
                except CameraLost as lost:
                    self._latest, self.trouble = None, str(lost)
                    self._stop.wait(RETRY_SECONDS)
                else:
                    self._latest, self.trouble = frame.picture if frame else None, ""


class CameraChoice:
    def __init__(
        self,
        table: LiveTable,
        store: Store,
        in_use: FrameSource,
        restart: Callable[[], None],
        webcams: Callable[[], Sequence[Webcam]] = list_webcams,
    ) -> None:
        """`restart` is called once a choice is saved, and starts the tray again on that camera."""
        self._table, self._store, self._in_use = table, store, in_use
        self._restart, self._webcams = restart, webcams
        self._preview: CameraPreview | None = None

    def options(self) -> Sequence[CameraOption]:
        names = {f"webcam:{webcam.name}": webcam.name for webcam in self._webcams()}
        if self._in_use.name == PiDriver.name or pi_camera_present():
            names = {"pi": PiDriver.name} | names
        if not isinstance(self._in_use, DemoTray):
            names["demo"] = DemoTray.name
        return [
            CameraOption(source, name, in_use=name == self._in_use.name)
            for source, name in names.items()
        ]

    def preview(self, source: str) -> CameraPreview:
        frames = open_source(source, self._store.settings.camera, None, locks=False)
        self._preview = CameraPreview(frames)
        return self._preview

    def choose(self, source: str) -> Future[None]:
        """Another camera must be aimed and shown the empty tray, so set-up is offered again."""
        changes: dict[str, object] = {"source": source}
        if source not in ("demo", self._store.settings.source):
            changes["set_up_done"] = False

        def save() -> None:
            self._store.change_settings(changes)
            self._restart()

        return self._table.call(save)

    def close(self) -> None:
        if self._preview:
            self._preview.close()
            self._preview.wait_closed()
