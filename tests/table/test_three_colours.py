"""Base, skill and gear dice. On the felt they are black, green and white."""

import pytest

from appliance.cli import main
from appliance.games.values import Kind
from appliance.table.inputs import Correct
from tests.support.felt import d, die
from vision import dice as seen
from vision.colours.shades import NAMED
from vision.dice import Clues, Die, Doubt


@pytest.fixture
def mutant(tray):
    tray.play("mutant-year-zero")
    return tray


@pytest.fixture
def taught(mutant):
    mutant.teach_three_colours()
    return mutant


def pools(tray):
    return [[line.get(kind, []) for kind in ("base", "skill", "gear")] for line in tray.log()]


def answer_colours(tray, **kinds):
    for colour, kind in kinds.items():
        assert colour in tray.view().question.prompt
        assert not tray.log()[-1]["sure"]
        tray.tap(kind)


def test_untaught_colours_are_asked_about_once_each_and_remembered(mutant):
    mutant.throw(base=[6, 1], skill=[2, 3], gear=[4])
    answer_colours(mutant, black="Base", green="Skill", white="Gear")
    mutant.restart()
    mutant.throw(base=[3], skill=[6], gear=[1, 1])
    assert pools(mutant) == [[[1, 6], [2, 3], [4]], [[3], [6], [1, 1]]]
    assert all(line["sure"] for line in mutant.log())


def test_a_new_colour_beside_taught_ones_is_asked_about(taught):
    taught.throw(base=[6, die(1, colour=NAMED["red"])])
    answer_colours(taught, red="Gear")
    assert pools(taught) == [[[6], [], [1]]]


def test_giving_a_die_its_value_does_not_settle_its_kind(mutant):
    mutant.throw(gear=[die(None, doubt=Doubt.UNKNOWN_FACE)])
    (mark,) = mutant.view().marks
    mutant.send(Correct(die=mark.id, value=1, kind=mark.kind))
    answer_colours(mutant, white="Gear")
    assert pools(mutant) == [[[], [], [1]]]


def test_nor_does_it_where_there_is_a_stress_colour(tray):
    tray.throw(base=[die(None, doubt=Doubt.UNKNOWN_FACE, unsorted=True)])
    tray.tap("1")
    assert not tray.log()[-1]["sure"]
    tray.tap("Stress")
    assert [line["banes"] for line in tray.log()] == [1]


def test_a_black_die_that_shines_like_a_white_one_is_asked_about(taught):
    grey = (135, 135, 135)
    taught.throw(base=[die(1, colour=grey, clues=Clues(NAMED["white"], False, grey))])
    assert taught.view().question
    taught.tap("Base")
    assert pools(taught) == [[[1], [], []]]


def test_sets_serve_only_the_games_that_have_their_kinds(mutant):
    black, yellow = ([Die(1, seen.Kind.BASE, 0, 0, 40, NAMED[c])] for c in ("black", "yellow"))
    mutant.harness.store.change_lessons(lambda known: known.with_set("ZERO", black, yellow))
    mutant.throw(base=[6])
    answer_colours(mutant, black="Gear")
    mutant.play("zero-engine")
    mutant.throw(base=[6], stress=[1])
    assert (mutant.log()[-1]["base"], mutant.log()[-1]["stress"]) == ([6], [1])


@pytest.mark.parametrize("game", ["vaesen", "coriolis", "blade-runner"])
def test_a_game_with_one_kind_of_d6_takes_any_colours(tray, game):
    tray.play(game)
    tray.throw(base=[die(6, doubt=Doubt.COLOUR)], stress=[1])
    assert pools(tray) == [[[1, 6], [], []]]


def test_an_artifact_die_is_known_by_its_shape(taught):
    taught.play("forbidden-lands")
    taught.throw(base=[2, {**d(8, 8), "colour": NAMED["green"]}])
    assert [mark.kind for mark in taught.view().marks] == [Kind.BASE, Kind.ARTIFACT]


def test_a_push_is_known_by_the_dice_of_each_kind(taught):
    taught.throw(base=[6, 1, 3], skill=[1, 4], gear=[1, 2])
    taught.push(base=[5], skill=[6, 2], gear=[1])
    assert pools(taught)[-1] == [[1, 5, 6], [2, 6], [1, 1]]
    assert taught.log()[-1]["pushed"]


def test_a_push_with_a_die_of_the_wrong_kind_is_named(taught):
    taught.throw(base=[6, 3], skill=[4], gear=[2])
    taught.push(base=[5], skill=[6, 2])
    assert "throw just 1 base die, 1 skill die and 1 gear die" in taught.view().question.prompt
    assert len(taught.log()) == 1


def test_a_skill_1_that_is_left_lying_is_asked_for(taught):
    taught.throw(base=[6], skill=[1, 4], gear=[2])
    taught.lift(n for n, each in taught.felt.dice.items() if each.value in (4, 2))
    taught.add(skill=[5], gear=[3])
    assert "1 more skill die" in taught.view().question.prompt


def test_with_nothing_locked_the_same_dice_again_are_a_new_roll(taught):
    taught.throw(base=[2, 3], skill=[4])
    taught.throw(base=[1, 6], skill=[4])
    assert [line["pushed"] for line in taught.log()] == [False, False]


def test_a_die_can_be_corrected_to_either_other_kind(taught):
    taught.throw(base=[6], skill=[1])
    taught.tap("Die 2")
    assert "It is a base die" in taught.screen.labels()
    taught.tap("It is a gear die")
    assert pools(taught) == [[[6], [], [1]]]


def test_each_kind_can_be_typed(mutant):
    mutant.tap("Type dice", "6", "Skill 2", "Gear 1", "Done")
    assert pools(mutant) == [[[6], [2], [1]]]


def state_pool(tray, base, skill, gear):
    tray.act("pool", **{"dice-base": base, "dice-skill": skill, "dice-gear": gear})


def test_a_stated_pool_may_come_a_colour_at_a_time(taught):
    state_pool(taught, 2, 2, 1)
    taught.throw(base=[1, 6])
    assert taught.view().question.prompt == "That is 2 skill and 1 gear short of the pool."
    taught.add(skill=[6, 2])
    taught.add(gear=[4])
    assert (pools(taught), taught.log()[0]["sure"]) == ([[[1, 6], [2, 6], [4]]], True)


def test_a_pool_larger_than_the_set_is_thrown_and_pushed_in_batches(taught):
    state_pool(taught, 13, 1, 2)
    taught.throw(base=[1, 6, *[2] * 8], skill=[1], gear=[1, 3])
    taught.throw(base=[3, 3, 3])
    taught.tap("Push")
    taught.throw(base=[4] * 10, skill=[6], gear=[1])
    taught.throw(base=[1])
    assert pools(taught) == [
        [[1, *[2] * 8, 3, 3, 3, 6], [1], [1, 3]],
        [[1, 1, *[4] * 10, 6], [6], [1, 1]],
    ]


def test_the_log_for_people_names_skill_and_gear_dice(taught, capsys):
    taught.throw(base=[6, 2], gear=[1])
    assert main(["log", "--data", str(taught.data)]) == 0
    assert "2 6 | gear 1 " in capsys.readouterr().out
