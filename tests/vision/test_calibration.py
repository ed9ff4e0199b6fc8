from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from tests.support.stills import (
    CAMERA,
    WHITE,
    calibration,
    die,
    picture_of,
    pixel_of,
    reader,
    spread,
)
from vision import Calibration, Doubt
from vision.detection.unexplained import unexplained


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
    assert calibration().fits(np.roll(picture, (2, 3), (0, 1)))
    for shift in (25, 30), (0, 30), (25, 0):
        assert not calibration().fits(np.roll(picture, shift, (0, 1)))
    assert not calibration().fits(picture[:, :600])


def test_a_moved_camera_does_not_lose_dice():
    by_the_wall = die(4, 85, 0)
    moved = np.roll(picture_of([by_the_wall, die(2, 0, 0)]), 90, 1)
    found = reader().read(moved, tray=calibration()).dice
    assert found[-1].x == pytest.approx(pixel_of(by_the_wall)[0] + 90, abs=10)


def test_anything_else_in_the_tray_is_asked_about():
    picture = cv2.circle(picture_of([die(4, 40, 0)]), (250, 300), 30, (60, 150, 190), cv2.FILLED)
    (spot,) = reader().read(picture, tray=calibration()).spots
    assert spot.doubt is Doubt.UNEXPLAINED
    assert np.hypot(spot.x - 250, spot.y - 300) < 10


def spots_on(felt, draw):
    """What is unexplained on a plain floor, with one die read in the middle."""
    empty = np.full((600, 800, 3), felt, np.uint8)
    tray, picture = Calibration.of(empty), empty.copy()
    cv2.rectangle(picture, (375, 275), (425, 325), (20, 20, 150), cv2.FILLED)
    draw(picture)
    face = SimpleNamespace(
        centre=np.array([400, 300]), axes=25 * np.eye(2), lean=np.zeros(2), width=50
    )
    return unexplained(tray.compare(picture), tray.outline, 0.2, [face], 50)


def test_the_glow_of_a_see_through_die_on_vivid_felt_is_only_its_shadow():
    def glow(picture):
        cv2.circle(picture, (445, 300), 22, (70, 100, 22), cv2.FILLED)

    assert spots_on((110, 160, 4), glow) == []


def test_an_unread_black_die_on_grey_is_noticed_by_its_pips():
    def five(picture):
        cv2.rectangle(picture, (175, 275), (225, 325), (45, 45, 45), cv2.FILLED)
        for x, y in (200, 300), (187, 287), (213, 287), (187, 313), (213, 313):
            cv2.circle(picture, (x, y), 5, (230, 230, 230), cv2.FILLED)

    (spot,) = spots_on((90, 90, 90), five)
    assert np.hypot(spot.x - 200, spot.y - 300) < 15


def test_it_survives_storage_and_refuses_damage():
    packed = calibration().with_die_width(52).to_bytes()
    kept = Calibration.from_bytes(packed)
    assert kept.die_width == 52
    assert kept.fits(calibration().empty)
    for damaged in (b"", packed[:500], b"not a calibration"):
        with pytest.raises(ValueError, match="calibration is damaged"):
            Calibration.from_bytes(damaged)
