"""Making and restoring backups, accepting USB sticks, and settling what to do about damage."""

from collections.abc import Sequence
from functools import partial

from appliance.games.game import Refusal
from appliance.games.kit.form_builder import FormBuilder
from appliance.games.kit.wording import counted
from appliance.games.views import Button, Do, Fill, Go, Page, Row, Section, Tone
from appliance.menus.branch import Action, Branch, Deed, FormAction, Host, Needs
from appliance.store import archive, sticks
from appliance.store.archive import Backup
from appliance.store.backups import open_backup
from appliance.store.errors import StoreError
from appliance.store.restoring import Placement
from appliance.store.shelf import Shelf
from appliance.store.sticks import Stick

MOST_BYTES = 250_000_000
WARNING = "The backup replaces its own campaigns and the settings. What it replaces is set aside."

_MAKE, _RESTORE, _MOVE_ON = "tray/backups/make", "tray/backups/restore", "tray/backups/move-on"
_ACCEPT, _FORGET = "tray/backups/accept-stick", "tray/backups/forget-sticks"


def branch(shelf: Shelf, host: Host) -> Branch:
    restore, move_on = partial(_restore, shelf, host), partial(_move_on, shelf, host)
    return Branch(
        buttons=(Go(label="Backups", page="tray/backups"),),
        pages={"tray/backups": partial(_page, shelf)},
        actions={
            _MAKE: Action(lambda _: _make(shelf)),
            _RESTORE: FormAction(
                "Restore a backup", "Restore", restore, needs=Needs.SAME_TABLE, gm_only=True
            ),
            _MOVE_ON: FormAction(
                "Go on without it", "Go on", move_on, needs=Needs.SAME_CAMPAIGN, gm_only=True
            ),
            _ACCEPT: FormAction("Accept a stick", "Accept", partial(_accept, shelf), gm_only=True),
            _FORGET: FormAction("Forget sticks", "Forget", partial(_forget, shelf), gm_only=True),
        },
    )


def restore_file(shelf: Shelf, host: Host, name: str, content: bytes) -> list[str]:
    """A backup that was uploaded, or named on the command line."""
    with archive.workbench(shelf.folder) as bench:
        path = bench.root / "backup.zip"
        path.write_bytes(content)
        try:
            backup = open_backup(path)
            placed = _put_back(shelf, host, backup)
        except StoreError as error:
            raise Refusal(str(error).replace(str(path), name)) from error
    return [_restored(backup), f"It held: {backup.contents}", *map(_where, placed)]


def refuse_if_unstored(shelf: Shelf) -> None:
    """A backup holds only what is on the disk, and must not be taken for the whole campaign."""
    shelf.journal.catch_up()
    if not shelf.journal.stored:
        raise Refusal("A backup would lack the rolls that are not saved. Export or download them.")


def _page(shelf: Shelf) -> Page:
    chores = shelf.chores
    about = "Made by itself every ten minutes of play."
    if not chores.sticks:
        about += " Plug in a USB stick to keep copies off the card."
    buttons: list[Button] = [Do(label="Back up now", action=_MAKE)]
    if chores.any_accepted:
        buttons.append(Fill(label="Forget sticks", action=_FORGET))
    sections = [
        *(_damage_section(shelf, member, what) for member, what in shelf.damage.items()),
        Section(text=about, buttons=tuple(buttons), rows=tuple(map(_stick_row, chores.sticks))),
        *(
            Section(title=title, rows=tuple(map(_row, backups)))
            for title, backups in (("On USB", chores.on_sticks), ("On the tray", chores.on_card))
            if backups
        ),
    ]
    return Page(title="Backups", sections=tuple(sections))


def _stick_row(stick: Stick) -> Row:
    title = f"USB stick {stick.name}"
    if stick.accepted:
        return Row(title=title, note="Accepted by the GM.", tone=Tone.GOOD)
    accept = Fill(label="Accept stick", action=_ACCEPT, entries={"stick": stick.plugging})
    note = "It gets no backups until the GM accepts it."
    return Row(title=title, note=note, buttons=(accept,), tone=Tone.WARNING)


def _row(backup: Backup) -> Row:
    restore = Fill(label="Restore", action=_RESTORE, entries={"backup": str(backup.path)})
    return Row(title=backup.when, note=backup.contents, buttons=(restore,))


def _damage_section(shelf: Shelf, member: str, what: str) -> Section:
    buttons: list[Button] = []
    offer = "No backup here holds what is missing."
    if last := shelf.backup_for(member):
        offer = f"The backup of {last.when} holds {last.contents}."
        entries = {"backup": str(last.path), "only": next(iter(last.manifest.members))}
        buttons.append(
            Fill(label="Restore last backup", action=_RESTORE, entries={**entries}, tone=Tone.GOOD)
        )
    if shelf.can_do_without(member):
        buttons.append(Fill(label="Go on without it", action=_MOVE_ON, entries={"member": member}))
    return Section(title="Damage", text=f"{what} {offer}", buttons=tuple(buttons))


def _make(shelf: Shelf) -> str:
    chores = shelf.chores
    made = chores.back_up()
    if made.problems:
        raise Refusal(f"Backed up, but not all of it: {next(iter(made.problems.values()))}")
    refuse_if_unstored(shelf)
    if not (chores.sticks and shelf.settings.storage.usb_backups):
        return "Backed up"
    if not any(stick.accepted for stick in chores.sticks):
        return "Backed up, but not to USB: the GM has not accepted the stick"
    return "Backed up, but not to USB" if chores.stick_fault else "Backed up, and copied to USB"


def _accept(shelf: Shelf, form: FormBuilder) -> Deed:
    plugging = form.given("stick")
    stick = next((each for each in shelf.chores.sticks if each.plugging == plugging), None)
    if stick is None:
        raise Refusal("That stick has been pulled out.")
    form.preview(
        f"{stick.name} will get a backup whenever it is plugged in.",
        "A backup holds the GM's secrets, and anyone who has the stick can read them.",
    )
    return lambda: f"Accepted the USB stick {shelf.chores.accept(plugging).name}"


def _forget(shelf: Shelf, form: FormBuilder) -> Deed:
    form.preview("No stick is written to until it is accepted again. What is on them stays.")

    def forget() -> str:
        sticks.forget_all(shelf.folder)
        shelf.chores.visit_sticks()
        return "No stick is accepted"

    return forget


def _restore(shelf: Shelf, host: Host, form: FormBuilder) -> Deed:
    wanted, only = form.given("backup"), form.given("only", "")
    backup = next((backup for backup in shelf.chores.known if str(backup.path) == wanted), None)
    if backup and only:
        backup = backup.only(only)
    if not (backup and backup.manifest.members):
        raise Refusal("That backup is no longer there.")
    form.preview(f"From {backup.when}: {backup.contents}.")
    if all(member.id is not None for member in backup.campaigns.values()):
        form.preview(*map(_where, shelf.placements(backup)))
    form.preview("What it replaces is set aside." if only else WARNING)

    def restore() -> str:
        _put_back(shelf, host, backup)
        return _restored(backup)

    return restore


def _put_back(shelf: Shelf, host: Host, backup: Backup) -> Sequence[Placement]:
    journal = shelf.journal
    try:
        return shelf.restore(backup)
    finally:
        if shelf.journal is not journal:
            host.reopen()


def _restored(backup: Backup) -> str:
    return f"Restored the backup of {backup.when}"


def _where(placement: Placement) -> str:
    if old := placement.replaces:
        return f"{placement.name} takes the place of {old.name} ({counted(old.rolls, 'roll')})."
    return f"{placement.name} is added to the campaigns here."


def _move_on(shelf: Shelf, host: Host, form: FormBuilder) -> Deed:
    member = form.given("member")
    if not shelf.can_do_without(member):
        raise Refusal("That is settled already.")
    form.preview("Nothing is deleted, and the tray stops offering the backup.")

    def move_on() -> str:
        shelf.do_without(member)
        host.reopen()
        return "Going on without it"

    return move_on
