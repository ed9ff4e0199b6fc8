"""Seeded evenings in each party game, pressing whatever is on offer with whatever entries."""

import random
from collections import Counter

import pytest

from appliance.games.catalogue import TITLES, open_game
from appliance.games.game import Purpose
from appliance.games.kit.party.game import PartyGame
from appliance.games.roles import WATCHER
from appliance.games.views import Go
from tests.support.group import Group
from tests.support.pressing import press

GAMES = [key for key in TITLES if isinstance(open_game(key), PartyGame)]
MOVES = 300


def on_offer(group, chance):
    """The buttons of the main screen, and of the pages along one way down from it."""
    spot = group.spotlight
    buttons = [*spot.buttons, *spot.menu, *spot.people]
    found = list(buttons)
    while ways := [button for button in buttons if isinstance(button, Go)]:
        buttons = []
        for section in group.page(chance.choice(ways).page).sections:
            buttons += section.buttons
            buttons += [each for row in section.rows for each in (row.tap, *row.buttons) if each]
        found += buttons
    return [button for button in found if not isinstance(button, Go)]


@pytest.mark.parametrize("key", GAMES)
def test_whatever_is_offered_can_be_done(key):
    group, chance = Group(key), random.Random(key)
    offered, done = set(), Counter()
    for _ in range(MOVES):
        ask, luck = group.ask, chance.random()
        if ask.purpose is Purpose.FOLLOW_UP and luck < 0.1:
            group.waive()
        elif luck < (0.8 if ask.purpose is Purpose.FOLLOW_UP or group.state.ready else 0.05):
            (dice,) = ask.dice
            group.throw(*(chance.randint(1, dice.sides) for _ in range(dice.count)))
        else:
            buttons = on_offer(group, chance)
            offered.update(button.action for button in buttons)
            (button,) = chance.choices(buttons, [1 / (1 + done[b.action]) ** 3 for b in buttons])
            done[button.action] += press(group, button, chance)

        state = group.state
        assert type(state).model_validate_json(state.model_dump_json()) == state
        asks = [each.id for each in group.game.wants(state)]
        assert len(asks) == len(set(asks))
        for row in group.game.spotlight(state, WATCHER).status:
            assert all(0 <= stat.value <= stat.most for stat in row.stats if stat.most is not None)
    assert offered - {action for action, times in done.items() if times} == set()
