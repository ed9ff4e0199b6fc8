"""Uses the tray's HTTP API, as the GM's phone does."""

import json
import uuid
from collections.abc import Iterator, Sequence
from http.client import HTTPConnection, HTTPResponse
from typing import Any

from virtual_pi.machine import Machine
from virtual_pi.progress import PATIENCE_SECONDS, expect

Json = dict[str, Any]


class Board:
    def __init__(self, machine: Machine, token: str) -> None:
        self._port, self._token = machine.port, token

    def get(self, path: str) -> Any:
        return json.load(self._open("GET", path))

    def send(self, **request: object) -> Any:
        return json.load(self._open("POST", "inputs", json.dumps(request)))

    def act(self, action: str, **entries: object) -> None:
        self.send(type="act", action=action, entries=entries)

    def type_dice(self, base: Sequence[int], stress: Sequence[int] = (), ask: Any = None) -> None:
        faces = [{"value": value, "kind": "base"} for value in base]
        faces += [{"value": value, "kind": "stress"} for value in stress]
        self.send(type="enter", faces=faces, ask=ask)

    def rolls(self) -> list[Json]:
        """Return the log, oldest first."""
        return list(reversed(self.get("rolls?limit=200")["rolls"]))

    def faults(self) -> str:
        return " ".join(self.get("state")["faults"])

    def shown_rolls(self) -> Iterator[Json]:
        """Open the event stream now, and give each roll as the tray shows it."""
        return _rolls_in(self._open("GET", "events"))

    def _open(self, method: str, path: str, body: str | None = None) -> HTTPResponse:
        headers = {
            "Authorization": f"Bearer {self._token}",
            "Idempotency-Key": uuid.uuid4().hex,
            "Connection": "close",
        }
        connection = HTTPConnection("127.0.0.1", self._port, timeout=PATIENCE_SECONDS)
        connection.request(method, f"/api/v1/{path}", body, headers)
        response = connection.getresponse()
        expect(response.status == 200, f"{path} {body or ''} gave {response.status}")
        return response


def _rolls_in(stream: HTTPResponse) -> Iterator[Json]:
    event = b""
    for line in stream:
        name, _, value = line.partition(b":")
        if name == b"event":
            event = value.strip()
        elif name == b"data" and event == b"roll":
            yield json.loads(value)
