import pytest

from appliance.games.game import Refusal
from appliance.games.views import Light
from appliance.table.inputs import Expect, RollDigitally, Waive
from tests.support.lines import pools


@pytest.fixture
def owing(tray):
    """A Panic check is owed, at Stress 3."""
    tray.throw(base=[6, 2], stress=[1, 4])
    tray.push(base=[3], stress=[2, 3])
    return tray


@pytest.fixture
def fumbling(tray):
    """A pushed Bane, with no successes and no known action."""
    tray.throw(base=[2], stress=[1])
    tray.push(base=[3], stress=[2])
    return tray


@pytest.fixture
def injured(tray):
    """A d66 is owed."""
    tray.act("ready-made", name="Rook")
    tray.act("critical", who=tray.client.characters()[0].id)
    return tray


@pytest.mark.parametrize("how", ["throw", "add"])
@pytest.mark.parametrize("colour", ["base", "stress"])
def test_the_next_single_die_is_the_panic_die(owing, how, colour):
    assert owing.view().light is Light.OWED
    assert "Panic check" in owing.view().next_throw
    getattr(owing, how)(**{colour: [5]}, after=1.5)
    _, push = owing.log()
    assert push["panic"]["result"] == "Tremble"
    panic_die = {"title": "Panic check", "dice": [5], "sure": True, "origin": "camera"}
    assert push["follow_ups"] == [panic_die]
    assert owing.view().light is Light.BAD


def test_once_another_roll_has_come_between_it_takes_dice_only_when_tapped(owing):
    owing.throw(base=[2, 3, 4])
    owing.throw(base=[5])
    (ask,) = owing.view().owed
    assert pools(owing)[-1] == (False, [5], [])

    owing.send(Expect(ask=ask.id))
    owing.throw(base=[5, 5])
    assert "expected 1 die, not 2 dice" in owing.view().notice.text
    owing.throw(base=[6])
    assert len(owing.log()) == 4
    assert owing.log()[1]["panic"]["total"] == 9


def test_it_can_be_typed(owing):
    owing.enter([5])
    assert owing.log()[-1]["panic"]["total"] == 8


def test_it_can_be_rolled_by_the_tray(owing):
    owing.send(RollDigitally(ask=owing.view().expected.id))
    view = owing.view()
    assert view.origin == "digital"
    assert owing.log()[-1]["panic"]["total"] == view.marks[0].value + 3


def test_it_can_be_waived_but_only_once(owing):
    waive = Waive(ask=owing.view().expected.id)
    owing.send(waive)
    assert (owing.view().owed, owing.view().light) == ((), Light.OFF)
    with pytest.raises(Refusal, match="no longer"):
        owing.send(waive)


def test_with_no_successes_one_die_chooses_panic(fumbling):
    assert fumbling.view().next_throw == "Panic: one die. Weapon attack: two dice"
    fumbling.throw(base=[2])
    assert fumbling.log()[-1]["panic"]["total"] == 4
    assert fumbling.view().owed == ()


@pytest.mark.parametrize("late", [False, True])
def test_and_two_dice_choose_a_critical_failure(fumbling, late):
    fumbling.throw(base=[3] if late else [3, 4])
    if late:
        fumbling.add(base=[4], after=0.8)
    fumbling.answer("Melee")
    line = fumbling.log()[-1]
    assert (line["failure"]["total"], line.get("panic")) == (7, None)


def d66(tray):
    return tray.log()[-1]["injury"]["d66"]


def test_of_a_d66_in_two_colours_the_base_die_is_the_tens(injured):
    injured.throw(base=[2], stress=[1])
    assert d66(injured) == 21


def test_a_d66_in_one_colour_asks_which_is_the_tens(injured):
    injured.throw(base=[1, 2])
    assert [answer.label for answer in injured.view().question.answers] == ["12", "21"]
    injured.answer("21")
    assert d66(injured) == 21


def test_a_double_needs_no_question(injured):
    injured.throw(base=[2, 2])
    assert d66(injured) == 22


def test_a_d66_thrown_one_die_at_a_time_has_its_tens_first(injured):
    injured.throw(base=[3])
    injured.throw(base=[1])
    assert d66(injured) == 31
