"""The scores on the labelled pictures and clips beside the checkout, where there are any."""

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
        ("photos", ["dice>=99.7", "kind>=99.5", "hands_free>=89", "silent<=0"]),
        ("hard-photos", ["dice>=96", "kind>=97", "hands_free>=78", "silent<=0"]),
        ("hard-trays", ["dice>=99.5", "kind>=99.5", "hands_free>=90", "silent<=0"]),
        ("numeral-trays", ["dice>=97", "hands_free>=82", "silent<=0"]),
        ("numeral-photos/overhead", ["dice>=93", "hands_free>=75", "silent<=0"]),
        ("numeral-photos/oblique", ["silent<=0"]),
        ("numeral-clips", ["right>=100", "silent<=0", "extra<=0"]),
        ("untidy-clips", ["right>=100", "silent<=0", "extra<=0"]),
    ],
)
def test_the_scores_hold(folder, needs, tmp_path):
    programs = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    options = [f"--need={need}" for need in needs]
    what = "clips" if folder.endswith("clips") else "photos"
    done = subprocess.run(
        [sys.executable, SHARED / "score.py", what, SHARED / folder, "--misses", *options],
        env={**os.environ, "PATH": programs, "ZEROTRAY_DATA": str(tmp_path)},
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode == 0, done.stdout + done.stderr
