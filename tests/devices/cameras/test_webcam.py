import sys
import threading
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from appliance.devices.cameras import find_webcams, live_camera
from appliance.devices.cameras.find_webcams import Webcam, linux_webcams
from appliance.devices.cameras.live_camera import Timeouts
from appliance.devices.cameras.source import CameraLost
from appliance.runtime.sources import open_webcam
from tests.support.fake_webcam import Computer, Device, add_node


@pytest.mark.parametrize(
    ("backend", "held", "automatic"),
    [
        ("V4L2", [0, 0, 1], [1, 1, 3]),
        ("DSHOW", [0, 0, 0], [1, 1, 1]),
        ("AVFOUNDATION", [None] * 3, [None] * 3),
    ],
)
def test_it_is_locked_while_in_use_and_handed_back_automatic(backend, held, automatic):
    device = Device(backend=backend)
    webcam = Computer(device).camera()
    assert webcam.read().picture.mean() == 120
    assert (device.switches, device.compressed, len(device.threads)) == (held, True, 1)
    webcam.close()
    assert (device.switches, device.is_open) == (automatic, False)


@pytest.mark.parametrize(("backend", "exposure"), [("V4L2", 80), ("DSHOW", -7)])
def test_burnt_dice_lower_the_exposure_in_the_backends_own_unit(backend, exposure, monkeypatch):
    monkeypatch.setattr(live_camera, "BURNT_SECONDS", -1)
    device = Device(backend=backend)
    device.picture[14:18, 28:32] = 255
    webcam = Computer(device).camera()
    webcam.read()
    webcam.read()
    assert device.controls[cv2.CAP_PROP_EXPOSURE] == exposure


@pytest.mark.parametrize("fps", [30, 5, 1])
def test_a_slow_webcam_whose_settings_all_jump_starts_in_time_and_stays_automatic(fps):
    device = Device(fps=fps)
    device.jumps_when_held = True
    computer = Computer(device)
    assert computer.camera().read().picture.mean() == 120
    assert device.switches == [1, 1, 3]
    assert computer.seconds < Timeouts().locking


@pytest.mark.parametrize("padding", [0, 64])
def test_a_frame_that_comes_as_one_row_of_bytes_is_given_its_shape(padding):
    device = Device(has_mjpg=False, padding=padding)
    device.picture = np.random.default_rng(0).integers(0, 200, (36, 64, 3), np.uint8)
    assert np.array_equal(Computer(device).camera().read().picture, device.picture)


@pytest.mark.parametrize("wanted", [1, "c920"])
def test_it_is_found_again_under_another_number_and_no_other_camera_is_opened(wanted):
    computer = Computer(Device("Lid"), Device("C920"))
    webcam = computer.camera(wanted)
    webcam.read()
    pulled = computer.sockets.pop(1)
    with pytest.raises(CameraLost, match="has stopped"):
        webcam.read()
    computer.sockets[1] = Device("Document camera")
    with pytest.raises(CameraLost, match="was not found"):
        webcam.read()
    computer.sockets[4] = pulled
    assert webcam.read().picture.any()
    assert computer.opened == ["C920", "C920"]


def test_a_webcam_that_another_program_has_is_named():
    computer = Computer(Device("C920"))
    computer.camera().read()
    with pytest.raises(CameraLost, match="C920 cannot be opened"):
        computer.camera("C920").read()


def test_a_read_that_never_returns_is_given_up():
    device = Device()
    webcam = Computer(device).camera(timeouts=Timeouts(frame=1))
    webcam.read()
    device.flowing.clear()
    with pytest.raises(CameraLost, match="has stopped"):
        webcam.read()
    device.flowing.set()
    assert webcam.read().picture.any()


def test_a_webcam_that_is_not_there_is_named(monkeypatch):
    monkeypatch.setattr(find_webcams, "_permission", lambda: 3)
    with pytest.raises(CameraLost, match="Webcam 87"):
        open_webcam(87).read()


def test_linux_lists_only_webcams_and_tells_twins_apart(tmp_path):
    add_node(tmp_path, 0, "rp1-cfe-csi2_ch0")
    add_node(tmp_path, 8, "USB Camera: USB Camera")
    add_node(tmp_path, 9, "USB Camera: USB Camera", index=1)
    add_node(tmp_path, 10, "USB Camera: USB Camera")
    add_node(tmp_path, 12, "Integrated Camera: Integrated C")
    add_node(tmp_path, 14, "Integrated Camera: Integrated I")
    add_node(tmp_path, 20, "pispbe-input")
    assert linux_webcams(tmp_path) == [
        Webcam(8, "USB Camera"),
        Webcam(10, "USB Camera (2)"),
        Webcam(12, "Integrated Camera"),
        Webcam(14, "Integrated Camera: Integrated I"),
    ]


def test_macos_is_asked_on_the_main_thread_and_nothing_is_opened_until_it_agrees(monkeypatch):
    asked = []
    device = SimpleNamespace(
        authorizationStatusForMediaType_=lambda _: 0,
        requestAccessForMediaType_completionHandler_=lambda *_: asked.append(
            threading.current_thread()
        ),
    )
    framework = SimpleNamespace(AVCaptureDevice=device, AVMediaTypeVideo="vide")
    lister = SimpleNamespace(enumerate_cameras=lambda _: [SimpleNamespace(index=0, name="Lid")])
    monkeypatch.setitem(sys.modules, "AVFoundation", framework)
    monkeypatch.setitem(sys.modules, "cv2_enumerate_cameras", lister)
    monkeypatch.setattr(find_webcams, "sys", SimpleNamespace(platform="darwin"))
    with pytest.raises(CameraLost, match="macOS has not allowed"):
        open_webcam("Lid").read()
    assert asked == [threading.current_thread()]
