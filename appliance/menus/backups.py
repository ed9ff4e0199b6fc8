"""Making and restoring backups, and settling what to do about a damaged file."""

from functools import partial

from appliance.games.game import Refusal
from appliance.games.kit.filling import Filling
from appliance.games.views import Button, Do, Fill, Go, Page, Row, Section, Tone
from appliance.menus.branch import Action, Branch, Deed, FormAction, Host
from appliance.store import archive
from appliance.store.backups import Backup, open_backup
from appliance.store.errors import StoreError
from appliance.store.shelf import Shelf

MOST_BYTES = 250_000_000
WARNING = "What the backup holds replaces what is here. The files it replaces are set aside."

_MAKE, _RESTORE, _MOVE_ON = "tray/backups/make", "tray/backups/restore", "tray/backups/move-on"


def branch(shelf: Shelf, host: Host) -> Branch:
    return Branch(
        buttons=(Go(label="Backups", page="tray/backups"),),
        pages={"tray/backups": partial(_page, shelf)},
        actions={
            _MAKE: Action(lambda _: _make(shelf)),
            _RESTORE: FormAction("Restore a backup", "Restore", partial(_restore, shelf, host)),
            _MOVE_ON: FormAction("Go on without it", "Go on", partial(_move_on, shelf)),
        },
    )


def restore_file(shelf: Shelf, host: Host, name: str, content: bytes) -> list[str]:
    """A backup that was uploaded, or named on the command line."""
    with archive.workbench(shelf.folder) as bench:
        path = bench.root / "backup.zip"
        path.write_bytes(content)
        try:
            backup = open_backup(path)
            return [_put_back(shelf, host, backup), f"It held: {backup.contents}"]
        except StoreError as error:
            raise Refusal(str(error).replace(str(path), name)) from error


def _page(shelf: Shelf) -> Page:
    chores = shelf.chores
    sticks = ", ".join(stick.name for stick in chores.sticks)
    about = "Made by itself every ten minutes of play. " + (
        f"USB stick: {sticks}." if sticks else "Plug in a USB stick to keep copies off the card."
    )
    sections = [
        *(_damage_section(shelf, member, what) for member, what in shelf.damage.items()),
        Section(text=about, buttons=(Do(label="Back up now", action=_MAKE),)),
        *(
            Section(title=title, rows=tuple(map(_row, backups)))
            for title, backups in (("On USB", chores.on_sticks), ("On the tray", chores.on_card))
            if backups
        ),
    ]
    return Page(title="Backups", sections=tuple(sections))


def _row(backup: Backup) -> Row:
    restore = Fill(label="Restore", action=_RESTORE, entries={"backup": str(backup.path)})
    return Row(title=backup.when, note=backup.contents, buttons=(restore,))


def _damage_section(shelf: Shelf, member: str, what: str) -> Section:
    last = next((backup for backup in _known(shelf) if member in backup.manifest.members), None)
    buttons: list[Button] = []
    if last:
        entries = {"backup": str(last.path), "only": member}
        buttons.append(
            Fill(label="Restore last backup", action=_RESTORE, entries={**entries}, tone=Tone.GOOD)
        )
    if shelf.can_do_without(member):
        buttons.append(Fill(label="Go on without it", action=_MOVE_ON, entries={"member": member}))
    offer = f"The last backup is from {last.when}." if last else "No backup here holds it."
    return Section(title="Damage", text=f"{what} {offer}", buttons=tuple(buttons))


def _known(shelf: Shelf) -> tuple[Backup, ...]:
    return (*shelf.chores.on_card, *shelf.chores.on_sticks)


def _make(shelf: Shelf) -> str:
    made = shelf.chores.back_up()
    if made.problems:
        raise Refusal(f"Backed up, but not all of it: {next(iter(made.problems.values()))}")
    copied = shelf.chores.sticks and shelf.settings.storage.usb_backups and not shelf.chores.faults
    return "Backed up, and copied to USB" if copied else "Backed up"


def _restore(shelf: Shelf, host: Host, form: Filling) -> Deed:
    wanted, only = form.given("backup"), form.given("only", "")
    backup = next((backup for backup in _known(shelf) if str(backup.path) == wanted), None)
    if backup and only:
        backup = backup.only(only)
    if not (backup and backup.manifest.members):
        raise Refusal("That backup is no longer there.")
    form.preview(f"From {backup.when}: {backup.contents}.", WARNING)
    return partial(_put_back, shelf, host, backup)


def _put_back(shelf: Shelf, host: Host, backup: Backup) -> str:
    journal = shelf.journal
    try:
        shelf.restore(backup)
    finally:
        if shelf.journal is not journal:
            host.reopen()
    return f"Restored the backup of {backup.when}"


def _move_on(shelf: Shelf, form: Filling) -> Deed:
    member = form.given("member")
    if not shelf.can_do_without(member):
        raise Refusal("That is settled already.")
    form.preview("The damaged file stays set aside, and the tray stops offering its backup.")

    def move_on() -> str:
        shelf.do_without(member)
        return "Going on without it"

    return move_on
