import json

import pytest
from click.testing import CliRunner
from PIL import Image

from appliance.cli import main, screenshots
from appliance.cli._screenshot_script import scenes as script
from appliance.cli._screenshot_script.player import new_player
from appliance.kiosk.navigator import Screen
from appliance.kiosk.screens.paged import PagedScreen
from tests.support.screens import PANELS, flaws, lettering_flaws

UPRIGHT = (480, 800)


def kinds_of(screen):
    ours = [kind for kind in screen.__subclasses__() if kind.__module__.startswith("appliance.")]
    return {*ours, *(each for kind in ours for each in kinds_of(kind))}


def test_the_evening_shows_every_screen_and_none_is_clipped_overlapping_or_too_small():
    found, kinds, texts, most_dice = [], set(), set(), 0
    with new_player() as player:
        for name in script.all_scenes(player):
            for size in player.pose(PANELS):
                canvas = player.screen.canvas
                found += [(name, size, flaw) for flaw in flaws(canvas) + lettering_flaws(canvas)]
                texts.update(canvas.texts)
            kinds.add(type(player.screen.kiosk.screen))
            most_dice = max(most_dice, len(player.harness.view().marks))
    assert found == []
    assert kinds == kinds_of(Screen) - {PagedScreen}
    assert {script.LONG_NAME, "Power off", "Always read this face as 6?"} <= texts
    assert most_dice == 30


def test_the_screens_of_play_also_fit_a_panel_that_stands_upright():
    found = []
    with new_player() as player:
        player.harness.store.change_settings({"display.rotation": 0})
        for name in script.all_scenes(player):
            for _ in player.pose([UPRIGHT]):
                canvas = player.screen.canvas
                assert canvas.upright
                found += [(name, flaw) for flaw in flaws(canvas) + lettering_flaws(canvas)]
            if name == "pair-gm":
                break
    assert found == []


@pytest.fixture
def run(monkeypatch):
    """The command, with an evening that ends after its first roll."""
    whole = script.all_scenes

    def brief(player):
        names = whole(player)
        yield from (next(names), next(names))

    monkeypatch.setattr(script, "all_scenes", brief)
    return lambda *words: CliRunner().invoke(screenshots.command, list(map(str, words)))


def test_each_screen_is_saved_at_both_sizes_and_the_users_data_is_left_alone(run, tmp_path):
    folder, data = tmp_path / "new folder" / "écrans", tmp_path / "data"
    lines = list(map(json.loads, run(folder, "--json", "--data", data).stdout.splitlines()))
    assert [(line["screen"], *line["size"]) for line in lines] == [
        (name, *size) for name in ("ready", "roll") for size in PANELS
    ]
    for line in lines:
        with Image.open(line["file"]) as picture:
            assert list(picture.size) == line["size"]
            assert len(picture.getcolors(1 << 24)) > 100
    assert not data.exists()


def test_one_size_can_be_asked_for(run, tmp_path):
    assert "Saved 2 screenshots" in run(tmp_path, "--size", "1024x600").stdout
    assert (tmp_path / "002-roll-1024x600.png").exists()


def test_a_folder_that_cannot_be_made_is_bad_input(tmp_path, capsys):
    (tmp_path / "file").touch()
    assert main(["screenshots", str(tmp_path / "file" / "inside")]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert "Not a directory" in line
    assert "inside" in line
