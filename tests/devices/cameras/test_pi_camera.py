import sys
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from appliance.devices.cameras import live_camera
from appliance.devices.cameras.live_camera import LiveCamera, Timeouts
from appliance.devices.cameras.pi_camera import (
    PiDriver,
    flicker_free,
    image_processor_ready,
    installed_library,
    pi_camera_present,
)
from appliance.devices.cameras.source import CameraLost
from tests.support.fake_picamera import FakeModule
from tests.support.fake_webcam import add_node


@pytest.fixture
def module(monkeypatch):
    monkeypatch.setattr("appliance.devices.cameras.pi_camera.WAIT_SECONDS", 0.01)
    module = FakeModule(resolution=(1280, 720))
    yield module
    module.freed.set()


def camera_on(module, **options):
    return LiveCamera(PiDriver(library=lambda: module, **options))


def test_frames_are_the_full_field_in_opencv_order_with_an_unpadded_small_copy():
    module = FakeModule(scene=lambda: np.full((36, 64, 3), (200, 100, 20), np.uint8))
    frame = camera_on(module).read()
    assert module.holder.camera_config["sensor"]["output_size"] == (2304, 1296)
    assert frame.picture.shape == (1296, 2304, 3)
    assert frame.picture[0, 0] == pytest.approx((100, 50, 10), abs=1)  # It is one stop under.
    assert frame.small.shape == (360, 640, 3)
    assert np.abs(frame.small - np.array((100, 50, 10))).max() <= 3


@pytest.mark.parametrize(("mains_hz", "period"), [(50, 10_000), (60, 8333)])
def test_everything_is_locked_before_the_first_frame(module, mains_hz, period):
    camera_on(module, mains_hz=mains_hz).read()
    held = module.holder.in_effect
    assert (held["AeEnable"], held["AwbEnable"], held["AfMode"]) == (False, False, 0)
    assert held["LensPosition"] == 4.2
    assert held["ExposureTime"] % period == 0


def test_the_exposure_holds_until_it_is_locked_again(module):
    camera = camera_on(module)
    camera.read()
    module.light = 0.6
    assert [camera.read().picture.mean() for _ in range(10)][-1] == pytest.approx(30, abs=2)
    locked = camera.relock()
    assert camera.read().picture.mean() == pytest.approx(50, abs=2)
    assert locked.done()


def test_a_lasting_change_of_light_is_mended(module, monkeypatch):
    camera = camera_on(module)
    camera.read()
    module.light = 0.2
    assert [camera.read().picture.mean() for _ in range(3)][-1] < 13
    monkeypatch.setattr(live_camera, "LIGHT_CHANGE_SECONDS", 0)
    camera.read()
    assert camera.read().picture.mean() == pytest.approx(50, abs=2)


def test_the_exposure_drops_until_dice_are_no_longer_burnt_out(module, monkeypatch):
    monkeypatch.setattr(live_camera, "BURNT_SECONDS", -1)
    scene = module.scene().astype(np.uint16)
    module.scene = lambda: scene
    camera = camera_on(module)
    felt = camera.read().picture[0, 0, 0]
    height, width = scene.shape[:2]
    scene[height * 2 // 5 : height // 2, width * 2 // 5 : width // 2] = 600
    last = [camera.read().picture for _ in range(30)][-1]
    assert last.max() < 250
    assert 0.3 * felt < last[0, 0, 0] < 0.9 * felt


@pytest.mark.parametrize(("focus", "expected"), [(None, 4.0), (5.5, 5.5)])
def test_focus_falls_back_on_the_mast_unless_it_is_set(module, focus, expected):
    module.finds_focus = False
    camera_on(module, focus=focus).read()
    assert module.holder.in_effect["LensPosition"] == expected


def test_a_module_2_has_no_focus_and_another_shape():
    module = FakeModule(resolution=(3280, 2464), has_autofocus=False)
    frame = camera_on(module).read()
    assert (frame.picture.shape, frame.small.shape) == ((1232, 1640, 3), (480, 640, 3))


@given(st.floats(500, 500_000), st.sampled_from([10_000, 8333]))
@settings(derandomize=True, max_examples=50, deadline=None)
def test_a_flicker_free_exposure_gathers_the_same_light(light, period):
    exposure, gain = flicker_free(light, period, least_gain=1.12)
    assert exposure * gain == pytest.approx(light)
    assert exposure <= 32_000
    assert gain >= 1.119
    assert exposure % period == 0 or light < period * 1.12


def test_no_camera_is_named_and_found_later(module):
    module.plugged_in = False
    camera = camera_on(module)
    assert not pi_camera_present(lambda: module)
    with pytest.raises(CameraLost, match=r"No camera was found.*ribbon"):
        camera.read()
    module.plugged_in = True
    assert camera.read().picture.any()


def test_a_webcam_is_not_taken_for_the_pi_camera(module):
    module.global_camera_info = lambda: [{"Id": "/base/scb/pcie@7d500000/pci@0,0/usb@0,0-1.3"}]
    assert not pi_camera_present(lambda: module)


def test_a_camera_in_use_is_named_and_freed_by_closing(module):
    first, second = camera_on(module), camera_on(module)
    first.read()
    with pytest.raises(CameraLost, match="in use"):
        second.read()
    first.close()
    first.close()
    assert second.read().picture.any()


def test_a_camera_that_fails_to_start_is_not_said_to_be_in_use(module):
    module.failure = "Cannot allocate memory"
    with pytest.raises(CameraLost, match=r"would not start \(Cannot allocate memory\)"):
        camera_on(module).read()


def test_a_dim_tray_at_60_hz_gets_an_exposure_that_the_sensor_can_give(module):
    module.light = 0.2
    camera_on(module, mains_hz=60).read()
    assert module.holder.capture_metadata()["ExposureTime"] == pytest.approx(3 * 8333, abs=14)


def test_the_image_processor_is_ready_once_picamera2_could_reach_its_node(tmp_path):
    add_node(tmp_path, 0, "rp1-cfe-csi2_ch0", usable=False)
    assert not image_processor_ready(tmp_path)
    add_node(tmp_path, 20, "pispbe-input")
    assert not image_processor_ready(tmp_path)
    add_node(tmp_path, 0, "rp1-cfe-csi2_ch0")
    assert image_processor_ready(tmp_path)


def test_picamera2_is_not_imported_before_the_image_processor_is_ready(module, monkeypatch):
    monkeypatch.setitem(sys.modules, "picamera2", SimpleNamespace(Picamera2=module))
    monkeypatch.setattr("appliance.devices.cameras.pi_camera.pi_model", lambda: "Raspberry Pi 5")
    ready = "appliance.devices.cameras.pi_camera.image_processor_ready"
    monkeypatch.setattr(ready, lambda: False)
    with pytest.raises(CameraLost, match="has not started"):
        installed_library()
    monkeypatch.setattr(ready, lambda: True)
    assert installed_library() is module


def test_a_stall_is_reported_and_mends_itself(module):
    camera = camera_on(module)
    camera.read()
    module.stalled = True
    with pytest.raises(CameraLost, match="has stopped"):
        camera.read()
    module.stalled = False
    assert camera.read().picture.any()


@pytest.mark.parametrize("worked_before", [True, False])
def test_a_driver_that_hangs_restarts_the_service_only_if_that_may_help(module, worked_before):
    restarts = []
    camera = LiveCamera(
        PiDriver(50, None, lambda: module), Timeouts(release=0), lambda: restarts.append("now")
    )
    if worked_before:
        camera.read()
    module.stalled = module.hangs_on_stop = True
    with pytest.raises(CameraLost, match="has stopped"):
        camera.read()
    with pytest.raises(CameraLost, match=r"stuck.*Switch the tray off"):
        camera.read()
    assert bool(restarts) is worked_before
