"""An attack, and the damage that follows a hit."""

from appliance.games.kit.party.checks import Check
from appliance.games.kit.party.roll import Card, Faces, Result, Roll, Terms, itemised, total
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

    def resolve(self, party: Party[Character], faces: Faces) -> Result[Character]:
        return self.dealt(party, self.summed(faces))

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
        result = Result(party, headline, card, (headline,), {"damage": taken})
        if target is None:
            return result
        target = target.spend(track, taken)
        if not target.npc:
            result = result.saying(f"{target.left(track)} left")
        if self.harm is Harm.NORMAL and target.left("shield"):
            target = target.spend("shield")
            result = result.saying(f"Their shield fades to {target.left('shield')}")
        return result.changing(target).logging(down=bool(target.helpless()))


class Opposed(Check[Character]):
    """Only the initiator rolls, against a figure worked out from the defender."""

    defence: Terms | None = None
    """What the defender adds; None where the GM simply named the figure."""

    def resolve(self, party: Party[Character], faces: Faces) -> Result[Character]:
        result = super().resolve(party, faces)
        if self.defence is None:
            return result
        return result.saying(
            _working("AV", sum(faces), self.terms), _working("DV", DEFENCE_BASE, self.defence)
        )


class Attack(Opposed):
    verdicts = ("miss", "hit")

    damage: Damage

    def succeed(self, result: Result[Character]) -> Result[Character]:
        return result.owing(self.damage)


def _working(name: str, base: int, terms: Terms) -> str:
    added = "".join(f" {signed(term.amount)} {term.label}" for term in terms)
    return f"{name} {base + total(terms)}" + (f" = {base}{added}" if terms else "")
