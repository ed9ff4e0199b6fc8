"""Recognises a push by which dice stayed, which came back, and whether any new die came too."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Self

from appliance.games.game import Ask
from appliance.games.values import Kind, Origin
from appliance.table.history.journal import Booking
from appliance.table.marks import Mark, found_among
from appliance.table.throws.counting import (
    as_dice,
    has_extra,
    is_exactly,
    is_short_of,
    size,
    thrown_of,
    wanted_of,
)
from appliance.table.throws.throw import Throw
from vision.colours.shades import Shade

UNPROVEN_PUSH_SECONDS = 30.0
"""With no locked die as proof, a throw passes for a push only while the roll is this fresh."""

_OTHER_COLOUR = 35.0
"""Base dice this far apart by `Shade.gap` are another player's, even under another light."""


class Likeness(Enum):
    """Says how far a throw looks like a push, when nobody has tapped Push."""

    NONE = auto()
    PART = auto()
    """It is a first handful, or a push with a mistake in it."""
    WHOLE = auto()
    UNPROVEN = auto()
    """The dice are right, but no locked one shows that it is the same roll."""


@dataclass(frozen=True, slots=True)
class Push:
    ask: Ask
    throw: Throw
    locked: tuple[Mark, ...]
    loose: tuple[Mark, ...]
    same_owner: bool

    @classmethod
    def of(cls, roll: Booking, ask: Ask, throw: Throw) -> Self:
        pool = [mark for mark in roll.sight.marks if mark.value is not None]
        sets = (roll.sight.dice_set, throw.dice_set)
        return cls(
            ask,
            throw,
            locked=tuple(pool[index] for index in ask.keep),
            loose=tuple(mark for index, mark in enumerate(pool) if index not in ask.keep),
            same_owner=None in sets or sets[0] == sets[1],
        )

    @property
    def kept(self) -> tuple[Mark, ...]:
        """Return the locked dice where they now lie. One that was knocked over keeps its value."""
        return tuple(found_among(self.throw.others, mark) for mark in self.locked)

    @property
    def stayed(self) -> tuple[Mark, ...]:
        """Return the locked dice that are in the tray.

        After a restart they are known by their faces.
        """
        pool = {mark.id for mark in (*self.locked, *self.loose)}
        if any(other.id in pool for other in self.throw.others):
            return self._in_tray(self.locked)
        strangers = [(other.kind, other.value) for other in self.throw.others]
        locked = [(mark.kind, mark.value) for mark in self.locked]
        alike = len(strangers) == len(locked) and set(strangers) == set(locked)
        return self.locked if alike else ()

    @property
    def forgot_new_die(self) -> bool:
        """Return whether every die that was picked up came back, and no other."""
        return bool(self.loose) and is_exactly(as_dice(self.loose), self.throw.dice)

    @property
    def threw_locked_dice(self) -> bool:
        """Return whether the player picked up locked dice and threw them with the loose ones."""
        asked, thrown = self.ask.dice, self.throw.dice
        picked_up = as_dice(mark for mark in self.locked if mark not in self.stayed)
        explained = has_extra(asked, thrown) and not has_extra((*asked, *picked_up), thrown)
        return explained and all(thrown_of(k, thrown) >= thrown_of(k, self.loose) for k in Kind)

    @property
    def recent(self) -> bool:
        return self.throw.pause is not None and self.throw.pause <= UNPROVEN_PUSH_SECONDS

    def likeness(self) -> Likeness:
        if self.throw.origin is not Origin.CAMERA or not self.same_owner:
            return Likeness.NONE
        asked, thrown = self.ask.dice, self.throw.dice
        left_behind = self._in_tray(self.loose)
        complete = is_exactly(asked, thrown) and not left_behind
        if not self.locked:
            # With no die added, nothing tells a push from the next roll of the same pool.
            adds_a_die = size(asked) > len(self.loose)
            same_dice = adds_a_die and complete and self.recent and self._same_colours()
            return Likeness.UNPROVEN if same_dice else Likeness.NONE
        if not self.stayed:
            return Likeness.NONE
        if complete:
            return Likeness.WHOLE
        if has_extra(asked, thrown):
            slip = not left_behind and (self.threw_locked_dice or self._a_kind_came_back())
            return Likeness.PART if slip else Likeness.NONE
        just_lifted = not left_behind and self.recent
        begun = just_lifted or self._a_kind_came_back() or self._has_new_die(left_behind)
        all_stayed = len(self.stayed) == len(self.locked)
        return (
            Likeness.PART if is_short_of(asked, thrown) and all_stayed and begun else Likeness.NONE
        )

    def with_lookalikes(self) -> Throw:
        """Add any die that came back showing its old face, and so seemed only moved."""
        moved = [
            other
            for other in self.throw.others
            if other.id in self.throw.disturbed and any(other.id == m.id for m in self.loose)
        ]
        whole = self.throw.replace(
            marks=(*self.throw.marks, *moved),
            others=tuple(other for other in self.throw.others if other not in moved),
        )
        fits = is_exactly(self.ask.dice, whole.dice) and len(moved) < len(self.throw.dice)
        return whole if moved and fits and self.stayed else self.throw

    def _in_tray(self, marks: Sequence[Mark]) -> tuple[Mark, ...]:
        there = {other.id for other in self.throw.others}
        return tuple(mark for mark in marks if mark.id in there)

    def _a_kind_came_back(self) -> bool:
        """Return whether just the right dice of some kind were thrown. Stress dice do not count."""
        left = self._in_tray(self.loose)
        return any(
            thrown_of(kind, self.throw.dice) == wanted_of(kind, self.ask.dice) > 0
            and not thrown_of(kind, left)
            for kind in Kind
            if kind is not Kind.STRESS
        )

    def _has_new_die(self, left: Sequence[Mark]) -> bool:
        """Return whether more Stress dice were thrown than were picked up."""
        lifted = thrown_of(Kind.STRESS, self.loose) - thrown_of(Kind.STRESS, left)
        return thrown_of(Kind.STRESS, self.throw.dice) > lifted

    def _same_colours(self) -> bool:
        before = _base_shades(self.loose)
        return not before or all(
            min(shade.gap(old) for old in before) < _OTHER_COLOUR
            for shade in _base_shades(self.throw.dice)
        )


def _base_shades(marks: Sequence[Mark]) -> list[Shade]:
    return [Shade.of(mark.colour) for mark in marks if mark.colour and mark.kind is Kind.BASE]
