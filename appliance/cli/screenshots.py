"""`zerotray screenshots` saves a picture of every kiosk screen."""

from pathlib import Path

import click

from appliance.cli.common import common_options, print_json, size_option

PANELS = ((800, 480), (1280, 720))


@click.command("screenshots")
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@size_option
@common_options
def command(folder: Path, size: tuple[int, int] | None, data: Path, as_json: bool) -> None:
    """Play an evening through the real screens, and save a PNG of each.

    With no --size, at both 800x480 and 1280x720. Your own campaigns are not touched.
    """
    from rich.console import Console
    from rich.progress import track

    from appliance.cli._screenshot_script.player import new_player
    from appliance.cli._screenshot_script.scenes import all_scenes

    saved = 0
    with new_player() as player:
        bar = Console(stderr=True)
        quiet = not bar.is_terminal
        names = track(all_scenes(player), "Playing", console=bar, transient=True, disable=quiet)
        for number, name in enumerate(names, 1):
            for width, height in player.pose([size] if size else PANELS):
                path = folder / f"{number:03}-{name}-{width}x{height}.png"
                folder.mkdir(parents=True, exist_ok=True)
                player.screen.save(path)
                saved += 1
                if as_json:
                    print_json({"screen": name, "file": str(path), "size": [width, height]})
    if not as_json:
        click.echo(f"Saved {saved} screenshots in {folder}")
