"""Picks out the dice of a named colour, under a light that nobody has described."""

import itertools
import math
import statistics
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from vision.colours.shades import BURNT, Shade, bleached
from vision.dice import Kind, Rgb

Sorted = tuple[Kind, bool]
"""A die's kind, and whether that is sure."""

CLEARLY, HARDLY = 0.7, 0.25
"""Bounds on `likeness`. Between them, only the other dice in the picture can settle it."""
_CLEAR_LEAD = 0.3
_STEP_IN_SATURATION = 0.17
_STRANGE_LIGHT = 22
"""How many degrees a tinted lamp may turn a hue."""


@dataclass(frozen=True)
class Group:
    """Dice of one colour."""

    colour: Rgb
    members: tuple[int, ...]


def sort_by_name(colours: Sequence[Rgb], groups: Sequence[Group], stress: Rgb) -> list[Sorted]:
    groups = sorted(groups, key=lambda group: -likeness(group.colour, stress))
    scores = [likeness(group.colour, stress) for group in groups]
    best, lead = scores[0], scores[0] - max(scores[1:], default=0)
    found = best > CLEARLY or (len(groups) > 1 and best > 0.5 and lead > _CLEAR_LEAD)
    kinds: dict[int, Sorted] = {}
    for rank, (group, score) in enumerate(zip(groups, scores, strict=True)):
        if rank == 0 and best > (HARDLY if len(groups) > 1 else 0.5):
            kind, sure = Kind.STRESS, found and lead > _CLEAR_LEAD
        elif found and len(groups) == 2:
            kind, sure = Kind.BASE, lead > _CLEAR_LEAD
        else:
            # There is no clean split to go by, so only a colour far from the named one is safe.
            kind, sure = Kind.BASE, likeness(group.colour, stress, _STRANGE_LIGHT) < HARDLY
        for index in group.members:
            own = likeness(colours[index], stress)
            if kind is Kind.STRESS:
                at_odds = own < HARDLY / 2 or _stands_apart(colours, group, index)
            else:
                washed_out = found and bleached(groups[0].colour) and bleached(colours[index])
                burnt = washed_out or _may_be_burnt(colours[index], stress)
                at_odds = own > max(score + 0.4, 0.5) or burnt
            kinds[index] = kind, sure and not at_odds
    return [kinds[index] for index in range(len(colours))]


def likeness(colour: Rgb, named: Rgb, leeway: float = 0) -> float:
    """From 0 to 1: how well a die could be called by that name, give or take degrees of hue."""
    shade, wanted = Shade.of(colour), Shade.of(named)
    if wanted.saturation < 0.2:
        colourless = _ramp(shade.saturation, 0.5, 0.25)
        if wanted.light < 0.3:
            return colourless * _ramp(shade.light, 0.55, 0.3)
        if wanted.light > 0.7:
            return colourless * _ramp(shade.light, 0.2, 0.5)
        return colourless * _ramp(abs(shade.light - wanted.light), 0.35, 0.15)
    band = _band(wanted)
    hue = _ramp(shade.turn_to(wanted) - leeway, 1.7 * band, 0.8 * band)
    return hue * _ramp(shade.saturation / wanted.saturation, 0.33, 0.75)


def _stands_apart(colours: Sequence[Rgb], group: Group, index: int) -> bool:
    """Under a warm lamp, white dice are yellow ones with a step less colour."""
    own = Shade.of(colours[index]).saturation
    stronger = sorted(s for n in group.members if (s := Shade.of(colours[n]).saturation) >= own)
    return any(more - less > _STEP_IN_SATURATION for less, more in itertools.pairwise(stronger))


def _may_be_burnt(colour: Rgb, named: Rgb) -> bool:
    """A channel at its ceiling bends a hue and pales it, so neither rules the named colour out."""
    if max(colour) < BURNT or (wanted := Shade.of(named)).saturation < 0.2:
        return False
    shade = Shade.of(colour)
    strong = shade.saturation / wanted.saturation > (0.2 if bleached(colour) else 0.3)
    return strong and shade.turn_to(wanted) < 2.6 * _band(wanted)


def _band(named: Shade) -> float:
    """The eye names narrow bands of hue from red to yellow, and wide ones from green to purple."""
    return 13 if named.hue < 70 or named.hue > 340 else 32


@lru_cache(maxsize=1)
def groups_of(colours: tuple[Rgb, ...]) -> tuple[Group, ...]:
    """Join the nearest groups until all are clearly different colours."""
    shades = [Shade.of(colour) for colour in colours]
    # Most dice are near copies of another, which spares comparing every pair again and again.
    merged: list[list[int]] = []
    for index, shade in enumerate(shades):
        home = next((m for m in merged if _difference(shade, shades[m[0]]) < 0.4), None)
        if home is None:
            merged.append([index])
        else:
            home.append(index)
    groups = [_group(colours, members) for members in merged]
    while len(groups) > 1:
        middles = [Shade.of(group.colour) for group in groups]
        difference, one, other = min(
            (_difference(middles[i], middles[j]), i, j)
            for j in range(len(groups))
            for i in range(j)
        )
        if difference > 1:
            break
        groups[one] = _group(colours, [*groups[one].members, *groups.pop(other).members])
    return tuple(groups)


def _group(colours: Sequence[Rgb], members: Sequence[int]) -> Group:
    red, green, blue = (int(statistics.median(colours[i][c] for i in members)) for c in range(3))
    return Group((red, green, blue), tuple(members))


def _difference(one: Shade, other: Shade) -> float:
    """Over 1 for two colours that sheen or shadow could not have made of one."""
    around = one.turn_to(other) / 17 * _ramp(min(one.saturation, other.saturation), 0.1, 0.5)
    outwards = (one.saturation - other.saturation) / 0.24
    up = math.log((one.light + 0.08) / (other.light + 0.08)) / 0.95
    return math.hypot(around, outwards, up)


def _ramp(figure: float, nothing: float, full: float) -> float:
    return min(1.0, max(0.0, (figure - nothing) / (full - nothing)))
