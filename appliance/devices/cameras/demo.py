"""A drawn tray, for people with no hardware. Only its pixels reach the reader."""

import math
import random
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from vision.colours.shades import NAMED, Shade
from vision.dice import MOST_DICE, Die, Rgb
from vision.synthetic.film import Film, Piece, Stage
from vision.synthetic.film.stage import IVORY
from vision.tracking.frames import Frame

SIZE = (960, 720)

_FPS = 30
_IDLE_FRAME = 0.1  # seconds
_PAUSE = 0.25  # seconds for which the tray lies still, so that what was done to it is seen
_CLEARLY_OTHER = 45.0

Faces = int | Sequence[int]
"""A number of dice to throw at random, or the faces that they shall show."""


@dataclass(frozen=True, slots=True)
class _Order:
    base: Sequence[int]
    stress: Sequence[int]
    keep: Sequence[tuple[float, float]]


class DemoTray:
    """`throw` and `clear` may be called from any thread, and return at once."""

    name = "Demo tray"

    def __init__(
        self,
        stress: Rgb | None = NAMED["yellow"],
        seed: int | None = None,
        clock: Callable[[], float] = time.monotonic,
        sleep: Callable[[float], None] = time.sleep,
    ) -> None:
        self._random = random.Random(seed)
        stress = stress or NAMED["yellow"]
        pale = Shade.of(stress).gap(Shade.of(IVORY)) < _CLEARLY_OTHER
        stage = Stage(SIZE, base=NAMED["blue"] if pale else IVORY, stress=stress)
        self._film = Film(stage, _FPS, self._random.getrandbits(32))
        self._clock, self._sleep = clock, sleep
        self._orders: deque[_Order] = deque()
        self._frames = self._play()
        self._shown = clock(), 0.0

    @property
    def busy(self) -> bool:
        """Whether dice are still to land."""
        return bool(self._orders)

    @property
    def dice(self) -> tuple[Die, ...]:
        """What truly lies in the tray, once it is no longer busy."""
        return self._film.dice

    def throw(self, base: Faces, stress: Faces, keep: Sequence[tuple[float, float]] = ()) -> None:
        """Lift out all dice but those at `keep`, in fractions of the picture, and throw these.

        An impatient tap is dropped while one throw is in the air and another is waiting.
        """
        order = _Order(self._faces(base), self._faces(stress), tuple(keep))
        if len(order.base) + len(order.stress) > MOST_DICE:
            raise ValueError(f"the tray takes at most {MOST_DICE} dice a throw")
        if len(self._orders) < 2:
            self._orders.append(order)

    def clear(self) -> None:
        self.throw(0, 0)

    def read(self) -> Frame:
        frame = next(self._frames)
        # A machine that cannot keep up shows the throw in slow motion, and loses no frame.
        shown, at = self._shown
        self._sleep(max(0.0, shown + frame.at - at - self._clock()))
        self._shown = self._clock(), frame.at
        return frame

    def close(self) -> None:
        self._orders.clear()

    def _faces(self, dice: Faces) -> tuple[int, ...]:
        if isinstance(dice, int):
            return tuple(self._random.randint(1, 6) for _ in range(dice))
        return tuple(dice)

    def _play(self) -> Iterator[Frame]:
        film = self._film
        film.wait(_PAUSE)
        while True:
            for frame in film.frames():
                yield frame
            while not self._orders:
                yield Frame(film.now, frame.picture)
                film.skip(_IDLE_FRAME)
            self._stage(self._orders[0])
            for frame in film.frames():
                yield frame
            if self._orders:
                self._orders.popleft()

    def _stage(self, order: _Order) -> None:
        film = self._film
        if lifted := [piece for piece in film.lying if not self._is_kept(piece, order)]:
            film.whisk(*lifted)
            film.wait(_PAUSE)
        if order.base or order.stress:
            film.throw(order.base, order.stress)
            film.wait(_PAUSE)

    def _is_kept(self, piece: Piece, order: _Order) -> bool:
        die = self._film.stage.truth(piece)
        places = [(x * SIZE[0], y * SIZE[1]) for x, y in order.keep]
        return any(math.dist(place, (die.x, die.y)) < die.width / 2 for place in places)
