"""Finds keys on the guest's screen by their look, which a second tray on the host supplies."""

import math
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import cv2
import numpy as np
import pygame

from appliance.kiosk.headless import HeadlessKiosk
from appliance.runtime.harness import Harness
from virtual_pi.images import WORK
from virtual_pi.machine import Machine
from virtual_pi.progress import wait_for
from vision.dice import Picture

SCREENSHOTS = WORK / "screenshots"

_MOST_DIFFERENCE_LEVELS = 4.0  # RMS. The two machines may round the edges of letters differently.


def save_screen(machine: Machine, name: str) -> None:
    SCREENSHOTS.mkdir(exist_ok=True)
    cv2.imwrite(str(SCREENSHOTS / f"{name}.png"), machine.screen())


@contextmanager
def twin_of(machine: Machine) -> Iterator["Twin"]:
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / "settings.toml").write_text("set_up_done = true\n")
        with Harness(Path(folder)) as harness:
            yield Twin(machine, harness)


class Twin:
    """Is always landscape and unrotated, so it shares no mistake in turning with the guest."""

    def __init__(self, machine: Machine, harness: Harness) -> None:
        self.harness = harness
        self.machine = machine
        size = max(machine.panel), min(machine.panel)
        self.kiosk = HeadlessKiosk(harness.services, size, harness.run_jobs)

    def find(self, label: str) -> tuple[float, float]:
        """Wait until the guest shows the twin's key upright. Return its place on the panel."""
        box = next(target.box for target in self.kiosk.canvas.targets if target.label == label)
        picture = self.kiosk.picture()
        scale = picture.width / self.kiosk.canvas.whole.w
        area = picture.subsurface([round(edge * scale) for edge in box])
        key = np.ascontiguousarray(pygame.surfarray.array3d(area).swapaxes(0, 1)[..., ::-1])
        if self.machine.panel[1] > self.machine.panel[0]:
            # A portrait panel is mounted with its right edge at the top.
            key = np.ascontiguousarray(np.rot90(key, -1))
        return wait_for(f"the key {label!r}", lambda: self._place_of(key))

    def _place_of(self, key: Picture) -> tuple[float, float] | None:
        save_screen(self.machine, "latest")
        screen = self.machine.screen()
        if screen.shape[1::-1] != self.machine.panel:
            return None
        whole, part = (cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY) for picture in (screen, key))
        least, _, (left, top), _ = cv2.minMaxLoc(cv2.matchTemplate(whole, part, cv2.TM_SQDIFF))
        if math.sqrt(max(least, 0) / part.size) > _MOST_DIFFERENCE_LEVELS:
            return None
        height, width = key.shape[:2]
        return (left + width / 2) / screen.shape[1], (top + height / 2) / screen.shape[0]
