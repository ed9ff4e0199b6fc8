"""Defines the options that commands share, and how they print results and errors."""

import json
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, TypeVar

import click
from platformdirs import user_data_path

Command = TypeVar("Command", bound=Callable[..., Any])

DATA_BEFORE_COMMAND = "zerotray.data"


def complain(message: str) -> None:
    """Print one line on standard error, and let the command go on."""
    click.echo(f"zerotray: {' '.join(message.split())}", err=True)


def print_json(line: Mapping[str, object]) -> None:
    click.echo(json.dumps(line))


def common_options(command: Command) -> Command:
    """Gives a command its `data: Path` and `as_json: bool`. The folder may not exist yet."""
    data = click.option(
        "--data",
        metavar="DIR",
        type=click.Path(file_okay=False, path_type=Path),
        callback=_data_folder,
        help="The folder for settings, taught dice and campaigns. Default: $ZEROTRAY_DATA,"
        " or the user's data folder.",
    )
    as_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")
    return data(as_json(command))


def _data_folder(context: click.Context, _: click.Parameter, named: Path | None) -> Path:
    return named or context.meta.get(DATA_BEFORE_COMMAND) or user_data_path("zerotray")


def _checked_colour(_: click.Context, __: click.Parameter, word: str | None) -> str | None:
    if word is not None:
        from vision.colours.shades import parse_colour

        try:
            parse_colour(word)
        except ValueError as error:
            raise click.UsageError(str(error)) from error
    return word


def _empty_tray(_: click.Context, __: click.Parameter, name: str | None) -> object:
    if name is None:
        return None
    from vision import BadPicture, Calibration, load_picture

    try:
        return Calibration.of(load_picture(name))
    except BadPicture as error:
        raise click.UsageError(str(error)) from error


def _screen_size(_: click.Context, __: click.Parameter, text: str | None) -> tuple[int, int] | None:
    if text is None:
        return None
    try:
        width, height = (int(side) for side in text.lower().split("x"))
    except ValueError:
        raise click.UsageError(f"size {text!r} is not WIDTHxHEIGHT, such as 800x480") from None
    if not (min(width, height) >= 320 and max(width, height) <= 4096):
        raise click.UsageError(
            f"size {text!r} is out of range: each side must be 320 to 4096 pixels"
        )
    return width, height


stress_colour_option = click.option(
    "--stress-colour",
    "--stress-color",
    metavar="W",
    callback=_checked_colour,
    help="The Stress dice's colour: a word, #rrggbb, or none. Default: yellow.",
)
empty_option = click.option(
    "--empty", "tray", metavar="F", callback=_empty_tray, help="A picture of the empty tray."
)
size_option = click.option(
    "--size", metavar="WxH", callback=_screen_size, help="The screen's size, such as 800x480."
)
