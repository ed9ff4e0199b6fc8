"""Flux, and the figures of the thirty formulae (§19 to §21)."""

import pytest

from appliance.games.zero_engine.state.sheets import Effect, Injury
from appliance.games.zero_engine.tables.house_rules import book_rules
from tests.games.zero_engine.squad import Squad

FORMULAE = book_rules().formulae


def gathered(race="Ebon"):
    squad = Squad()
    squad.seat("Eb", race, (6, 6, 6, 6), skills={"ebb": 8}, formulae=tuple(FORMULAE))
    squad.seat("Al", stats=(6, 6, 6, 6), wounds=9, stress=2)
    squad.foe("Grunt")
    return squad


@pytest.fixture
def squad():
    return gathered()


def cast(squad, formula, sixes=3, **aim):
    squad.pick("Eb", formula=formula, **aim)
    squad.roll(sixes)


@pytest.mark.parametrize("name", FORMULAE)
def test_one_success_short_spends_the_flux_and_does_nothing_and_a_push_is_free(squad, name):
    formula = FORMULAE[name]
    before = (squad["Al"], squad["Grunt"])
    target = {"ally": "Al", "foe": "Grunt"}.get(formula.aim)
    cast(squad, name, formula.successes - 1, **({"target": target} if target else {}))
    assert f"{name} fails" in squad.said
    assert ((squad["Al"], squad["Grunt"]), squad.effects("Eb")) == (before, [])
    squad.push(sixes=1)
    assert "fails" not in squad.said
    assert len(squad.effects(target or "Eb")) == (formula.effect is not None)
    assert squad.flux("Eb") == 9 - formula.flux


@pytest.mark.parametrize(
    ("formula", "at_two", "at_three", "rider"),
    [
        ("Ebb Bolt", 2, 3, []),
        ("Hellfire", 4, 5, ["Prone"]),
        ("Heat Touch", 3, 4, ["On Fire"]),
        ("Flame Burst", 4, 5, ["On Fire"]),
        ("Push", 0, 0, []),
    ],
)
def test_damage_counts_all_the_successes(squad, formula, at_two, at_three, rider):
    cast(squad, formula, 2, target="Grunt")
    assert (squad["Grunt"].wounds, squad["Grunt"].items, squad["Grunt"].conditions) == (
        at_two,
        (),
        (),
    )
    squad.push(sixes=1)
    assert squad["Grunt"].wounds == at_three
    assert [*squad.effects("Grunt"), *squad.conditions("Grunt")] == rider
    assert ("9 m" in squad.said) == (formula == "Push")


def test_ebb_storm_hits_all_in_range_and_freeze_slows(squad):
    squad.foe("Thug")
    cast(squad, "Ebb Storm")
    assert [squad[who].wounds for who in ("Grunt", "Thug", "Al")] == [3, 3, 9]
    cast(squad, "Freeze", target="Al")
    assert (squad["Al"].wounds, squad.pick("Al", skill="stealth")) == (10, (4, 2))


@pytest.mark.parametrize(
    ("formula", "sixes", "healed", "injuries"),
    [("Mend", 1, 1, 1), ("Mend", 4, 2, 1), ("Restore", 2, 3, 1), ("Restore", 3, 4, 0)],
)
def test_healing(squad, formula, sixes, healed, injuries):
    squad.act("critical", who="Al", track="health")
    squad.throw([3], [1])
    cast(squad, formula, sixes, target="Al")
    assert (9 - squad["Al"].wounds, len(squad["Al"].all(Injury))) == (healed, injuries)


def test_calm_sheds_stress_and_lifts_resolve_from_zero(squad):
    squad.act("tracks", who="Al", resolve=0)
    squad.waive()
    cast(squad, "Calm", target="Al")
    assert (squad["Al"].stress, squad.resolve("Al")[0], squad.conditions("Al")) == (1, 1, set())


@pytest.mark.parametrize(
    ("formula", "aim", "roll", "dice", "lasts"),
    [
        ("Surge", {"boost": "agility"}, {"skill": "stealth"}, 2, "stretch"),
        ("Surge", {"boost": "agility"}, {"skill": "force"}, 0, "stretch"),
        ("Heightened State", {}, {"skill": "force"}, 1, "stretch"),
        ("Mind's Eye", {}, {"skill": "observation"}, 3, "stretch"),
        ("Danger Sense", {}, {"initiative": "mobility"}, 2, "shift"),
    ],
)
def test_dice_are_lent_for_as_long_as_the_formula_lasts(squad, formula, aim, roll, dice, lasts):
    cast(squad, formula, **aim)
    assert squad.pick("Eb", **roll) == (6 + dice, 0)
    squad.act("pass-time", unit=lasts)
    assert squad.pick("Eb", **roll) == (6, 0)


@pytest.mark.parametrize(
    ("formula", "kind", "stopped"),
    [
        ("Iron Flesh", "hit", 2),
        ("Ward", "hit", 1),
        ("Heightened State", "ebb", 1),
        ("Phase Shell", "hit", 3),
        ("Phase Shell", "ebb", 0),
    ],
)
def test_protection_stacks_with_worn_armour(squad, formula, kind, stopped):
    squad.act("get", who="Eb", thing="CAF Armor")
    cast(squad, formula)
    squad.act("damage", who="Eb", amount=6, ap=5, kind=kind)
    assert squad["Eb"].wounds == 6 - 1 - stopped


def test_ebb_shield_is_two_dice_against_one_attack(squad):
    cast(squad, "Ebb Shield")
    squad.act("damage", who="Eb", amount=3, ap=4)
    squad.throw([6, 6])
    squad.act("damage", who="Eb", amount=3)
    assert (squad["Eb"].wounds, squad.owed) == (1 + 3, [])


@pytest.mark.parametrize(
    ("names", "stress", "damage", "left"),
    [
        ("Empathic Pulse,Mind-Link,Compel,Surge,Calm,Remote View,Freeze", 1, 0, set()),
        ("Precognition,Mind's Eye", 1, 0, {"Stunned"}),
        ("Danger Sense", 2, 0, set()),
        ("Heightened State", 2, 0, {"Broken"}),
        ("Iron Flesh,Mend,Heat Touch", 0, 1, set()),
        ("Ebb Bolt,Ebb Shield,Grip", 1, 1, set()),
        ("Hellfire,Ebb Storm,Blink", 0, 2, set()),
        ("Flame Burst", 0, 0, {"Blinded", "Flash"}),
        ("Push", 0, 0, {"Prone"}),
        ("Levitate", 0, 0, set()),
    ],
)
def test_only_a_brain_waster_suffers_the_catastrophe(names, stress, damage, left):
    for name in names.split(","):
        for race, suffered in (("Brain Waster", (stress, damage, left)), ("Ebon", (0, 0, set()))):
            squad = gathered(race)
            cast(squad, name, sixes=0)
            squad.push(banes=1)
            troubles = {*squad.conditions("Eb"), *squad.effects("Eb")}
            assert (squad["Eb"].stress - 1, squad["Eb"].wounds, troubles) == suffered, name
            assert squad.owed == ["Panic check: Eb"]


def test_a_shift_rest_restores_all_the_flux_and_time_alone_none(squad):
    cast(squad, "Ebb Storm")
    squad.act("pass-time", unit="day")
    assert squad.flux("Eb") == 6
    squad.act("rest", length="shift")
    assert squad.flux("Eb") == 9


def test_a_formula_that_does_damage_is_an_attack_at_any_range(squad):
    squad.act("effect", who="Eb", dice=-2, on="attack")
    assert squad.pick("Eb", formula="Heat Touch", target="Grunt") == (12, 0)
    assert squad.pick("Eb", formula="Mend", target="Al") == (14, 0)


def test_phase_shell_does_not_stop_a_formula(squad):
    shell = Effect(name="Phase Shell", does=FORMULAE["Phase Shell"].effect)
    squad.foe("Grunt", items=(shell,))
    cast(squad, "Ebb Bolt", target="Grunt")
    assert squad["Grunt"].wounds == 3


@pytest.mark.parametrize("order", [(31, 42), (42, 31)])
def test_restore_cures_a_lethal_injury_first(squad, order):
    for d66 in order:
        squad.act("critical", who="Al", track="health")
        squad.throw([d66 // 10], [d66 % 10])
    cast(squad, "Restore", target="Al")
    assert [injury.name for injury in squad["Al"].all(Injury)] == ["Broken leg"]
