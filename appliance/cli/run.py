"""`zerotray run` runs the tray with its kiosk."""

import os
import signal
import threading
from collections.abc import Sequence
from pathlib import Path

import click

from appliance.cli.common import (
    common_options,
    print_json,
    size_option,
    stress_colour_option,
)
from appliance.games.roles import TRAY
from appliance.store.folder import DataFolder
from appliance.store.settings.toml_file import load_settings
from appliance.table.history.roll_record import RollRecord
from appliance.table.inputs import Act
from vision.colours.shades import parse_colour


@click.command("run")
@click.option(
    "--source",
    metavar="S",
    help="pi, webcam[:N], demo or a video file. Default: the saved one, the Pi camera, or demo.",
)
@click.option("--game", metavar="G", help="Change to this game. Default: the last one played.")
@size_option
@click.option("--host", metavar="H", help="Where the GM's board listens. Default: 0.0.0.0.")
@click.option("--port", metavar="N", type=click.IntRange(0, 65535), help="Default: 8066.")
@stress_colour_option
@common_options
def command(
    source: str | None,
    game: str | None,
    size: tuple[int, int] | None,
    host: str | None,
    port: int | None,
    stress_colour: str | None,
    data: Path,
    as_json: bool,
) -> None:
    """Run the kiosk. With --json, print each roll's line whenever it is new or changed.

    Exits 1 if it stops with moves that were shown and could not be stored.
    """
    from appliance.app import App
    from appliance.menus.campaigns import PLAY
    from appliance.runtime.logs import logging_to
    from appliance.runtime.run_kiosk import keep_showing, short_collections
    from appliance.runtime.sources import BadSource, check_webcam_name, open_source
    from appliance.store.store import Store

    check_webcam_name(source or "")
    folder = DataFolder(data)
    # Someone at a terminal can mend a mistake. An appliance plays on, and shows a fault.
    at_a_terminal = "NOTIFY_SOCKET" not in os.environ
    if at_a_terminal:
        load_settings(folder)
    with Store(folder) as store, logging_to(folder.logs):
        settings = store.settings
        stress = parse_colour(stress_colour or settings.stress_colour)
        faults = []
        try:
            frames = open_source(source or settings.source, settings.camera, stress)
        except BadSource as error:
            if source or at_a_terminal:
                raise
            frames = open_source(None, settings.camera, stress)
            faults = [f"The saved {error}. {frames.name} stands in; choose another in Settings."]
        app = App(store, frames, stress_colour=stress_colour, host=host, port=port)
        app.table.report("source", faults)
        if game:
            app.table.send(Act(action=PLAY, entries={"game": game.lower()}), TRAY).result()
        if as_json:
            app.table.listen(_print_rolls)
        stop = threading.Event()
        for reason in (signal.SIGTERM, signal.SIGINT):
            signal.signal(reason, lambda *_: stop.set())
        with short_collections(), app:
            keep_showing(app.table, app.services, size or settings.display.size, stop)
    if store.left_unstored:
        raise click.ClickException(store.left_unstored)


def _print_rolls(new: Sequence[RollRecord], amended: Sequence[RollRecord], _: object) -> None:
    for roll in (*new, *amended):
        if not roll.secret:
            print_json(roll.for_gm().line())
