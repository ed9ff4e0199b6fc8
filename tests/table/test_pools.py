"""Throws that belong to someone."""

import pytest

from appliance.games.values import Kind
from appliance.table.inputs import Correct
from appliance.table.throws.counting import wanted_of
from tests.support.felt import die
from tests.support.lines import pools
from vision.colours.shades import NAMED
from vision.dice import Doubt
from vision.lessons import DiceSet, Lessons


@pytest.fixture
def rook(tray):
    tray.act("ready-made", name="Rook")
    return tray.client.characters()[0].id


@pytest.fixture
def pool(tray, rook):
    """The number of base dice that Rook is about to throw."""
    tray.act("roll", who=rook, skill="marksmanship")
    return wanted_of(Kind.BASE, tray.view().expected.dice)


def teach(tray, **details):
    dice = DiceSet(name="Set", base=(NAMED["black"],), stress=(NAMED["yellow"],), **details)
    tray.harness.store.change_lessons(lambda _: Lessons(sets=(dice,)))


def test_a_picked_operative_gets_the_result(tray, pool):
    assert sum(term.amount for term in tray.view().spotlight.terms) == pool
    tray.throw(base=[6] * pool)
    assert [(line["who"], line["successes"]) for line in tray.log()] == [("Rook", pool)]


def test_a_roll_can_be_given_to_someone_afterwards_and_still_be_corrected(tray, rook):
    tray.throw(base=[6, 2])
    tray.act("roll", who=rook, skill="force", of="r2")
    tray.send(Correct(die=2, value=6))
    assert [line["headline"] for line in tray.log()] == ["Rook, Force: 2 successes"]


def test_so_can_a_roll_that_is_closed(tray, rook):
    tray.throw(base=[6, 2])
    tray.throw(base=[3, 3, 3])
    tray.act("roll", who=rook, skill="force", of="r2")
    assert [line["who"] for line in tray.log()] == ["Rook", ""]


def test_dice_that_are_theirs_pick_them_with_no_tap(tray, rook):
    teach(tray, owner=rook)
    tray.throw(base=[6, 2], dice_set="Set")
    assert tray.log()[0]["who"] == "Rook"


def test_a_few_dice_off_is_the_gms_modifier(tray, pool):
    tray.throw(base=[2] * (pool + 3))
    assert ("GM's modifier", 3) in [(t.label, t.amount) for t in tray.view().spotlight.terms]


@pytest.mark.parametrize(("answer", "who"), [("As thrown", "Rook"), ("Someone else", "")])
def test_further_off_asks_and_books_nothing_meanwhile(tray, pool, answer, who):
    tray.throw(base=[2] * (pool + 4))
    assert (tray.log(), tray.view().spotlight.figure) == ([], "?")
    tray.answer(answer)
    assert [(line["who"], line["sure"]) for line in tray.log()] == [(who, True)]


def test_the_missing_dice_can_be_added(tray, pool):
    tray.throw(base=[6] * (pool - 4))
    tray.answer("Add 4 base")
    assert "4 more base dice" in tray.view().next_throw
    tray.throw(base=[2] * 3)
    tray.enter([3])
    assert pools(tray) == [(False, [2, 2, 2, 3] + [6] * (pool - 4), [])]


def test_a_question_left_unanswered_loses_no_roll(tray, pool):
    tray.throw(base=[2] * pool, stress=[3])
    tray.throw(base=[4, 4])
    assert [(line["who"], line["sure"]) for line in tray.log()] == [("Rook", False), ("", True)]


def test_a_pick_books_the_waiting_throw_first(tray, rook):
    tray.throw(base=[6, die(2, doubt=Doubt.COCKED)])
    tray.act("ready-made", name="Vesper")
    assert tray.view().question
    tray.act("roll", who=rook, skill="force")
    assert tray.view().question is None
    assert [(line["base"], line["sure"]) for line in tray.log()] == [([2, 6], False)]


def test_a_pool_bigger_than_the_set_is_thrown_in_batches_and_so_is_its_push(tray, pool):
    teach(tray, base_count=pool - 2, stress_count=1)
    tray.throw(base=[6] + [2] * (pool - 3), dice_set="Set")
    assert "2 more base dice" in tray.view().next_throw
    assert tray.log() == []
    tray.lift([2, 3])
    tray.add(base=[3, 3], dice_set="Set")
    assert pools(tray) == [(False, [2] * (pool - 3) + [3, 3, 6], [])]

    tray.push(base=[4] * (pool - 3), stress=[4], dice_set="Set")
    assert "2 more base dice" in tray.view().next_throw
    tray.throw(base=[5, 5], dice_set="Set")
    assert pools(tray)[1] == (True, [4] * (pool - 3) + [5, 5, 6], [4])


def test_a_batch_can_be_called_enough(tray, pool):
    teach(tray, base_count=pool - 1, stress_count=1)
    tray.throw(base=[2] * (pool - 1), dice_set="Set")
    tray.answer("No more dice")
    assert pools(tray) == [(False, [2] * (pool - 1), [])]


def test_the_end_of_the_scene_lists_rolls_that_belong_to_nobody(tray, rook):
    tray.throw(base=[6, 2], stress=[1])
    tray.push(base=[3], stress=[2])
    tray.tap("Menu", "End of scene")
    assert "1 success" in tray.screen_text()
