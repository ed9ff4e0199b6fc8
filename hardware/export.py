"""Exports the printed parts as STL, and draws the pictures of the build guide.

    uv run python hardware/export.py [--pictures]

Needs OpenSCAD. The pictures also need Graphviz and a display; `xvfb-run` will do.
"""

import io
import json
import shutil
import subprocess
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any

import click
from PIL import Image, ImageChops, ImageOps
from wireviz import wireviz

HARDWARE = Path(__file__).parent
ASSEMBLY = HARDWARE / "cad/assembly.scad"
WIRING = HARDWARE / "wiring.yml"

PICTURES = {
    # The view in assembly.scad, and how far the eye is tipped from overhead and turned.
    "assembly": ("assembly", 64, -22),
    "assembly-back": ("assembly", 72, 150),
    "step-lamp": ("lamp", 48, 20),
    "step-mast": ("mast", 72, 130),
    "step-stand": ("stand", 62, 25),
    "step-puck": ("puck", 62, 125),
    "no-printer": ("no-printer", 62, 18),
}


def openscad(output: Path, *options: str) -> None:
    command = ["openscad", "--hardwarnings", "-o", str(output), *options, str(ASSEMBLY)]
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode:
        raise click.ClickException(f"OpenSCAD could not make {output.name}: {done.stderr.strip()}")


def layout() -> dict[str, Any]:
    """The parts with their places, the ribbon's route and the camera's field."""
    with tempfile.TemporaryDirectory() as folder:
        openscad(echo := Path(folder, "layout.echo"))
        return dict(json.loads(echo.read_text().removeprefix("ECHO:")))


def export_part(name: str, folder: Path) -> Path:
    openscad(stl := folder / f"{name}.stl", "-D", f'part="{name}"')
    return stl


def draw(file: Path, view: str, tip: int, turn: int) -> None:
    camera = [f"--camera=0,0,0,{tip},0,{turn},0", "--viewall", "--autocenter"]
    openscad(file, "-D", f'view="{view}"', *camera, "--imgsize=2200,2200", "--colorscheme=Tomorrow")
    picture = Image.open(file).convert("RGB")
    paper = picture.getpixel((0, 0))
    drawn = ImageChops.difference(picture, Image.new("RGB", picture.size, paper)).getbbox()
    picture = ImageOps.expand(picture.crop(drawn), 40, paper)
    picture.thumbnail((900, 640), Image.Resampling.LANCZOS)
    save_small(picture, file)


def draw_wiring(file: Path) -> None:
    png = wireviz.parse(WIRING.read_text(encoding="utf-8"), return_types="png")
    save_small(Image.open(io.BytesIO(png)).convert("RGB"), file)


def save_small(picture: Image.Image, file: Path) -> None:
    picture.quantize(256, kmeans=2).save(file, optimize=True)


@click.command(help=__doc__)
@click.option(
    "--to",
    "folder",
    default="build/stl",
    show_default=True,
    type=click.Path(file_okay=False, path_type=Path),
    help="The folder for the STL files.",
)
@click.option("--pictures", is_flag=True, help="Also redraw hardware/pictures.")
def main(folder: Path, pictures: bool) -> None:
    for program in ("openscad", "dot") if pictures else ("openscad",):
        if not shutil.which(program):
            raise click.ClickException(f"{program} is not installed, or not on the PATH")
    folder.mkdir(parents=True, exist_ok=True)
    for name, copies in Counter(name for name, _ in layout()["printed"]).items():
        click.echo(f"{export_part(name, folder)}: print {copies}")
    if pictures:
        for name, view in PICTURES.items():
            draw(HARDWARE / f"pictures/{name}.png", *view)
        draw_wiring(HARDWARE / "pictures/wiring.png")


if __name__ == "__main__":
    main()
