"""Exports rolls and operatives to a USB stick, and imports operatives and rule sets from one."""

from pathlib import Path

from appliance.games.game import Refusal
from appliance.games.kit.form_builder import FormBuilder
from appliance.games.roles import GM_ANYWHERE, KIOSK
from appliance.games.views import Do, Fill, Go, Page, Row, Section
from appliance.menus import operatives, own_games
from appliance.menus.submenu import Action, FormAction, Needs, Operation, RunningTable, Submenu
from appliance.store import exports
from appliance.store.errors import StoreError
from appliance.store.files import read_at_most, write_atomically
from appliance.store.store import Store

_EXPORT, _IMPORT = "tray/transfers/export", "tray/transfers/import"
_STICK_FOLDER = "zerotray-exports"
_MOST_LISTED = 30
"""A stick full of other JSON files must not make a page without end."""


class Transfers:
    def __init__(self, store: Store, table: RunningTable) -> None:
        self._store, self._table = store, table
        self._last_import: list[str] = []

    def submenu(self) -> Submenu:
        return Submenu(
            buttons=(Go(label="Export and import", page="tray/transfers"),),
            pages={"tray/transfers": self._page},
            by=GM_ANYWHERE,  # An import's report can quote an NPC's figures.
            actions={
                _EXPORT: Action(lambda _: self._export(), needs=Needs.SAME_CAMPAIGN),
                _IMPORT: FormAction(
                    "Import a file",
                    "Import",
                    self._import,
                    needs=Needs.SAME_TABLE,
                ),
            },
        )

    def import_file(self, name: str, content: bytes) -> list[str]:
        """The report also stays on the page, since a notice has room for one line."""
        take = own_games.take_in if _is_rule_set(name) else operatives.import_operatives
        self._last_import = take(self._store, self._table, name, content)
        return self._last_import

    def _page(self) -> Page:
        maintenance, sections = self._store.maintenance, []
        if self._last_import:
            done, *notes = self._last_import
            rows = tuple(Row(title="To check", note=note) for note in notes)
            sections.append(Section(title="Last import", text=done, rows=rows))
        if not maintenance.sticks:
            text = "Plug in a USB stick. The GM's board can also download and upload these files."
            return Page(title="Export and import", sections=(*sections, Section(text=text)))
        out = Section(
            title="Export",
            text="This campaign's rolls as CSV and JSON, and its operatives as JSON.",
            buttons=(Do(label="Export to USB", action=_EXPORT),),
        )
        back = Section(
            title="Import operatives, or a rule set",
            text="" if maintenance.importable else "The stick holds no JSON or TOML file.",
            rows=tuple(_file_row(path) for path in maintenance.importable[:_MOST_LISTED]),
        )
        return Page(title="Export and import", sections=(*sections, out, back))

    def _export(self) -> str:
        if not self._store.maintenance.sticks:
            raise Refusal("Plug in a USB stick first.")
        if not (accepted := self._store.maintenance.accepted_sticks()):
            raise Refusal("The GM must accept this stick first, in Menu, Backups.")
        stick, campaign, journal = accepted[0], self._store.campaign, self._store.journal
        # An export is for passing round, so the GM's secret rolls stay behind.
        rolls = exports.all_rolls(journal, KIOSK)
        files = {
            "rolls.csv": exports.as_csv(rolls),
            "rolls.json": exports.as_json(campaign.name, rolls),
            "operatives.json": operatives.export_operatives(campaign, journal),
        }
        for page in exports.recap_pages(self._store.folder, campaign):
            files[page.name.removeprefix(f"{campaign.key}-")] = page.read_bytes()
        try:
            for name, content in files.items():
                write_atomically(stick / _STICK_FOLDER / f"{campaign.key}-{name}", content)
        except StoreError as error:
            raise Refusal(f"The USB stick {stick.name} is full, faulty or gone.") from error
        self._store.maintenance.visit_sticks()
        return f"Exported to {_STICK_FOLDER} on {stick.name}. It is safe to pull out."

    def _import(self, form: FormBuilder) -> Operation:
        wanted = form.given("file")
        path = next(
            (path for path in self._store.maintenance.importable if str(path) == wanted), None
        )
        if path is None:
            raise Refusal("That file is no longer there.")
        if _is_rule_set(path.name):
            form.preview(f"Checks the rule set {path.name}, and adds it to Menu, Game.")
        else:
            form.preview(f"Adds the operatives of {path.name}: a zerotray or Foundry VTT export.")
        return lambda: self.import_file(path.name, read_at_most(path, operatives.MOST_BYTES))[0]


def _is_rule_set(name: str) -> bool:
    return name.lower().endswith((".toml", ".toml.txt"))


def _file_row(path: Path) -> Row:
    button = Fill(label="Import", action=_IMPORT, entries={"file": str(path)})
    return Row(title=path.name, buttons=(button,))
