"""Runs the checks that are named, or all of them."""

import os
import sys
import tempfile
from pathlib import Path

import click

from virtual_pi.checks import camera, light, panels, power_cuts, power_off, stick, upgrade
from virtual_pi.images import CHECKOUT, WORK, Images
from virtual_pi.progress import Failure, say
from virtual_pi.screen import SCREENSHOTS

CHECKS = {
    "landscape": panels.landscape,
    "portrait": panels.portrait,
    "camera": camera.camera,
    "panic": light.panic,
    "stick": stick.stick,
    "power-off": power_off.power_off,
    "power-cuts": power_cuts.power_cuts,
    "unsynced": power_cuts.unsynced,
    "upgrade": upgrade.upgrade,
}


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(list(CHECKS)))
@click.option("--commit", default="HEAD", help="The commit to install. Default: HEAD.")
def main(names: tuple[str, ...], commit: str) -> None:
    """Install zerotray on a virtual Pi, and run the named checks on it, or all."""
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    WORK.mkdir(parents=True, exist_ok=True)
    scratch = tempfile.TemporaryDirectory(prefix="in-use-", dir=WORK)
    try:
        images = Images(commit, Path(click.get_current_context().with_resource(scratch)))
    except Failure as failure:
        raise click.ClickException(str(failure)) from failure
    results = []
    for name in names or CHECKS:
        say(f"Checking {name}")
        try:
            results.append(f"passed {name}: {CHECKS[name](images)}")
        except Failure as failure:
            results.append(f"FAILED {name}: {failure}")
        say(results[-1])
    print(f"\nCommit {images.commit}, with screenshots in {SCREENSHOTS.relative_to(CHECKOUT)}:")
    print(*results, sep="\n")
    sys.exit(any(result.startswith("FAILED") for result in results))


main(prog_name=".ci/virtual-pi")
