"""Rolling the pool: actions, attacks, hacks and clashes."""

from typing import ClassVar

from appliance.games.free_fall.character import HARM_TO, Attribute, Character, Harm, Program
from appliance.games.free_fall.modes import Mode, mode_of, using_dice
from appliance.games.kit.party.privacy import Private, private_if_npc
from appliance.games.kit.party.roll import (
    PLAIN,
    Card,
    FaceValues,
    Result,
    Roll,
    Terms,
    itemised,
    listed,
    tone_of,
    total,
)
from appliance.games.kit.party.sheet import Party
from appliance.games.kit.wording import counted, signed
from appliance.games.values import Dice, Value
from appliance.games.views import Stat, Term

BASE_TN = 11
NATURAL, GLITCH = 20, 1

EFFECTS = {
    Program.SPIKE: "The spiked gear is out until regroup or downtime",
    Program.BLAST: "All gear of that type is out, a turn for each success",
    Program.PWN: "The hacker controls the system",
}


def d20s(count: int) -> Dice:
    return Dice(count=count, sides=20)


def succeeds(face: int, tn: int, bonus: int = 0) -> bool:
    """Each die stands alone, and a natural 20 always succeeds."""
    return face == NATURAL or face + bonus >= tn


class Push(Value):
    """The price of attempting something without the gear or specialty for it."""

    attribute: Attribute
    as_harm: bool

    def paid(self, result: Result[Character], who: str) -> Result[Character]:
        sheet = result.party.get(who)
        if not self.as_harm:
            note = f"The Push costs 1 {self.attribute.capitalize()}"
            return result.with_sheets(sheet.after_paying(self.attribute)).with_notes(
                private_if_npc(sheet, note)
            )
        return result.with_sheets(sheet.spend(HARM_TO[self.attribute]))


class Action(Roll[Character]):
    """Its `terms` are added to each die."""

    unit: ClassVar[tuple[str, str]] = ("success", "successes")

    tn: Terms = (Term(label="Base", amount=BASE_TN),)
    optimal: bool = False
    push: Push | None = None

    def goal(self) -> tuple[Stat, ...]:
        return (Stat(label="TN", value=total(self.tn)),)

    def resolve(self, party: Party[Character], faces: FaceValues) -> Result[Character]:
        tn, terms = total(self.tn), self._counted(faces)
        successes = total(terms)
        card = Card(
            figure=str(successes),
            caption=self.unit[successes != 1],
            tone=tone_of(successes > 0),
            stats=self.goal(),
            terms=terms,
        )
        told, hides_tn = f"{self.doing}: {counted(successes, *self.unit)}", self.hides_goal(party)
        headline = f"{told} at TN {tn}"
        result = Result(party, Private(headline, told) if hides_tn else headline, card)
        result = result.with_facts(successes=successes, success=successes > 0, target=tn)
        if len(self.tn) > 1:
            working = f"TN: {listed(f'{t.label} {t.amount}' for t in self.tn)}"
            result = result.with_notes(Private(working) if hides_tn else working)
        if hides_tn:
            result = result.with_public_card(stats=(), terms=()).with_facts_hidden("target")
        if self.hides_terms(party):
            result = result.with_public_card(terms=())
        if not successes and mode_of(party) is Mode.MONTAGE:
            result = result.with_notes("The montage brings a complication or a delay")
        return self.follow(self._paid(result, len(faces)), faces, successes)

    def follow(
        self, result: Result[Character], faces: FaceValues, successes: int
    ) -> Result[Character]:
        """What comes of this kind of action."""
        return result

    def _counted(self, faces: FaceValues) -> Terms:
        tn, bonus = total(self.tn), total(self.terms)
        good = [face for face in faces if succeeds(face, tn, bonus)]
        each = f" with {signed(bonus)}" if bonus else ""
        return itemised(
            (f"{listed(good)}{each} at TN {tn}", len(good)),
            ("Natural 20 at optimal range", faces.count(NATURAL) * self.optimal),
        )

    def _paid(self, result: Result[Character], dice: int) -> Result[Character]:
        sheet = result.party.find(self.who)
        if sheet is None:
            return result
        result = result.with_sheets(using_dice(result.party, sheet, dice))
        return self.push.paid(result, self.who) if self.push else result


class PlainPool(Action):
    """Any number of d20 against the base TN. It takes nothing from anyone's pool."""

    exact = False

    doing: str = PLAIN

    def _paid(self, result: Result[Character], dice: int) -> Result[Character]:
        return result


class Attack(Action):
    unit = ("hit", "hits")

    harm: Harm

    def follow(
        self, result: Result[Character], faces: FaceValues, successes: int
    ) -> Result[Character]:
        result = result.with_facts(harm=self.harm.value, victim=self.target)
        target = result.party.find(self.target)
        if target is None or target.inactive:
            return result
        return result.with_sheets(target.spend(self.harm, successes))


class Hack(Action):
    program: Program
    family: str = ""
    """Empty for a manual hack."""

    def hides_goal(self, party: Party[Character]) -> bool:
        """The TN includes the bonus of the target's Counter program."""
        return party.is_npc(self.target)

    def follow(
        self, result: Result[Character], faces: FaceValues, successes: int
    ) -> Result[Character]:
        result = result.with_notes(EFFECTS[self.program] if successes else "")
        if GLITCH not in faces or not self.family:
            return result
        hacker = result.party.get(self.who)
        result = result.with_sheets(hacker.replace(burnt=(*hacker.burnt, self.family.casefold())))
        note = f"A natural 1: {self.family} is null until downtime"
        return result.with_notes(note).with_facts(burnt=self.family)


class Clash(Action):
    their_dice: int

    def follow(
        self, result: Result[Character], faces: FaceValues, successes: int
    ) -> Result[Character]:
        answer = Answer(
            who=self.target,
            target=self.who,
            doing="Clash",
            dice=d20s(self.their_dice),
            highest=max(faces),
        )
        return result.with_follow_ups(answer)


class Answer(Action):
    """The other side of a clash. With no `who`, it is an NPC that has no sheet."""

    kind = "clash"

    highest: int

    def is_the_gms(self, party: Party[Character]) -> bool:
        return not self.who or super().is_the_gms(party)

    def follow(
        self, result: Result[Character], faces: FaceValues, successes: int
    ) -> Result[Character]:
        party = result.party
        challenger = party.find(self.target) or Character(name="The player")
        defender = party.find(self.who) or Character(name="The opponent", npc=True)
        ours, theirs = (self.highest, not challenger.npc), (max(faces), not defender.npc)
        first = challenger if ours > theirs else defender
        told = "Both act at once" if ours == theirs else f"{first.name} acts first"
        headline = f"{told}: highest die {ours[0]} against {theirs[0]}"
        facts = {"opposed": successes, "first": None if ours == theirs else first.name}
        return Result(party, headline, result.card, (headline,), {**facts})
