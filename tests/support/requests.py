"""Another program that asks for dice: of the `tray` fixture, or over HTTP."""

import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from copy import copy

from appliance.board.database import BoardDatabase
from appliance.board.server import Board
from appliance.games.roles import TRAY, Role
from appliance.runtime.harness import Harness
from appliance.table.dice_request import Wanted
from tests.board.phone import Phone, until
from tests.support.felt import Felt

POOL = [{"sides": 6, "count": 3, "kind": "base"}, {"sides": 6, "count": 2, "kind": "stress"}]


def lot(count, sides=6):
    return {"sides": sides, "count": count}


class Asked:
    def __init__(self, tray, dice=POOL, title="Stealth", key=None, **more):
        self._tray = tray
        wanted = Wanted.model_validate({"title": title, "dice": dice, **more})
        future = tray.client.requests.ask(key or uuid.uuid4().hex, wanted)
        tray.harness.run_jobs()
        self.id = future.result().id

    @property
    def state(self):
        request = self._tray.client.requests.find(self.id)
        return request and request.state

    @property
    def values(self):
        return [face.value for face in self._tray.client.requests.find(self.id).faces]

    @property
    def faces(self):
        faces = self._tray.client.requests.find(self.id).faces
        return sorted((face.sides, face.kind, face.value) for face in faces)

    def cancel(self):
        self._tray.client.requests.cancel(self.id)
        self._tray.harness.run_jobs()


class ServedTray:
    """The real table on its own thread and the real board, with a scripted camera."""

    def __init__(self, data):
        self._data, self.port = data, 0
        self.felt = Felt()

    @contextmanager
    def running(self):
        """Each time, it listens on the same port."""
        with ThreadPoolExecutor(1) as thread, Harness(self._data, thread=thread) as harness:
            self.table = table = harness.client
            path = harness.store.folder.board
            board = Board(
                table,
                path,
                host="127.0.0.1",
                port=self.port,
                announce=table.notify,
                requests=table.requests,
            )
            with board:
                self.gm = Phone(until(lambda: board.codes().table))
                self.port, self.address = self.gm.port, board.codes().address
                self.watcher, self.bridge = copy(self.gm), copy(self.gm)
                tokens = BoardDatabase(path).tokens()
                self.gm.token, self.bridge.token = tokens[Role.GM], tokens[Role.BRIDGE]
                yield self

    def view(self):
        return self.table.view(TRAY)

    def send(self, request):
        self.table.send(request, TRAY).result()

    def throw(self, base=(), stress=()):
        self.table.take_sighting(self.felt.lift(set(self.felt.dice)))
        self.table.take_sighting(self.felt.throw(base, stress))
        self.table.call(lambda: None).result()
