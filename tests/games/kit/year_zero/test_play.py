"""Every built-in rule set through the game interface alone: random play, and players' phones."""

import random

import pytest

from appliance.games.game import Acted, Forbidden, Purpose, Threw
from appliance.games.kit.year_zero.rule_file import built_in
from appliance.games.roles import Actor, Role
from appliance.games.values import Dice, Face
from appliance.games.views import Go
from tests.support.group import Group
from tests.support.pressing import press


def seated(key):
    group = Group(key)
    for name in ("Iris", "Jon", "Kaj"):
        group.act("add", name=name)
    return group


def on_offer(group):
    spot = group.spotlight
    found = [*spot.buttons, *spot.menu, *spot.people, *(spot.alarm.buttons if spot.alarm else ())]
    opened = set()
    for button in found:
        if isinstance(button, Go) and button.page not in opened:
            opened.add(button.page)
            for section in group.page(button.page).sections:
                found += section.buttons
                found += [each for row in section.rows for each in (row.tap, *row.buttons) if each]
    return [button for button in found if not isinstance(button, Go)]


def answer(group, ask, chance):
    types = chance.choices(group.game.die_types, k=chance.randint(1, 6))
    dice = ask.dice or [Dice(count=1, sides=each.sides, kind=each.kind) for each in types]
    faces = [group.state.roll.faces[index] for index in ask.keep]
    for lot in dice:
        values = (chance.randint(1, lot.sides) for _ in range(lot.count))
        faces += [Face(value=value, kind=lot.kind or "base", sides=lot.sides) for value in values]
    return group.play(Threw(ask=ask.id, faces=faces[:40]))


@pytest.mark.parametrize("key", built_in())
def test_whatever_is_offered_can_be_done(key):
    group, chance, pushes = seated(key), random.Random(key), 0
    for _ in range(150):
        if chance.random() < 0.5:
            ask = chance.choice(group.game.wants(group.state))
            answer(group, ask, chance)
            pushes += ask.purpose is Purpose.AGAIN
        else:
            press(group, chance.choice(on_offer(group)), chance)
        state = group.state
        assert type(state).model_validate_json(state.model_dump_json()) == state
        asks = [each.id for each in group.game.wants(state)]
        assert len(asks) == len(set(asks))
    assert pushes > 0 or not group.game.file.rules().push.limit


@pytest.mark.parametrize("key", built_in())
def test_a_roll_given_away_and_back_leaves_no_trace(key):
    group, chance = seated(key), random.Random(key)
    for _ in range(15):
        group.act("pick", who="iris")
        others = group.state.players["jon"]
        answer(group, group.game.wants(group.state)[-1], chance)
        while group.ask.purpose is not Purpose.ROLL:
            answer(group, group.ask, chance)
        before = group.state
        group.act("give", who="jon")
        group.act("give", who="iris")
        assert levels(group.state.players["jon"]) == levels(others)
        assert levels(group.state.players["iris"]) == levels(before.players["iris"])
        assert (group.state.tracks, group.state.verdict) == (before.tracks, before.verdict)


def levels(player):
    return {name: level for name, level in player.tracks.items() if level}, player.effect


def by_phone(group, number, action, who):
    ids = list(group.state.players)
    phone = Actor(Role.PLAYER, f"phone-{number}", ids[number - 1])
    return group.play(Acted.by(phone, action, {"who": ids[who - 1]}))


def test_phones_wait_their_turn_and_leave_a_push_open():
    group = seated("vaesen")
    by_phone(group, 1, "pick", 1)
    group.throw(6, 2, sides=6)
    by_phone(group, 3, "pick", 3)
    by_phone(group, 2, "pick", 2)
    by_phone(group, 3, "pick", 3)
    assert group.throw(6, 4).headline.startswith("Iris: 1 success, pushed")
    assert [group.throw(6, sides=6).who for _ in range(3)] == ["Kaj", "Jon", ""]


@pytest.mark.parametrize(("action", "who"), [("pick", 2), ("tracks", 1), ("give", 1), ("edit", 1)])
def test_a_phone_changes_no_track_and_acts_for_nobody_else(action, who):
    with pytest.raises(Forbidden):
        by_phone(seated("alien"), 1, action, who)
