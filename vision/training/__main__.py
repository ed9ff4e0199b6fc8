"""`python -m vision.training` draws the scenes, then trains both nets side by side."""

import multiprocessing
import os
import tempfile
from concurrent.futures import Executor, ProcessPoolExecutor
from itertools import repeat
from pathlib import Path

import click
import numpy as np

from vision.nets import MODELS
from vision.training.samples import draw_samples

_SCENES = 12_000
_SCENES_A_JOB = 50


@click.command()
@click.option(
    "--share",
    type=click.FloatRange(0, 10, min_open=True),
    default=1.0,
    help="Scale the whole recipe: 0.1 tries an idea in a tenth of the time.",
)
@click.option("--into", type=click.Path(file_okay=False, path_type=Path), default=MODELS)
def train(share: float, into: Path) -> None:
    """Train the locator and the inspector on scenes that the project draws itself."""
    # Imported here so that the processes which only draw do not load torch.
    from vision.training.fitting import NETS, fit

    # For the workers: one thread each, and no handing freed canvases back to the system.
    os.environ.update(OPENBLAS_NUM_THREADS="1", MALLOC_TOP_PAD_=str(1 << 28))
    into.mkdir(parents=True, exist_ok=True)
    threads = max(1, (os.cpu_count() or 1) // len(NETS))
    workers = ProcessPoolExecutor(mp_context=multiprocessing.get_context("spawn"))
    with tempfile.TemporaryDirectory() as folder, workers:
        samples = Path(folder)
        _draw(workers, round(share * _SCENES), samples)
        jobs = [workers.submit(fit, name, samples, share, threads, into) for name in NETS]
        for job in jobs:
            job.result()


def _draw(workers: Executor, scenes: int, folder: Path) -> None:
    seeds = range(max(1, scenes // _SCENES_A_JOB))
    drawing = workers.map(draw_samples, seeds, repeat(_SCENES_A_JOB))
    with click.progressbar(drawing, len(seeds), label="Drawing scenes") as drawn:
        batches = list(drawn)
    for name in list(batches[0]):
        np.save(folder / f"{name}.npy", np.concatenate([batch.pop(name) for batch in batches]))


if __name__ == "__main__":
    train()
