"""Draws a tray and its throws, for people with no hardware. Only pixels reach the reader.

Until the first throw it shows a stored picture, so the drawing code does not slow the tray's start.
"""

from __future__ import annotations

import math
import random
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, cast

import cv2
import numpy as np

from vision.colours.shades import NAMED, Shade
from vision.dice import FACES, MOST_DICE, Die, Kind, Picture, Rgb
from vision.tracking.frames import Frame

if TYPE_CHECKING:
    from vision.synthetic.film import Film, Piece

SIZE = (960, 720)
EMPTY_TRAY = Path(__file__).with_name("demo_tray.webp")
"""This is `Stage(SIZE).draw(Shot())`, as `cv2.imwrite` saves it. A test compares them."""

_FPS = 30  # This matches a real camera.
_IDLE_FRAME_SECONDS = 0.1  # A still tray needs few frames.
_PAUSE_SECONDS = 0.25  # The tray lies still this long after a change, so that the watcher sees it.
_LEAST_SHADE_GAP = 45.0  # Stress dice nearer to ivory than this, by `Shade.gap`, get blue partners.
_MOST_QUEUED = 2  # Further taps would keep the dice rolling long after the player had stopped.

Faces = int | Sequence[int]
"""This is a number of dice to throw at random, or the faces that they must show."""


@dataclass(frozen=True, slots=True)
class _Throw:
    base: Sequence[int]
    stress: Sequence[int]
    keep: Sequence[tuple[float, float]]
    others: Sequence[tuple[int, int, Kind]]
    """Each further die has its sides, its face and its kind."""


class DemoTray:
    """`throw` may be called from any thread, and returns at once."""

    name = "Demo tray"

    def __init__(
        self,
        stress: Rgb | None = NAMED["yellow"],
        seed: int | None = None,
        clock: Callable[[], float] = time.monotonic,
        sleep: Callable[[float], None] = time.sleep,
    ) -> None:
        self._random = random.Random(seed)
        self._stress = stress or NAMED["yellow"]
        self._film_seed = self._random.getrandbits(32)
        self._clock, self._sleep = clock, sleep
        self._queue: deque[_Throw] = deque()
        self._frames = self._play()
        self._shown = clock(), 0.0

    @property
    def busy(self) -> bool:
        return bool(self._queue)

    @property
    def dice(self) -> tuple[Die, ...]:
        """Return the dice that really lie in the tray. Use it only when the tray is not busy."""
        return self._film.dice

    def throw(
        self,
        base: Faces,
        stress: Faces,
        keep: Sequence[tuple[float, float]] = (),
        others: Sequence[tuple[Kind, int]] = (),
    ) -> None:
        """Lift out all dice but those at `keep`, in fractions of the picture, and throw these.

        `others` are the kind and sides of further dice.
        The call is ignored while one throw is in the air and another is waiting.
        """
        wanted = [(sides, self._random.choice(FACES[sides]), kind) for kind, sides in others]
        throw = _Throw(self._faces(base), self._faces(stress), tuple(keep), wanted)
        if len(throw.base) + len(throw.stress) + len(wanted) > MOST_DICE:
            raise ValueError(f"the tray takes at most {MOST_DICE} dice a throw")
        if len(self._queue) < _MOST_QUEUED:
            self._queue.append(throw)

    def read(self) -> Frame:
        frame = next(self._frames)
        # A machine that cannot keep up shows the throw in slow motion, and loses no frame.
        shown, at = self._shown
        self._sleep(max(0.0, shown + frame.at - at - self._clock()))
        self._shown = self._clock(), frame.at
        return frame

    def close(self) -> None:
        self._queue.clear()

    @cached_property
    def _film(self) -> Film:
        from vision.synthetic.film import Film
        from vision.synthetic.film.stage import IVORY, Stage

        pale = Shade.of(self._stress).gap(Shade.of(IVORY)) < _LEAST_SHADE_GAP
        stage = Stage(SIZE, base=NAMED["blue"] if pale else IVORY, stress=self._stress)
        return Film(stage, _FPS, self._film_seed)

    def _faces(self, dice: Faces) -> tuple[int, ...]:
        if isinstance(dice, int):
            return tuple(self._random.randint(1, 6) for _ in range(dice))
        return tuple(dice)

    def _play(self) -> Iterator[Frame]:
        empty = cv2.imdecode(np.fromfile(EMPTY_TRAY, np.uint8), cv2.IMREAD_COLOR)
        now = 0.0
        while now < _PAUSE_SECONDS or not self._queue:
            yield (frame := Frame(now, cast(Picture, empty)))
            now += 1 / _FPS if now < _PAUSE_SECONDS else _IDLE_FRAME_SECONDS
        film = self._film
        film.skip(now)
        while True:
            while not self._queue:
                yield Frame(film.now, frame.picture)
                film.skip(_IDLE_FRAME_SECONDS)
            self._animate(self._queue[0])
            for frame in film.frames():
                yield frame
            if self._queue:
                self._queue.popleft()

    def _animate(self, throw: _Throw) -> None:
        from vision.synthetic.film import Wanted

        film = self._film
        if lifted := [piece for piece in film.lying if not self._is_kept(piece, throw)]:
            film.whisk(*lifted)
            film.wait(_PAUSE_SECONDS)
        if throw.base or throw.stress or throw.others:
            film.throw(throw.base, throw.stress, [Wanted(*die) for die in throw.others])
            film.wait(_PAUSE_SECONDS)

    def _is_kept(self, piece: Piece, throw: _Throw) -> bool:
        die = self._film.stage.truth(piece)
        places = [(x * SIZE[0], y * SIZE[1]) for x, y in throw.keep]
        return any(math.dist(place, (die.x, die.y)) < die.width / 2 for place in places)
