"""Random taps, keys and throws on the real table, in every game."""

import math
import random
from collections import Counter
from dataclasses import replace

import pytest

from appliance.games import catalogue
from appliance.games.kit.year_zero.rule_file import built_in
from appliance.games.roles import TRAY
from appliance.games.values import Kind
from appliance.kiosk.headless import HeadlessKiosk
from appliance.kiosk.screens.main.screen import MainScreen
from appliance.table.client import Codes
from tests.support.felt import die
from tests.support.screens import PANELS, flaws
from vision.dice import Doubt

STEPS = 8_000  # These take about a minute in all. Raise it to search further.
_SITTINGS = [
    *[catalogue.DEFAULT_GAME] * 3,
    *(key for key in catalogue.TITLES if key not in built_in()),
]
_SITTINGS += ["alien", "forbidden-lands"]  # All rule sets share their screens.
_EXITS = ("Back", "Tray")


class NoPhones:
    def codes(self):
        return Codes(table="http://192.0.2.7/")

    def kiosk_actor(self):
        return TRAY

    def ask_gm(self): ...

    def conceal(self): ...


class Monkey:
    def __init__(self, tray, seed, size):
        self.tray, self.chance = tray, random.Random(seed)
        services = replace(tray.harness.services, pairing=NoPhones(), led_wired=False)
        self.screen = HeadlessKiosk(services, size, tray.harness.run_jobs)
        self.visited = Counter()
        self.flaws = set()

    def step(self):
        moves = {self.tap: 76, self.poke: 5, self.key: 5, self.throw: 10, self.go_home: 4}
        self.chance.choices(list(moves), list(moves.values()))[0]()
        self.tray.wait(
            self.chance.choice([0.2, 0.2, 1, 4]) if self.chance.random() > 0.002 else 400
        )
        canvas, screen = self.screen.canvas, self.screen.kiosk.screen
        self.visited[type(screen).__name__] += 1
        labels = [target.label for target in canvas.targets]
        assert "Menu" in labels if isinstance(screen, MainScreen) else set(_EXITS) <= set(labels)
        if self.chance.random() < 0.1:
            self.flaws.update(flaws(canvas))
        if self.chance.random() < 0.004:
            self.screen.picture()

    def tap(self):
        targets = self.screen.canvas.targets
        # A form is worth testing only if it is sometimes sent.
        weights = [8 if t.shortcut == "return" else 0.3 if t.is_die else 1 for t in targets]
        self.screen.touch(self.chance.choices(targets, weights)[0].box.centre)

    def poke(self):
        whole = self.screen.canvas.whole
        down, up = (
            (self.chance.uniform(0, whole.w), self.chance.uniform(0, whole.h)) for _ in "du"
        )
        self.screen.touch(down, self.chance.choice([down, up]))

    def key(self):
        if self.chance.random() < 0.5:
            self.screen.type(self.chance.choice(["Zoë", "W" * 50, "12", "-", " ", "<b>%s\0"]))
        else:
            self.screen.press(self.chance.choice(["return", "escape", "backspace", *"pudt16"]))

    def throw(self):
        view, chance = self.tray.view(), self.chance
        ask = chance.choice([view.expected, view.expected, view.again, None])
        counts = Counter({Kind.BASE: chance.randint(1, 7), Kind.STRESS: chance.randint(0, 3)})
        if ask and ask.dice:
            counts = Counter(dice.kind or Kind.BASE for dice in ask.dice for _ in range(dice.count))
        base = [self._face() for _ in range(counts[Kind.BASE])]
        stress = [self._face() for _ in range(counts[Kind.STRESS])]
        if ask and ask is view.again:
            self.tray.push(base, stress)
        elif len(self.tray.felt.dice) < 10 and chance.random() < 0.15:
            self.tray.add(base, stress, after=chance.choice([1, 5]))
        else:
            self.tray.throw(base, stress)

    def _face(self):
        value = self.chance.randint(1, 6)
        if self.chance.random() > 0.02:
            return value
        return die(self.chance.choice([value, None]), doubt=self.chance.choice(list(Doubt)))

    def go_home(self):
        if "Tray" in self.screen.labels() and not self.screen.kiosk.dimmed:
            self.screen.tap("Tray")
            assert isinstance(self.screen.kiosk.screen, MainScreen)


@pytest.mark.parametrize(("seed", "game"), list(enumerate(_SITTINGS)))
def test_random_play_finds_no_crash_and_no_screen_without_a_way_back(tray, seed, game):
    monkey = Monkey(tray, seed, list(PANELS)[seed % 2])
    for step in range(math.ceil(STEPS / len(_SITTINGS))):
        # It may well wander off into another game, or turn the screen; not for long.
        if step % 250 == 0:
            tray.play(game)
        monkey.step()
    assert sorted(monkey.flaws) == []
    assert {"MainScreen", "Menu", "PageScreen", "FormScreen", "Correction"} <= set(monkey.visited)
    assert len(tray.log()) > 0 or len(tray.harness.store.campaigns) > 1
