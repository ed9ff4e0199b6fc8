import cv2
import numpy as np
import pytest

from tests.support.stills import CAMERA, WHITE, calibration, die, picture_of, reader, spread
from vision import Calibration, Doubt


def test_the_outline_is_the_floor():
    corners = CAMERA.project(np.array([(-100, 75, 0), (100, -75, 0)]))
    outline = calibration().outline
    assert np.abs([outline.min(0), outline.max(0)] - corners).max() < 15


def test_a_surface_with_no_plain_floor_is_all_tray():
    patches = np.random.default_rng(0).integers(0, 256, (6, 8, 3), np.uint8)
    outline = Calibration.of(
        cv2.resize(patches, (800, 600), interpolation=cv2.INTER_NEAREST)
    ).outline
    assert cv2.contourArea(outline.astype(np.float32)) == pytest.approx(800 * 600)


def test_it_fits_until_the_light_or_the_camera_moves():
    picture = picture_of(spread([WHITE] * 30))
    assert calibration().fits(picture)
    assert not calibration().fits(cv2.convertScaleAbs(picture, alpha=0.7))
    assert not calibration().fits(np.roll(picture, (25, 30), (0, 1)))
    assert not calibration().fits(picture[:, :600])


def test_a_moved_camera_does_not_lose_dice():
    moved = np.roll(picture_of([die(4, 90, 0), die(2, 0, 0)]), 90, 1)
    assert [found.value for found in reader().read(moved, tray=calibration()).dice] == [2, 4]


def test_anything_else_in_the_tray_is_asked_about():
    picture = cv2.circle(picture_of([die(4, 40, 0)]), (250, 300), 30, (60, 150, 190), cv2.FILLED)
    (spot,) = reader().read(picture, tray=calibration()).spots
    assert spot.doubt is Doubt.UNEXPLAINED
    assert np.hypot(spot.x - 250, spot.y - 300) < 10


def test_it_survives_storage_and_refuses_damage():
    packed = calibration().with_die_width(52).to_bytes()
    kept = Calibration.from_bytes(packed)
    assert kept.die_width == 52
    assert kept.fits(calibration().empty)
    for damaged in (b"", packed[:500], b"not a calibration"):
        with pytest.raises(ValueError, match="calibration is damaged"):
            Calibration.from_bytes(damaged)
