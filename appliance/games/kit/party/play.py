"""One move played out: its own result, the GM's digital dice, and the rolls left owing."""

from dataclasses import dataclass, field, replace
from typing import Generic, Self

from appliance.games.game import Outcome
from appliance.games.kit.party.book import Book
from appliance.games.kit.party.roll import Result, Roll
from appliance.games.kit.party.sheet import Crisis, Party, S
from appliance.games.kit.party.state import Event, Json, Owed, Shown, State, Stricken, changes
from appliance.games.kit.rolling import Roller
from appliance.games.values import Face
from appliance.games.views import Tone

SOUNDS = {Tone.GOOD: "good", Tone.BAD: "bad"}


@dataclass(frozen=True, slots=True)
class Play(Generic[S]):
    book: Book[S]
    before: State[S]
    state: State[S]
    dice: Roller
    by_hand: bool = False
    headlines: tuple[str, ...] = ()
    facts: Json = field(default_factory=dict)
    rolled: tuple[Face, ...] = ()
    """The dice of the move's own digital rolls, without those of their follow-ups."""

    @classmethod
    def of(cls, book: Book[S], state: State[S], dice: Roller, *, by_hand: bool = False) -> Self:
        return cls(book, state, state.but(moves=state.moves + 1), dice, by_hand)

    @property
    def key(self) -> tuple[int, ...]:
        """Names this move's follow-ups, and names them alike when it is decided again."""
        return (self.state.moves,)

    def staging(self, **changes: object) -> Self:
        return replace(self, state=self.state.but(**changes))

    def afresh(self) -> Self:
        """With the last roll off the screen."""
        return self.staging(ready=None, shown=None, news=(), alarm=None)

    def act(self, result: Result[S]) -> Self:
        return self._book(result)._owe(result, self.key, own=True)

    def throw(self, roll: Roll[S], faces: tuple[Face, ...], key: tuple[int, ...]) -> Self:
        result = roll.resolve(self.state.party, roll.read(faces))
        return self._show(roll, result, key[0])._owe(result, key)

    def roll_digitally(self, roll: Roll[S], key: tuple[int, ...], *, own: bool = True) -> Self:
        faces = self.dice.faces(roll.dice.count, roll.dice.sides)
        result = roll.resolve(self.state.party, roll.read(faces))
        result = replace(result, headline=f"{result.headline} (digital)")
        marked = roll.model_copy(update={"doing": f"{roll.doing} (digital)"})
        play = replace(self, rolled=(*self.rolled, *faces)) if own else self
        return play._show(marked, result, key[0])._owe(result, key)

    def outcome(self, who: str = "", **flags: bool) -> Outcome[Event]:
        party = self.state.party
        standing = (owed for owed in self.state.owed if self.book.recall(owed).stands(party))
        after = self.state.but(owed=tuple(standing))
        acting, acted = after.party.acting, self.before.party.acting
        if acting and (acted is None or acted.id != acting.id):
            after = after.but(picked=acting.id, again=acting.last)
        sound = ""
        if after.shown and after.shown != self.before.shown:
            sound = SOUNDS.get(after.shown.card.tone, "")
        if stricken := _stricken(self.before.party, after.party):
            told = (line for line in reversed(self.headlines) if stricken.name in line)
            alarm = Stricken(who=stricken.id, cause=next(told, self.headlines[-1]))
            after, sound = after.but(alarm=alarm), "alarm"
        return Outcome[Event].model_validate(
            {
                "events": tuple(changes(self.before, after)),
                "headline": "; ".join(self.headlines),
                "who": after.party.name(who),
                "facts": self.facts,
                "rolled": self.rolled,
                "sound": sound,
                **flags,
            }
        )

    def _book(self, result: Result[S]) -> Self:
        return replace(
            self,
            state=self.state.but(party=result.party),
            headlines=(*self.headlines, result.headline),
            facts=self.facts | result.facts,
        )

    def _show(self, roll: Roll[S], result: Result[S], move: int) -> Self:
        assert result.card is not None, "a roll has a figure to show"
        last = self.state.shown
        goes_on = last if last and last.move == move else None
        shown = Shown(
            move=move,
            who=roll.who,
            doing=roll.doing,
            card=result.card,
            headline=result.headline,
            notes=result.notes,
            earlier=(goes_on.headline, *goes_on.earlier) if goes_on else (),
            facts=result.facts,
        )
        return self._book(result).staging(shown=shown)

    def _owe(self, result: Result[S], key: tuple[int, ...], *, own: bool = False) -> Self:
        play = self
        for place, roll in enumerate(result.then):
            party = play.state.party
            if not roll.stands(party):
                continue
            if roll.is_the_gms(party) and not self.by_hand:
                play = play.roll_digitally(roll, (*key, place), own=own)
                continue
            stored = roll.model_dump(mode="json")
            owed = Owed(key=(*key, place), kind=roll.kind, roll=stored, by_hand=self.by_hand)
            play = play.staging(owed=(*play.state.owed, owed))
        return play


def _stricken(before: Party[S], after: Party[S]) -> S | None:
    """Whose crisis has deepened, a player's before an NPC's."""

    def depth(crisis: Crisis | None) -> int:
        return crisis.depth if crisis else 0

    worse = [
        sheet
        for sheet in after.sheets
        if (older := before.find(sheet.id)) and depth(sheet.crisis()) > depth(older.crisis())
    ]
    return min(worse, key=lambda sheet: sheet.npc, default=None)
