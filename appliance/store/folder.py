"""Names each file and folder in the data folder."""

from pathlib import Path


class DataFolder:
    """Nothing is made until something is written there."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.settings = root / "settings.toml"
        self.last_good_settings = root / "settings-last-good.json"
        self.house_rules = root / "house-rules.toml"
        self.rule_sets = root / "rule-sets"
        self.last_good_rule_sets = root / "rule-sets-last-good"
        self.lessons = root / "lessons.json"
        self.calibration = root / "calibration.bin"
        self.campaigns = root / "campaigns"
        self.pictures = root / "pictures"
        self.black_box = root / "black-box"
        self.logs = root / "logs"
        self.backups = root / "backups"
        self.recaps = root / "recaps"
        self.set_aside = root / "set-aside"
        self.locks = root / "locks"
        self.cli_port = self.locks / "cli-port.json"
        # No backup includes these, so that no restore pairs a phone, accepts a stick or asks for
        # dice again.
        self.dice_requests = root / "dice-requests"
        self.board = root / "board.sqlite"
        self.sticks = root / "sticks"

    def rule_set_files(self) -> list[Path]:
        """Notepad may add `.txt` to a name unseen. Hidden files are an editor's or a Mac's."""
        found = self.rule_sets.glob("[!.]*")
        return sorted(path for path in found if path.name.lower().endswith((".toml", ".toml.txt")))

    def member(self, path: Path) -> str:
        """Return what a backup calls one of the folder's files."""
        return path.relative_to(self.root).as_posix()
