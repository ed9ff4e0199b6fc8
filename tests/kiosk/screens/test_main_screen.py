"""The main screen, as a player meets it: what it shows, and how few taps it takes."""

import pygame
import pytest

from appliance.kiosk.drawing import sprites, theme
from tests.support.felt import die
from tests.support.lines import pools
from tests.support.screens import PANELS, flaws
from vision.dice import Doubt


@pytest.fixture
def squad(tray):
    for name in ("Rook", "Vesper"):
        tray.tap("Menu", "Squad", "Ready-made", name)
        tray.screen.press("return")
        tray.tap("Tray")
    tray.screen.taps = 0
    return tray


def throw_the_pool(tray):
    (dice,) = tray.view().expected.dice
    tray.throw(base=[6, *[2] * (dice.count - 1)])


@pytest.mark.parametrize("size", PANELS)
@pytest.mark.parametrize("sixes", [0, 3, 10])
def test_the_successes_fill_a_third_of_the_screens_height(squad, size, sixes):
    squad.screen.resize(size)
    squad.tap("Rook", "Marksmanship")
    squad.enter(base=[6] * sixes + [2] * max(0, 7 - sixes))
    if squad.view().question:
        squad.tap("As thrown")
    drawn = [
        make(shape, *details).get_bounding_rect().height
        for (make, shape, details), _, _ in squad.screen.canvas.shapes
        if make is sprites.text_line and details[0] == str(sixes)
    ]
    assert max(drawn) >= size[1] / 3


def test_roll_push_and_panic_take_no_tap(tray):
    tray.throw(base=[6, 2, 3], stress=[1, 4])
    assert "1 success Banes 1" in tray.screen_text()
    tray.push(base=[5, 6], stress=[2, 3])
    assert "Panic check. Throw one die" in tray.screen_text()
    tray.throw(base=[5])
    for words in ("5 + Stress 3 = 8", "Tremble", "Shaken"):
        assert words in tray.screen_text()
    assert tray.screen.canvas.ground not in (theme.VOID, theme.BLOOD), (
        "it fills the screen, in amber"
    )
    tray.throw(base=[6, 6, 6, 2])
    assert "3 successes" in tray.screen_text(), "nor does moving on from Panic"


def test_two_taps_pick_an_operative_and_a_skill_and_one_repeats_it(squad):
    squad.tap("Rook", "Marksmanship")
    assert squad.screen.taps == 2
    throw_the_pool(squad)
    squad.tap("Vesper", "Observation")
    throw_the_pool(squad)
    squad.tap("Rook: Marksmanship")
    assert squad.screen.taps == 5
    throw_the_pool(squad)
    assert [line["who"] for line in squad.log()] == ["Rook", "Vesper", "Rook"]
    assert squad.log()[0]["headline"] == squad.log()[2]["headline"]


@pytest.mark.parametrize(
    ("choice", "pool"),
    [("6", ([3, 6], [4])), ("It is a Stress die", ([3], [2, 4])), ("Not a die", ([3], [4]))],
)
def test_two_taps_correct_a_die_and_one_undoes_it(tray, choice, pool):
    tray.throw(base=[2, 3], stress=[4])
    tray.screen.tap_die(next(mark.id for mark in tray.view().marks if mark.value == 2))
    tray.tap(choice)
    assert pools(tray) == [(False, *pool)]
    tray.tap("Undo")
    assert pools(tray) == [(False, [2, 3], [4])]
    assert tray.screen.taps == 3


def test_a_missed_die_is_added(tray):
    tray.throw(base=[2, 3])
    tray.screen.tap_die(tray.view().marks[0].id)
    tray.tap("Add a missed die", "Stress die", "Stress 6")
    assert pools(tray) == [(False, [2, 3], [6])]


def test_an_earlier_roll_is_corrected_from_the_history_after_a_preview(tray):
    tray.throw(base=[5, 3])
    tray.throw(base=[1, 1, 4, 4])
    tray.tap("Menu", "History", "Roll 1", "Correct a die", "6")
    assert pools(tray)[0] == (False, [3, 5], [])
    tray.tap("Correct it")
    assert pools(tray) == [(False, [3, 6], []), (False, [1, 1, 4, 4], [])]


def test_of_several_doubts_only_the_die_asked_about_is_ringed(tray):
    tray.throw(base=[6, die(2, doubt=Doubt.COCKED), die(5, doubt=Doubt.HIDDEN)])
    shapes = tray.screen.canvas.shapes
    rings = [1 for (make, _, how), *_ in shapes if make is sprites.disc and how[0] == theme.RED]
    assert len(rings) == 1
    assert "1? success" in tray.screen_text()
    tray.tap("6", "It is a 5")
    assert "2 successes" in tray.screen_text()


@pytest.mark.parametrize(("answer", "learnt"), [("Always", [6]), ("Just this once", [])])
def test_an_emblem_is_learnt_only_when_confirmed(tray, answer, learnt):
    tray.throw(base=[3, die(None, doubt=Doubt.UNKNOWN_FACE, look=b"a crest")])
    tray.tap("6")
    assert "1 success Always read this face as 6?" in tray.screen_text()
    tray.tap(answer)
    tray.restart()
    assert [face.value for face in tray.harness.store.lessons.faces] == learnt


def test_a_stress_die_differs_from_a_base_die_in_shape_as_well_as_colour():
    base, stress = (sprites.die((48, 48), 3, 6, theme.BONE, notched) for notched in (False, True))
    assert pygame.mask.from_surface(stress).count() < 0.95 * pygame.mask.from_surface(base).count()


def test_the_largest_pool_fits(tray):
    tray.throw(base=[1, 2, 3, 4, 5, 6] * 5, stress=[2, 3, 4, 5, 6] * 2)
    assert "7 successes" in tray.screen_text()
    assert flaws(tray.screen.canvas) == []
