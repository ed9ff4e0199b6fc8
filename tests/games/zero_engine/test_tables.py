"""The tables' figures, against the book's own and those of TABLES.md."""

import re

from appliance.games.zero_engine.house_rules import book_rules, unknown_names
from appliance.games.zero_engine.names import Attribute

RULES = book_rules()
D66 = [tens * 10 + units for tens in range(1, 7) for units in range(1, 7)]


def between(text, start, end):
    return text.partition(start)[2].partition(end)[0].replace("−", "-")


def rows(text, start, end, separator="\t"):
    """The rows of the first table after `start`, less its header."""
    lines = (line.strip("|") for line in between(text, start, end).splitlines())
    cells = [line.split(separator) for line in lines if separator in line]
    return [row for row in cells[1:] if set(row) != {"-"}]


def figure(cell):
    return 0 if cell in ("—", "") else int(cell.replace(",", "").rstrip("†"))


def test_nothing_is_missing_and_every_name_leads_somewhere():
    sizes = {"races": 8, "packages": 8, "specialties": 16, "conditions": 15, "formulae": 30}
    sizes |= {"drugs": 19, "armour": 18, "gear": 11, "weapons": 36 + 3, "calibres": 14}
    assert {table: len(getattr(RULES, table)) for table in sizes} == sizes
    assert [*RULES.physical_criticals] == [*RULES.mental_criticals] == D66
    assert [*RULES.ranged_failures] == [*RULES.melee_failures] == [*range(2, 13)]
    assert ([*RULES.panic], [*RULES.instability]) == ([*range(7, 16)], [*range(7, 37)])
    assert [*unknown_names(RULES, RULES, ())] == []


def test_races_and_packages(shared):
    book = shared("zero-engine.txt")
    listed = rows(book, "9. The eight races", "9a. Racial")
    assert [row[0] for row in listed] == [*RULES.races]
    for name, base, points, caps, skill_points, health, resolve, _ in listed:
        race = RULES.races[name]
        assert "/".join(str(race.base[each]) for each in Attribute) == base
        assert "/".join(str(race.caps[each]) for each in Attribute) == caps
        figures = (race.attribute_points, race.skill_points, race.health, race.resolve)
        assert figures == tuple(map(figure, (points, skill_points, health, resolve)))

    listed = rows(book, "10. Training packages", "11. Specialties")
    for (_, skills, specialty, kit), package in zip(listed, RULES.packages.values(), strict=True):
        assert ", ".join(f"{s.label} {rating}" for s, rating in package.skills.items()) == skills
        assert (package.specialty, package.kit[0]) == (specialty, kit.partition(" ·")[0])
    assert [row[0] for row in rows(book, "11. Specialties", "12. The")] == [*RULES.specialties]


def test_armour_and_weapons(shared):
    book = shared("zero-engine.txt")
    listed = rows(book, "16. Armour &", "17. Weapons")
    ours = {name: [a.dice, a.auto, a.initiative, a.cost] for name, a in RULES.armour.items()}
    assert ours == {name: [*map(figure, figures)] for name, _, *figures in listed}

    listed = rows(book, "17. Weapons", "Stormer Claws /")
    assert len(listed) == 31
    for name, _, damage, ap, reach, rof, gear, modes, cost in listed:
        ours = RULES.weapons[name.partition(" (")[0]]
        figures = (ours.damage, ours.ap, ours.rof, ours.gear, ours.cost)
        assert figures == tuple(map(figure, (damage, ap, rof, gear, cost))), name
        assert ours.range.label == reach
        if ours.modes:
            assert [mode[0] for mode in ours.modes] == [mode[0] for mode in modes.split("/")]


def test_calibres(shared):
    listed = rows(shared("TABLES.md"), "## Calibres", "## Group", "|")
    assert [row[0] for row in listed] == [*RULES.calibres]
    for name, *figures, weapons in listed:
        ours = RULES.calibres[name]
        assert [ours.standard or 0, ours.ap or 0, ours.ap_bonus, ours.he] == [*map(figure, figures)]
        for short, rounds in re.findall(r"([A-Z][^,(]*[^,( ])(?: \((\d+)\))?", weapons):
            if short != "HE only)":
                (gun,) = (gun for full, gun in RULES.weapons.items() if short in full)
                assert (gun.calibre, gun.auto_rounds) == (name, int(rounds or 8))


def test_drugs(shared):
    def figures(cell):
        found = {
            what: int(by) for by, what in re.findall(r"([-+]\d) (HP|RES|STR|all skills)", cell)
        }
        panic = re.search(r"panic -(\d)", cell)
        return found | ({"panic": int(panic[1])} if panic else {})

    def ours(phase):
        found = {"HP": phase.health, "RES": phase.resolve, "panic": phase.panic_reduction}
        found |= {"STR": phase.dice.get("strength"), "all skills": phase.dice.get("skills")}
        return {what: by for what, by in found.items() if by}

    listed = rows(shared("zero-engine.txt"), "22. Drugs", "23. Equipment")
    for (name, active, withdrawal, lasts, cost), drug in zip(
        listed, RULES.drugs.values(), strict=True
    ):
        assert ours(drug.active) == figures(active), name
        assert (ours(drug.withdrawal) if drug.withdrawal else {}) == figures(withdrawal), name
        assert drug.heals == sum(map(int, re.findall(r"heals (\d)", active)))
        assert (drug.lasts or "immediate").split()[-1] in lasts
        assert drug.cost == figure(cost)


def test_formulae(shared):
    text = between(shared("zero-engine.txt"), "21. The thirty", "PART FIVE")
    listed = re.findall(r"• (.+?) \((\d) · (\d) · (\w+) · ([\w ]+)\)", text)
    assert [row[0] for row in listed] == [*RULES.formulae]
    for name, flux, needed, reach, lasts in listed:
        ours = RULES.formulae[name]
        assert (ours.flux, ours.successes, ours.range) == (int(flux), int(needed), reach.title())
        assert (ours.effect.lasts if ours.effect else "instant") == lasts.replace(
            "1 scene", "scene"
        )


def test_panic_and_instability_rows(shared):
    book = shared("zero-engine.txt")
    for table, listed in (
        (RULES.panic, rows(book, "7. Panic", "8. Conditions")),
        (RULES.instability, rows(book, "The Instability table", "PART THREE")),
    ):
        names = {int(total.rstrip("+")): re.split(r" [(—]", name)[0] for total, name, _ in listed}
        assert {total: row.name for total, row in table.items()} == names


def test_criticals_and_critical_failures(shared):
    tables = shared("TABLES.md")
    listed = rows(tables, "## Physical", "## Mental", "|")
    assert len(listed) == 29
    for d66, name, conditions, limit, *rest in listed:
        ours = RULES.physical_criticals[int(d66)]
        assert (ours.name, ours.limit or "") == (name, limit)
        assert (", ".join(ours.conditions) or "none") == conditions.rstrip("*")
        assert ours.heals == ("".join(rest[1:]) or "until cleared")
    assert [d66 for d66, row in RULES.physical_criticals.items() if row.fatal] == D66[29:]

    listed = rows(tables, "## Mental", "## Critical failures", "|")
    assert len(listed) == 30
    for d66, name, condition, _, heals in listed:
        ours = RULES.mental_criticals[int(d66)]
        assert (ours.name, ours.conditions[0][0], ours.heals) == (name, condition, heals)

    listed = rows(tables, "## Critical failures", "## Calibres", "|")
    assert len(listed) == 11
    for total, *cells in listed:
        for table, cell in zip((RULES.ranged_failures, RULES.melee_failures), cells, strict=True):
            ours, (name, _, effect) = table[int(total)], cell.partition(": ")
            damage = re.match(r"(\d) damage", effect)
            assert (ours.name, ours.damage) == (name, damage and damage[1])
