"""Opens the frame source that the command line or the settings name."""

import re
from pathlib import Path

from appliance.devices.cameras.demo import DemoTray
from appliance.devices.cameras.live_camera import LiveCamera
from appliance.devices.cameras.pi_camera import PiDriver, pi_camera_present
from appliance.devices.cameras.source import FrameSource
from appliance.devices.cameras.video import BadVideo, VideoFile
from appliance.devices.cameras.webcam import WebcamDriver
from appliance.games.game import Refusal
from appliance.store.settings.model import Camera
from vision.dice import Rgb


class BadSource(Refusal):
    """The message names the source and the cause."""


def open_source(name: str | None, camera: Camera, stress: Rgb | None) -> FrameSource:
    """With no name, open the Pi camera if there is one, and otherwise the demo tray."""
    word = (name or ("pi" if pi_camera_present() else "demo")).strip().lower()
    if word == "pi":
        return LiveCamera(PiDriver(camera.mains_hz, camera.focus))
    if word == "demo":
        return DemoTray(stress)
    if webcam := re.fullmatch(r"webcam(?::([0-9]{1,3}))?", word):
        return LiveCamera(WebcamDriver(int(webcam[1] or 0)))
    path = Path(name or "")
    if not path.exists():
        raise BadSource(f"source {name!r} is not pi, webcam[:N], demo or a file that exists")
    try:
        return VideoFile(path, live=True)
    except BadVideo as error:
        raise BadSource(str(error)) from error
