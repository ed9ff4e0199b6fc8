"""Attacks, opposed actions and the damage that follows a hit."""

from appliance.games.kit.party.checks import Check
from appliance.games.kit.party.privacy import private_if_npc
from appliance.games.kit.party.roll import Card, FaceValues, Result, Roll, Terms, itemised, total
from appliance.games.kit.party.sheet import Party
from appliance.games.kit.wording import signed
from appliance.games.views import Tone
from appliance.games.zerospace.character import Character
from appliance.games.zerospace.rules import DEFENCE_BASE, Harm, damage_taken


class Damage(Roll[Character]):
    kind = "damage"

    harm: Harm
    stunning: bool
    resistance: int = 0
    """That of a target with no sheet."""

    def resolve(self, party: Party[Character], faces: FaceValues) -> Result[Character]:
        points = self.summed(faces)
        result = self.dealt(party, points)
        if not self.hides_terms(party):
            return result
        if party.is_npc(self.target):
            return self.without_terms(result, faces)
        return result.with_public_card(terms=points[:1])

    def dealt(self, party: Party[Character], points: Terms) -> Result[Character]:
        target = party.find(self.target)
        resisted = (
            target.resistance(self.harm) if target else itemised(("Resistance", self.resistance))
        )
        taken = damage_taken(total(points), total(resisted), self.harm)
        terms = (*points, *itemised(*((term.label, -term.amount) for term in resisted)))
        if total(terms) > taken:
            terms += itemised(("Halved", taken - total(terms)))
        track = "endurance" if self.stunning else "health"
        tone = Tone.GOOD if taken else Tone.WARNING
        card = Card(figure=str(taken), caption="damage", tone=tone, terms=terms)
        headline = f"{target.name if target else 'The target'} loses {taken} {track.capitalize()}"
        if target is None:
            return Result(party, headline, card, (headline,), {"damage": taken})
        told = private_if_npc(target, headline, f"{target.name} is {'hurt' if taken else 'unhurt'}")
        result = Result(party, told, card, (told,), {"damage": taken})
        if target.npc:
            # What got through would give away its resistance.
            result = result.with_facts_hidden("damage").with_public_card(
                figure=str(total(points)), caption="before resistance", terms=points
            )
        target = target.spend(track, taken)
        result = result.with_notes(private_if_npc(target, f"{target.left(track)} left"))
        if self.harm is Harm.NORMAL and target.left("shield"):
            target = target.spend("shield")
            result = result.with_notes(
                private_if_npc(target, f"Their shield fades to {target.left('shield')}")
            )
        return result.with_sheets(target).with_facts(down=bool(target.helpless()))


class Opposed(Check[Character]):
    """Only the initiator rolls, against a figure worked out from the defender."""

    defence: Terms | None = None
    """What the defender adds; None where the GM simply named the figure."""

    def hides_goal(self, party: Party[Character]) -> bool:
        return party.is_npc(self.target)

    def resolve(self, party: Party[Character], faces: FaceValues) -> Result[Character]:
        result = super().resolve(party, faces)
        if self.defence is None:
            return result
        return result.with_notes(
            private_if_npc(party.find(self.who), _working("AV", sum(faces), self.terms)),
            private_if_npc(party.find(self.target), _working("DV", DEFENCE_BASE, self.defence)),
        )


class Attack(Opposed):
    verdicts = ("miss", "hit")

    damage: Damage

    def succeed(self, result: Result[Character]) -> Result[Character]:
        return result.with_follow_ups(self.damage)


def _working(name: str, base: int, terms: Terms) -> str:
    added = "".join(f" {signed(term.amount)} {term.label}" for term in terms)
    return f"{name} {base + total(terms)}" + (f" = {base}{added}" if terms else "")
