"""The nets are only as good as the truth that comes with each drawn scene."""

from functools import cache

import numpy as np

from training.samples import draw_samples
from training.scenes.scene import any_scene
from vision.faces.pips import fit_pips, square_on
from vision.nets import NOT_A_DIE
from vision.sampling import Pyramid


@cache
def scenes():
    rng = np.random.default_rng(0)
    return [any_scene(rng) for _ in range(12)]


def test_most_dice_are_in_plain_view_and_some_are_not():
    dice = [die for scene in scenes() for die in scene.dice]
    plain = [die.hidden == 0 and die.tilt < 1 and not die.stacked for die in dice]
    assert 0.5 < np.mean(plain) < 1


def test_the_pips_drawn_are_those_of_the_label():
    agreed = []
    for scene in scenes():
        dice = [die for die in scene.dice if die.value and not die.hidden and die.tilt < 1]
        centres, axes = [die.centre for die in dice], [die.axes for die in dice]
        fits = fit_pips(square_on(Pyramid(scene.picture), centres, axes))
        agreed += [fit.value == die.value for fit, die in zip(fits, dice, strict=True)]
    assert len(agreed) > 30
    assert np.mean(agreed) > 0.85


def test_a_seed_always_gives_the_same_dice_and_decoys():
    one, other = draw_samples(3, 2), draw_samples(3, 2)
    assert all(np.array_equal(one[name], other[name]) for name in one)
    assert set(one["crop_truths"][:, 0] == NOT_A_DIE) == {True, False}
