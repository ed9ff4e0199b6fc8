"""Random evenings, from frames to the log: no roll lost, none invented, none booked twice."""

import os
import random

import pytest

from appliance.runtime.replay import rolls_in
from tests.support.camera import Camera, read
from tests.support.evening import Evening
from vision.colours.shades import NAMED
from vision.lessons import Lessons
from vision.synthetic.film import Lens

EVENINGS = int(os.environ.get("ZEROTRAY_EVENINGS", "4"))


@pytest.mark.parametrize(
    ("seed", "reader"), [*((seed, None) for seed in range(1, EVENINGS)), (0, read)]
)
def test_the_log_holds_just_what_was_thrown(seed, reader):
    choice = random.Random(seed).choice
    lens = Lens(noise=choice([0, 3]), flicker=choice([0, 0.06]), wobble=choice([0, 0, 0.3]))
    camera = Camera(read=reader, fps=choice([10, 12, 15]), seed=seed, lens=lens)
    evening = Evening(camera.film, seed)

    seen = camera.sightings(evening.frames(turns=5))
    lines = [roll.line() for roll in rolls_in(seen, NAMED["yellow"], Lessons())]

    assert [(line["pushed"], line["base"], line["stress"]) for line in lines] == evening.lines
    assert reader or all(line["sure"] for line in lines)
