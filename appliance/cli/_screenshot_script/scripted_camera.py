"""Draws scripted throws and reports their true faces, so that every run gives the same screens."""

import math
from collections.abc import Sequence
from concurrent.futures import Future
from dataclasses import replace

import cv2
import numpy as np

from appliance.kiosk.services import CameraOption
from appliance.table.marks import Place
from vision.calibration import Calibration
from vision.dice import ColourQuestion, Die, Doubt, Picture, Reading
from vision.synthetic.film import Film, Piece, Stage, Wanted
from vision.synthetic.film.shots import Shot
from vision.tracking.sightings import Movement, Rest, Tracked

_SIZE = (800, 600)
_COCKED_RADIANS = 0.6  # This tilt is plain to see in a screenshot.


class ScriptedCamera:
    trouble = ""

    def __init__(self) -> None:
        self._stage = Stage(_SIZE)
        self._film = Film(self._stage, seed=4)
        self._lying: dict[int, Piece] = {}
        self._thrown = 0
        self._picture = self._stage.draw(Shot())
        self._outline = Calibration.of(self._picture).outline

    def latest(self) -> Picture:
        return self._picture

    def moving(self) -> bool:
        return False

    def close(self) -> None: ...

    def throw(
        self,
        at: float,
        base: Sequence[int],
        stress: Sequence[int],
        staying: Sequence[Place] = (),
        doubt: Doubt | None = None,
        question: ColourQuestion | None = None,
        others: Sequence[Wanted] = (),
    ) -> Rest:
        """Lift all dice but `staying`, and throw these. `doubt` applies to the first new die."""
        self._lift_all_but(staying)
        stayed, first = set(self._lying), self._thrown + 1
        for piece in self._film.scatter(base, stress, others):
            self._thrown += 1
            cocked = self._thrown == first and doubt is Doubt.COCKED
            self._lying[self._thrown] = landed = replace(
                piece, tilt=_COCKED_RADIANS if cocked else 0
            )
            self._film.put(landed)
        self._picture = self._stage.draw(Shot(lying=self._film.lying)).copy()
        dice = {number: self._stage.truth(piece) for number, piece in self._lying.items()}
        if doubt is Doubt.UNKNOWN_FACE:
            dice[first] = _with_emblem(self._picture, dice[first])
        if doubt is Doubt.UNCLEAR_FACE and dice[first].numerals:
            sides = dice[first].sides
            dice[first] = replace(dice[first], readings=((sides, 6), (sides, 9)))
        if doubt:
            dice[first] = replace(dice[first], doubt=doubt)
        movements = {
            number: Movement.STAYED if number in stayed else Movement.THROWN for number in dice
        }
        tracked = tuple(Tracked(number, die, movements[number]) for number, die in dice.items())
        reading = Reading(tuple(dice.values()), question=question)
        return Rest(at, tracked, reading, self._picture, outline=self._outline)

    def _lift_all_but(self, staying: Sequence[Place]) -> None:
        places = [(place.x * _SIZE[0], place.y * _SIZE[1]) for place in staying]
        for number, piece in list(self._lying.items()):
            die = self._stage.truth(piece)
            if all(math.dist(place, (die.x, die.y)) > 1 for place in places):
                self._film.whisk(self._lying.pop(number))


class ExampleCameras:
    """Lists made-up webcams for the picker, which all see the scripted tray."""

    def __init__(self, tray: ScriptedCamera) -> None:
        self._tray = tray

    def options(self) -> Sequence[CameraOption]:
        names = "Integrated Camera", "HD Pro Webcam C920"
        return [CameraOption(f"webcam:{name}", name) for name in names]

    def preview(self, source: str) -> ScriptedCamera:
        return self._tray

    def choose(self, source: str) -> Future[None]:
        raise LookupError("a drawn tray has no camera to change")


def _with_emblem(picture: Picture, die: Die) -> Die:
    """Paint a star over the die's one pip."""
    turns = np.arange(10) * math.pi / 5
    reach = die.width * np.resize([0.42, 0.19], 10)
    star = np.column_stack([die.x + reach * np.sin(turns), die.y - reach * np.cos(turns)])
    cv2.fillPoly(picture, [star.round().astype(np.int32)], (24, 24, 24), cv2.LINE_AA)
    return replace(die, value=None, look=b"a star")
