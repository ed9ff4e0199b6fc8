"""The guided set-up's way into the running tray. While it captures, a throw is no roll."""

from collections.abc import Sequence
from concurrent.futures import Future
from dataclasses import replace
from typing import Protocol

from appliance.games.game import Character, Refusal
from appliance.games.views import Light
from appliance.runtime.live_table import LiveTable
from appliance.store.store import Store
from vision.dice import Die, Reading
from vision.lessons import LessonRefused
from vision.tracking.sightings import Movement, Rest, Sighting


class Lens(Protocol):
    def refocus(self) -> Future[None]: ...

    def keep_empty(self) -> Future[None]: ...


class SetUp:
    """The kiosk's `Setup`. Every sighting passes through it on its way to the table."""

    def __init__(self, table: LiveTable, store: Store, lens: Lens | None = None) -> None:
        self.lens = lens
        self._table = table
        self._store = store
        self._capturing = False
        self._captured: Reading | None = None

    def see(self, sighting: Sighting) -> None:
        if not self._capturing:
            self._table.see(sighting)
        elif isinstance(sighting, Rest):
            self._captured = sighting.reading
            # The table still has to know what lies in the tray, for when play goes on.
            lying = tuple(replace(each, movement=Movement.STAYED) for each in sighting.dice)
            self._table.see(replace(sighting, dice=lying, second_look=False))

    def capture(self, on: bool) -> None:
        self._capturing, self._captured = on, None

    def captured(self) -> Reading | None:
        return self._captured

    def refocus(self) -> Future[None]:
        return self.lens.refocus() if self.lens else self._table.call(lambda: None)

    def keep_empty(self) -> Future[None]:
        return self.lens.keep_empty() if self.lens else self._table.call(lambda: None)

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
