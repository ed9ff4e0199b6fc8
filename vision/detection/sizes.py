"""Tells from its size whether a die is nearer the camera than the others, as on a stack.

One die's height gains about 7% under the mast. The classifier's width errs by half of that, but the
reach of the pips is alike to 1% among dice of one make.
"""

from collections.abc import Sequence

import numpy as np

from vision.dice import Array, Die, Doubt

_LEAST_ALIKE, _NEARER, _MOST_NEARER = -0.1, 0.035, 0.105  # log ratios of reach; beyond, other makes
_OTHER_MAKE = 0.2  # log ratio of width
_GAINS = (-0.02, 0.09)  # log ratios of width between which more is more telling
_BLACK_LEVEL = 40  # grey levels added before colours are compared, against noise in the dark
_SAME_COLOUR = 0.2  # log ratio in each channel, with a change in brightness counted by half
_MOST_ALIKE, _MOST_SMALLER = 3, 5  # dice; more of them add nothing
_SAME_PLACE = 0.25  # die widths: an earlier die so near may be this very one

# Log odds, fitted to drawn stacks. Each row is for a class of other dice, the most telling first:
# the same colour and spacing of pips, the same colour, and the same spacing. The columns are for
# each factor of e in the number that are as large, and in the number that are a little smaller.
_BY_REACH = np.array([(-2.5, 4.0), (-1.6, 0.8), (-1.2, 1.3)])
_BY_WIDTH, _BY_WIDTH_OF_OTHER_COLOURS = 54, 30  # for each factor of e


def odds_by_size(dice: Sequence[Die], earlier: Sequence[Die], slope: Array) -> Array:
    """Return the log odds that each die's size adds to its being on another.

    `earlier` dice are from other throws. `slope` is the growth in log size for a pixel across and
    a pixel down, which is nothing if the camera looks straight down.
    """
    everyone, count = (*dice, *earlier), len(dice)
    table = np.array([(d.x, d.y, d.width, d.reach or np.nan, *d.colour) for d in everyone])
    table[:, 4:] += _BLACK_LEVEL
    table[:, 2:] = np.log(table[:, 2:])
    table[:, 2:4] -= table[:, :2] @ slope[:, None]
    # From here on, arrays are by die and then by the other die that it is compared with.
    across, down, wider, further, *channels = table.T[:, :count, None] - table.T[:, None]
    widths = np.array([[die.width] for die in dice])
    others = (np.hypot(across, down) > _SAME_PLACE * widths) & (np.abs(wider) < _OTHER_MAKE)
    one_colour = others & (np.abs(channels - sum(channels) / 6).max(0) < _SAME_COLOUR)
    # Makers often space the six differently from the other faces.
    sixes = np.array([die.value == 6 for die in everyone])
    one_spacing = others & (sixes[:count, None] == sixes)
    classes = np.array([one_colour & one_spacing, one_colour, one_spacing])
    # A die that was asked about may have been a stack, but two that size are a larger make.
    trust = np.array([0.5 if die.doubt is Doubt.STACKED else 1 for die in everyone])
    alike = np.floor((classes & (further > _LEAST_ALIKE) & (further < _NEARER)) @ trust)
    smaller = (classes & (further >= _NEARER) & (further < _MOST_NEARER)).sum(2)
    by_class = np.where(
        alike,
        _BY_REACH[:, :1] * np.log1p(np.minimum(alike, _MOST_ALIKE)),
        _BY_REACH[:, 1:] * np.log1p(np.minimum(smaller, _MOST_SMALLER)),
    )
    by_reach = by_class[(by_class != 0).argmax(0), np.arange(count)]

    has_fellows = one_colour.any(1)
    fellows = np.where(has_fellows[:, None], one_colour, others)
    # The die is counted among its fellows, so that one or two of them do not weigh too much.
    gain = ((wider * fellows).sum(1) / (fellows.sum(1) + 1)).clip(*_GAINS)
    by_width = gain * np.where(has_fellows, _BY_WIDTH, _BY_WIDTH_OF_OTHER_COLOURS)
    return np.asarray(by_reach + by_width)
