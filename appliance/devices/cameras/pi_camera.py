"""Reads frames from the Raspberry Pi camera, through picamera2."""

import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import cv2

from appliance.devices.cameras.live_camera import CameraDriver
from appliance.devices.cameras.source import CameraLost, Frame
from appliance.devices.cameras.video_nodes import ROOT, video_nodes
from appliance.devices.health import pi_model

Library = Callable[[], Any]
"""This returns the `Picamera2` class, or a stand-in for it."""

WAIT_SECONDS = 1.5  # picamera2 must give up before `Timeouts.frame` does.
FOCUS_SECONDS = 5.0  # This leaves the rest of `Timeouts.locking` for settling.
SETTLING_FRAMES = 45  # Automatic exposure and white balance get 1.5 s to converge.
CONTROL_DELAY_FRAMES = 15  # Controls take effect several frames after they are set.
LONGEST_MICROSECONDS = 32_000  # At 30 frames a second, the sensor needs the rest of each frame.
SMALL_WIDTH = 640  # The watcher needs no more pixels across to see motion.
EXPOSURE_STOPS = -1.0  # The camera meters on the cloth, and would overexpose pale dice.
MAST_DIOPTRES = 4.0  # The printed mast holds the lens 25 cm up. This is used if autofocus fails.

# These are libcamera's AfModeEnum.Manual and AeFlickerModeEnum.Manual.
MANUAL_FOCUS, MANUAL_FLICKER = 0, 1

RESEAT = "switch off and push its ribbon home at both ends."

_IMAGE_PROCESSORS = ("pispbe", "bcm2835-isp")  # These name a Pi 5's nodes, and a Pi 4's.


def image_processor_ready(root: Path = ROOT) -> bool:
    """Return whether picamera2 would find the image processor. It gives up at any locked node."""
    for node in video_nodes(root):
        if not node.usable:
            return False
        if node.name.startswith(_IMAGE_PROCESSORS):
            return True
    return False


def installed_library() -> Any:
    # picamera2 decides once, at import, which Pi this is. Too early, it takes a Pi 5 for a Pi 4.
    if pi_model() and not image_processor_ready():
        raise CameraLost("The camera's driver has not started. If that lasts, run the installer.")
    try:
        from picamera2 import Picamera2
    except (ImportError, ValueError) as error:  # A mismatched numpy raises ValueError.
        raise CameraLost(
            f"The Pi camera's library cannot be loaded ({error}). On a Pi, run the installer."
        ) from error
    return Picamera2


def pi_camera_present(library: Library = installed_library) -> bool:
    try:
        return _ribbon_camera(library()) is not None
    except CameraLost:
        return False


class PiDriver(CameraDriver):
    name = "Pi camera"
    stalled = f"The camera has stopped. If it does not come back: {RESEAT}"

    def __init__(
        self, mains_hz: int = 50, focus: float | None = None, library: Library = installed_library
    ) -> None:
        """`focus` is in 1/metres. If it is None, autofocus runs whenever the camera is locked."""
        self._focus = focus
        self._flicker = round(1e6 / (2 * mains_hz))
        self._library = library
        self._camera: Any = None
        self._small = (0, 0)
        self._locked_light = 0.0

    def open(self) -> None:
        picamera2 = self._library()
        number = _ribbon_camera(picamera2)
        if number is None:
            raise CameraLost(f"No camera was found. {RESEAT.capitalize()}")
        try:
            self._camera = picamera2(number)
            self._start()
        except (IndexError, OSError, RuntimeError) as error:
            raise CameraLost(_why_not_started(error)) from error

    def _start(self) -> None:
        camera = self._camera
        # Half the sensor is the fastest mode that sees the whole field. It must be named, or a
        # mode that crops may be chosen.
        width, height = (side // 2 for side in camera.sensor_resolution)
        self._small = (SMALL_WIDTH, SMALL_WIDTH * height // width // 2 * 2)
        config = camera.create_video_configuration(
            main={"size": (width, height), "format": "RGB888"},  # This gives BGR order.
            lores={"size": self._small, "format": "YUV420"},
            sensor={"output_size": (width, height), "bit_depth": 10},
            buffer_count=4,
        )
        # OpenCV decodes the small stream as BT.601. At this size the default is Rec. 709.
        config["colour_space"] = config["colour_space"].Smpte170m()
        camera.configure(config)
        camera.start()

    def lock(self) -> None:
        self._set(
            AeEnable=True,
            ExposureTime=0,  # Zero makes it automatic again.
            AnalogueGain=0,
            AwbEnable=True,
            ExposureValue=EXPOSURE_STOPS,
            AeFlickerMode=MANUAL_FLICKER,
            AeFlickerPeriod=self._flicker,
        )
        for _ in range(SETTLING_FRAMES):
            settled = self._metadata()
        self._hold_focus()
        self._locked_light = settled["ExposureTime"] * settled["AnalogueGain"]
        self._set(**self._exposure(1), AwbEnable=False, ColourGains=settled["ColourGains"])
        # A small change does not show in the metadata, so wait a fixed number of frames.
        for _ in range(CONTROL_DELAY_FRAMES):
            self._metadata()

    def expose(self, share: float) -> None:
        self._set(**self._exposure(share))

    def _exposure(self, share: float) -> dict[str, object]:
        least_gain = self._camera.camera_controls["AnalogueGain"][0]
        exposure, gain = flicker_free(self._locked_light * share, self._flicker, least_gain)
        return {"AeEnable": False, "ExposureTime": exposure, "AnalogueGain": gain}

    def grab(self) -> Frame:
        request = self._camera.capture_request(wait=WAIT_SECONDS)
        try:
            width, height = self._small
            # Its rows may be padded, which is easiest to cut off once the planes are merged.
            small: Any = cv2.cvtColor(request.make_array("lores"), cv2.COLOR_YUV2BGR_I420)
            return Frame(time.monotonic(), request.make_array("main"), small[:height, :width])
        finally:
            request.release()

    def release(self) -> None:
        camera, self._camera = self._camera, None
        if camera is not None:
            # A capture that timed out still heads the queue, and would block the stop.
            camera.cancel_all_and_flush()
            camera.close()

    def _hold_focus(self) -> None:
        if "AfMode" in self._camera.camera_controls:
            position = self._find_focus() if self._focus is None else self._focus
            self._set(AfMode=MANUAL_FOCUS, LensPosition=position)

    def _find_focus(self) -> float:
        try:
            found = self._camera.autofocus_cycle(wait=FOCUS_SECONDS)
        except TimeoutError:
            self._camera.cancel_all_and_flush()
            found = False
        return self._metadata()["LensPosition"] if found else MAST_DIOPTRES

    def _metadata(self) -> dict[str, Any]:
        return dict(self._camera.capture_metadata(wait=WAIT_SECONDS))

    def _set(self, **controls: object) -> None:
        known = self._camera.camera_controls
        self._camera.set_controls({name: controls[name] for name in controls if name in known})


def flicker_free(light: float, period: int, least_gain: float) -> tuple[int, float]:
    """Return an exposure in microseconds and a gain whose product is `light`.

    The exposure is a whole number of mains flicker periods, so every frame and row gathers the same
    light. Only a scene too bright for one period gets less.
    """
    longest = min(light / least_gain, LONGEST_MICROSECONDS)
    exposure = int(longest // period * period or longest)
    return exposure, light / exposure


def _why_not_started(error: BaseException) -> str:
    """picamera2 gives one message for every failure, with libcamera's as the first cause."""
    while cause := error.__cause__ or error.__context__:  # Version 0.3.31 gives only the context.
        error = cause
    if "busy" in str(error):
        return "The camera is in use. Close the program that has it."
    return f"The camera would not start ({error}). If that lasts: {RESEAT}"


def _ribbon_camera(picamera2: Any) -> int | None:
    """Return the ribbon camera's number, skipping the USB webcams that libcamera also lists."""
    cameras = enumerate(picamera2.global_camera_info())
    return next((number for number, info in cameras if "/usb" not in info["Id"]), None)
