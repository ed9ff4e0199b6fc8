"""Rounds and turns. Those outside the turn order have their turn between one round and the next."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Generic

from appliance.games.game import Refusal
from appliance.games.kit.filling import Filling
from appliance.games.kit.party.book import Moves
from appliance.games.kit.party.checks import Initiative
from appliance.games.kit.party.roll import Result
from appliance.games.kit.party.sheet import Party, S
from appliance.games.views import Button, Do, Fill, Go, Row, Section, Stat, Tone

Tick = Callable[[Result[S], S], Result[S]]
"""Adds to a result what the passing of time does to one character."""

NEXT_TURN = Do(label="Next turn", action="next-turn")
NEXT_ROUND = Do(label="Next round", action="next-round")


def _no_change(result: Result[S], _: S) -> Result[S]:
    return result


@dataclass(frozen=True, slots=True)
class Clock(Generic[S]):
    turn_begins: Tick[S] = _no_change
    turn_ends: Tick[S] = _no_change
    round_begins: Callable[[Result[S]], Result[S]] | None = None

    def moves(self) -> Moves[S]:
        moves = Moves[S]()

        @moves.action("next-turn", "Next turn", moves_on=True)
        def next_turn(party: Party[S], form: Filling) -> Result[S]:
            return _announced(self._pass(Result(party, "")))

        @moves.action("next-round", "Next round", moves_on=True)
        def next_round(party: Party[S], form: Filling) -> Result[S]:
            result = Result(party, "")
            while result.party.round == party.round:
                result = self._pass(result)
            return _announced(result)

        return moves

    def _pass(self, result: Result[S]) -> Result[S]:
        order, acting = result.party.order, result.party.acting
        waiting = []
        if acting is not None:
            result = self.turn_ends(result, acting)
            waiting = [sheet for sheet in order[order.index(acting) + 1 :] if sheet.takes_turns()]
        if not waiting:
            result = self._new_round(result)
            waiting = [sheet for sheet in result.party.order if sheet.takes_turns()]
        if not waiting:
            return result
        result = replace(result, party=result.party.but(turn=waiting[0].id))
        return self.turn_begins(result, waiting[0])

    def _new_round(self, result: Result[S]) -> Result[S]:
        outsiders = [sheet.id for sheet in result.party.sheets if not sheet.rank]
        for who in outsiders:
            result = self.turn_ends(result, result.party.get(who))
        result = replace(result, party=result.party.but(round=result.party.round + 1, turn=""))
        if self.round_begins:
            result = self.round_begins(result)
        for who in outsiders:
            result = self.turn_begins(result, result.party.get(who))
        return result


def initiative_moves(roll_for: Callable[[S], Initiative[S]]) -> Moves[S]:
    """For a game whose turn order is rolled."""
    moves = Moves[S]()

    @moves.action("initiative", "Initiative", submit="Roll", moves_on=True)
    def initiative(party: Party[S], form: Filling) -> Result[S]:
        able = [sheet for sheet in party.sheets if sheet.takes_turns()]
        if not able:
            raise Refusal("Nobody can fight: add a character first.")
        late = [sheet.id for sheet in able if not sheet.rank]
        names = {sheet.id: sheet.name for sheet in able}
        chosen = form.several("fighters", "Who rolls", names, late or names)
        if not chosen:
            raise Refusal("Choose who rolls.")
        rolls = tuple(roll_for(party.get(who)) for who in chosen)
        form.preview(f"Each player throws a d{rolls[0].dice.sides}. The tray rolls for NPCs.")
        after = party.having(*(party.get(who).but(rank=()) for who in chosen))
        after = after.but(round=max(1, party.round), turn=party.turn if after.order else "")
        return Result(after, "Initiative", then=rolls)

    @moves.action("end-fight", "End the fight", moves_on=True)
    def end_fight(party: Party[S], form: Filling) -> Result[S]:
        return Result(at_peace(party), "The fight is over")

    return moves


def at_peace(party: Party[S]) -> Party[S]:
    return party.having(*(sheet.but(rank=()) for sheet in party.sheets)).but(round=0, turn="")


def initiative_page(party: Party[S]) -> Iterator[Section]:
    roll = Fill(label="Roll initiative", action="initiative")
    end = Do(label="End the fight", action="end-fight")
    if not party.order:
        buttons: tuple[Button, ...] = (roll, NEXT_ROUND, end) if party.round else (roll, NEXT_ROUND)
        yield Section(text="There is no turn order yet.", buttons=buttons)
        return
    yield Section(buttons=(NEXT_TURN, NEXT_ROUND, roll, end))
    rows = (
        turn_row(party, sheet, Stat(label="Initiative", value=sheet.rank[0]))
        for sheet in party.order
    )
    yield Section(title=f"Round {party.round}", rows=tuple(rows))


def turn_row(party: Party[S], sheet: S, *stats: Stat) -> Row:
    acting = sheet == party.acting
    return Row(
        title=sheet.name,
        note="Acts now" if acting else "",
        stats=stats,
        tags=sheet.tags(),
        tap=Go(label=sheet.name, page=f"character:{sheet.id}"),
        tone=Tone.GOOD if acting else Tone.PLAIN,
    )


def whose_turn(party: Party[S]) -> str:
    acting = party.acting
    return f"Round {party.round}" + (f": {acting.name}'s turn" if acting else "")


def _announced(result: Result[S]) -> Result[S]:
    return replace(result, headline=whose_turn(result.party))
