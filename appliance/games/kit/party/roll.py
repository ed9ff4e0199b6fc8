"""Defines a roll that waits for its dice, and its result."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import ClassVar, Generic, Self

from pydantic import JsonValue

from appliance.games.game import Refusal
from appliance.games.kit.party.privacy import Line, Private
from appliance.games.kit.party.sheet import Party, S
from appliance.games.kit.wording import counted, listed, signed
from appliance.games.values import Dice, Face, Value
from appliance.games.views import Stat, Term, Tone

FaceValues = tuple[int, ...]
Terms = tuple[Term, ...]

PLAIN = "Plain throw"
"""A roll is `doing` this when nobody has said what it is for."""


class Card(Value):
    figure: str
    caption: str
    tone: Tone = Tone.PLAIN
    stats: tuple[Stat, ...] = ()
    terms: Terms = ()


@dataclass(frozen=True, slots=True)
class Result(Generic[S]):
    """Holds the party after a roll or an action, and what to say of it.

    Players see all of it but `Private` lines, `gm_facts`, and a `card` that has a `public_card`.
    """

    party: Party[S]
    headline: Line
    card: Card | None = None
    notes: tuple[Line, ...] = ()
    facts: dict[str, JsonValue] = field(default_factory=dict)
    then: tuple["Roll[S]", ...] = ()
    """These rolls are now owed."""
    public_card: Card | None = None
    gm_facts: dict[str, JsonValue] = field(default_factory=dict)
    happened: Line = ""
    """This says what an attack did in a word or two, such as "7 damage", and is drawn large."""
    causes: dict[str, Line] = field(default_factory=dict)
    """By character, these say what harmed them, where the headline tells of something else."""

    def with_sheets(self, *sheets: S) -> Self:
        return replace(self, party=self.party.with_sheets(*sheets))

    def with_notes(self, *notes: Line) -> Self:
        return replace(self, notes=(*self.notes, *filter(None, notes)))

    def headlined(self, happened: Line) -> Self:
        return replace(self, happened=happened)

    def with_cause(self, who: str, cause: Line) -> Self:
        return replace(self, causes=self.causes | {who: cause})

    def with_follow_ups(self, *rolls: "Roll[S]") -> Self:
        return replace(self, then=(*self.then, *rolls))

    def with_facts(self, **facts: JsonValue) -> Self:
        return replace(self, facts=self.facts | facts)

    def with_gm_facts(self, **facts: JsonValue) -> Self:
        return replace(self, gm_facts=self.gm_facts | facts)

    def with_facts_hidden(self, *keys: str) -> Self:
        """Move these facts from the players' log to the GM's."""
        public = {key: fact for key, fact in self.facts.items() if key not in keys}
        private = {key: fact for key, fact in self.facts.items() if key in keys}
        return replace(self, facts=public).with_gm_facts(**private)

    def with_public_card(
        self,
        *,
        figure: str | None = None,
        caption: str | None = None,
        stats: tuple[Stat, ...] | None = None,
        terms: Terms | None = None,
    ) -> Self:
        """Change these parts of the card for those who may not see an NPC's figures."""
        card = self.public_card or self.card
        assert card is not None, "only a roll has a card"
        public = card.replace(
            figure=figure or card.figure,
            caption=caption or card.caption,
            stats=card.stats if stats is None else stats,
            terms=card.terms if terms is None else terms,
        )
        return replace(self, public_card=public)


class Roll(Value, Generic[S]):
    """An owed roll is kept in the journal, under its `kind`, until its dice are thrown."""

    kind: ClassVar[str] = ""
    exact: ClassVar[bool] = True
    """False also takes fewer dice than `dice` names."""

    who: str = ""
    target: str = ""
    doing: str
    dice: Dice
    terms: Terms = ()
    uses_action: bool = False
    """In a fight, it takes the roller's action for this round."""

    @abstractmethod
    def resolve(self, party: Party[S], faces: FaceValues) -> Result[S]: ...

    def later_dice(self) -> tuple[Dice, ...]:
        """Return the dice that its follow-ups may need, which can be thrown with its own."""
        return ()

    def goal(self) -> tuple[Stat, ...]:
        """Return the figure that the dice must meet."""
        return ()

    def hides_goal(self, party: Party[S]) -> bool:
        """Say whether the goal comes from an NPC's figures."""
        return False

    def hides_terms(self, party: Party[S]) -> bool:
        """Say whether what is added to the dice comes from an NPC's figures."""
        return party.is_npc(self.who)

    def stands(self, party: Party[S]) -> bool:
        """Return False once there is no point in throwing it."""
        return all(party.find(who) for who in (self.who, self.target) if who)

    def is_the_gms(self, party: Party[S]) -> bool:
        return party.is_npc(self.who)

    def preview(self, party: Party[S]) -> list[Line]:
        added = [f"{signed(term.amount)} {term.label}" for term in self.terms]
        against = [f"Against {goal.label} {goal.value}" for goal in self.goal()]
        return [
            f"Throw {notation(self.dice)}",
            *(map(Private, added) if self.hides_terms(party) else added),
            *(map(Private, against) if self.hides_goal(party) else against),
        ]

    def without_terms(self, result: Result[S], faces: FaceValues) -> Result[S]:
        """If the roller is an NPC, players are shown the dice and nothing that was added."""
        if not self.hides_terms(result.party):
            return result
        assert result.card is not None, "a roll has a figure to show"
        dice = self.summed(faces)[0]
        caption = f"thrown: {result.card.caption}"
        result = result.with_public_card(figure=str(dice.amount), caption=caption, terms=(dice,))
        return result.with_facts_hidden("total")

    def public_total(self, party: Party[S], faces: FaceValues) -> str:
        """Return the total, or for an NPC what the dice alone show."""
        terms = self.summed(faces)
        return f"{terms[0].amount} thrown" if self.hides_terms(party) else str(total(terms))

    def summed(self, faces: FaceValues) -> Terms:
        """List the dice, then what is added to them."""
        shown = f" ({listed(faces)})" if len(faces) > 1 else ""
        rolled = Term(label=f"{notation(self.dice)}{shown}", amount=sum(faces), rolled=True)
        return (rolled, *self.terms)

    def own(self, faces: Sequence[Face]) -> tuple[tuple[Face, ...], tuple[Face, ...]]:
        """Return the first faces that are this roll's dice, and all the others."""
        like = [n for n, face in enumerate(faces) if face.sides == self.dice.sides]
        taken = like[: self.dice.count]
        others = (face for n, face in enumerate(faces) if n not in taken)
        return tuple(faces[n] for n in taken), tuple(others)

    def read(self, faces: Sequence[Face]) -> FaceValues:
        """Return the faces' values, and refuse dice that are not this roll's."""
        if strange := [face for face in faces if face.sides != self.dice.sides]:
            raise Refusal(f"{self.doing} takes {notation(self.dice)}, not a d{strange[0].sides}.")
        values = tuple(face.value for face in faces)
        check_faces(self.doing, values, self.dice, fewest=None if self.exact else 1)
        return values


def check_faces(what: str, faces: FaceValues, dice: Dice, fewest: int | None = None) -> None:
    if not (fewest or dice.count) <= len(faces) <= dice.count:
        wanted = f"{fewest} to {dice.count} d{dice.sides}" if fewest else notation(dice)
        raise Refusal(f"{what} takes {wanted}, not {counted(len(faces), 'die', 'dice')}.")
    for face in faces:
        if not 1 <= face <= dice.sides:
            raise Refusal(f"A d{dice.sides} has no face {face}: it shows 1 to {dice.sides}.")


def notation(dice: Dice) -> str:
    return f"{dice.count}d{dice.sides}"


def itemised(*amounts: tuple[str, int]) -> Terms:
    """Return the terms of a sum, without those that add nothing."""
    return tuple(Term(label=label, amount=amount) for label, amount in amounts if amount)


def total(terms: Iterable[Term]) -> int:
    return sum(term.amount for term in terms)


def tone_of(success: bool) -> Tone:
    return Tone.GOOD if success else Tone.BAD
