"""Scripts the scenes. Each yields a name whenever the screen should be saved."""

import random
from collections.abc import Iterator

from appliance.cli._screenshot_script.crawl import crawl
from appliance.cli._screenshot_script.first_session import SQUAD, first_session
from appliance.cli._screenshot_script.other_games import other_games
from appliance.cli._screenshot_script.player import Player
from appliance.devices.cameras.demo import DemoTray
from appliance.games import catalogue
from appliance.games.roles import TRAY
from appliance.games.values import Kind
from appliance.games.views import Button, Go
from appliance.table.dice_request import Lot, Wanted
from vision.colours.shades import NAMED
from vision.dice import Doubt, WhichIsStress

LONG_NAME = "Zoë Łukasiewicz-Ångström III"
_NO_CAMERA = "The camera has stopped: check its ribbon cable. Meanwhile, type the faces in."


def all_scenes(player: Player) -> Iterator[str]:
    dice_alone = _first_throws, _doubts, _set_up, _demo, _fault, _dice_request
    for scene in (*dice_alone, _squad, _skill_roll, _fight, _records, _appliance):
        yield from scene(player)
        player.go_home()
    yield from other_games(player)
    player.tap("Menu", "Game", catalogue.TITLES[catalogue.DEFAULT_GAME])
    yield from first_session(player)


def _first_throws(player: Player) -> Iterator[str]:
    yield "ready"
    player.throw([6, 2, 3, 5], [1, 4])
    yield "roll"
    player.tap("Details")
    yield "odds"
    player.tap("Back")
    player.push([5, 6, 4], [2, 3])
    yield "panic-check-owed"
    player.tap("Waiting")
    yield "owed"
    player.tap("Back")
    player.throw([5])
    yield "panic"
    player.tap("Acknowledge")


def _doubts(player: Player) -> Iterator[str]:
    player.throw([4, 2, 6, 1], [3], Doubt.COCKED)
    yield "cocked-die"
    player.tap("It is a 4")
    player.screen.tap_die(player.harness.view().marks[1].id)
    yield "correct-a-die"
    player.tap("6")
    player.throw([1, 3, 5, 2], [4], Doubt.UNKNOWN_FACE)
    yield "unknown-face"
    player.tap("6")
    yield "learn-an-emblem"
    player.tap("Just this once")
    player.throw([6, 1, 4], [5, 3], question=WhichIsStress((NAMED["white"], NAMED["yellow"])))
    yield "which-are-stress"
    player.tap("Undo", "Type dice", "6", "3", "3", "Stress 1", "Stress 5")
    yield "type-dice"
    player.tap("Done")
    yield "typed-roll"
    chance = random.Random(30)
    player.throw(chance.choices(range(1, 7), k=22), chance.choices(range(2, 7), k=8))
    yield "thirty-dice"
    for _ in range(4):  # These throws are enough to judge the base dice's fairness.
        player.throw(chance.choices(range(1, 7), k=12), chance.choices(range(1, 7), k=3))


def _demo(player: Player) -> Iterator[str]:
    player.switch_on(DemoTray())
    player.throw([6, 6, 2, 3, 5], [4, 2])
    yield "demo-tray"
    player.tap("Choose dice")
    yield "demo-choose-dice"
    player.tap("Back", "Use a camera")
    yield "cameras"
    player.tap("HD Pro Webcam C920")
    yield "camera-preview"
    player.switch_on()


def _fault(player: Player) -> Iterator[str]:
    player.harness.client.report("camera", [_NO_CAMERA])
    yield "fault"
    player.tap("Faults")
    yield "faults"
    player.harness.client.report("camera", [])


def _dice_request(player: Player) -> Iterator[str]:
    dice = Lot(sides=6, count=5, kind=Kind.BASE), Lot(sides=6, count=2, kind=Kind.STRESS)
    player.harness.client.requests.ask("example", Wanted(title="Stealth", who="Ana", dice=dice))
    yield "dice-request"
    player.throw([6, 2, 3, 3, 5], [1, 4])
    yield "dice-request-sent"
    player.tap("Back to the game")


def _set_up(player: Player) -> Iterator[str]:
    player.throw()
    player.tap("Set up the tray")
    yield "set-up-aim"
    player.tap("Next")
    yield "set-up-empty-tray"
    player.tap("It is empty")
    yield "set-up-game"
    player.tap(catalogue.TITLES[catalogue.DEFAULT_GAME])
    player.throw([1, 2, 3, 4, 5, 6, 2, 4, 3, 5, 1, 6])
    yield "set-up-base-dice"
    player.tap("These are base dice")
    player.throw(stress=[2, 3, 5, 6, 1, 4])
    yield "set-up-stress-dice"
    player.tap("These are Stress dice")
    player.throw([6, 3, 4], [2, 5])
    yield "set-up-test-throw"
    player.tap("Next", "A check is waiting")
    yield "set-up-led"
    player.tap("Finish")


def _squad(player: Player) -> Iterator[str]:
    for name in SQUAD:
        player.enlist(name)
    player.tap("Menu", "Squad", "Just a name", "Name")
    player.screen.type(LONG_NAME)
    yield "keyboard"
    player.tap("àéñ")
    yield "keyboard-accents"
    player.tap("Done")
    player.screen.press("return")
    yield "squad"


def _skill_roll(player: Player) -> Iterator[str]:
    player.tap(LONG_NAME)
    yield "paper-operative"
    player.tap("Back", "Rook")
    yield "operative"
    player.tap("Marksmanship", "Modifiers")
    yield "pool-builder"
    player.tap("Preview")
    yield "preview-in-full"
    player.tap("Back", "Situation")
    yield "number-pad"
    player.tap("Back", "Back", "Show off")
    yield "pool"
    player.throw([6, 6, 2, 4, 5, 1])
    yield "operatives-roll"
    player.tap(LONG_NAME, "Roll")
    player.throw([5, 2, 4, 3])
    yield "long-name"
    player.push([6, 2, 3, 3], [1])
    player.throw([6])
    yield "long-name-panic"
    player.tap("Acknowledge")


def _fight(player: Player) -> Iterator[str]:
    player.tap("Menu", "Start a fight")
    yield "initiative"
    for _ in player.harness.view().spotlight.people:
        player.throw_as_asked(6, 3)
    player.tap("Next turn", "Menu", "Turn order")
    yield "turn-order"
    player.tap("Tray", "Rook", "Attack")
    yield "choose-a-weapon"
    player.tap("Burst")
    yield "attack"
    player.tap("More")
    yield "more-actions"
    player.tap("Back")
    player.throw_as_asked(6, 6, 2, 6, 4)
    yield "hit"
    player.tap("Vesper", "Damage")
    yield "damage"
    player.tap("8")
    yield "wounded"


def _records(player: Player) -> Iterator[str]:
    player.tap("Menu")
    yield "menu"
    player.tap("History")
    yield "history"
    player.tap("Roll 2")
    yield "history-one-roll"
    player.tap("Tray", "Menu", "Rest and time", "Stretch rest", "Who rests")
    yield "pick-from-a-list"
    player.tap("Tray", "Menu", "Are my dice fair?")
    yield "fair-dice"


def _appliance(player: Player) -> Iterator[str]:
    player.tap("Menu", "Pair a phone")
    yield "pair-players"
    player.tap("Game master")
    yield "pair-gm"
    player.tap("Tray", "Menu", "Teach colours")
    yield "teach-colours"
    player.go_home()
    yield from _every_page_and_form(player, catalogue.DEFAULT_GAME)
    yield from crawl(player, "tray", [Go(label="", page="tray/menu")], set())


def _every_page_and_form(player: Player, game: str) -> Iterator[str]:
    spotlight = player.harness.view(TRAY).spotlight
    buttons: tuple[Button, ...] = (*spotlight.people, *spotlight.menu, *spotlight.buttons)
    yield from crawl(player, game, buttons, set())
