from contextlib import closing

import numpy as np
import pytest

from appliance.games.catalogue import TITLES
from appliance.games.views import Light
from appliance.store.lessons import colours_of
from tests.support.felt import die
from tests.support.tray import Tray
from vision.colours.shades import NAMED
from vision.dice import Doubt
from vision.faces.pips import SIDE

OFFER = "Set up the tray"


@pytest.fixture
def new_tray(tmp_path):
    (tmp_path / "settings.toml").write_text("set_up_done = false")
    with closing(Tray(tmp_path)) as tray:
        yield tray


def teach(tray, base, stress):
    tray.throw(base=[die(value, colour=NAMED[base]) for value in (1, 2, 3, 4, 5)])
    tray.tap("These are base dice")
    # Untaught, the reader takes them for base dice.
    tray.throw(base=[die(value, colour=NAMED[stress]) for value in (2, 4, 6)])
    tray.tap("These are Stress dice")


def test_until_it_is_tapped_throws_are_rolls(new_tray):
    new_tray.throw(base=[6, 6, 2])
    assert "2 successes" in new_tray.screen_text()
    assert OFFER in new_tray.screen.labels()
    assert len(new_tray.log()) == 1


def test_the_whole_set_up_teaches_the_dice_tries_the_led_and_books_nothing(new_tray):
    tray = new_tray
    tray.tap(OFFER, "Focus")
    assert "Focus and exposure are set." in tray.screen_text()
    tray.tap("Next", "It is empty", "ZERO ENGINE")
    assert "These are base dice" not in tray.screen.labels(), "not before any are seen"
    teach(tray, "blue", "red")
    tray.throw(base=[6, 1], stress=[3])
    assert "Read: 2 base and 1 Stress" in tray.screen_text()
    tray.tap("Next", "A check is waiting")
    assert tray.led.state
    tray.tap("Finish")

    assert not tray.led.state
    assert tray.view().light is Light.OFF
    assert tray.log() == []
    assert tray.screen.taps == 10
    tray.restart()
    (dice,) = tray.harness.store.lessons.sets
    assert (dice.name, dice.base_count, dice.stress_count) == ("Blue with red", 5, 3)
    assert OFFER not in tray.screen.labels()


def test_it_can_be_declined_for_good_and_still_be_run_from_the_menu(new_tray):
    new_tray.tap(OFFER, "No thanks")
    new_tray.restart()
    assert OFFER not in new_tray.screen.labels()
    new_tray.tap("Menu", "Guided set-up")
    assert "Aim and focus" in new_tray.screen_text()


@pytest.mark.parametrize("leave", [lambda tray: tray.tap("Tray"), lambda tray: tray.wait(600)])
def test_left_half_way_it_swallows_no_throw_and_is_offered_again(new_tray, leave):
    new_tray.tap(OFFER, "Next", "It is empty")
    leave(new_tray)
    new_tray.screen.catch_up()
    new_tray.throw(base=[6, 3])
    assert "1 success" in new_tray.screen_text()
    assert OFFER in new_tray.screen.labels()


def test_two_kinds_that_look_alike_are_refused_with_the_reason(tray):
    tray.tap("Menu", "Teach colours")
    teach(tray, "blue", "blue")
    assert "The blue base dice look too like the blue Stress dice." in tray.screen_text()
    assert "Throw your Stress dice" in tray.screen_text()
    assert not tray.harness.store.lessons.sets


def test_a_set_can_belong_to_a_player_and_be_forgotten(tray):
    tray.tap("Menu", "Squad", "Ready-made", "Rook")
    tray.screen.press("return")
    tray.tap("Tray", "Menu", "Teach colours", "Rook")
    teach(tray, "green", "white")
    tray.tap("Finish")
    (dice,) = tray.harness.store.lessons.sets
    assert (dice.name, dice.owner) == ("Rook's dice", tray.client.characters()[0].id)
    tray.tap("Menu", "Taught dice", "Forget", "Forget")
    assert not tray.harness.store.lessons.sets


def emblem(seed):
    look = np.random.default_rng(seed).integers(0, 256, SIDE * SIDE, np.uint8).tobytes()
    return die(None, doubt=Doubt.UNKNOWN_FACE, look=look)


def test_it_offers_the_games_and_teaches_each_kind_and_its_emblems(new_tray):
    tray = new_tray
    tray.tap(OFFER, "Next", "It is empty", TITLES["mutant-year-zero"])
    for kind in ("base", "skill", "gear"):
        tray.throw(**{kind: [2, 3]})
        tray.tap(f"These are {kind} dice")
    assert "one base die, one skill die and one gear die" in tray.screen_text()
    tray.throw(base=[emblem(6)], skill=[4])
    tray.tap("These are 6s")
    assert "One die shows 4" in tray.screen_text()
    tray.throw(base=[emblem(6)], skill=[6])
    tray.tap("These are 6s")
    tray.throw(base=[emblem(1)], gear=[emblem(6)])
    tray.tap("These are 1s")
    assert "One die shows 6" in tray.screen_text()
    tray.throw(base=[emblem(1)], gear=[emblem(2)])
    tray.tap("These are 1s")
    tray.throw(base=[5], skill=[2, 2], gear=[3])
    assert "Read: 1 base, 2 skill and 1 gear" in tray.screen_text()
    tray.tap("Next", "Finish")

    lessons = tray.harness.store.lessons
    assert [face.value for face in lessons.faces] == [6, 1, 1]
    assert [colours_of(each) for each in lessons.sets] == [
        "2 black base, 2 green skill, 2 white gear"
    ]
    assert tray.log() == []


def test_changing_a_sets_counts_keeps_its_kinds(tray):
    tray.teach_three_colours()
    tray.act("tray/dice/edit", set="Three colours", gear=3)
    (dice,) = tray.harness.store.lessons.sets
    assert colours_of(dice) == "10 black base, 10 green skill, 3 white gear"
