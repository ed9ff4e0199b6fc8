"""Checks a die's colour against its pips and its rim.

Dim white and shining black are the same grey, but white dice have dark pips and black dice pale
ones. A top that mirrors the lamp loses its colour, but the rounded rim faces another way.
"""

from collections.abc import Sequence

from vision.colours.by_lessons import Sorted
from vision.colours.by_name import likeness
from vision.colours.shades import Shade, at_level, name_of
from vision.dice import Clues, Kind, Rgb

_WHITE, _BLACK = 200, 45  # grey levels
_PALEST_BLACK = 100  # grey levels. No white die has paler pips, so the rest is sheen.
_COLOURLESS = 0.35  # saturation that a tinted lamp leaves on white
_FAINT_TINT = 0.16  # saturation that is left of a black die's sheen, once the pips' tint is out
_LIGHTER_THAN_BLACK = 0.45  # of the level of its white pips
_NEAR_HUE = 65  # degrees by which sheen and lamp together may turn a hue

# Tuned on 4,500 drawn rolls, in which about one right die in 300 passes these bounds.
_RIM_LEEWAY, _RIM_LIKENESS = 15, 0.1  # degrees of hue, and the likeness with that leeway
_MORE_COLOUR = 0.17  # saturation of a rim over that of the whitest die
_LESS_COLOUR = 0.35  # saturation of a rim under that of its top
_BLACK_RIM = 0.65  # of the top's level


def second_colour(top: Rgb, clues: Clues | None) -> Rgb | None:
    """Return the colour that rim or pips suggest, if it is not that of the top."""
    if clues is None:
        return None
    saturation = Shade.of(top).saturation
    if not -_LESS_COLOUR < Shade.of(clues.rim).saturation - saturation < _MORE_COLOUR:
        return clues.rim
    if max(top) > _BLACK and _may_be_black(top, clues):
        return _BLACK, _BLACK, _BLACK
    dim_white = clues.dark_pips and max(top) < _WHITE and saturation < _COLOURLESS
    return at_level(top, _WHITE) if dim_white else None


def in_white_light(colour: Rgb, clues: Clues, named: Rgb) -> Rgb:
    """Return the colour that a player would call the die, when looking for the named one."""
    level, pips = max(colour), clues.pale_pips
    if clues.dark_pips and level < _WHITE and Shade.of(colour).saturation < _COLOURLESS:
        return at_level(colour, _WHITE)
    if pips is None:
        return colour
    if name_of(named) == "white":
        return at_level(colour, min(level, _BLACK))
    if Shade.of(pips).saturation < _COLOURLESS:
        untinted = at_level((c / max(pip, 1) for c, pip in zip(colour, pips, strict=True)), level)
        if Shade.of(untinted).saturation < min(_FAINT_TINT, Shade.of(colour).saturation):
            colour = untinted
    if Shade.of(colour).saturation < _FAINT_TINT:
        return at_level(colour, min(level, _PALEST_BLACK))
    return at_level(colour, max(level, min(_WHITE, level * _WHITE / max(*pips, 1))))


def doubt_by_clues(
    kinds: Sequence[Sorted], seen: Sequence[Rgb], clues: Sequence[Clues], stress: Rgb
) -> list[Sorted]:
    """Doubt each die whose pips or rim speak for the other kind."""
    dice = [*zip(kinds, seen, clues, strict=True)]
    whitest = min((Shade.of(top).saturation for _, top, c in dice if c.dark_pips), default=1)

    def contradicted(kind: Kind, top: Rgb, clue: Clues) -> bool:
        match name_of(stress):
            case "grey":
                return False
            case "white":
                return kind is Kind.STRESS and _may_be_black(top, clue)
            case "black":
                return _may_be_black(top, clue) if kind is Kind.BASE else _has_a_hue(top, clue)
        if kind is Kind.STRESS:
            return Shade.of(top).saturation - Shade.of(clue.rim).saturation > _LESS_COLOUR
        return _may_be_washed_out(top, clue, stress, whitest)

    return [(kind, sure and not contradicted(kind, top, c)) for (kind, sure), top, c in dice]


def _may_be_black(top: Rgb, clues: Clues) -> bool:
    if Shade.of(top).saturation > _COLOURLESS:
        return False
    return clues.pale_pips is not None or max(clues.rim) < _BLACK_RIM * max(top)


def _has_a_hue(top: Rgb, clues: Clues) -> bool:
    saturation = Shade.of(clues.rim).saturation
    return saturation > max(_COLOURLESS, Shade.of(top).saturation + _MORE_COLOUR)


def _may_be_washed_out(top: Rgb, clues: Clues, named: Rgb, whitest: float) -> bool:
    """A warm lamp tints white dice too, so a rim must have more colour than the whitest top."""
    shade = Shade.of(top)
    if clues.pale_pips and max(top) > _LIGHTER_THAN_BLACK * max(clues.pale_pips):
        own = Shade.of(in_white_light(top, clues, named))
        if _FAINT_TINT < own.saturation < _COLOURLESS and own.turn_to(Shade.of(named)) < _NEAR_HUE:
            return True
    white = min(shade.saturation, whitest) if clues.dark_pips else shade.saturation
    more_colour = Shade.of(clues.rim).saturation - white > _MORE_COLOUR
    return more_colour and likeness(clues.rim, named, _RIM_LEEWAY) > _RIM_LIKENESS
