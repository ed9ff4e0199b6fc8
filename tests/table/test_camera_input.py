import pytest

from appliance.games.roles import TRAY
from appliance.games.values import Kind
from appliance.games.views import Light
from appliance.table.inputs import Choose, Correct, Retake, Undo
from tests.support.felt import die
from tests.support.lines import pools
from vision.colours.shades import NAMED
from vision.dice import Doubt, Spot, WhichIsStress, WhoseThrow
from vision.lessons import DiceSet, Lessons
from vision.tracking.sightings import TooQuick

RED, WHITE = NAMED["red"], NAMED["white"]


def cocked(value=None):
    return die(value, doubt=Doubt.COCKED)


def test_dice_with_nobody_picked_give_successes_and_banes(tray):
    tray.throw(base=[6, 1, 3], stress=[1, 6])
    (line,) = tray.log()
    assert (line["successes"], line["banes"], line["sure"], line["who"]) == (2, 1, True, "")
    assert tray.view().light is Light.OFF
    assert tray.client.picture(tray.view().picture, TRAY).startswith(b"\xff\xd8")


def test_the_same_faces_thrown_twice_are_two_rolls(tray):
    tray.throw(base=[6, 2])
    tray.throw(base=[6, 2], after=1.5)
    assert [line["id"] for line in tray.log()] == [1, 2]


def test_dice_that_are_sorted_or_lifted_are_no_roll(tray):
    tray.throw(base=[6, 2, 3])
    shown = tray.view().marks
    tray.see(tray.felt.slide([1, 2]))
    tray.lift([1, 2, 3])
    assert len(tray.log()) == 1
    assert tray.view().marks == shown


def test_dice_swept_up_too_quickly_book_nothing(tray):
    tray.see(TooQuick(1.0))
    assert "Too quick" in tray.view().notice.text
    assert tray.log() == []


def test_a_picture_too_poor_to_read_says_so(tray):
    tray.see(tray.felt.lift((), spots=(Spot(320, 180, 300, Doubt.POOR_PICTURE),)))
    assert "Check the lamp" in tray.view().notice.text
    assert tray.log() == []


def test_a_late_die_changes_the_line_says_so_and_is_undone_with_it(tray):
    tray.throw(base=[6, 2])
    tray.add(base=[6], after=1.5)
    assert pools(tray) == [(False, [2, 6, 6], [])]
    assert "late die" in tray.view().notice.text
    tray.send(Undo())
    assert tray.log() == []


def test_a_die_that_a_late_one_knocks_counts_as_it_now_lies(tray):
    tray.throw(base=[3])
    tray.add(base=[2], after=1.5, knocks={1: 6})
    assert pools(tray) == [(False, [2, 6], [])]


@pytest.mark.parametrize(
    ("answer", "rolls"), [(0, [[2, 4, 5, 6]]), (1, [[2, 6], [4, 5]])], ids=["one", "two"]
)
def test_several_late_dice_are_asked_about(tray, answer, rolls):
    tray.throw(base=[6, 2])
    tray.add(base=[4, 5], after=2)
    tray.send(Choose(key=tray.view().question.answers[answer].key))
    assert pools(tray) == [(False, faces, []) for faces in rolls]


def test_a_doubt_about_colour_does_not_swallow_the_next_throw(tray):
    for faces in (3, 5), (1, 2):
        tray.throw(base=[die(face, doubt=Doubt.COLOUR) for face in faces])
    assert pools(tray) == [(False, [3, 5], []), (False, [1, 2], [])]


def test_a_die_that_comes_later_is_a_new_roll_unless_one_tap_says_otherwise(tray):
    tray.throw(base=[6, 2])
    tray.add(base=[5], after=4)
    assert len(tray.log()) == 2
    tray.send(Retake(key="late"))
    assert pools(tray) == [(False, [2, 5, 6], [])]
    tray.send(Retake(key="ask:roll"))
    assert pools(tray) == [(False, [2, 6], []), (False, [5], [])]


def test_a_throw_can_be_called_no_throw(tray):
    tray.throw(base=[6, 2])
    tray.throw(base=[1])
    tray.send(Retake(key="nothing"))
    assert pools(tray) == [(False, [2, 6], [])]
    assert tray.view().again


def test_a_stray_die_does_not_unmake_a_push(tray):
    tray.throw(base=[6, 2])
    tray.push(base=[3], stress=[4])
    tray.add(base=[5], after=1)
    assert pools(tray)[1:] == [(True, [3, 6], [4]), (False, [5], [])]


def test_more_than_forty_dice_are_refused(tray):
    tray.throw(base=[2] * 41)
    assert "limit is 40" in tray.view().notice.text
    assert tray.log() == []


class TestDoubt:
    def test_a_doubted_die_is_ringed_and_the_line_is_not_sure(self, tray):
        tray.throw(base=[6, cocked(6)])
        view = tray.view()
        assert "cocked" in view.question.prompt
        assert [mark.id for mark in view.marks if mark.doubt] == [view.question.die]
        assert view.spotlight.figure == "2?"
        assert [line["sure"] for line in tray.log()] == [False]

    @pytest.mark.parametrize("pause", [1.0, 20.0])
    def test_it_can_be_thrown_again(self, tray, pause):
        tray.throw(base=[6, cocked()], stress=[3])
        tray.lift([2])
        tray.add(base=[4], after=pause)
        assert pools(tray) == [(False, [4, 6], [3])]
        assert tray.log()[0]["sure"]

    def test_several_can_be_thrown_again_one_by_one(self, tray):
        tray.throw(base=[6, cocked()], stress=[cocked()])
        tray.lift([2, 3])
        tray.add(stress=[5])
        assert tray.view().question
        tray.add(base=[4])
        assert pools(tray) == [(False, [4, 6], [5])]

    def test_its_value_can_be_tapped(self, tray):
        tray.throw(base=[6, cocked()])
        tray.send(Correct(die=tray.view().question.die, value=5))
        assert pools(tray) == [(False, [5, 6], [])]
        assert tray.view().question is None

    def test_the_die_under_a_stacked_one_joins_the_throw(self, tray):
        tray.throw(base=[6, die(2, doubt=Doubt.STACKED)])
        tray.lift([2])
        tray.add(base=[3])
        assert "lies on another" in tray.view().question.prompt
        tray.add(base=[5])
        assert pools(tray) == [(False, [3, 5, 6], [])]

    def test_a_ringed_spot_may_be_nothing_or_a_die(self, tray):
        tray.throw(base=[6], spots=(Spot(300, 200, 40), Spot(400, 200, 40)))
        tray.answer("No die there")
        tray.send(Correct(die=tray.view().question.die, value=2, kind=Kind.STRESS))
        assert pools(tray) == [(False, [6], [2])]

    def test_many_doubts_can_be_accepted_at_once(self, tray):
        tray.throw(base=[die(value, doubt=Doubt.POOR_PICTURE) for value in (6, 2, 3)])
        tray.answer("All as shown")
        assert tray.log()[0]["sure"]

    def test_a_doubted_bane_lights_nothing_until_it_is_settled(self, tray):
        tray.throw(base=[6, 2])
        tray.push(base=[3], stress=[cocked(1)])
        assert tray.view().light is Light.OFF
        tray.answer("It is a 1")
        assert tray.view().light is Light.OWED

    def test_a_doubt_that_is_ignored_loses_no_roll(self, tray):
        tray.throw(base=[6, cocked(2)])
        tray.throw(base=[3, 3, 3])
        assert [(line["id"], line["sure"]) for line in tray.log()] == [(1, False), (2, True)]

    def test_a_nudge_that_lays_the_die_flat_settles_it(self, tray):
        tray.throw(base=[6, cocked()])
        tray.felt.look_again({2: {"value": 4}})
        tray.see(tray.felt.slide([2]))
        assert pools(tray) == [(False, [4, 6], [])]

    def test_the_question_is_still_there_after_a_restart(self, tray):
        tray.throw(base=[6, cocked(2)])
        asked = tray.view().question
        tray.restart()
        assert tray.view().question == asked
        tray.answer("It is a 2")
        assert [(line["id"], line["sure"]) for line in tray.log()] == [(1, True)]

    def test_undo_drops_the_throw_and_its_id_is_not_used_again(self, tray):
        tray.throw(base=[6, cocked(2)])
        tray.send(Undo())
        tray.throw(base=[3])
        assert [line["id"] for line in tray.log()] == [2]


class TestSecondLook:
    def test_it_settles_a_doubt_with_no_tap(self, tray):
        tray.throw(base=[6, die(2, doubt=Doubt.UNCLEAR_FACE)], spots=(Spot(300, 200, 40),))
        tray.see(tray.felt.look_again({2: {"value": 3}}))
        assert pools(tray) == [(False, [3, 6], [])]
        assert tray.log()[0]["sure"]
        assert tray.view().notice is None

    def test_a_sure_result_never_changes_without_with_notice_so(self, tray):
        tray.throw(base=[6, 2])
        tray.see(tray.felt.look_again({1: {"value": 5}}))
        assert pools(tray) == [(False, [2, 5], [])]
        assert "second look changed" in tray.view().notice.text

    def test_it_leaves_alone_what_a_person_has_said(self, tray):
        tray.throw(base=[6, die(2, doubt=Doubt.UNCLEAR_FACE)])
        tray.send(Correct(die=2, value=4))
        tray.see(tray.felt.look_again({2: {"value": 3}}))
        assert pools(tray) == [(False, [4, 6], [])]

    def test_it_does_not_bring_back_a_throw_that_was_undone(self, tray):
        tray.throw(base=[6, cocked(2)])
        tray.send(Undo())
        tray.see(tray.felt.look_again({2: {"value": 3}}))
        assert tray.log() == []


class TestColours:
    def throw_red_and_white(self, tray, question):
        dice = [die(6, colour=WHITE), die(2, colour=WHITE), die(1, colour=RED)]
        tray.throw(base=dice, question=question)

    @pytest.mark.parametrize(
        ("answer", "pool", "remembered"),
        [("Red", ([2, 6], [1]), (RED,)), ("Neither", ([1, 2, 6], []), ())],
    )
    def test_which_is_stress_is_asked_and_remembered(self, tray, answer, pool, remembered):
        self.throw_red_and_white(tray, WhichIsStress((WHITE, RED)))
        tray.answer(answer)
        assert pools(tray) == [(False, *pool)]
        tray.restart()
        assert [each.stress for each in tray.harness.store.lessons.sets] == [remembered]

    def test_a_clash_of_sets_asks_whose_throw_it_is(self, tray):
        sets = (
            DiceSet(name="Ana", base=(WHITE,), stress=(RED,)),
            DiceSet(name="Bo", base=(RED,), stress=(WHITE,)),
        )
        tray.harness.store.change_lessons(lambda _: Lessons(sets=sets))
        self.throw_red_and_white(tray, WhoseThrow(("Ana", "Bo")))
        tray.answer("Bo")
        assert pools(tray) == [(False, [1], [2, 6])]

    def test_one_unclear_colour_is_one_tap(self, tray):
        tray.throw(base=[6, die(1, doubt=Doubt.COLOUR)])
        tray.answer("Stress")
        assert pools(tray) == [(False, [6], [1])]

    def test_colour_is_not_asked_about_where_any_will_do(self, tray):
        tray.play("zerospace")
        tray.throw(base=[die(6, doubt=Doubt.COLOUR)], stress=[2])
        assert pools(tray) == [(False, [2, 6], [])]
        assert tray.log()[0]["sure"]


class TestEmblems:
    @pytest.mark.parametrize(("answer", "taught"), [("Always", [6]), ("Just this once", [])])
    def test_a_correction_teaches_only_when_confirmed(self, tray, answer, taught):
        tray.throw(base=[2, die(None, doubt=Doubt.UNKNOWN_FACE, look=b"skull")])
        tray.send(Correct(die=2, value=6))
        assert tray.harness.store.lessons.faces == ()
        tray.answer(answer)
        assert [face.value for face in tray.harness.store.lessons.faces] == taught
        assert tray.view().question is None

    def test_clean_pips_and_cocked_dice_teach_nothing(self, tray):
        tray.throw(base=[2, die(None, doubt=Doubt.COCKED, look=b"askew")])
        tray.send(Correct(die=2, value=6))
        tray.send(Correct(die=1, value=3))
        assert tray.view().question is None
