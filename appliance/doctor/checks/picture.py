"""Checks whether the camera's picture is good enough to read dice from."""

import cv2
import numpy as np

from appliance.doctor.finding import Finding, Status
from vision.calibration import Calibration
from vision.dice import Array, Picture

CHECKS = ("exposure", "glare", "focus", "framing")

WIDTH = 1280  # Pictures are shrunk to this many pixels across, where a die is about 65.
MOST_BLUR_PIXELS = 2.5  # This is about half of a pip's radius.
LEAST_EDGE_SLOPE = 2.0  # After smoothing, noise changes by fewer grey levels a pixel.
TOP_PERCENTILE = 99.9  # A few dice cover more than the remaining 0.1% of the picture.
LEAST_BRIGHTEST_LEVEL = 50  # In a darker picture, pips are lost in noise.
MOST_MEDIAN_LEVEL = 240  # On a brighter floor, pale dice have no outline.
BURNT_OUT_LEVEL = 250  # Compression keeps clipped pixels a little under 255.
SOME_GLARE, MOST_GLARE = 0.005, 0.03  # These are shares of the floor. One die covers 0.009.
LEAST_MARGIN_SHARE = 0.004  # A floor within 5 pixels of the picture's edge probably runs off it.


def check_picture(whole: Picture) -> list[Finding]:
    scale = min(1.0, WIDTH / whole.shape[1])
    picture = cv2.resize(whole, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    exposure = _exposure(picture)
    if exposure.verdict is Status.FAULT:
        return [exposure, *unchecked("Mend the exposure first.", CHECKS[1:])]
    outline = Calibration.of(whole).outline * scale
    return [exposure, _glare(picture, outline), _focus(picture), _framing(picture, outline)]


def unchecked(why: str, checks: tuple[str, ...] = CHECKS) -> list[Finding]:
    return [Finding(check, Status.UNCHECKED, why) for check in checks]


def _exposure(picture: Array) -> Finding:
    """Judge darkness by the brightest things in view, since black cloth is no fault."""
    middle, brightest = np.percentile(picture.max(axis=2), (50, TOP_PERCENTILE))
    if brightest < LEAST_BRIGHTEST_LEVEL:
        remedy = "Uncover the lens, and switch on the lamp or add light."
        return Finding("exposure", Status.FAULT, "The picture is too dark.", remedy)
    if middle > MOST_MEDIAN_LEVEL:
        remedy = "Shade the tray or line it with darker cloth, then tap Focus in Guided set-up."
        return Finding("exposure", Status.FAULT, "The picture is too bright.", remedy)
    return Finding("exposure", Status.OK, f"Middle {middle:.0f}, brightest {brightest:.0f} of 255.")


def _glare(picture: Array, outline: Array) -> Finding:
    floor = np.zeros(picture.shape[:2], np.uint8)
    cv2.fillPoly(floor, [outline.round().astype(np.int32)], (1,))
    share = float(np.mean(picture.min(axis=2)[floor > 0] >= BURNT_OUT_LEVEL))
    detail = f"{share:.1%} of the floor is burnt out."
    if share > SOME_GLARE:
        verdict = Status.FAULT if share > MOST_GLARE else Status.WARNING
        remedy = "Fit the lamp's diffuser, and move the tray out of sunlight and spotlights."
        return Finding("glare", verdict, detail, remedy)
    return Finding("glare", Status.OK, detail)


def _focus(picture: Array) -> Finding:
    blur = _blur(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY).astype(np.float32))
    if blur is None:
        advice = "Put a few dice in the tray, and check again."
        return Finding("focus", Status.UNCHECKED, "There is no edge to judge it by.", advice)
    detail = f"Edges are blurred over {blur:.1f} pixels."
    if blur > MOST_BLUR_PIXELS:
        remedy = "Peel the film off the lens. With dice in, tap Focus in Guided set-up."
        return Finding("focus", Status.FAULT, detail, remedy)
    return Finding("focus", Status.OK, detail)


def _blur(grey: Array) -> float | None:
    """Estimate the Gaussian blur of the strongest edges in pixels, whatever their contrast.

    Smoothing flattens a sharp edge more than a soft one: the slope of a step that is blurred by `b`
    and smoothed by `s` goes as 1 / sqrt(b² + s²).
    """
    little, much = 1.0, 2.0
    fine, coarse = _slope(grey, little), _slope(grey, much)
    edges = fine >= max(float(np.percentile(fine, TOP_PERCENTILE)), LEAST_EDGE_SLOPE)
    if not edges.any():
        return None
    ratio = max(float(np.median(fine[edges] / coarse[edges].clip(1e-3))) ** 2, 1.01)
    return float(np.sqrt(max(0.0, (much**2 - ratio * little**2) / (ratio - 1))))


def _slope(grey: Array, smoothing: float) -> Array:
    down, across = np.gradient(cv2.GaussianBlur(grey, (0, 0), smoothing))
    return np.asarray(np.hypot(down, across))


def _framing(picture: Array, outline: Array) -> Finding:
    size = np.array(picture.shape[1::-1])
    margins = np.concatenate([outline.min(axis=0), size - outline.max(axis=0)])
    sides = zip(("left", "top", "right", "bottom"), margins, strict=True)
    cut = [side for side, margin in sides if margin < LEAST_MARGIN_SHARE * size[0]]
    remedy = "Centre the camera over the tray, and raise it until all four walls are in view."
    if len(cut) == len(margins):
        remedy += " Plain cloth of another colour than the walls helps."
        return Finding("framing", Status.WARNING, "The tray's walls cannot be made out.", remedy)
    if cut:
        detail = f"The floor runs off the picture's {' and '.join(cut)}."
        return Finding("framing", Status.FAULT, detail, remedy)
    return Finding("framing", Status.OK, "The whole floor is in view.")
