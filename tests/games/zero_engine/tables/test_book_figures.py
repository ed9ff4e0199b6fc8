"""Every figure of the tables, against a second record of it in `figures/`."""

import re
import tomllib
from pathlib import Path

import pytest

from appliance.games.kit.table_files import read_tables
from appliance.games.zero_engine.gm.table_schema import GM_TABLES
from appliance.games.zero_engine.tables.house_rules import book_rules, unknown_names

RULES = book_rules()
D66 = [tens * 10 + units for tens in range(1, 7) for units in range(1, 7)]

# Wording and lists of names for the generators, in which no rule lies.
FLAVOUR = {"names", "first_names", "last_names", "traits", "note", "places", "twists", "duties"}
FLAVOUR |= {"stances", "flavour", "departments", "title", "brief", "objectives"}


def figures(part, path=()):
    """Each value by its path. Of a row's `text`, only the numbers in it count."""
    if isinstance(part, list) and any(isinstance(each, dict) for each in part):
        part = {str(index): each for index, each in enumerate(part)}
    if not isinstance(part, dict):
        return {path: part}
    found = {}
    for key, inner in part.items():
        if key == "text":
            if numbers := re.findall(r"[−+]?\d*d?\d+", inner):
                found[*path, key] = " ".join(numbers)
        elif key not in FLAVOUR:
            found |= figures(inner, (*path, key))
    return found


def recorded(name):
    text = (Path(__file__).parent / "figures" / name).read_text(encoding="utf-8")
    return figures(tomllib.loads(text))


BOOK, OWN = recorded("book.toml"), recorded("own.toml")


@pytest.mark.parametrize("record", [BOOK, OWN], ids=["book", "own"])
def test_the_tray_plays_by_the_recorded_figures(record):
    in_play = figures(RULES.model_dump(mode="json") | GM_TABLES.model_dump(mode="json"))
    assert {path: in_play.get(path) for path in record} == record


def test_every_figure_of_the_tables_is_recorded_once():
    package = "appliance.games.zero_engine"
    written = figures(read_tables(package) | read_tables(f"{package}.gm"))
    assert written.keys() - BOOK.keys() == OWN.keys()


def test_no_row_is_missing_and_every_name_leads_somewhere():
    assert [*RULES.physical_criticals] == [*RULES.mental_criticals] == D66
    assert [*RULES.ranged_failures] == [*RULES.melee_failures] == [*range(2, 13)]
    assert ([*RULES.panic], [*RULES.instability]) == ([*range(7, 16)], [*range(7, 37)])
    assert [*unknown_names(RULES, RULES, ())] == []
