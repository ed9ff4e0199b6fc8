"""From drawn frames, through the real reader: the tray learns a group's dice, and its own floor."""

from tests.support.camera import Camera, reader
from tests.support.lines import pools
from tests.support.pi import Pi, soon, tray_picture
from vision.calibration import Calibration
from vision.colours.shades import NAMED
from vision.synthetic.film import Stage


def thrower(tray, **dice):
    """Sweeps the tray, and throws such dice as `Stage` is told of."""

    def read(picture, floor):
        lessons = tray.harness.store.lessons
        return reader().read(picture, stress=tray.client.stress, lessons=lessons, tray=floor)

    camera = Camera(read=read, stage=Stage((800, 600), **dice))
    camera.look(2.6)

    def throw(base, stress):
        camera.film.whisk(*camera.film.lying)
        camera.film.wait(0.3)
        camera.film.throw(base, stress)
        for sighting in camera.look(0.6):
            tray.see(sighting)

    return throw


def test_which_is_stress_is_asked_once_and_then_the_set_picks_its_owner(tray):
    throw = thrower(tray, stress=NAMED["red"])
    throw([6, 2, 3], [1, 4])
    assert "Which are the Stress dice?" in tray.screen_text()
    tray.tap("Red")
    throw([], [5, 5])
    assert pools(tray) == [(False, [2, 3, 6], [1, 4]), (False, [], [5, 5])]
    assert all(line["sure"] for line in tray.log())

    tray.act("ready-made", name="Rook")
    (rook,), (dice,) = tray.client.characters(), tray.harness.store.lessons.sets
    tray.act("tray/dice/edit", set=dice.name, owner=rook.id)
    throw([2, 4, 4], [])
    assert [line["who"] for line in tray.log()] == ["", "", "Rook"]


def test_an_emblem_is_asked_about_once_and_then_read_on_any_die(tray):
    throw = thrower(tray, emblems=((6, 0),))
    throw([6, 2, 3], [4])
    assert "its face is unknown" in tray.screen_text().lower()
    tray.tap("6", "Always")

    throw([6, 6, 5], [6, 2])
    assert "3 successes" in tray.screen_text()
    assert pools(tray) == [(False, [2, 3, 6], [4]), (False, [5, 6, 6], [2, 6])]
    assert all(line["sure"] for line in tray.log())


def test_the_calibration_is_found_kept_over_a_restart_and_renewed_for_a_moved_camera(tmp_path):
    pi = Pi(tmp_path)
    with pi.running():
        found = soon(lambda: pi.store.calibration)
    assert Calibration.from_bytes(found).outline.min() > 10

    pi.faces = (3,)
    with pi.running():
        assert pi.app.camera.tray.fits(Calibration.from_bytes(found).empty)

    pi.camera.scene = lambda: tray_picture(field=380)
    with pi.running():
        soon(lambda: pi.store.calibration != found)
        assert Calibration.from_bytes(pi.store.calibration).fits(pi.app.camera.latest())
        assert pi.rolls() == []
