"""The files that the GM can download from the board, and upload to it."""

from collections.abc import Callable, Sequence

from appliance.board.files import Download, Upload
from appliance.menus import backups, operatives
from appliance.menus.menus import IMPORT_FILE, RESTORE_FILE, Menus, refusing
from appliance.store.campaigns import Campaign
from appliance.store.errands import Errand
from appliance.store.exports import as_csv, as_json, stored_rolls


def board_files(menus: Menus) -> list[Download | Upload]:
    def of_campaign(name: str, label: str, make: Callable[[Campaign], bytes]) -> Download:
        @refusing()
        def download() -> tuple[str, bytes]:
            campaign = menus.shelf.campaign
            return f"{campaign.key}-{name}", make(campaign)

        return Download(name.replace(".", "-"), label, download)

    @refusing()
    def backup() -> tuple[str, bytes]:
        path = menus.shelf.chores.back_up().backup.path
        return path.name, path.read_bytes()

    def taking(action: str) -> Callable[[bytes], Sequence[str]]:
        return lambda content: menus.host.call(
            lambda: menus.do(Errand(action=action, attachment=content))
        ).result()

    return [
        of_campaign("rolls.csv", "Rolls (CSV)", lambda c: as_csv(stored_rolls(c))),
        of_campaign("rolls.json", "Rolls (JSON)", lambda c: as_json(c.name, stored_rolls(c))),
        of_campaign("operatives.json", "Operatives (JSON)", operatives.export_operatives),
        Download("backup", "Backup of everything", backup),
        Upload("operatives", "Import operatives", operatives.MOST_BYTES, taking(IMPORT_FILE)),
        Upload(
            "backup", "Restore a backup", backups.MOST_BYTES, taking(RESTORE_FILE), backups.WARNING
        ),
    ]
