"""Defines the files that the GM can download from the board, and upload to it."""

from collections.abc import Callable, Sequence

from appliance.board.files import Download, Upload
from appliance.games.game import Refusal
from appliance.games.roles import GM
from appliance.menus import backups, operatives
from appliance.menus.menus import ADD_RULE_SET, IMPORT_FILE, RESTORE_FILE, CliRequest, Menus
from appliance.store.campaigns import Campaign
from appliance.store.exports import all_rolls, as_csv, as_json, recap_pages
from appliance.store.files import MOST_RULES_BYTES
from appliance.store.journal import CampaignJournal


def board_files(menus: Menus) -> list[Download | Upload]:
    def of_campaign(name: str, label: str, make: Callable[[CampaignJournal], bytes]) -> Download:
        def download() -> tuple[str, bytes]:
            journal = menus.store.journal
            return f"{journal.path.stem}-{name}", make(journal)

        return Download(name.replace(".", "-"), label, download)

    def backup() -> tuple[str, bytes]:
        backups.refuse_if_unstored(menus.store)
        path = menus.store.maintenance.back_up().backup.path
        return path.name, path.read_bytes()

    def recap() -> tuple[str, bytes]:
        if not (pages := recap_pages(menus.store.folder, menus.store.campaign)):
            raise Refusal("There is no recap yet. Choose End the evening first.")
        return pages[-1].name, pages[-1].read_bytes()

    def taking(action: str) -> Callable[[bytes], Sequence[str]]:
        return lambda content: menus.table.call(
            lambda: menus.do(CliRequest(action=action, attachment=content))
        ).result()

    return [
        of_campaign("rolls.csv", "Rolls (CSV)", lambda j: as_csv(all_rolls(j, GM))),
        of_campaign("rolls.json", "Rolls (JSON)", lambda j: as_json(j.name, all_rolls(j, GM))),
        of_campaign("operatives.json", "Operatives (JSON)", _operatives),
        Download("recap", "Latest recap (web page)", recap),
        Download("backup", "Backup of everything", backup),
        Upload("operatives", "Import operatives", operatives.MOST_BYTES, taking(IMPORT_FILE)),
        Upload("rule-set", "Add a rule set", MOST_RULES_BYTES, taking(ADD_RULE_SET)),
        Upload(
            "backup", "Restore a backup", backups.MOST_BYTES, taking(RESTORE_FILE), backups.WARNING
        ),
    ]


def _operatives(journal: CampaignJournal) -> bytes:
    return operatives.export_operatives(Campaign(journal.path, journal.about), journal)
