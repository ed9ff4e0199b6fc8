"""Seeded evenings in each party game, pressing whatever is on offer with whatever entries."""

import random
from collections import Counter

import pytest

from appliance.games.forms import Number, Pick, PickSeveral, Switch
from appliance.games.game import Purpose, Refusal
from appliance.games.values import Seat
from appliance.games.views import Fill, Go
from tests.support.group import Group

GAMES = ["zerospace", "stars-without-number", "global-operator", "free-fall"]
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


def any_entry(field, chance):
    match field:
        case Pick():
            return chance.choice(field.options).value
        case PickSeveral():
            return tuple(option.value for option in field.options if chance.random() < 0.5)
        case Number():
            return chance.choice([field.least, field.most, chance.randint(field.least, field.most)])
        case Switch():
            return chance.random() < 0.5
    return chance.choice(["", "Al", "Zoë", "a:b/c", "-", f"Name {chance.randrange(99)}"])


def press(group, button, chance):
    """Whether it went through. A form that shows no problem must."""
    entries = dict(button.entries)
    try:
        form = group.form(button.action, **entries)
        for _ in range(len(form.fields) if isinstance(button, Fill) else 0):
            field = chance.choice(form.fields)
            entries[field.name] = any_entry(field, chance)
            form = group.form(button.action, **entries)
    except Refusal:
        return False
    if form.problem:
        return False
    group.act(button.action, **entries | {field.name: field.value for field in form.fields})
    return True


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
        for row in group.game.spotlight(state, Seat.WATCHER).status:
            assert all(0 <= stat.value <= stat.most for stat in row.stats if stat.most is not None)
    assert offered - {action for action, times in done.items() if times} == set()
