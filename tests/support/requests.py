"""Another program that asks the `tray` fixture for dice."""

import uuid

from appliance.table.dice_request import Wanted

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
