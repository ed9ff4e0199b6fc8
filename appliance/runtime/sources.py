"""Opens the frame source that the command line or the settings name."""

import re
from pathlib import Path

from appliance.devices.cameras.demo import DemoTray
from appliance.devices.cameras.find_webcams import ask_permission, list_webcams
from appliance.devices.cameras.live_camera import LiveCamera
from appliance.devices.cameras.pi_camera import PiDriver, pi_camera_present
from appliance.devices.cameras.source import FrameSource
from appliance.devices.cameras.video import BadVideo, VideoFile
from appliance.devices.cameras.webcam import WebcamDriver
from appliance.games.game import Refusal
from appliance.store.settings.model import WEBCAM_SOURCE, Camera
from vision.dice import Rgb


class BadSource(Refusal):
    """The message names the source and the cause."""


def open_source(
    name: str | None, camera: Camera, stress: Rgb | None, *, locks: bool = True
) -> FrameSource:
    """With no name, open the Pi camera if there is one, and otherwise the demo tray.

    A webcam that `locks` nothing gives its first picture sooner. Call this on the main thread.
    """
    word = (name or ("pi" if pi_camera_present() else "demo")).strip().lower()
    if word == "pi":
        return LiveCamera(PiDriver(camera.mains_hz, camera.focus))
    if word == "demo":
        return DemoTray(stress)
    if webcam := re.fullmatch(WEBCAM_SOURCE, (name or "").strip()):
        which = webcam["which"]
        return open_webcam(int(which) if which and which.isdecimal() else which, locks=locks)
    path = Path(name or "")
    if not path.exists():
        raise BadSource(f"source {name!r} is not pi, webcam[:N], demo or a file that exists")
    try:
        return VideoFile(path, live=True)
    except BadVideo as error:
        raise BadSource(str(error)) from error


def open_webcam(wanted: int | str | None, *, locks: bool = True) -> LiveCamera:
    """Call this on the main thread. The camera itself is opened by the first `read`."""
    ask_permission()
    return LiveCamera(WebcamDriver(wanted, locks=locks))


def check_webcam_name(name: str) -> None:
    """Refuse a mistyped name on the command line. A saved webcam is waited for instead."""
    webcam = re.fullmatch(WEBCAM_SOURCE, name.strip())
    if not webcam or not (which := webcam["which"]) or which.isdecimal():
        return
    names = [each.name for each in list_webcams()]
    if which.casefold() not in map(str.casefold, names):
        raise BadSource(
            f"source {name!r} names no webcam. Plugged in: {', '.join(names) or 'none'}"
        )
