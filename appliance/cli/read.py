"""`zerotray read` reads the dice in still pictures."""

import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from appliance.cli._store import say
from appliance.cli.common import (
    common_options,
    complain,
    empty_option,
    print_json,
    stress_colour_option,
)
from appliance.games.kit.wording import counted
from appliance.games.values import Face
from appliance.games.values import Kind as FaceKind
from appliance.games.zero_engine.rules import dice as zero_dice
from appliance.store.folder import DataFolder
from appliance.store.lessons import load_lessons
from appliance.store.settings.toml_file import load_settings
from vision.colours.shades import name_of, parse_colour
from vision.dice import Kind, Picture, Reading, WhichIsStress, WhoseThrow

if TYPE_CHECKING:
    from vision.calibration import Calibration

_MANY = 5
"""Fewer pictures are read before a bar would have been seen."""


@click.command("read")
@click.argument("photos", metavar="PHOTO...", nargs=-1, required=True)
@stress_colour_option
@empty_option
@click.option(
    "--annotate",
    "gallery",
    metavar="DIR",
    type=click.Path(file_okay=False, path_type=Path),
    help="Save a copy of each picture here, with its dice marked.",
)
@common_options
def command(
    photos: tuple[str, ...],
    stress_colour: str | None,
    tray: "Calibration | None",
    gallery: Path | None,
    data: Path,
    as_json: bool,
) -> None:
    """Read the dice in pictures. A bad file is reported, and the rest are still read."""
    from vision.pictures import BadPicture, load_photo
    from vision.reader import Reader

    folder, reader, failed = DataFolder(data), Reader(), False
    stress = parse_colour(stress_colour or load_settings(folder).stress_colour)
    lessons = load_lessons(folder)
    saved: set[Path] = set()
    for name in _with_progress(photos):
        try:
            photo = load_photo(Path(name))
            if tray and tray.scaled_to(photo.picture) is None:
                raise BadPicture(f"{name}: its shape is not that of the --empty picture")
        except BadPicture as error:
            complain(str(error))
            failed = True
            continue
        start = time.perf_counter()
        reading = reader.read(photo.picture, stress=stress, lessons=lessons, tray=tray)
        ms = round(1000 * (time.perf_counter() - start), 1)
        if as_json:
            print_json({"file": name, "ms": ms, **_as_json(reading, photo.scale)})
        else:
            say(_for_people(name, reading, photo.scale))
        if gallery:
            _save(_free_name(gallery, Path(name), saved), photo.picture, reading)
    if failed:
        raise click.exceptions.Exit(2)


def _with_progress(photos: Sequence[str]) -> Iterator[str]:
    """Show a bar on standard error, for many files and only on a terminal."""
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True, soft_wrap=True)
    with Progress(
        console=console,
        transient=True,
        redirect_stdout=Console().is_terminal,
        disable=len(photos) < _MANY or not console.is_terminal,
    ) as progress:
        yield from progress.track(photos, description="Reading")


def _tally(reading: Reading) -> tuple[int, int]:
    """Return the successes and the Banes, by the ZERO ENGINE. Only d6 count."""
    d6 = (die for die in reading.dice if die.sides == 6)
    faces = [Face(value=die.value, kind=FaceKind(die.kind)) for die in d6 if die.value]
    return zero_dice.successes(faces), zero_dice.banes(faces)


def _as_json(reading: Reading, scale: float) -> dict[str, object]:
    successes, banes = _tally(reading)
    dice = [
        {
            "value": die.value,
            "sides": die.sides,
            "numerals": die.numerals,
            "kind": die.kind,
            "x": round(die.x * scale),
            "y": round(die.y * scale),
            "width": round(die.width * scale),
            "colour": f"#{bytes(die.colour).hex()}",
            "sure": die.sure,
            "doubt": die.doubt,
        }
        for die in reading.dice
    ]
    about = {"dice": dice, "set": reading.dice_set, "questions": [*_questions(reading, scale)]}
    return {"sure": reading.sure, "successes": successes, "banes": banes, **about}


def _for_people(name: str, reading: Reading, scale: float) -> Iterator[str]:
    successes, banes = _tally(reading)
    d6 = [die for die in reading.dice if die.sides == 6]
    others = sorted(
        (d for d in reading.dice if d.sides != 6), key=lambda d: (d.sides, d.value or 0)
    )
    pools = [
        f"{label} {' '.join(faces)}"
        for kind, label in ((Kind.BASE, "base"), (Kind.STRESS, "Stress"))
        if (faces := sorted(die.label for die in d6 if die.kind is kind))
    ]
    result = f"{counted(successes, 'success', 'successes')}, {counted(banes, 'Bane')}"
    parts = [f"{result} ({'; '.join(pools)})"] if pools else []
    parts += [" ".join(die.label for die in others)] if others else []
    summary = ", and ".join(parts) or "no dice"
    yield f"{name}: {summary}{'' if reading.sure else ', NOT SURE'}"
    yield from (f"  {question}" for question in _questions(reading, scale))


def _questions(reading: Reading, scale: float) -> Iterator[str]:
    for subject, things in (("The die at", reading.dice), ("At", reading.spots)):
        for thing in things:
            if thing.doubt:
                place = f"{thing.x * scale:.0f},{thing.y * scale:.0f}"
                yield f"{subject} {place}: {thing.doubt.reason}."
    match reading.question:
        case WhichIsStress((one, other)):
            yield f"Which is Stress: {name_of(one)}, {name_of(other)} or neither?"
        case WhoseThrow(sets):
            yield f"Whose dice are these: {' or '.join(sets)}?"


def _free_name(gallery: Path, photo: Path, saved: set[Path]) -> Path:
    """Find a name that is neither the photo's own nor that of another photo's copy."""
    path, copy = gallery / f"{photo.stem}.jpg", 1
    while path in saved or (gallery.resolve() == photo.parent.resolve() and path.exists()):
        copy += 1
        path = gallery / f"{photo.stem}-{copy}.jpg"
    saved.add(path)
    return path


def _save(path: Path, picture: Picture, reading: Reading) -> None:
    import cv2

    from vision.annotation import annotate

    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(cv2.imencode(".jpg", annotate(picture, reading))[1].tobytes())
