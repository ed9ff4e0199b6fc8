"""Runs the real table, store and menus with no threads, on a clock that moves only when told."""

import random
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Executor, Future
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path
from typing import Any, Self

from appliance.games.game import Refusal
from appliance.games.roles import TRAY, Actor
from appliance.menus.submenu import Submenu
from appliance.runtime.guided_setup import GuidedSetup
from appliance.runtime.live_table import LiveTable
from appliance.runtime.run_kiosk import kiosk_services
from appliance.store.folder import DataFolder
from appliance.store.store import Store
from appliance.table.inputs import Input
from appliance.table.state import Moment
from appliance.table.view import TableView
from vision.tracking.sightings import Sighting

_EVENING = datetime(2025, 3, 14, 19, 30, tzinfo=UTC)


class _QueuedJobs(Executor):
    def __init__(self) -> None:
        self._jobs: deque[tuple[Callable[[], Any], Future[Any]]] = deque()

    def submit(self, job: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        future: Future[Any] = Future()
        self._jobs.append((partial(job, *args, **kwargs), future))
        return future

    def run_all(self) -> None:
        while self._jobs:
            job, future = self._jobs.popleft()
            try:
                if future.set_running_or_notify_cancel():
                    future.set_result(job())
            except Refusal as refusal:
                future.set_exception(refusal)


class Harness:
    """Serves screenshots and tests. One seed always gives the same digital dice."""

    def __init__(
        self,
        data: Path,
        *,
        seed: int = 0,
        thread: Executor | None = None,
        stress_colour: str | None = None,
        extra_menus: Callable[[Store], Sequence[Submenu]] = lambda _: (),
    ) -> None:
        self.seconds = 0.0
        self._jobs = _QueuedJobs()
        self._chance = random.Random(seed)
        self.store = Store(DataFolder(data), sticks=tuple)
        self.client = LiveTable(
            self.store,
            thread or self._jobs,
            stress_colour=stress_colour,
            extra_menus=extra_menus(self.store),
            moment=self._moment,
        )
        self.menus = self.client.menus
        self.setup = GuidedSetup(self.client, self.store)
        self.services = replace(
            kiosk_services(self.client, self.store, self.setup), clock=self.clock
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.store.close()

    def clock(self) -> float:
        return self.seconds

    def wait(self, seconds: float) -> None:
        self.seconds += seconds

    def run_jobs(self) -> None:
        """Do all that has been sent. An error that is no `Refusal` is raised here."""
        self._jobs.run_all()

    def see(self, sighting: Sighting) -> None:
        self.client.take_sighting(sighting)
        self.run_jobs()

    def send(self, request: Input, actor: Actor = TRAY) -> None:
        """Raises `Refusal`."""
        sent = self.client.send(request, actor)
        self.run_jobs()
        sent.result()

    def view(self, actor: Actor = TRAY) -> TableView:
        return self.client.view(actor)

    def _moment(self) -> Moment:
        at = _EVENING + timedelta(seconds=self.seconds)
        return Moment(at.isoformat(timespec="milliseconds"), self._chance.getrandbits(48))
