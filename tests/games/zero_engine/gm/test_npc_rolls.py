import pytest

from appliance.games.game import Refusal
from appliance.games.roles import GM, KIOSK, TRAY, WATCHER


def scoring(successes):
    return lambda outcome: outcome.facts["successes"] == successes


def test_a_hit_asks_the_operative_for_their_armour_dice(gm):
    assert gm["Rook"].worn == "CAF Armor"
    full = gm.health("Rook")
    attack = {"who": gm.add("Gang Grunt"), "target": gm["Rook"].id, "attack": "Knife"}
    outcome = gm.act_until(scoring(3), "gm/attack", **attack)

    assert len(outcome.rolled) == 5
    assert outcome.headline == "Gang Grunt: Knife → Rook, 3 successes, 4 damage"
    assert gm.ask().prompt == "Armour: Rook. Throw one die against 3 damage"
    gm.throw(6)
    assert gm.health("Rook") == full - 2


def test_no_success_is_a_miss(gm):
    outcome = gm.act_until(scoring(0), "gm/attack", who=gm.add("Manchine"))
    assert outcome.headline.endswith("a miss")
    assert not gm.state.owed


def test_the_gm_may_throw_real_dice(gm):
    outcome = gm.act("gm/attack", who=gm.add("Gang Grunt"), attack="Pistol", real=True)
    assert not outcome.rolled
    assert gm.ask().prompt == "Pistol → Rook: Gang Grunt. Throw 3 dice"
    assert gm.throw(6, 6).facts["damage"] == 3
    assert gm.ask().title == "Armour: Rook"


def test_conditions_and_a_modifier_change_the_pool_down_to_one_die(gm):
    who = gm.add("Gang Grunt")
    gm.act("gm/conditions", who=(who,), conditions=("Suppressed",))
    assert gm.form("gm/attack", who=who, modifier=1).preview == ("4 dice · Suppressed −2",)
    assert len(gm.act("gm/attack", who=who, modifier=-9).rolled) == 1


def test_a_crowd_of_npcs_never_buries_the_squad_among_the_targets(gm):
    last = gm.add("Civilian", count=12)
    who = gm.add("Manchine")
    target = gm.form("gm/attack", who=who).fields[0]
    assert [option.label for option in target.options] == ["Rook", "Vesper", "Another NPC"]
    gm.act_until(scoring(1), "gm/attack", who=who, target="npc", npc=last)
    assert gm.health("Civilian 12") == 0


def test_attacking_reveals_a_hidden_npc(gm):
    gm.act("gm/attack", who=gm.add("Carrien", secret=True))
    assert not gm["Carrien"].hidden


def test_a_fallen_npc_does_not_attack(gm):
    who = gm.add("Civilian")
    gm.act("damage", who=who, amount=4)
    with pytest.raises(Refusal, match="Civilian is down"):
        gm.act("gm/attack", who=who)


def test_a_secret_roll_stays_on_the_gms_pages_and_leaves_no_trace_for_the_players(gm):
    who, before = gm.add("Dark Finder"), gm.spotlight()
    outcome = gm.act("gm/npc-roll", who=who, skill="stealth", secret=True)
    assert outcome.secret
    assert len(outcome.headline.partition("(")[2].split()) == 8
    assert (outcome.rolled, gm.spotlight()) == ((), before)
    result = outcome.headline.partition(": ")[2]
    for path in ("gm/threats", f"gm/npc:{who}"):
        seen = [
            actor
            for actor in (TRAY, KIOSK, GM, WATCHER)
            if result in gm.page(path, actor).model_dump_json()
        ]
        assert seen == [GM]


def test_an_operatives_attack_carries_through_to_the_npcs_armour_and_health(gm):
    shot = {"who": gm["Rook"].id, "weapon": "FEN AR Assault Rifle"}
    gm.act("roll", target=gm.add("Gang Grunt"), **shot)
    gm.throw(6, 6)
    assert gm.health("Gang Grunt") == 1  # AP 1 leaves it no armour die.

    gm.act("roll", target=gm.add("Manchine"), **shot)
    gm.throw(6, 6)
    stops = [line for line in gm.spotlight().consequences if line.startswith("Armour stops")]
    assert gm.health("Manchine") == 14 - 4 + sum(int(line.split()[2]) for line in stops)


@pytest.mark.parametrize(("successes", "left"), [(0, ("Suppressed",)), (1, ())])
def test_passing_stamina_ends_suppressed(gm, successes, left):
    who = gm.add("Manchine")
    gm.act("gm/conditions", who=(who,), conditions=("Suppressed",))
    gm.act_until(scoring(successes), "gm/npc-roll", who=who, skill="stamina")
    assert gm["Manchine"].conditions == left


def test_an_ebb_bolt_does_1_damage_a_success_until_the_flux_is_spent(gm):
    who = gm.add("Ebb Operative (Ebon)")
    gm.act("gm/npc-edit", who=who, **{"attack-1-damage": 2})  # The first release stored this.
    for left in (3, 2, 1, 0):
        assert gm.act_until(scoring(2), "gm/attack", who=who).facts["damage"] == 2
        assert gm.state.npcs[who].flux == left
    assert "Pistol" in gm.act("gm/attack", who=who).headline
