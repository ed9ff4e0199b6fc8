"""Finds every top face in a picture, whatever the size of its dice."""

import statistics
from dataclasses import dataclass, field

import numpy as np

from vision.detection.classifier import Classifier, Detection
from vision.detection.false_positives import SOLID
from vision.detection.locator import Candidate, Locator
from vision.dice import Array, Picture

Window = tuple[int, int, int, int]
"""Left, top, right and bottom."""

_USUAL_SIDES = (144, 416)
"""Zoomed to these lengths, a picture shows dice from a third to a fortieth of its own."""
_RARE_SIDES = (64, 1000)
_QUICK_WIDTH = 12
_TOO_SMALL = 13
_MOST_CLASSIFIED = 150
_LEAST_DIE_CHANCE = 0.05


@dataclass
class Search:
    """One picture's search. Each locate adds the faces that the earlier ones did not find."""

    locator: Locator
    classifier: Classifier
    picture: Picture
    window: Window
    faces: list[Detection] = field(default_factory=list)
    fingers: Array | None = None
    classified: int = 0

    @property
    def gave_up(self) -> bool:
        return self.classified >= _MOST_CLASSIFIED

    @property
    def die_widths(self) -> list[float]:
        return [face.width for face in self.faces if face.evidence > SOLID]

    def at_width(self, die_width: float) -> None:
        """Look for dice from about three quarters to three times this wide."""
        self._locate(_QUICK_WIDTH / die_width)

    def at_any_width(self) -> None:
        for side in _USUAL_SIDES:
            self._locate(side / self._length)
        if not self.die_widths:
            for side in _RARE_SIDES:
                self._locate(side / self._length)
        elif min(self.die_widths) * _USUAL_SIDES[-1] / self._length < _TOO_SMALL:
            self._locate(min(16 / min(self.die_widths), _RARE_SIDES[-1] / self._length))

    @property
    def _length(self) -> int:
        left, top, right, bottom = self.window
        return max(right - left, bottom - top)

    def _locate(self, zoom: float) -> None:
        left, top, right, bottom = self.window
        located = self.locator.locate(self.picture[top:bottom, left:right], min(zoom, 2))
        corner = np.array([left, top])
        moved = (Candidate(c.centre + corner, c.width, c.heat) for c in located.candidates)
        fresh = [new for new in moved if not any(_settles(face, new) for face in self.faces)]
        del fresh[_MOST_CLASSIFIED - self.classified :]
        self.classified += len(fresh)
        for face in self.classifier.classify(self.picture, fresh):
            self._admit(face)
        # Only at the dice's own scale can the net tell a finger from a pencil or a table top.
        if self.die_widths and 12 < statistics.median(self.die_widths) * zoom < 45:
            self.fingers = located.fingers

    def _admit(self, face: Detection) -> None:
        rivals = [other for other in self.faces if _overlap(face, other)]
        if face.die_chance > _LEAST_DIE_CHANCE and all(face.evidence > r.evidence for r in rivals):
            self.faces = [*(other for other in self.faces if other not in rivals), face]


def _overlap(one: Candidate, other: Candidate) -> bool:
    """Whether they are rivals for one die. Something far larger may be the tray round the other."""
    wide = max(one.width, other.width)
    return abs(one.place - other.place) < wide / 2 and wide < 4 * min(one.width, other.width)


def _settles(face: Detection, candidate: Candidate) -> bool:
    """Whether a known face leaves nothing to gain from inspecting a candidate."""
    return _overlap(face, candidate) and max(face.chances[1:]) > 0.98 and face.heat > 0.5
