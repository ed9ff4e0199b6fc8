"""Attacks, the Bullet Tax, running dry and Critical Failures (§5, §14, §15, §17, §18)."""

import pytest

from appliance.games.game import Refusal
from appliance.games.zero_engine.rules.attacks import fitted
from appliance.games.zero_engine.state.sheets import CarriedWeapon
from appliance.games.zero_engine.state.waiting_rolls import Attack
from appliance.games.zero_engine.tables.house_rules import book_rules

RIFLE, PISTOL, KNIFE = "FEN AR Assault Rifle", "FEN 401 Shiver Pistol", "MAC Knife"


@pytest.mark.parametrize(
    ("weapon", "aim", "damage", "ap", "tax"),
    [
        (RIFLE, {}, 4, 1, 6),
        (RIFLE, {"mode": "burst"}, 5, 1, 18),
        (RIFLE, {"mode": "auto"}, 6, 1, 48),
        (RIFLE, {"shots": "2"}, 4, 1, 12),
        (RIFLE, {"mode": "burst", "shots": "2"}, 5, 1, 18),
        (RIFLE, {"mode": "burst", "shots": "6"}, 5, 1, 36),
        (RIFLE, {"ammo": "ap"}, 4, 2, 20),
        (RIFLE, {"ammo": "he"}, 5, 1, 90),
        ("FEN 706 Power Reaper", {"mode": "auto", "ammo": "ap"}, 8, 4, 360),
        ("MILA Grenade Launcher", {}, 7, 1, 160),
        ("Frag Grenade", {}, 4, 0, 0),
        (KNIFE, {}, 3, 1, 0),
        (KNIFE, {"levers": ("Hard Hitter",)}, 4, 1, 0),
    ],
)
def test_damage_ap_and_tax_with_two_successes(squad, weapon, aim, damage, ap, tax):
    squad.seat("Al", kit=[weapon], specialties=("Hard Hitter",))
    squad.foe("Grunt")
    squad.pick("Al", weapon=weapon, target="Grunt", **aim)
    assert squad.roll(sixes=2).facts["ap"] == ap
    assert (squad["Grunt"].wounds, 500 - squad["Al"].credits) == (damage, tax)


def test_every_weapon_can_hit_and_only_guns_run_dry(squad):
    for name, weapon in book_rules().weapons.items():
        squad.seat(name, kit=[name])
        assert squad.pick(name, weapon=name) == (3 + weapon.gear, 0)
        squad.roll(sixes=1)
        assert squad.push(banes=1).facts["damage"] == weapon.damage + (weapon.calibre == "40mm")
        dry = [each.dry for each in squad[name].all(CarriedWeapon)]
        assert dry == ([] if weapon.type == "Grenade" else [weapon.calibre is not None])
        squad.act("dismiss", who=name)


@pytest.mark.parametrize(
    "aim", [{"mode": "burst"}, {"shots": "3"}, {"levers": ("Scope",)}, {"target": "Nobody known"}]
)
def test_what_a_weapon_cannot_do_is_refused(squad, aim):
    squad.seat("Al", kit=[PISTOL])
    with pytest.raises(Refusal, match="not one of the choices"):
        squad.pick("Al", weapon=PISTOL, **aim)


def test_a_push_replaces_the_hit(squad):
    squad.seat("Al", kit=[RIFLE])
    squad.foe("Grunt")
    squad.pick("Al", weapon=RIFLE, target="Grunt")
    squad.roll(sixes=1)
    squad.push(sixes=2)
    assert squad["Grunt"].wounds == 5


def test_a_dry_gun_is_no_use_until_a_rest(squad):
    squad.seat("Al", kit=[RIFLE])
    squad.pick("Al", weapon=RIFLE)
    squad.roll(sixes=1)
    squad.push(banes=1)
    squad.waive()
    squad.act("end-scene")
    with pytest.raises(Refusal, match="out of ammo"):
        squad.pick("Al", weapon=RIFLE)
    squad.act("rest", length="stretch")
    assert squad.pick("Al", weapon=RIFLE) == (3, 1)


def fumble(squad, weapon, total, race="Plain"):
    natural = book_rules().weapons[weapon].cost is None
    squad.seat("Al", race, (5, 5, 5, 5), [] if natural else [weapon])
    squad.pick("Al", weapon=weapon)
    squad.roll()
    squad.push(banes=1)
    assert squad.owed == ["Critical Failure: Al"]
    squad.throw([total // 2, total - total // 2])


@pytest.mark.parametrize("total", range(2, 13))
@pytest.mark.parametrize(
    ("weapon", "race", "damage"),
    [
        (RIFLE, "Plain", {9: 1, 11: 1, 12: 2}),
        ("Chainsaw", "Plain", {5: 1, 9: 1, 10: 2, 12: 4}),
        ("Unarmed", "Plain", {5: 1, 9: 1, 10: 2, 11: 2, 12: 2}),
        ("Stormer Claws", "Stormer 313-S Malice", {5: 1, 9: 1, 10: 2, 11: 2, 12: 3}),
    ],
)
def test_what_a_critical_failure_does_to_the_attacker(squad, weapon, race, damage, total):
    fumble(squad, weapon, total, race)
    assert squad["Al"].wounds == damage.get(total, 0)
    assert squad.owed == (["Physical critical: Al"] if total == 12 else [])


def test_a_rest_does_not_mend_a_broken_gun(squad):
    fumble(squad, RIFLE, 11)
    squad.act("rest", length="shift")
    with pytest.raises(Refusal, match="is broken"):
        squad.pick("Al", weapon=RIFLE)
    squad.act("item", who="Al", item=f"weapon/{RIFLE}", state=("equipped",))
    assert squad.pick("Al", weapon=RIFLE) == (5, 1)


def test_an_exploded_gun_is_gone(squad):
    fumble(squad, RIFLE, 12)
    assert squad["Al"].all(CarriedWeapon) == ()


@pytest.mark.parametrize(("total", "pools"), [(2, [4, 5]), (11, [3, 3])])
def test_lost_balance_costs_one_attack_and_a_damaged_blade_all(squad, total, pools):
    fumble(squad, KNIFE, total)
    for base in pools:
        assert squad.pick("Al", weapon=KNIFE) == (base, 1)
        squad.roll()


def test_a_grenade_that_backfires_costs_that_grenade_and_no_other(squad):
    squad.seat("Al", stats=(5, 5, 5, 5))
    squad.act("get", who="Al", thing="Frag Grenade", count=2)
    squad.pick("Al", weapon="Frag Grenade")
    squad.roll()
    squad.push(banes=1)
    squad.throw([6, 6])
    assert [each.count for each in squad["Al"].all(CarriedWeapon)] == [1]


def test_an_attack_is_fitted_to_what_the_weapon_can_do():
    rules, wild = book_rules(), Attack(weapon=KNIFE, mode="auto", ammo="he", shots=6)
    assert fitted(rules, rules.weapons[KNIFE], wild) == Attack(weapon=KNIFE)
    assert fitted(rules, rules.weapons[RIFLE], wild) == wild


def test_a_hit_carries_its_ap_through_to_the_targets_armour(squad):
    squad.seat("Al", kit=[RIFLE])
    squad.foe("Grunt", armour=2)
    for seed in range(12):
        squad.seed, before = seed * 10, squad["Grunt"].wounds
        squad.pick("Al", weapon=RIFLE, target="Grunt", ammo="ap")
        squad.roll(sixes=1)
        assert squad["Grunt"].wounds - before == 3
        squad.act("heal", who="Grunt", amount=3)
