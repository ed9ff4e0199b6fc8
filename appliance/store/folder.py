"""Names each file and folder in the data folder."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True, slots=True)
class DataFolder:
    """Nothing is made until something is written there."""

    root: Path

    def member(self, path: Path) -> str:
        """Return what a backup calls one of the folder's files."""
        return str(path.relative_to(self.root))

    @property
    def settings(self) -> Path:
        return self.root / "settings.toml"

    @property
    def house_rules(self) -> Path:
        return self.root / "house-rules.toml"

    @property
    def lessons(self) -> Path:
        return self.root / "lessons.json"

    @property
    def board(self) -> Path:
        """It holds the pairing tokens and the Discord webhook, so no backup includes it."""
        return self.root / "board.sqlite"

    @property
    def calibration(self) -> Path:
        return self.root / "calibration.bin"

    @property
    def campaigns(self) -> Path:
        return self.root / "campaigns"

    @property
    def pictures(self) -> Path:
        return self.root / "pictures"

    @property
    def black_box(self) -> Path:
        return self.root / "black-box"

    @property
    def logs(self) -> Path:
        return self.root / "logs"

    @property
    def backups(self) -> Path:
        return self.root / "backups"

    @property
    def sticks(self) -> Path:
        """It holds the accepted sticks' keys. No backup includes it, so no restore accepts one."""
        return self.root / "sticks"

    @property
    def locks(self) -> Path:
        return self.root / "locks"

    @property
    def cli_port(self) -> Path:
        """While a tray runs, this says where it takes requests from commands."""
        return self.locks / "cli-port.json"

    @property
    def set_aside(self) -> Path:
        """It holds damaged and replaced files, which the tray never deletes."""
        return self.root / "set-aside"
