"""Buying, carrying and using things (§16, §17, §23)."""

import pytest

from appliance.games.game import Refusal
from appliance.games.zero_engine.rules import inventory

GRENADE, KNIFE, SUIT = "Frag Grenade", "MAC Knife", "Scout Armor"


def count(squad, name, who="Al"):
    held = inventory.carried(squad[who], name)
    return held.count if held else 0


def test_each_suit_that_is_paid_for_arrives_and_the_worn_one_stays_on(squad):
    squad.seat("Al", credits=5000, kit=["Downtown Jacket"])
    for number in (1, 2):
        squad.act("get", who="Al", thing=SUIT, count=number)
    assert (count(squad, SUIT), squad["Al"].credits) == (3, 5000 - 3 * 700)
    assert squad["Al"].worn == "Downtown Jacket"


def test_a_suit_is_worn_until_the_last_one_goes(squad):
    squad.seat("Al")
    squad.act("get", who="Al", thing=SUIT, count=2)
    for left, worn in ((1, SUIT), (0, None)):
        squad.act("item", who="Al", item=f"armour/{SUIT}", count=left)
        assert (count(squad, SUIT), squad["Al"].worn) == (left, worn)


def test_a_new_weapon_replaces_one_broken_one_and_no_more(squad):
    squad.seat("Al", kit=[KNIFE])
    squad.act("item", who="Al", item=f"weapon/{KNIFE}", count=3, state=("broken",))
    assert f"Al's broken {KNIFE} is replaced" in squad.form("get", who="Al", thing=KNIFE).preview
    squad.act("get", who="Al", thing=KNIFE)
    assert (count(squad, KNIFE), inventory.carried(squad["Al"], KNIFE).broken) == (3, False)


@pytest.mark.parametrize("had", [1, 2])
def test_giving_a_grenade_roll_away_keeps_what_was_bought_since(squad, had):
    squad.seat("Al")
    squad.seat("Bo", kit=[GRENADE])
    squad.act("get", who="Al", thing=GRENADE, count=had)
    squad.pick("Al", weapon=GRENADE)
    squad.roll()
    assert count(squad, GRENADE) == had - 1
    squad.act("get", who="Al", thing=GRENADE, count=3)
    squad.act("roll", who="Bo", weapon=GRENADE, of=squad.state.roll.id)
    assert (count(squad, GRENADE), count(squad, GRENADE, "Bo")) == (had + 3, 0)


def test_a_stack_is_used_one_at_a_time(squad):
    squad.seat("Al")
    squad.act("get", who="Al", thing="Stim Patch", count=2)
    for left in (1, 0):
        squad.act("use", who="Al", item="stock/Stim Patch")
        assert count(squad, "Stim Patch") == left


def test_a_full_kit_takes_more_of_what_it_has_and_nothing_new(squad):
    squad.seat("Al", kit=[f"Thing {number}" for number in range(inventory.MOST_CARRIED)])
    squad.act("get", who="Al", name="Thing 1")
    assert count(squad, "Thing 1") == 2
    with pytest.raises(Refusal, match="more than 120 things"):
        squad.act("get", who="Al", thing=KNIFE)


def test_a_healing_drug_leaves_a_paper_sheets_health_to_the_player(squad):
    squad.seat("Pat", race=None, wounds=2)
    squad.act("drug", who="Pat", drug="KickStart")
    assert squad["Pat"].wounds == 2
