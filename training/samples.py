"""Cuts drawn scenes into what each net learns from."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from training.numeral_samples import Sample, numeral_samples
from training.scenes.numeral_truth import NumeralTruth
from training.scenes.scene import Scene, Truth, any_scene
from vision.dice import MOST_DICE, Array, Picture
from vision.nets import NOT_A_DIE, OTHER_FACE, STRIDE
from vision.sampling import resized

SCENES_A_JOB = 50
_PIP_SCENES_APART = 3  # The others are scenes of numeral dice, which have far more to teach.
VIEW = 128
CELLS = VIEW // STRIDE
STORED_CROP = 96
STORED_SPAN = 3.0
"""Wider than the classifier's crop, so that training can turn, shift and zoom within it."""
EITHER = 0.5
"""The label of a stack of which too little shows to tell it from one die."""
_LEAST_BENEATH = 0.05  # of a face's area: a sliver a pixel or two wide in the crop
_UNSEEN = 0.7  # share of its pips' area hidden, over which a die need not be found
_FAINTEST_FACE = 3.0  # grey levels of spread; less is lost in the noise


def save_samples(work: Path, seed: int, job: int) -> None:
    """Draw one job's samples into a folder of their own, unless an earlier run did."""
    folder, unfinished = work / "samples" / f"{job:05}", work / "drawing" / f"{job:05}"
    if not folder.exists():
        unfinished.mkdir(parents=True, exist_ok=True)
        for name, stack in draw_samples((seed, job), SCENES_A_JOB).items():
            np.save(unfinished / f"{name}.npy", stack)
        folder.parent.mkdir(exist_ok=True)
        unfinished.rename(folder)


def draw_samples(seed: int | tuple[int, int], scenes: int) -> Sample:
    """Every sample from a run of scenes, stacked by name."""
    cv2.setNumThreads(1)
    rng, stacks = np.random.default_rng(seed), defaultdict(list)
    for number in range(scenes):
        for sample in _samples(rng, numerals=number % _PIP_SCENES_APART > 0):
            for name, array in sample.items():
                stacks[name].append(array)
    return {name: np.stack(arrays) for name, arrays in stacks.items()}


def _samples(rng: Generator, numerals: bool) -> Iterator[Sample]:
    scene = any_scene(rng, numerals)
    decoys = [*_decoys(rng, scene)]
    bare = [d for d in decoys if not any(_would_pass_for(die, *d) for die in scene.polyhedra)]
    yield from numeral_samples(rng, scene, [bare[n] for n in rng.permutation(len(bare))[:3]])
    widths = [9, rng.uniform(15, 26), rng.uniform(24, 50)]
    yield from _views(rng, scene, [rng.choice(widths)] if numerals else widths)
    if not numerals:
        yield from _dice(scene)
        truth = np.array([NOT_A_DIE, 0, 0, 0, 0, 0, 0.44, 0, 0, 0.44, 0, 0], np.float32)
        for at, width in (*decoys, *((die.centre, die.width) for die in scene.polyhedra)):
            yield {"crops": _crop(scene, at, width)[0], "crop_truths": truth}


def _views(rng: Generator, scene: Scene, widths: list[float]) -> Iterator[Sample]:
    """For the locator: the scene with its dice at each of these widths."""
    every: list[Truth | NumeralTruth] = [*scene.dice, *scene.polyhedra]
    for width in widths:
        # Some cameras and video files have pixels that are not square.
        stretch = np.exp(rng.uniform(-0.2, 0.2) * np.array([1, -1]) * (rng.random() < 0.15))
        spans = np.minimum(scene.side, VIEW * scene.die_width / width * stretch).astype(int)
        left, top = corner = rng.integers(0, scene.side - spans + 1)
        window, zoom = np.s_[top : top + spans[1], left : left + spans[0]], VIEW / spans
        dice = np.zeros((MOST_DICE, 4), np.float32)
        for row, die in zip(dice, every, strict=False):
            centre = (die.centre - corner + 0.5) * zoom
            row[:] = (*centre, die.width * np.sqrt(zoom.prod()), _can_be_seen(scene, die))
        fingers = resized(cv2.convertScaleAbs(scene.covered[window], alpha=255), (CELLS, CELLS))
        view = resized(scene.picture[window], (VIEW, VIEW))
        yield {"views": view, "view_dice": dice, "view_fingers": fingers}


def _dice(scene: Scene) -> Iterator[Sample]:
    for die in scene.dice:
        if _can_be_seen(scene, die) and scene.holds(die.centre, 4):
            crop, centre, span = _crop(scene, die.centre, die.width)
            # Lengths in halves of the stored crop, as torch's sampling grids have them.
            shape = np.r_[die.centre - centre, die.axes.ravel()] * 2 / span
            stacked = EITHER if die.stacked and die.beneath < _LEAST_BENEATH else die.stacked
            facts = [die.value or OTHER_FACE, die.tilt, stacked, die.hidden]
            yield {"crops": crop, "crop_truths": np.r_[facts, shape, die.lean].astype(np.float32)}


def _can_be_seen(scene: Scene, die: Truth | NumeralTruth) -> bool:
    """A net that is made to call a blank patch a die will see dice in every shadow."""
    face = cut_out(scene.picture, die.centre, die.width * 1.1, 10)[0]
    return die.hidden < _UNSEEN and float(cv2.meanStdDev(face)[1].max()) > _FAINTEST_FACE


def _decoys(rng: Generator, scene: Scene) -> Iterator[tuple[Array, float]]:
    """Places where the locator could be fooled: clutter, busy ground, pips, sides and gaps."""
    places = [*scene.clutter, *_eye_catching(rng, scene)]
    places += [(at + rng.normal(0, w / 5, 2), w * rng.uniform(0.3, 0.8)) for at, w in scene.clutter]
    for die in (die for die in scene.dice[:3] if die.tilt < 30):
        places += [(side, die.width * rng.uniform(0.5, 1)) for side in die.sides[:1]]
    for die in scene.dice[:2]:
        bearing = rng.uniform(0, 2 * np.pi)
        aside = np.array([np.cos(bearing), np.sin(bearing)]) * rng.uniform(0.55, 0.9) * die.width
        pip = die.axes @ rng.choice([-0.5, 0, 0.5], 2)
        offset, zoom = [(aside, (0.5, 1.1)), (pip, (0.2, 0.45)), (aside, (2, 3))][rng.integers(3)]
        places.append((die.centre + offset, die.width * rng.uniform(*zoom)))
    for body in scene.polyhedra[:2]:
        places += [(face.centre, face.height * rng.uniform(0.8, 1.3)) for face in body.faces[:1]]
    for at, width in places:
        if not any(_would_pass_for(die, at, width) for die in scene.dice):
            yield at, width


def _eye_catching(rng: Generator, scene: Scene) -> Iterator[tuple[Array, float]]:
    """The strongest blobs away from the dice, from specks to whole patches, at a few sizes."""
    for width in np.exp(rng.uniform(np.log(9), np.log(200), 5)):
        cells = max(4, round(scene.side / width * rng.uniform(1.5, 4)))
        small = resized(scene.picture, (cells, cells))
        standing_out = cv2.absdiff(small, cv2.blur(small, (5, 5))).max(2)
        for die in scene.dice:
            at = (die.centre * cells / scene.side).astype(int).tolist()
            cv2.circle(standing_out, at, round(0.7 * die.width * cells / scene.side), (0,), -1)
        row, column = np.divmod(
            (standing_out * rng.uniform(0.4, 1, (cells, cells))).argmax(), cells
        )
        yield (np.array([column, row]) + 0.5) * scene.side / cells, float(width)


def _would_pass_for(die: Truth | NumeralTruth, at: Array, width: float) -> bool:
    return bool(np.hypot(*(at - die.centre)) < 0.52 * die.width and 0.48 < width / die.width < 1.9)


def cut_out(picture: Picture, centre: Array, span: float, size: int) -> tuple[Picture, Array, int]:
    """A square about `centre`, resized. Also its exact centre and span, which are whole pixels."""
    whole = max(4, round(span))
    height, width = picture.shape[:2]
    left, top = (round(middle - (whole - 1) / 2) for middle in centre.tolist())
    left, top = min(max(left, 1 - whole), width - 1), min(max(top, 1 - whole), height - 1)
    square: Array = picture[max(top, 0) : top + whole, max(left, 0) : left + whole]
    if square.shape[:2] != (whole, whole):
        beyond = (-top, top + whole - height, -left, left + whole - width)
        above, below, before, after = (max(0, margin) for margin in beyond)
        square = cv2.copyMakeBorder(square, above, below, before, after, cv2.BORDER_REPLICATE)
    return (
        resized(square, (size, size)),
        np.array([left + (whole - 1) / 2, top + (whole - 1) / 2]),
        whole,
    )


def _crop(scene: Scene, at: Array, width: float) -> tuple[Array, Array, int]:
    return cut_out(scene.picture, at, width * STORED_SPAN, STORED_CROP)
