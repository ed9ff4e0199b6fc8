"""`zerotray replay` lists the rolls in a recording."""

from contextlib import closing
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
from appliance.cli.log import for_people
from appliance.games.catalogue import DEFAULT_GAME, open_game
from appliance.games.die_types import die_types_of, has_stress_colour
from appliance.menus import own_games
from appliance.store.folder import DataFolder
from appliance.store.lessons import load_lessons
from appliance.store.settings.toml_file import load_settings
from vision.colours.shades import parse_colour

if TYPE_CHECKING:
    from vision import Calibration


@click.command("replay")
@click.argument("video", type=click.Path(path_type=Path))
@click.option("--game", "key", metavar="G", default=DEFAULT_GAME, help="Default: zero-engine.")
@stress_colour_option
@empty_option
@common_options
def command(
    video: Path,
    key: str,
    stress_colour: str | None,
    tray: "Calibration | None",
    data: Path,
    as_json: bool,
) -> None:
    """Follow a recording as the kiosk would, and list its rolls. Nothing is stored."""
    from appliance.devices.cameras.video import CUT_SHORT, VideoFile
    from appliance.runtime.replay import rolls_in, sightings_in

    folder = DataFolder(data)
    stress = parse_colour(stress_colour or load_settings(folder).stress_colour)
    key, own = own_games.named(folder, key)
    game = open_game(key, own=own)
    stress = stress if has_stress_colour(die_types_of(game)) else None
    lessons = load_lessons(folder)
    recording = VideoFile(video, live=False)

    found = False
    cut_short: list[float] = []
    with closing(recording):
        sightings = sightings_in(
            iter(recording.read, None), stress, lessons, tray, cut_short.append
        )
        for roll in rolls_in(sightings, stress, lessons, game):
            found = True
            if roll.at in cut_short:
                roll = roll.replace(sure=False)
            if as_json:
                print_json(roll.line())
            else:
                say([for_people(roll)])
    if not found and not as_json:
        click.echo("No rolls.")
    if recording.warning:
        complain(f"warning: {recording.warning}")
    elif cut_short:
        complain(f"warning: {video}: {CUT_SHORT}")
