"""From one picture to the dice in it."""

import statistics

import cv2
import numpy as np

from vision.calibration import Calibration, Comparison
from vision.colours.lamp_tint import doubt_if_tinted, lamp_tint
from vision.colours.shades import NAMED
from vision.colours.sorting import sort_dice
from vision.detection.classifier import Classifier, Detection
from vision.detection.false_positives import drop_false_positives
from vision.detection.locator import Locator
from vision.detection.occlusion import occluded_spots
from vision.detection.picture_quality import blurred, too_poor
from vision.detection.search import Search
from vision.detection.unexplained import unexplained
from vision.dice import DICE_IN_VIEW, MOST_DICE, Array, Die, Doubt, Picture, Reading, Rgb, Spot
from vision.faces.face_value import read_faces
from vision.lessons import Lessons

_DICE_ALONG_A_TRAY = 13
_MOST_TO_RECLASSIFY = 8
_PLAIN_MISHAP = 0.55
_OVERHANG = 0.6
"""How far, in its own widths, the top of a die against the wall may lie outside the floor."""
_NO_LESSONS = Lessons()


class Reader:
    """Reads dice. It keeps nothing between pictures; use one for each thread."""

    def __init__(self) -> None:
        self._locator, self._classifier = Locator(), Classifier()

    def read(
        self,
        picture: Picture,
        *,
        stress: Rgb | None = NAMED["yellow"],
        lessons: Lessons = _NO_LESSONS,
        tray: Calibration | None = None,
    ) -> Reading:
        """With no `stress` colour every die is base. A `tray` that has moved is passed over."""
        tray = tray and tray.scaled_to(picture)
        seen = tray and tray.compare(picture)
        if tray and seen and not seen.camera_moved:
            search, faces, spots = self._in_tray(picture, tray, seen)
            gains = seen.gains
        else:
            search, faces, spots = self._anywhere(picture)
            gains = np.ones(3)
        faces.sort(key=lambda face: face.centre.tolist())
        dice = read_faces(picture, faces, lessons.faces, gains)
        unsettled = [f for f, die in zip(faces, dice, strict=True) if _may_yet_be_read(f, die)]
        if 0 < len(unsettled) <= _MOST_TO_RECLASSIFY:
            faces = [
                self._classifier.reclassify(picture, f) if f in unsettled else f for f in faces
            ]
            dice = read_faces(picture, faces, lessons.faces, gains)
        if len(dice) > MOST_DICE:
            spots = [_whole(picture, Doubt.TOO_MANY)]
        elif (dice and search.gave_up) or too_poor(picture, dice, gains):
            spots = [_whole(picture, Doubt.POOR_PICTURE)]
        reading = sort_dice(Reading(tuple(dice), tuple(spots)), stress, lessons)
        by_name = stress is not None and not lessons.sets
        if by_name and (cast := lamp_tint(picture, faces, dice, gains)) is not None:
            balanced = Reading(tuple(read_faces(picture, faces, (), cast)))
            return doubt_if_tinted(reading, sort_dice(balanced, stress, lessons))
        return reading

    def _anywhere(self, picture: Picture) -> tuple[Search, list[Detection], list[Spot]]:
        height, width = picture.shape[:2]
        search = Search(self._locator, self._classifier, picture, (0, 0, width, height))
        search.at_any_width()
        faces = drop_false_positives(picture, search.faces)
        likely = max(width, height) / DICE_IN_VIEW
        usual = statistics.median([face.width for face in faces] or [likely])
        # Blurred dice pass for the pips of a tray-sized die, so a huge find is no yardstick.
        if blurred(picture, usual if usual < min(width, height) / 3 else likely):
            return search, faces, [_whole(picture, Doubt.POOR_PICTURE)]
        return search, faces, occluded_spots(picture, faces, search.fingers, usual)

    def _in_tray(
        self, picture: Picture, tray: Calibration, seen: Comparison
    ) -> tuple[Search, list[Detection], list[Spot]]:
        """One glance at the known scale is enough, if it explains all that has changed."""
        low, high = tray.outline.min(0), tray.outline.max(0)
        usual = tray.die_width or float((high - low).max()) / _DICE_ALONG_A_TRAY
        left, top = np.maximum(low - usual, 0).astype(int).tolist()
        right, bottom = np.minimum(high + usual, picture.shape[1::-1]).astype(int).tolist()
        search = Search(self._locator, self._classifier, picture, (left, top, right, bottom))
        zoom = seen.change.shape[1] / picture.shape[1]

        def found() -> tuple[list[Detection], list[Spot]]:
            faces = [
                face
                for face in drop_false_positives(picture, search.faces)
                if _fits_in(face, tray.outline)
            ]
            die_width = min(search.die_widths, default=usual)
            return faces, unexplained(seen, tray.outline, zoom, faces, die_width)

        search.at_width(usual)
        faces, spots = found()
        if spots or any(not 0.75 < width / usual < 2.5 for width in search.die_widths):
            search.at_any_width()
            faces, spots = found()
        # Blur takes the edges that the comparison goes by, as well as the pips.
        if not faces and blurred(picture, usual):
            spots = [_whole(picture, Doubt.POOR_PICTURE)]
        return search, faces, spots


def _may_yet_be_read(face: Detection, die: Die) -> bool:
    return not die.sure and die.doubt is not Doubt.STACKED and max(face.mishaps) < _PLAIN_MISHAP


def _fits_in(face: Detection, outline: Array) -> bool:
    depth = cv2.pointPolygonTest(outline.astype(np.float32), face.centre.tolist(), True)
    return depth > -_OVERHANG * face.width and face.width < float(np.ptp(outline)) / 3


def _whole(picture: Picture, doubt: Doubt) -> Spot:
    height, width = picture.shape[:2]
    return Spot(width / 2, height / 2, min(width, height) / 2, doubt)
