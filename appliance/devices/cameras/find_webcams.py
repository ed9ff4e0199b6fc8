"""Lists this computer's webcams by name, and opens one in the way that its system needs."""

import logging
import os
import sys
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import cv2

from appliance.devices.cameras.source import CameraLost
from appliance.devices.cameras.video_nodes import ROOT, video_nodes

# These nodes are parts of a Pi's or a laptop's own camera pipeline, and video decoders.
_NO_WEBCAMS = ("bcm2835-", "pispbe", "rp1-cfe", "unicam", "rpivid", "rpi-hevc", "Intel IPU", "ipu3")
_NOT_ASKED, _ALLOWED = 0, 3  # These are values of macOS's AVAuthorizationStatus.

log = logging.getLogger(__name__)


class Webcam(NamedTuple):
    number: int
    """This is OpenCV's index. It may change whenever a camera is plugged in or pulled out."""
    name: str


def list_webcams() -> list[Webcam]:
    """No camera is opened. Of two with one name, the second is called "NAME (2)"."""
    if sys.platform == "linux":
        return linux_webcams()
    else:  # noqa: RET505 (mypy needs the branch)
        try:
            from cv2_enumerate_cameras import enumerate_cameras

            return _told_apart(Webcam(c.index, c.name) for c in enumerate_cameras(_backend()))
        except (ImportError, OSError, RuntimeError) as error:
            log.warning("The webcams cannot be listed: %r", error)
            return []


def linux_webcams(root: Path = ROOT) -> list[Webcam]:
    nodes = (node for node in video_nodes(root) if not node.name.startswith(_NO_WEBCAMS))
    return _told_apart(Webcam(node.number, node.name) for node in nodes if node.is_first)


def ask_permission() -> None:
    """Have macOS ask the user for the camera, if it never has. Call this on the main thread."""
    if sys.platform == "darwin" and _permission() == _NOT_ASKED:
        from AVFoundation import AVCaptureDevice, AVMediaTypeVideo

        AVCaptureDevice.requestAccessForMediaType_completionHandler_(
            AVMediaTypeVideo, lambda _allowed: None
        )


def open_capture(webcam: Webcam) -> cv2.VideoCapture:
    if sys.platform == "linux":
        device = Path(f"/dev/video{webcam.number}")
        if not device.exists():
            raise CameraLost(f"{webcam.name} was not found. Plug it in.")
        if not os.access(device, os.R_OK | os.W_OK):
            raise CameraLost(f"{webcam.name} may not be used. Add this user to the video group.")
    if sys.platform == "darwin" and _permission() != _ALLOWED:
        raise CameraLost(
            "macOS has not allowed the camera. Answer its question, or switch your terminal on"
            " under System Settings, Privacy & Security, Camera."
        )
    return cv2.VideoCapture(webcam.number, _backend())


def _backend() -> int:
    """On Windows, DirectShow is used because Media Foundation cannot hold the white balance."""
    backends = {"linux": cv2.CAP_V4L2, "win32": cv2.CAP_DSHOW, "darwin": cv2.CAP_AVFOUNDATION}
    return backends.get(sys.platform, cv2.CAP_ANY)


def _permission() -> int:
    from AVFoundation import AVCaptureDevice, AVMediaTypeVideo

    return int(AVCaptureDevice.authorizationStatusForMediaType_(AVMediaTypeVideo))


def _told_apart(webcams: Iterable[Webcam]) -> list[Webcam]:
    seen: Counter[str] = Counter()
    named = []
    for number, given in webcams:
        # Linux joins the product's name and the stream's, which are mostly the same, and cuts
        # them off at 31 letters.
        product, _, stream = " ".join(given.split()).partition(": ")
        name = product if product.startswith(stream) else f"{product}: {stream}"
        if not name or name.isdecimal():
            name = f"Webcam {name}".strip()
        seen[name] += 1
        named.append(Webcam(number, name if seen[name] == 1 else f"{name} ({seen[name]})"))
    return named
