import pytest

from appliance.games.game import Ask, Purpose
from appliance.games.values import Dice, Kind
from appliance.table.inputs import RollDigitally
from tests.support.screens import Puppet, flaws


def asking(*dice, size=(800, 480), **more):
    puppet = Puppet(size)
    ask = Ask(id="a", purpose=Purpose.ROLL, title="Roll", prompt="Throw", dice=dice, **more)
    puppet.show(expected=ask)
    return puppet


def entered(puppet, *labels):
    for label in labels:
        assert puppet.sent == []
        puppet.screen.tap(label)
    (enter,) = puppet.sent
    assert puppet.screen.taps == len(labels)
    return [(face.value, face.sides, face.kind) for face in enter.faces]


@pytest.mark.parametrize("size", [(800, 480), (1280, 720)])
@pytest.mark.parametrize("sides", [4, 8, 10, 12, 20])
def test_a_die_that_the_camera_cannot_read_is_one_tap_on_the_main_screen(size, sides):
    puppet = asking(Dice(count=1, sides=sides), size=size)
    assert str(sides + 1) not in puppet.screen.labels()
    assert flaws(puppet.screen.canvas) == []
    assert entered(puppet, str(sides)) == [(sides, sides, Kind.BASE)]


@pytest.mark.parametrize(
    ("tens", "units", "value"), [("70", "3", 73), ("00", "5", 5), ("00", "0", 100)]
)
def test_a_d100_is_two_taps(tens, units, value):
    assert entered(asking(Dice(count=1, sides=100)), tens, units) == [(value, 100, Kind.BASE)]


def test_a_slip_is_erased_before_anything_is_sent():
    faces = entered(asking(Dice(count=2, sides=20)), "4", "Erase", "14", "20")
    assert [value for value, _, _ in faces] == [14, 20]


def test_a_digital_roll_is_one_tap():
    puppet = asking(Dice(count=1, sides=20))
    puppet.screen.tap("Roll for me")
    assert puppet.sent == [RollDigitally(ask="a")]


def test_known_d6_are_typed_in_order_and_sent_with_the_last():
    puppet = asking(Dice(count=1, kind=Kind.BASE), Dice(count=1, kind=Kind.STRESS))
    assert entered(puppet, "Type dice", "6", "Stress 1") == [(6, 6, Kind.BASE), (1, 6, Kind.STRESS)]


def test_any_throw_can_be_typed_up_to_the_limit():
    puppet = asking()
    puppet.screen.tap("Type dice")
    for _ in range(41):
        puppet.screen.press("6")
    assert "at most 40 dice" in puppet.screen.text()
    puppet.screen.press("return")
    assert len(puppet.sent[0].faces) == 40


def test_a_pool_that_may_be_smaller_is_ended_with_done():
    assert len(entered(asking(Dice(count=5, sides=20), exact=False), "4", "17", "Done")) == 2
