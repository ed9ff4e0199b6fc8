"""A corrected roll leaves a recording, and `zerotray replay` finds that roll in it."""

import json

import pytest

from appliance.cli import main
from appliance.games.roles import TRAY
from appliance.table.inputs import Correct
from tests.support.pi import Pi, soon


@pytest.mark.parametrize("switched_on", [True, False])
def test_a_correction_is_recorded_unless_the_black_box_is_off(tmp_path, capsys, switched_on):
    pi = Pi(tmp_path)
    with pi.running():
        pi.store.change_settings({"storage.black_box": switched_on})
        soon(lambda: pi.app.camera.tray)
        pi.faces = (2, 5)
        soon(pi.rolls)
        pi.app.table.send(Correct(die=pi.view().marks[0].id, value=6), TRAY).result(60)

    videos = list(pi.data.black_box.glob("*-corrected.mp4"))
    assert len(videos) == switched_on
    for video in videos:
        assert (
            main(["replay", str(video), "--empty", str(video.with_suffix(".jpg")), "--json"]) == 0
        )
        assert json.loads(capsys.readouterr().out)["base"] == [2, 5]
