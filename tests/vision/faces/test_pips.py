import cv2
import numpy as np
import pytest

from vision.faces.pips import LAYOUTS, SIDE, fit_pips


def face(places, body=(230, 230, 230), ink=(20, 20, 20)):
    large = np.full((400, 400, 3), body, np.uint8)
    for x, y in places:
        cv2.circle(large, (200 + 100 * x, 200 + 100 * y), 36, ink, cv2.FILLED)
    return cv2.resize(large, (SIDE, SIDE), interpolation=cv2.INTER_AREA)


@pytest.mark.parametrize("quarter_turns", [0, 1])
@pytest.mark.parametrize("value", LAYOUTS)
def test_each_layout_fits_cleanly(value, quarter_turns):
    (fit,) = fit_pips([np.rot90(face(LAYOUTS[value]), quarter_turns).copy()])
    assert (fit.value, fit.clean) == (value, True)


def test_ink_as_bright_as_the_body_is_found_by_its_colour():
    (fit,) = fit_pips([face(LAYOUTS[5], body=(190, 70, 20), ink=(30, 40, 160))])
    assert (fit.value, fit.clean, fit.body) == (5, True, (20, 70, 190))


@pytest.mark.parametrize(
    "places",
    [(), LAYOUTS[4][:3], LAYOUTS[6][:5], LAYOUTS[3][1:], (*LAYOUTS[6], (0, 0)), ((1, 1),)],
    ids=["blank", "4 less 1", "6 less 1", "3 less an end", "seven", "2 less 1"],
)
def test_pips_in_no_layout_are_not_clean(places):
    assert not fit_pips([face(places)])[0].clean
