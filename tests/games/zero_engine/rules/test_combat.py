"""Initiative, turns, and what ticks on them (§8, §13)."""

import pytest

from tests.games.zero_engine.squad import Squad

SMG = "CAF SMG"


@pytest.fixture
def squad(squad):
    for who in ("Al", "Bo"):
        squad.seat(who, stats=(12, 12, 3, 3), kit=[SMG], specialties=("Hard Hitter",))
    return squad


def turns(squad, count):
    return [squad.act("next-turn").who for _ in range(count)]


def test_each_is_asked_in_turn_and_the_highest_score_acts_first(squad):
    squad.seat("Cy", stats=(1, 1, 9, 1), skills={"observation": 4})
    squad.act("fight")
    asked = []
    for sixes in (0, 2, 0):
        asked.append(squad.ask.title)
        rolled = squad.roll(sixes)
    assert rolled.headline == "Cy, Initiative (Observation): score 13"
    assert asked[1:] == ["Bo: Initiative (Mobility)", "Cy: Initiative (Observation)"]
    assert turns(squad, 4) == ["Bo", "Cy", "Al", "Bo"]


def test_the_tray_breaks_ties_either_way(squad):
    firsts = set()
    for _ in range(12):
        squad.act("fight")
        squad.roll()
        squad.roll()
        firsts.add(squad.state.fight.order[0].who)
    assert firsts == {"Al", "Bo"}


def test_the_other_mode_is_one_tap_and_is_remembered(squad):
    squad.act("fight")
    squad.tap("Use Observation")
    squad.roll()
    squad.act("fight")
    assert (squad.ask.title, squad.pool) == ("Al: Initiative (Observation)", (3, 0))


def test_gear_and_drugs_change_the_score_but_not_the_dice(squad):
    squad.seat("Cy", kit=["FEN 706 Power Reaper", "PP10 HARD Armour"])
    squad.act("drug", who="Cy", drug="Slosh")
    for stowed, score in ((False, 3 - 2 - 1 - 1), (True, 3 - 1 - 1)):
        if stowed:
            squad.act("item", who="Cy", item="weapon/FEN 706 Power Reaper", state=())
        assert squad.pick("Cy", initiative="mobility") == (3, 0)
        assert squad.roll().facts["initiative"] == score


def test_being_stunned_before_a_fight_counts_against_initiative(squad):
    squad.act("condition", who="Al", condition="Stunned")
    squad.act("fight")
    assert squad.pool == (9, 0)


def test_fire_grows_and_bleeding_does_not_and_both_ignore_armour(squad):
    squad.seat("Cy", stats=(12, 12, 3, 3), kit=["HARD Armor"], conditions=("Bleeding",))
    squad.foe("Grunt", health=99, conditions=("On Fire",), armour=9)
    squad.fight("Grunt", "Cy", "Al", "Bo")
    wounds = []
    for _ in range(6):
        turns(squad, 4)
        wounds.append((squad["Grunt"].wounds, squad["Cy"].wounds))
    assert wounds == [(2, 1), (5, 2), (9, 3), (14, 4), (20, 5), (26, 6)]
    for on in (False, True):
        squad.act("condition", who="Grunt", condition="On Fire", on=on)
    turns(squad, 1)
    assert squad["Grunt"].wounds == 28


def test_stunned_ends_with_their_turn_and_winded_with_the_round(squad):
    squad.fight("Al", "Bo")
    for condition in ("Stunned", "Winded"):
        squad.act("condition", who="Al", condition=condition)
    for left in ({"Stunned", "Winded"}, {"Winded"}, set()):
        turns(squad, 1)
        assert squad.conditions("Al") == left


def test_a_throw_alone_begins_the_next_turn_and_repeats_the_attack(squad):
    squad.foe("Grunt")
    squad.fight("Al", "Bo", "Grunt")
    squad.act("place", who="Grunt", out=True)
    for who, mode in (("Al", "burst"), ("Bo", "auto")):
        assert f"{who} attacks" in squad.buttons
        squad.pick(who, weapon=SMG, mode=mode, target="Grunt")
        assert squad.state.fight.turn == who
        squad.roll(sixes=1)
    squad.act("condition", who="Al", condition="Bleeding")
    assert [squad.roll(sixes=1).who for _ in range(2)] == ["Al", "Bo"]
    assert (squad["Grunt"].wounds, squad["Al"].wounds, squad["Bo"].credits) == (14, 1, 436)


def test_a_repeated_attack_keeps_its_scope_but_never_a_specialty(squad):
    rifle = "FEN AR Assault Rifle"
    squad.seat("Cy", "Brain Waster", kit=[rifle], skills={"ebb": 3})
    assert squad.pick("Cy", weapon=rifle, range="long", levers=("Scope", "Ebb Fury")) == (7, 0)
    squad.roll()
    squad.tap(f"Cy: {rifle}")
    assert squad.pool == (5, 0)
    squad.roll()
    squad.fight("Cy", "Al", "Bo")
    assert squad.pool == squad.pick("Cy", weapon=rifle) == (5, 0)
    assert squad.flux("Cy") == 3


def test_the_fallen_lose_their_turn_and_are_no_target(squad):
    squad.foe("Grunt", health=2)
    squad.fight("Al", "Grunt", "Bo")
    squad.pick("Al", weapon=SMG, target="Grunt")
    squad.roll(sixes=1)
    assert squad.buttons[0] == "End the fight"
    assert turns(squad, 2) == ["Bo", "Al"]
    assert squad.ask.prompt == "Al: choose a roll, or just throw"


@pytest.mark.parametrize(("sixes", "next_roll"), [(1, f"Al: {SMG}"), (0, "Roll")])
def test_the_broken_act_only_after_a_stamina_roll(squad, sixes, next_roll):
    squad.pick("Al", weapon=SMG)
    squad.roll()
    squad.fight("Al", "Bo")
    squad.act("condition", who="Al", condition="Broken")
    turns(squad, 1)
    assert squad.ask.title == "Al: Stamina to act while Broken"
    squad.roll(sixes)
    assert squad.asks[-1].title == next_roll


def test_bleeding_out_is_shown_before_any_dice_are_taken_for_an_attack(squad):
    squad.pick("Al", weapon=SMG)
    squad.roll()
    squad.act("tracks", who="Al", health=1)
    squad.act("condition", who="Al", condition="Bleeding")
    squad.fight("Al", "Bo")
    assert squad.ask.title == "Roll"
    turns(squad, 1)
    assert squad.owed == ["Physical critical: Al"]


def test_a_hostile_formula_is_repeated_like_a_weapon_while_the_flux_lasts(squad):
    squad.seat("Cy", "Brain Waster", skills={"ebb": 1}, formulae=("Ebb Bolt", "Surge"))
    squad.foe("Grunt")
    squad.fight("Cy", "Grunt")
    for who in ("Al", "Bo", "Grunt"):
        squad.act("place", who=who, out=True)
    assert [row.title for row in squad.page("attack:Cy").sections[0].rows] == [
        "Ebb Bolt",
        "Unarmed",
    ]
    squad.pick("Cy", formula="Ebb Bolt", target="Grunt")
    squad.roll(sixes=1)
    squad.roll(sixes=2)
    assert (squad["Grunt"].wounds, squad.flux("Cy"), squad.asks[-1].title) == (3, 0, "Roll")


def test_paper_sheets_take_their_turns_with_no_tap():
    squad = Squad()
    for who in ("Pat", "Sam"):
        squad.seat(who, race=None)
    squad.act("fight")
    assert [squad.throw(dice).facts["initiative"] for dice in ([2] * 5, [6, 6, 2, 2])] == [5, 6]
    assert [squad.throw([6, 2, 3]).who for _ in range(3)] == ["Sam", "Pat", "Sam"]
