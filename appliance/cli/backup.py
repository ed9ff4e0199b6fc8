"""`zerotray backup`: list, make and restore backups."""

from pathlib import Path

import click

from appliance.cli._store import as_bad_input, listing_group, report, run_errand, say
from appliance.cli.common import common_options, complain, print_json
from appliance.menus.backups import MOST_BYTES
from appliance.menus.menus import RESTORE_FILE
from appliance.store import archive, backups
from appliance.store.backups import Backup
from appliance.store.errands import Errand
from appliance.store.files import read_at_most
from appliance.store.folder import DataFolder
from appliance.store.sticks import mounted_sticks

command = listing_group("backup", "List, make and restore backups.")


@command.command("list")
@common_options
def list_(data: Path, as_json: bool) -> None:
    """List the backups in the data folder and on USB sticks, newest first."""
    on_sticks = (backup for stick in mounted_sticks() for backup in backups.on_stick(stick))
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
@as_bad_input()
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
@as_bad_input()
def restore(file: Path, data: Path, as_json: bool) -> None:
    """Put a backup's files back. Those that they replace are set aside."""
    content = read_at_most(file, MOST_BYTES)
    errand = Errand(
        action=RESTORE_FILE, entries={"file": click.format_filename(file)}, attachment=content
    )
    report(run_errand(data, errand), as_json)


def _show(backup: Backup, path: Path, as_json: bool) -> None:
    if as_json:
        made = backup.manifest.made.isoformat(timespec="seconds")
        print_json({"file": str(path), "made": made, "holds": list(backup.manifest.members)})
    else:
        say([f"{backup.when}  {path}", f"  {backup.contents}"])
