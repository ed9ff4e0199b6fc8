"""Guards the sorting of colours against a tinted lamp that no empty picture reveals."""

from collections.abc import Sequence

from vision.colours.by_lessons import Sorted
from vision.colours.by_name import groups_of, sort_by_name
from vision.colours.shades import BURNT, Shade, at_level
from vision.dice import Clues, Kind, Rgb

_NOISE = 10  # grey levels added, so that noise in the dark is no tint
_STRONG = 1.3  # the ratio between channels from which a tint can change a die's kind
_COLOURLESS = 0.25  # saturation
_STRONGEST_LAMP = 0.66  # the saturation of white under a bare bulb, to a daylight camera
_NEVER_WHITE = 0.7  # saturation that no lamp gives to white
_LEMON = 49  # degrees of hue. A bare bulb is more orange than this.
_STRONGEST_TUBE = 0.5  # the saturation of white under any other lamp
_AS_NAMED = 0.92  # of the Stress colour's saturation, for a pale one such as pink


def doubt_if_tinted(
    kinds: Sequence[Sorted], colours: Sequence[Rgb], clues: Sequence[Clues], stress: Rgb
) -> Sequence[Sorted]:
    """Doubt each die that changes kind once the lamp's supposed tint is taken out."""
    white = _supposed_white(colours, clues)
    brightest = max([*colours, *(each.pale_pips for each in clues if each.pale_pips)], key=sum)
    if max(white) < _STRONG * min(white) or Shade.of(brightest).saturation > _NEVER_WHITE:
        return kinds
    balanced = [_balanced(colour, white) for colour in colours]
    others = sort_by_name(balanced, groups_of(balanced), stress)
    if all(Shade.of(colour).saturation < _COLOURLESS for colour in balanced):
        # Dice of one colour with dark pips always turn white, so only their strength can tell.
        # Red at its ceiling turns a bulb's orange to lemon.
        may_be_bulb = Shade.of(white).hue < _LEMON or max(white) >= BURNT
        strongest_lamp = _STRONGEST_LAMP if may_be_bulb else _STRONGEST_TUBE
        least = min(strongest_lamp, _AS_NAMED * Shade.of(stress).saturation)
        strongest = max(Shade.of(colour).saturation for colour in colours)
        if strongest > least or all(kind is Kind.BASE for kind, _ in kinds):
            return kinds
    elif all(kind is Kind.BASE for kind, _ in others):
        return kinds
    return [
        (kind, sure and kind is other and (other_sure or kind is Kind.STRESS))
        for (kind, sure), (other, other_sure) in zip(kinds, others, strict=True)
    ]


def _supposed_white(colours: Sequence[Rgb], clues: Sequence[Clues]) -> Rgb:
    """Return the lamp's colour, supposing that the palest pip or body is white.

    It is only a supposition: yellow dice with black pips look the same as a yellow lamp.
    """
    pips = [each.pale_pips for each in clues if each.pale_pips]
    red, green, blue = _palest(pips)
    # Gold pips are common, but pale blue ones show a cold lamp, whatever sheen does to a body.
    if blue > _STRONG * red and green > red:
        return red, green, blue
    return _palest([*pips, *colours])


def _palest(colours: Sequence[Rgb]) -> Rgb:
    red, green, blue = (max(channel) + _NOISE for channel in zip((0, 0, 0), *colours, strict=True))
    return red, green, blue


def _balanced(colour: Rgb, white: Rgb) -> Rgb:
    middle = sorted(white)[1]
    own = [channel * middle / lamp for channel, lamp in zip(colour, white, strict=True)]
    # A burnt-out die stays at the ceiling, which tells the sorter not to trust it.
    return at_level(own, 255 if max(colour) >= BURNT else min(max(own), BURNT - 1))
