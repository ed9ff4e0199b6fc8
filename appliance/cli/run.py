"""`zerotray run` runs the tray with its kiosk."""

import gc
from pathlib import Path

import click

from appliance.cli.common import common_options, size_option, stress_colour_option


@click.command("run")
@click.option(
    "--source",
    metavar="S",
    help="pi, webcam[:N], webcam:NAME, demo or a video file. Default: the saved one, the Pi"
    " camera, or demo.",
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
    # Start-up makes little garbage, and looking for it would take a tenth of the time.
    gc.disable()
    try:
        from appliance.kiosk import display

        with display.starting(size):
            from appliance.cli._running import Options, run

            run(Options(data, source, game, size, host, port, stress_colour, as_json))
    finally:
        gc.enable()
