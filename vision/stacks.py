"""Notices a die that lies squarely on another and hides it.

It is nearer the camera, so its pips lie further apart than those of its fellows. The gain is under
a tenth, which the net's outline is too rough to show.
"""

from collections.abc import Sequence

from vision.dice import Rgb
from vision.named_colour import groups_of

_NEARER = (1.045, 1.17)
"""Anything larger is another make of die."""
_ALIKE = 1.03
_FEWEST_FELLOWS = 3


def raised(values: Sequence[int], reaches: Sequence[float], colours: Sequence[Rgb]) -> list[int]:
    """The indices of such dice. A reach is from the centre to the outer pips, or 0 if unknown."""
    found = []
    for group in groups_of(tuple(colours)):
        measured = sorted((n for n in group.members if reaches[n]), key=reaches.__getitem__)
        if len(measured) <= _FEWEST_FELLOWS:
            continue
        *fellows, widest = measured
        # Makers often space the six differently from the other faces.
        like = [reaches[n] for n in fellows if (values[n] == 6) == (values[widest] == 6)]
        one_make = len(like) >= _FEWEST_FELLOWS and like[-1] < _ALIKE * like[0]
        if one_make and _NEARER[0] < reaches[widest] / like[-1] < _NEARER[1]:
            found.append(widest)
    return found
