"""The module, as its zip holds it, in Chromium: from another origin, against a real tray."""

import json
import shutil
import subprocess
import sys
import threading
import zipfile
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from appliance.table.inputs import Act, RollDigitally
from appliance.table.requests.screen import CANCEL
from tests.board.browser import Browser, start_chromium
from tests.board.phone import until
from tests.support.felt import d
from tests.support.requests import ServedTray

HERE = Path(__file__).parent
EVERY_DIE = {f"d{sides}": "zerotray" for sides in (4, 6, 8, 10, 12, 20, 100)}
PAGE = """<!doctype html><meta name="viewport" content="width=device-width">
<body style="font-family: sans-serif"><script type="module" src="fake_foundry.js"></script>"""


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    root = tmp_path_factory.mktemp("foundry")
    build = HERE.parents[1] / "scripts/build-foundry-module"
    subprocess.run([sys.executable, build, root / "module.zip"], check=True, capture_output=True)
    with zipfile.ZipFile(root / "module.zip") as archive:
        archive.extractall(root / "modules")
    manifest = json.loads((root / "modules/zerotray/module.json").read_bytes())
    assert (root / "modules" / manifest["id"] / manifest["license"]).exists()
    shutil.copy(HERE / "fake_foundry.js", root)
    (root / "index.html").write_text(PAGE)
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=root)) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        with start_chromium() as chromium:
            chromium.get(f"http://127.0.0.1:{server.server_port}/")
            until(lambda: chromium.execute_script("return window.ready"))
            yield chromium
        server.shutdown()


class Foundry(Browser):
    def __init__(self, driver, tray):
        super().__init__(driver, lambda: None)
        self.tray = tray
        self.run("seen.randomFaces = 0; seen.notifications = []")
        self.run("CONFIG.Dice.fulfillment.defaultMethod = ''; game.system.id = 'worldbuilding'")
        self.set("core.diceConfiguration", EVERY_DIE)
        self.set("core.rollMode", "publicroll")
        self.set("zerotray.address", tray.address)
        self.set("zerotray.token", tray.bridge.token)

    def run(self, script, *details):
        return self.driver.execute_script(script, *details)

    def set(self, name, value):
        self.run("game.settings.set(...arguments[0].split('.'), arguments[1])", name, value)

    def roll(self, formula, flavor=None):
        self.run(
            "window.rolled = null;"
            "new Roll(arguments[0], {}, arguments[1]).evaluate().then((r) => window.rolled = r)",
            formula,
            {"flavor": flavor} if flavor else {},
        )

    def asked(self, prompt):
        until(lambda: self.tray.view().next_throw.endswith(prompt))

    def throw(self, prompt, base=(), stress=()):
        self.asked(prompt)
        self.tray.throw(base, stress)

    def type(self, *faces):
        inputs = self.driver.find_elements("css selector", "input")
        for field, face in zip(inputs, faces, strict=True):
            field.send_keys(str(face))
        self.press("Use typed faces")

    def press(self, label):
        self.wait(lambda: self._find("button:not([hidden])", label)).click()

    def faces(self, *, random=0):
        """The faces of each term, once the roll is over."""
        faces = self.wait(
            lambda: self.run("return rolled?.dice.map((t) => t.results.map((r) => r.result))")
        )
        assert self.run("return seen.randomFaces") == random
        assert self.text() == ""
        return faces


@pytest.fixture
def foundry(site, tmp_path):
    with ServedTray(tmp_path).running() as tray:
        foundry = Foundry(site, tray)
        yield foundry
    assert foundry.script_errors() == []


def test_any_systems_ordinary_dice(foundry):
    foundry.roll("1d20 + 2d8 + 1d100 + 3", flavor="<b>Stealth</b> &amp; guile")
    foundry.sees("Stealth & guile", "Throw 1 d20 and 2 d8 and 1 d100 into the tray")
    thrown = [d(8, 3), d(100, 90), d(20, 17), d(10, 10), d(8, 8)]
    foundry.throw("Foundry: Stealth & guile. Throw 1 d20, 2 d8 and 1 d100", thrown)
    assert foundry.faces() == [[17], [3, 8], [90]]

    foundry.roll("1d6[fire] + 2d6[cold]")
    foundry.throw("(1 of 2, fire). Throw 1 d6", stress=[5])
    foundry.throw("(2 of 2, cold). Throw 2 d6", [1, 2])
    assert foundry.faces() == [[5], [1, 2]]

    foundry.set("core.rollMode", "blindroll")
    foundry.roll("(1d4)d6x", flavor="The traitor's plan")
    foundry.throw("Foundry: Private roll. Throw 1 d4", [d(4, 2)])
    foundry.throw("Throw 2 d6", [6, 3])
    foundry.throw("Exploding die · Private roll. Throw 1 d6", [4])
    assert foundry.faces() == [[6, 3, 4]]


@pytest.mark.parametrize(
    ("system", "pool", "stress_only", "prompt"),
    [
        ("zero-engine", "{}d6 + {}d6", "2d6", "Throw 2 d6"),
        ("alienrpg", "{}db+{}ds", "0db+2ds", "Throw 2 Stress"),
    ],
)
def test_base_and_stress_reach_their_terms(foundry, system, pool, stress_only, prompt):
    foundry.run("game.system.id = arguments[0]", system)
    foundry.roll(pool.format(3, 2))
    foundry.throw("Throw 3 base and 2 Stress", [6, 2, 3], [1, 4])
    assert foundry.faces() == [[6, 2, 3], [1, 4]]

    # The push is a fresh roll. The 6 and the Bane stay in the tray.
    foundry.roll(pool.format(2, 2))
    foundry.asked("Throw 2 base and 2 Stress")
    felt, see = foundry.tray.felt, foundry.tray.table.take_sighting
    see(felt.lift({number for number, die in felt.dice.items() if die.value not in (1, 6)}))
    see(felt.throw(stress=[2, 3]))
    see(felt.throw(base=[5, 6]))
    assert foundry.faces() == [[5, 6], [2, 3]]

    foundry.roll(stress_only)
    foundry.throw(prompt, stress=[1, 5])
    assert foundry.faces()[-1] == [1, 5]

    foundry.roll("1d6 + 5")
    foundry.throw("Throw 1 d6", stress=[4])
    assert foundry.faces() == [[4]]


@pytest.mark.parametrize(
    ("system", "call"),
    [
        ("zero-engine", "sheet._rollYZEDice(5, 'Stealth')"),
        ("alienrpg", "game.alienrpg.yze.yzeRoll('character', false, false, 'Stealth', 5, '', 2)"),
    ],
)
def test_the_kiosk_names_the_skill_that_the_system_keeps_from_its_roll(foundry, system, call):
    foundry.run("game.system.id = arguments[0]; Hooks.callAll('ready')", system)
    foundry.run(f"window.rolled = null; {call}.then((roll) => window.rolled = roll)")
    foundry.throw("Foundry: Stealth. Throw 5 base and 2 Stress", [1, 2, 3, 4, 5], [6, 6])
    assert foundry.faces() == [[1, 2, 3, 4, 5], [6, 6]]

    if system == "alienrpg":
        foundry.run("game.alienrpg.yze.yzeRoll('character', true, false, 'Lurk', 1, '', 2)")
        foundry.throw("Foundry: Private roll. Throw 1 base and 2 Stress", [1], [2, 3])
    else:
        foundry.run("window.dialogs = []; for (const s of 'AB') sheet._rollYZEDice(1, s)")
        foundry.run("dialogs[1]()")
        foundry.throw("Foundry: Roll. Throw 1 base and 2 Stress", [1], [2, 3])
        foundry.stops_seeing("Throw")
        foundry.run("dialogs[0]()")
        foundry.throw("Foundry: A. Throw 1 base and 2 Stress", [1], [2, 3])
    foundry.stops_seeing("Throw")


def test_a_tray_that_is_away_is_named_and_then_found_again(site, tmp_path):
    tray = ServedTray(tmp_path)
    with tray.running():
        foundry = Foundry(site, tray)
    foundry.roll("2d6")
    foundry.sees("The tray cannot be reached")
    foundry.press("Use typed faces")
    foundry.type(3, 5)
    assert foundry.faces() == [[3, 5]]

    with tray.running():
        foundry.roll("1d6", flavor="Kept")
        foundry.asked("Kept. Throw 1 d6")
    foundry.sees("The tray cannot be reached")
    with tray.running():
        tray.throw([2])
        assert foundry.faces() == [[2]]


def test_cancelling_from_either_side_draws_no_face(foundry):
    tray = foundry.tray
    foundry.roll("1d6")
    tray.send(Act(action=CANCEL, entries={"request": until(lambda: tray.view().request)}))
    foundry.sees("cancelled at the tray")
    foundry.press("Ask the tray again")
    foundry.asked("Throw 1 d6")
    foundry.type(4)
    assert foundry.faces() == [[4]]
    until(lambda: tray.view().request is None)


def test_a_second_player_is_told_to_wait(foundry):
    other = {"title": "Ben's roll", "dice": [{"sides": 6, "count": 1}]}
    foundry.tray.bridge.send(other, path="dice-requests")
    foundry.roll("1d6")
    foundry.sees("Do not throw yet")
    foundry.tray.throw([1])
    foundry.sees("Throw 1 d6 into the tray")
    foundry.tray.throw([6])
    assert foundry.faces() == [[6]]


def test_digital_dice_are_asked_for_and_announced(foundry):
    foundry.roll("2d6")
    foundry.asked("Throw 2 d6")
    foundry.tray.send(RollDigitally(ask=foundry.tray.view().expected.id))
    assert len(foundry.faces()[0]) == 2

    foundry.set("zerotray.token", foundry.tray.watcher.token)
    foundry.roll("3d6")
    foundry.sees("refused the token")
    foundry.press("Roll digitally")
    assert len(foundry.faces(random=3)[0]) == 3
    assert foundry.run("return seen.notifications") == ["zerotray: those dice were digital."] * 2


def test_manual_dice_and_those_that_the_tray_cannot_read_are_typed(foundry):
    foundry.set("core.diceConfiguration", EVERY_DIE | {"d20": "manual"})
    foundry.run("CONFIG.Dice.fulfillment.defaultMethod = 'zerotray'")
    foundry.roll("1d20 + 1d6 + 1df")
    foundry.throw("Throw 1 d6", [2])
    foundry.sees("Throw 1 d20 and 1 df, and type the faces")
    foundry.type(19, -1)
    assert foundry.faces() == [[19], [2], [-1]]


def test_beside_another_method_it_fills_the_stock_window(foundry):
    foundry.run("CONFIG.Dice.fulfillment.methods.pixels = { interactive: true }")
    foundry.run("game.system.id = 'zero-engine'")
    foundry.set("core.diceConfiguration", EVERY_DIE | {"d20": "pixels"})
    foundry.roll("1d6x + 2d6")
    foundry.asked("Throw 1 base and 2 Stress")
    foundry.tray.throw(stress=[1, 2])
    foundry.tray.throw(base=[6])
    foundry.throw("Throw 1 base", [3])
    assert foundry.faces() == [[6, 3], [1, 2]]

    foundry.roll("2d6")
    foundry.asked("Throw 2 d6")
    foundry.run("stockWindow.close()")
    foundry.faces(random=2)
    assert "Foundry rolled its dice" in foundry.run("return seen.notifications")[0]
    until(lambda: foundry.tray.view().request is None)
