"""Play, written as a player would tell it.

film = Film(Stage())
six, two, three = film.throw(base=[6, 2, 3])
film.wait(1)
film.lift(two, three)
for frame in film.frames(): ...
"""

import math
import random
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import replace

from vision.dice import Die, Kind
from vision.synthetic.film.lens import Lens
from vision.synthetic.film.shots import Flight, Moving, Piece, Point, Shot, Wanted
from vision.synthetic.film.stage import DIE, Stage
from vision.tracking.frames import Frame

_OUT_OF_VIEW = -240.0  # the y of a palm whose fingers are not in the picture
_PINCH = 100.0  # from the palm to the fingertips
_ROOM = 1.5 * DIE
_REACHING = 0.25  # seconds


class Film:
    """Each action adds shots at once; `frames` draws those that have not been drawn yet."""

    def __init__(self, stage: Stage, fps: float = 15, seed: int = 0, lens: Lens | None = None):
        self.stage = stage
        self.now = 0.0
        """The time of the next shot."""
        self.shown = Shot()
        """What the frame that was drawn last shows."""
        self._step = 1 / fps
        self._random = random.Random(seed)
        self._lens = lens or Lens()
        self._scene = Shot()
        self._shots: deque[tuple[float, Shot]] = deque()

    @property
    def lying(self) -> tuple[Piece, ...]:
        return self._scene.lying

    @property
    def dice(self) -> tuple[Die, ...]:
        """The truth about `lying`, in the reader's terms."""
        return tuple(map(self.stage.truth, self.lying))

    def frames(self) -> Iterator[Frame]:
        scale = self.stage.pixels_a_millimetre
        while self._shots:
            at, self.shown = self._shots.popleft()
            yield Frame(at, self._lens.expose(self.stage.draw(self.shown), self.shown, at, scale))

    def wait(self, seconds: float) -> None:
        for _ in self._progress(seconds):
            self._shoot(self._scene)

    def skip(self, seconds: float) -> None:
        """Time passes with no frames, as when the camera is unplugged."""
        self.now += seconds

    def scatter(
        self, base: Sequence[int] = (), stress: Sequence[int] = (), others: Sequence[Wanted] = ()
    ) -> list[Piece]:
        """Dice with these faces, each given a free place, for `put` or `land`."""
        d6 = [Wanted(6, face) for face in base] + [Wanted(6, face, Kind.STRESS) for face in stress]
        pieces: list[Piece] = []
        for die in (*d6, *others):
            place = self._free_place([*self.lying, *pieces])
            angle = self._random.uniform(0, math.tau)
            pieces.append(Piece(die.kind, die.value, *place, angle, sides=die.sides))
        return pieces

    def put(self, *pieces: Piece) -> None:
        """These are simply there, from the next frame on."""
        self._scene = replace(self._scene, lying=(*self.lying, *pieces))

    def throw(
        self, base: Sequence[int] = (), stress: Sequence[int] = (), others: Sequence[Wanted] = ()
    ) -> list[Piece]:
        """Ends as the last die stops."""
        return self.land(*self.scatter(base, stress, others))

    def land(
        self,
        *pieces: Piece,
        knocking: tuple[Piece, int] | None = None,
        knocked_to: Point | None = None,
    ) -> list[Piece]:
        """Throw dice to given places. `knocking` is a die in their way, and its new face."""
        flights = [self._flight(piece) for piece in pieces]
        if knocking is not None:
            struck, face = knocking
            self._take(struck)
            place = knocked_to or self._free_place([*self.lying, *pieces], near=struck.place)
            fallen = Piece(struck.kind, face, *place, struck.angle + 0.5, sides=struck.sides)
            flights.append(Flight(fallen, struck.place, None, 0.4, 0.3))
        longest = max(flight.seconds for flight in flights)
        for share in self._progress(longest):
            moving = tuple(flight.at(share * longest) for flight in flights)
            self._shoot(replace(self._scene, moving=moving))
        self.put(*(flight.piece for flight in flights))
        return list(pieces)

    def spin(self, piece: Piece, seconds: float) -> None:
        """A die that has just landed goes on spinning where it is."""
        self._take(piece)
        for share in self._progress(seconds):
            spinning = Moving(piece, piece.place, spin=(1 - share) * seconds * 13, roll=0.1)
            self._shoot(replace(self._scene, moving=(spinning,)))
        self.put(piece)

    def topple(self, piece: Piece, face: int) -> Piece:
        """A die falls flat by itself."""
        self._take(piece)
        self.put(fallen := replace(piece, value=face, x=piece.x + DIE / 3, tilt=0))
        return fallen

    def reach(self, place: Point = (0, -20), holding: Sequence[int] = ()) -> None:
        """Bring the hand here, perhaps with dice on its palm. It stays until `withdraw`."""
        start = self._scene.hand or (place[0], _OUT_OF_VIEW)
        for share in self._progress(_REACHING):
            x, y = _between(start, place, share)
            held = tuple(
                Moving(Piece(Kind.BASE, face, 0, 0), (x + 19 * (index - 1), y), height=20)
                for index, face in enumerate(holding)
            )
            self._scene = replace(self._scene, hand=(x, y), held=held)
            self._shoot(self._scene)

    def withdraw(self) -> None:
        if self._scene.hand is not None:
            holding = [die.piece.value for die in self._scene.held]
            self.reach((self._scene.hand[0], _OUT_OF_VIEW), holding)
        self._scene = replace(self._scene, hand=None, held=())

    def hover(self, seconds: float) -> None:
        self.reach()
        self.wait(seconds)
        self.withdraw()

    def lift(self, *pieces: Piece) -> None:
        """Gather these in one visit of the hand."""
        left = list(pieces)
        while left:
            x, y = left[0].place
            self.reach((x, y))
            self._take(*(under := [p for p in left if math.dist(p.place, (x, y)) < 32]))
            left = [piece for piece in left if piece not in under]
        self.withdraw()

    def sweep(self) -> None:
        self.lift(*self.lying)

    def whisk(self, *pieces: Piece) -> None:
        """These fly out over the near wall, with no hand to be seen."""
        self._take(*pieces)
        for share in self._progress(_REACHING if pieces else 0):
            moving = tuple(
                Moving(p, _between(p.place, (p.x / 3, -140), share**2), share, 36 * share)
                for p in pieces
            )
            self._shoot(replace(self._scene, moving=moving))

    def slide(self, piece: Piece, to: Point | None = None) -> Piece:
        """Push a die with a fingertip. The hand stays, for the next die, until `withdraw`."""
        self.reach((piece.x + 13, piece.y - _PINCH))
        self._take(piece)
        x, y = to or self._free_place(self.lying)
        slid = replace(piece, x=x, y=y, angle=piece.angle + 0.3)
        for share in self._progress(1.5 * _REACHING):
            x, y = _between(piece.place, slid.place, share)
            self._scene = replace(self._scene, hand=(x + 13, y - _PINCH))
            self._shoot(replace(self._scene, moving=(Moving(slid, (x, y), 0.3 * (share - 1)),)))
        self.put(slid)
        return slid

    def bump(self, camera: Point = (0, 0)) -> list[Piece]:
        """The table is knocked: the picture shudders, the dice skid, the camera may end askew."""
        before, (x, y) = self.lying, self._scene.camera
        jog = self._random.uniform
        after = [replace(p, x=p.x * 0.85 + jog(-1, 1), y=p.y * 0.9 + jog(3, 5)) for p in before]
        self._scene = replace(self._scene, lying=(), camera=(x + camera[0], y + camera[1]))
        for share in self._progress(0.3):
            moving = tuple(
                Moving(new, _between(old.place, new.place, share))
                for old, new in zip(before, after, strict=True)
            )
            shudder = self._scene.camera[0] + jog(-4, 4) * (1 - share), self._scene.camera[1]
            self._shoot(replace(self._scene, moving=moving, camera=shudder))
        self.put(*after)
        return after

    def light(self, level: float = 1.0, shadow: float = 0.0, seconds: float = 0.0) -> None:
        """Turn the lamp up or down, or lean over it."""
        start = self._scene.light, self._scene.shadow
        for share in self._progress(seconds):
            between = _between(start, (level, shadow), share)
            self._shoot(replace(self._scene, light=between[0], shadow=between[1]))
        self._scene = replace(self._scene, light=level, shadow=shadow)

    def _progress(self, seconds: float) -> list[float]:
        frames = math.ceil(seconds / self._step - 1e-6)
        return [(frame + 1) / frames for frame in range(frames)]

    def _shoot(self, shot: Shot) -> None:
        self._shots.append((self.now, shot))
        self.now += self._step

    def _take(self, *pieces: Piece) -> None:
        self._scene = replace(self._scene, lying=tuple(p for p in self.lying if p not in pieces))

    def _flight(self, piece: Piece) -> Flight:
        chance, depth = self._random.uniform, self.stage.floor[1] / 2
        start = chance(-45, 45), -depth - chance(15, 45)
        wall = depth - DIE / 2 if piece.y > chance(-depth, depth / 2) else None
        return Flight(piece, start, wall, chance(0.5, 0.75), chance(-0.7, 0.7))

    def _free_place(self, taken: Sequence[Piece], near: Point | None = None) -> Point:
        """The first place tried that has room; in a crowded tray, the one with most."""
        across, away = (side / 2 - 0.8 * DIE for side in self.stage.floor)
        chance = self._random.uniform
        best, most = (0.0, 0.0), -1.0
        for _ in range(400):
            x, y = chance(-across, across), chance(-away, away)
            if near is not None:
                x, y = _between(near, (x, y), min(1, 0.8 * DIE / math.dist(near, (x, y))))
            room = min((math.dist((x, y), piece.place) for piece in taken), default=_ROOM)
            if room >= _ROOM:
                return x, y
            if room > most:
                best, most = (x, y), room
        return best


def _between(start: Point, end: Point, share: float) -> Point:
    return start[0] + share * (end[0] - start[0]), start[1] + share * (end[1] - start[1])
