"""Defines the rolls that several games share, which add up the dice and compare."""

from collections.abc import Iterable
from typing import ClassVar, Literal, assert_never

from pydantic import JsonValue

from appliance.games.kit.party.privacy import Private, private_if_npc
from appliance.games.kit.party.roll import (
    PLAIN,
    Card,
    FaceValues,
    Result,
    Roll,
    Terms,
    notation,
    tone_of,
    total,
)
from appliance.games.kit.party.sheet import Party, S
from appliance.games.kit.wording import listed
from appliance.games.values import Value
from appliance.games.views import Stat, Tone


class Difficulty(Value):
    name: str
    value: int

    def __str__(self) -> str:
        return f"{self.value} {self.name}"


class Plain(Roll[S]):
    """Shows the sum of dice with no stated purpose, and the hardest difficulty that it meets."""

    doing: str = PLAIN
    ladder: tuple[Difficulty, ...]

    def resolve(self, party: Party[S], faces: FaceValues) -> Result[S]:
        thrown = sum(faces)
        met = [step for step in self.ladder if step.value <= thrown]
        above = [step for step in self.ladder if step.value > thrown]
        notes = [f"Meets {step}" for step in met[-1:]]
        notes += [f"+{step.value - thrown} meets {step}" for step in above[:2]]
        card = Card(figure=str(thrown), caption="on the dice", terms=self.summed(faces))
        headline = f"{thrown} on {notation(self.dice)}"
        return Result(party, headline, card, tuple(notes), {"total": thrown})


class Check(Roll[S]):
    verdicts: ClassVar[tuple[str, str]] = ("failure", "success")

    against: str
    needs: int

    def goal(self) -> tuple[Stat, ...]:
        return (Stat(label=self.against, value=self.needs),)

    def resolve(self, party: Party[S], faces: FaceValues) -> Result[S]:
        terms = self.summed(faces)
        reached = total(terms)
        success = reached >= self.needs
        word = self.verdicts[success]
        card = Card(
            figure=str(reached), caption=word, tone=tone_of(success), stats=self.goal(), terms=terms
        )
        against, hides_goal = f" against {self.against} {self.needs}", self.hides_goal(party)
        told = self.public_total(party, faces) + ("" if hides_goal else against)
        headline = Private(
            f"{self.doing}: {reached}{against}, {word}", f"{self.doing}: {told}, {word}"
        )
        facts: dict[str, JsonValue] = {"total": reached, "target": self.needs, "success": success}
        result = self.without_terms(Result(party, headline, card, facts=facts), faces)
        if hides_goal:
            result = result.with_public_card(stats=()).with_facts_hidden("target")
        return self.succeed(result) if success else self.fail(result)

    def succeed(self, result: Result[S]) -> Result[S]:
        return result

    def fail(self, result: Result[S]) -> Result[S]:
        return result


class Contest(Roll[S]):
    """This is the first half of an opposed check. With no `target`, the GM rolls the second."""

    kind = "contest"

    opposing: Terms
    tie: Literal["won", "lost", "again"]

    def resolve(self, party: Party[S], faces: FaceValues) -> Result[S]:
        terms = self.summed(faces)
        reached = total(terms)
        reply = Reply[S](
            who=self.target,
            target=self.who,
            doing="Opposing roll",
            dice=self.dice,
            terms=self.opposing,
            first=self,
            reached=reached,
        )
        card = Card(figure=str(reached), caption="to beat", terms=terms)
        told = self.public_total(party, faces)
        headline = Private(f"{self.doing}: {reached}", f"{self.doing}: {told}")
        result = Result(party, headline, card, facts={"total": reached}, then=(reply,))
        return self.without_terms(result, faces)


class Reply(Roll[S]):
    """This is the second half of an opposed check. Its success is the first roller's."""

    kind = "reply"

    first: Contest  # type: ignore[type-arg]  # Stored alike, whatever the game's sheet.
    reached: int

    def is_the_gms(self, party: Party[S]) -> bool:
        return not self.who or super().is_the_gms(party)

    def goal(self) -> tuple[Stat, ...]:
        return (Stat(label="To beat", value=self.reached),)

    def hides_goal(self, party: Party[S]) -> bool:
        return party.is_npc(self.target)

    def resolve(self, party: Party[S], faces: FaceValues) -> Result[S]:
        terms = self.summed(faces)
        answer = total(terms)
        won = self._first_wins(answer)
        if won is None:
            card = Card(figure=str(answer), caption="tie", tone=Tone.WARNING, terms=terms)
            again = self._told(party, f"Both reach {answer}: roll again", "A tie: roll again")
            return self.without_terms(Result(party, again, card, then=(self.first,)), faces)
        first = party.name(self.target) or "The roller"
        second = party.name(self.who) or "The opponent"
        card = Card(
            figure=str(answer),
            caption="loses" if won else "wins",
            tone=tone_of(won),
            stats=(Stat(label=first, value=self.reached),),
            terms=terms,
        )
        wins = f"{first if won else second} wins"
        scores = f"{max(self.reached, answer)} against {min(self.reached, answer)}"
        on_a_tie = " on the tie" if answer == self.reached else ""
        headline = self._told(party, f"{wins}: {scores}{on_a_tie}", wins)
        result = Result(party, headline, card, facts={"opposed": answer, "success": won})
        if self.hides_goal(party):
            result = result.with_public_card(stats=())
        if self.hides_terms(party):
            result = result.with_facts_hidden("opposed")
        return self.without_terms(result, faces)

    def _told(self, party: Party[S], full: str, public: str) -> Private:
        has_npc = self.hides_goal(party) or self.hides_terms(party)
        return Private(full, public if has_npc else full)

    def _first_wins(self, answer: int) -> bool | None:
        if answer != self.reached:
            return self.reached > answer
        match self.first.tie:
            case "again":
                return None
            case "won" | "lost" as tie:
                return tie == "won"
            case unreachable:
                assert_never(unreachable)


class Initiative(Roll[S]):
    kind = "initiative"

    on_a_tie: int
    """The higher goes first."""

    def stands(self, party: Party[S]) -> bool:
        sheet = party.find(self.who)
        return party.round > 0 and sheet is not None and not sheet.rank

    def resolve(self, party: Party[S], faces: FaceValues) -> Result[S]:
        terms = self.summed(faces)
        score = total(terms)
        sheet = party.get(self.who)
        after = party.with_sheets(sheet.replace(rank=(score, self.on_a_tie)))
        card = Card(figure=str(score), caption="initiative", terms=terms)
        scores: dict[str, JsonValue] = {each.name: each.rank[0] for each in after.order}
        public: dict[str, JsonValue] = {
            each.name: each.rank[0] for each in after.order if not each.npc
        }
        order = Private(_order(scores, scores), _order(scores, public))
        headline = private_if_npc(
            sheet,
            f"{sheet.name}: initiative {score}",
            f"{sheet.name} throws {sum(faces)} for initiative",
        )
        result = Result(after, headline, card, (order,), {"initiative": public})
        return self.without_terms(result.with_gm_facts(initiative=scores), faces)


def _order(names: Iterable[str], scores: dict[str, JsonValue]) -> str:
    places = (f"{name} ({scores[name]})" if name in scores else name for name in names)
    return f"Order: {listed(places)}"
