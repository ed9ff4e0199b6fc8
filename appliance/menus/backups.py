"""Offers backups, restores and USB sticks, and asks what to do about damage."""

from collections.abc import Sequence
from functools import partial

from appliance.games.game import Refusal
from appliance.games.kit.form_builder import FormBuilder
from appliance.games.kit.wording import counted
from appliance.games.roles import GM_ANYWHERE, GM_OR_KIOSK
from appliance.games.views import Button, Do, Fill, Go, Page, Row, Section, Tone
from appliance.menus.submenu import Action, FormAction, Needs, Operation, RunningTable, Submenu
from appliance.store.backups import archive, sticks
from appliance.store.backups.archive import Backup
from appliance.store.backups.backups import open_backup
from appliance.store.backups.restoring import Placement
from appliance.store.backups.sticks import Stick
from appliance.store.errors import StoreError
from appliance.store.store import Store

MOST_BYTES = 250_000_000
"""An upload is held in memory. A campaign of 100,000 rolls packs into 37 MB."""
WARNING = "The backup replaces its own campaigns and the settings. What it replaces is set aside."

_MAKE, _RESTORE, _MOVE_ON = "tray/backups/make", "tray/backups/restore", "tray/backups/move-on"
_ACCEPT, _FORGET = "tray/backups/accept-stick", "tray/backups/forget-sticks"


def submenu(store: Store, table: RunningTable) -> Submenu:
    restore, move_on = partial(_restore, store, table), partial(_move_on, store, table)
    return Submenu(
        by=GM_OR_KIOSK,
        buttons=(Go(label="Backups", page="tray/backups"),),
        pages={"tray/backups": partial(_page, store)},
        actions={
            _MAKE: Action(lambda _: _make(store)),
            _RESTORE: FormAction(
                "Restore a backup", "Restore", restore, needs=Needs.SAME_TABLE, by=GM_ANYWHERE
            ),
            _MOVE_ON: FormAction(
                "Go on without it", "Go on", move_on, needs=Needs.SAME_CAMPAIGN, by=GM_ANYWHERE
            ),
            _ACCEPT: FormAction(
                "Accept a stick", "Accept", partial(_accept, store), by=GM_ANYWHERE
            ),
            _FORGET: FormAction("Forget sticks", "Forget", partial(_forget, store), by=GM_ANYWHERE),
        },
    )


def restore_file(store: Store, table: RunningTable, name: str, content: bytes) -> list[str]:
    """Restore a backup that was uploaded, or named on the command line."""
    with archive.scratch_folder(store.folder) as scratch_dir:
        path = scratch_dir.root / "backup.zip"
        path.write_bytes(content)
        try:
            backup = open_backup(path)
            placed = _put_back(store, table, backup)
        except StoreError as error:
            raise Refusal(str(error).replace(str(path), name)) from error
    return [_restored(backup), f"It held: {backup.contents}", *map(_where, placed)]


def refuse_if_unstored(store: Store) -> None:
    """A backup holds only what is on the disk, and must not be taken for the whole campaign."""
    store.journal.catch_up()
    if not store.journal.stored:
        raise Refusal("A backup would lack the rolls that are not saved. Export or download them.")


def _page(store: Store) -> Page:
    maintenance = store.maintenance
    about = "Made by itself every ten minutes of play."
    if not maintenance.sticks:
        about += " Plug in a USB stick to keep copies off the card."
    buttons: list[Button] = [Do(label="Back up now", action=_MAKE)]
    if maintenance.any_accepted:
        buttons.append(Fill(label="Forget sticks", action=_FORGET))
    sections = [
        *(_damage_section(store, member, what) for member, what in store.damage.items()),
        Section(
            text=about, buttons=tuple(buttons), rows=tuple(map(_stick_row, maintenance.sticks))
        ),
        *(
            Section(title=title, rows=tuple(map(_row, backups)))
            for title, backups in (
                ("On USB", maintenance.on_sticks),
                ("On the tray", maintenance.on_card),
            )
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


def _damage_section(store: Store, member: str, what: str) -> Section:
    buttons: list[Button] = []
    offer = "No backup here holds what is missing."
    if last := store.backup_for(member):
        offer = f"The backup of {last.when} holds {last.contents}."
        entries = {"backup": str(last.path), "only": next(iter(last.manifest.members))}
        buttons.append(
            Fill(label="Restore last backup", action=_RESTORE, entries={**entries}, tone=Tone.GOOD)
        )
    if store.can_do_without(member):
        buttons.append(Fill(label="Go on without it", action=_MOVE_ON, entries={"member": member}))
    return Section(title="Damage", text=f"{what} {offer}", buttons=tuple(buttons))


def _make(store: Store) -> str:
    maintenance = store.maintenance
    made = maintenance.back_up()
    if made.problems:
        raise Refusal(f"Backed up, but not all of it: {next(iter(made.problems.values()))}")
    refuse_if_unstored(store)
    if not (maintenance.sticks and store.settings.storage.usb_backups):
        return "Backed up"
    if not any(stick.accepted for stick in maintenance.sticks):
        return "Backed up, but not to USB: the GM has not accepted the stick"
    return (
        "Backed up, but not to USB" if maintenance.stick_fault else "Backed up, and copied to USB"
    )


def _accept(store: Store, form: FormBuilder) -> Operation:
    plugging = form.given("stick")
    stick = next((each for each in store.maintenance.sticks if each.plugging == plugging), None)
    if stick is None:
        raise Refusal("That stick has been pulled out.")
    form.preview(
        f"{stick.name} will get a backup whenever it is plugged in.",
        "A backup holds the GM's secrets, and anyone who has the stick can read them.",
    )
    return lambda: f"Accepted the USB stick {store.maintenance.accept(plugging).name}"


def _forget(store: Store, form: FormBuilder) -> Operation:
    form.preview("No stick is written to until it is accepted again. What is on them stays.")

    def forget() -> str:
        sticks.forget_all(store.folder)
        store.maintenance.visit_sticks()
        return "No stick is accepted"

    return forget


def _restore(store: Store, table: RunningTable, form: FormBuilder) -> Operation:
    wanted, only = form.given("backup"), form.given("only", "")
    backup = next(
        (backup for backup in store.maintenance.known if str(backup.path) == wanted), None
    )
    if backup and only:
        backup = backup.only(only)
    if not (backup and backup.manifest.members):
        raise Refusal("That backup is no longer there.")
    form.preview(f"From {backup.when}: {backup.contents}.")
    if all(member.id is not None for member in backup.campaigns.values()):
        form.preview(*map(_where, store.placements(backup)))
    form.preview("What it replaces is set aside." if only else WARNING)

    def restore() -> str:
        _put_back(store, table, backup)
        return _restored(backup)

    return restore


def _put_back(store: Store, table: RunningTable, backup: Backup) -> Sequence[Placement]:
    journal = store.journal
    try:
        return store.restore(backup)
    finally:
        if store.journal is not journal:
            table.reopen()


def _restored(backup: Backup) -> str:
    return f"Restored the backup of {backup.when}"


def _where(placement: Placement) -> str:
    if old := placement.replaces:
        return f"{placement.name} takes the place of {old.name} ({counted(old.rolls, 'roll')})."
    return f"{placement.name} is added to the campaigns here."


def _move_on(store: Store, table: RunningTable, form: FormBuilder) -> Operation:
    member = form.given("member")
    if not store.can_do_without(member):
        raise Refusal("That is settled already.")
    form.preview("Nothing is deleted, and the tray stops offering the backup.")

    def move_on() -> str:
        store.do_without(member)
        table.reopen()
        return "Going on without it"

    return move_on
