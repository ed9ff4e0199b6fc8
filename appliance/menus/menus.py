"""Serves every page and action under `tray/`, and the requests of commands."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import pydantic

from appliance.games.forms import Entries, Form
from appliance.games.game import Refusal, refuse_unless
from appliance.games.kit.form_builder import FormBuilder
from appliance.games.roles import GM, GM_OR_KIOSK, Actor
from appliance.games.values import Value
from appliance.games.views import Page, Section, Tone
from appliance.menus import backups, campaigns, dice, own_games, settings
from appliance.menus.operatives import export_operatives
from appliance.menus.submenu import Action, FormAction, Needs, RunningTable, Submenu
from appliance.menus.transfers import Transfers
from appliance.store.exports import all_rolls
from appliance.store.store import Store
from appliance.table.inputs import Act

ROOT = "tray/menu"
IMPORT_FILE, RESTORE_FILE = "import", "restore"
"""These requests bring a file, whose name is the entry `file`."""
ADD_RULE_SET = "rule-set"
"""This request brings a file that has no name."""
UNSTORED = "unstored"
"""This request fetches `what` of a `campaign`, if the tray holds more than the file does."""


class CliRequest(Value):
    """Asks for an action of the menus, on behalf of a command or an upload."""

    action: str
    entries: Entries = {}
    attachment: bytes = pydantic.Field(b"", exclude=True, repr=False)
    """A file to import or restore travels along, as the tray cannot see the user's files."""


class Menus:
    """`page` and `form` may be called from any thread, and the rest only on the table's."""

    def __init__(self, store: Store, table: RunningTable, extra: Sequence[Submenu] = ()) -> None:
        self.store, self.table = store, table
        self.busy = False
        """This is true during an action, as a restore or an export may outlast the watchdog."""
        self._transfers = Transfers(store, table)
        submenus = (
            campaigns.submenu(store, table),
            settings.submenu(store),
            dice.submenu(store, table),
            backups.submenu(store, table),
            self._transfers.submenu(),
            *extra,
        )
        buttons = tuple(button for submenu in submenus for button in submenu.buttons)
        root = Page(title="The tray", sections=(Section(buttons=buttons),))
        self._pages = {path: (draw, sub.by) for sub in submenus for path, draw in sub.pages.items()}
        self._pages[ROOT] = (lambda: root, GM_OR_KIOSK)
        self._actions = {
            key: (action, action.by or sub.by)
            for sub in submenus
            for key, action in sub.actions.items()
        }

    def page(self, path: str, actor: Actor) -> Page:
        refuse_unless(actor, GM_OR_KIOSK)
        if path not in self._pages:
            raise Refusal(f"The tray has no page “{path}”.")
        draw, roles = self._pages[path]
        refuse_unless(actor, roles)
        return draw()

    def form(self, action: str, entries: Entries, actor: Actor) -> Form:
        found = self._action(action, actor)
        if isinstance(found, Action):
            raise Refusal(f"“{action}” has no form.")
        form, problem = FormBuilder(found.title, entries, actor, submitted=False), None
        try:
            found.plan(form)
        except Refusal as refusal:
            problem = str(refusal)
        return form.as_form(action, found.submit, found.edits, problem)

    def needs(self, action: str, actor: Actor) -> Needs:
        return self._action(action, actor).needs

    def act(self, act: Act, actor: Actor) -> None:
        with self._working():
            self._announce([self._run(act.action, act.entries, actor)])

    def do(self, request: CliRequest) -> Sequence[str]:
        """Do what a command or an upload asks. Report what was done, and then what could not be."""
        file, content = str(request.entries.get("file", "The file")), request.attachment
        with self._working():
            if request.action == UNSTORED:
                return self._unstored(request.entries)
            if request.action == IMPORT_FILE:
                return self._announce(self._transfers.import_file(file, content))
            if request.action == ADD_RULE_SET:
                return self._announce(own_games.take_in(self.store, self.table, None, content))
            if request.action == RESTORE_FILE:
                return self._announce(backups.restore_file(self.store, self.table, file, content))
            return self._announce([self._run(request.action, request.entries, GM)])

    @contextmanager
    def _working(self) -> Iterator[None]:
        self.busy = True
        try:
            yield
        finally:
            self.busy = False

    def _unstored(self, entries: Entries) -> Sequence[str]:
        journal, campaign = self.store.journal, self.store.campaign
        if journal.stored or entries.get("campaign") != campaign.key:
            return []
        if entries.get("what") == "operatives":
            return [export_operatives(campaign, journal).decode()]
        return [roll.model_dump_json() for roll in all_rolls(journal, GM)]

    def _run(self, action: str, entries: Entries, actor: Actor) -> str:
        found = self._action(action, actor)
        if isinstance(found, Action):
            return found.run(entries)
        operation = found.plan(FormBuilder(found.title, entries, actor, submitted=True))
        return operation()

    def _announce(self, report: Sequence[str]) -> Sequence[str]:
        if report[0]:
            self.table.notify(report[0], Tone.GOOD)
        return report

    def _action(self, action: str, actor: Actor) -> Action | FormAction:
        refuse_unless(actor, GM_OR_KIOSK)
        if action not in self._actions:
            raise Refusal(f"The tray has no action “{action}”.")
        found, roles = self._actions[action]
        refuse_unless(actor, roles)
        return found
