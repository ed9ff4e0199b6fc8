"""Checks that a Panic drives the GM's LED, through gpiozero, lgpio and the kernel."""

from virtual_pi.images import LAMP_LINE, LED_LINE, Images
from virtual_pi.machine import TICKS_A_SECOND, Machine
from virtual_pi.progress import expect, say, wait_for
from virtual_pi.running import playing
from virtual_pi.screen import save_screen
from virtual_pi.webcam import FPS, SIZE, Webcam
from vision.synthetic.film.script import Film
from vision.synthetic.film.stage import Stage

_CHANGING_SECONDS = 0.5
_WATCHING_SECONDS = 3  # This spans more than one round of any rhythm.


def panic(images: Images) -> str:
    film = Film(Stage(SIZE), FPS)
    film.wait(1 / FPS)
    # With no camera the LED would blink for that fault.
    with playing(images) as (machine, board), Webcam(machine, next(film.frames()).picture):
        wait_for("every fault to clear", lambda: not board.faults())
        expect(machine.is_high(LAMP_LINE), "the lamp's line is low")
        expect("#" not in _watch_led(machine), "the LED is lit with nothing to signal")

        board.type_dice(base=[6, 2], stress=[1, 2, 3, 4, 5])
        board.type_dice(base=[3], stress=[2, 2, 3, 4, 5], ask="r1/push-1")
        expect("_" not in _watch_led(machine), "the LED is not steady for a Panic check")

        board.type_dice(base=[6], ask="r1/panic")
        expect(_watch_led(machine).count("_#") > 1, "the LED does not flash for a Panic")
        save_screen(machine, "panic")

        board.send(type="acknowledge")
        expect("#" not in _watch_led(machine), "the LED is lit after the GM has acknowledged")
    return "the LED's line was low, high for the check, flashing for the Panic, and low again"


def _watch_led(machine: Machine) -> str:
    """Return the line's level at each tick, as "#" for high and "_" for low."""
    machine.sleep(_CHANGING_SECONDS)
    levels = ""
    for _ in range(_WATCHING_SECONDS * TICKS_A_SECOND):
        levels += "#" if machine.is_high(LED_LINE) else "_"
        machine.sleep()
    say(f"  LED {levels}")
    return levels
