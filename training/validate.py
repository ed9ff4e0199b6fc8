"""`python -m training.validate` scores the whole reader on drawn scenes that no net has seen."""

import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

import cv2
import numpy as np
from numpy.random import Generator

from training.scenes.degrade import light_unevenly, photograph
from training.scenes.grounds import any_ground
from training.scenes.numeral_truth import NumeralTruth
from training.scenes.scene import SIDE, Scene, Truth, any_scene
from training.scenes.styles import any_camera, any_lighting, any_style
from training.scenes.throws import any_throw
from vision.colours.shades import NAMED
from vision.dice import Array, Die, Kind, Picture, Reading
from vision.reader import Reader
from vision.synthetic.dice import DieStyle
from vision.synthetic.paint import any_colour
from vision.synthetic.render import lay_dice

_SEED = 1000  # over any that the trainer takes
_FLAT, _COCKED = 9, 25  # degrees: between them, a die may be read or asked about
_SCENES = 500  # of each sort, which hold about 2,000 dice that have one right answer
_NUMERAL_SCENES_APART = 3  # They are fuller.
_DIE_WIDTH = 44  # pixels
_PAIRS = (
    *(("white", stress) for stress in ("yellow", "yellow", "red", "black", "blue", "orange")),
    *(("black", stress) for stress in ("yellow", "red", "white")),
    *(("blue", "yellow"), ("green", "red"), ("red", "black")),
)
"""Base and Stress colours that players can tell apart."""

Roll = tuple[Picture, str, list[tuple[Array, Kind]]]
"""A picture, its Stress colour, and each die's place and kind."""


def count_faces(scene: Scene, reading: Reading) -> Iterator[str]:
    """Yield what became of each die, and of each sure find where there is none."""
    left = list(reading.dice)
    every: list[Truth | NumeralTruth] = [*(d for d in scene.dice if d.pips), *scene.numeral_dice]
    for truth in sorted(every, key=lambda die: die.hidden):
        if found := _nearest(left, truth.centre, truth.width):
            left.remove(found)
        sort, sides = ("pips", 6) if isinstance(truth, Truth) else ("numerals", truth.shape.sides)
        if (case := _case_of(scene, truth)) is None:
            continue
        if not found or not found.sure:
            outcome = "asked" if found else "missed"
        elif case == "flat":
            outcome = "read" if found.face == (sides, truth.value) else "misread"
        else:
            outcome = "passed"
        yield f"{sort} {case} {outcome}"
    yield from ("invented" for die in left if die.sure)


def count_kinds(roll: Roll, reading: Reading) -> str:
    found = [(_nearest(list(reading.dice), at, _DIE_WIDTH), kind) for at, kind in roll[2]]
    if reading.question or any(die.unsorted or die.doubt == "colour" for die in reading.dice):
        return "colours asked"
    wrong = any(die and die.sure and die.kind is not kind for die, kind in found)
    return "colours wrong" if wrong and reading.sure else "colours right"


def two_colour_roll(rng: Generator) -> Roll:
    base, stress = _PAIRS[rng.integers(len(_PAIRS))]
    styles = [_style_of(rng, word) for word in (base, stress)]
    camera = any_camera(rng, SIDE, _DIE_WIDTH, overhead=True)
    canvas = any_ground(rng, SIDE, _DIE_WIDTH, any_colour(rng))
    dice = any_throw(rng, camera, [styles[0], *styles], int(rng.integers(2, 9)), 0, 0)
    places = [camera.project(die.on_top_face(np.zeros(2))) for die in dice]
    whole = [
        n for n, at in enumerate(places) if np.abs(at - SIDE / 2).max() < SIDE / 2 - _DIE_WIDTH
    ]
    lay_dice(canvas, camera, [dice[n] for n in whole], any_lighting(rng, camera))
    light_unevenly(rng, canvas)
    kinds = [(places[n], Kind.STRESS if dice[n].style is styles[1] else Kind.BASE) for n in whole]
    return photograph(rng, canvas, _DIE_WIDTH), stress, kinds


def _style_of(rng: Generator, word: str) -> DieStyle:
    red, green, blue = np.clip(rng.normal(NAMED[word], 6), 0, 255).astype(int).tolist()
    ink = (20, 20, 20) if word in ("white", "yellow", "orange") else (235, 235, 235)
    plain = replace(any_style(rng, 16), vein=None, clearness=0, emblems=(), imprint=0)
    return replace(plain, body=(red, green, blue), ink=ink, ace_ink=None, four_ink=None)


def _case_of(scene: Scene, die: Truth | NumeralTruth) -> str | None:
    """Name the die's case, or return None where more than one answer is right."""
    if not scene.holds(die.centre, die.width) or die.hidden > 0.02:
        return None
    if die.tilt > _COCKED:
        return "cocked"
    if die.stacked:
        return "stacked"
    return "flat" if die.tilt < _FLAT and die.value is not None else None


def _nearest(dice: list[Die], at: Array, width: float) -> Die | None:
    near = [die for die in dice if np.hypot(*(at - (die.x, die.y))) < 0.6 * width]
    return min(near, key=lambda die: np.hypot(*(at - (die.x, die.y))), default=None)


def scores(scenes: int = _SCENES) -> dict[str, int]:
    """Count the dice that were read, asked about, missed and wrongly passed."""
    cv2.setNumThreads(1)
    reader, counts = Reader(), Counter[str]()
    for number in range(scenes):
        scene = any_scene(np.random.default_rng((_SEED, number)))
        counts.update(count_faces(scene, reader.read(scene.picture, stress=None)))
        if number % _NUMERAL_SCENES_APART == 0:
            scene = any_scene(np.random.default_rng((_SEED + 2, number)), numerals=True)
            counts.update(count_faces(scene, reader.read(scene.picture, stress=None)))
        roll = two_colour_roll(np.random.default_rng((_SEED + 1, number)))
        counts[count_kinds(roll, reader.read(roll[0], stress=NAMED[roll[1]]))] += 1
    return {"scenes": scenes, **dict(sorted(counts.items()))}


if __name__ == "__main__":
    print(json.dumps(scores(), indent=2))
