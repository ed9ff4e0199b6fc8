"""Pictures of the tray, fetched and decoded away from the screen's thread."""

import io
from collections.abc import Callable
from concurrent.futures import Executor, Future

import numpy as np
import pygame
from pygame import Surface

from appliance.kiosk.drawing.canvas import Canvas
from appliance.kiosk.services import Camera
from vision.dice import Picture

_MOST_KEPT = 12
_WIDEST = 1280
_WIDEST_LIVE = 640
_RETRY_SECONDS = 1.0


class Album:
    def __init__(self, fetch: Callable[[str], bytes | None], worker: Executor) -> None:
        self._fetch = fetch
        self._worker = worker
        self._kept: dict[str, tuple[Future[Surface | None], float]] = {}

    def get(self, key: str, now: float) -> Future[Surface | None]:
        """One that was missing is asked for again later, as it may not have been written yet."""
        future, asked = self._kept.pop(key, (None, now))
        if future is None or (_missing(future) and now - asked >= _RETRY_SECONDS):
            future, asked = self._worker.submit(self._load, key), now
        self._kept[key] = future, asked
        if len(self._kept) > _MOST_KEPT:
            del self._kept[next(iter(self._kept))]
        return future

    def _load(self, key: str) -> Surface | None:
        try:
            if (jpeg := self._fetch(key)) is None:
                return None
            picture = pygame.image.load(io.BytesIO(jpeg))
        except (OSError, pygame.error):
            return None
        if picture.width > _WIDEST:
            picture = pygame.transform.smoothscale_by(picture, _WIDEST / picture.width)
        return _plain(picture)


def _missing(future: Future[Surface | None]) -> bool:
    return future.done() and future.result() is None


def surface_of(frame: Picture) -> Surface:
    """A camera frame, thinned to about the size at which it is shown."""
    step = max(1, frame.shape[1] // _WIDEST_LIVE)
    thinned = np.ascontiguousarray(frame[::step, ::step])
    return _plain(pygame.image.frombuffer(thinned.data, (thinned.shape[1], len(thinned)), "BGR"))


def _plain(picture: Surface) -> Surface:
    """In the screen's own pixel format, in which it scales and blits quickest."""
    plain = Surface(picture.size, depth=32)
    plain.blit(picture)
    return plain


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
