from dataclasses import replace

import pytest

from appliance.games.views import Light
from appliance.table.inputs import Expect, Retake
from tests.support.felt import die
from tests.support.lines import pools
from vision.colours.shades import NAMED
from vision.tracking.sightings import Movement

FIRST = (False, [2, 3, 6], [4])


@pytest.fixture
def rolled(tray):
    """A roll whose 6 is locked. Its dice have the ids 1 to 4, in the order thrown."""
    tray.throw(base=[6, 2, 3], stress=[4])
    return tray


def tap_push(tray):
    tray.send(Expect(ask=tray.view().again.id))


def test_the_screen_marks_which_dice_stay_and_says_what_to_pick_up(tray):
    tray.throw(base=[6, 2, 3, 1], stress=[1, 4])
    view = tray.view()
    assert [mark.stays for mark in view.marks] == [True, False, False, False, True, False]
    assert "3 base" in view.next_throw
    assert "1 Stress" in view.next_throw
    assert view.spotlight.odds


def test_locked_dice_stay_and_the_others_come_back_with_one_more(rolled):
    rolled.push(base=[5, 6], stress=[2, 3], after=120)
    assert pools(rolled) == [FIRST, (True, [5, 6, 6], [2, 3])]
    assert rolled.log()[-1]["successes"] == 2


def test_dice_may_be_lifted_one_by_one_and_the_locked_slid_aside(rolled):
    rolled.see(rolled.felt.slide([1]))
    for number in (2, 3, 4):
        rolled.lift([number])
    rolled.add(base=[5, 6], stress=[2, 3])
    assert pools(rolled) == [FIRST, (True, [5, 6, 6], [2, 3])]


@pytest.mark.parametrize("pause", [0.8, 6.0])
def test_a_push_may_come_in_two_handfuls(rolled, pause):
    rolled.push(base=[5], stress=[2])
    assert pools(rolled) == [FIRST]
    assert "1 more base die and 1 more Stress die" in rolled.view().next_throw
    rolled.add(base=[6], stress=[3], after=pause)
    assert pools(rolled) == [FIRST, (True, [5, 6, 6], [2, 3])]


def test_the_second_handful_may_be_picked_up_after_the_first_is_thrown(rolled):
    rolled.lift([2, 3])
    rolled.add(base=[5, 6])
    rolled.lift([4])
    rolled.add(stress=[2, 3])
    assert pools(rolled) == [FIRST, (True, [5, 6, 6], [2, 3])]


def test_with_every_die_locked_the_new_stress_die_is_the_push(tray):
    tray.throw(base=[6, 6])
    tray.add(stress=[3], after=1.5)
    assert pools(tray)[-1] == (True, [6, 6], [3])


def test_a_forgotten_stress_die_is_named_and_can_follow(rolled):
    rolled.push(base=[5, 6], stress=[2])
    assert "needs its new Stress die" in rolled.view().question.prompt
    rolled.add(stress=[3])
    assert pools(rolled) == [FIRST, (True, [5, 6, 6], [2, 3])]


def test_a_push_that_forgot_its_stress_die_can_be_thrown_afresh(rolled):
    rolled.push(base=[5, 6], stress=[2])
    rolled.push(base=[1, 1], stress=[4, 4])
    assert pools(rolled) == [FIRST, (True, [1, 1, 6], [4, 4])]


def test_a_locked_die_thrown_too_is_named_and_remembered(tray):
    tray.throw(base=[6, 6, 3], stress=[4])
    tray.lift([2, 3, 4])
    tray.add(base=[1, 2], stress=[2, 3])
    assert "A locked die was thrown too" in tray.view().question.prompt
    assert len(tray.log()) == 1

    tray.push(base=[5], stress=[2, 2])
    assert pools(tray)[-1] == (True, [5, 6, 6], [2, 2])


def test_the_whole_pool_and_one_more_is_a_new_roll_with_a_hint(rolled):
    rolled.throw(base=[1, 2, 3], stress=[4, 5])
    assert pools(rolled)[-1] == (False, [1, 2, 3], [4, 5])
    assert "locked dice had to stay" in rolled.view().notice.text


def test_after_tapping_push_the_whole_tray_may_be_scooped(rolled):
    tap_push(rolled)
    rolled.throw(base=[5, 5], stress=[2, 3], after=300)
    assert pools(rolled)[-1] == (True, [5, 5, 6], [2, 3])
    assert [mark.place is None for mark in rolled.view().marks] == [True] + [False] * 4


def test_after_tapping_push_the_wrong_dice_are_never_booked(rolled):
    tap_push(rolled)
    rolled.throw(base=[5, 5, 5], stress=[2, 3])
    assert "throw just 2 base dice and 2 Stress dice" in rolled.view().question.prompt
    assert pools(rolled) == [FIRST]
    rolled.answer("New roll")
    assert pools(rolled) == [FIRST, (False, [5, 5, 5], [2, 3])]


def test_a_locked_die_that_is_knocked_over_keeps_its_value(rolled):
    rolled.push(base=[5, 5], stress=[2, 3], knocks={1: 2})
    assert pools(rolled)[-1] == (True, [5, 5, 6], [2, 3])


def test_a_die_that_came_back_on_its_old_face_counts_as_thrown(rolled):
    rolled.lift([3, 4])
    rest = rolled.felt.throw(base=[5], stress=[2, 3])
    dice = [replace(each, movement=Movement.MOVED) if each.id == 2 else each for each in rest.dice]
    rolled.see(replace(rest, dice=tuple(dice)))
    assert pools(rolled)[-1] == (True, [2, 5, 6], [2, 3])


@pytest.mark.parametrize(("pause", "pushed"), [(29, True), (31, False)])
def test_with_nothing_locked_it_is_a_push_within_30_seconds(tray, pause, pushed):
    tray.throw(base=[2, 3], stress=[4])
    tray.throw(base=[6, 3], stress=[4, 5], after=pause)
    assert pools(tray)[-1] == (pushed, [3, 6], [4, 5])


def test_with_nothing_locked_other_dice_are_no_push(tray):
    tray.throw(base=[2, 3], stress=[4])
    tray.throw(base=[die(v, colour=NAMED["red"]) for v in (6, 3)], stress=[4, 5])
    assert not tray.log()[-1]["pushed"]


@pytest.mark.parametrize(("answer", "light"), [("Push", Light.OWED), ("New roll", Light.OFF)])
def test_with_nothing_locked_a_bane_is_asked_about_first(tray, answer, light):
    tray.throw(base=[2, 3], stress=[4])
    tray.throw(base=[6, 3], stress=[1, 5])
    assert (tray.view().light, len(tray.log())) == (Light.OFF, 1)
    tray.answer(answer)
    assert tray.view().light is light
    assert pools(tray)[-1] == (answer == "Push", [3, 6], [1, 5])


def test_dice_beside_leftovers_are_a_new_roll_without_them(rolled):
    rolled.add(base=[5, 5], stress=[2, 3])
    assert pools(rolled) == [FIRST, (False, [5, 5], [2, 3])]


def test_some_of_the_leftovers_thrown_by_the_next_player_are_a_new_roll(rolled):
    rolled.lift([2])
    rolled.add(base=[5])
    assert pools(rolled) == [FIRST, (False, [5], [])]


def test_half_a_push_that_is_swept_away_was_a_new_roll(rolled):
    rolled.push(base=[5])
    rolled.throw(base=[1], stress=[2, 3])
    assert pools(rolled) == [FIRST, (False, [5], []), (False, [1], [2, 3])]
    assert [line["sure"] for line in rolled.log()] == [True, False, True]


def test_one_tap_turns_a_push_into_a_new_roll_and_back(rolled):
    rolled.push(base=[5, 5], stress=[1, 3])
    for label, pool, light in (
        ("New roll", (False, [5, 5], [1, 3]), Light.OFF),
        ("Push", (True, [5, 5, 6], [1, 3]), Light.OWED),
    ):
        key = next(each.key for each in rolled.view().retakes if each.label.endswith(label))
        rolled.send(Retake(key=key))
        assert pools(rolled) == [FIRST, pool]
        assert (rolled.view().taken_as, rolled.view().light) == (label, light)
    assert [line["id"] for line in rolled.log()] == [1, 2]


def test_locked_dice_are_known_by_their_faces_after_a_restart(rolled):
    rolled.lift([2, 3, 4])
    rolled.restart()
    rolled.add(base=[5, 5], stress=[2, 3])
    assert pools(rolled)[-1] == (True, [5, 5, 6], [2, 3])
