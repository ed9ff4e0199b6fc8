"""Passes rounds and turns. Those outside the turn order have their turn between rounds.

A round records who has had their turn, so everyone has exactly one however the order changes.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Generic

from appliance.games.game import Refusal
from appliance.games.kit.form_builder import FormBuilder
from appliance.games.kit.party.checks import Initiative
from appliance.games.kit.party.definition import Moves
from appliance.games.kit.party.privacy import is_hidden, link_to, tags_of
from appliance.games.kit.party.roll import Result
from appliance.games.kit.party.sheet import Party, S
from appliance.games.roles import GM_OR_KIOSK, OWNER, Actor
from appliance.games.views import Button, Do, Fill, Place, Row, Section, Stat, Tone

Tick = Callable[[Result[S], S], Result[S]]
"""A tick adds to a result what the passing of time does to one character."""


def next_turn_button(party: Party[S]) -> Do:
    ending = {"round": str(party.round), "turn": _acting_id(party)}
    return Do(label="Next turn", action="next-turn", entries={**ending}, place=Place.NEXT)


def next_round_button(party: Party[S], label: str = "Next round") -> Do:
    return Do(label=label, action="next-round", entries={"round": str(party.round)})


def initiative_page(party: Party[S], actor: Actor) -> Iterator[Section]:
    roll = Fill(label="Roll initiative", action="initiative")
    end = Do(label="End the fight", action="end-fight")
    next_round = next_round_button(party)
    if not party.order:
        buttons: tuple[Button, ...] = (roll, next_round, end) if party.round else (roll, next_round)
        yield Section(text="There is no turn order yet.", buttons=buttons)
        return
    yield Section(buttons=(next_turn_button(party), next_round, roll, end))
    rows = (
        turn_row(party, sheet, actor, Stat(label="Initiative", value=sheet.rank[0]))
        for sheet in party.order
    )
    yield Section(title=f"Round {party.round}", rows=tuple(rows))


def _no_change(result: Result[S], _: S) -> Result[S]:
    return result


@dataclass(frozen=True, slots=True)
class TurnOrder(Generic[S]):
    turn_begins: Tick[S] = _no_change
    turn_ends: Tick[S] = _no_change
    round_begins: Callable[[Result[S]], Result[S]] | None = None
    sections: Callable[[Party[S], Actor], Iterable[Section]] = initiative_page

    def moves(self) -> Moves[S]:
        moves = Moves[S]()

        @moves.action(
            "next-turn",
            "Next turn",
            by=OWNER,
            whose=lambda party, _: _acting_id(party),
            moves_on=True,
        )
        def next_turn(party: Party[S], form: FormBuilder) -> Result[S]:
            over = f"That turn is already over. {whose_turn(party)}."
            form.expect("round", party.round, over)
            form.expect("turn", _acting_id(party), over)
            return _announced(self._pass(Result(party, "")))

        @moves.action("next-round", "Next round", by=GM_OR_KIOSK, moves_on=True)
        def next_round(party: Party[S], form: FormBuilder) -> Result[S]:
            over = f"That round is already over. {whose_turn(party)}."
            form.expect("round", party.round, over)
            result = Result(party, "")
            while result.party.round == party.round:
                result = self._pass(result)
            return _announced(result)

        return moves

    def page(self, party: Party[S], actor: Actor) -> Iterable[Section]:
        return self.sections(party, actor)

    def begin(self, party: Party[S]) -> Result[S] | None:
        """Begin the first turn of a new order. Return None if a turn is under way."""
        if party.turn or party.acted is None or not party.waiting:
            return None
        return _announced(self._begin_next(Result(party, "")))

    def to_next_action(self, party: Party[S]) -> Result[S]:
        """Pass the turns of those who have used their action, or cannot use it."""
        result = Result(party, "")
        while any(sheet.takes_turns() for sheet in result.party.order):
            acting = result.party.acting
            if acting and acting.takes_turns() and acting.id not in result.party.used_action:
                break
            result = self._pass(result)
        return result

    def without(self, result: Result[S], who: str) -> Result[S]:
        """Take a character out of the game. If it was their turn, the next one begins."""
        before = result.party
        acted = tuple(each for each in before.finished if each != who)
        begun = tuple(each for each in before.begun if each != who)
        party = before.without(who).replace(acted=acted, begun=begun)
        if before.turn != who:
            return replace(result, party=party)
        result = replace(result, party=party.replace(turn=""))
        if not party.order:
            return result
        result = self._next(result)
        return result.with_notes(whose_turn(result.party))

    def _pass(self, result: Result[S]) -> Result[S]:
        if acting := result.party.acting:
            if not result.party.turn and result.party.acted is not None:
                result = self._begin(result, acting.id)
            result = self._end(result, acting.id)
        return self._next(result)

    def _next(self, result: Result[S]) -> Result[S]:
        return self._begin_next(result if result.party.waiting else self._new_round(result))

    def _begin_next(self, result: Result[S]) -> Result[S]:
        """Those above the next fighter who cannot act have missed their turn in this round."""
        party = result.party
        if not party.waiting:
            return result
        first, order = party.waiting[0], party.order
        passed_over = (sheet.id for sheet in order[: order.index(first)])
        acted = tuple(dict.fromkeys((*party.finished, *passed_over)))
        return self._begin(
            replace(result, party=party.replace(turn=first.id, acted=acted)), first.id
        )

    def _begin(self, result: Result[S], who: str) -> Result[S]:
        party = result.party
        if who in party.begun:
            return result
        result = replace(result, party=party.replace(begun=(*party.begun, who)))
        return self.turn_begins(result, party.get(who))

    def _end(self, result: Result[S], who: str) -> Result[S]:
        party = result.party
        if who in party.finished:
            return result
        result = replace(result, party=party.replace(turn="", acted=(*party.finished, who)))
        return self.turn_ends(result, party.get(who))

    def _new_round(self, result: Result[S]) -> Result[S]:
        outsiders = [sheet.id for sheet in result.party.sheets if not sheet.rank]
        for who in outsiders:
            result = self._end(result, who)
        party = result.party.replace(round=result.party.round + 1, turn="", acted=(), begun=())
        result = replace(result, party=party.replace(used_action=()))
        if self.round_begins:
            result = self.round_begins(result)
        for who in outsiders:
            result = self._begin(result, who)
        return result


def initiative_moves(roll_for: Callable[[S], Initiative[S]]) -> Moves[S]:
    """Declare the actions that start and end a fight whose turn order is rolled."""
    moves = Moves[S]()

    @moves.action("initiative", "Initiative", by=GM_OR_KIOSK, submit="Roll", moves_on=True)
    def initiative(party: Party[S], form: FormBuilder) -> Result[S]:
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
        after = party.with_sheets(*(party.get(who).replace(rank=()) for who in chosen))
        # A whole new order before any turn has ended decides afresh who opens the round.
        turn = party.turn if after.order or party.finished else ""
        after = after.replace(round=max(1, party.round), turn=turn, acted=party.finished)
        has_npc = any(map(party.is_npc, chosen))
        return Result(after, "" if has_npc else "Initiative is called", then=rolls)

    @moves.action("end-fight", "End the fight", by=GM_OR_KIOSK, moves_on=True)
    def end_fight(party: Party[S], form: FormBuilder) -> Result[S]:
        return Result(without_fight(party), "The fight is over")

    return moves


def without_fight(party: Party[S]) -> Party[S]:
    unranked = party.with_sheets(*(sheet.after_fight() for sheet in party.sheets))
    return unranked.replace(round=0, turn="", acted=(), begun=(), used_action=())


def turn_row(party: Party[S], sheet: S, actor: Actor, *stats: Stat) -> Row:
    acting = sheet == party.acting
    return Row(
        title=sheet.name,
        note="Acts now" if acting else "",
        stats=() if is_hidden(sheet, actor) else stats,
        tags=tags_of(sheet, actor),
        tap=link_to(sheet, actor),
        tone=Tone.GOOD if acting else Tone.PLAIN,
    )


def whose_turn(party: Party[S]) -> str:
    acting = party.acting
    return f"Round {party.round}" + (f": {acting.name}'s turn" if acting else "")


def _acting_id(party: Party[S]) -> str:
    return party.acting.id if party.acting else ""


def _announced(result: Result[S]) -> Result[S]:
    return replace(result, headline=whose_turn(result.party))
