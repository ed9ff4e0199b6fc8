"""The camera's own view, converted only when it is to be shown."""

from pygame import Surface

from appliance.kiosk.album import surface_of
from appliance.kiosk.canvas import Canvas
from appliance.kiosk.wiring import Camera
from vision.dice import Picture

_FRAME_SECONDS = 1 / 30
_STILL_SECONDS = 10.0


class Live:
    def __init__(self, camera: Camera | None) -> None:
        self._camera = camera
        self._frame: Picture | None = None
        self._surface: Surface | None = None
        self._taken = 0.0

    def look(self, canvas: Canvas, *, following: bool) -> Surface | None:
        """Unless it is `following`, the last frame stands, so that a still tray costs nothing."""
        if self._camera is None:
            return None
        if following or self._surface is None or canvas.now - self._taken >= _STILL_SECONDS:
            frame, self._taken = self._camera.latest(), canvas.now
            if frame is not self._frame:
                self._frame, self._surface = frame, None if frame is None else surface_of(frame)
        canvas.again_in(_FRAME_SECONDS if following else _STILL_SECONDS if self._surface else 0.5)
        return self._surface
