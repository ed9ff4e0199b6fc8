"""Finds every die in a picture, whatever the size of its dice."""

import statistics
from dataclasses import dataclass, field, replace

from vision import nets
from vision.detection.classifier import Classifier, Detection
from vision.detection.false_positives import ENOUGH, SOLID
from vision.detection.locator import Candidate, Locator
from vision.detection.shapes import Body, ShapeFinder
from vision.dice import Array
from vision.sampling import Pyramid, Window

# The longer side of the zoomed picture, in pixels. The usual two show dice from a third to a
# fortieth of its length, and the rare two are tried if those find nothing.
_USUAL_SIDES, _RARE_SIDES = (144, 416), (64, 1000)
_QUICK_WIDTH = 12  # pixels a die: nearly the least that the locator finds, and so the cheapest
_TOO_SMALL, _LARGE_ENOUGH = 13, 16  # pixels a die: under the one, look again at the other
_FINGER_SCALE = (12, 45)  # pixels a die, outside which a pencil or a table top passes for a finger
_MOST_ZOOM = 2  # A die that needs more has too few pixels to be read.
_MOST_CLASSIFIED = 150  # candidates, nearly four for each die of the largest roll
_LEAST_DIE_CHANCE = 0.05  # No pip fit makes up for less.
_SETTLED_CHANCE, _SETTLED_HEAT = 0.98, 0.5  # A face this clear gains nothing from another scale.
_CLOSE_CALL = 2.0  # log odds by which the evidence from a few crops may be out
_MOST_CLOSE_CALLS = 3  # Each costs ten crops, and patterned cloth gives dozens.
_LEAST_BODY_HEAT = 0.28  # A numeral die has no pip fit to make up for a weaker find.
_PLAIN_PIPS = 0.97  # chance of pips, from which the shape net need not look
_PLAIN_ONE = 0.99  # A small numeral on a bare face is much like one pip.
_PLAIN_POLYHEDRON = 0.9  # chance from which a polyhedron is no cube
_PLAIN_EMBLEM = 0.9  # chance from which the classifier needs no support
_LIKELY_PIPS = 0.45  # chance of one value. With less, both nets must take it for a cube.
_FAR_LARGER = 4  # times the width: such a find is the tray round a die, and no rival to it


@dataclass
class Search:
    """One picture's search. Each scale adds the faces that the earlier ones did not find."""

    locator: Locator
    classifier: Classifier
    shapes: ShapeFinder
    pyramid: Pyramid
    window: Window
    faces: list[Detection] = field(default_factory=list)
    maps: Array | None = None
    """The locator's outputs at the scale of the dice, once that is known."""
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
            self._locate(min(_LARGE_ENOUGH / min(self.die_widths), _RARE_SIDES[-1] / self._length))
        self._look_closer()

    def _look_closer(self) -> None:
        """Reclassify the finds that could go either way, since a die that is dropped is lost."""
        close = [face for face in self.faces if abs(face.evidence - ENOUGH) < _CLOSE_CALL]
        for face in sorted(close, key=lambda face: -face.heat)[:_MOST_CLOSE_CALLS]:
            self.faces[self.faces.index(face)] = self.measured_again(face)

    def measured_again(self, face: Detection) -> Detection:
        """Average more crops. Use it only on a die that is still in doubt."""
        if not isinstance(face, Body):
            cube = self.classifier.reclassify(self.pyramid, face)
            if _has_plain_pips(cube):
                return cube
            return _by_both_nets(cube, *self.shapes.measure(self.pyramid, [face]))
        (body,) = self.shapes.remeasure(self.pyramid, [face])
        if not body.is_a_cube and body.shapes.max() > _PLAIN_POLYHEDRON:
            return body
        cube = self.classifier.reclassify(self.pyramid, body)
        return _with_classifiers_view(body, cube) if cube.die_chance > 0.5 else body

    @property
    def _length(self) -> int:
        left, top, right, bottom = self.window
        return max(right - left, bottom - top)

    def _locate(self, zoom: float) -> None:
        located = self.locator.locate(self.pyramid, self.window, min(zoom, _MOST_ZOOM))
        fresh = [
            new for new in located.candidates if not any(_settles(face, new) for face in self.faces)
        ]
        del fresh[_MOST_CLASSIFIED - self.classified :]
        self.classified += len(fresh)
        for face in self._identify(fresh):
            self._admit(face)
        least, most = _FINGER_SCALE
        if self.die_widths and least < statistics.median(self.die_widths) * zoom < most:
            self.maps = located.maps

    def _identify(self, candidates: list[Candidate]) -> list[Detection]:
        """What the classifier does not take for pips may be a numeral die."""
        faces = self.classifier.classify(self.pyramid, candidates)
        others = [
            n for n, f in enumerate(faces) if f.heat > _LEAST_BODY_HEAT and not _has_plain_pips(f)
        ]
        bodies = self.shapes.measure(self.pyramid, [candidates[n] for n in others])
        for n, body in zip(others, bodies, strict=True):
            cube = faces[n]
            pips = min(_pip_chance(cube), _PLAIN_PIPS)
            if body.numeral_chance > max(pips, min(0.5, cube.die_chance)):
                faces[n] = _with_classifiers_view(body, cube) if cube.die_chance > 0.5 else body
            else:
                faces[n] = _by_both_nets(cube, body)
        return faces

    def _admit(self, face: Detection) -> None:
        rivals = [other for other in self.faces if _overlap(face, other)]
        if face.die_chance > _LEAST_DIE_CHANCE and all(face.evidence > r.evidence for r in rivals):
            for rival in rivals:
                self.faces.remove(rival)
            self.faces.append(face)


def _with_classifiers_view(body: Body, cube: Detection) -> Body:
    """The classifier knows a cube's outline, lean and mishaps better than the shape net."""
    if not body.is_a_cube:
        return replace(body, cube=cube) if body.shapes.max() < _PLAIN_POLYHEDRON else body
    chances = cube.chances if cube.chances[nets.OTHER_FACE] > body.die_chance else body.chances
    return replace(
        body,
        centre=cube.centre,
        axes=cube.axes,
        lean=cube.lean,
        mishaps=cube.mishaps,
        chances=chances,
        cube=cube,
    )


def _pip_chance(cube: Detection) -> float:
    return max(cube.chances[1 : nets.OTHER_FACE])


def _has_plain_pips(cube: Detection) -> bool:
    return sum(cube.chances[1 : nets.OTHER_FACE]) > (_PLAIN_ONE if cube.value == 1 else _PLAIN_PIPS)


def _by_both_nets(cube: Detection, body: Body) -> Detection:
    """Return the cube, no likelier to be a die than the shape net allows."""
    if cube.chances[nets.OTHER_FACE] > _PLAIN_EMBLEM:
        return cube
    allowed = body.die_chance if _pip_chance(cube) > _LIKELY_PIPS else body.cube_chance
    share = min(1, allowed / (cube.die_chance + 1e-9))
    chances = [share * chance for chance in cube.chances[1:]]
    return replace(cube, chances=[1 - sum(chances), *chances])


def _overlap(one: Candidate, other: Candidate) -> bool:
    """Whether they are rivals for one die."""
    narrow, wide = (one.width, other.width) if one.width < other.width else (other.width, one.width)
    return abs(one.place - other.place) < wide / 2 and wide < _FAR_LARGER * narrow


def _settles(face: Detection, candidate: Candidate) -> bool:
    """Whether a known face leaves nothing to gain from classifying a candidate."""
    clear = max(face.chances[1:]) > _SETTLED_CHANCE and face.heat > _SETTLED_HEAT
    return clear and _overlap(face, candidate)
