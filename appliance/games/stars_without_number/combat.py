"""Resolves initiative, attacks, damage and Shock."""

from appliance.games.kit.form_builder import FormBuilder
from appliance.games.kit.party.checks import Check, Initiative
from appliance.games.kit.party.definition import Moves
from appliance.games.kit.party.fields import ask_modifier, ask_opponent
from appliance.games.kit.party.privacy import Line, Private, private_if_npc
from appliance.games.kit.party.roll import Card, FaceValues, Result, Roll, Terms, itemised, total
from appliance.games.kit.party.sheet import Party
from appliance.games.kit.party.turns import TurnOrder
from appliance.games.stars_without_number import injury
from appliance.games.stars_without_number.character import UNARMED, Character, Condition, Weapon
from appliance.games.stars_without_number.checks import D20
from appliance.games.values import Dice
from appliance.games.views import Tone

UNSKILLED = -2

moves = Moves[Character]()


class Damage(Roll[Character]):
    kind = "damage"

    lethal: bool
    shock: int
    """A miss would have done this much to the target."""

    def resolve(self, party: Party[Character], faces: FaceValues) -> Result[Character]:
        terms = self.summed(faces)
        points = max(total(terms), self.shock)
        terms += itemised(("Up to Shock" if self.shock else "Up to 0", points - total(terms)))
        card = Card(figure=str(points), caption="damage", tone=Tone.GOOD, terms=terms)
        result = Result(party, self._taken(party, f"{points} damage"), card)
        result = result.with_notes(result.headline).with_facts(damage=points)
        if self.hides_terms(party):
            result = result.with_public_card(terms=terms[:1])
        return harm(result, self.target, points, lethal=self.lethal)

    def shock_alone(self, result: Result[Character]) -> Result[Character]:
        result = result.with_notes(self._taken(result.party, f"{self.shock} Shock"))
        return harm(
            result.with_facts(shock=self.shock), self.target, self.shock, lethal=self.lethal
        )

    def _taken(self, party: Party[Character], what: str) -> str:
        return f"{party.name(self.target) or 'The target'} takes {what}"


class Attack(Check[Character]):
    verdicts = ("miss", "hit")

    damage: Damage

    def hides_goal(self, party: Party[Character]) -> bool:
        return party.is_npc(self.target)

    def preview(self, party: Party[Character]) -> list[Line]:
        shock = f"A miss still does {self.damage.shock} Shock" if self.damage.shock else ""
        has_npc = self.hides_goal(party) or self.hides_terms(party)
        return [Private(shock) if has_npc else shock, *super().preview(party)]

    def succeed(self, result: Result[Character]) -> Result[Character]:
        return result.with_follow_ups(self.damage)

    def fail(self, result: Result[Character]) -> Result[Character]:
        return self.damage.shock_alone(result) if self.damage.shock else result


def harm(result: Result[Character], who: str, points: int, *, lethal: bool) -> Result[Character]:
    before = result.party.find(who)
    if before is None:
        return result
    after = injury.wounded(before, points, lethal=lethal)
    if after.left("hp"):
        result = result.with_notes(private_if_npc(after, f"{after.left('hp')} HP left"))
    if after.condition is not before.condition:
        result = result.with_notes(f"{after.name} is {after.condition}")
        result = result.with_facts(condition=after.condition.value)
    return result.with_sheets(after)


def shock(weapon: Weapon, armour_class: int, bonuses: Terms) -> int:
    if not weapon.shock or armour_class > weapon.shock_ac:
        return 0
    return max(0, weapon.shock + total(bonuses))


@moves.roll("attack", "Attack", main=True, sheetless=False)
def attack(party: Party[Character], sheet: Character, form: FormBuilder) -> Roll[Character]:
    target = ask_opponent(form, party, sheet)
    armour_class = target.armour_class if target else form.number("ac", "Their AC", 13, 1, 30)
    weapons = {weapon.name: weapon for weapon in sheet.weapons}
    weapons.setdefault(UNARMED.name, UNARMED)
    weapon = weapons[form.pick("weapon", "Weapon", list(weapons))]
    to_hit = ask_modifier(form, label="To hit")
    bonus = ask_modifier(form, "damage_bonus", "Damage bonus")
    lethal = not form.switch("non_lethal", "Non-lethal")
    sheet.must_be_able()

    attribute = sheet.modifier(*weapon.uses)
    bonuses = itemised(attribute, ("Bonus", bonus))
    damage = Damage(
        who=sheet.id,
        target=target.id if target else "",
        doing=f"{weapon.name} damage",
        dice=weapon.dice,
        terms=(*itemised((weapon.name, weapon.plus)), *bonuses),
        lethal=lethal,
        shock=shock(weapon, armour_class, bonuses),
    )
    terms = ("Attack bonus", sheet.attack_bonus), _combat_skill(sheet, weapon), attribute
    return Attack(
        target=damage.target,
        doing=f"{weapon.name} attack" + (f" on {target.name}" if target else ""),
        dice=D20,
        terms=itemised(*terms, ("Modifier", to_hit)),
        against="AC",
        needs=armour_class,
        damage=damage,
    )


def initiative(sheet: Character) -> Initiative[Character]:
    return Initiative[Character](
        who=sheet.id,
        doing="Initiative",
        dice=Dice(count=1, sides=8),
        terms=itemised(("Dexterity", sheet.dexterity)),
        on_a_tie=int(not sheet.npc),
    )


def _combat_skill(sheet: Character, weapon: Weapon) -> tuple[str, int]:
    """An NPC takes no penalty for lacking the skill."""
    if weapon.skill in sheet.skills:
        return weapon.skill, sheet.skills[weapon.skill]
    return f"No {weapon.skill}", 0 if sheet.npc else UNSKILLED


def _count_dying_rounds(result: Result[Character]) -> Result[Character]:
    dying = [sheet for sheet in result.party.sheets if sheet.condition is Condition.DYING]
    later = [injury.a_round_later(sheet) for sheet in dying]
    dead = [
        f"{sheet.name} dies of their wounds" for sheet in later if sheet.condition is Condition.DEAD
    ]
    return result.with_sheets(*later).with_notes(*dead)


TURN_ORDER = TurnOrder(round_begins=_count_dying_rounds)
