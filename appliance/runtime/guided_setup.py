"""Does what the kiosk's guided set-up asks of the running tray."""

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future
from typing import Protocol

from appliance.games.game import Character, Refusal
from appliance.games.values import Kind
from appliance.games.views import Light
from appliance.menus.campaigns import PLAY
from appliance.runtime.live_table import LiveTable
from appliance.store.store import Store
from appliance.table.handlers.camera_input import mark_of
from appliance.table.marks import Mark
from appliance.table.throws.colours import sorted_for_game
from appliance.table.throws.throw import Throw
from vision.dice import Die, Reading
from vision.dice import Kind as SeenKind
from vision.faces.emblems import with_emblems
from vision.lessons import LessonRefused, Lessons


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

    def games(self) -> Mapping[str, str]:
        return self._table.games()

    def play(self, game: str) -> Future[None]:
        return self._table.call(lambda: self._table.perform(PLAY, {"game": game}))

    def sorted(self, dice: Sequence[Die]) -> Sequence[Mark]:
        marks = tuple(mark_of(number, die) for number, die in enumerate(dice))
        return sorted_for_game(self._table.context, Throw(at=0, seed=0, marks=marks)).marks

    def teach(
        self, name: str, throws: Mapping[Kind, Sequence[Die]], owner: str | None
    ) -> Future[None]:
        seen = {SeenKind(kind): dice for kind, dice in throws.items()}
        return self._learn(lambda known: known.with_kinds(name, seen, owner))

    def teach_faces(self, dice: Sequence[Die], value: int) -> Future[None]:
        return self._learn(lambda known: with_emblems(known, dice, value))

    def _learn(self, change: Callable[[Lessons], Lessons]) -> Future[None]:
        def learn() -> None:
            try:
                self._store.change_lessons(change)
            except LessonRefused as error:
                raise Refusal(str(error)) from error

        return self._table.call(learn)

    def try_light(self, light: Light | None) -> None:
        self._table.try_light(light)

    def finish(self) -> None:
        self._table.call(lambda: self._store.change_settings({"set_up_done": True}))
