import pytest

from appliance.games.free_fall.character import TABLES
from appliance.games.game import Refusal
from appliance.games.views import Light
from tests.support.group import Group


def program(name, kind, family, bonus):
    return {"name": name, "bound_to": "mind", "program": kind, "family": family, "bonus": bonus}


SPIKE = program("Spike", "spike", "Black Wyvern", 5)


@pytest.fixture
def group():
    return Group("free-fall")


def take(group, *ways):
    for way in ways:
        group.act("hurt", who="Ana")
        group.act(way, who="Ana")


@pytest.mark.parametrize("faces", [(11, 20), (11, 10, 20, 1, 2)])
def test_a_plain_throw_counts_any_pool_against_11(group, faces):
    assert group.throw(*faces).facts["successes"] == 2


def test_each_filled_slot_costs_a_die_down_to_2(group):
    group.seat("Ana", used={"temporary": 1})
    group.seat("Bo", used={"temporary": 2, "permanent": 2})
    group.act("action", who="Ana")
    assert group.throw(11, 10, 3, 17).facts == {"successes": 2, "success": True, "target": 11}
    group.act("action", who="Bo")
    assert group.ask.dice[0].count == 2


@pytest.mark.parametrize(
    ("distance", "tn", "hits"), [("optimal", 21, 2), ("outside", 21, 1), ("far", 26, 1)]
)
def test_only_a_natural_20_beats_two_dice_of_defence(group, distance, tn, hits):
    group.seat("Ana")
    group.seat("Bo")
    group.act("defend", who="Bo", dice=2)
    group.act("attack", who="Ana", target="Bo", dice=3, range=distance)
    facts = group.throw(20, 19, 12).facts
    assert (facts["target"], facts["successes"], group["Bo"].spent("physical")) == (tn, hits, hits)


def test_bullet_time_shares_one_pool_over_the_round(group):
    group.seat("Ana", used={"temporary": 3, "permanent": 1})
    group.act("mode", mode="16")
    group.act("defend", who="Ana", dice=1)
    with pytest.raises(Refusal, match="from 1 to 1, not 2"):
        group.act("action", who="Ana", dice=2)
    group.act("action", who="Ana")
    group.throw(5)
    with pytest.raises(Refusal, match="no dice left"):
        group.act("action", who="Ana")
    group.act("next-round")
    assert (group["Ana"].dice_left, group["Ana"].defence) == (2, 0)


@pytest.mark.parametrize(("mode", "pools"), [("4", [5, 2, 5]), ("2", [5, 5, 5]), ("1", [5, 5, 5])])
def test_the_slower_modes_refill_the_pool_by_themselves(group, mode, pools):
    group.seat("Ana")
    group.act("mode", mode=mode)
    offered = []
    for dice in (3, 2, 1):
        offered.append(group.form("action", who="Ana").fields[0].most)
        group.act("action", who="Ana", dice=dice)
        group.throw(*[2] * dice)
    assert offered == pools
    assert any("complication" in line for line in group.spotlight.consequences) == (mode == "2")


def test_a_natural_1_nulls_the_family_but_successes_stand(group):
    cousin, stranger = (
        program("Pwn", "pwn", "black wyvern", 0),
        program("Blast", "blast", "Moth", 0),
    )
    group.seat("Ana", gear=[SPIKE, cousin, stranger])
    group.act("hack", who="Ana", program="Spike", dice=3, difficulty="16")
    facts = group.throw(11, 10, 1).facts
    assert (facts["successes"], facts["target"], facts["burnt"]) == (1, 16, "Black Wyvern")

    def programs():
        return [option.label for option in group.form("hack", who="Ana").fields[0].options]

    group.act("rest")
    assert programs() == ["Blast", "Manual"]
    group.act("rest", downtime=True)
    assert programs() == ["Spike", "Pwn", "Blast", "Manual"]


def test_a_counter_raises_the_tn_of_hacks_alone(group):
    group.seat("Ana", gear=[SPIKE])
    group.seat("Bo", gear=[program("Wall", "counter", "Moth", 2)])
    group.act("defend", who="Bo", dice=2, counter=True)
    for action, tn in (("hack", 23), ("attack", 11)):
        group.act(action, who="Ana", target="Bo", dice=1)
        assert group.throw(2).facts["target"] == tn


@pytest.mark.parametrize(("price", "mind", "due"), [("point", 9, 0), ("harm", 10, 1)])
def test_a_manual_hack_must_be_pushed(group, price, mind, due):
    group.seat("Ana")
    group.act("hack", who="Ana", dice=1, price=price)
    assert group["Ana"].used == {}
    group.throw(1)
    ana = group["Ana"]
    assert (ana.left("mind"), ana.spent("psychic") + ana.slots_filled, ana.burnt) == (mind, due, ())


def test_a_push_buys_the_attempt_or_one_success(group):
    group.seat("Ana", mind=0)
    group.seat("Bo")
    group.act("attack", who="Ana", target="Bo", dice=2, more=True, push=True, attribute="body")
    assert group.throw(2, 3).facts["successes"] == 0
    with pytest.raises(Refusal, match="not one of the choices"):
        group.act("push", attribute="mind")
    pushed = group.act("push", attribute="ghost")
    assert (pushed.amends_roll, pushed.facts) == (True, {"successes": 1, "success": True})
    assert (group["Ana"].left("body"), group["Ana"].left("ghost")) == (9, 9)
    assert (group.spotlight.figure, group["Bo"].spent("physical")) == ("1", 1)


def test_binding_lowers_the_maximum_at_once(group):
    group.seat("Ana", body=12)
    group.act("gear", who="Ana", name="Plasteel", binding=3)
    assert (group["Ana"].left("body"), group["Ana"].most("body")) == (9, 9)
    take(group, "shield", "shield")
    ana = group["Ana"]
    assert (ana.left("body"), ana.most("body"), ana.slots_filled, ana.pool) == (7, 9, 0, 5)
    group.act("rest")
    group.act("equip", who="Ana", item="Plasteel")
    assert (group["Ana"].left("body"), group["Ana"].most("body")) == (9, 12)
    assert "would bind 13" in group.form("gear", who="Ana", name="Tank", binding=13).problem


def test_changing_gear_costs_a_die_in_bullet_time_and_implants_stay(group):
    group.seat("Ana", gear=[{"name": "Coat"}, {"name": "Arm", "fused": True}])
    group.act("mode", mode="16")
    group.act("equip", who="Ana", item="Coat")
    assert group["Ana"].dice_left == 4
    with pytest.raises(Refusal, match="surgeon"):
        group.act("equip", who="Ana", item="Arm")


def test_the_cascade_runs_from_slots_through_scars_and_gear_to_inactive(group):
    group.seat("Ana", body=1, gear=[{"name": "Coat"}, {"name": "Deck", "bound_to": "mind"}])
    take(group, "flesh", "flesh")
    assert group.light is Light.OFF
    take(group, "flesh")
    assert (group.light, group.spotlight.alarm.heading) == (Light.BAD, "Third harm slot")
    take(group, "flesh", "flesh", "flesh")
    assert (group["Ana"].used, group["Ana"].pool) == ({"temporary": 3, "permanent": 3}, 2)

    group.act("hurt", who="Ana", levels=2)
    assert group.buttons[:2] == ["Break gear", "Go Inactive"]
    for closed in ("flesh", "shield"):
        with pytest.raises(Refusal):
            group.act(closed, who="Ana")
    group.act("break", who="Ana")
    assert (group["Ana"].most("body"), group.buttons[0]) == (0, "Go Inactive")
    group.act("succumb", who="Ana")
    assert group.spotlight.alarm.heading == "Inactive"


def test_rest_heals_temporary_harm_but_no_scar(group):
    group.seat("Ana", used={"temporary": 3, "permanent": 1, "ghost": 4})
    group.act("rest")
    assert group["Ana"].used == {"permanent": 1}


@pytest.mark.parametrize(
    ("surprised", "declaring"), [(False, "Guard, Ana, Bo"), (True, "Ana, Bo, Guard")]
)
def test_the_last_to_declare_acts_first(group, surprised, declaring):
    group.seat("Bo", gear=[{"name": "Wired", "reflex": True}])
    group.seat("Ana")
    group.seat("Guard", npc=True)
    group.act("mode", mode="16", surprised=surprised)
    assert f"Declare in order: {declaring}" in group.spotlight.consequences
    assert group.order == declaring.split(", ")[::-1]
    group.act("next-round")
    assert group.order == ["Bo", "Ana", "Guard"]


@pytest.mark.parametrize(("highest", "first"), [(15, "Ana"), (14, "Guard")])
def test_a_clash_goes_to_the_highest_die_and_the_player_wins_ties(group, highest, first):
    group.seat("Ana")
    group.seat("Guard", npc=True)
    group.act("clash", who="Guard", target="Ana", dice=3, their_dice=2, real_dice=True)
    group.throw(15, 14, 13)
    assert group.throw(highest, 4).facts["first"] == first
    assert (group["Ana"].dice_left, group["Guard"].dice_left) == (3, 2)


def test_the_books_target_numbers():
    assert [step.value for step in TABLES.difficulties] == [11, 16, 21]


def test_a_hack_with_no_natural_1_nulls_nothing(group):
    group.seat("Ana", gear=[SPIKE])
    group.act("hack", who="Ana", dice=2)
    group.throw(2, 20)
    assert group["Ana"].burnt == ()


@pytest.mark.parametrize(("inactive", "due"), [(False, {"psychic": 2}), (True, {})])
def test_an_attack_deals_its_type_of_harm_but_none_to_the_inactive(group, inactive, due):
    group.seat("Ana")
    group.seat("Bo", inactive=inactive)
    group.act("attack", who="Ana", target="Bo", dice=1, more=True, harm="psychic")
    group.throw(11)
    group.act("push")
    assert group["Bo"].used == due


def test_broken_reflex_gear_and_the_inactive_have_no_place_in_declaring(group):
    group.seat("Bo", gear=[{"name": "Wired", "reflex": True, "broken": True}])
    group.seat("Ana")
    group.seat("Cy", inactive=True)
    group.act("mode", mode="16")
    assert group.order == ["Ana", "Bo"]


def test_a_player_can_push_in_a_clash_with_an_npc(group):
    group.seat("Ana")
    group.seat("Guard", npc=True)
    group.act("clash", who="Ana", target="Guard", dice=1)
    group.throw(2)
    assert group.act("push").facts["successes"] == 1


def hack(group, kind, *faces, **aim):
    group.seat("Ana", gear=[program("Worm", kind, "Moth", 0)])
    group.seat("Bo", gear=[{"name": "Coat"}, {"name": "Gun"}, {"name": "Rifle"}])
    group.act("hack", who="Ana", target="Bo", dice=len(faces), **aim)
    group.throw(*faces)


def working(group):
    return [item.name for item in group["Bo"].gear if item.works]


@pytest.mark.parametrize(("kind", "tag"), [("spike", "Gun spiked"), ("pwn", "Gun pwned by Ana")])
def test_a_spike_or_a_pwn_takes_gear_away_until_rest(group, kind, tag):
    hack(group, kind, 15, gear="Gun")
    group.act("next-round")
    assert (working(group), group["Bo"].tags()) == (["Coat", "Rifle"], (tag,))
    group.act("rest")
    assert len(working(group)) == 3


def test_a_blast_lasts_a_turn_for_each_success(group):
    hack(group, "blast", 15, 15, 2, blasted=("Gun", "Rifle"))
    group.act("next-round")
    assert working(group) == ["Coat"]
    group.act("next-round")
    assert len(working(group)) == 3


def test_a_failed_hack_works_once_it_is_pushed(group):
    hack(group, "spike", 2, gear="Coat")
    assert len(working(group)) == 3
    group.act("push")
    assert working(group) == ["Gun", "Rifle"]


def test_no_harm_waits_for_a_revived_character(group):
    group.seat("Ana")
    group.act("hurt", who="Ana", levels=2)
    group.act("correct", who="Ana", inactive=True)
    group.act("correct", who="Ana", inactive=False)
    assert group["Ana"].harm_due is None


def test_lowering_a_mistyped_binding_gives_back_only_its_points(group):
    group.seat("Ana")
    group.act("gear", who="Ana", name="Coat", binding=7)
    take(group, "shield")
    group.act("gear", who="Ana", item="Coat", binding=2)
    assert (group["Ana"].left("body"), group["Ana"].most("body")) == (7, 8)


def test_a_clash_names_the_winners_die_first(group):
    group.seat("Ana")
    group.seat("Bo")
    group.act("clash", who="Ana", target="Bo", dice=1, their_dice=1)
    group.throw(3)
    assert group.throw(17).headline == "Bo acts first: highest die 17 against 3"
