"""`python -m training` draws the samples and trains the nets. Run again, it resumes."""

import json
import multiprocessing
import os
import shutil
import subprocess
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import click

from training.record import fingerprint, hash_of_samples
from training.samples import SCENES_A_JOB, save_samples
from training.validate import scores
from vision import nets

_SCENES = 6000
_START = Path(__file__).parent / "start"
_FOLDER = click.Path(file_okay=False, path_type=Path)


@click.command()
@click.option(
    "--share",
    type=click.FloatRange(0, 10, min_open=True),
    default=1.0,
    help="Scale the whole recipe: 0.1 tries an idea in a tenth of the time.",
)
@click.option("--seed", type=click.IntRange(0, 999), default=0)
@click.option("--fresh", is_flag=True, help="Start from random weights, not from training/start.")
@click.option("--classifier", is_flag=True, help="Train the classifier too, which is else kept.")
@click.option(
    "--jobs", type=click.IntRange(1), default=2, help="Cores to use. The result is the same."
)
@click.option("--work", type=_FOLDER, default="build/training", help="For samples and checkpoints.")
@click.option("--into", type=_FOLDER, default=nets.MODELS, help="For the finished nets.")
def train(
    share: float, seed: int, fresh: bool, classifier: bool, jobs: int, work: Path, into: Path
) -> None:
    """Train the nets on scenes that the project draws itself."""
    # Imported here so that the processes which only draw do not load torch.
    from training.fitting import NETS, fit

    commit = subprocess.check_output(["git", "describe", "--always", "--dirty"], text=True).strip()
    # Taught to reject numeral dice, the classifier also drops real cubes that show one pip.
    names = [name for name in NETS if name != "classifier" or classifier or fresh]
    recipe = json.dumps(
        {"commit": commit, "seed": seed, "share": share, "fresh": fresh, "nets": names}
    )
    work.mkdir(parents=True, exist_ok=True)
    if (work / "recipe.json").exists() and (work / "recipe.json").read_text() != recipe:
        raise click.ClickException(f"{work} holds another run: delete it, or give another --work")
    (work / "recipe.json").write_text(recipe)
    # For the workers: one thread each, and no handing freed canvases back to the system.
    os.environ.update(OPENBLAS_NUM_THREADS="1", MALLOC_TOP_PAD_=str(1 << 28))
    with ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn")) as workers:
        numbers = range(max(1, round(share * _SCENES) // SCENES_A_JOB))
        drawing = workers.map(partial(save_samples, work, seed), numbers)
        with click.progressbar(drawing, len(numbers), label="Drawing scenes") as drawn:
            list(drawn)
        start = None if fresh else _START
        list(workers.map(partial(fit, work=work, share=share, seed=seed, start=start), names))
    into.mkdir(parents=True, exist_ok=True)
    for name in NETS:
        shutil.copy((work if name in names else _START) / f"{name}.onnx", into)
    nets.MODELS = into
    record = json.loads(recipe) | {
        "samples": hash_of_samples(work),
        "first_scenes": fingerprint(seed),
    }
    (into / "training.json").write_text(
        json.dumps(record | {"validation": scores()}, indent=2) + "\n"
    )


if __name__ == "__main__":
    train()
