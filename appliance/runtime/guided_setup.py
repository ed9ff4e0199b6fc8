"""Does what the kiosk's guided set-up asks of the running tray."""

from collections.abc import Sequence
from concurrent.futures import Future
from typing import Protocol

from appliance.games.game import Character, Refusal
from appliance.games.views import Light
from appliance.runtime.live_table import LiveTable
from appliance.store.store import Store
from vision.dice import Die, Reading
from vision.lessons import LessonRefused


class CameraControls(Protocol):
    def refocus(self) -> Future[None]: ...

    def keep_empty(self) -> Future[None]: ...


class GuidedSetup:
    def __init__(
        self, table: LiveTable, store: Store, camera: CameraControls | None = None
    ) -> None:
        self._camera = camera
        self._table = table
        self._store = store
        self._captured: Reading | None = None

    def capture(self, on: bool) -> None:
        self._captured = None
        self._table.capture = self._keep if on else None

    def _keep(self, reading: Reading) -> None:
        self._captured = reading

    def captured(self) -> Reading | None:
        return self._captured

    def refocus(self) -> Future[None]:
        return self._camera.refocus() if self._camera else self._table.call(lambda: None)

    def keep_empty(self) -> Future[None]:
        return self._camera.keep_empty() if self._camera else self._table.call(lambda: None)

    def owners(self) -> Sequence[Character]:
        return self._table.characters()

    def teach(
        self, name: str, base: Sequence[Die], stress: Sequence[Die], owner: str | None
    ) -> Future[None]:
        def learn() -> None:
            try:
                self._store.change_lessons(lambda known: known.with_set(name, base, stress, owner))
            except LessonRefused as error:
                raise Refusal(str(error)) from error

        return self._table.call(learn)

    def try_light(self, light: Light | None) -> None:
        self._table.try_light(light)

    def finish(self) -> None:
        self._table.call(lambda: self._store.change_settings({"set_up_done": True}))
