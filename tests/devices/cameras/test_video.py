import itertools

import cv2
import numpy as np
import pytest

from appliance.devices.cameras.video import BadVideo, VideoFile
from tests.support.clock import FakeClock


def record(path, frames=20, fps=10, codec="MJPG"):
    video = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*codec), fps, (64, 48))
    for number in range(frames):
        video.write(np.full((48, 64, 3), 10 * number, np.uint8))
    video.release()
    return path


def test_frames_carry_the_time_of_the_video_and_then_end(tmp_path):
    video = VideoFile(record(tmp_path / "dés: 1.avi"), live=False)

    frames = [frame for frame in iter(video.read, None) if not frame.after_end]

    assert [frame.at for frame in frames] == pytest.approx([n / 10 for n in range(20)])
    assert (video.name, video.seconds, video.warning) == ("dés: 1.avi", pytest.approx(2), None)


def test_a_live_one_keeps_real_time_and_holds_its_last_frame(tmp_path):
    clock = FakeClock()
    video = VideoFile(record(tmp_path / "a.avi"), live=True, clock=clock, sleep=clock.sleep)
    began = clock()

    *_, last = itertools.islice(iter(video.read, None), 51)

    assert last.at == pytest.approx(5) == clock() - began
    assert last.picture.mean() == pytest.approx(190, abs=4)


def test_a_cut_off_video_gives_what_it_has_and_a_warning_of_our_own(tmp_path, capfd):
    path = record(tmp_path / "cut.avi", frames=25)
    whole = path.read_bytes()
    path.write_bytes(whole[: (whole.index(b"movi") + len(whole)) // 2])
    video = VideoFile(path, live=False)

    assert 5 < sum(not frame.after_end for frame in iter(video.read, None)) < 20
    assert "cut.avi: cut off after 1." in video.warning
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("missing.mp4", None, "no such file"),
        ("empty.mp4", b"", "empty"),
        ("noise.mp4", bytes(range(256)) * 40, "not a video"),
        ("notes.txt", b"Session notes.\n" * 2000, "not a video"),
        ("photo.jpg", cv2.imencode(".jpg", np.zeros((48, 64), np.uint8))[1].tobytes(), "picture"),
        ("photo.png", cv2.imencode(".png", np.zeros((48, 64), np.uint8))[1].tobytes(), "picture"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_video_is_refused_by_name(tmp_path, capfd, name, content, cause):
    if content is not None:
        (tmp_path / name).write_bytes(content)
    with pytest.raises(BadVideo, match=f"{name}: .*{cause}"):
        VideoFile(tmp_path / name, live=False)
    assert capfd.readouterr().err == ""


def test_an_mp4_that_lost_its_index_is_refused_as_cut_off(tmp_path):
    path = record(tmp_path / "cut.mp4", codec="mp4v")
    path.write_bytes(path.read_bytes().partition(b"moov")[0][:-50])
    with pytest.raises(BadVideo, match="cut off"):
        VideoFile(path, live=False)
