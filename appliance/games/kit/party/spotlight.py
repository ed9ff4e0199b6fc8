"""The main screen of a party game."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Generic

from appliance.games.forms import Entries
from appliance.games.game import Refusal
from appliance.games.kit.actions import Actions
from appliance.games.kit.party.book import Book, RollMove
from appliance.games.kit.party.deciding import Deciding
from appliance.games.kit.party.fields import THROWN
from appliance.games.kit.party.pages import status_row
from appliance.games.kit.party.roll import Card, Roll, notation, total
from appliance.games.kit.party.sheet import Recipe, S
from appliance.games.kit.party.state import Event, State
from appliance.games.kit.party.turns import NEXT_TURN
from appliance.games.kit.wording import signed
from appliance.games.values import Seat
from appliance.games.views import Alarm, Button, Do, Fill, Go, Spotlight

CHARACTERS = Go(label="Characters", page="characters")


@dataclass(frozen=True, slots=True)
class Stage(Generic[S]):
    book: Book[S]
    deciding: Deciding[S]
    actions: Actions[State[S], Event]

    def spotlight(self, state: State[S], seat: Seat) -> Spotlight:
        party, shown = state.party, state.shown
        readied = self.deciding.readied(state)
        card = shown.card if shown else _awaiting(readied)
        sheet = party.find(shown.who if shown else state.picked)
        lines = (*state.news, *(shown.notes if shown else ()), *self.book.reminders(party))
        acts = seat is not Seat.WATCHER
        return Spotlight(
            **dict(card),
            who=sheet.name if sheet else "",
            who_stats=status_row(sheet, seat).stats[:3] if sheet else (),
            doing=shown.doing if shown else readied.doing if readied else "",
            consequences=tuple(dict.fromkeys((*lines, *(shown.earlier if shown else ())))),
            alarm=alarm_of(state),
            people=tuple(
                Go(label=each.name, page=f"character:{each.id}")
                for each in sorted(party.sheets, key=lambda each: each.npc)
                if acts or not each.npc
            ),
            buttons=tuple(self._buttons(state, waiting=readied is not None)) if acts else (),
            menu=(CHARACTERS, *self._menu(state)) if acts else (CHARACTERS,),
            status=tuple(status_row(each, seat) for each in party.sheets),
        )

    def _buttons(self, state: State[S], *, waiting: bool) -> Iterator[Button]:
        if waiting and state.ready:
            yield Fill(label="Adjust", action=state.ready.action, entries=state.ready.entries)
            yield Do(label="Cancel", action="pick", entries={"who": state.picked})
            return
        party, shown = state.party, state.shown
        if shown and any(owed.key[0] == shown.move for owed in state.owed):
            return
        urgent = list(self.book.urgent(party, shown))
        yield from urgent
        if shown and shown.unclaimed:
            thrown: Entries = {THROWN: str(len(shown.unclaimed))}
            for move in self._rolls(state):
                if move.claims:
                    yield Fill(label=f"As {move.title.lower()}", action=move.key, entries=thrown)
        if party.order:
            yield NEXT_TURN
        if not (shown and shown.unclaimed):
            yield from self._again(state, state.again) if state.again else ()
            main = (move for move in self._rolls(state) if move.main and len(urgent) < 2)
            yield from (Fill(label=move.title, action=move.key) for move in main)
        if not party.sheets:
            yield CHARACTERS

    def _rolls(self, state: State[S]) -> Iterator[RollMove[S]]:
        return (move for move in self.deciding.roll_moves() if move.sheetless or state.party.sheets)

    def _again(self, state: State[S], recipe: Recipe) -> Iterator[Button]:
        """The last roll in one tap; or its form, where something in it no longer fits."""
        try:
            form = self.actions.offer(state, recipe.action, recipe.entries, Seat.TRAY)
        except Refusal:
            return
        fitting: Entries = {field.name: field.value for field in form.fields}
        fitting["who"] = recipe.entries["who"]
        button = Do if fitting == recipe.entries else Fill
        if form.problem is None:
            yield button(label="Again", action=recipe.action, entries=fitting)

    def _menu(self, state: State[S]) -> Iterator[Button]:
        if self.book.turns:
            yield Go(label="Turn order", page="turns")
        yield from self.book.menu(state.party)
        for move in self._rolls(state):
            if move.main or move.sheetless:
                yield Fill(label=move.title, action=move.key)
        if state.party.find(state.picked):
            yield Do(label="Pick nobody", action="pick")


def alarm_of(state: State[S]) -> Alarm | None:
    """It stands until the next roll, or until the crisis is over."""
    if state.alarm is None:
        return None
    sheet = state.party.find(state.alarm.who)
    if sheet is None or (crisis := sheet.crisis()) is None:
        return None
    return Alarm(
        heading=crisis.heading,
        who=sheet.name,
        working=state.alarm.cause,
        name=f"{sheet.name} is {sheet.helpless()}" if sheet.helpless() else crisis.heading,
        effect=crisis.effect,
    )


def _awaiting(roll: Roll[S] | None) -> Card:
    if roll is None:
        return Card(figure="", caption="")
    added = total(roll.terms)
    return Card(
        figure=notation(roll.dice),
        caption=f"{signed(added)} to add" if added else "to throw",
        stats=roll.goal(),
        terms=roll.terms,
    )
