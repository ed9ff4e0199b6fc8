"""Plain dice: any throw, its sum, and a modifier."""

import pytest

from appliance.games.game import Refusal
from appliance.table.inputs import Correct, Undo
from tests.support.felt import d, unclear
from vision.dice import Doubt, WhichIsStress


@pytest.fixture
def tray(tray):
    tray.play("plain-dice")
    return tray


def dice(line):
    return [(die["sides"], die["value"]) for die in line["dice"]]


def test_each_throw_is_a_roll_without_the_dice_that_stayed(tray):
    tray.throw([d(4, 3), 5, d(8, 8), d(12, 11), d(100, 0), d(10, 10)])
    tray.add([d(20, 17)])
    first, second = tray.log()
    assert dice(first) == [(4, 3), (6, 5), (8, 8), (12, 11), (100, 0), (10, 10)]
    assert (first["total"], second["total"]) == (37, 17)
    assert second["dice"] == [{"sides": 20, "value": 17, "kind": "base"}]


def test_two_d20_show_the_highest_and_lowest_and_a_modifier_is_one_tap(tray):
    tray.throw([d(20, 4), d(20, 17)])
    tray.tap("+1", "+1", "+1", "−1")
    (line,) = tray.log()
    assert (line["total"], line["highest"], line["lowest"], line["modifier"]) == (23, 19, 6, 2)
    assert "High 19 Low 6" in tray.screen_text()

    tray.send(Correct(die=tray.view().marks[0].id, value=14))
    assert tray.log()[0]["headline"] == "33 on 2d20 +2, highest 19, lowest 16"

    tray.throw([d(20, 10)])
    assert tray.log()[1]["total"] == 10
    tray.tap("+2 again")
    tray.restart()
    assert tray.view().spotlight.figure == "12"
    tray.send(Undo())
    assert tray.log()[1]["total"] == 10


@pytest.mark.parametrize(("tens", "units", "d100"), [(0, 10, 100), (90, 10, 90), (30, 7, 37)])
def test_a_tens_die_and_a_d10_stay_two_dice_and_are_read_as_a_d100(tray, tens, units, d100):
    tray.throw([d(100, tens), d(10, units)])
    (line,) = tray.log()
    assert (dice(line), line["d100"]) == ([(100, tens), (10, units)], d100)
    assert tray.view().spotlight.figure == str(d100)


def test_colour_raises_no_doubt_but_a_shape_does(tray):
    colours = WhichIsStress(((200, 0, 0), (0, 0, 200)))
    tray.throw([d(6, 2, doubt=Doubt.COLOUR)], [3, unclear((10, 7), (8, 7))], question=colours)
    tray.answer("7 on a d8")
    (line,) = tray.log()
    assert (dice(line), line["stress"], line["sure"]) == ([(6, 2), (6, 3), (8, 7)], [], True)


def test_a_modifier_is_refused_for_a_roll_that_has_gone(tray):
    with pytest.raises(Refusal, match="Throw the dice first"):
        tray.act("modifier", modifier=1)
    tray.throw([1])
    plus_one = tray.view().spotlight.buttons[1]
    tray.throw([2])
    with pytest.raises(Refusal, match="no longer on screen"):
        tray.act(plus_one.action, **plus_one.entries)
