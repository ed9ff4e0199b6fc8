"""Plays a fight in each game but the default one, and then opens its pages and forms."""

from collections.abc import Iterator

from appliance.cli._screenshot_script.crawl import crawl
from appliance.cli._screenshot_script.player import Player
from appliance.cli._screenshot_script.year_zero import year_zero
from appliance.games import catalogue
from appliance.games.kit.year_zero.rule_file import built_in
from vision.dice import Doubt


def other_games(player: Player) -> Iterator[str]:
    for key, title in catalogue.TITLES.items():
        if key == catalogue.DEFAULT_GAME or key in built_in():
            continue
        player.tap("Menu", "Game", title)
        yield f"{key}-ready"
        if key == "plain-dice":
            yield from (f"{key}-{name}" for name in _plain_dice(player))
        if fight := _FIGHTS.get(key):
            player.tap("Menu", "Characters", "Add ready-made", "Tray")
            yield from (f"{key}-{name}" for name in fight(player))
        spotlight = player.harness.view().spotlight
        yield from crawl(player, key, (*spotlight.people, *spotlight.menu), set())
        player.go_home()
    yield from year_zero(player)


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
    player.tap("Menu", "Turn order", "Roll initiative", "Roll")
    player.throw_numerals((8, 6))
    player.throw_numerals((8, 3))
    yield "initiative"
    player.tap("Mara", "Blade attack", "Roll")
    yield "attack-readied"
    player.tap("Type dice")
    yield "d20-pad"
    player.tap("4")
    yield "shock"
    player.tap("Mara", "Blade attack", "Roll")
    player.throw_numerals((20, 16), (8, 5))
    yield "mortally-wounded"
    player.tap("Acknowledge", "Ilo", "Stabilise", "Medkit")
    yield "stabilise"
    player.tap("Tray")


def _global_operator(player: Player) -> Iterator[str]:
    player.tap("Rook", "Shoot", "Mid", "Burst", "Roll")
    player.throw_numerals((20, 11), (20, 10), (20, 1))
    yield "burst"
    player.throw_numerals((12, 6))
    yield "penetration"
    player.tap("Contractor", "Shoot", "Real dice", "Roll")
    player.throw_numerals((20, 15), (12, 4))
    yield "stopped"
    player.tap("Type dice")
    yield "d100-pad"
    player.go_home()
    player.throw_numerals((100, 10), (10, 9))
    yield "spall"
    player.tap("Wren", "Shoot", "Roll")
    player.throw_numerals((20, 14), (12, 7))
    yield "out-of-action"
    player.tap("Acknowledge")


def _free_fall(player: Player) -> Iterator[str]:
    player.tap("Menu", "Mode", "16x", "Shift")
    yield "declaration"
    player.tap("Sable", "Hack", "3", "Roll")
    player.throw_numerals((20, 11), (20, 4), (20, 1))
    yield "burnt-program"
    player.tap("Juno", "Attack", "4", "Roll")
    player.throw_numerals((20, 20), (20, 12), (20, 3), (20, 9))
    yield "harm-to-take"
    player.tap("Fill a slot", "Fill a slot", "Fill a slot")
    yield "third-harm-slot"
    player.tap("Acknowledge")


def _plain_dice(player: Player) -> Iterator[str]:
    player.throw_numerals((4, 3), (6, 5), (8, 8), (10, 7), (12, 11), (20, 17), (100, 40))
    yield "whole-bag"
    player.throw_numerals((20, 9), (20, 14), doubt=Doubt.UNCLEAR_FACE)
    yield "six-or-nine"
    player.tap("It is a 9", "+1")
    yield "two-d20"


_FIGHTS = {
    "zerospace": _zerospace,
    "stars-without-number": _stars_without_number,
    "global-operator": _global_operator,
    "free-fall": _free_fall,
}
