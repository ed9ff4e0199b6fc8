"""Finds the calibration with no chart and no tap, and renews it when it no longer fits."""

import statistics
from collections.abc import Sequence

from vision.calibration import Calibration
from vision.dice import Die, Picture
from vision.throws.frames import Still

_SETTLED = 0.2  # seconds for which an empty tray must have lain still
_FOR_GOOD = 10.0  # seconds after which a mark that is no die belongs to the tray
_OTHER_SIZE = 0.12


class Upkeep:
    """`tray` is replaced, never changed, and only when there is something new to store."""

    def __init__(self, tray: Calibration | None) -> None:
        self.tray = tray
        self._die_width = None if tray is None else tray.die_width

    def fitting(self, picture: Picture) -> Calibration | None:
        return self.tray if self.tray is not None and self.tray.fits(picture) else None

    def keep_empty(self, picture: Picture) -> None:
        if self.tray is not None and self.tray.empty.shape != picture.shape:
            self._die_width = None
        self.tray = Calibration.of(picture, self._die_width)

    def saw_no_dice(self, still: Still, marked: bool) -> None:
        """`marked`: something lies there that the reader cannot explain."""
        lain = still.at - still.since
        if still.traces.hand.any() or lain < (_FOR_GOOD if marked else _SETTLED):
            return
        if marked or self.fitting(still.picture) is None:
            self.keep_empty(still.picture)

    def saw_thrown(self, dice: Sequence[Die]) -> None:
        widths = [die.width for die in dice if die.sure]
        if len(widths) < 2:
            return
        width = statistics.median(widths)
        if self._die_width is None or abs(width / self._die_width - 1) > _OTHER_SIZE:
            self._die_width = width
            if self.tray is not None:
                self.tray = self.tray.with_die_width(width)
