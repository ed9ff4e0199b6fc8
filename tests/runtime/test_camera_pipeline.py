import threading
from concurrent.futures import ThreadPoolExecutor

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


@pytest.fixture
def reader():
    with ThreadPoolExecutor(1) as thread:
        yield thread


def camera_on(source, reader, seen, faults):
    return CameraPipeline(
        source,
        Notebook(read=None),
        reader,
        on_read=lambda job: None,
        on_sighting=seen.append,
        on_fault=faults.append,
        on_calibration=lambda tray: None,
    )


def test_a_reader_that_is_far_behind_still_reads_every_throw_in_order(reader):
    film, stopped = Film(stage((640, 480)), 10), []
    for faces in ([6, 2], [3]):
        film.wait(0.35)
        film.throw(base=faces)
        stopped.append(film.now)
        film.wait(0.35)
        film.sweep()
    seen, free = [], threading.Event()
    reader.submit(free.wait, 60)
    camera = camera_on(Reel(film.frames()), reader, seen, [])
    camera.watch(threading.Event(), heartbeat=lambda: None)
    assert seen == []
    free.set()
    reader.shutdown()
    assert seen == sorted(seen)
    assert all(any(abs(since - at) < 0.15 for since in seen) for at in stopped)


def test_a_lost_camera_is_reported_once_and_retried_while_the_heart_beats(reader, monkeypatch):
    monkeypatch.setattr(camera_module, "RETRY_SECONDS", 0)
    film = Film(stage((640, 480)), 10)
    film.wait(0.1)
    source = Reel([CameraLost("Unplugged."), CameraLost("Unplugged."), *film.frames()])
    faults, beats = [], []
    camera_on(source, reader, [], faults).watch(threading.Event(), lambda: beats.append(1))
    assert faults == [["Unplugged. Meanwhile, type the faces in."], []]
    assert len(beats) >= 3
    assert source.closed


def test_with_no_picture_the_empty_tray_cannot_be_kept(reader):
    camera = camera_on(Reel([]), reader, [], [])
    kept = camera.keep_empty()
    assert isinstance(kept.exception(), Refusal)
