"""A roll's life: whose it is, its push, and giving it to someone else (§4 to §6)."""

import pytest

from appliance.games.game import Query, Refusal
from appliance.games.views import Light
from appliance.games.zero_engine.state.events import Edited

SMG = "CAF SMG"


def test_a_push_locks_sixes_and_banes_and_adds_a_stress_die(squad):
    squad.seat("Al", stress=3)
    squad.pick("Al", skill="force")
    squad.throw([6, 1, 4], [1, 6, 3])
    assert (squad.owed, squad.light) == ([], Light.OFF)
    assert squad.again.keep == (0, 3, 4)
    assert [dice.count for dice in squad.again.dice] == [2, 2]
    assert squad.push().facts["successes"] == 2
    assert (squad["Al"].stress, squad.owed, squad.light) == (4, ["Panic check: Al"], Light.OWED)


def test_a_push_at_stress_ten_adds_nothing(squad):
    squad.seat("Al", stress=10)
    squad.pick("Al", skill="force")
    squad.roll()
    squad.push()
    assert (squad["Al"].stress, len(squad.state.roll.faces)) == (10, 13)


def test_more_than_ten_stress_dice_of_nobodys_count_as_ten(squad):
    squad.throw([6], [2] * 12)
    squad.push(banes=1)
    assert squad.throw([1]).facts["panic"]["total"] == 11


@pytest.mark.parametrize(
    ("specialty", "skill", "pushes"),
    [
        ("True Grit", "crafting", 1),
        ("Inquisitive", "insight", 1),
        ("Inquisitive", "survival", 2),
        ("Compassion", "insight", 2),
        ("Compassion", "force", 1),
    ],
)
def test_how_often_a_roll_can_be_pushed(squad, specialty, skill, pushes):
    squad.seat("Al", specialties=(specialty,))
    squad.pick("Al", skill=skill)
    squad.roll()
    while squad.again:
        squad.push()
    assert squad["Al"].stress == pushes


def test_a_paper_sheet_keeps_stress_and_can_have_its_second_push(squad):
    squad.seat("Pat", race=None, stress=1)
    squad.act("specialties", who="Pat", specialties=("Inquisitive",))
    squad.pick("Pat")
    squad.throw([2] * 7, [3])
    squad.push()
    squad.push(banes=1)
    assert squad.throw([5]).facts["panic"]["result"] == "Tremble"
    assert (squad["Pat"].stress, squad.conditions("Pat")) == (3, {"Shaken"})


@pytest.mark.parametrize("roll", [{"save": "health"}, {"initiative": "mobility"}])
def test_saves_and_initiative_have_no_stress_dice_and_no_push(squad, roll):
    squad.seat("Al", stress=4)
    assert squad.pick("Al", **roll)[1] == 0
    squad.roll(sixes=1)
    assert (squad.again, squad["Al"].stress) == (None, 4)


def test_a_pushed_miss_of_unknown_kind_lets_the_dice_choose(squad):
    squad.throw([2], [1])
    squad.push()
    assert squad.owed == ["Panic check", "Critical Failure"]
    assert "what kind" in squad.throw([3, 4], ask=squad.asks[1]).prompt
    facts = squad.throw([3, 4], ask=squad.asks[1], choice="melee").facts
    assert (facts["failure"]["result"], facts["panic_check"], squad.owed) == (
        "Weapon stuck",
        False,
        [],
    )


def test_a_few_dice_off_is_the_gms_modifier_and_more_is_a_question(squad):
    squad.seat("Al", stats=(5, 5, 5, 5), stress=1)
    squad.pick("Al", skill="force")
    squad.throw([2, 2], [2])
    assert squad.terms["GM's modifier"] == -3

    squad.pick("Al", skill="force")
    query = squad.throw([2])
    labels = [choice.label for choice in query.choices]
    assert labels == ["As thrown", "Add 4 base + 1 Stress", "Update the sheet", "Someone else"]


@pytest.mark.parametrize(("base", "stress", "force"), [(3, 4, 0), (7, 1, 4)])
def test_updating_the_sheet_from_the_throw(squad, base, stress, force):
    squad.seat("Al", stress=1)
    squad.pick("Al", skill="force")
    squad.throw([2] * base, [2] * stress, choice="update")
    assert (squad["Al"].stress, squad["Al"].skills.get("force", 0)) == (stress, force)


def test_taught_dice_name_their_owner_unless_someone_was_tapped(squad):
    squad.seat("Al")
    squad.seat("Bo")
    assert squad.throw([6, 2], owner="Bo").who == "Bo"
    squad.pick("Al", skill="force")
    assert squad.throw([6, 2, 2], owner="Bo").who == "Al"


def test_a_roll_changes_hands_with_all_that_it_caused(squad):
    for who in ("Al", "Bo"):
        squad.seat(who, stress=3, kit=[SMG])
    squad.foe("Grunt")
    before = squad["Al"]
    squad.pick("Al", weapon=SMG, target="Grunt")
    squad.roll(sixes=1)
    squad.push(sixes=1, banes=1)
    squad.throw([4])
    after = squad["Al"]
    assert (after.stress, after.credits, after.conditions) == (4, 496, ("Shaken",))

    squad.act("roll", who="Bo", of=squad.state.roll.id, weapon=SMG, target="Grunt")
    for sheet, like in ((squad["Al"], before), (squad["Bo"], after)):
        for field in ("stress", "credits", "conditions", "items"):
            assert getattr(sheet, field) == getattr(like, field)
    assert (squad["Grunt"].wounds, squad.owed) == (3, [])


def test_nobodys_roll_can_be_claimed_until_the_scene_ends(squad):
    squad.seat("Al")
    for _ in range(2):
        squad.throw([2, 3])
        squad.push()
    first, second = squad.state.strays[0].id, squad.state.roll.id
    squad.act("roll", who="Al", of=first)
    assert (squad["Al"].stress, squad.state.roll.id, squad.state.strays) == (1, second, ())
    squad.act("end-scene")
    with pytest.raises(Refusal, match="no longer"):
        squad.act("roll", who="Al", of=second)


@pytest.mark.parametrize("sixes", [0, 1])
def test_code_of_honor_rerolls_once_a_session_and_pays_nothing_twice(squad, sixes):
    squad.seat("Kay", "Shaktar", kit=[SMG])
    squad.foe("Grunt")
    squad.pick("Kay", weapon=SMG, target="Grunt")
    squad.roll(sixes)
    squad.tap("Code of Honor")
    squad.roll(sixes=2)
    assert (squad["Kay"].credits, squad["Grunt"].wounds) == (496, 3)
    assert "Code of Honor" not in squad.buttons
    squad.act("new-session")
    assert "Code of Honor" in squad.buttons


def test_dice_that_are_no_d6_are_refused(squad):
    with pytest.raises(Refusal, match="d6 alone"):
        squad.throw([7])


def test_a_push_adds_no_die_at_stress_ten_even_if_fewer_were_thrown(squad):
    squad.seat("Al", stress=10)
    squad.pick("Al", skill="force")
    squad.throw([2] * 3, [2] * 4, choice="as-thrown")
    assert [dice.count for dice in squad.again.dice] == [3, 4]


def test_dice_given_up_for_show_still_count_in_a_paper_sheets_initiative(squad):
    squad.seat("Pat", race=None)
    squad.pick("Pat", initiative="mobility")
    squad.act("show-off", who="Pat")
    assert squad.throw([6, 2, 2]).facts["initiative"] == 3 + 1 + 1


@pytest.mark.parametrize(("tally", "told"), [(18, False), (19, True), (20, False)])
def test_the_gm_is_told_of_fame_once_as_the_tally_reaches_twenty(squad, tally, told):
    squad.seat("Al", showing_off=tally)
    squad.pick("Al", skill="force")
    squad.act("show-off", who="Al")
    squad.roll()
    assert ("famous" in squad.said) == told


def test_the_dead_cannot_push(squad):
    squad.seat("Al")
    squad.pick("Al", skill="force")
    squad.roll()
    assert squad.again
    squad.state = squad.game.apply(squad.state, Edited(who="Al", fields={"dead": True}))
    assert squad.again is None


@pytest.mark.parametrize(("base", "asks"), [(1, True), (2, False), (8, False), (9, True)])
def test_four_base_dice_off_is_a_question_even_with_the_right_stress(squad, base, asks):
    squad.seat("Al", stats=(5, 5, 5, 5), stress=1)
    squad.pick("Al", skill="force")
    assert isinstance(squad.throw([2] * base, [2]), Query) is asks
