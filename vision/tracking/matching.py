"""Matches the dice that have appeared with those that have left their places."""

import math
from collections.abc import Callable, Sequence

from vision.colours.shades import SAME_SHADE, Shade
from vision.dice import Die, Doubt, Spot
from vision.tracking.traces import Traces

Pairs = dict[int, int]
"""For each die that appeared and is not newly thrown, the index of the die that it used to be."""

_NUDGE = 0.7  # die widths: so short a way, a die cannot have been thrown
_KNOCK = 2.5  # die widths that a struck die usually tumbles
_SKID = 4.0  # die widths that it may slide with its face up
_TURNED_OVER = 1.5  # die widths: a changed face makes a match as unlikely as this much distance
_LATE = 2.5  # seconds after a rest in which a straggler may still strike its dice
_MOSTLY_SORTED = 2 / 3  # of the faces; a fresh throw seldom repeats so many
_MOST_KNOCKED = 2  # dice that one throw turns over, unless the tray is crowded
_OTHER_COLOUR = 45.0  # the `Shade.gap` that no move across the tray makes in one die
_FLIGHT = 0.3  # seconds from leaving the hand until the watcher can tell that dice are rolling


def distance(one: Die | Spot, other: Die | Spot) -> float:
    """In widths of the first."""
    return math.hypot(one.x - other.x, one.y - other.y) / one.width


def match_dice(
    gone: Sequence[Die], come: Sequence[Die], stayed: int, traces: Traces, since: float
) -> Pairs:
    """`stayed` counts the dice that have not moved; `since` is the time of the last rest."""
    sorted_ = _closest(gone, come, same_face)
    sorted_ |= _closest(gone, come, _may_be_same_face, sorted_)
    if len(sorted_) == len(come) and not _seen_thrown(gone, come, traces, since):
        return sorted_
    pushed = _pushed_about(gone, come, stayed, traces, since)
    if traces.rolled_at > since:
        return pushed | _slid_aside(gone, come, pushed, traces, since)
    # Nothing rolled. If most faces are still there, the rest were turned over in the sorting.
    if len(come) <= len(gone) and len(sorted_) >= max(2, _MOSTLY_SORTED * len(come)):
        return sorted_ | _closest(gone, come, _same_kind, sorted_)

    def fumbled(old: Die, new: Die) -> bool:
        by_hand = traces.handled(new, since) and not traces.tumbled(new, since)
        return by_hand and _same_kind(old, new) and distance(old, new) < _KNOCK

    # So was a single die that the fingers tipped over beside its place.
    if len(come) == len(sorted_) + 1 and (tipped := _closest(gone, come, fumbled, sorted_)):
        return sorted_ | tipped
    return pushed


def _seen_thrown(gone: Sequence[Die], come: Sequence[Die], traces: Traces, since: float) -> bool:
    """Whether dice that show the same faces as before were thrown all the same."""
    if traces.hand_at <= since and len(gone) == len(come):
        return False  # nobody picked them up: the table was bumped
    tumbled = sum(traces.tumbled(die, since) for die in come)
    # Many faces seldom come up twice running, so it takes more to believe that they did.
    return tumbled > len(come) / 2 and (traces.rolled_at > since or len(come) < 3)


def _pushed_about(
    gone: Sequence[Die], come: Sequence[Die], stayed: int, traces: Traces, since: float
) -> Pairs:
    """A die that no hand took is still in the tray, near where it was, whatever it shows."""

    def nudged(old: Die, new: Die) -> bool:
        quiet = not (traces.handled(old, since) and traces.tumbled(new, since))
        return quiet and same_face(old, new) and distance(old, new) < _NUDGE

    # With no hand and no time for one, a straggler can only have knocked the others, however far.
    straggler = traces.hand_at <= since and traces.tumbled_at.max() - since < _LATE
    straggler = straggler and len(come) == len(gone) + 1

    def struck(old: Die, new: Die) -> bool:
        reach = math.inf if straggler else _SKID if old.value == new.value else _KNOCK
        near = _same_kind(old, new) and distance(old, new) < reach
        return near and traces.knocked(old, new, since)

    certain = _closest(gone, come, nudged)
    pairs = certain | _closest(gone, come, struck, certain)
    turned = sum(gone[old].value != come[new].value for new, old in pairs.items())
    thrown = len(come) - len(pairs)
    # Dice do not turn over wholesale: if they seem to, a hand came and went unseen.
    believable = turned <= max(min(thrown, _MOST_KNOCKED), (stayed + len(pairs)) // 2)
    # If the "new" dice are old ones that rolled off, the tray was jerked and tossed them all.
    lost = (die for index, die in enumerate(gone) if index not in pairs.values())
    tossed = not stayed and len(come) == len(gone) and any(map(traces.rolled_away, lost))
    return pairs if believable and not tossed else certain


def _slid_aside(
    gone: Sequence[Die], come: Sequence[Die], taken: Pairs, traces: Traces, since: float
) -> Pairs:
    """Dice that already lay in their new places when the others were let go."""

    def slid(old: Die, new: Die) -> bool:
        early = not traces.handled(new, traces.released_at - _FLIGHT)
        placed = traces.handled(new, since) and not traces.tumbled(new, since)
        return same_face(old, new) and early and placed

    return _closest(gone, come, slid, taken)


def _closest(
    gone: Sequence[Die],
    come: Sequence[Die],
    allowed: Callable[[Die, Die], bool],
    taken: Pairs | None = None,
) -> Pairs:
    """Pair off, likeliest first, the dice that are not yet taken."""
    taken = taken or {}
    candidates = sorted(
        (distance(old, new) + _TURNED_OVER * (old.value != new.value), new_index, old_index)
        for old_index, old in enumerate(gone)
        for new_index, new in enumerate(come)
        if old_index not in taken.values() and new_index not in taken and allowed(old, new)
    )
    pairs: Pairs = {}
    for _, new_index, old_index in candidates:
        if new_index not in pairs and old_index not in pairs.values():
            pairs[new_index] = old_index
    return pairs


def _same_kind(old: Die, new: Die) -> bool:
    """A die's kind is judged beside the others, and can change when they leave or are taught.

    In a game of three colours the reader calls every die base, so the colours are compared too.
    """
    # The shape of a die that is badly seen may be wrong.
    if old.sides != new.sides and has_known_face(old) and has_known_face(new):
        return False
    gap = Shade.of(old.colour).gap(Shade.of(new.colour))
    if gap < SAME_SHADE or Doubt.COLOUR in (old.doubt, new.doubt):
        return True
    return old.kind is new.kind and gap < _OTHER_COLOUR


def same_face(old: Die, new: Die) -> bool:
    return _same_kind(old, new) and old.value == new.value


def _may_be_same_face(old: Die, new: Die) -> bool:
    return _same_kind(old, new) and not (has_known_face(old) and has_known_face(new))


def has_known_face(die: Die) -> bool:
    """Whether its value is certain, whatever else is in doubt."""
    return die.value is not None and die.doubt in (None, Doubt.COLOUR, Doubt.NOT_THROWN)
