import json
import shutil
import signal
import subprocess
import sys
import time

import cv2
import pytest

from appliance.cli import main
from tests.support.camera import stage
from tests.support.recording import FPS, ROLLS, SIZE, record, write_video
from tests.support.systems import needs_posix
from vision.synthetic.film import Film


@pytest.fixture(scope="module")
def video(tmp_path_factory):
    return record(tmp_path_factory.mktemp("film") / "un café.avi")


def rolls_in(output):
    lines = [json.loads(line) for line in output.splitlines()]
    return [(line["pushed"], line["base"], line["stress"]) for line in lines]


def test_replay_lists_each_roll_once_and_stores_nothing(video, tmp_path, capsys):
    assert main(["replay", str(video), "--json", "--data", str(tmp_path / "data")]) == 0
    printed = capsys.readouterr()
    assert (rolls_in(printed.out), printed.err) == (ROLLS, "")
    assert '"sure": false' not in printed.out
    assert not (tmp_path / "data").exists()


def test_replay_as_plain_dice_makes_each_throw_a_roll_of_base_dice(video, capsys):
    assert main(["replay", str(video), "--game", "plain-dice", "--json"]) == 0
    lines = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    _, base, stress = ROLLS[0]
    assert sorted(die["value"] for die in lines[0]["dice"]) == sorted(base + stress)
    assert {(die["sides"], die["kind"]) for line in lines for die in line["dice"]} == {(6, "base")}
    assert not any(line["pushed"] for line in lines)


def test_a_cut_off_video_gives_the_rolls_before_the_cut_and_a_warning(video, tmp_path, capfd):
    whole, cut = video.read_bytes(), tmp_path / "cut.avi"
    cut.write_bytes(whole[: len(whole) * 2 // 5])
    assert main(["replay", str(cut), "--json"]) == 0
    printed = capfd.readouterr()
    assert rolls_in(printed.out) == ROLLS[:1]
    assert "cut off" in printed.err
    assert len(printed.err.splitlines()) == 1


@pytest.mark.parametrize("frames_at_rest", [0, 1, 3])
def test_a_video_that_ends_as_the_dice_rest_gives_that_roll_or_a_warning(
    tmp_path, capsys, frames_at_rest
):
    film = Film(stage(SIZE), FPS)
    film.wait(0.4)
    film.throw(base=[6, 2], stress=[4])
    film.wait(1)
    pictures = [frame.picture for frame in film.frames()]
    moving = [n for n, each in enumerate(pictures) if cv2.absdiff(each, pictures[-1]).max() > 60]
    path = write_video(tmp_path / "short.avi", pictures[: moving[-1] + 2 + frames_at_rest])
    assert main(["replay", str(path), "--json"]) == 0
    printed = capsys.readouterr()
    assert rolls_in(printed.out) == ROLLS[:1]
    assert ('"sure": false' in printed.out) == ("check that roll" in printed.err)
    assert frames_at_rest == 0 or printed.err == ""


@pytest.fixture
def _x_server(monkeypatch):
    """A real one where Xvfb is installed. Elsewhere SDL's dummy screen stands in."""
    monkeypatch.delenv("PYGAME_HIDE_SUPPORT_PROMPT", raising=False)
    if shutil.which("Xvfb") is None:
        yield
        return
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "800x480x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        monkeypatch.setenv("DISPLAY", f":{server.stdout.readline().strip()}")
        monkeypatch.setenv("SDL_VIDEODRIVER", "x11")
        yield
        server.terminate()


@needs_posix
@pytest.mark.usefixtures("_x_server")
def test_the_kiosk_follows_a_video_with_no_tap_and_stops_cleanly(video, tmp_path, capsys):
    data = ["--data", str(tmp_path)]
    zerotray = [sys.executable, "-c", "from appliance.cli import main; raise SystemExit(main())"]
    options = ["--source", str(video), "--size", "800x480", "--host", "127.0.0.1", "--port", "0"]
    with subprocess.Popen([*zerotray, *options, *data], stdout=subprocess.PIPE) as kiosk:
        try:
            deadline, logged = time.monotonic() + 120, []
            while len(logged) < len(ROLLS) and kiosk.poll() is None and time.monotonic() < deadline:
                time.sleep(0.5)
                main(["log", "--json", *data])
                logged = rolls_in(capsys.readouterr().out)
        finally:
            kiosk.send_signal(signal.SIGTERM)
        assert (logged, kiosk.wait(30), kiosk.stdout.read()) == (ROLLS, 0, b"")
