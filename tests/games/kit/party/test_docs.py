"""The examples in these games' pages do what they say."""

import re
import sys
from pathlib import Path
from types import ModuleType

import pytest

from appliance.cli import main
from appliance.games import catalogue
from appliance.games.kit.resolve_options import ResolveOptions
from appliance.games.views import Light

DOCS = Path(__file__).parents[4] / "docs"
SMALL_GAMES_WITH_A_PAGE = [
    key
    for key in catalogue.TITLES
    if key != catalogue.DEFAULT_GAME and (DOCS / f"play/{key}.md").exists()
]


def example(page, language):
    text = (DOCS / f"{page}.md").read_text(encoding="utf-8")
    return re.search(rf"```{language}\n(.*?)```", text, re.DOTALL)[1]


@pytest.mark.parametrize("key", SMALL_GAMES_WITH_A_PAGE)
def test_the_command_prints_what_the_page_shows(capsys, key):
    command, printed = example(f"play/{key}", "console").splitlines()
    assert main(command.removeprefix("$ zerotray ").split()) == 0
    assert capsys.readouterr().out.strip() == printed


def test_a_new_game_needs_only_its_module_and_one_line(monkeypatch, tray):
    module = ModuleType("appliance.games.deep_water.game")
    monkeypatch.setitem(sys.modules, module.__name__, module)
    exec(example("develop/adding-a-game", "python"), vars(module))
    monkeypatch.setitem(catalogue.TITLES, "deep-water", "Deep Water")

    tray.tap("Menu", "Game", "Deep Water", "Characters", "Add ready-made", "Pia", "Dive")
    tray.throw(base=[1, 2, 3])
    tray.tap("Again")
    tray.throw(base=[1, 2, 4])
    assert "No air" in tray.screen_text()
    assert tray.view().light is Light.BAD

    typed = ResolveOptions(faces=(4, 4, 2), target=10)
    assert catalogue.resolve("deep-water", typed) == {"total": 10, "success": True}
