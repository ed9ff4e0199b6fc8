"""A plain HTTP client for a board on the loopback interface."""

import http.client
import json
import time
import uuid
from dataclasses import dataclass
from urllib.parse import urlsplit

PATIENCE = 30


def until(condition, pause=0.01, patience=PATIENCE):
    """The condition's first true value. The deadline is only there to end a failing test."""
    deadline = time.monotonic() + patience
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(pause)
    return value


@dataclass
class Reply:
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


class Phone:
    def __init__(self, link):
        parts = urlsplit(link)
        assert parts.hostname == "127.0.0.1"
        self.port = parts.port
        self.token = parts.fragment.removeprefix("token=")

    def open(self, method, path, body=None, headers=None):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
        signed = {"Authorization": f"Bearer {self.token}", **(headers or {})}
        connection.request(
            method,
            path if path.startswith("/") else f"/api/v1/{path}",
            json.dumps(body) if isinstance(body, dict) else body,
            {"Connection": "close", **{name: value for name, value in signed.items() if value}},
        )
        return connection.getresponse()

    def ask(self, method, path, body=None, headers=None):
        with self.open(method, path, body, headers) as response:
            return Reply(response.status, response.headers, response.read())

    def get(self, path, headers=None):
        return self.ask("GET", path, headers=headers)

    def send(self, body, key=None, path="inputs"):
        return self.ask("POST", path, body, {"Idempotency-Key": key or uuid.uuid4().hex})

    def listen(self, query="", last_id=None):
        return Stream(self.open("GET", f"events{query}", headers={"Last-Event-ID": last_id}))


class Stream:
    def __init__(self, response):
        assert response.status == 200
        self.response = response
        self.last_id = None
        self._block()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.response.close()

    def next(self):
        """The next event's name and data, or None once the board has hung up."""
        deadline = time.monotonic() + PATIENCE
        while (fields := self._block()) is not None:
            assert time.monotonic() < deadline, "only heartbeats came"
            if "event" in fields:
                return fields["event"], json.loads(fields["data"])
        return None

    def _block(self):
        fields = {}
        while (line := self.response.readline().decode()) != "\n":
            if not line:
                return None
            name, _, value = line.rstrip("\n").partition(": ")
            fields[name] = value
        self.last_id = fields.get("id", self.last_id)
        return fields
