"""First aid for a patient, and handing over kit and credits."""

import pytest

from appliance.games.game import Refusal
from appliance.games.zero_engine.state import events as e
from appliance.games.zero_engine.state.sheets import CarriedWeapon, Injury, Stock

SMG, KIT, BANDAGE = "CAF SMG", "BOOPA Medical Kit", "Bandage Pack"


@pytest.fixture
def pair(squad):
    squad.seat("Al", kit=[BANDAGE, SMG, "CAF Armor"])
    squad.seat("Bo", wounds=4, conditions=("Bleeding",))
    return squad


def first_aid(squad, sixes, patient="Bo"):
    squad.act("first-aid", who="Al", patient=patient)
    return squad.roll(sixes)


def test_each_success_heals_the_patient_and_bleeding_stops(pair):
    outcome = first_aid(pair, sixes=2)
    assert (pair.health("Bo"), pair.conditions("Bo")) == ((4, 6), set())
    assert (outcome.facts["patient"], outcome.facts["healed"]) == ("Bo", 2)
    assert "Bo: +2 Health" in pair.said


def test_a_failure_does_nothing_and_a_push_heals_once(pair):
    first_aid(pair, sixes=0)
    assert (pair.health("Bo"), pair.conditions("Bo")) == ((2, 6), {"Bleeding"})
    first_aid(pair, sixes=1)
    pair.push(sixes=1)
    assert pair.health("Bo") == (4, 6)


def test_more_first_aid_in_a_scene_only_raises_health_from_0(pair):
    first_aid(pair, sixes=1)
    first_aid(pair, sixes=3)
    assert pair.health("Bo") == (3, 6)
    pair.act("damage", who="Bo", amount=9, kind="direct")
    pair.waive()
    first_aid(pair, sixes=3)
    assert (pair.health("Bo"), pair.conditions("Bo")) == ((1, 6), set())
    pair.act("end-scene")
    first_aid(pair, sixes=3)
    assert pair.health("Bo") == (4, 6)


def test_a_field_surgeon_with_a_kit_stops_the_most_urgent_lethal_injury(squad):
    squad.seat("Al", kit=[KIT], specialties=("Field Surgeon",))
    squad.seat("Bo")
    for tens, units in ((4, 2), (5, 1)):
        squad.act("critical", who="Bo", track="health")
        squad.throw([tens], [units])
    squad.act("round")
    squad.act("first-aid", who="Al", patient="Bo")
    assert squad.pool == (5, 0)
    squad.roll(sixes=1)
    lethal = [injury.name for injury in squad["Bo"].all(Injury) if injury.limit]
    assert (lethal, squad.state.calls) == (["Bleeding gut"], ())


def test_first_aid_ends_harsh_recoil(squad):
    squad.seat("Al", kit=[SMG], stress=1)
    squad.pick("Al", weapon=SMG)
    squad.roll(banes=1)
    squad.push()
    squad.throw([4, 5])
    assert "Harsh recoil" in squad.effects("Al")
    first_aid(squad, sixes=1, patient="Al")
    assert "Harsh recoil" not in squad.effects("Al")


def test_a_paper_patient_is_told_the_figure(squad):
    squad.seat("Al")
    squad.seat("Bo", race=None, conditions=("Bleeding",))
    first_aid(squad, sixes=2)
    assert "Bo: up to 2 Health, on their own sheet" in squad.said
    assert squad.conditions("Bo") == set()


def test_a_bandage_is_used_on_a_friend_and_never_wasted(pair):
    with pytest.raises(Refusal, match="Al is not Bleeding"):
        pair.act("use", who="Al", item=f"stock/{BANDAGE}")
    pair.act("remedy", who="Al", patient="Bo", remedy=BANDAGE)
    assert "Al uses Bandage Pack on Bo" in pair.said
    assert (pair.conditions("Bo"), pair["Al"].one(Stock, BANDAGE)) == (set(), None)
    with pytest.raises(Refusal, match="would not help Bo"):
        pair.act("remedy", who="Al", patient="Bo", remedy=BANDAGE)


def test_a_remedy_that_neither_carries_is_billed_to_the_helper_once(pair):
    _, dose, _ = pair.page("first-aid:Al").sections[0].rows[0].buttons
    assert dose.label == "KickStart 25c"
    pair.act(dose.action, **dose.entries)
    with pytest.raises(Refusal, match="changed meanwhile"):
        pair.act(dose.action, **dose.entries)
    assert (pair["Al"].credits, pair["Bo"].credits, pair.health("Bo")) == (475, 500, (4, 6))


def test_credits_change_hands_but_never_on_credit(pair):
    pair.act("give-credits", who="Al", to="Bo", amount=120)
    assert (pair["Al"].credits, pair["Bo"].credits) == (380, 620)
    assert [pair[who].ledger[-1].note for who in ("Al", "Bo")] == ["To Bo", "From Al"]
    with pytest.raises(Refusal, match="from 1 to 380"):
        pair.act("give-credits", who="Al", to="Bo", amount=381)
    with pytest.raises(Refusal, match="not one of the choices"):
        pair.act("give-credits", who="Al", to="Al", amount=1)


def test_armour_that_is_handed_over_changes_wearer(pair):
    pair.act("give-kit", who="Al", item="armour/CAF Armor", to="Bo")
    assert (pair["Al"].worn, pair["Bo"].worn) == (None, "CAF Armor")


def test_a_dry_gun_stays_dry_and_is_swapped_for_a_loaded_one(pair):
    dry = pair["Al"].one(CarriedWeapon, SMG).replace(dry=True)
    pair.state = pair.game.apply(pair.state, e.Put(who="Al", item=dry))
    pair.act("give-kit", who="Al", item=dry.key, to="Bo")
    assert [pair[who].one(CarriedWeapon, SMG) for who in ("Al", "Bo")] == [None, dry]

    pair.act("get", who="Al", thing=SMG)
    pair.act("give-kit", who="Al", item=dry.key, to="Bo")
    assert [pair[who].one(CarriedWeapon, SMG).dry for who in ("Al", "Bo")] == [True, False]

    pair.act("get", who="Bo", thing=SMG)
    with pytest.raises(Refusal, match="cannot stack"):
        pair.act("give-kit", who="Al", item=dry.key, to="Bo")


def test_the_dead_give_but_take_nothing(pair):
    pair.act("die", who="Al")
    pair.act("give-kit", who="Al", item=f"weapon/{SMG}", to="Bo")
    with pytest.raises(Refusal, match="nobody else"):
        pair.act("give-kit", who="Bo", item=f"weapon/{SMG}", to="Al")
    with pytest.raises(Refusal, match="Al is dead"):
        pair.act("first-aid", who="Bo", patient="Al")
