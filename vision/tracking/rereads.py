"""Decides when a later look at a die that lies still may settle an earlier doubt."""

from dataclasses import replace

from vision.dice import Die, Doubt, Reading
from vision.tracking.matching import distance, has_known_face
from vision.tracking.sightings import Tracked

# These are facts about how the die lies. While it has not moved, one clean look may be a fluke.
_STUBBORN = {Doubt.COCKED, Doubt.STACKED, Doubt.UNKNOWN_FACE, Doubt.LESSONS_DISAGREE}
SAME_DIE = 0.4  # die widths between two finds of it; a neighbour is a whole width away


def reread(known: Tracked, seen: Die | None) -> Tracked:
    """Update an unmoved die from another look at it. What was sure never changes."""
    if seen is None:
        return replace(known, rival=None, missed=known.missed + 1)
    # Colour matters in only some games, so a look that tells the face alone is also a gain.
    is_clearer = seen.sure or (has_known_face(seen) and not has_known_face(known.die))
    if known.die.sure or not is_clearer or known.die.doubt is Doubt.NOT_THROWN:
        return replace(known, die=moved_to(known.die, seen), rival=None, missed=0)
    bears_out = known.die.doubt not in _STUBBORN and (
        known.die.value is None or known.die.face == seen.face
    )
    if bears_out or (known.rival is not None and _agree(known.rival, seen)):
        return replace(known, die=seen, rival=None, missed=0)
    return replace(known, rival=seen, missed=0)


def sorted_as_in(known: Tracked, reading: Reading) -> Tracked:
    """Take the die's kind from this reading. While colours were in question it was a guess."""
    seen = next((die for die in reading.dice if distance(known.die, die) < SAME_DIE), None)
    doubt = known.die.doubt or (seen.doubt if seen else Doubt.COLOUR)
    latest = seen or known.die
    return replace(
        known, die=replace(known.die, kind=latest.kind, unsorted=latest.unsorted, doubt=doubt)
    )


def moved_to(die: Die, place: Die) -> Die:
    return replace(die, x=place.x, y=place.y)


def _agree(one: Die, other: Die) -> bool:
    return (one.face, one.kind) == (other.face, other.kind)
