"""`zerotray lessons` lists and forgets taught colours and faces."""

from pathlib import Path

import click

from appliance.cli._store import listing_group, report, say
from appliance.cli.common import common_options, print_json
from appliance.games.game import Refusal
from appliance.games.kit.wording import counted
from appliance.store.folder import DataFolder
from appliance.store.lessons import change_lessons, colours_of, load_lessons, without_faces
from vision.dice import face_label
from vision.lessons import Lessons

command = listing_group("lessons", "List and forget taught colours and faces.")


@command.command("list")
@common_options
def list_(data: Path, as_json: bool) -> None:
    """List the taught sets of dice, and the examples of emblems."""
    lessons = load_lessons(DataFolder(data))
    if as_json:
        for dice in lessons.sets:
            print_json({"set": dice.name, **dice.model_dump(mode="json", exclude={"name"})})
        for face in lessons.faces:
            print_json({"face": face.id, "value": face.value, "sides": face.sides})
    else:
        lines = [
            *(f"Set {dice.name}: {colours_of(dice)}" for dice in lessons.sets),
            *(
                f"Face {face.id}: read as {face_label(face.sides, face.value)}"
                for face in lessons.faces
            ),
        ]
        say(lines or ["Nothing has been taught."])


@command.command()
@click.option("--set", "sets", multiple=True, metavar="NAME", help="A set of dice.")
@click.option("--face", "faces", multiple=True, type=int, metavar="N", help="An emblem's example.")
@click.option("--all", "everything", is_flag=True, help="Every set and every face.")
@common_options
def forget(
    sets: tuple[str, ...], faces: tuple[int, ...], everything: bool, data: Path, as_json: bool
) -> None:
    """Forget taught sets or faces. A running tray notices at once."""
    if not (sets or faces or everything):
        raise Refusal("say what to forget: --set NAME, --face N or --all")
    folder = DataFolder(data)
    before = load_lessons(folder)
    after = change_lessons(
        folder, lambda lessons: Lessons() if everything else _without(lessons, sets, faces)
    )
    gone_sets = counted(len(before.sets) - len(after.sets), "set")
    gone_faces = counted(len(before.faces) - len(after.faces), "face")
    report([f"Forgot {gone_sets} and {gone_faces}"], as_json)


def _without(lessons: Lessons, sets: tuple[str, ...], faces: tuple[int, ...]) -> Lessons:
    names = [dice.name for dice in lessons.sets]
    for wanted in sets:
        alike = (name for name in names if name.casefold() == wanted.strip().casefold())
        name = wanted if wanted in names else next(alike, None)
        if name is None:
            raise Refusal(f"there is no set {wanted!r}: `zerotray lessons` lists them")
        lessons = lessons.without_set(name)
    if unknown := set(faces) - {face.id for face in lessons.faces}:
        raise Refusal(f"there is no face {min(unknown)}: `zerotray lessons` lists them")
    return without_faces(lessons, faces)
