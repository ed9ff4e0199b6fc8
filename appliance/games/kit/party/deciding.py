"""A game's declared moves as the kit's actions: each gets its form, and its outcome as events."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Generic, assert_never

from appliance.games.forms import Entries
from appliance.games.game import Outcome, Refusal
from appliance.games.kit.actions import Actions
from appliance.games.kit.filling import Filling
from appliance.games.kit.party.book import ActionMove, AmendMove, Book, RollMove
from appliance.games.kit.party.fields import NO_SHEET, THROWN
from appliance.games.kit.party.play import Play
from appliance.games.kit.party.roll import Result, Roll, listed
from appliance.games.kit.party.roster import roster_moves
from appliance.games.kit.party.sheet import Party, Recipe, S
from appliance.games.kit.party.state import Event, State
from appliance.games.values import Seat

REAL_DICE = "real_dice"


@dataclass(frozen=True, slots=True)
class Deciding(Generic[S]):
    book: Book[S]

    def actions(self) -> Actions[State[S], Event]:
        actions = Actions[State[S], Event]()
        actions.add("pick", "Pick")(self._pick)
        for moves in (roster_moves(self.book), *self.book.moves):
            for move in moves.declared:
                match move:
                    case RollMove():
                        actions.add(move.key, move.title, submit="Roll")(partial(self._roll, move))
                    case ActionMove():
                        declare = actions.add(move.key, move.title, submit=move.submit)
                        declare(partial(self._act, move))
                    case AmendMove():
                        actions.add(move.key, move.title)(partial(self._amend, move))
                    case _:
                        assert_never(move)
        return actions

    def roll_moves(self) -> list[RollMove[S]]:
        declared = (move for moves in self.book.moves for move in moves.declared)
        return [move for move in declared if isinstance(move, RollMove)]

    def readied(self, state: State[S]) -> Roll[S] | None:
        """The roll that waits for its dice, worked out from the sheets as they now stand."""
        if state.ready is None:
            return None
        move = next(move for move in self.roll_moves() if move.key == state.ready.action)
        form = Filling(move.title, state.ready.entries, Seat.TRAY, submitted=True)
        try:
            return self._prepare(move, state, form)
        except Refusal:
            return None

    def _pick(self, state: State[S], form: Filling) -> Outcome[Event]:
        who = form.given("who", "")
        sheet = state.party.get(who) if who else self.book.sheet()
        play = Play.of(self.book, state, form.dice).afresh().staging(picked=who, again=sheet.last)
        picked = Result(state.party, f"{sheet.name or 'Nobody'} picked")
        return play.act(picked).outcome(who, closes_roll=True)

    def _act(self, move: ActionMove[S], state: State[S], form: Filling) -> Outcome[Event]:
        result = move.act(state.party, form)
        form.preview(*result.notes)
        play = Play.of(self.book, state, form.dice)
        if move.moves_on:
            play = play.afresh().staging(news=(result.headline, *result.notes))
        elif result.notes:
            play = play.staging(news=result.notes)
        return play.act(result).outcome(form.given("who", ""), closes_roll=move.moves_on)

    def _amend(self, move: AmendMove[S], state: State[S], form: Filling) -> Outcome[Event]:
        if state.shown is None:
            raise Refusal(f"{move.title}: there is no open roll.")
        result = move.amend(state.party, state.shown, form)
        shown = state.shown.model_copy(
            update={
                "card": result.card,
                "headline": result.headline,
                "notes": result.notes,
                "facts": state.shown.facts | result.facts,
            }
        )
        play = Play.of(self.book, state, form.dice).staging(shown=shown)
        return play.act(result).outcome(shown.who, amends_roll=True)

    def _roll(self, move: RollMove[S], state: State[S], form: Filling) -> Outcome[Event]:
        roll = self._prepare(move, state, form)
        party, claimed = state.party, form.has(THROWN)
        by_hand = not roll.is_the_gms(party) or claimed or form.switch(REAL_DICE, "Real dice")
        form.preview(*roll.preview())

        entries: Entries = {field.name: field.value for field in form.fields}
        entries.pop("roller", None)
        recipe = Recipe(action=move.key, entries=entries | {"who": roll.who})
        play = Play.of(self.book, state, form.dice, by_hand=by_hand and roll.is_the_gms(party))
        play = play.afresh().staging(party=_noted(party, roll.who, recipe))
        play = play.staging(picked=roll.who, again=recipe)
        if claimed:
            if state.shown is None or not state.shown.unclaimed:
                raise Refusal("There is no plain throw to use.")
            faces = state.shown.unclaimed
            form.preview(f"Uses the throw: {listed(face.value for face in faces)}")
            return play.throw(roll, faces, play.key).outcome(roll.who, amends_roll=True)
        if not by_hand:
            return play.roll_digitally(roll, play.key).outcome(roll.who, closes_roll=True)
        play = replace(play.staging(ready=recipe), headlines=(f"Next throw: {roll.doing}",))
        return play.outcome(roll.who, closes_roll=True)

    def _prepare(self, move: RollMove[S], state: State[S], form: Filling) -> Roll[S]:
        sheet = self._roller(move, state, form)
        if sheet.name:
            form.title = f"{sheet.name}: {move.title}"
        return move.prepare(state.party, sheet, form).model_copy(update={"who": sheet.id})

    def _roller(self, move: RollMove[S], state: State[S], form: Filling) -> S:
        party = state.party
        if form.has("who") or not party.sheets:
            who = form.given("who", "")
        else:
            names = {sheet.id: sheet.name for sheet in party.sheets}
            names |= {NO_SHEET: "No sheet"} if move.sheetless else {}
            who = form.pick("roller", "Who", names, state.picked or NO_SHEET)
        if who and who != NO_SHEET:
            return party.get(who)
        if not move.sheetless:
            raise Refusal(f"{move.title} needs a character: add one first.")
        return self.book.sheet()


def _noted(party: Party[S], who: str, recipe: Recipe) -> Party[S]:
    sheet = party.find(who)
    return party.having(sheet.but(last=recipe)) if sheet else party
