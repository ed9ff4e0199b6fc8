"""Nothing that lies outside the tray is stored or served."""

import io
import zipfile
from dataclasses import replace

import cv2
import numpy as np
import pytest

from appliance.games.roles import WATCHER
from appliance.table.inputs import Undo
from tests.support.bystander import shows_bystander, with_bystander
from tests.support.felt import PICTURE
from tests.support.pi import Pi, soon, tray_picture
from vision.calibration import Calibration

FLOOR = np.array([(100, 60), (540, 60), (540, 300), (100, 300)], float)


def decoded(jpeg):
    return cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)


def throw(tray, outline=None):
    """Throws one die in the middle of the tray, and gives the key of its picture."""
    rest = tray.felt.throw(base=[{"value": 6, "x": 320, "y": 180}])
    tray.see(replace(rest, picture=with_bystander(PICTURE), outline=outline))
    return tray.view().picture


@pytest.mark.parametrize("outline", [FLOOR, None])
def test_a_rolls_picture_is_kept_of_the_tray_or_else_of_the_dice(tray, outline):
    kept = decoded(tray.harness.store.pictures.get(throw(tray, outline)))
    assert not shows_bystander(kept)
    assert kept[180, 320] == pytest.approx(PICTURE[180, 320], abs=4)
    assert np.allclose(kept[100, 150], PICTURE[100, 150], atol=4) == (outline is not None)


def test_a_whole_frame_that_was_kept_earlier_is_served_only_around_its_dice(tray):
    key = throw(tray)
    tray.harness.store.pictures.put(key, cv2.imencode(".jpg", with_bystander(PICTURE))[1].tobytes())
    served = decoded(tray.client.picture(key, WATCHER))
    assert not shows_bystander(served)
    assert served[180, 320] == pytest.approx(PICTURE[180, 320], abs=4)


def test_the_picture_of_an_undone_roll_is_not_served(tray):
    key = throw(tray)
    tray.send(Undo())
    assert tray.client.picture(key, WATCHER) is None


def test_the_calibration_and_the_support_bundle_hold_only_the_tray(tmp_path):
    pi = Pi(tmp_path)
    pi.camera.scene = lambda: with_bystander(tray_picture())
    with pi.running():
        assert shows_bystander(pi.app.camera.latest())
        stored = soon(lambda: pi.store.calibration)
        bundle = zipfile.ZipFile(io.BytesIO(pi.app.doctor.bundle()[1]))
    assert not shows_bystander(Calibration.from_bytes(stored).empty)
    assert not shows_bystander(decoded(bundle.read("tray.jpg")))


def test_a_calibration_of_format_1_is_still_used_and_is_stored_again_without_the_room(tmp_path):
    pi = Pi(tmp_path)
    pi.faces = (3,)
    pi.data.root.mkdir()
    with pi.data.calibration.open("wb") as file:
        jpeg = cv2.imencode(".jpg", with_bystander(tray_picture()))[1]
        np.savez(file, version=1, empty=jpeg, die_width=47.0)
    with pi.running():
        assert pi.app.camera.tray.die_width == 47
        assert not shows_bystander(Calibration.from_bytes(pi.store.calibration).empty)
