"""One queue of jobs, done in order by the one thread that owns the table."""

import logging
import queue
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, TypeVar

from appliance.games.game import Refusal

Result = TypeVar("Result")

TICK_SECONDS = 1.0

log = logging.getLogger(__name__)


class Mailbox:
    def __init__(self) -> None:
        self._jobs: queue.SimpleQueue[tuple[Callable[[], Any], Future[Any]]] = queue.SimpleQueue()

    def call(self, job: Callable[[], Result]) -> Future[Result]:
        """From any thread."""
        future: Future[Result] = Future()
        self._jobs.put((job, future))
        return future

    def drain(self) -> None:
        """Do every waiting job on this thread. An error that is no `Refusal` is raised here."""
        while not self._jobs.empty():
            _do(*self._jobs.get())

    def serve(
        self, stop: threading.Event, tick: Callable[[], None], on_error: Callable[[], None]
    ) -> None:
        """Do jobs, and `tick` each second, until told to stop. No error ends it."""
        next_tick = 0.0
        while not (stop.is_set() and self._jobs.empty()):
            if time.monotonic() >= next_tick and not stop.is_set():
                next_tick = time.monotonic() + TICK_SECONDS
                self.call(tick)
            try:
                _do(*self._jobs.get(timeout=TICK_SECONDS / 4))
            except queue.Empty:
                continue
            except Exception:
                log.exception("The table could not take an input")
                on_error()


def _do(job: Callable[[], Result], future: Future[Result]) -> None:
    if not future.set_running_or_notify_cancel():
        return
    try:
        future.set_result(job())
    except Exception as error:
        future.set_exception(error)
        if not isinstance(error, Refusal):
            raise
