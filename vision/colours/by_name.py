"""Picks out the dice of a named colour, under a light that nobody has described."""

import itertools
import math
import statistics
from collections.abc import Sequence
from dataclasses import dataclass

from vision.colours.by_lessons import Sorted
from vision.colours.shades import BURNT, Shade, bleached
from vision.dice import Kind, Rgb

# Bounds on `likeness`. Between the outer two, only the other dice in the picture can settle it.
CLEARLY, _LIKELY, HARDLY = 0.7, 0.5, 0.25
_PLAINLY = 0.9
_CLEAR_LEAD = 0.3  # in likeness, of one colour over the next
_OUT_OF_STEP = 0.4  # in likeness, of one die over its group
_STEP_IN_SATURATION = 0.17  # Dice of one make differ by less, wherever they lie.
_STEP_IN_LIGHT = 0.4  # the same, as the logarithm of a ratio
_GREY = (55, 170)  # grey levels, between those of any matt black and any lit white
_STRANGE_LIGHT = 22  # degrees by which a tinted lamp may turn a hue
_NO_HUE = 0.2  # saturation under which a named colour is black, grey or white

# Each ramp runs from the figure that gives no likeness to the one that gives all of it.
_COLOURLESS = (0.5, 0.25)  # saturation
_BLACK, _WHITE, _NEAR_GREY = (0.55, 0.3), (0.2, 0.5), (0.35, 0.15)  # light; a dim white is white
_NEAR_HUE = (1.7, 0.8)  # in bands
_STRONG_ENOUGH = (0.33, 0.75)  # of the named colour's saturation
_HAS_A_HUE = (0.1, 0.5)  # saturation

_WARM_BAND, _COOL_BAND = 13, 32  # degrees: the eye names narrow bands from red to yellow
_BURNT_HUE = 2.6  # bands by which a clipped channel may turn a hue
_BURNT_STRENGTH, _BLEACHED_STRENGTH = 0.3, 0.14  # of the saturation, left by one and two of them
# Sheen and shadow change one colour by up to so much: degrees, saturation, and log of light.
_HUE_SPREAD, _SATURATION_SPREAD, _LIGHT_SPREAD = 17, 0.24, 0.95
_NEAR_COPY = 0.4  # of that spread


@dataclass(frozen=True)
class Group:
    """Dice of one colour."""

    colour: Rgb
    members: tuple[int, ...]


def sort_by_name(colours: Sequence[Rgb], groups: Sequence[Group], stress: Rgb) -> list[Sorted]:
    groups = sorted(groups, key=lambda group: -likeness(group.colour, stress))
    # Stress dice of two makes are one kind.
    while len(groups) > 1 and likeness(groups[1].colour, stress) > _PLAINLY:
        groups[:2] = [group_of(colours, (*groups[0].members, *groups[1].members))]
    scores = [likeness(group.colour, stress) for group in groups]
    best, lead = scores[0], scores[0] - max(scores[1:], default=0)
    found = best > CLEARLY or (len(groups) > 1 and best > _LIKELY and lead > _CLEAR_LEAD)
    kinds: dict[int, Sorted] = {}
    for rank, (group, score) in enumerate(zip(groups, scores, strict=True)):
        if rank == 0 and best > (HARDLY if len(groups) > 1 else _LIKELY):
            kind, sure = Kind.STRESS, found and lead > _CLEAR_LEAD
        elif found and len(groups) == 2:
            kind, sure = Kind.BASE, lead > _CLEAR_LEAD
        else:
            # There is no clean split to go by, so only a colour far from the named one is safe.
            kind, sure = Kind.BASE, likeness(group.colour, stress, _STRANGE_LIGHT) < HARDLY
        for index in group.members:
            own = likeness(colours[index], stress)
            if kind is Kind.STRESS:
                at_odds = own < HARDLY / 2 or _stands_apart(colours, group, index, stress)
            else:
                washed_out = found and bleached(groups[0].colour) and bleached(colours[index])
                burnt = washed_out or _may_be_burnt(colours[index], stress)
                # Black that mirrors the lamp is grey.
                shiny = own > HARDLY and Shade.of(stress).light < _BLACK[1]
                at_odds = own > max(score + _OUT_OF_STEP, _LIKELY) or burnt or shiny
            kinds[index] = kind, sure and not at_odds
    return [kinds[index] for index in range(len(colours))]


def likeness(colour: Rgb, named: Rgb, leeway: float = 0) -> float:
    """From 0 to 1: how well a die could be called by that name, give or take degrees of hue."""
    shade, wanted = Shade.of(colour), Shade.of(named)
    if wanted.saturation < _NO_HUE:
        colourless = _ramp(shade.saturation, *_COLOURLESS)
        if wanted.light < _BLACK[1]:
            return colourless * _ramp(shade.light, *_BLACK)
        if wanted.light > 1 - _BLACK[1]:
            return colourless * _ramp(shade.light, *_WHITE)
        return colourless * _ramp(abs(shade.light - wanted.light), *_NEAR_GREY)
    band = _band(wanted)
    hue = _ramp((shade.turn_to(wanted) - leeway) / band, *_NEAR_HUE)
    return hue * _ramp(shade.saturation / wanted.saturation, *_STRONG_ENOUGH)


def _stands_apart(colours: Sequence[Rgb], group: Group, index: int, named: Rgb) -> bool:
    """Under a warm lamp, white dice are yellow ones with a step less colour."""
    if (wanted := Shade.of(named)).saturation < _NO_HUE:
        # Dim white dice and shining black ones are both grey.
        sign = 1 if wanted.light < 0.5 else -1
        steps = (Shade.of(colours[index]).light_over(Shade.of(colours[n])) for n in group.members)
        if (
            any(sign * step > _STEP_IN_LIGHT for step in steps)
            and _GREY[0] < max(colours[index]) < _GREY[1]
        ):
            return True
    own = Shade.of(colours[index]).saturation
    stronger = sorted(s for n in group.members if (s := Shade.of(colours[n]).saturation) >= own)
    return any(more - less > _STEP_IN_SATURATION for less, more in itertools.pairwise(stronger))


def _may_be_burnt(colour: Rgb, named: Rgb) -> bool:
    """A channel at its ceiling bends a hue and pales it, so neither rules the named colour out."""
    if max(colour) < BURNT or (wanted := Shade.of(named)).saturation < _NO_HUE:
        return False
    if min(colour) >= BURNT:
        return True
    shade = Shade.of(colour)
    strong = shade.saturation / wanted.saturation > (
        _BLEACHED_STRENGTH if bleached(colour) else _BURNT_STRENGTH
    )
    return strong and shade.turn_to(wanted) < _BURNT_HUE * _band(wanted)


def _band(named: Shade) -> float:
    return _WARM_BAND if named.hue < 70 or named.hue > 340 else _COOL_BAND


def groups_of(colours: Sequence[Rgb]) -> tuple[Group, ...]:
    """Join the nearest groups until all are clearly different colours."""
    shades = [Shade.of(colour) for colour in colours]
    # Most dice are near copies of another, which spares comparing every pair again and again.
    merged: list[list[int]] = []
    for index, shade in enumerate(shades):
        home = next((m for m in merged if _difference(shade, shades[m[0]]) < _NEAR_COPY), None)
        if home is None:
            merged.append([index])
        else:
            home.append(index)
    groups = [group_of(colours, members) for members in merged]
    while len(groups) > 1:
        middles = [Shade.of(group.colour) for group in groups]
        difference, one, other = min(
            (_difference(middles[i], middles[j]), i, j)
            for j in range(len(groups))
            for i in range(j)
        )
        if difference > 1:
            break
        groups[one] = group_of(colours, [*groups[one].members, *groups.pop(other).members])
    return tuple(groups)


def group_of(colours: Sequence[Rgb], members: Sequence[int]) -> Group:
    red, green, blue = (int(statistics.median(colours[i][c] for i in members)) for c in range(3))
    return Group((red, green, blue), tuple(members))


def _difference(one: Shade, other: Shade) -> float:
    """Over 1 for two colours that sheen or shadow could not have made of one."""
    around = (
        one.turn_to(other) / _HUE_SPREAD * _ramp(min(one.saturation, other.saturation), *_HAS_A_HUE)
    )
    outwards = (one.saturation - other.saturation) / _SATURATION_SPREAD
    up = one.light_over(other) / _LIGHT_SPREAD
    return math.hypot(around, outwards, up)


def _ramp(figure: float, nothing: float, full: float) -> float:
    return min(1.0, max(0.0, (figure - nothing) / (full - nothing)))
