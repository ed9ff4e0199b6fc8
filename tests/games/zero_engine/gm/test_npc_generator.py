import pytest

from appliance.games.kit.digital_dice import Roller
from appliance.games.zero_engine.gm.npc_generator import from_archetype, from_group
from appliance.games.zero_engine.gm.table_schema import GM_TABLES
from appliance.games.zero_engine.tables.vocabulary import Attribute

BOOK = {
    "Civilian": (1, 4, 0, {"observation": 1}),
    "Gang Grunt": (1, 5, 1, {"melee": 2}),
    "Shiver (Patrol)": (2, 6, 2, {"marksmanship": 2}),
    "SLA Operative (Green)": (2, 5, 2, {"marksmanship": 2}),
    "Carrien": (2, 7, 1, {"melee": 3}),
    "SLA Operative (Veteran)": (3, 8, 3, {"marksmanship": 3, "melee": 2, "stealth": 2}),
    "Ebb Operative (Ebon)": (3, 6, 1, {"ebb": 3}),
    "Dept. of Propaganda Agent": (3, 6, 2, {"persuasion": 3, "insight": 3}),
    "Dark Finder": (4, 10, 4, {"marksmanship": 4, "melee": 3, "stealth": 3}),
    "Manchine": (5, 14, 5, {"melee": 4}),
}


def test_the_ten_archetypes_have_the_books_figures_and_an_attack():
    assert [*GM_TABLES.archetypes] == [*BOOK]
    for name, (threat, health, armour, skills) in BOOK.items():
        npc = from_archetype("1", name, GM_TABLES.archetypes[name])
        assert (npc.threat, npc.most_health, npc.armour) == (threat, health, armour)
        assert skills.items() <= npc.skills.items()
        assert npc.attacks[0].dice >= 2


def spans(group, threat):
    """The least and most of STR, AGI, WIT, EMP, Health, armour and damage, over many members."""
    dice = Roller(0)
    npcs = [from_group("1", GM_TABLES.groups[group], threat, dice, ()) for _ in range(150)]
    assert {npc.threat for npc in npcs} == {threat}
    figures = [
        (*map(npc.attributes.get, Attribute), npc.most_health, npc.armour, npc.attacks[0].damage)
        for npc in npcs
    ]
    return " ".join(f"{min(column)}-{max(column)}" for column in zip(*figures, strict=True))


@pytest.mark.parametrize(
    ("group", "threat", "expected"),
    [
        ("Street Gang", 1, "2-3 2-3 1-2 1-3 2-4 0-2 1-3"),
        ("Carrion", 1, "2-4 1-2 1-1 1-1 3-6 0-1 2-3"),
        ("Serial Killer", 1, "2-4 2-4 2-3 1-2 3-5 0-2 3-4"),
        ("Monstaret", 1, "3-6 1-5 1-2 1-1 4-13 0-4 2-5"),
        ("Machine", 1, "2-6 1-5 2-4 0-0 3-14 1-7 2-6"),
        ("Street Gang", 5, "3-4 4-5 2-3 1-3 3-5 0-2 2-4"),
        ("Carrion", 9, "5-7 5-6 4-4 1-1 6-11 2-3 4-5"),
        ("Machine", 10, "6-8 6-8 5-7 0-0 6-28 3-8 5-8"),
    ],
)
def test_threat_adds_its_totals_with_health_rounded_up_and_the_rest_capped(group, threat, expected):
    assert spans(group, threat) == expected
