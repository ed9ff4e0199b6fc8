"""Plays Alien and Coriolis, which between them show the screens that all rule sets share."""

from collections.abc import Iterator

from appliance.cli._screenshot_script.crawl import crawl
from appliance.cli._screenshot_script.player import Player


def year_zero(player: Player) -> Iterator[str]:
    player.tap("Menu", "Game", "Alien")
    for name in ("Hale", "Okoro"):
        player.tap("Menu", "Players", "Add a player", "Name")
        player.screen.type(name)
        player.screen.press("return")
        player.tap("Add")
        player.go_home()
    player.tap("Hale")
    player.throw([6, 2, 3], [4, 5])
    yield "alien-roll"
    player.push([5, 6], [1, 2, 3])
    yield "alien-push"
    player.throw([6])
    yield "alien-panic"
    player.tap("Acknowledge")
    spotlight = player.harness.view().spotlight
    yield from crawl(player, "alien", (*spotlight.menu, *spotlight.buttons), set())
    player.go_home()
    player.tap("Menu", "Game", "Coriolis")
    player.throw([2, 3, 5])
    player.push([6, 4, 1])
    yield "coriolis-roll-or-push"
    player.tap("It was a push")
    yield "coriolis-prayer"
