"""Plays the book's first session (§31): four operatives, a BPN, four gangers, pay and rest."""

from collections.abc import Iterator
from itertools import count

from appliance.cli._screenshot_script.player import Player
from appliance.games.game import Purpose
from appliance.games.values import Kind
from appliance.games.views import Person

SQUAD = ("Rook", "Vesper", "Cinder", "Putty")
_SIXES = (1, 3, 0, 2, 4)
"""Operatives throw this many 6s in turn, which gives wounds, kills and a miss."""
_MOST_TURNS = 60  # This ends a fight that the script has stopped winning.


def first_session(player: Player) -> Iterator[str]:
    player.tap("Menu", "Campaigns", "New campaign", "Name")
    player.screen.type("First session")
    player.tap("Done", "Start")
    player.go_home()
    for name in SQUAD:
        player.enlist(name)
    player.tap("Menu", "GM tools", "BPN Tracker", "Generate", "Generate")
    yield "session-bpn"
    player.go_home()
    player.tap("Menu", "GM tools", "Threat Board", "Generate a group", "Generate")
    yield "session-gangers"
    player.go_home()
    player.tap("Menu", "Start a fight")
    yield "session-initiative"
    for _ in SQUAD:
        _throw(player, sixes=1)
    yield "session-initiative-is-in"
    yield from (f"session-{number:02}-{name}" for number, name in zip(count(1), _fight(player)))
    player.tap("End the fight")
    yield "session-fight-won"
    player.tap("Tray", "Menu", "Pay out", "Pay")
    yield "session-payday"
    player.tap("Tray", "Menu", "Rest a shift")
    yield "session-rested"
    yield from _other_alarms(player)


def _other_alarms(player: Player) -> Iterator[str]:
    player.tap("Putty", "Morph", "Raptor")
    player.throw([6])
    yield "session-minor-alarm"
    player.tap("Vesper", "Other rolls", "Physical")
    player.throw([4], [4])
    yield "session-deadly-alarm"
    player.tap("Acknowledge")
    yield "session-dying"


def _fight(player: Player) -> Iterator[str]:
    for turn in range(_MOST_TURNS):
        if all(each.out for each in _order(player) if each.enemy):
            return
        player.tap("Next turn")
        acting = next(each for each in _order(player) if each.acting)
        foes = [each for each in _order(player) if each.enemy != acting.enemy and not each.out]
        if not any(each.targeted for each in foes):
            _tap_in_order(player, foes[turn % len(foes)])
        yield "gangers-turn" if acting.enemy else "operatives-turn"
        _throw(player, 2 if acting.enemy else _SIXES[turn % len(_SIXES)])
        headline = player.harness.view().spotlight.headline
        yield "kill" if headline and headline.text.endswith(" down") else "attack"
        if acting.name == SQUAD[0] and not any(each.condition for each in _squad(player)[:1]):
            yield from _push_too_far(player)
        while player.harness.view().owed:
            _throw(player, sixes=0)
            yield "follow-up"
        if not player.harness.view().acknowledged:
            player.tap("Acknowledge")


def _push_too_far(player: Player) -> Iterator[str]:
    if again := player.harness.view().again:
        base = sum(dice.count for dice in again.dice if dice.kind is not Kind.STRESS)
        stress = sum(dice.count for dice in again.dice) - base
        player.push([6, *[3] * (base - 1)][:base], [1, *[4] * (stress - 1)])
        if player.harness.view().question:
            player.tap("Push")
        yield "pushed"


def _throw(player: Player, sixes: int) -> None:
    """Throw the dice that the screen asks for."""
    ask = player.harness.view().expected
    assert ask is not None
    stress = sum(dice.count for dice in ask.dice if dice.kind is Kind.STRESS)
    base = sum(dice.count for dice in ask.dice) - stress
    if ask.ordered:
        player.throw([4], [4])
    elif ask.purpose is Purpose.FOLLOW_UP and ask.title.startswith("Panic"):
        player.throw([6])
    else:
        player.throw([6 if n < sixes else 2 + n % 4 for n in range(base)], [3] * stress)


def _order(player: Player) -> tuple[Person, ...]:
    return player.harness.view().spotlight.order


def _squad(player: Player) -> tuple[Person, ...]:
    return player.harness.view().spotlight.squad


def _tap_in_order(player: Player, person: Person) -> None:
    """An operative's name is also in the top row, which is drawn first."""
    *_, entry = (each for each in player.screen.canvas.targets if each.label == person.name)
    player.screen.touch(entry.box.centre)
