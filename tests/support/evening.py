"""A random evening of ZERO ENGINE, filmed, with the lines that it should leave in the log."""

import random

from tests.support.camera import faces
from vision.dice import Kind


class Evening:
    def __init__(self, film, seed):
        self.lines = []
        self._film, self._chance = film, random.Random(seed)

    def frames(self, turns):
        self._pause()
        for _ in range(turns):
            self.turn()
            yield from self._film.frames()

    def turn(self):
        chance = self._chance
        if len(self._film.lying) > 6 or chance.random() < 0.7:
            self._lift(self._film.lying)
        base, stress = chance.randint(3, 5), chance.randint(0, 2)
        if self.lines and (base, stress - 1) == tuple(map(len, self.lines[-1][1:])):
            stress -= 1  # The same dice and one more Stress die might rightly pass for a push.
        pool = self._throw(base, stress)
        self._book(pool, pushed=False)
        pool = chance.choice([self._hover, self._lamp, self._bump, self._sort, list])(pool)
        locked = [die for die in pool if die.value == 6 or _is_bane(die)]
        if 0 < len(locked) < len(pool) and chance.random() < 0.8:
            self._push(pool, locked)
        # Any sooner, and the next player's dice would be late ones of this roll.
        self._film.wait(1.7)

    def _push(self, pool, locked):
        others = [die for die in pool if die not in locked]
        self._lift(others)
        base, stress = map(len, faces(others))
        pool = locked + self._throw(base, stress + 1)
        self._book(pool, pushed=True)
        if any(map(_is_bane, pool)):
            self._lift(self._film.lying if self._chance.random() < 0.5 else [])
            self._throw(1, 0)

    def _throw(self, base, stress):
        rolled = (
            [self._chance.choice([1, 2, 3, 4, 5, 6, 6]) for _ in range(n)] for n in (base, stress)
        )
        pieces = self._film.throw(*rolled)
        if self._chance.random() < 0.2:
            self._film.spin(pieces[0], 0.5)
        self._pause()
        return pieces

    def _lift(self, pieces):
        one_by_one = len(pieces) < 4 and self._chance.random() < 0.4
        for handful in [[piece] for piece in pieces] if one_by_one else [pieces]:
            self._film.lift(*handful)
            self._film.wait(self._chance.choice([0, 0.4]))

    def _hover(self, pool):
        self._film.hover(self._chance.uniform(0, 0.6))
        self._pause()
        return pool

    def _lamp(self, pool):
        self._film.light(self._chance.uniform(0.7, 1.05), self._chance.choice([0, 0.3]), 0.2)
        self._pause()
        return pool

    def _bump(self, pool):
        before = self._film.lying
        after = dict(zip(before, self._film.bump(), strict=True))
        self._pause()
        return [after[die] for die in pool]

    def _sort(self, pool):
        slid = [self._film.slide(die) for die in pool[:2]]
        self._film.withdraw()
        self._pause()
        return slid + pool[2:]

    def _book(self, pool, pushed):
        self.lines.append((pushed, *faces(pool)))

    def _pause(self):
        self._film.wait(self._chance.uniform(0.35, 0.6))


def _is_bane(die):
    return die.kind is Kind.STRESS and die.value == 1
