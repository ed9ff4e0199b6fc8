"""Times the real reader on a drawn throw of the Pi camera's size, and checks its answer."""

import statistics
import time

import cv2

from appliance.doctor.finding import Finding, Status
from vision.dice import Picture
from vision.reader import Reader
from vision.synthetic.camera import Camera
from vision.synthetic.dice import DieStyle, Placed, Pose
from vision.synthetic.raycast import Lighting
from vision.synthetic.render import render
from vision.synthetic.tray import TrayStyle, draw_tray

FACES = (1, 2, 3, 4, 5, 6, 6, 1)
SLOW_SECONDS = 1.0  # Players notice a longer wait for a result.
TIMED_READS = 3  # The median of three ignores the slow first read.
REINSTALL = "Install zerotray again."


def check_reader() -> Finding:
    try:
        reader = Reader()
    except (OSError, cv2.error):
        return Finding("reader", Status.FAULT, "Its model cannot be loaded.", REINSTALL)
    picture, seconds = _sample_throw(), []
    for _ in range(TIMED_READS):
        began = time.perf_counter()
        reading = reader.read(picture, stress=None)
        seconds.append(time.perf_counter() - began)
    if sorted(die.value or 0 for die in reading.dice) != sorted(FACES):
        return Finding("reader", Status.FAULT, "A drawn throw was misread.", REINSTALL)
    usual = statistics.median(seconds)
    detail = f"{len(FACES)} dice were read in {usual * 1000:.0f} ms."
    if usual > SLOW_SECONDS:
        remedy = "Close other programs, and see to any heat or power fault."
        return Finding("reader", Status.WARNING, detail, remedy)
    return Finding("reader", Status.OK, detail)


def _sample_throw() -> Picture:
    camera = Camera.overhead((2304, 1296), field=325)
    dice = [
        Placed(DieStyle(), Pose.resting(22 * nth - 77, 35 * (nth % 3 - 1), face, angle=0.4 * nth))
        for nth, face in enumerate(FACES)
    ]
    return render(draw_tray(camera, TrayStyle()), camera, dice, Lighting())
