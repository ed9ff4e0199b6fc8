"""Opens one page of each kind, and each form, that the kiosk's buttons lead to."""

import re
from collections.abc import Iterable, Iterator

from appliance.cli._screenshot_script.player import Player
from appliance.games.game import Refusal
from appliance.games.views import Button, Do, Fill, Go, Page
from appliance.kiosk.screens.page import follow


def crawl(player: Player, prefix: str, buttons: Iterable[Button], seen: set[str]) -> Iterator[str]:
    """Open each page and form, and yield its name while it is on screen. No form is sent."""
    navigator = player.screen.kiosk.navigator
    for button in buttons:
        if isinstance(button, Do) or (name := _name(prefix, button)) in seen:
            continue
        page = None
        try:
            if isinstance(button, Go):
                page = navigator.table.page(button.page, navigator.actor)
            follow(navigator, button)
        except Refusal:
            continue
        seen.add(name)
        yield name
        navigator.home()
        if page:
            yield from crawl(player, prefix, _buttons(page), seen)


def _name(prefix: str, button: Fill | Go) -> str:
    kind, key = ("page", button.page) if isinstance(button, Go) else ("form", button.action)
    return "-".join(
        [prefix, kind, *re.findall(r"[a-z0-9]+", key.partition(":")[0].removeprefix("tray/"))]
    )


def _buttons(page: Page) -> Iterator[Button]:
    for section in page.sections:
        yield from section.buttons
        for row in section.rows:
            yield from (*row.buttons, *([row.tap] if row.tap else []))
