"""Finds the calibration with no chart and no tap, and renews it when it no longer fits."""

import statistics
from collections import deque
from collections.abc import Sequence
from dataclasses import replace

from vision.calibration import Calibration
from vision.dice import Die, Doubt, Picture, Reading
from vision.tracking.frames import Still

_SETTLED = 0.2  # seconds for which an empty tray must have lain still
_FOR_GOOD = 10.0  # seconds after which a mark that is no die belongs to the tray
_FOR_A_START = 2.0  # the same, while no calibration is of this view
_OTHER_SIZE = 0.12  # of the die width: 14 mm dice after 16 mm ones, and more than the reader errs
_REMEMBERED = 120  # dice: a few throws by each player


class AutoCalibration:
    """`tray` is replaced, never changed, and only when there is something new to store."""

    def __init__(self, tray: Calibration | None) -> None:
        self.tray = tray
        self._die_width = None if tray is None else tray.die_width
        self._marked = self._too_poor = False
        self._thrown: deque[Die] = deque(maxlen=_REMEMBERED)

    @property
    def tray_to_read(self) -> Calibration | None:
        """The tray, with the dice that were lately thrown into it."""
        return self.tray and replace(self.tray, earlier_dice=tuple(self._thrown))

    def forget_dice(self) -> None:
        """The camera may have moved, so what earlier dice showed no longer holds."""
        self._thrown.clear()

    def keep_empty(self, picture: Picture) -> None:
        if not self._knows_view(picture):
            self.forget_dice()
        if self.tray is not None:
            scaled = self.tray.scaled_to(picture)
            self._die_width = None if scaled is None else scaled.die_width
        self.tray = Calibration.of(picture, self._die_width)
        self._marked = False

    def note_reading(self, reading: Reading) -> None:
        self._marked = bool(reading.dice or reading.spots)
        self._too_poor = any(spot.doubt is Doubt.POOR_PICTURE for spot in reading.spots)

    def consider_empty(self, still: Still) -> None:
        """No die is known to lie in this still."""
        lain = still.at - still.since
        if self._too_poor or still.traces.hand.any():
            return
        patience = _FOR_GOOD if self._knows_view(still.picture) else _FOR_A_START
        if lain < (patience if self._marked else _SETTLED):
            return
        if self._marked or self.tray is None or not self.tray.fits(still.picture):
            self.keep_empty(still.picture)

    def _knows_view(self, picture: Picture) -> bool:
        tray = self.tray and self.tray.scaled_to(picture)
        return tray is not None and not tray.compare(picture).camera_moved

    def note_thrown(self, dice: Sequence[Die]) -> None:
        self._thrown.extend(die for die in dice if die.reach or die.leans)
        widths = [die.width for die in dice if die.sure]
        if len(widths) < 2:
            return
        width = statistics.median(widths)
        if self._die_width is None or abs(width / self._die_width - 1) > _OTHER_SIZE:
            self._die_width = width
            if self.tray is not None:
                self.tray = self.tray.with_die_width(width)
