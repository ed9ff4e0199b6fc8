"""From drawn frames of numeral dice, through the real reader, to the screen, with no tap."""

import pytest

from tests.support.camera import Camera, read, stage
from vision.synthetic.film.shots import Wanted


@pytest.fixture
def throw(tray):
    camera = Camera(read=read, stage=stage((1024, 768)))

    def look():
        for sighting in camera.look(0.6):
            tray.see(sighting)

    def throw(*faces):
        camera.film.throw(others=[Wanted(*face) for face in faces])
        look()

    look()
    return throw


def test_a_global_operator_shot_from_the_d20_to_the_zone(tray, throw):
    tray.tap("Menu", "Game", "Global Operator", "Characters", "Add ready-made", "Tray")
    tray.tap("Contractor", "Shoot", "Real dice", "Roll")
    taps = tray.screen.taps
    throw((20, 15))
    throw((12, 4))
    assert "to the thorax" in tray.screen_text()
    throw((100, 10), (10, 9))
    assert (tray.view().spotlight.figure, tray.view().spotlight.caption) == ("19", "spall")
    (line,) = tray.log()
    assert [(die["sides"], die["value"]) for die in line["dice"]] == [(20, 15)]
    assert (line["sure"], tray.screen.taps) == (True, taps)
