"""Runs the tray for `zerotray run`, and starts it again when its camera changes."""

import os
import signal
import threading
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import click

from appliance.app import App
from appliance.cli.common import print_json
from appliance.games.roles import TRAY
from appliance.menus.campaigns import PLAY
from appliance.runtime.logs import logging_to
from appliance.runtime.run_kiosk import keep_showing
from appliance.runtime.sources import BadSource, check_webcam_name, open_source
from appliance.store.folder import DataFolder
from appliance.store.settings.toml_file import load_settings
from appliance.store.store import Store
from appliance.table.history.roll_record import RollRecord
from appliance.table.inputs import Act
from vision.colours.shades import parse_colour


@dataclass(frozen=True, slots=True)
class Options:
    data: Path
    source: str | None
    game: str | None
    size: tuple[int, int] | None
    host: str | None
    port: int | None
    stress_colour: str | None
    as_json: bool


def run(options: Options) -> None:
    check_webcam_name(options.source or "")
    # Someone at a terminal can mend a mistake. An appliance plays on, and shows a fault.
    at_a_terminal = "NOTIFY_SOCKET" not in os.environ
    if at_a_terminal:
        load_settings(DataFolder(options.data))
    while _run_until_stopped(options, strict=at_a_terminal):
        options, at_a_terminal = replace(options, source=None, game=None), False


def _run_until_stopped(options: Options, *, strict: bool) -> bool:
    """Return whether the tray is to start again."""
    folder = DataFolder(options.data)
    stop, again, told_to_stop = threading.Event(), threading.Event(), threading.Event()

    def restart() -> None:
        again.set()
        stop.set()

    def shut_down(*_: object) -> None:
        told_to_stop.set()
        stop.set()

    with Store(folder) as store, logging_to(folder.logs):
        settings = store.settings
        stress = parse_colour(options.stress_colour or settings.stress_colour)
        named, faults = options.source or settings.source, []
        try:
            frames = open_source(named, settings.camera, stress)
        except BadSource as error:
            if options.source or strict:
                raise
            frames = open_source(None, settings.camera, stress)
            faults = [f"The saved {error}. {frames.name} stands in; choose another in Settings."]
        app = App(
            store,
            frames,
            stress_colour=options.stress_colour,
            host=options.host,
            port=options.port,
            restart=restart,
            awaits_pi_camera=named is None,
        )
        app.table.report("source", faults)
        if game := options.game:
            app.table.send(Act(action=PLAY, entries={"game": game.lower()}), TRAY).result()
        if options.as_json:
            app.table.listen(_print_rolls)
        for reason in (signal.SIGTERM, signal.SIGINT):
            signal.signal(reason, shut_down)
        with app:
            keep_showing(app.table, app.services, options.size or settings.display.size, stop)
    if store.left_unstored:
        raise click.ClickException(store.left_unstored)
    return again.is_set() and not told_to_stop.is_set()


def _print_rolls(new: Sequence[RollRecord], amended: Sequence[RollRecord], _: object) -> None:
    for roll in (*new, *amended):
        if not roll.secret:
            print_json(roll.for_gm().line())
