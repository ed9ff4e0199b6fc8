"""Checks that the unprivileged tray can switch the machine off."""

from contextlib import suppress

from virtual_pi.images import Images
from virtual_pi.progress import expect
from virtual_pi.running import board_of, running


def power_off(images: Images) -> str:
    frozen = running(images)
    with images.resume(frozen) as machine:
        with suppress(OSError):  # The tray may be stopped before it answers.
            board_of(machine, frozen).act("tray/power-off")
        machine.wait_until_off()
    console = (machine.disks.folder / "console.log").read_text(errors="replace")
    expect("Power down" in console, f"QEMU ended, but the kernel did not power down: {console}")
    return "Power off shut the system down"
