"""The real running tray, threads and all, on a made-up Pi: fake camera, mock pins, own /sys."""

import time
from contextlib import ExitStack, contextmanager
from functools import cache
from itertools import count

from gpiozero.pins.mock import MockFactory

from appliance.app import App
from appliance.devices.cameras.live_camera import LiveCamera
from appliance.devices.cameras.pi_camera import PiDriver
from appliance.devices.health import Health
from appliance.games.roles import GM, TRAY
from appliance.games.values import Face
from appliance.kiosk.headless import HeadlessKiosk
from appliance.store.folder import DataFolder
from appliance.store.store import Store
from appliance.table.inputs import Enter
from tests.support.fake_picamera import FakeModule
from tests.support.sysfs import Sysfs
from vision.synthetic.camera import Camera
from vision.synthetic.dice import DieStyle, Placed, Pose
from vision.synthetic.raycast import Lighting
from vision.synthetic.render import render
from vision.synthetic.tray import TrayStyle, draw_tray


@cache
def tray_picture(*faces, field=325):
    camera = Camera.overhead((960, 540), field=field)
    dice = [Placed(DieStyle(), Pose.resting(30 * n - 40, 0, face)) for n, face in enumerate(faces)]
    return render(draw_tray(camera, TrayStyle()), camera, dice, Lighting())


def soon(condition):
    deadline = time.monotonic() + 60
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return result


class Pi:
    def __init__(self, folder):
        self.data = DataFolder(folder / "data")
        self.sysfs = Sysfs(folder / "sys")
        self.gpio = MockFactory()
        self.faces = ()
        self.camera = FakeModule(
            lambda: tray_picture(*self.faces), resolution=(1920, 1080), overexposes=2
        )

    @contextmanager
    def running(self):
        with ExitStack() as stack:
            self.store = stack.enter_context(Store(self.data, sticks=tuple))
            self.app = App(
                self.store,
                LiveCamera(PiDriver(library=lambda: self.camera)),
                host="127.0.0.1",
                port=0,
                gpio=self.gpio,
                health=Health(self.sysfs.root, count(step=100).__next__),
            )
            stack.enter_context(self.app)
            stack.callback(self.camera.freed.set)
            self.screen = HeadlessKiosk(self.app.services, run_jobs=self.run_jobs)
            if self.camera.plugged_in:
                self.wait_for_a_picture()
            yield self

    def wait_for_a_picture(self):
        """Locking is hurried, and from then on frames come at a real camera's pace."""
        soon(lambda: self.app.camera.latest() is not None)
        self.camera.frame_seconds = 0.05

    def run_jobs(self):
        self.app.table.call(lambda: None).result(60)

    def view(self):
        return self.app.table.view(TRAY)

    def fault(self, words):
        return next((fault for fault in self.view().faults if words in fault), None)

    def type_in(self, *values):
        faces = tuple(Face(value=value) for value in values)
        self.app.table.send(Enter(faces=faces), TRAY).result(60)

    def rolls(self):
        return [roll.line()["base"] for roll in reversed(self.app.table.rolls(GM, 100))]
