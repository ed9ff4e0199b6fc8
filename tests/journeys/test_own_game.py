"""A group's own rule set, from the manual's example to play, mistakes and backups."""

import json
import re
import shlex
from contextlib import closing
from pathlib import Path

import pytest

from appliance.cli import main
from appliance.games.game import Refusal
from appliance.games.kit.year_zero import rule_file, words
from appliance.menus.menus import ADD_RULE_SET, CliRequest
from appliance.store.backups import sticks
from tests.support.tray import Tray

DOCS = Path(__file__).parents[2] / "docs/play"
PAGE = (DOCS / "your-own-game.md").read_text(encoding="utf-8")
SALVAGE, OUR_VAESEN = re.findall(r"```toml\n(.*?)```", PAGE, re.S)


@pytest.fixture
def file(tray):
    """The manual's game is in play, and Mo has pushed into a leak."""
    path = tray.harness.store.folder.rule_sets / "Deep Salvage.toml"
    path.parent.mkdir()
    path.write_text(SALVAGE, encoding="utf-8")
    tray.tap("Menu", "Game", "Deep Salvage")
    tray.act("add", name="Mo")
    tray.act("pick", who="mo")
    tray.enter([6, 2], gear=[1])
    tray.enter([4], ask=tray.view().again.id)
    return path


def leaks(tray):
    return tray.view().spotlight.status[0].stats[0].value


@pytest.mark.parametrize("page", ["your-own-game.md", "year-zero.md"])
def test_the_manuals_commands_print_what_it_shows(page, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("deep-salvage.toml").write_text(SALVAGE, encoding="utf-8")
    (session,) = re.findall(r"```console\n(.*?)```", (DOCS / page).read_text("utf-8"), re.S)
    for step in session.split("$ zerotray ")[1:]:
        command, _, shown = step.partition("\n")
        assert (main(shlex.split(command)), capsys.readouterr().out) == (0, shown)


def test_it_is_played_with_its_own_costs_and_check(tray, file):
    assert "1 leak in the suit" in tray.screen_text()
    tray.enter([6])
    assert (tray.view().spotlight.alarm.name, leaks(tray)) == ("Seal fails", 2)
    assert tray.view().spotlight.alarm.working == "6"
    tray.tap("Acknowledge")
    assert "Leaks 2" in tray.screen_text()


def test_a_change_counts_from_the_next_roll(tray, file):
    before = tray.log()
    file.write_text('title = "Deep Salvage"\n[dice.d8]\n[dice.base]\nsuccesses = [0,0,0,1,1,1]')
    tray.tap("Menu", "Game", "Read again")
    assert (tray.log(), tray.view().spotlight.figure, tray.view().owed) == (before, "1", ())
    tray.enter([4, 5])
    assert tray.log()[-1]["successes"] == 2


def test_an_open_roll_whose_dice_the_file_has_lost_cannot_be_pushed(tray, file):
    tray.enter([2, 3], gear=[4])
    file.write_text('title = "Deep Salvage"\n[dice.d8]')
    tray.restart()
    assert (tray.view().again, tray.view().faults, len(tray.log())) == (None, (), 3)


@pytest.mark.parametrize(
    ("text", "fault"),
    [(SALVAGE.replace("banes", "bane"), "line 7: dice.gear.bane"), (None, "is gone")],
)
def test_play_goes_on_with_the_last_good_copy(tray, file, text, fault):
    file.write_text(text) if text else file.unlink()
    tray.restart()
    assert fault in tray.view().faults[0]
    tray.enter([4])
    tray.restart()
    assert (tray.log()[-1]["panic_result"], leaks(tray)) == ("Ears pop", 1)


def test_a_backup_brings_it_to_another_tray_mistakes_and_all(tray, file, tmp_path, capsys):
    file.with_name("broken.toml").write_text("title = 'Broken'\n\n[dice.base]\nsides = 7")
    backup, other = tmp_path / "all.zip", str(tmp_path / "other")
    tray.tap("Menu", "Game")
    tray.screen.press("page down")
    assert "broken.toml line 4" in tray.screen_text()
    assert tray.view().faults == ()
    tray.harness.store.maintenance.back_up_if_changed()
    (made,) = tray.harness.store.folder.backups.glob("*.zip")
    backup.write_bytes(made.read_bytes())
    assert main(["backup", "restore", str(backup), "--data", other]) == 0
    capsys.readouterr()
    assert main(["rules", "--json", "--data", other]) == 2
    out, err = capsys.readouterr()
    assert json.loads(out)["game"] == "deep-salvage"
    assert "broken.toml: line 4: dice.base.sides: a die has 4, 6, 8, 10, 12 or 20 sides" in err


@pytest.mark.parametrize("text", [SALVAGE.replace("banes", "bane"), None])
def test_a_backup_keeps_the_last_good_copy_while_it_stands_in(tray, file, text, tmp_path):
    file.write_text(text) if text else file.unlink()
    tray.harness.store.maintenance.back_up_if_changed()
    (made,) = tray.harness.store.folder.backups.glob("*.zip")
    assert main(["backup", "restore", str(made), "--data", str(tmp_path / "other")]) == 0
    with closing(Tray(tmp_path / "other")) as other:
        other.enter([4])
        assert (other.log()[-1]["panic_result"], leaks(other)) == ("Ears pop", 1)


def test_an_upload_is_named_by_its_title_and_a_mistaken_one_replaces_nothing(tray, file):
    def upload(text):
        return tray.client.menus.do(CliRequest(action=ADD_RULE_SET, attachment=text.encode()))

    with pytest.raises(Refusal, match="line 11"):
        upload(SALVAGE.replace("most = 5", "most = 0"))
    assert file.read_text(encoding="utf-8") == SALVAGE
    upload(SALVAGE.replace('"Leaks"', '"Holes"'))
    assert tray.view().spotlight.status[0].stats[0].label == "Holes"
    upload(OUR_VAESEN)
    upload(rule_file.built_in()["alien"])
    own = {"deep-salvage": "Deep Salvage", "our-vaesen": "Our Vaesen"}
    assert tray.client.games().items() >= {**own, "our-alien": "Alien (our-alien)"}.items()


def test_a_copy_of_a_built_in_game_is_imported_from_a_stick(tray, tmp_path, capsys):
    assert main(["rules", "--show", "vaesen"]) == 0
    path = tmp_path / "vaesen.toml"
    path.write_text(capsys.readouterr().out, encoding="utf-8")
    tray.harness.store.maintenance.importable = tuple(sticks.importable_files(tmp_path))
    tray.act("tray/transfers/import", file=str(path))
    assert tray.client.games()["our-vaesen"] == "Vaesen (our-vaesen)"


@pytest.mark.parametrize(
    ("base", "removed", "variants"),
    [
        ("alien", "check", ["synthetic", "supply"]),
        ("vaesen", "check", []),
        ("mutant-year-zero", "dice.skill", []),
    ],
)
def test_a_built_in_variant_goes_with_what_it_changes(base, removed, variants):
    file = rule_file.read(f'title = "Ours"\nbased_on = "{base}"\n{removed} = false')
    assert (list(file.variants), file.rules().check) == (variants, None)


def test_an_inherited_key_that_no_longer_fits_is_named_at_based_on():
    with pytest.raises(Refusal, match=r"line 2: based_on: its costs\.gear_damage\.per_bane no"):
        rule_file.read('title = "Ours"\nbased_on = "mutant-year-zero"\ndice.gear = false')


def test_a_track_that_no_cost_is_named_after_is_said_to_stand_still():
    rules = rule_file.read(OUR_VAESEN + 'tracks.conditions.label = "Hurts"').rules()
    assert dict(words.summary(rules))["Hurts"] == "each player's track; moved by hand only"


def test_a_file_as_windows_saves_it(tmp_path, capsys):
    path = tmp_path / "Ours.toml.txt"
    path.write_bytes(OUR_VAESEN.replace("push", "Push").replace("\n", "\r\n").encode("utf-8-sig"))
    assert main(["rules", str(path)]) == 0
    assert "Push: twice" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("banes", "bane", re.search(r"toml: (line 7.*)", PAGE)[1]),
        ("[1] ", "[7] ", "line 7: dice.gear.banes: a d6 has no face 7"),
        ('"blue"', "“blue”", "(at line 6, column 10); use straight quotes"),
        ('"blue"', '"teal"', "line 6: dice.gear.colour: “teal” is not one of yellow"),
        ('colour = "blue"', "successes = [\n0,\n1]", "line 6: dice.gear.successes: a d6 needs 6"),
        ("dice.gear", "dice.tool", "line 5: dice.tool: looks like base"),
        ('label = "Leaks"', "", "line 9: tracks.leaks.label: is missing"),
        ('per_bane = ["gear"]', "", "line 13: costs.leaks: needs per_push or per_bane"),
        (
            'on_bane = ["gear"]',
            'on_bane = "geer"',
            "line 19: check.on_bane: there is no [dice.geer]",
        ),
        (
            'on_bane = ["gear"]',
            'on_bane = "base"',
            "line 19: check.on_bane: [dice.base] has no banes",
        ),
        ("{ leaks = 1 }", "{ air = 1 }", "line 24: check.rows.6.tracks: there is no [tracks.air]"),
        ("\n4 =", "\nfour =", "line 23: check.rows.four: should be one number"),
        ("\n4 =", "\n4-5 =", 'line 23: check.rows."4-5": should be one number'),
        ('"blue"', "blue", 'column 10); put text in "quotes"'),
        ("only = true", "only = True", "write true or false"),
        ('pop", ', 'pop",\n', "keep all from { to } on one line"),
        ("dice.base", "dice.d4", "line 3: dice.d4: has no 6"),
        ("{n}", "{N}", "line 14: costs.leaks.text: only {n} and {s} are filled in, not {N}"),
        ("\n\n", "\npush = false\n", "line 2: push: to allow no push, write push.limit = 0"),
        ("\n\n", "\nversion = 2\n", "line 2: version: this zerotray reads version 1, not 2"),
        ("\n\n", "\nbased_on = 'alein'\n", "line 2: based_on: “alein” is not one of"),
        (
            "[check]",
            "[variants.x]\nlabel = 'X'\napplies_to = 'roll'\npush.limit = -1\n[check]",
            "line 20: variants.x.push.limit: should be greater than or equal to 0",
        ),
    ],
)
def test_a_mistake_is_named_with_its_line(old, new, said):
    with pytest.raises(Refusal, match=re.escape(said)):
        rule_file.read(SALVAGE.replace(old, new, 1))
