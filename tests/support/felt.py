"""Stands in for the camera: dice on felt, reported as the tracker would report them."""

import itertools
from dataclasses import replace

import numpy as np

from vision.colours.shades import NAMED
from vision.dice import Die, Doubt, Kind, Reading
from vision.tracking.sightings import Movement, Rest, Tracked

PICTURE = np.full((360, 640, 3), (48, 72, 40), np.uint8)
_COLOURS = {Kind.BASE: NAMED["black"], Kind.STRESS: NAMED["yellow"]}
_COLOURS |= {Kind.SKILL: NAMED["green"], Kind.GEAR: NAMED["white"]}


def die(value, **details):
    """A face for `Felt.throw` with more to it, such as `die(4, doubt=Doubt.COCKED)`."""
    return {"value": value, **details}


def three_colours(lessons):
    """Teach the colours in which `Felt` throws base, skill and gear dice."""
    kinds = (Kind.BASE, Kind.SKILL, Kind.GEAR)
    throws = {kind: [Die(1, kind, 0, 0, 40, _COLOURS[kind])] * 10 for kind in kinds}
    return lessons.with_kinds("Three colours", throws)


def d(sides, value, **details):
    """A die with numerals, such as `d(20, 17)`."""
    return die(value, sides=sides, numerals=True, **details)


def unclear(*readings, **details):
    """A die that may be any of these pairs of sides and value."""
    return d(*readings[0], doubt=Doubt.UNCLEAR_FACE, readings=readings, **details)


class Felt:
    """Each method changes the tray, and returns the `Rest` that the camera would then see."""

    def __init__(self):
        self.at = 0.0
        self.dice = {}
        self._ids = itertools.count(1)
        self._movements = {}

    def throw(self, base=(), stress=(), *, skill=(), gear=(), after=5.0, knocks=None, **seen):
        """Dice land beside what is there. `knocks` maps a lying die's id to its new face."""
        self._movements = {}
        for kind, faces in zip(_COLOURS, (base, stress, skill, gear), strict=True):
            for face in faces:
                x, y = self._free_place()
                plain = Die(None, kind, x, y, 40, _COLOURS[kind])
                number = next(self._ids)
                self.dice[number] = replace(
                    plain, **(face if isinstance(face, dict) else die(face))
                )
                self._movements[number] = Movement.THROWN
        for number, value in (knocks or {}).items():
            self.dice[number] = replace(self.dice[number], value=value)
            self._movements[number] = Movement.KNOCKED
        return self._rest(after, **seen)

    def lift(self, ids, *, after=0.0, **seen):
        self.dice = {number: each for number, each in self.dice.items() if number not in ids}
        self._movements = {}
        return self._rest(after, **seen)

    def slide(self, ids, *, after=1.0):
        for number in ids:
            x, y = self._free_place()
            self.dice[number] = replace(self.dice[number], x=x, y=y)
        self._movements = dict.fromkeys(ids, Movement.MOVED)
        return self._rest(after)

    def look_again(self, changes=None, *, after=0.2, **seen):
        """A second look. `changes` maps a die's id to how it now reads."""
        for number, details in (changes or {}).items():
            self.dice[number] = replace(self.dice[number], **{"doubt": None, **details})
        return replace(self._rest(after, **seen), second_look=True)

    def under(self, marks):
        """The ids of the dice that lie where these marks are drawn."""
        height, width = PICTURE.shape[:2]
        places = {(mark.place.x, mark.place.y) for mark in marks if mark.place}
        return {n for n, each in self.dice.items() if (each.x / width, each.y / height) in places}

    def _rest(self, after, **seen):
        self.at += after
        tracked = tuple(
            Tracked(number, each, self._movements.get(number, Movement.STAYED))
            for number, each in self.dice.items()
        )
        return Rest(self.at, tracked, Reading(tuple(self.dice.values()), **seen), PICTURE)

    def _free_place(self):
        taken = {(each.x, each.y) for each in self.dice.values()}
        grid = ((50 + 60 * column, 40 + 56 * row) for row in range(6) for column in range(10))
        return next(place for place in grid if place not in taken)
