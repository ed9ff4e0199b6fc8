"""Describes how the nets were made, for `vision/models/training.json`."""

import hashlib
from pathlib import Path

import numpy as np

from training.samples import draw_samples

_FIRST_SCENES = 6  # are drawn in a second, and hold about a hundred dice


def hash_of_samples(work: Path) -> str:
    """Hash every sample. Another kind of processor rounds differently, and gives another hash."""
    digest = hashlib.sha256()
    for path in sorted(work.glob("samples/*/*.npy")):
        digest.update(np.load(path).tobytes())
    return digest.hexdigest()


def fingerprint(seed: int) -> dict[str, str | float]:
    """Sum up the labels and the light of the first scenes, as any processor repeats them."""
    samples = draw_samples((seed, 0), _FIRST_SCENES)
    cubes = np.rint(samples["crop_truths"][:, :3] * (1, 0.2, 2)).ravel()
    labels = np.r_[cubes, samples["body_truths"][:, 0]].astype(np.int8)
    return {
        "labels": hashlib.sha256(labels.tobytes()).hexdigest(),
        "mean_level": round(float(samples["crops"].mean()), 2),
        "mean_numeral_level": round(float(samples["bodies"].mean()), 2),
    }
