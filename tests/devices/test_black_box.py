from contextlib import closing

import cv2
import numpy as np
import pytest

from appliance.devices import black_box
from appliance.devices.black_box import BlackBox
from appliance.devices.cameras.video import VideoFile
from appliance.runtime.replay import rolls_in, sightings_in
from tests.support.bystander import shows_bystander, with_bystander
from tests.support.camera import stage
from vision.colours.shades import NAMED
from vision.lessons import Lessons
from vision.reader import Reader
from vision.synthetic.film import Film, Lens
from vision.tracking.frames import Frame
from vision.tracking.tracker import Tracker
from vision.tracking.watcher import Watcher


def record(box, frames, tracker=None):
    """Returns the time of the last still."""
    watcher, stills = Watcher(), []
    for frame in frames:
        still = watcher.watch(frame, tracker and tracker.tray)
        box.record(frame, still, watcher.moving)
        if still and tracker:
            tracker.track(still)
            box.note_dice(still, tracker.dice)
        stills += [still.at] if still else []
    return stills[-1]


def frames_of(path):
    return [frame.picture for frame in iter(VideoFile(path, live=False).read, None)]


def a_moment_of_grey():
    return (Frame(number / 10, np.full((48, 64, 3), 90, np.uint8)) for number in range(4))


@pytest.mark.parametrize("calibrated", [True, False])
def test_replay_reproduces_a_roll_and_its_push_and_shows_nothing_beside_the_tray(
    tmp_path, calibrated
):
    film = Film(stage((640, 480)), fps=20, lens=Lens(noise=2))
    film.wait(0.4)
    _, *others = film.throw([6, 2, 3], [4])
    film.wait(2.2)
    film.lift(*others)
    film.wait(0.3)
    film.throw([1, 5], [2, 6])
    film.wait(0.2)
    reader = Reader()
    tracker = Tracker(lambda picture, tray: reader.read(picture, stress=NAMED["yellow"], tray=tray))
    frames = [Frame(frame.at, with_bystander(frame.picture)) for frame in film.frames()]
    tracker.keep_empty(frames[0].picture)
    with closing(BlackBox(tmp_path)) as box:
        at = record(box, frames, tracker)
        box.keep(at, "corrected", tracker.tray if calibrated else None)

    kept = frames_of(tmp_path / "000001-corrected.mp4")
    kept += [cv2.imread(str(path)) for path in tmp_path.glob("*.jpg")]
    assert (tmp_path / "000001-corrected.jpg").exists() == calibrated
    assert shows_bystander(with_bystander(kept[0]))
    assert not any(map(shows_bystander, kept))

    video = VideoFile(tmp_path / "000001-corrected.mp4", live=False)
    seen = sightings_in(iter(video.read, None), NAMED["yellow"], Lessons())
    lines = [roll.line() for roll in rolls_in(seen, NAMED["yellow"], Lessons())]

    assert [(line["pushed"], line["base"], line["stress"]) for line in lines] == [
        (False, [2, 3, 6], [4]),
        (True, [1, 5, 6], [2, 6]),
    ]


@pytest.mark.parametrize(("limit", "value"), [("MOST_RECORDINGS", 2), ("MOST_BYTES", 3000)])
def test_the_oldest_recordings_make_room(tmp_path, monkeypatch, limit, value):
    monkeypatch.setattr(black_box, limit, value)
    (tmp_path / "mine.mp4").write_bytes(b"not the black box's")
    with closing(BlackBox(tmp_path)) as box:
        at = record(box, a_moment_of_grey())
        for _ in range(6):
            box.keep(at, "doubted")

    names = {file.name for file in tmp_path.iterdir()}
    assert {"mine.mp4", "000006-doubted.mp4"} <= names
    assert not any(name.startswith(("000001", "000002", "000003")) for name in names)


def test_what_has_been_forgotten_is_not_saved(tmp_path, monkeypatch):
    monkeypatch.setattr(black_box, "MOST_BUFFER_BYTES", 1000)
    with closing(BlackBox(tmp_path)) as box:
        record(box, a_moment_of_grey())
        box.keep(-1.0, "corrected")
    assert list(tmp_path.iterdir()) == []


def test_a_folder_that_cannot_be_written_costs_only_the_recording(tmp_path, caplog):
    (tmp_path / "file").touch()
    with closing(BlackBox(tmp_path / "file" / "box")) as box:
        box.keep(record(box, a_moment_of_grey()), "doubted")
    assert "could not save" in caplog.text
