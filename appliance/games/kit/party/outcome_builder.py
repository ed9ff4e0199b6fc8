"""Builds a move's outcome from its result, the GM's digital dice and the rolls left owing."""

from dataclasses import replace
from typing import Generic

from appliance.games.game import Outcome
from appliance.games.kit.digital_dice import Roller
from appliance.games.kit.party.checks import Initiative
from appliance.games.kit.party.definition import GameDefinition
from appliance.games.kit.party.fight_view import headline_of
from appliance.games.kit.party.later_dice import dice_along, owed_with
from appliance.games.kit.party.privacy import Line, Private, full_text, public_text, texts
from appliance.games.kit.party.roll import Card, Result, Roll
from appliance.games.kit.party.sheet import Party, S, Sheet
from appliance.games.kit.party.state import (
    CrisisAlarm,
    Event,
    Json,
    Owed,
    Report,
    ShownRoll,
    State,
    changes,
)
from appliance.games.kit.wording import listed
from appliance.games.roles import GM, KIOSK, Actor
from appliance.games.values import Face
from appliance.games.views import Tone

SOUNDS = {Tone.GOOD: "good", Tone.BAD: "bad"}
DIGITAL = "(digital)"


class PartyOutcomeBuilder(Generic[S]):
    """Collects what one move changes. It lasts for one decision, so the game stays pure."""

    def __init__(
        self, definition: GameDefinition[S], state: State[S], dice: Roller, *, by_hand: bool = False
    ) -> None:
        self.state = state.replace(moves=state.moves + 1)
        self.headlines: list[Line] = []
        self.subject: str | None = None
        """This names the dice that the move threw or amended, if there are any."""
        self.key = (self.state.moves,)
        """Follow-up ids begin with this, which is the same when the move is decided again."""
        self._definition, self._before, self._dice, self._by_hand = definition, state, dice, by_hand
        self._facts: Json = {}
        self._gm_facts: Json = {}
        self._rolled: list[Face] = []
        """These are the move's own digital dice, without those of its follow-ups."""
        self._rollers: list[str] = []
        self._causes: dict[str, Line] = {}

    def announce(self, *news: Line) -> None:
        self.state = self.state.replace(news=texts(news, GM), public_news=texts(news, KIOSK))

    def clear_screen(self) -> None:
        self.state = self.state.replace(ready=None, shown=None, alarm=None, expects_attack=True)
        self.announce()

    def act(self, result: Result[S]) -> None:
        self._record(result)
        self._owe(result, self.key, own=True)

    def pass_turns(self, passed: Result[S]) -> None:
        """Book the turns that end because the next fighter acts. They get no line in the log."""
        self.announce(*passed.notes)
        self.act(passed)

    def amend(self, shown: ShownRoll, result: Result[S]) -> None:
        """Put a changed result in place of the one on screen."""
        self._record(result)
        self.subject, self.state = shown.subject, self.state.replace(shown=None)
        result = replace(result, facts=shown.facts | result.facts)
        self._show(shown.who, shown.doing, result, shown.move)
        self._show_what_happened("", result)

    def throw(
        self, roll: Roll[S], faces: tuple[Face, ...], key: tuple[int, ...], *, digital: bool = False
    ) -> None:
        party = self.state.party
        party = party.with_action_used(roll.who) if roll.uses_action else party
        result = roll.resolve(party, roll.read(faces))
        if digital:
            result = replace(result, headline=_worded("", result.headline, f" {DIGITAL}"))
        self._record(result)
        self._show(roll.who, f"{roll.doing} {DIGITAL}" if digital else roll.doing, result, key[0])
        self._show_what_happened(roll.target, result)
        self._owe(result, key)

    def throw_with_follow_ups(
        self, roll: Roll[S], faces: tuple[Face, ...], key: tuple[int, ...], *, digital: bool = False
    ) -> None:
        """Give a roll its dice, and any others to its follow-ups. Those left over do not count."""
        own, spare = roll.own(faces)
        if not (own and dice_along(self._definition, self.state, roll, key)):
            own, spare = faces, ()
        self.throw(roll, own, key, digital=digital)
        while spare and (found := self._next_for(spare, roll.who, key)):
            owed, follow_up = found
            own, spare = follow_up.own((*owed.thrown, *spare))
            complete = len(own) == follow_up.dice.count
            still_owed = (
                each.replace(thrown=own) if each is owed else each
                for each in self.state.owed
                if not (each is owed and complete)
            )
            self.state = self.state.replace(owed=tuple(still_owed))
            if complete:
                self.throw(follow_up, own, owed.key, digital=digital)

    def _next_for(
        self, spare: tuple[Face, ...], who: str, key: tuple[int, ...]
    ) -> tuple[Owed, Roll[S]] | None:
        shapes = {face.sides for face in spare}
        waiting = owed_with(self._definition, self.state, who, key)
        return next((each for each in waiting if each[1].dice.sides in shapes), None)

    def roll_digitally(self, roll: Roll[S], key: tuple[int, ...]) -> None:
        faces = self._dice.faces(roll.dice.count, roll.dice.sides)
        self._rolled += faces
        self._rollers.append(roll.who)
        self.throw(roll, faces, key, digital=True)

    def outcome(
        self, who: str = "", *, closes_roll: bool = False, amends_roll: bool = False
    ) -> Outcome[Event]:
        self._drop_pointless_rolls()
        self._begin_first_turn()
        self._show_as_group_roll()
        after, before = self.state, self._before
        acting, acted = after.party.acting, before.party.acting
        if acting and (acted is None or acted.id != acting.id):
            after = after.replace(picked=acting.id, again=acting.last)
        sound = ""
        if after.shown and after.shown != before.shown:
            sound = SOUNDS.get(after.shown.card.tone, "")
        if in_crisis := _newly_in_crisis(before.party, after.party):
            after, sound = after.replace(alarm=self._alarm_for(in_crisis)), "alarm"
        elif after.alarm and _has_eased(after.alarm.who, before.party, after.party):
            after = after.replace(alarm=None)
        return Outcome[Event](
            events=tuple(changes(before, after)),
            headline="; ".join(texts(self.headlines, KIOSK)),
            who=listed(filter(None, map(after.party.name, self._rollers or [who]))),
            facts=self._facts,
            gm_facts=self._gm_facts,
            rolled=tuple(self._rolled),
            subject=self.subject or "",
            sound=sound,
            closes_roll=closes_roll,
            amends_roll=amends_roll,
        )

    def _record(self, result: Result[S]) -> None:
        self.state = self.state.replace(party=result.party)
        self.headlines.append(result.headline)
        self._facts |= result.facts
        self._gm_facts |= result.gm_facts
        self._causes |= result.causes

    def _show(self, who: str, doing: str, result: Result[S], move: int) -> None:
        assert result.card is not None, "a roll has a figure to show"
        last = self.state.shown if self.state.shown and self.state.shown.move == move else None
        if self.subject is None:
            self.subject = f"dice-{self.state.moves}"
        public_card = result.public_card or result.card
        shown = ShownRoll(
            **dict(_report(result, result.card, last, GM)),
            public=_report(result, public_card, last.public if last else None, KIOSK),
            move=move,
            who=who,
            doing=doing,
            subject=self.subject,
            facts=result.facts,
        )
        self.state = self.state.replace(shown=shown)

    def _show_what_happened(self, target: str, result: Result[S]) -> None:
        shown = self.state.shown
        if shown is None or shown.public is None or not result.happened:
            return
        before = self._before.party.find(target)
        public = shown.public.replace(happened=headline_of(result, before, KIOSK))
        shown = shown.replace(happened=headline_of(result, before, GM), public=public)
        self.state = self.state.replace(shown=shown)

    def _owe(self, result: Result[S], key: tuple[int, ...], *, own: bool = False) -> None:
        """Queue the players' follow-ups, and roll the GM's digitally."""
        for place, roll in enumerate(result.then):
            if not roll.stands(self.state.party):
                continue
            if self._by_hand or not roll.is_the_gms(self.state.party):
                stored = roll.model_dump(mode="json")
                owed = Owed(key=(*key, place), kind=roll.kind, roll=stored, by_hand=self._by_hand)
                self.state = self.state.replace(owed=(*self.state.owed, owed))
            elif own:
                self.roll_digitally(roll, (*key, place))
            else:
                self._follow_digitally(roll, (*key, place))

    def _follow_digitally(self, roll: Roll[S], key: tuple[int, ...]) -> None:
        """Roll a follow-up and tell it in notes, as the card stays with the dice on screen."""
        faces = roll.read(self._dice.faces(roll.dice.count, roll.dice.sides))
        result = roll.resolve(self.state.party, faces)
        name = self.state.party.name(roll.who) or "The opponent"
        line = _worded(f"{name}: {roll.doing}, {listed(faces)} {DIGITAL}. ", result.headline, "")
        lines = (line, *(note for note in result.notes if note != result.headline))
        self._record(replace(result, headline=line))
        shown = self.state.shown
        assert shown is not None, "a follow-up has a roll before it"
        assert shown.public is not None, "this move has just shown that roll"
        public = shown.public.replace(notes=(*shown.public.notes, *texts(lines, KIOSK)))
        shown = shown.replace(notes=(*shown.notes, *texts(lines, GM)), public=public)
        self.state = self.state.replace(shown=shown)
        self._show_what_happened(roll.target, result)
        self._owe(result, key)

    def _drop_pointless_rolls(self) -> None:
        party = self.state.party
        standing = (
            owed for owed in self.state.owed if self._definition.parse_owed(owed).stands(party)
        )
        self.state = self.state.replace(owed=tuple(standing))

    def _begin_first_turn(self) -> None:
        """Begin the first turn once all initiative is in.

        A roll that it calls for is owed even by an NPC, as this move's dice are someone else's.
        """
        rolling = any(owed.kind == Initiative.kind for owed in self.state.owed)
        turns = self._definition.turns
        if turns and not rolling and (result := turns.begin(self.state.party)):
            self.state, self._by_hand = self.state.replace(party=result.party), True
            self._owe(result, self.key)

    def _show_as_group_roll(self) -> None:
        """When several NPCs' dice are on screen together, list the results under a blank card."""
        shown = self.state.shown
        if shown is None or shown.public is None or len(self._rollers) < 2:
            return
        card = Card(figure="", caption=listed(map(self.state.party.name, self._rollers)))
        public = shown.public
        public = public.replace(card=card, earlier=(public.headline, *public.earlier))
        shown = shown.replace(card=card, earlier=(shown.headline, *shown.earlier), public=public)
        self.state = self.state.replace(shown=shown.replace(who="", facts={}))
        self._facts = {}
        self._gm_facts = {k: fact for k, fact in self._gm_facts.items() if k == Initiative.kind}

    def _alarm_for(self, in_crisis: Sheet) -> CrisisAlarm:
        told = (line for line in reversed(self.headlines) if in_crisis.name in full_text(line))
        cause = self._causes.get(in_crisis.id) or next(told, self.headlines[-1])
        return CrisisAlarm(
            who=in_crisis.id,
            cause=full_text(cause),
            public_cause=public_text(cause),
            subject=self.subject or f"action-{self.state.moves}",
        )


def _worded(before: str, line: Line, after: str) -> Private:
    return Private(before + full_text(line) + after, before + public_text(line) + after)


def _report(result: Result[S], card: Card, last: Report | None, actor: Actor) -> Report:
    return Report(
        card=card,
        headline="".join(texts([result.headline], actor)),
        happened=last.happened if last else None,
        notes=texts(result.notes, actor),
        earlier=(last.headline, *last.earlier) if last else (),
    )


def _depth(sheet: Sheet | None) -> int:
    crisis = sheet.crisis() if sheet else None
    return crisis.depth if crisis else 0


def _has_eased(who: str, before: Party[S], after: Party[S]) -> bool:
    return _depth(after.find(who)) < _depth(before.find(who))


def _newly_in_crisis(before: Party[S], after: Party[S]) -> S | None:
    """Return whose crisis has deepened, preferring a player's to an NPC's.

    An NPC that is already out of the fight raises no second alarm.
    """
    worse = [
        sheet
        for sheet in after.sheets
        if (older := before.find(sheet.id))
        and _depth(sheet) > _depth(older)
        and not (older.npc and older.helpless() and older.crisis())
    ]
    return min(worse, key=lambda sheet: sheet.npc, default=None)
