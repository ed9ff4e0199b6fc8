"""Path-traced and real videos, through the real reader, to the lines of the log."""

import pytest

from tests.support.clips import Score, labelled_clips, score
from tests.support.stills import SHARED, needs_shared


@needs_shared
@pytest.mark.parametrize(
    ("folder", "rolls"),
    [
        ("clips", 9),
        ("photos/tirada-video", 4),
        ("real-clips/csard90-video", 2),
        ("real-clips/fabsousa-video", 2),
    ],
)
def test_every_roll_is_announced_once_sure_right_and_soon(folder, rolls):
    total = sum(map(score, labelled_clips(SHARED / folder)), Score())
    assert (total.misses, total.right) == ((), rolls)
    assert total.wait <= 0.3
