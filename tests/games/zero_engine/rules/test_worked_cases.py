"""The ZERO ENGINE's prose cases of `cases.json`, in its order."""

import pytest

from appliance.games.game import Refusal
from appliance.games.kit.digital_dice import Roller
from appliance.games.zero_engine.gm.npc_generator import from_group
from appliance.games.zero_engine.gm.table_schema import GM_TABLES
from appliance.games.zero_engine.rules import turn_order
from appliance.games.zero_engine.rules.dice import Pool
from appliance.games.zero_engine.state.sheets import Injury

BROWBEATER, RIFLE = "GA 9442 Browbeater", "FEN AR Assault Rifle"


def test_a_scoped_burst_of_ap_rounds_at_extreme_range(squad):
    squad.seat("Al", skills={"marksmanship": 2}, stress=2, kit=[BROWBEATER])
    aim = {"mode": "burst", "ammo": "ap", "range": "extreme", "levers": ("Scope",)}
    assert squad.pick("Al", weapon=BROWBEATER, **aim) == (9, 2)
    assert [*squad.terms] == [
        "AGI",
        "Marksmanship",
        "Gear",
        "Burst",
        "AP rounds",
        "Extreme",
        "Scope",
    ]
    assert [*squad.terms.values()] == [3, 2, 2, 1, 1, -2, 2]
    facts = squad.roll(sixes=3).facts
    assert (facts["damage"], facts["ap"], facts["bullet_tax"]) == (7, 4, 72)
    assert squad["Al"].credits == 500 - 72


def test_the_floor_of_one_die_leaves_nothing_to_show_off_with(squad):
    squad.seat("Al", stats=(3, 3, 2, 3), stress=3, conditions=("Concussed", "Shaken"))
    assert squad.pick("Al", skill="observation") == (1, 3)
    assert (squad.terms["Concussed"], squad.terms["Shaken"]) == (-2, -1)
    assert "Show off" not in squad.buttons
    with pytest.raises(Refusal, match="no die left"):
        squad.act("show-off")


def test_an_undosed_frother_shows_off_into_fame(squad):
    squad.seat("Mo", "Frother", (4, 2, 2, 2), ["SLA Blade"], skills={"melee": 2}, showing_off=18)
    squad.pick("Mo", weapon="SLA Blade")
    assert [squad.tap("Show off").sound for _ in range(2)] == ["fanfare:1", "fanfare:2"]
    assert squad.pool == (5, 0)
    squad.roll()
    assert squad["Mo"].showing_off == 20
    assert "GM: Mo is famous" in squad.said


def test_a_failed_save_and_a_save_with_no_dice(squad):
    squad.seat("Al", strain=2, stress=3, conditions=("Shaken", "Blinded"))
    assert squad.pick("Al", save="resolve") == (3, 0)
    squad.throw([1, 3, 5])
    assert (squad["Al"].stress, squad.again) == (4, None)

    squad.seat("Bo", wounds=4, conditions=("Gut Wound",))
    squad.pick("Bo", save="health")
    assert (squad["Bo"].stress, squad.state.calls) == (1, ())


def test_ap_takes_armour_dice_and_auto_armor_comes_first(squad):
    squad.seat("Al", stats=(4, 3, 3, 3), kit=["HARD Armor"])
    squad.act("damage", who="Al", amount=6, ap=1)
    assert [dice.count for dice in squad.ask.dice] == [3]
    squad.throw([6, 2, 1])
    assert squad.health("Al") == (4, 7)


def test_a_hit_through_the_armour_breaks_and_punctures_a_lung(squad):
    squad.seat("Al", wounds=2, kit=["CAF Armor"])
    squad.act("damage", who="Al", amount=5, ap=3)
    assert (squad.health("Al"), squad.owed) == ((0, 6), ["Physical critical: Al"])
    squad.throw([4], [1])
    assert squad["Al"].one(Injury, "Punctured lung").limit == "1 shift"
    assert squad.conditions("Al") == {"Broken", "Bleeding", "Suppressed"}


def test_initiative_of_an_operative_and_a_grunt(squad):
    figures = {"skills": {"mobility": 2}, "stress": 5, "specialties": ("Fast Reflexes",)}
    squad.seat(
        "Al", stats=(3, 4, 3, 3), kit=["Heavy Thresher Suit"], conditions=("Shaken",), **figures
    )
    squad.act("fight")
    assert squad.pool == (5, 0)
    assert squad.roll(sixes=2).facts["initiative"] == 9

    squad.foe("Grunt", attributes={"agility": 2}, threat=1)
    scores = set()
    for _ in range(12):
        thrown = [face.value for face in squad.act("join-fight", who="Grunt").rolled]
        assert (len(thrown), squad.state.fight.order[1].score) == (6, thrown.count(6))
        scores.add(thrown.count(6))
    assert 1 in scores


def test_the_bullet_tax_is_charged_once_and_runs_into_debt(squad):
    squad.seat("Al", credits=30, kit=[RIFLE])
    squad.pick("Al", weapon=RIFLE, mode="auto")
    assert squad.roll().facts["bullet_tax"] == 48
    squad.push()
    assert (squad["Al"].credits, squad["Al"].debt) == (0, 18)
    assert [line.note for line in squad["Al"].ledger] == [f"8 rounds, {RIFLE}"]


def test_bozerker_and_its_withdrawal(squad):
    squad.seat("Al", "Human", (3, 3, 3, 2), skills={"melee": 2}, wounds=2)
    squad.act("drug", who="Al", drug="Bozerker")
    assert (squad.health("Al"), squad.resolve("Al")) == ((7, 9), (2, 2))
    assert squad.pick("Al", skill="melee") == (8, 0)
    assert (squad.world.panic_reduction(squad["Al"]), squad["Al"].credits) == (3, 280)
    squad.act("end-scene")
    assert (squad.health("Al"), squad.resolve("Al")) == ((2, 4), (2, 2))
    assert squad.pick("Al", skill="melee") == (5, 0)


def test_kickstart_heals_no_further_than_the_maximum(squad):
    squad.seat("Brick", "Stormer 313-S Malice", (5, 3, 2, 2), specialties=("True Grit",), wounds=1)
    assert squad.health("Brick") == (10, 11)
    squad.act("drug", who="Brick", drug="KickStart")
    assert (squad.health("Brick"), squad["Brick"].credits) == ((11, 11), 475)


def test_hellfire_twice_empties_the_flux(squad):
    squad.seat("Eb", "Ebon", (2, 2, 3, 4), skills={"ebb": 3}, formulae=("Hellfire",))
    squad.foe("Grunt")
    assert squad.pick("Eb", formula="Hellfire", target="Grunt") == (7, 0)
    squad.roll(sixes=1)
    assert (squad.flux("Eb"), squad["Grunt"].wounds) == (2, 0)
    assert squad.pick("Eb", formula="Hellfire", target="Grunt") == (7, 0)
    squad.roll(sixes=3)
    assert (squad.flux("Eb"), squad["Grunt"].wounds, squad.effects("Grunt")) == (0, 5, ["Prone"])
    with pytest.raises(Refusal, match="takes 2 Flux"):
        squad.pick("Eb", formula="Hellfire")
    squad.act("rest", length="stretch")
    assert squad.flux("Eb") == 1


def test_a_brain_waster_pushes_ebb_bolt_into_a_catastrophe(squad):
    squad.seat("Cy", "Brain Waster", skills={"ebb": 2}, stress=1, formulae=("Ebb Bolt",))
    squad.pick("Cy", formula="Ebb Bolt")
    squad.roll()
    facts = squad.push(banes=1).facts
    assert (facts["panic_check"], facts["catastrophe"]) == (True, True)
    assert (facts["critical_failure"], facts["out_of_ammo"]) == (False, False)
    # Stress 2 from the push; Ebb Bolt's catastrophe is 1 more, and 1 damage.
    assert (squad["Cy"].stress, squad["Cy"].wounds, squad.flux("Cy")) == (2 + 1, 1, 2)
    assert squad.owed == ["Panic check: Cy"]


def test_a_vevaphon_shifts_to_brute_with_a_pain_spike(squad):
    squad.seat("Putty", "Stormer Vevaphon", (3, 3, 2, 2), instability=6)
    assert squad.health("Putty") == (8, 8)
    squad.act("morph", who="Putty", form="Brute")
    assert squad.throw([5]).facts["instability"] == {"die": 5, "total": 12, "result": "Pain Spike"}
    assert (squad["Putty"].instability, squad["Putty"].stress) == (7, 1)
    assert squad.health("Putty") == (10, 10)
    assert [squad.pick("Putty", skill=skill) for skill in ("force", "melee")] == [(4, 1)] * 2


def test_the_inquisitive_push_twice_unless_a_bane_ends_it(squad):
    for who in ("Al", "Bo"):
        squad.seat(who, specialties=("Inquisitive",))
    squad.pick("Al", skill="crafting")
    squad.roll()
    squad.push()
    squad.push()
    assert (squad["Al"].stress, Pool.of(squad.state.roll.faces).stress, squad.again) == (2, 2, None)

    squad.pick("Bo", skill="crafting")
    squad.roll()
    squad.push(banes=1)
    assert (squad["Bo"].stress, squad.owed, squad.again) == (1, ["Panic check: Bo"], None)


def test_a_carrion_generated_at_level_seven(squad):
    ratings = {"strength": (3, 3), "agility": (2, 2), "wits": (1, 1), "empathy": (1, 1)}
    carrion = GM_TABLES.groups["Carrion"]
    just_so = {"attributes": ratings, "health": (5, 5), "armour": (1, 1), "damage": (2, 2)}
    npc = from_group("1", type(carrion)(**dict(carrion) | just_so), 7, Roller(0), ())
    assert [npc.attributes[each] for each in ("strength", "agility", "wits")] == [5, 5, 3]
    assert (npc.most_health, npc.armour, npc.attacks[0].damage) == (8, 2, 3)
    assert turn_order.npc_initiative_dice(squad.world, npc) == 12
