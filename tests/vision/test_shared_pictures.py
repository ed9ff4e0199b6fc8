"""The reader's scores on the labelled pictures beside the checkout, where there are any."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.stills import SHARED, needs_shared


@needs_shared
@pytest.mark.parametrize(
    ("folder", "needs"),
    [
        ("trays", ["dice>=100", "kind>=100", "hands_free>=98", "silent<=0"]),
        ("photos", ["dice>=99.5", "kind>=99", "hands_free>=90", "silent<=0"]),
        ("hard-photos", ["dice>=98", "kind>=97", "hands_free>=78", "silent<=0"]),
        ("hard-trays", ["dice>=99.5", "kind>=99.5", "hands_free>=90", "silent<=0"]),
    ],
)
def test_the_scores_hold(folder, needs, tmp_path):
    programs = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    options = [f"--need={need}" for need in needs]
    done = subprocess.run(
        [sys.executable, SHARED / "score.py", "photos", SHARED / folder, "--misses", *options],
        env={**os.environ, "PATH": programs, "ZEROTRAY_DATA": str(tmp_path)},
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode == 0, done.stdout + done.stderr
