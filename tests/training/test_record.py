import json

import pytest

from training.record import fingerprint
from vision.nets import MODELS


def test_the_generator_still_draws_what_the_committed_nets_learnt_from():
    record = json.loads((MODELS / "training.json").read_text())
    then, now = record["first_scenes"], fingerprint(record["seed"])
    assert now["labels"] == then["labels"], "the scenes have changed: run scripts/train"
    for level in "mean_level", "mean_numeral_level":
        assert now[level] == pytest.approx(then[level], abs=0.05)
