"""Checks that throws reach the screen and the log from a webcam, before and after a replug."""

from collections.abc import Sequence

from appliance.games.values import Face, Kind
from appliance.table.inputs import Enter
from virtual_pi.board import Board
from virtual_pi.images import Images
from virtual_pi.machine import Machine
from virtual_pi.progress import expect, say, wait_for
from virtual_pi.running import playing
from virtual_pi.screen import save_screen, twin_of
from virtual_pi.webcam import FPS, SIZE, Webcam
from vision.synthetic.film.script import Film
from vision.synthetic.film.stage import Stage

_STILL_SECONDS = 3.0  # The tray gets this long to learn how it looks when empty.
_DRAWING_SECONDS = 1.0


def camera(images: Images) -> str:
    stage = Stage(SIZE)
    with playing(images) as (machine, board):
        _throw(machine, board, stage, "camera-first", base=[2, 3, 6], stress=[4])
        wait_for("the unplugged webcam to be reported", board.faults)
        say(f"  {board.faults()}")
        machine.sleep(_DRAWING_SECONDS)
        save_screen(machine, "camera-unplugged")
        _throw(machine, board, stage, "camera-again", base=[4, 6, 6], stress=[2, 5])
        expect(len(board.rolls()) == 2, f"two throws were logged as {board.rolls()}")
    return "two throws were read and shown, with the webcam unplugged between them"


def _throw(
    machine: Machine,
    board: Board,
    stage: Stage,
    name: str,
    base: Sequence[int],
    stress: Sequence[int],
) -> None:
    before = len(board.rolls())
    film = Film(stage, FPS, seed=before)
    film.wait(_STILL_SECONDS)
    empty = [frame.picture.copy() for frame in film.frames()]
    film.throw(base, stress)
    film.wait(1 / FPS)
    with Webcam(machine, empty[0]) as webcam:
        wait_for("the webcam to be opened", lambda: not board.faults())
        webcam.play([*empty, *(frame.picture for frame in film.frames())])
        wait_for("the throw to be logged", lambda: board.rolls()[before:])
        wait_for("the throw to be sure", lambda: board.rolls()[-1]["sure"])
        roll = board.rolls()[-1]
        read = roll["origin"], roll["base"], roll["stress"]
        expect(read == ("camera", base, stress), f"{base} and {stress} were logged as {roll}")
        with twin_of(machine) as twin:
            faces = [Face(value=value) for value in base]
            faces += [Face(value=value, kind=Kind.STRESS) for value in stress]
            twin.harness.send(Enter(faces=tuple(faces)))
            twin.find("Details")  # This key is the result itself.
        save_screen(machine, name)
