"""A player at a drawn tray, with the real table and kiosk behind it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import cycle, islice

from appliance.kiosk.driver import Driver
from appliance.kiosk.sprites import Size
from appliance.kiosk.wiring import Demo
from appliance.runtime.rig import Rig
from appliance.table.pairing import Codes
from appliance.table.view import Place
from vision.dice import Die, Doubt, Picture, Reading
from vision.scenes.film import Film, Piece, Stage
from vision.scenes.film.shots import Shot
from vision.throws.sightings import Fate, Rest, Tracked

_PICTURE_SIZE = (800, 600)
_PLAYED_AT = (800, 480)
_BETWEEN_THROWS = 40.0
_EXAMPLE_ADDRESS = "http://zerotray.local:8066"


class DrawnTray:
    """The camera. It reports where its dice truly lie, so that the evening always goes one way."""

    def __init__(self) -> None:
        self._stage = Stage(_PICTURE_SIZE)
        self._film = Film(self._stage, seed=4)
        self._lying: dict[int, Piece] = {}
        self._thrown = 0
        self._picture = self._stage.draw(Shot())

    def latest(self) -> Picture:
        return self._picture

    def moving(self) -> bool:
        return False

    def throw(
        self,
        at: float,
        base: Sequence[int],
        stress: Sequence[int],
        staying: Sequence[Place],
        tilt: float,
    ) -> Rest:
        """All but `staying` are lifted first. The first die lands tilted by `tilt` radians."""
        places = {round(place.x * _PICTURE_SIZE[0], 3) for place in staying}
        keep = {n for n, piece in self._lying.items() if round(self._read(piece).x, 3) in places}
        self._film.whisk(*(piece for number, piece in self._lying.items() if number not in keep))
        self._lying = {number: piece for number, piece in self._lying.items() if number in keep}
        for index, piece in enumerate(self._film.scatter(base, stress)):
            self._thrown += 1
            self._lying[self._thrown] = landed = replace(piece, tilt=0 if index else tilt)
            self._film.put(landed)
        self._picture = self._stage.draw(Shot(lying=self._film.lying))
        dice = tuple(
            Tracked(number, self._read(piece), Fate.STAYED if number in keep else Fate.THROWN)
            for number, piece in self._lying.items()
        )
        return Rest(at, dice, Reading(tuple(each.die for each in dice)), self._picture)

    def _read(self, piece: Piece) -> Die:
        return replace(self._stage.truth(piece), doubt=Doubt.COCKED if piece.tilt else None)


class ExampleLinks:
    """Pairing with no board behind it, and a GM who has paired already."""

    def codes(self) -> Codes:
        return Codes(address=_EXAMPLE_ADDRESS, table=f"{_EXAMPLE_ADDRESS}/#only-an-example")

    def ask_gm(self) -> None: ...

    def reveal(self) -> None: ...

    def conceal(self) -> None: ...


class Player:
    def __init__(self, rig: Rig) -> None:
        self.rig = rig
        self.tray = DrawnTray()
        rig.shelf.change_settings({"display.dim_after_minutes": 0})
        self.switch_on()

    def switch_on(self, demo: Demo | None = None) -> None:
        """As on a Pi; or with a `demo` tray, as on a desktop."""
        wiring = replace(self.rig.wiring, camera=self.tray, pairing=ExampleLinks())
        wiring = replace(wiring, demo=demo, led_wired=demo is None)
        self.screen = Driver(wiring, _PLAYED_AT, settle=self.rig.settle)

    def tap(self, *labels: str) -> None:
        for label in labels:
            self.screen.tap(label)

    def throw(self, base: Sequence[int] = (), stress: Sequence[int] = (), tilt: float = 0) -> None:
        self.rig.wait(_BETWEEN_THROWS)
        self._land(base, stress, (), tilt)

    def throw_as_asked(self, *faces: int) -> None:
        """As many base dice as the screen asks for, showing these faces over and over."""
        ask = self.rig.view().expected
        count = sum(dice.count for dice in ask.dice) if ask else 0
        self.throw(list(islice(cycle(faces), count or len(faces))))

    def push(self, base: Sequence[int] = (), stress: Sequence[int] = ()) -> None:
        self.rig.wait(5)
        self._land(base, stress, [m.place for m in self.rig.view().marks if m.stays and m.place], 0)

    def go_home(self) -> None:
        self.screen.kiosk.desk.home()

    def pose(self, sizes: Iterable[Size]) -> Iterator[Size]:
        """Hold the screen still at each size, once notices have gone and animations have ended."""
        self.screen.catch_up()
        self.rig.wait(12)
        for size in sizes:
            self.screen.resize(size)
            yield size
        # Which buttons are in view depends on the size, and the script is written for one.
        self.screen.resize(_PLAYED_AT)

    def _land(
        self, base: Sequence[int], stress: Sequence[int], staying: Sequence[Place], tilt: float
    ) -> None:
        self.rig.see(self.tray.throw(self.rig.seconds, base, stress, staying, tilt))
        self.screen.catch_up()
