"""Stores requests for dice, one file each. They belong to no campaign, and are in no backup."""

import logging
import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import pydantic

from appliance.store.errors import StoreError
from appliance.store.files import read_if_there, sweep_unfinished, write_atomically
from appliance.table.dice_request import MOST_ENDED, DiceRequest, RequestState

log = logging.getLogger(__name__)


class RequestFiles:
    """What the disk refuses is held in memory. Any thread may read."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        sweep_unfinished(folder)
        found = sorted(filter(None, map(_read, folder.glob("*.json"))), key=lambda r: r.number)
        self._requests = {request.id: request for request in found}
        self._unstored: set[str] = set()

    def get(self, request_id: str) -> DiceRequest | None:
        return self._requests.get(request_id)

    def is_stored(self, request_id: str) -> bool:
        return request_id not in self._unstored

    def oldest_first(self) -> Sequence[DiceRequest]:
        return [*self._requests.values()]

    def put(self, request: DiceRequest) -> DiceRequest:
        """Keep a request, and return it as it was kept.

        An answer becomes a cancellation if the disk would bring the request back after a restart,
        to be answered a second time.
        """
        is_safe = self._write(request) or request.state is RequestState.WAITING
        if not (is_safe or self._delete(request.id)):  # A full disk can still delete.
            request = request.replace(state=RequestState.CANCELLED, faces=(), origin=None)
        self._requests[request.id] = request
        ended = [r.id for r in self._requests.values() if r.state is not RequestState.WAITING]
        for old in [each for each in ended if each != request.id][: -MOST_ENDED + 1]:
            del self._requests[old]
            self._unstored.discard(old)
            self._delete(old)
        return request

    def catch_up(self) -> None:
        """Try the disk again, if it refused."""
        for request_id in [*self._unstored]:
            if not self._write(self._requests[request_id]):
                return

    def _write(self, request: DiceRequest) -> bool:
        try:
            write_atomically(self._path(request.id), request.model_dump_json().encode())
        except StoreError as error:
            if not self._unstored:
                log.warning("Requests for dice are kept in memory only: %s", error)
            self._unstored.add(request.id)
            return False
        self._unstored.discard(request.id)
        return True

    def _delete(self, request_id: str) -> bool:
        path = self._path(request_id)
        with suppress(OSError):
            path.unlink()
        return not os.path.lexists(path)

    def _path(self, request_id: str) -> Path:
        return self._folder / f"{request_id}.json"


def _read(path: Path) -> DiceRequest | None:
    try:
        request = DiceRequest.model_validate_json(read_if_there(path) or b"")
    except (StoreError, pydantic.ValidationError):
        log.warning("%s is no request that this zerotray can read, and is passed over", path)
        return None
    return request if request.id == path.stem else None
