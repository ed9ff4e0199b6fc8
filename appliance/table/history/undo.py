"""Holds the latest transactions, and knows which stand and what Undo and Redo would do."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from appliance.games.roles import Actor
from appliance.table.history.journal import Booking, Snapshot, Stored, Transaction
from appliance.table.history.moves import AnyGame, History
from appliance.table.history.roll_record import without_unmarked_figures

DEPTH = 200
"""At least this many transactions can be undone or corrected. Older ones are a snapshot."""


@dataclass(frozen=True, eq=False)
class UndoLog:
    history: History
    transactions: tuple[Transaction, ...]
    last_seq: int
    last_roll: int
    campaign: str

    @classmethod
    def open(cls, game: AnyGame, stored: Stored) -> Self:
        """Raises `ValueError` if the game cannot read the snapshot, or an event."""
        start = History(game, game.start())
        if snapshot := stored.snapshot:
            start = History(game, type(start.base).model_validate(snapshot.state), snapshot.slot)
        history = start.rebuilt(_standing(stored.transactions))
        return cls(history, stored.transactions, stored.last_seq, stored.last_roll, stored.campaign)

    def history_with(self, transaction: Transaction) -> History:
        return self.history.rebuilt(_standing((*self.transactions, transaction)))

    def recorded(self, transaction: Transaction, history: History) -> Self:
        return replace(
            self,
            history=history,
            transactions=(*self.transactions, transaction),
            last_seq=transaction.seq,
            last_roll=max([self.last_roll, *(roll.id for roll in transaction.rolls)]),
        )

    def first(self, count: int) -> Self:
        """Return the log as it stood after the first `count` of its transactions."""
        earlier = self.transactions[:count]
        return replace(self, history=self.history.rebuilt(_standing(earlier)), transactions=earlier)

    def stands(self, transaction: Transaction) -> bool:
        return transaction.seq not in self._voided

    def to_undo(self, actor: Actor) -> Transaction | None:
        """Return the latest step that stands. Players pass over the GM's secret ones."""
        standing = (each for each in self.transactions[::-1] if self.stands(each))
        return _first_for(actor, (each for each in standing if each.label))

    def to_redo(self, actor: Actor) -> Transaction | None:
        """Return the step that was last undone, if nothing has been done since."""
        undone = []
        for each in reversed(self.transactions):
            if each.label:
                break
            if each.voids in self._voided:
                undone.append(each.voids)
        by_seq = {each.seq: each for each in self.transactions}
        return _first_for(actor, (by_seq[seq] for seq in undone if seq in by_seq))

    def trimmed(self) -> tuple[Self, Snapshot] | None:
        """Fold the older transactions into a snapshot, once there are enough of them."""
        if len(self.transactions) < 2 * DEPTH:
            return None
        for cut in range(len(self.transactions) - DEPTH, DEPTH // 2, -1):
            older, newer = self.transactions[:cut], self.transactions[cut:]
            seq, slot = older[-1].seq, max([0, *(each.slot for each in _standing(older))])
            if not _reaches_back(newer, seq, slot):
                past = self.history.rebuilt(b for b in self.history.bookings if b.slot <= slot)
                state = past.state.model_dump(mode="json")
                snapshot = Snapshot(game=past.game.key, seq=seq, slot=past.last_slot, state=state)
                return replace(self, history=self.history.after(past), transactions=newer), snapshot
        return None

    @cached_property
    def _voided(self) -> set[int]:
        return _voided(self.transactions)


def label_for(step: Transaction, actor: Actor) -> str:
    """Return what Undo or Redo calls a step on this actor's screen."""
    unmarked = any(booking.outcome.gm_facts is None for booking in step.bookings)
    if unmarked and not actor.sees_npc_figures:
        return without_unmarked_figures(step.label, step.game)
    return step.label


def _first_for(actor: Actor, steps: Iterable[Transaction]) -> Transaction | None:
    return next((step for step in steps if actor.is_gm or not step.secret), None)


def _voided(transactions: Iterable[Transaction]) -> set[int]:
    voided: set[int] = set()
    for each in transactions:
        if each.voids is not None:
            voided.add(each.voids)
        if each.restores is not None:
            voided.discard(each.restores)
    return voided


def _standing(transactions: Sequence[Transaction]) -> list[Booking]:
    voided = _voided(transactions)
    slots: dict[int, Booking] = {}
    for each in transactions:
        if each.seq not in voided and each.joins not in voided:
            for slot in each.clears:
                slots.pop(slot, None)
            slots.update((booking.slot, booking) for booking in each.bookings)
    return [slots[slot] for slot in sorted(slots)]


def _reaches_back(transactions: Iterable[Transaction], seq: int, slot: int) -> bool:
    """Return whether any of these touches a transaction up to `seq`, or a slot up to `slot`."""
    return any(
        any(other is not None and other <= seq for other in (each.joins, each.voids, each.restores))
        or any(other <= slot for other in (*each.clears, *(b.slot for b in each.bookings)))
        for each in transactions
    )
