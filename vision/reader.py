"""Reads the dice in one picture: detection, then faces, then colours."""

import statistics
from collections.abc import Sequence

import cv2
import numpy as np

from vision import nets
from vision.calibration import Calibration, Comparison
from vision.colours.shades import NAMED
from vision.colours.sorting import sort_dice
from vision.detection.classifier import Classifier, Detection
from vision.detection.false_positives import SOLID, drop_false_positives
from vision.detection.locator import Locator
from vision.detection.occlusion import occluded_spots
from vision.detection.picture_quality import blurred, too_poor
from vision.detection.search import Search
from vision.detection.shapes import Body, ShapeFinder
from vision.detection.stacks import doubt_stacked
from vision.detection.unexplained import lone_things, unexplained
from vision.dice import DICE_IN_VIEW, MOST_DICE, Array, Die, Doubt, Picture, Reading, Rgb, Spot
from vision.faces.face_value import read_faces
from vision.faces.numeral_reader import NumeralReader
from vision.faces.numeral_value import cube_if_an_emblem, read_numerals
from vision.lessons import Lessons
from vision.sampling import Pyramid, Window

_DICE_ALONG_A_TRAY = 13  # die widths along the printed tray, until a throw tells their size
_ONE_SCALE = (0.75, 2.5)  # of the expected width: what the locator finds reliably at one zoom
_LARGEST_DIE = 1 / 3  # of a tray or picture: a larger find is the tray, with dice for its pips
_OVERHANG = 0.6  # die widths by which the top of a die against the wall may lie outside the floor
_MARGIN = 0.8  # die widths round the floor that are searched, for the same reason
_MOST_TO_RECLASSIFY = 8  # With more dice in doubt, a question is as good as certain.
_PLAIN_MISHAP = 0.55  # chance from which more crops will not clear a die
_NO_LESSONS = Lessons()


class Reader:
    """Reads dice. It keeps nothing between pictures; use one for each thread."""

    def __init__(self) -> None:
        self._locator, self._classifier = Locator(), Classifier()
        self._shapes, self._numerals = ShapeFinder(), nets.CropNet("numerals")

    def read(
        self,
        picture: Picture,
        *,
        stress: Rgb | None = NAMED["yellow"],
        lessons: Lessons = _NO_LESSONS,
        tray: Calibration | None = None,
    ) -> Reading:
        """With no `stress` colour every die is base. A `tray` that has moved is passed over."""
        pyramid, tray = Pyramid(picture), tray and tray.scaled_to(picture)
        seen = tray and tray.compare(pyramid)
        if tray and seen and not seen.camera_moved:
            search, faces, spots = self._in_tray(pyramid, tray, seen)
            gains, earlier = seen.gains, tray.earlier_dice
        else:
            search, faces, spots = self._anywhere(pyramid)
            gains, earlier, tray = np.ones(3), (), None
        numerals = NumeralReader(self._numerals, pyramid)

        def read_each(faces: Sequence[Detection]) -> list[Die]:
            bodies = [face for face in faces if isinstance(face, Body)]
            cubes = [face for face in faces if not isinstance(face, Body)]
            dice = read_faces(pyramid, cubes, lessons.faces, gains)
            others = [*earlier, *dice]
            dice += read_numerals(numerals, pyramid, bodies, others, lessons.faces, gains)
            by_face = dict(zip([*cubes, *bodies], dice, strict=True))
            return [by_face[face] for face in faces]

        faces = [cube_if_an_emblem(numerals, face) for face in faces]
        faces.sort(key=lambda face: face.centre.tolist())
        dice = read_each(faces)
        unsettled = [f for f, die in zip(faces, dice, strict=True) if _may_yet_be_read(f, die)]
        if 0 < len(unsettled) <= _MOST_TO_RECLASSIFY:
            again = {f: cube_if_an_emblem(numerals, search.measured_again(f)) for f in unsettled}
            faces = [again.get(face, face) for face in faces]
            dice = read_each(faces)
        dice = doubt_stacked(pyramid, faces, dice, tray, gains)
        if len(dice) > MOST_DICE:
            spots = [_whole(pyramid, Doubt.TOO_MANY)]
        elif (dice and search.gave_up) or too_poor(pyramid, dice, gains):
            spots = [_whole(pyramid, Doubt.POOR_PICTURE)]
        return sort_dice(Reading(tuple(dice), tuple(spots)), stress, lessons)

    def _search(self, pyramid: Pyramid, window: Window) -> Search:
        return Search(self._locator, self._classifier, self._shapes, pyramid, window)

    def _anywhere(self, pyramid: Pyramid) -> tuple[Search, list[Detection], list[Spot]]:
        width, height = pyramid.size
        search = self._search(pyramid, (0, 0, width, height))
        search.at_any_width()
        faces = drop_false_positives(pyramid, search.faces)
        likely = max(width, height) / DICE_IN_VIEW
        usual = statistics.median([face.width for face in faces] or [likely])
        # Blurred dice pass for the pips of a tray-sized die, so a huge find is no yardstick.
        if blurred(pyramid, usual if usual < _LARGEST_DIE * min(width, height) else likely):
            return search, faces, [_whole(pyramid, Doubt.POOR_PICTURE)]
        if not faces and (things := lone_things(pyramid)):
            return search, faces, things
        skin = None if search.maps is None else search.maps[nets.FINGER]
        return search, faces, occluded_spots(pyramid, faces, skin, usual)

    def _in_tray(
        self, pyramid: Pyramid, tray: Calibration, seen: Comparison
    ) -> tuple[Search, list[Detection], list[Spot]]:
        """Search at the known scale alone, if that explains all that has changed."""
        low, high = tray.outline.min(0), tray.outline.max(0)
        usual = tray.die_width or float((high - low).max()) / _DICE_ALONG_A_TRAY
        left, top = np.maximum(low - _MARGIN * usual, 0).astype(int).tolist()
        right, bottom = np.minimum(high + _MARGIN * usual, pyramid.size).astype(int).tolist()
        search = self._search(pyramid, (left, top, right, bottom))
        zoom = seen.change.shape[1] / pyramid.size[0]

        def found() -> tuple[list[Detection], list[Spot]]:
            faces = _that_fit_in(tray.outline, drop_false_positives(pyramid, search.faces))
            # Only a die that was kept may set the size of what counts as a speck.
            die_width = min((face.width for face in faces if face.evidence > SOLID), default=usual)
            return faces, unexplained(seen, tray.outline, zoom, faces, die_width)

        search.at_width(usual)
        faces, spots = found()
        if spots or any(
            not _ONE_SCALE[0] < width / usual < _ONE_SCALE[1] for width in search.die_widths
        ):
            search.at_any_width()
            faces, spots = found()
        # Blur takes the edges that the comparison goes by, as well as the pips.
        if not faces and blurred(pyramid, usual):
            spots = [_whole(pyramid, Doubt.POOR_PICTURE)]
        return search, faces, spots


def _may_yet_be_read(face: Detection, die: Die) -> bool:
    return not die.sure and die.doubt is not Doubt.STACKED and max(face.mishaps) < _PLAIN_MISHAP


def _that_fit_in(outline: Array, faces: Sequence[Detection]) -> list[Detection]:
    floor, widest = outline.astype(np.float32), _LARGEST_DIE * float(np.ptp(outline))
    return [
        face
        for face in faces
        if cv2.pointPolygonTest(floor, face.centre.tolist(), True) > -_OVERHANG * face.width
        and face.width < widest
    ]


def _whole(pyramid: Pyramid, doubt: Doubt) -> Spot:
    width, height = pyramid.size
    return Spot(width / 2, height / 2, min(width, height) / 2, doubt)
