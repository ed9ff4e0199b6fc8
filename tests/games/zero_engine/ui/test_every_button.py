"""Seeded evenings that press whatever the kiosk is offered, with whatever entries and dice."""

import random
from collections import Counter

from appliance.games.game import Purpose, Query
from appliance.games.roles import WATCHER
from appliance.games.views import Go
from appliance.games.zero_engine.game import REGISTRY
from tests.games.zero_engine.squad import Squad, faces
from tests.support.pressing import press

MOVES = 300
PAGES_DEEP = 4


def buttons_of(page):
    for section in page.sections:
        yield from section.buttons
        yield from (each for row in section.rows for each in (row.tap, *row.buttons) if each)


class Monkey:
    """Goes by the ways and presses the buttons that it has tried least."""

    def __init__(self, seed):
        self.squad, self.chance, self.tried = Squad(""), random.Random(seed), Counter()
        for name in ("Putty", "Cinder", "K'rath", "Morag"):
            self.squad.act("ready-made", name=name)
        self.squad.act("gm/npc-add", archetype="Manchine")

    def move(self):
        if self.chance.random() < (0.5 if self.squad.owed or self.squad.state.calls else 0.15):
            self._throw()
        else:
            button = self._least_tried(
                [each for each in self._on_offer() if not isinstance(each, Go)]
            )
            self.tried[button.action] += press(self.squad, button, self.chance) or 0.2

    def _on_offer(self):
        spot = self.squad.spotlight
        found = buttons = [*spot.buttons, *spot.menu, *spot.people]
        for _ in range(PAGES_DEEP):
            if ways := [each for each in buttons if isinstance(each, Go)]:
                way = self._least_tried(ways)
                self.tried[_kind(way)] += 0.2
                buttons = [*buttons_of(self.squad.page(way.page))]
                found = found + buttons
        return found

    def _least_tried(self, buttons):
        ours = [each for each in buttons if not _kind(each).startswith("gm/")] or buttons
        return min(ours, key=lambda each: self.tried[_kind(each)] + 2 * self.chance.random())

    def _throw(self):
        squad, ask = self.squad, self.chance.choice(self.squad.asks)
        if ask.purpose is Purpose.FOLLOW_UP and self.chance.random() < 0.1:
            squad.waive()
            return
        stress = sum(dice.count for dice in ask.dice if dice.kind == "stress")
        base = sum(dice.count for dice in ask.dice) - stress if ask.dice else 3
        thrown = [squad.state.roll.faces[index] for index in ask.keep]
        thrown += faces(*(self.chance.choices(range(1, 7), k=count) for count in (base, stress)))
        choice = None
        while isinstance(query := squad.answer(ask, thrown, choice=choice), Query):
            choice = self.chance.choice([each.key for each in query.choices if not each.more])


def _kind(button):
    return button.page.partition(":")[0] + ":" if isinstance(button, Go) else button.action


def test_whatever_is_offered_can_be_done_and_leaves_a_state_that_can_be_stored():
    monkey = Monkey(seed=1)
    for move in range(MOVES):
        monkey.move()
        game, state = monkey.squad.game, monkey.squad.state
        asks = [each.id for each in game.wants(state)]
        assert len(asks) == len(set(asks))
        for row in game.spotlight(state, WATCHER).status:
            assert all(0 <= stat.value <= stat.most for stat in row.stats)
        if move % 10 == 0:
            assert type(state).model_validate_json(state.model_dump_json()) == state
    assert sum(monkey.tried[action] >= 1 for action in REGISTRY.actions) >= 30


def reachable(squad):
    """Every action that a button leads to from the kiosk's main screen."""
    spot, opened = squad.spotlight, set()
    waiting = [*spot.buttons, *spot.menu, *spot.people, *(each.tap for each in spot.order)]
    for button in waiting:
        if not isinstance(button, Go):
            yield button.action
        elif button.page not in opened and not button.page.startswith("gm/"):
            opened.add(button.page)
            waiting += buttons_of(squad.page(button.page))


def test_every_action_has_a_button_on_the_kiosk(squad):
    found = set()

    def look():
        found.update(reachable(squad))

    squad.seat("Vev", "Stormer Vevaphon", kit=["Bandage Pack"], instability=10, debt=5, stress=8)
    squad.seat("Pat", race=None, conditions=("Bleeding",))
    squad.act("specialties", who="Vev", specialties=("Code of Honor",))
    squad.pick("Vev", weapon="Unarmed")
    look()
    squad.roll()
    for die in (3, 6):
        squad.act("panic", who="Vev")
        squad.throw([die])
        look()
    squad.seat("Gil", kit=["CAF SMG"], stress=3)
    squad.act("panic", who="Gil")
    squad.throw([6])
    squad.tap("Weapon jams")
    squad.act("instability-check", who="Vev", penalty=23)
    squad.throw([1])
    look()
    squad.waive()
    squad.act("critical", who="Vev", track="health")
    squad.throw([4], [2])
    squad.act("recruit-race", race="Human")
    squad.act("recruit-package", package="Scout")
    squad.act("fight")
    look()
    squad.roll()
    squad.foe("Grunt")
    while squad.state.calls:
        squad.act("skip")
    squad.pick("Vev", weapon="Unarmed")
    look()
    squad.act("die", who="Vev")
    look()
    # The GM's tools have their own tests, a file to import is chosen in the tray's own menu, and
    # only a phone cancels its pick.
    elsewhere = [key for key in REGISTRY.actions if key not in found and "gm/" not in key]
    assert elsewhere == ["import", "unpick"]
