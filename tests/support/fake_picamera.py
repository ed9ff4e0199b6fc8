"""Imitates picamera2, with its delays and failures, so that the camera code runs with no Pi.

    module = FakeModule()
    camera = LiveCamera(PiDriver(library=lambda: module))

`.ci/pi-checks` holds the signatures here to picamera2's own.
"""

import threading
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import cv2
import numpy as np

from vision.dice import Picture

CONTROL_DELAY = 4
"""How many frames pass before a control takes effect."""
STRIDE_ALIGNMENT = 256
PADDING = 255
LINE_MICROSECONDS = 13.36
LONGEST_EXPOSURE = 33_333 - 48 * LINE_MICROSECONDS
"""At 30 frames a second. The IMX708 exposes for whole lines, and 48 fewer than a frame has."""

CONTROLS = {
    "AeEnable": (False, True, True),
    "AeFlickerMode": (0, 1, 0),
    "AeFlickerPeriod": (100, 1_000_000, None),
    "AnalogueGain": (1.12, 16.0, 1.0),
    "AwbEnable": (False, True, None),
    "ColourGains": (0.0, 32.0, None),
    "ExposureTime": (26, 220_417_486, 20_000),
    "ExposureValue": (-8.0, 8.0, 0.0),
}
FOCUS_CONTROLS = {"AfMode": (0, 2, 0), "AfTrigger": (0, 1, 0), "LensPosition": (0.0, 32.0, 1.0)}


class _ColourSpace(NamedTuple):
    """As libcamera's, with the shares of red and blue in luma. Both have limited range."""

    red: float
    blue: float

    @staticmethod
    def Smpte170m() -> "_ColourSpace":  # noqa: N802
        return _ColourSpace(0.299, 0.114)

    @staticmethod
    def Rec709() -> "_ColourSpace":  # noqa: N802
        return _ColourSpace(0.2126, 0.0722)


def _yuv420(picture: Picture, space: _ColourSpace) -> Any:
    luma = np.array([space.blue, 1 - space.red - space.blue, space.red])
    u, v = ([1, 0, 0] - luma) / (2 - 2 * space.blue), ([0, 0, 1] - luma) / (2 - 2 * space.red)
    matrix = np.column_stack([np.array([219 * luma, 224 * u, 224 * v]) / 255, [16, 128, 128]])
    yuv = cv2.transform(picture, matrix)
    planes = yuv[..., 0], yuv[::2, ::2, 1], yuv[::2, ::2, 2]
    return np.concatenate([plane.ravel() for plane in planes]).reshape(-1, picture.shape[1])


def _grey_cloth() -> Picture:
    return np.full((36, 64, 3), 100, np.uint8)


@dataclass
class FakeModule:
    """Stands in for the `Picamera2` class, and holds the state of the camera and its room."""

    scene: Callable[[], Picture] = _grey_cloth
    """What the whole sensor sees at the metered exposure, with `ExposureValue` at 0."""
    resolution: tuple[int, int] = (4608, 2592)
    light: float = 1.0
    overexposes: float = 1.0
    """Metering on dark felt gathers this many times too much light."""
    frame_seconds: float = 0.0
    plugged_in: bool = True
    has_autofocus: bool = True
    finds_focus: bool = True
    stalled: bool = False
    """As with a loose ribbon: captures time out."""
    hangs_on_stop: bool = False
    failure: str = ""
    """What libcamera says when the camera cannot be started."""
    holder: "FakePicamera2 | None" = None
    freed: threading.Event = field(default_factory=threading.Event)
    """Ends every wait and hang, so that a test leaves no thread behind."""

    def global_camera_info(self) -> list[dict[str, Any]]:
        info = {"Model": "imx708", "Id": "/base/soc/i2c0mux/i2c@1/imx708@1a", "Num": 0}
        return [info] if self.plugged_in else []

    def __call__(self, camera_num: int = 0) -> "FakePicamera2":
        if camera_num >= len(self.global_camera_info()):
            raise RuntimeError(f"No camera number {camera_num} found")
        busy = "Failed to acquire camera: Device or resource busy" if self.holder else ""
        if cause := busy or self.failure:
            error = RuntimeError("Camera __init__ sequence did not complete.")
            error.__context__ = RuntimeError(cause)  # Only later versions name it as the cause.
            raise error
        self.holder = FakePicamera2(self)
        return self.holder


class FakePicamera2:
    def __init__(self, module: FakeModule) -> None:
        self.sensor_resolution = module.resolution
        self.camera_controls = CONTROLS | (FOCUS_CONTROLS if module.has_autofocus else {})
        self.camera_config: dict[str, Any] = {}
        self.started = False
        self._module = module
        self.in_effect: dict[str, Any] = {"AeEnable": True, "AwbEnable": True, "LensPosition": 1.0}
        self._metered: dict[str, Any] = {}
        self._on_the_way: deque[dict[str, Any]] = deque({} for _ in range(CONTROL_DELAY))
        self._lent: set[FakeCompletedRequest] = set()
        self._abandoned_job = False
        self._frames = 0

    def create_video_configuration(
        self,
        *,
        main: dict[str, Any],
        lores: dict[str, Any] | None = None,
        buffer_count: int = 6,
        sensor: dict[str, Any] | None = None,
    ) -> dict[str, Any]:
        main = {"format": "XBGR8888", "size": (1280, 720)} | main
        small = main["size"][0] < 1280 or main["size"][1] < 720
        return {
            "main": main,
            "lores": lores,
            "buffer_count": buffer_count,
            "sensor": sensor,
            "colour_space": _ColourSpace.Smpte170m() if small else _ColourSpace.Rec709(),
        }

    def configure(self, camera_config: dict[str, Any]) -> None:
        main, lores = camera_config["main"], camera_config["lores"]
        if self.started:
            raise RuntimeError("Camera must be stopped before configuring")
        if lores and np.any(np.greater(lores["size"], main["size"])):
            raise RuntimeError("lores stream dimensions may not exceed main stream")
        if lores and lores["format"] != "YUV420":
            raise RuntimeError("lores stream must be YUV")
        self.camera_config = camera_config

    def start(self) -> None:
        self.started = True

    def set_controls(self, controls: dict[str, Any]) -> None:
        for name in controls.keys() - self.camera_controls.keys():
            raise RuntimeError(f"Control {name} is not advertised by libcamera")
        self._on_the_way[-1].update(controls)

    def autofocus_cycle(self, wait: float | None = None) -> bool:
        self.set_controls({"AfMode": 1, "AfTrigger": 0})
        for _ in range(CONTROL_DELAY):
            self._expose(wait)
        self.in_effect["LensPosition"] = 4.2 if self._module.finds_focus else 12.0
        return self._module.finds_focus

    def capture_metadata(self, wait: float | None = None) -> dict[str, Any]:
        return self._expose(wait)

    def capture_request(self, wait: float | None = None) -> "FakeCompletedRequest":
        metadata = self._expose(wait)
        gathered = metadata["ExposureTime"] * metadata["AnalogueGain"] / self._ideal_exposure()
        picture = np.asarray(cv2.convertScaleAbs(self._field(), alpha=gathered), np.uint8)
        request = FakeCompletedRequest(picture, self.camera_config, metadata, self._lent.remove)
        self._lent.add(request)
        return request

    def cancel_all_and_flush(self) -> None:
        self._abandoned_job = False

    def stop(self) -> None:
        if self.started and (self._module.hangs_on_stop or self._abandoned_job):
            self._module.freed.wait()
        self.started = False

    def close(self) -> None:
        self.stop()
        self._module.holder = None

    def _field(self) -> Picture:
        """The sensor's smallest mode, a third of its size, sees only the middle two thirds."""
        config, scene = self.camera_config, self._module.scene()
        wanted = (config["sensor"] or {}).get("output_size", config["main"]["size"])
        if wanted[0] > self.sensor_resolution[0] // 3:
            return scene
        down, across = (side // 6 for side in scene.shape[:2])
        return scene[down:-down, across:-across]

    def _ideal_exposure(self) -> float:
        return 26_000 / self._module.light

    def _expose(self, wait: float | None) -> dict[str, Any]:
        out_of_buffers = len(self._lent) >= self.camera_config["buffer_count"]
        if self._module.stalled or out_of_buffers or not self.started:
            self._module.freed.wait(wait)
            self._abandoned_job = True
            raise TimeoutError
        time.sleep(self._module.frame_seconds)
        self._frames += 1
        now = self.in_effect
        now.update(self._on_the_way.popleft())
        self._on_the_way.append({})
        if now["AeEnable"]:
            # It creeps up on the right exposure, as the real one does.
            light = self._ideal_exposure() * min(1.0, self._frames / 20)
            light *= self._module.overexposes * 2 ** now.get("ExposureValue", 0)
            exposure = int(min(light / 1.12, LONGEST_EXPOSURE))
            self._metered |= {"ExposureTime": exposure, "AnalogueGain": light / exposure}
        if now["AwbEnable"]:
            now["ColourGains"] = (2.0 + 0.01 * (self._frames % 5), 1.7)
        # A figure that was set by hand holds until it is set to nought, whatever `AeEnable` says.
        reported = self.camera_controls.keys() & {*self._metered, "ColourGains", "LensPosition"}
        metadata = {name: now.get(name) or self._metered.get(name, 0) for name in reported}
        lines = min(metadata["ExposureTime"], LONGEST_EXPOSURE) // LINE_MICROSECONDS
        gain = np.clip(metadata["AnalogueGain"], *CONTROLS["AnalogueGain"][:2])
        return metadata | {"ExposureTime": int(lines * LINE_MICROSECONDS), "AnalogueGain": gain}


class FakeCompletedRequest:
    def __init__(
        self,
        picture: Picture,
        config: dict[str, Any],
        metadata: dict[str, Any],
        give_back: Callable[["FakeCompletedRequest"], None],
    ) -> None:
        self._picture = picture
        self._config = config
        self._metadata = metadata
        self._give_back = give_back

    def make_array(self, name: str) -> Any:
        stream = self._config[name]
        picture = cv2.resize(self._picture, stream["size"])
        match stream["format"]:
            case "RGB888":
                return picture
            case "BGR888":
                return cv2.cvtColor(picture, cv2.COLOR_BGR2RGB)
            case "YUV420":
                spare = -picture.shape[1] % STRIDE_ALIGNMENT
                padded = np.pad(picture, ((0, 0), (0, spare), (0, 0)), constant_values=PADDING)
                return _yuv420(padded, self._config["colour_space"])
            case _:
                return cv2.cvtColor(picture, cv2.COLOR_BGR2RGBA)

    def get_metadata(self) -> dict[str, Any]:
        return self._metadata

    def release(self) -> None:
        self._give_back(self)
