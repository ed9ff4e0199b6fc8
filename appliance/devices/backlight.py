"""Dims a Touch Display while nobody plays."""

import logging
from pathlib import Path

from appliance.devices.health import SYS, pi_model

DIMMED_SHARE = 0.1  # At this share of full brightness, the screen still looks switched on.

log = logging.getLogger(__name__)


class Backlight:
    """Does nothing on any computer but a Pi, so that a laptop keeps its brightness."""

    def __init__(self, sys: Path = SYS) -> None:
        self.panels = sorted(sys.glob("class/backlight/*")) if pi_model(sys) else []
        self._dimmed: bool | None = None
        # The last run may have ended while it was dimmed.
        self.dim(False)

    def dim(self, dimmed: bool) -> None:
        if dimmed == self._dimmed:
            return
        self._dimmed = dimmed
        for panel in self.panels:
            try:
                full = int((panel / "max_brightness").read_text())
                level = max(1, round(full * DIMMED_SHARE)) if dimmed else full
                (panel / "brightness").write_text(str(level))
            except OSError as error:
                log.warning("The backlight cannot be set: %s", error)
