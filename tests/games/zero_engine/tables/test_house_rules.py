"""A group's own TOML over the book's tables, and `zerotray rules`."""

import json
import re
from pathlib import Path

import pytest

from appliance.cli import main
from appliance.games.game import Refusal
from appliance.games.zero_engine.tables.house_rules import LONGEST, book_rules, with_house_rules
from tests.games.zero_engine.squad import PLAIN, Squad

PAGE = (Path(__file__).parents[4] / "docs/reference/house-rules.md").read_text(encoding="utf-8")
EXAMPLE = re.search(r"```toml\n(.*?)```", PAGE, re.DOTALL)[1]


@pytest.fixture
def squad():
    return Squad(EXAMPLE + PLAIN)


def test_a_new_weapon_is_sold_fired_and_taxed(squad):
    squad.seat("Al", credits=2000)
    squad.act("get", who="Al", thing="Rivet Gun")
    assert squad.pick("Al", weapon="Rivet Gun", mode="burst") == (3 + 1 + 1, 0)
    facts = squad.roll(sixes=1).facts
    assert (facts["damage"], facts["ap"], squad["Al"].credits) == (4, 2, 2000 - 600 - 3 * 5 * 2)


def test_a_changed_thing_keeps_the_figures_left_out_even_when_already_carried(squad):
    by_the_book = Squad()
    by_the_book.seat("Al", kit=["CAF SMG"])
    squad.state = by_the_book.state
    squad.pick("Al", weapon="CAF SMG", mode="auto")
    facts = squad.roll(sixes=1).facts
    assert (facts["damage"], facts["bullet_tax"]) == (3 + 2, 32)


def test_a_weapon_outlives_the_house_rule_that_made_it(squad):
    squad.seat("Al", kit=["Rivet Gun"])
    squad.game = Squad().game
    squad.pick("Al", weapon="Rivet Gun")
    assert squad.roll(sixes=1).facts["damage"] == 3


def test_new_armour_and_a_new_drug(squad):
    squad.seat("Al", kit=["Sewer Waders"])
    squad.act("drug", who="Al", drug="Nightowl")
    assert (squad.health("Al"), squad.pick("Al", skill="observation")) == ((7, 7), (5, 0))
    squad.act("end-scene")
    assert (squad.resolve("Al"), squad.pick("Al", skill="crafting")) == ((5, 5), (2, 0))


def test_a_row_replaces_the_books_whole(squad):
    squad.seat("Al", stress=2)
    squad.act("panic", who="Al")
    assert squad.throw([6]).facts["panic"]["result"] == "Ringing Ears"
    assert (squad.conditions("Al"), squad.effects("Al")) == ({"Shaken", "Deafened"}, [])


def test_a_melee_weapon_has_no_modes_and_pays_no_tax_whatever_it_lists():
    squad = Squad(PLAIN + '[weapons."CAF SMG"]\nrange = "engaged"')
    squad.seat("Al", kit=["CAF SMG"])
    squad.pick("Al", weapon="CAF SMG")
    squad.roll()
    assert squad["Al"].credits == 500


def test_letter_case_spacing_and_line_ends_make_no_difference():
    typed = 'Version = 1\r\n\r\n[Weapons."caf  smg "]\r\nAP = 1\r\nRange = "Long"\r\nmodes=["AUTO"]'
    clean = '[weapons."CAF SMG"]\nap = 1\nrange = "long"\nmodes = ["auto"]'
    assert with_house_rules(typed) == with_house_rules(clean) != book_rules()
    assert with_house_rules("# Nothing yet\n") is book_rules()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[armor.Coat]\ndice = 1", "armor: no such table (did you mean “armour”?)"),
        ("[weapons.Zap]\ndamage = 1", "weapons.Zap.range: is missing"),
        ('[weapons."CAF SMG"]\ncaliber = "9mm"', "caliber: no such key (did you mean “calibre”?)"),
        ('[weapons."CAF SMG"]\ncalibre = "9 mm"', "“9 mm” is not listed (did you mean “9mm”?)"),
        (
            '[weapons."CAF SMG"]\ndamage = "3"',
            'weapons."CAF SMG".damage: should be a valid integer',
        ),
        ('[weapons."CAF SMG"]\ndamage = 3.5', "not 3.5"),
        ('[weapons."CAF SMG"]\ndamage = -1', "greater than or equal to 0"),
        (
            '[weapons."CAF SMG"]\nmodes = ["spray"]',
            "modes.0: should be 'single', 'burst' or 'auto'",
        ),
        ("[[weapons]]\ndamage = 1", 'under a heading such as [weapons."Name"]'),
        ("[weapons]\nZap = 3", "weapons.Zap: should be a table of keys"),
        ("[drugs.Fizz]\nactive = { health = 1 }", "drugs.Fizz: needs `lasts`"),
        ('[drugs.Flip]\nlasts = "ages"', "drugs.Flip.lasts: “ages” is not a time"),
        ("[drugs.Flip.active]\ndice = { luck = 1 }", "dice.luck: is not an attribute, a skill"),
        ('[panic.3]\nname = "Calm"', "panic.3: no such row; the rows are 7 to 16"),
        ('[physical_criticals.17]\nname = "Ow"', "a d66"),
        ('[panic.7]\nname = "Ow"\nconditions = ["Shakn"]', "did you mean “Shaken”?"),
        ('[panic.7]\ntext = "Ow"', "panic.7.name: is missing"),
        ("[a]\n[b]\n[c]\n[d]\n[e]", "; and 2 more"),
        ("version = 2", "reads version 1, not 2"),
        ("[weapons.CAF SMG]", "line 1"),
        pytest.param("x = " + "[" * 50_000, "nested more than 30 deep", id="deep"),
        pytest.param("x = " + "[" * 40 + "]" * 40, "x.0.0.0.0.0: is nested more", id="deep list"),
        pytest.param("\n" + "a." * 30_000 + "a = 1", "line 2 has more than 50 dots", id="dots"),
        pytest.param("[" + '"" . ' * 60 + "a]", "line 1 has more than 50 dots", id="heading"),
        pytest.param("x = " + "9" * 5000, "more than 15 digits", id="digits"),
        pytest.param("version = 0x" + "f" * 5000, "at most 15 digits", id="hexadecimal"),
        pytest.param(f"[{'k' * 60_000}]", "no such table", id="long table"),
        pytest.param(f"[{'k' * 60_000}]\n" * 2, "line 2", id="long table twice"),
        pytest.param(f"[drugs.Flip]\nlasts = '{'x' * 60_000}'", "Flip.lasts", id="long time"),
        pytest.param("".join(f"[t{n}]\n" for n in range(99)), "7 more at least", id="many"),
        ("[gear.Tin]\ncost = 1\n[gear.tin]\ncost = 2", "gear.tin: is given twice, once as “Tin”"),
        ('[weapons."CAF SMG"]\nap = 1\nAP = 2', "AP: is given twice"),
        pytest.param("#" * (LONGEST + 1), "longer than 200,000", id="long"),
    ],
)
def test_a_mistake_is_told_by_its_key(text, message):
    with pytest.raises(Refusal, match=re.escape(message)) as refused:
        with_house_rules(text)
    assert len(str(refused.value)) < 400


def test_dots_in_prose_are_no_key():
    assert with_house_rules(f"# Index {'.' * 90} 1\n# {'So. ' * 50}") is book_rules()


def test_the_command_prints_what_the_page_shows(tmp_path, capsys):
    (file := tmp_path / "house-rules.toml").write_text(EXAMPLE, encoding="utf-8-sig")
    _, *printed = re.search(r"```console\n(.*?)```", PAGE, re.DOTALL)[1].splitlines()
    assert main(["rules", str(file)]) == 0
    assert capsys.readouterr().out.splitlines() == printed
    assert main(["rules", "--data", str(tmp_path), "--json"]) == 0
    lines = [*map(json.loads, capsys.readouterr().out.splitlines())]
    assert {"table": "weapons", "name": "Rivet Gun", "how": "new"} in lines
    assert main(["rules"]) == 0
    assert "No house rules" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("content", "cause"),
    [(None, "cannot be read"), (b"[wepons.x]", "wepons"), ("# é".encode("utf-16"), "UTF-8")],
)
def test_the_command_names_the_file_and_the_cause(tmp_path, capsys, content, cause):
    file = tmp_path / "our rules.toml"
    if content:
        file.write_bytes(content)
    assert main(["rules", str(file)]) == 2
    out, err = capsys.readouterr()
    assert (out, err.count("\n"), file.name in err, cause in err) == ("", 1, True, True)


def test_the_kiosk_lists_the_house_rules_in_force(tray):
    tray.harness.store.folder.house_rules.write_text(EXAMPLE, encoding="utf-8")
    tray.restart()
    tray.tap("Menu", "House rules")
    assert "damage 2 → 3" in tray.screen_text()
