"""A scene from each of the games beside the main one."""

from collections.abc import Iterator

from appliance.cli._tour.crawl import crawl
from appliance.cli._tour.player import Player
from appliance.games import catalogue


def other_games(player: Player) -> Iterator[str]:
    """Yields a name whenever the screen is worth a picture."""
    for key, title in catalogue.TITLES.items():
        if key != catalogue.DEFAULT_GAME:
            player.tap("Menu", "Game", title, "Menu", "Characters", "Add ready-made", "Tray")
            yield f"{key}-ready"
            spotlight = player.rig.view().spotlight
            yield from crawl(player, key, (*spotlight.people, *spotlight.menu), set())
