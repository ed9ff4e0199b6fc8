"""On an NPC's turn a throw is its attack, a mob attacks as one, and no hit lands on nobody."""

from collections import Counter
from itertools import product
from math import prod

import icepool
import pytest

from appliance.games.game import Query, Refusal
from appliance.games.zero_engine.rules import mobs
from appliance.games.zero_engine.state.events import Put
from tests.games.zero_engine.squad import faces

SMG = "CAF SMG"
PISTOL = {"name": "Pistol", "dice": 3, "damage": 2, "skill": "marksmanship"}
KNIFE = {"name": "Knife", "dice": 5, "damage": 2}
MOB = ("Grunt", "Grunt 2", "Grunt 3", "Grunt 4")


def brawl(squad, *foes):
    """The foes go first, and then Al and Bo, who have 24 Health and no armour."""
    for name in ("Al", "Bo"):
        squad.seat(name, stats=(12, 12, 3, 3), kit=[SMG])
    for name in foes:
        squad.foe(name, health=3, attacks=[PISTOL, KNIFE])
    squad.fight(*foes, "Al", "Bo")


def labels(query):
    assert isinstance(query, Query)
    return [choice.label for choice in query.choices]


def throw(squad, *answers, base, stress=()):
    """Throw for the next roll, and tap these answers."""
    ask, thrown = squad.asks[-1], faces(base, stress)
    result = squad.answer(ask, thrown)
    for label in answers:
        (key,) = (choice.key for choice in result.choices if choice.label == label)
        result = squad.answer(ask, thrown, choice=key)
    return result


def pass_to_the_foes(squad):
    for _ in ("Al", "Bo"):
        squad.act("next-turn")
    squad.act("next-turn")


def test_a_throw_begins_an_npcs_turn_and_asks_only_once_for_its_target(squad):
    brawl(squad, "Thug")
    assert squad.ask.prompt == "Thug: Pistol. Throw 3 base dice"
    assert labels(throw(squad, base=[6, 6, 2]))[:2] == ["At Al", "At Bo"]
    outcome = throw(squad, "At Bo", base=[6, 6, 2])
    assert (outcome.who, squad["Bo"].wounds, squad.state.fight.turn) == ("Thug", 3, "Thug")
    assert squad.again is None
    pass_to_the_foes(squad)
    assert throw(squad, base=[6, 2, 2]).headline == "Thug: Pistol → Bo, 1 success, 2 damage"


def test_an_npc_keeps_the_weapon_that_its_form_chose(squad):
    brawl(squad, "Thug")
    squad.act("gm/attack", who="Thug", target="Bo", attack="Knife")
    pass_to_the_foes(squad)
    assert squad.ask.prompt == "Thug: Knife → Bo. Throw 5 base dice"


@pytest.mark.parametrize("thrown", [{"base": [2] * 4}, {"base": [2, 2], "stress": [2]}])
def test_another_pool_is_asked_about_and_unanswered_is_nobodys(squad, thrown):
    brawl(squad, "Thug")
    query = throw(squad, **thrown)
    assert (labels(query)[0], query.unanswered) == ("As thrown", "someone-else")
    assert throw(squad, "Someone else", **thrown).who == ""
    assert squad.state.fight.turn is None
    assert throw(squad, "As thrown", "At Al", **thrown).who == "Thug"


def test_an_operatives_pool_or_own_dice_are_not_given_to_the_npc(squad):
    brawl(squad, "Thug")
    squad.act("place", who="Thug", score=0)
    squad.act("place", who="Bo", out=True)
    squad.act("target", target="Thug")
    dice = [2] * squad.pool[0]
    squad.roll()
    assert throw(squad, "It is Al's", base=dice).who == "Al"
    assert squad.throw([2, 2, 2], owner="Bo").who == "Bo"


def test_a_broken_target_is_left_alone_unless_it_is_tapped(squad):
    brawl(squad, "Thug")
    throw(squad, "At Al", base=[2, 2, 2])
    squad.act("damage", who="Al", amount=24, kind="direct")
    squad.waive()
    pass_to_the_foes(squad)
    assert "At Al" not in labels(throw(squad, base=[2, 2, 2]))
    squad.act("target", target="Al")
    assert throw(squad, base=[2, 2, 2]).headline == "Thug: Pistol → Al, a miss"


def test_an_exposed_target_gives_a_die_whenever_it_is_named(squad):
    exposed = {"kind": "effect", "name": "Exposed", "does": {"foes_dice": {"attack": 1}}}
    brawl(squad, "Thug")
    squad.state = squad.game.apply(squad.state, Put(who="Al", item=exposed))
    throw(squad, "At Al", base=[2, 2, 2])
    assert "The tray rolls the target's extra dice" in squad.said
    pass_to_the_foes(squad)
    assert squad.pool == (4, 0)


def test_a_fleeing_npc_does_not_attack(squad):
    brawl(squad, "Thug")
    squad.act("gm/bearing", who="Thug", stance="Fleeing")
    assert throw(squad, base=[6, 6, 6]).who == ""


def test_a_mob_shares_one_initiative(squad):
    squad.act("gm/npc-add", archetype="Gang Grunt", count=3)
    squad.act("gm/group", count=4)
    squad.act("fight")
    places = Counter((each.score, each.tie_break) for each in squad.state.fight.order)
    assert sorted(places.values()) == [3, 4]


def test_a_mob_attacks_in_one_throw_and_each_member_has_its_turn(squad):
    brawl(squad, *MOB)
    squad.act("gm/conditions", who=("Grunt 2",), conditions=("Stunned",))
    squad.act("gm/conditions", who=("Grunt 3",), conditions=("Bleeding",))
    assert squad.ask.prompt == "Grunt ×4: Pistol. Throw 10 base dice"
    outcome = throw(squad, "Spread out", base=[6] * 10)
    assert outcome.facts["mob"] == {"members": 4, "hits": [4, 2, 4, 4]}
    assert (squad["Al"].wounds, squad["Bo"].wounds) == (8, 6)
    assert (squad.conditions("Grunt 2"), squad["Grunt 3"].wounds) == (set(), 1)
    assert squad.act("next-turn").who == "Al"


def test_armour_counts_against_each_hit_of_a_mob(squad):
    brawl(squad, *MOB)
    squad.seat("Cy", kit=["CAF Armor"])
    squad.act("target", target="Cy")
    throw(squad, base=[6] * 12)
    assert [(due.dice, due.damage) for due in squad.state.owed] == [(2, 3)] * 4
    assert (squad.spotlight.who, squad.spotlight.headline.text) == ("Grunt ×4", "4 of 4 hit")


def test_a_member_who_bleeds_out_first_does_not_hit(squad):
    brawl(squad, *MOB)
    squad.act("damage", who="Grunt 2", amount=2, kind="direct")
    squad.act("gm/conditions", who=("Grunt 2",), conditions=("Bleeding",))
    assert throw(squad, "At Al", base=[6] * 12).facts["mob"]["hits"] == [4, 4, 4]
    assert squad.state.fight.turn == "Grunt 4"


def test_a_gm_with_few_dice_throws_for_a_mob_in_parts(squad):
    brawl(squad, *MOB)
    throw(squad, "Just 1 of them", "At Bo", base=[6, 2, 2])
    assert throw(squad, base=[2] * 6).who == "Grunt ×2"
    assert throw(squad, base=[6, 2, 2]).who == "Grunt 4"
    assert squad["Bo"].wounds == 4


@pytest.mark.parametrize(("thrown", "pools"), [(14, [4, 4, 3, 3]), (5, [1, 1, 1, 2])])
def test_dice_added_to_a_mob_or_left_out_are_shared(thrown, pools):
    assert mobs.resized([3] * 4, thrown) == pools


class Draws:
    def __init__(self, draws):
        self._draws = iter(draws)

    def between(self, least, most):
        draw = next(self._draws)
        assert least <= draw <= most
        return draw


@pytest.mark.parametrize("pools", [(2, 2, 2), (1, 3, 2), (3, 3)])
def test_each_member_of_a_mob_has_exactly_the_odds_of_its_own_throw(pools):
    """Every deal of every throw is counted, with the 6s first, as a person might type them."""
    total, found = sum(pools), Counter()
    six = icepool.d6.map(lambda face: int(face == 6))
    for sixes, ways in (total @ six).items():
        thrown = [6] * sixes + [2] * (total - sixes)
        for draws in product(*(range(left) for left in range(total, 0, -1))):
            hands = mobs.deal(thrown, pools, Draws(draws))
            found[tuple(hand.count(6) for hand in hands)] += ways
    apart = icepool.map(lambda *hits: hits, *(size @ six for size in pools))
    assert found.total() == 6**total * prod(range(1, total + 1))
    assert icepool.Die(found).equals(apart, simplify=True)


def al_downs(squad, *foes):
    brawl(squad, *foes)
    for who in ("Bo", *foes):
        squad.act("place", who=who, out=True)
    squad.act("target", target=foes[0])
    squad.roll(sixes=2)
    return [6] + [2] * 11


@pytest.mark.parametrize("tapped_next_turn", [False, True])
def test_after_a_kill_the_throw_asks_for_a_new_target(squad, tapped_next_turn):
    dice = al_downs(squad, "Thug", "Goon", "Heavy")
    if tapped_next_turn:
        squad.act("next-turn")
    query = throw(squad, base=dice)
    assert (labels(query)[:-1], query.unanswered) == (["At Goon", "At Heavy"], "someone-else")
    throw(squad, "At Heavy", base=dice)
    assert squad["Heavy"].wounds == 2


def test_target_aims_the_next_attack_and_begins_its_turn(squad):
    dice = al_downs(squad, "Thug", "Goon")
    for wrong, why in (("Thug", "is down"), ("Al", "is the attacker")):
        with pytest.raises(Refusal, match=why):
            squad.act("target", target=wrong)
    assert squad.act("target", target="Goon").headline == f"Al: {SMG} → Goon"
    throw(squad, base=dice)
    assert squad["Goon"].wounds == 2


def test_with_no_foe_left_a_throw_is_no_attack(squad):
    dice = al_downs(squad, "Thug")
    squad.act("next-turn")
    assert not {"damage", "bullet_tax"} & throw(squad, base=dice).facts.keys()


def test_a_hidden_npc_cannot_be_targeted(squad):
    al_downs(squad, "Thug", "Goon")
    squad.foe("Lurker", hidden=True)
    with pytest.raises(Refusal, match="not in this campaign"):
        squad.act("target", target="Lurker")
    assert "Lurker" not in squad.page("give:r1").model_dump_json()


def test_a_roll_can_be_given_to_an_npc_and_its_cost_comes_back(squad):
    brawl(squad, "Thug")
    squad.pick("Al", weapon=SMG, target="Thug")
    squad.roll(sixes=1)
    row = squad.page(f"give:{squad.state.roll.id}").sections[0].rows[-1]
    button = squad.page(row.tap.page).sections[0].buttons[1]
    assert (row.title, button.label) == ("Thug", "Attack on Bo")
    squad.act(button.action, **button.entries)
    assert (squad["Thug"].wounds, squad["Al"].credits, squad["Bo"].wounds) == (0, 500, 2)
    assert (squad.state.roll, squad.state.strays) == (None, ())


@pytest.mark.parametrize(
    ("dice", "answer", "attackers"),
    [(7, "All 4 attack with 7 dice", 4), (6, "Just 2 of them", 2), (2, "Just 2 of them", 2)],
)
def test_the_answer_to_a_short_throw_says_how_many_of_a_mob_attack(squad, dice, answer, attackers):
    brawl(squad, *MOB)
    prompt = throw(squad, base=[2] * dice).prompt
    assert prompt == f"Grunt ×4 attack with 12 dice together, but this throw has {dice}."
    assert throw(squad, answer, "At Al", base=[2] * dice).who == f"Grunt ×{attackers}"
    assert squad.state.fight.turn == MOB[attackers - 1]


def last_one_standing(squad, fallen, name, **figures):
    squad.seat("Al", kit=[SMG])
    squad.foe(fallen, health=3, attacks=[PISTOL])
    squad.foe(name, **{"attacks": [PISTOL]} | figures)
    squad.fight("Al", fallen, name)
    squad.act("damage", who=fallen, amount=3, kind="direct")
    return throw(squad, base=[6] * squad.pool[0])


def test_the_last_enemy_standing_is_the_target_unasked(squad):
    assert "→ Grunt 2" in last_one_standing(squad, "Grunt", "Grunt 2").headline
    assert squad["Grunt 2"].wounds


@pytest.mark.parametrize(
    ("name", "figures"),
    [("Witness", {}), ("Grunt 2", {"stance": "Fleeing"}), ("Grunt 2", {"attacks": []})],
)
def test_one_who_may_be_no_enemy_is_not_hit_unasked(squad, name, figures):
    query = last_one_standing(squad, "Grunt", name, **figures)
    assert labels(query) == [f"At {name}", "Not this attack"]
