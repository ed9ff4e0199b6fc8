"""Imitates OpenCV 4.11's three camera backends, and Linux's list of video devices."""

import threading
import time

import cv2
import numpy as np

from appliance.devices.cameras.find_webcams import Webcam
from appliance.devices.cameras.live_camera import LiveCamera
from appliance.devices.cameras.webcam import WebcamDriver

SWITCHES = (cv2.CAP_PROP_AUTOFOCUS, cv2.CAP_PROP_AUTO_WB, cv2.CAP_PROP_AUTO_EXPOSURE)
_SHARED = {cv2.CAP_PROP_AUTOFOCUS: 1, cv2.CAP_PROP_FOCUS: 30, cv2.CAP_PROP_AUTO_WB: 1}
_CONTROLS = {
    "V4L2": _SHARED
    | {
        cv2.CAP_PROP_WB_TEMPERATURE: 4000,
        cv2.CAP_PROP_AUTO_EXPOSURE: 3,
        cv2.CAP_PROP_EXPOSURE: 160,
    },
    "DSHOW": _SHARED
    | {
        cv2.CAP_PROP_WHITE_BALANCE_BLUE_U: 4000,
        cv2.CAP_PROP_AUTO_EXPOSURE: 1,
        cv2.CAP_PROP_EXPOSURE: -6,
    },
    "AVFOUNDATION": {},
}
_SIZES = (cv2.CAP_PROP_FRAME_HEIGHT, cv2.CAP_PROP_FRAME_WIDTH)


class Device:
    """One webcam, which also stands for the `cv2.VideoCapture` that is open on it."""

    def __init__(self, name="Webcam", backend="V4L2", *, fps=30, has_mjpg=True, padding=0):
        self.name, self.backend, self.fps = name, backend, fps
        self.has_mjpg, self.padding = has_mjpg, padding
        self.picture = np.full((36, 64, 3), 120, np.uint8)
        self.controls = dict(_CONTROLS[backend])
        self.jumps_when_held = self.compressed = self.is_open = False
        self.threads = set()
        self.flowing = threading.Event()
        self.flowing.set()
        self.computer = None

    @property
    def switches(self):
        return [self.controls.get(switch) for switch in SWITCHES]

    def isOpened(self):  # noqa: N802
        return self.is_open

    def getBackendName(self):  # noqa: N802
        return self.backend

    def get(self, name):
        if name in _SIZES:
            return float(self.picture.shape[_SIZES.index(name)])
        return float(self.controls.get(name, -1))

    def set(self, name, value):
        if name == cv2.CAP_PROP_FOURCC:
            self.compressed = self.has_mjpg
            return self.backend != "AVFOUNDATION"
        if name in _SIZES:
            self.compressed &= self.backend != "DSHOW"
            return True
        if name in self.controls:
            self.controls[name] = value
        return name in self.controls

    def read(self):
        self.flowing.wait()
        self.threads.add(threading.current_thread())
        self.computer.seconds += 1 / self.fps
        time.sleep(self.computer.frame_seconds)
        if self not in self.computer.sockets.values():
            return False, None
        automatic = [_CONTROLS[self.backend].get(switch) for switch in SWITCHES]
        jumped = self.jumps_when_held and self.switches != automatic
        picture = self.picture // 4 if jumped else self.picture.copy()
        if self.backend == "V4L2" and not self.compressed:  # It then sends BGR24.
            lines = picture.reshape(len(picture), -1)
            return True, np.pad(lines, ((0, 0), (0, self.padding))).reshape(1, -1)
        return True, picture

    def release(self):
        self.is_open = False


class Computer:
    """Holds webcams by their numbers, and a clock that moves with their frames."""

    def __init__(self, *devices):
        self.sockets = dict(enumerate(devices))
        self.opened = []
        self.seconds = 0.0
        self.frame_seconds = 0.0
        """A frame really takes this long, so that a running tray does not spin."""

    def webcams(self):
        return [Webcam(number, device.name) for number, device in sorted(self.sockets.items())]

    def camera(self, wanted=None, timeouts=None, **options):
        driver = WebcamDriver(wanted, self._open, self.webcams, lambda: self.seconds, **options)
        return LiveCamera(driver, timeouts)

    def _open(self, webcam):
        if (device := self.sockets.get(webcam.number)) is None or device.is_open:
            return Device()
        self.opened.append(device.name)
        device.is_open, device.computer = True, self
        return device


def add_node(root, number, name, index=0, *, usable=True):
    folder = root / f"sys/class/video4linux/video{number}"
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "name").write_text(f"{name}\n")
    (folder / "index").write_text(f"{index}\n")
    if usable:
        (root / "dev").mkdir(exist_ok=True)
        (root / f"dev/video{number}").touch()
