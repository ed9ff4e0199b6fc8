"""Files as the first release wrote them. Every later one must open them, so never remake them.

The backup holds settings, house rules, taught dice and a campaign of seeded play in all five
games. It ends in the ZERO ENGINE, on a pushed Bane whose Panic check is owed.
"""

import json
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from appliance.cli import main
from appliance.games.catalogue import open_game
from appliance.games.roles import GM
from appliance.games.views import Light
from appliance.table.history.undo import UndoLog
from appliance.table.inputs import Redo, Undo
from tests.support.stills import WHITE, die, picture_of, reader
from tests.support.tray import Tray

FILES = Path(__file__).parent / "format-1"
EXPECTED = json.loads((FILES / "expected.json").read_bytes())


@pytest.fixture
def restored(tmp_path):
    assert main(["backup", "restore", str(FILES / "backup.zip"), "--data", str(tmp_path)]) == 0
    with closing(Tray(tmp_path)) as tray:
        yield tray


def test_play_goes_on_where_it_stopped(restored):
    view = restored.view()
    assert (view.campaign, view.faults, view.light) == ("Zoë's season", (), Light.OWED)
    restored.send(Undo())
    assert not restored.view().owed
    restored.send(Redo())
    restored.enter(base=[5], ask=restored.view().owed[0].id)
    assert restored.log()[-1]["panic"]["result"] == "Ringing Ears"  # A house rule's row 8.


def test_every_game_keeps_its_rolls_and_characters(restored):
    log, journal = restored.log(), restored.harness.store.journal
    assert len(log) == EXPECTED["rolls"]
    for line in EXPECTED["last_rolls"].values():
        assert any(line.items() <= stored.items() for stored in log), line
    assert journal.load("zero-engine").snapshot

    rules = restored.harness.store.folder.house_rules.read_text(encoding="utf-8")
    for key, names in EXPECTED["characters"].items():
        restored.play(key)
        assert restored.view(GM).faults == ()
        assert [character.name for character in restored.client.characters()] == names
        kept, replayed = (
            UndoLog.open(open_game(key, rules), journal.load(key, from_start=from_start)).history
            for from_start in (False, True)
        )
        assert kept.state == replayed.state


def test_settings_and_taught_dice_mean_what_they_did(restored):
    settings, lessons = restored.harness.store.settings, restored.harness.store.lessons
    assert (settings.source, settings.camera.focus, settings.pins.led_blue) == ("webcam:1", 4.5, 22)
    assert (settings.display.size, settings.display.rotation) == ((800, 480), 180)
    assert [(dice.name, dice.base_count, dice.stress) for dice in lessons.sets] == [
        ("Zoë's", 8, ((190, 35, 35),))
    ]
    crested = picture_of([die(6, -30, 20, replace(WHITE, emblems=((6, 0),)))])
    assert [found.value for found in reader().read(crested, lessons=lessons).dice] == [6]


def test_exported_operatives_are_imported(tmp_path, capsys):
    file = FILES / "operatives.json"
    assert main(["import", str(file), "--data", str(tmp_path)]) == 0
    names = [operative["name"] for operative in json.loads(file.read_bytes())["operatives"]]
    assert f"Imported {', '.join(names)}" in capsys.readouterr().out
