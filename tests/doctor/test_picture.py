import cv2
import numpy as np
import pytest

from appliance.doctor.checks.picture import check_picture
from appliance.doctor.finding import Status
from tests.support.pi import tray_picture


def sunlit(picture):
    return cv2.circle(picture.copy(), (520, 330), 60, (255, 255, 255), cv2.FILLED)


def troubles(picture):
    bad = (Status.FAULT, Status.WARNING)
    return {found.check: found for found in check_picture(picture) if found.verdict in bad}


@pytest.mark.parametrize("faces", [(), (1, 4, 6)])
def test_a_good_picture_passes(faces):
    assert {found.verdict for found in check_picture(tray_picture(*faces))} == {Status.OK}


@pytest.mark.parametrize(
    ("spoil", "check", "words"),
    [
        (lambda picture: picture // 8, "exposure", "too dark"),
        (lambda picture: cv2.convertScaleAbs(picture, alpha=8), "exposure", "too bright"),
        (lambda picture: cv2.GaussianBlur(picture, (0, 0), 4), "focus", "blurred"),
        (sunlit, "glare", "burnt out"),
        (lambda picture: picture[:, 260:], "framing", "left"),
    ],
)
def test_each_spoiling_is_named_alone_with_a_remedy(spoil, check, words):
    found = troubles(spoil(tray_picture(1, 4, 6)))
    assert list(found) == [check]
    assert words in found[check].detail
    assert found[check].remedy


def test_bare_cloth_is_not_called_sharp_or_well_framed():
    found = {each.check: each.verdict for each in check_picture(np.full((90, 160, 3), 90, "u1"))}
    assert (found["focus"], found["framing"]) == (Status.UNCHECKED, Status.WARNING)
