"""Plays a fight in each game but the default one, and then opens its pages and forms."""

from collections.abc import Iterator

from appliance.cli._screenshot_script.crawl import crawl
from appliance.cli._screenshot_script.player import Player
from appliance.games import catalogue


def other_games(player: Player) -> Iterator[str]:
    for key, title in catalogue.TITLES.items():
        if key == catalogue.DEFAULT_GAME:
            continue
        player.tap("Menu", "Game", title)
        yield f"{key}-ready"
        if fight := _FIGHTS.get(key):
            player.tap("Menu", "Characters", "Add ready-made", "Tray")
            yield from (f"{key}-{name}" for name in fight(player))
        spotlight = player.harness.view().spotlight
        yield from crawl(player, key, (*spotlight.people, *spotlight.menu), set())
        player.go_home()


def _zerospace(player: Player) -> Iterator[str]:
    player.throw([3, 4])
    yield "plain-throw"
    player.tap("Kessa", "Ranged attack", "Roll")
    yield "attack-readied"
    player.throw([5, 4])
    yield "hit"
    player.throw([1])
    yield "damage"
    player.tap("Again")
    player.throw([2, 3])
    player.throw([4])
    yield "down"
    player.tap("Acknowledge", "Raider", "Recover fully")


def _stars_without_number(player: Player) -> Iterator[str]:
    player.tap("Ilo", "Fix")
    player.throw([3, 3])
    yield "skill-check"
    player.tap("Menu", "Turn order", "Roll initiative", "Roll", "6", "3")
    yield "initiative"
    player.tap("Mara", "Blade attack", "Roll")
    yield "d20-pad"
    player.tap("4")
    yield "shock"
    player.tap("Mara", "Blade attack", "Roll", "16", "5")
    yield "mortally-wounded"
    player.tap("Acknowledge", "Ilo", "Stabilise", "Medkit")
    yield "stabilise"
    player.tap("Tray")


def _global_operator(player: Player) -> Iterator[str]:
    player.tap("Rook", "Shoot", "Mid", "Burst", "Roll", "11", "10", "1")
    yield "burst"
    player.tap("6")
    yield "penetration"
    player.tap("Contractor", "Shoot", "Real dice", "Roll", "15", "4")
    yield "stopped-and-d100-pad"
    player.tap("10", "9")
    yield "spall"
    player.tap("Wren", "Shoot", "Roll", "14", "7")
    yield "out-of-action"
    player.tap("Acknowledge")


def _free_fall(player: Player) -> Iterator[str]:
    player.tap("Menu", "Mode", "16x", "Shift")
    yield "declaration"
    player.tap("Sable", "Hack", "3", "Roll", "11", "4", "1")
    yield "burnt-program"
    player.tap("Juno", "Attack", "4", "Roll", "20", "12", "3", "9")
    yield "harm-to-take"
    player.tap("Fill a slot", "Fill a slot", "Fill a slot")
    yield "third-harm-slot"
    player.tap("Acknowledge")


_FIGHTS = {
    "zerospace": _zerospace,
    "stars-without-number": _stars_without_number,
    "global-operator": _global_operator,
    "free-fall": _free_fall,
}
