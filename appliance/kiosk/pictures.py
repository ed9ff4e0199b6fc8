"""Turns stored pictures and live camera frames into pygame surfaces."""

import io
from collections.abc import Callable
from concurrent.futures import Executor, Future

import numpy as np
import pygame
from pygame import Surface

from appliance.kiosk.drawing.canvas import Canvas
from appliance.kiosk.services import Camera
from vision.dice import Picture

_MOST_CACHED = 12  # This is more pictures than one page of History shows.
_WIDEST_PIXELS = 1280  # No supported panel is wider.
_WIDEST_LIVE_PIXELS = 640  # The live view takes half of the screen.
RETRY_SECONDS = 1.0  # A picture has usually been written by then.
_FRAME_SECONDS = 1 / 30  # This is the camera's frame rate.
_STILL_SECONDS = 10.0  # A still tray changes only as the light does.
_NO_FRAME_SECONDS = 0.5  # The camera's first frame should show promptly.


class PictureCache:
    """Fetches and decodes stored pictures on a worker thread, and caches the latest."""

    def __init__(self, fetch: Callable[[str], bytes | None], worker: Executor) -> None:
        self._fetch = fetch
        self._worker = worker
        self._cache: dict[str, tuple[Future[Surface | None], float]] = {}

    def get(self, key: str, now: float) -> Future[Surface | None]:
        """Return the picture's future. A missing one is retried, as it may not be written yet."""
        future, asked = self._cache.pop(key, (None, now))
        if future is None or (_missing(future) and now - asked >= RETRY_SECONDS):
            future, asked = self._worker.submit(self._load, key), now
        self._cache[key] = future, asked
        if len(self._cache) > _MOST_CACHED:
            del self._cache[next(iter(self._cache))]
        return future

    def _load(self, key: str) -> Surface | None:
        try:
            if (jpeg := self._fetch(key)) is None:
                return None
            picture = pygame.image.load(io.BytesIO(jpeg))
        except (OSError, pygame.error):
            return None
        if picture.width > _WIDEST_PIXELS:
            picture = pygame.transform.smoothscale_by(picture, _WIDEST_PIXELS / picture.width)
        return _in_screen_format(picture)


def _missing(future: Future[Surface | None]) -> bool:
    return future.done() and future.result() is None


def _frame_surface(frame: Picture) -> Surface:
    """Convert a camera frame, subsampled to about the size at which it is shown."""
    step = max(1, frame.shape[1] // _WIDEST_LIVE_PIXELS)
    small = np.ascontiguousarray(frame[::step, ::step])
    return _in_screen_format(
        pygame.image.frombuffer(small.data, (small.shape[1], len(small)), "BGR")
    )


def _in_screen_format(picture: Surface) -> Surface:
    """Convert to the screen's pixel format, which scales and blits fastest."""
    converted = Surface(picture.size, depth=32)
    converted.blit(picture)
    return converted


class LiveView:
    """Converts camera frames only as often as they are shown."""

    def __init__(self, camera: Camera | None) -> None:
        self._camera = camera
        self._frame: Picture | None = None
        self._surface: Surface | None = None
        self._fetched_at = 0.0

    def surface(self, canvas: Canvas, *, following: bool) -> Surface | None:
        """Return the newest frame if `following`. Otherwise reuse the last, which saves work."""
        if self._camera is None:
            return None
        if following or self._surface is None or canvas.now - self._fetched_at >= _STILL_SECONDS:
            frame, self._fetched_at = self._camera.latest(), canvas.now
            if frame is not self._frame:
                self._frame, self._surface = frame, None if frame is None else _frame_surface(frame)
        idle_seconds = _STILL_SECONDS if self._surface else _NO_FRAME_SECONDS
        canvas.refresh_in(_FRAME_SECONDS if following else idle_seconds)
        return self._surface
