import threading

import pytest

from appliance.devices.cameras.source import CameraLost
from appliance.games.game import Refusal
from appliance.runtime import camera_pipeline as camera_module
from appliance.runtime.camera_pipeline import CameraPipeline
from tests.support.camera import stage
from vision.synthetic.film import Film
from vision.tracking.tracker import Tracker


class Reel:
    """A source that gives frames, or raises errors, from a list."""

    name = "Reel"
    closed = False

    def __init__(self, items):
        self._items = iter(items)

    def read(self):
        item = next(self._items, None)
        if isinstance(item, Exception):
            raise item
        return item

    def close(self):
        self.closed = True


class Notebook(Tracker):
    """A tracker that only notes which rests it was given."""

    def track(self, still):
        return still.since


def camera_on(source, seen, faults):
    return CameraPipeline(
        source,
        Notebook(read=None),
        on_sighting=seen.append,
        on_fault=faults.append,
        on_calibration=lambda tray: None,
    )


def catch_up(camera):
    stopped = threading.Event()
    stopped.set()
    camera.read(stopped, on_error=lambda: pytest.fail("the reader failed"))


def test_a_reader_that_is_far_behind_still_reads_every_throw_in_order():
    film, stopped = Film(stage((640, 480)), 10), []
    for faces in ([6, 2], [3]):
        film.wait(0.35)
        film.throw(base=faces)
        stopped.append(film.now)
        film.wait(0.35)
        film.sweep()
    seen = []
    camera = camera_on(Reel(film.frames()), seen, [])
    camera.watch(threading.Event(), heartbeat=lambda: None)
    assert seen == []
    catch_up(camera)
    assert seen == sorted(seen)
    assert all(any(abs(since - at) < 0.15 for since in seen) for at in stopped)


def test_a_lost_camera_is_reported_once_and_retried_while_the_heart_beats(monkeypatch):
    monkeypatch.setattr(camera_module, "RETRY_SECONDS", 0)
    film = Film(stage((640, 480)), 10)
    film.wait(0.1)
    source = Reel([CameraLost("Unplugged."), CameraLost("Unplugged."), *film.frames()])
    faults, beats = [], []
    camera_on(source, [], faults).watch(threading.Event(), lambda: beats.append(1))
    assert faults == [["Unplugged. Meanwhile, type the faces in."], []]
    assert len(beats) >= 3
    assert source.closed


def test_with_no_picture_the_empty_tray_cannot_be_kept():
    camera = camera_on(Reel([]), [], [])
    kept = camera.keep_empty()
    catch_up(camera)
    assert isinstance(kept.exception(), Refusal)
