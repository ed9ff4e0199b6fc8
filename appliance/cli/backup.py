"""`zerotray backup` lists, makes and restores backups, and accepts USB sticks."""

from pathlib import Path

import click

from appliance.cli._store import listing_group, report, run_request, say
from appliance.cli.common import common_options, complain, print_json
from appliance.games.game import Refusal
from appliance.menus.backups import MOST_BYTES
from appliance.menus.menus import RESTORE_FILE, CliRequest
from appliance.store.backups import archive, backups, sticks
from appliance.store.backups.archive import Backup
from appliance.store.files import read_at_most
from appliance.store.folder import DataFolder

command = listing_group("backup", "List, make and restore backups.")


@command.command("list")
@common_options
def list_(data: Path, as_json: bool) -> None:
    """List the backups in the data folder and on USB sticks, newest first."""
    on_sticks = (backup for stick in sticks.mounted_sticks() for backup in backups.on_stick(stick))
    for backup in (*backups.list_backups(DataFolder(data).backups), *on_sticks):
        _show(backup, backup.path, as_json)


@command.command()
@click.option(
    "--output",
    "-o",
    type=click.Path(path_type=Path),
    help="Also copy it to this .zip file, or into this folder.",
)
@common_options
def make(output: Path | None, data: Path, as_json: bool) -> None:
    """Back up campaigns, settings, house rules and taught dice."""
    made = backups.make_backup(DataFolder(data))
    path = made.backup.path
    if output:
        is_file = output.suffix.lower() == ".zip" and not output.is_dir()
        path = output if is_file else output / path.name
        archive.copy(made.backup.path, path)
    _show(made.backup, path, as_json)
    for problem in made.problems.values():
        complain(f"{problem}. The backup holds its last good copy, if there was one.")
    if made.problems:
        click.get_current_context().exit(2)


@command.command()
@click.argument("file", type=click.Path(path_type=Path))
@common_options
def restore(file: Path, data: Path, as_json: bool) -> None:
    """Put a backup's files back. Those that they replace are set aside."""
    content = read_at_most(file, MOST_BYTES)
    request = CliRequest(
        action=RESTORE_FILE, entries={"file": click.format_filename(file)}, attachment=content
    )
    report(run_request(data, request), as_json)


@command.command("accept-stick")
@click.argument("stick", required=False, type=click.Path(path_type=Path))
@common_options
def accept_stick(stick: Path | None, data: Path, as_json: bool) -> None:
    """Let the tray write backups, with the GM's secrets, to the USB stick mounted at STICK.

    STICK may be left out if only one is plugged in.
    """
    mounted = sticks.mounted_sticks()
    chosen = [path for path in mounted if stick is None or path == stick.resolve()]
    if len(chosen) != 1:
        listed = ", ".join(map(str, mounted)) or "none"
        cause = f"{stick} is no USB stick" if stick else "name one USB stick"
        raise Refusal(f"{cause}. Plugged in: {listed}")
    sticks.accept(DataFolder(data), chosen[0])
    report([f"Accepted the USB stick at {chosen[0]}"], as_json)


@command.command("forget-sticks")
@common_options
def forget_sticks(data: Path, as_json: bool) -> None:
    """Write to no USB stick until it is accepted again."""
    sticks.forget_all(DataFolder(data))
    report(["No stick is accepted"], as_json)


def _show(backup: Backup, path: Path, as_json: bool) -> None:
    if as_json:
        made = backup.manifest.made.isoformat(timespec="seconds")
        print_json({"file": str(path), "made": made, "holds": list(backup.manifest.members)})
    else:
        say([f"{backup.when}  {path}", f"  {backup.contents}"])
