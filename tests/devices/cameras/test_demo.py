"""The demo tray's pixels, through the real watcher, tracker and reader."""

from dataclasses import replace

import cv2
import pytest

from appliance.devices.cameras.demo import SIZE, DemoTray
from appliance.kiosk.headless import HeadlessKiosk
from appliance.runtime.replay import rolls_in, sightings_in
from tests.support.camera import faces, throws
from tests.support.clock import FakeClock
from vision.colours.shades import NAMED
from vision.lessons import Lessons
from vision.synthetic.film import Stage
from vision.synthetic.film.shots import Shot


def demo(stress=NAMED["yellow"], clock=None):
    clock = clock or FakeClock()
    return DemoTray(stress, seed=1, clock=clock, sleep=clock.sleep)


def until_landed(tray):
    while tray.busy:
        yield tray.read()


def places(dice):
    return [(die.x / SIZE[0], die.y / SIZE[1]) for die in dice]


def test_a_roll_its_push_and_the_panic_die():
    tray = demo()

    def play():
        tray.throw([6, 2, 3], [4])
        yield from until_landed(tray)
        tray.throw([5, 6], [1, 3], keep=places(die for die in tray.dice if die.value == 6))
        yield from until_landed(tray)
        tray.throw([5], 0)
        yield from until_landed(tray)

    seen = sightings_in(play(), NAMED["yellow"], Lessons())
    roll, push = (record.line() for record in rolls_in(seen, NAMED["yellow"], Lessons()))

    assert (roll["pushed"], roll["base"], roll["stress"]) == (False, [2, 3, 6], [4])
    assert (push["pushed"], push["base"], push["stress"]) == (True, [5, 6, 6], [1, 3])
    assert push["panic"]["total"] == 7


def test_the_stored_empty_tray_is_the_one_that_dice_are_drawn_in():
    assert cv2.absdiff(demo().read().picture, Stage(SIZE).draw(Shot())).max() <= 1


def test_base_dice_are_never_the_stress_colour():
    tray = demo(NAMED["white"])
    tray.throw(3, 2)
    seen = sightings_in(until_landed(tray), NAMED["white"], Lessons())
    assert throws(seen) == [faces(tray.dice)]


def test_it_keeps_real_time_also_when_idle():
    clock = FakeClock()
    tray, began = demo(clock=clock), clock()
    *_, frame = (tray.read() for _ in range(40))
    assert frame.at > 3
    assert clock() - began == pytest.approx(frame.at)


def test_more_dice_than_the_tray_takes_are_refused():
    with pytest.raises(ValueError, match="at most 40"):
        demo().throw(30, 11)


def test_the_kiosk_throws_the_shapes_that_are_asked_for_or_chosen(tray):
    camera = demo()
    screen = HeadlessKiosk(
        replace(tray.harness.services, demo=camera), (800, 480), tray.harness.run_jobs
    )

    def shapes_after(*taps):
        screen.catch_up()
        for label in taps:
            screen.tap(label)
        list(until_landed(camera))
        return sorted(die.sides for die in camera.dice)

    tray.play("global-operator")
    assert shapes_after("Throw d20") == [20]
    tray.play("plain-dice")
    assert shapes_after("Choose dice", "d20 minus", "d100 plus", "Throw") == [8, 10, 100]
