"""Defines the `zerotray` command. Each public module here but `common` is one subcommand."""

import importlib
import io
import os
import pkgutil
import sys
from collections.abc import Sequence
from pathlib import Path

import click

from appliance.cli.common import DATA_BEFORE_COMMAND, complain

_OWN_FLAGS = {"-h", "--help", "--version"}


def _modules() -> dict[str, str]:
    """Map each command to its module. A keyword takes an underscore: `import_.py` is `import`."""
    names = (module.name for module in pkgutil.iter_modules(__path__))
    return {
        name.removesuffix("_"): f"{__name__}.{name}"
        for name in names
        if name != "common" and not name.startswith("_")
    }


class _Commands(click.Group):
    """Imports only the command that is run, so that none pays for another's libraries."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(_modules())

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = importlib.import_module(_modules()[cmd_name]).command
        return command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        at = 0
        while at < len(args) and args[at].partition("=")[0] == "--data":
            at += 1 if "=" in args[at] else 2
        own, rest = args[:at], args[at:]
        if rest[:1] == ["--json"] and rest[1:2] and rest[1] in self.list_commands(ctx):
            rest = [*rest[1:], "--json"]
        if at <= len(args) and (
            not rest or (rest[0].startswith("-") and rest[0] not in _OWN_FLAGS)
        ):
            rest = ["run", *rest]
        return super().parse_args(ctx, [*own, *rest])


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="zerotray")
@click.option(
    "--data",
    metavar="DIR",
    envvar="ZEROTRAY_DATA",
    type=click.Path(file_okay=False, path_type=Path),
    help="The folder for settings, taught dice and campaigns.",
)
@click.pass_context
def zerotray(context: click.Context, data: Path | None) -> None:
    """A dice tray that reads real dice. With no command, it runs the kiosk."""
    context.meta[DATA_BEFORE_COMMAND] = data


def main(args: Sequence[str] | None = None) -> int:
    """Run a command, and give its exit status."""
    # pygame would greet on standard output, which may hold only JSON.
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    # pydantic would search every installed package for plug-ins, and we use none.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    for stream in (sys.stdout, sys.stderr):
        # Windows encodes a pipe or file in the local code page, which lacks most of our signs.
        if sys.platform == "win32" and isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        status = zerotray.main(args, prog_name="zerotray", standalone_mode=False)
    except click.exceptions.NoArgsIsHelpError as error:
        click.echo(error.format_message())
        return 0
    except click.ClickException as error:
        complain(error.format_message())
        return error.exit_code
    except click.Abort:
        return 130
    except OSError as error:
        complain(f"{error.filename}: {error.strerror}" if error.filename else str(error))
        return 2
    except Exception as error:
        from appliance.games.game import Refusal  # Imported earlier, it would delay the screen.

        if not isinstance(error, Refusal):
            raise
        complain(str(error))
        return 2
    return status if isinstance(status, int) else 0
