"""Random evenings, from frames to the log: no roll lost, none invented, none booked twice."""

import os
import random

import pytest

from appliance.runtime.replay import rolls_in, sightings_in
from tests.support.camera import stage
from tests.support.evening import Evening
from vision.colour import NAMED
from vision.lessons import Lessons
from vision.scenes.film import Film, Lens

EVENINGS = int(os.environ.get("ZEROTRAY_EVENINGS", "4"))


@pytest.mark.parametrize("seed", range(EVENINGS))
def test_the_log_holds_just_what_was_thrown(seed):
    choice = random.Random(seed).choice
    lens = Lens(noise=choice([0, 3]), flicker=choice([0, 0.06]), wobble=choice([0, 0, 0.3]))
    evening = Evening(Film(stage((640, 480)), choice([10, 12, 15]), seed, lens), seed)

    seen = sightings_in(evening.frames(turns=5), NAMED["yellow"], Lessons())
    lines = [roll.line() for roll in rolls_in(seen, NAMED["yellow"], Lessons())]

    assert [(line["pushed"], line["base"], line["stress"]) for line in lines] == evening.lines
    assert all(line["sure"] for line in lines)
