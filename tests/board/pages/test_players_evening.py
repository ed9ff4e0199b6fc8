"""A GM and three players make characters at once and play a round, with no tap on the kiosk.

Each has a browser window of their own. The throws are a video, which the real reader follows.
"""

import re

import pytest

from appliance.board.server import Board
from appliance.devices.cameras.video import VideoFile
from appliance.runtime.replay import sightings_in
from tests.board.browser import Browser, hold_long_timers
from tests.board.phone import until
from tests.support.camera import stage
from tests.support.recording import FPS, SIZE, write_video
from vision.lessons import Lessons
from vision.synthetic.film import Film

INITIATIVE = {"Ada": [6, 6], "Bo": [6, 3], "Cy": [2, 4]}
ATTACKS = {"Ada": [2, 3, 4, 5], "Bo": [6, 2, 3, 4], "Cy": [1, 3, 3, 5]}
PISTOL = "FEN 401 Shiver Pistol"


class Tab(Browser):
    """A window keeps its own token, as another phone would."""

    def __init__(self, driver, run_jobs, link):
        super().__init__(driver, run_jobs)
        driver.switch_to.new_window("window")
        hold_long_timers(driver)
        self._handle = driver.current_window_handle
        self.open(link)
        self.sees("Live")

    def held(self):
        self.driver.switch_to.window(self._handle)
        return self


@pytest.fixture
def board(tray):
    database = tray.harness.store.folder.board
    with Board(
        tray.client, database, host="127.0.0.1", port=0, announce=tray.client.notify
    ) as board:
        until(lambda: board.codes().gm)
        yield board


@pytest.fixture
def tabs(chromium, tray, board):
    first, codes = chromium.current_window_handle, board.codes()
    links = {"GM": codes.gm} | dict.fromkeys(INITIATIVE, codes.players)
    tabs = {name: Tab(chromium, tray.harness.run_jobs, link) for name, link in links.items()}
    yield tabs
    errors = [error for tab in tabs.values() for error in tab.held().script_errors()]
    for tab in tabs.values():
        tab.held().driver.close()
    chromium.switch_to.window(first)
    assert errors == []


@pytest.fixture
def play_a_throw(tray, tmp_path):
    """Each call plays the video on, until the table has one more roll."""
    film = Film(stage(SIZE), FPS)
    film.wait(0.4)
    for faces in (*INITIATIVE.values(), *ATTACKS.values()):
        film.sweep()
        film.throw(base=faces)
        film.wait(0.4)
    video = VideoFile(
        write_video(tmp_path / "round.avi", (f.picture for f in film.frames())), False
    )
    sightings = sightings_in(iter(video.read, None), tray.client.stress, Lessons())

    def play():
        rolls = len(tray.log())
        while len(tray.log()) == rolls:
            tray.see(next(sightings))

    yield play
    video.close()


def test_three_players_make_characters_and_play_a_round(tray, board, tabs, play_a_throw):
    gm, kiosk = tabs["GM"], tray.screen
    players = {name: tabs[name] for name in INITIATIVE}
    for taps in (("Make a character", "Create one", "Human"), ("Training",)):
        for phone in players.values():
            phone.held().tap(*taps)
    for phone in players.values():
        phone.held().submit("Done")
        phone.tap("Name and enlist")
    for name, phone in players.items():
        phone.held().fill("Name", name)
        phone.tap("Enlist")
        phone.sees(name, "Human · Soldier", "Your rolls and moves")
    assert "Cy is now played from a phone" in kiosk.text()

    gm.held().tap("tools", "Threat Board", "Add NPCs")
    gm.submit("Add")
    gm.tap("tools", "Start a fight", "table")
    enemy = gm.wait(lambda: next((p.name for p in tray.view().spotlight.order if p.enemy), None))
    players["Cy"].held().sees("After Ada, Bo Initiative")
    for phone in reversed(players.values()):
        phone.held().tap("Attack", PISTOL, enemy)
        phone.sees("Your rolls and moves")
    for phone in players.values():
        phone.held().sees("Your throw Initiative", "Pick up 2 base dice")
        play_a_throw()

    for name in fighters(tray):
        while tray.view().expected.who == enemy:
            gm.held().tap("Type dice", *"2" * tray.view().expected.dice[0].count)
            gm.submit("Done")
        players[name].held().sees(f"Your throw {PISTOL} → {enemy}", "Pick up 4 base dice")
        play_a_throw()

    thrown = [(line["who"], line["base"]) for line in tray.log() if line["origin"] == "camera"]
    assert thrown == [
        (name, sorted(faces)) for name, faces in (*INITIATIVE.items(), *ATTACKS.items())
    ]
    assert all(line["sure"] for line in tray.log())
    assert re.search("Hurt|Down", str(tray.view().spotlight.order))
    assert kiosk.taps == 0

    players["Cy"].held().open(board.codes().players)
    players["Cy"].sees("Cy", "Your rolls and moves")
    gm.held().tap("tools", "Links and Discord")
    gm.tap("Undo claim", within="Cy")
    players["Cy"].held().sees("Who do you play?", "Bo On another phone Cy Make")


def fighters(tray):
    return [each.name for each in tray.view().spotlight.order if not each.enemy]
