"""From drawn frames of dice with emblems, through the real reader, to the screen, with no tap."""

import pytest

from appliance.games.views import Light
from tests.support.camera import Camera, reader
from vision.colours.shades import NAMED
from vision.dice import Kind
from vision.faces.emblems import with_emblems
from vision.synthetic.film import Film, Stage
from vision.synthetic.film.shots import Shot, Wanted

SIZE = (800, 600)
SIX = (6, 0)
ALIEN = {Kind.BASE: (NAMED["black"], (SIX,)), Kind.STRESS: (NAMED["yellow"], (SIX, (1, 2)))}
MUTANT = {
    Kind.BASE: (NAMED["yellow"], (SIX, (1, 2))),
    Kind.SKILL: (NAMED["green"], (SIX,)),
    Kind.GEAR: (NAMED["black"], (SIX, (1, 3))),
}


def d6(kind, *faces):
    return [Wanted(6, face, kind) for face in faces]


@pytest.fixture
def filmed(tray):
    def start(game, kinds):
        """Teach the dice as the set-up does, and return the film and a way to look at it."""
        tray.play(game)
        stage, store = Stage(SIZE, kinds=kinds), tray.harness.store

        def seen(kind, faces):
            lying = tuple(Film(stage).scatter(others=d6(kind, *faces)))
            return reader().read(stage.draw(Shot(lying=lying))).dice

        colours = {kind: seen(kind, [2, 3, 4, 5] * 2) for kind in kinds}
        lessons = store.lessons.with_kinds("Ours", colours)
        for kind, (_, emblems) in kinds.items():
            for face, _ in emblems:
                lessons = with_emblems(lessons, seen(kind, [face] * 2), face)
        store.change_lessons(lambda _: lessons)

        def read(picture, calibration):
            stress = tray.client.stress
            return reader().read(picture, stress=stress, lessons=lessons, tray=calibration)

        camera = Camera(read=read, stage=stage)

        def look():
            for sighting in camera.look(0.6):
                tray.see(sighting)

        look()
        return camera.film, look

    return start


def test_an_alien_push_into_panic(tray, filmed):
    film, look = filmed("alien", ALIEN)
    _, *loose = film.throw(base=[6, 1, 3], stress=[2, 4])
    look()
    assert "1 success" in tray.screen_text()
    assert "pick up 2 base and 2 Stress, add 1 Stress die" in tray.screen_text()
    assert not tray.led.state

    film.lift(*loose)
    look()
    film.throw(base=[5, 2], stress=[6, 1, 3])
    look()
    assert "2 successes" in tray.screen_text()
    assert "+1 Stress" in tray.screen_text()
    assert "Panic check: throw one die" in tray.screen_text()
    assert tray.led.state

    film.throw(base=[6])
    look()
    assert "6 + Stress 3 = 9" in tray.screen_text()
    assert "drop item" in tray.screen_text().lower()
    assert tray.view().light is Light.BAD
    roll, push = tray.log()
    assert (roll["base"], roll["stress"], roll["sure"]) == ([1, 3, 6], [2, 4], True)
    assert (push["base"], push["stress"], push["sure"]) == ([2, 5, 6], [1, 3, 6], True)
    assert (push["pushed"], push["panic"], tray.screen.taps) == (True, {"total": 9}, 0)


def test_a_mutant_push_in_three_colours(tray, filmed):
    film, look = filmed("mutant-year-zero", MUTANT)
    dice = film.throw(base=[1, 3, 6], others=d6(Kind.SKILL, 1, 4) + d6(Kind.GEAR, 1, 2))
    look()
    assert "pick up 1 base, 2 skill and 1 gear" in tray.screen_text()
    assert "damage to" not in tray.screen_text()

    film.lift(dice[1], dice[3], dice[4], dice[6])
    look()
    film.throw(base=[1], others=d6(Kind.SKILL, 6, 2) + d6(Kind.GEAR, 6))
    look()
    assert "3 successes" in tray.screen_text()
    assert "2 damage to the attribute, 1 to the gear" in tray.screen_text()
    roll, push = tray.log()
    assert (push["base"], push["skill"], push["gear"]) == ([1, 1, 6], [2, 6], [1, 6])
    assert push["costs"] == {"attribute_damage": 2, "mutation_points": 2, "gear_damage": 1}
    assert (roll["sure"], push["sure"], push["pushed"], tray.screen.taps) == (True, True, True, 0)
