import pytest

from appliance.games.game import Refusal
from appliance.games.values import Kind
from appliance.games.views import Light
from appliance.table.inputs import Correct, Undo
from tests.support.lines import pools

BANE = 6
"""The id of the pushed Bane in `pushed`."""


@pytest.fixture
def pushed(tray):
    tray.throw(base=[6, 2], stress=[4])
    tray.push(base=[3], stress=[5, 1])
    return tray


def test_a_die_can_be_changed_recoloured_removed_and_added(tray):
    tray.throw(base=[6, 2, 3])
    tray.send(Correct(die=1, value=5))
    tray.send(Correct(die=2, value=1, kind=Kind.STRESS))
    tray.send(Correct(die=3, value=None))
    tray.send(Correct(die=None, value=6))
    assert pools(tray) == [(False, [5, 6], [1])]
    assert (tray.log()[0]["id"], tray.log()[0]["banes"]) == (1, 1)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (Correct(die=1, value=7), "d6 has no 7"),
        (Correct(die=99, value=2), "no longer part"),
        (Correct(die=None, value=None), "which die"),
        (Correct(die=1, value=None), "No die"),
        (Correct(die=1, value=2, roll=40), "gone"),
    ],
)
def test_a_correction_that_makes_no_sense_changes_nothing(tray, change, cause):
    tray.throw(base=[6])
    with pytest.raises(Refusal, match=cause):
        tray.send(change)
    assert pools(tray) == [(False, [6], [])]


def test_correcting_the_bane_away_takes_the_panic_check_with_it(pushed):
    pushed.send(Correct(die=BANE, value=2, kind=Kind.STRESS))
    assert (pushed.view().owed, pushed.view().light) == ((), Light.OFF)


def test_the_panic_die_can_be_corrected(pushed):
    pushed.throw(base=[1])
    pushed.send(Correct(die=pushed.view().marks[0].id, value=6))
    assert pushed.log()[-1]["panic"]["total"] == 8


def test_removing_a_phantom_can_show_that_the_throw_was_a_push(tray):
    tray.throw(base=[6, 2], stress=[4])
    tray.push(base=[3, 3], stress=[5, 5])
    assert not tray.log()[-1]["pushed"]
    tray.send(Correct(die=4, value=None))
    assert pools(tray)[1:] == [(True, [3, 6], [5, 5])]


def test_a_misread_locked_die_changes_the_roll_before_and_is_thrown_for_the_push(pushed):
    pushed.send(Correct(die=1, value=5))
    assert "1 more base die" in pushed.view().next_throw
    pushed.add(base=[4])
    assert pools(pushed) == [(False, [2, 5], [4]), (True, [3, 4], [1, 5])]


def test_a_follow_up_is_decided_again_with_its_roll(pushed):
    pushed.throw(base=[6])
    pushed.send(Correct(roll=2, die=4, value=6))
    line = pushed.log()[-1]
    assert (line["successes"], line["panic"]["total"]) == (2, 8)


def test_a_closed_roll_is_previewed_and_later_throws_stand(pushed):
    pushed.throw(base=[6])
    pushed.throw(base=[4, 4, 4])
    before = pushed.log()
    pushed.send(Correct(roll=2, die=BANE, value=6, kind=Kind.STRESS))
    assert "#2 becomes: 2 successes" in pushed.view().question.prompt
    assert pushed.log() == before

    pushed.answer("Correct it")
    first, push, later = pushed.log()
    assert (first, later) == (before[0], before[2])
    assert (push["stress"], push.get("panic")) == ([5, 6], None)

    pushed.restart()
    pushed.send(Undo())
    assert pushed.log() == before


def test_a_preview_can_be_declined(tray):
    tray.throw(base=[6])
    tray.throw(base=[2, 2])
    tray.send(Correct(roll=1, die=1, value=2))
    tray.answer("Leave it")
    assert (tray.view().question, tray.log()[0]["base"]) == (None, [6])


def test_a_closed_push_keeps_its_number_of_dice(pushed):
    pushed.throw(base=[4, 4, 4])
    with pytest.raises(Refusal, match="expected 1 base die and 2 Stress dice"):
        pushed.send(Correct(roll=2, die=BANE, value=None))
