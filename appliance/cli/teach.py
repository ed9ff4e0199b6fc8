"""`zerotray teach` remembers an emblem from a picture."""

import math
from dataclasses import replace
from pathlib import Path

import click

from appliance.cli._store import report
from appliance.cli.common import common_options
from appliance.games.game import Refusal
from appliance.store.folder import DataFolder
from appliance.store.lessons import change_lessons
from vision.dice import FACES, Doubt, face_label
from vision.lessons import LessonRefused

_BADLY_SEEN = (Doubt.COCKED, Doubt.HIDDEN)


def _pixel(_: click.Context, __: click.Parameter, text: str) -> tuple[float, float]:
    try:
        x, y = map(float, text.split(","))
    except ValueError:
        raise Refusal(f"--at {text!r} is not X,Y in pixels, such as 412,300") from None
    return x, y


@click.command("teach")
@click.argument("path", metavar="PHOTO", type=click.Path(path_type=Path))
@click.option("--at", required=True, metavar="X,Y", callback=_pixel, help="A pixel on the die.")
@click.option(
    "--value", required=True, type=click.IntRange(0, 90), help="What its face stands for."
)
@click.option("--sides", type=click.Choice(list(FACES)), help="Default: as the die is read.")
@common_options
def command(
    path: Path, at: tuple[float, float], value: int, sides: int | None, data: Path, as_json: bool
) -> None:
    """Remember the face of one die in a picture, such as an emblem, for later reads."""
    from vision.pictures import BadPicture, load_photo
    from vision.reader import Reader

    try:
        photo = load_photo(path)
    except BadPicture as error:
        raise Refusal(str(error)) from error
    pixel, place = [length / photo.scale for length in at], f"at {at[0]:g},{at[1]:g}"
    dice = Reader().read(photo.picture, stress=None).dice
    near = [die for die in dice if math.dist((die.x, die.y), pixel) < 0.8 * die.width]
    if not near:
        raise Refusal(f"{path}: there is no die {place}")
    die = min(near, key=lambda die: math.dist((die.x, die.y), pixel))
    sides = sides or die.sides
    value = 10 if (sides, value) == (10, 0) else value  # A d10's 0 counts 10.
    if value not in FACES[sides]:
        raise Refusal(f"--value {value}: the die {place} has no such face, as it is a d{sides}")
    if die.sure and die.face == (sides, value):
        report([f"The die {place} is already read as {value}"], as_json)
        return
    if die.doubt in _BADLY_SEEN:
        raise Refusal(f"{path}: the die {place} makes a poor example: {die.doubt.reason}")
    try:
        lessons = change_lessons(
            DataFolder(data), lambda known: known.with_face(replace(die, sides=sides), value)
        )
    except LessonRefused as error:
        raise Refusal(f"{path}, {place}: {error}") from error
    report([f"Face {lessons.faces[-1].id} will be read as {face_label(sides, value)}"], as_json)
