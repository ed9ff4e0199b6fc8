"""One move played out: its own result, the GM's digital dice, and the rolls left owing."""

from dataclasses import dataclass, field, replace
from typing import Generic, Self

from appliance.games.game import Outcome
from appliance.games.kit.party.book import Book
from appliance.games.kit.party.checks import Initiative
from appliance.games.kit.party.privacy import Line, Private, full_text, public_text, texts
from appliance.games.kit.party.roll import Card, Result, Roll, listed
from appliance.games.kit.party.sheet import Party, S, Sheet
from appliance.games.kit.party.state import (
    Event,
    Json,
    Owed,
    Report,
    Shown,
    State,
    Stricken,
    changes,
)
from appliance.games.kit.rolling import Roller
from appliance.games.values import Face, Seat
from appliance.games.views import Tone

SOUNDS = {Tone.GOOD: "good", Tone.BAD: "bad"}
DIGITAL = "(digital)"


@dataclass(frozen=True, slots=True)
class Play(Generic[S]):
    book: Book[S]
    before: State[S]
    state: State[S]
    dice: Roller
    by_hand: bool = False
    headlines: tuple[Line, ...] = ()
    facts: Json = field(default_factory=dict)
    gm_facts: Json = field(default_factory=dict)
    rolled: tuple[Face, ...] = ()
    """The dice of the move's own digital rolls, without those of their follow-ups."""
    rollers: tuple[str, ...] = ()
    """Whose dice `rolled` holds."""
    subject: str | None = None
    """The name of the dice that the move threw or amended, if there are any."""

    @classmethod
    def of(cls, book: Book[S], state: State[S], dice: Roller, *, by_hand: bool = False) -> Self:
        return cls(book, state, state.but(moves=state.moves + 1), dice, by_hand)

    @property
    def key(self) -> tuple[int, ...]:
        """Names this move's follow-ups, and names them alike when it is decided again."""
        return (self.state.moves,)

    def staging(self, **changes: object) -> Self:
        return replace(self, state=self.state.but(**changes))

    def announcing(self, *news: Line) -> Self:
        return self.staging(news=texts(news, Seat.GM), public_news=texts(news, Seat.PLAYERS))

    def afresh(self) -> Self:
        """With the last roll off the screen."""
        return self.staging(ready=None, shown=None, alarm=None).announcing()

    def act(self, result: Result[S]) -> Self:
        return self._book(result)._owe(result, self.key, own=True)

    def amend(self, shown: Shown, result: Result[S]) -> Self:
        """Put a changed result in place of the one on show."""
        play = replace(self._book(result), subject=shown.subject).staging(shown=None)
        result = replace(result, facts=shown.facts | result.facts)
        return play._show(shown.who, shown.doing, result, shown.move)

    def throw(
        self, roll: Roll[S], faces: tuple[Face, ...], key: tuple[int, ...], *, digital: bool = False
    ) -> Self:
        result = roll.resolve(self.state.party, roll.read(faces))
        if digital:
            result = replace(result, headline=_worded("", result.headline, f" {DIGITAL}"))
        doing = f"{roll.doing} {DIGITAL}" if digital else roll.doing
        return self._book(result)._show(roll.who, doing, result, key[0])._owe(result, key)

    def roll_digitally(self, roll: Roll[S], key: tuple[int, ...]) -> Self:
        faces = self.dice.faces(roll.dice.count, roll.dice.sides)
        play = replace(self, rolled=(*self.rolled, *faces), rollers=(*self.rollers, roll.who))
        return play.throw(roll, faces, key, digital=True)

    def outcome(self, who: str = "", **flags: bool) -> Outcome[Event]:
        play = self._without_pointless_rolls()._with_first_turn()._as_group_roll()
        after, before = play.state, self.before
        acting, acted = after.party.acting, before.party.acting
        if acting and (acted is None or acted.id != acting.id):
            after = after.but(picked=acting.id, again=acting.last)
        sound = ""
        if after.shown and after.shown != before.shown:
            sound = SOUNDS.get(after.shown.card.tone, "")
        if stricken := _stricken(before.party, after.party):
            after, sound = after.but(alarm=play._alarm_for(stricken)), "alarm"
        elif after.alarm and _has_eased(after.alarm.who, before.party, after.party):
            after = after.but(alarm=None)
        return Outcome[Event].model_validate(
            {
                "events": tuple(changes(before, after)),
                "headline": "; ".join(texts(play.headlines, Seat.PLAYERS)),
                "who": listed(filter(None, map(after.party.name, play.rollers or (who,)))),
                "facts": play.facts,
                "gm_facts": play.gm_facts,
                "rolled": play.rolled,
                "subject": play.subject or "",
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
            gm_facts=self.gm_facts | result.gm_facts,
        )

    def _show(self, who: str, doing: str, result: Result[S], move: int) -> Self:
        assert result.card is not None, "a roll has a figure to show"
        last = self.state.shown if self.state.shown and self.state.shown.move == move else None
        subject = f"dice-{self.state.moves}" if self.subject is None else self.subject
        public_card = result.public_card or result.card
        shown = Shown(
            **dict(_report(result, result.card, last, Seat.GM)),
            public=_report(result, public_card, last.public if last else None, Seat.PLAYERS),
            move=move,
            who=who,
            doing=doing,
            subject=subject,
            facts=result.facts,
        )
        return replace(self, subject=subject).staging(shown=shown)

    def _owe(self, result: Result[S], key: tuple[int, ...], *, own: bool = False) -> Self:
        play = self
        for place, roll in enumerate(result.then):
            party = play.state.party
            if not roll.stands(party):
                continue
            if self.by_hand or not roll.is_the_gms(party):
                stored = roll.model_dump(mode="json")
                owed = Owed(key=(*key, place), kind=roll.kind, roll=stored, by_hand=self.by_hand)
                play = play.staging(owed=(*play.state.owed, owed))
            elif own:
                play = play.roll_digitally(roll, (*key, place))
            else:
                play = play._follow_digitally(roll, (*key, place))
        return play

    def _follow_digitally(self, roll: Roll[S], key: tuple[int, ...]) -> Self:
        """The card stays with the dice on screen, and this roll is told in lines below it."""
        faces = roll.read(self.dice.faces(roll.dice.count, roll.dice.sides))
        result = roll.resolve(self.state.party, faces)
        name = self.state.party.name(roll.who) or "The opponent"
        thrown = f"{name}: {roll.doing}, {listed(faces)} {DIGITAL}. "
        line = _worded(thrown, result.headline, "")
        notes = (note for note in result.notes if note != result.headline)
        play = self._book(replace(result, headline=line))._noting(line, *notes)
        return play._owe(result, key)

    def _noting(self, *lines: Line) -> Self:
        shown = self.state.shown
        assert shown is not None, "a follow-up has a roll before it"
        assert shown.public is not None, "this move has just shown that roll"
        public = {"notes": (*shown.public.notes, *texts(lines, Seat.PLAYERS))}
        notes = (*shown.notes, *texts(lines, Seat.GM))
        update = {"notes": notes, "public": shown.public.model_copy(update=public)}
        return self.staging(shown=shown.model_copy(update=update))

    def _without_pointless_rolls(self) -> Self:
        party = self.state.party
        standing = (owed for owed in self.state.owed if self.book.recall(owed).stands(party))
        return self.staging(owed=tuple(standing))

    def _with_first_turn(self) -> Self:
        """Once all initiative is in, the first turn begins.

        A roll that it calls for is owed even by an NPC, as this move's dice are someone else's.
        """
        rolling = any(owed.kind == Initiative.kind for owed in self.state.owed)
        turns = self.book.turns
        result = turns.begin(self.state.party) if turns and not rolling else None
        if result is None:
            return self
        return replace(self.staging(party=result.party), by_hand=True)._owe(result, self.key)

    def _as_group_roll(self) -> Self:
        """The dice of several NPCs are on screen together, so no one result is the card's."""
        shown = self.state.shown
        if shown is None or shown.public is None or len(self.rollers) < 2:
            return self
        card = Card(figure="", caption=listed(map(self.state.party.name, self.rollers)))

        def listing(report: Report) -> dict[str, object]:
            return {"card": card, "earlier": (report.headline, *report.earlier)}

        public = shown.public.model_copy(update=listing(shown.public))
        update = listing(shown) | {"who": "", "facts": {}, "public": public}
        for_all = {key: fact for key, fact in self.gm_facts.items() if key == Initiative.kind}
        play = replace(self, facts={}, gm_facts=for_all)
        return play.staging(shown=shown.model_copy(update=update))

    def _alarm_for(self, stricken: Sheet) -> Stricken:
        told = (line for line in reversed(self.headlines) if stricken.name in full_text(line))
        cause = next(told, self.headlines[-1])
        return Stricken(
            who=stricken.id,
            cause=full_text(cause),
            public_cause=public_text(cause),
            subject=self.subject or f"action-{self.state.moves}",
        )


def _worded(before: str, line: Line, after: str) -> Private:
    return Private(before + full_text(line) + after, before + public_text(line) + after)


def _report(result: Result[S], card: Card, last: Report | None, seat: Seat) -> Report:
    return Report(
        card=card,
        headline="".join(texts([result.headline], seat)),
        notes=texts(result.notes, seat),
        earlier=(last.headline, *last.earlier) if last else (),
    )


def _depth(sheet: Sheet | None) -> int:
    crisis = sheet.crisis() if sheet else None
    return crisis.depth if crisis else 0


def _has_eased(who: str, before: Party[S], after: Party[S]) -> bool:
    return _depth(after.find(who)) < _depth(before.find(who))


def _stricken(before: Party[S], after: Party[S]) -> S | None:
    """Whose crisis has deepened, a player's before an NPC's."""
    worse = [
        sheet
        for sheet in after.sheets
        if (older := before.find(sheet.id)) and _depth(sheet) > _depth(older)
    ]
    return min(worse, key=lambda sheet: sheet.npc, default=None)
