"""Resolves initiative, attacks, damage and Shock, and the other uses of a Main Action."""

from appliance.games.game import Refusal
from appliance.games.kit.form_builder import FormBuilder
from appliance.games.kit.party.checks import Check, Initiative
from appliance.games.kit.party.definition import Moves
from appliance.games.kit.party.fields import ask_modifier, ask_opponent, named_character
from appliance.games.kit.party.privacy import Line, Private, private_if_npc
from appliance.games.kit.party.roll import Card, FaceValues, Result, Roll, Terms, itemised, total
from appliance.games.kit.party.sheet import Party
from appliance.games.kit.party.turns import TurnOrder
from appliance.games.kit.wording import listed
from appliance.games.roles import OWNER
from appliance.games.stars_without_number import injury
from appliance.games.stars_without_number.character import (
    TOTAL_DEFENCE_AC,
    UNARMED,
    Character,
    Condition,
    Stance,
    Weapon,
)
from appliance.games.stars_without_number.checks import D20
from appliance.games.values import Dice
from appliance.games.views import Tone

UNSKILLED = -2
SNAP_PENALTY = -4
"""This is a house figure: the book names the Snap Attack but gives it no penalty."""
TIMINGS = {"main": "Main Action", "snap": "Snap Attack", "free": "Free: they fled"}
D2_SIDES, HIGHEST_LOW_FACE = 2, 3

moves = Moves[Character]()


class Damage(Roll[Character]):
    kind = "damage"

    lethal: bool
    shock: int
    """A miss would have done this much to the target."""
    d2: bool = False
    """Nobody owns a d2, so a d6 is thrown for it: 1 to 3 count 1, and 4 to 6 count 2."""

    def summed(self, faces: FaceValues) -> Terms:
        thrown, *added = super().summed(faces)
        if self.d2:
            points = sum(1 if face <= HIGHEST_LOW_FACE else 2 for face in faces)
            thrown = thrown.replace(label=f"{len(faces)}d2 (d6: {listed(faces)})", amount=points)
        return (thrown, *added)

    def resolve(self, party: Party[Character], faces: FaceValues) -> Result[Character]:
        terms = self.summed(faces)
        points = max(total(terms), self.shock)
        terms += itemised(("Up to Shock" if self.shock else "Up to 0", points - total(terms)))
        card = Card(figure=str(points), caption="damage", tone=Tone.GOOD, terms=terms)
        result = Result(party, self._taken(party, f"{points} damage"), card)
        result = result.with_notes(result.headline).with_facts(damage=points)
        result = result.headlined(f"{points} damage")
        if self.hides_terms(party):
            result = result.with_public_card(terms=terms[:1])
        return harm(result, self.target, points, lethal=self.lethal)

    def shock_alone(self, result: Result[Character]) -> Result[Character]:
        result = result.with_notes(self._taken(result.party, f"{self.shock} Shock"))
        result = result.with_facts(shock=self.shock).headlined(f"{self.shock} Shock")
        return harm(result, self.target, self.shock, lethal=self.lethal)

    def _taken(self, party: Party[Character], what: str) -> str:
        return f"{party.name(self.target) or 'The target'} takes {what}"


class Attack(Check[Character]):
    verdicts = ("miss", "hit")

    damage: Damage

    def later_dice(self) -> tuple[Dice, ...]:
        return (self.damage.dice,)

    def hides_goal(self, party: Party[Character]) -> bool:
        return party.is_npc(self.target)

    def preview(self, party: Party[Character]) -> list[Line]:
        shock = f"A miss still does {self.damage.shock} Shock" if self.damage.shock else ""
        has_npc = self.hides_goal(party) or self.hides_terms(party)
        return [Private(shock) if has_npc else shock, *super().preview(party)]

    def succeed(self, result: Result[Character]) -> Result[Character]:
        return result.headlined("Hit").with_follow_ups(self.damage)

    def fail(self, result: Result[Character]) -> Result[Character]:
        return self.damage.shock_alone(result) if self.damage.shock else result.headlined("Miss")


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


@moves.roll("attack", "Attack", by=OWNER, main=True, sheetless=False)
def attack(party: Party[Character], sheet: Character, form: FormBuilder) -> Roll[Character]:
    target = ask_opponent(form, party, sheet)
    armour_class = target.effective_ac if target else form.number("ac", "Their AC", 13, 1, 30)
    weapons = {weapon.name: weapon for weapon in sheet.weapons}
    weapons.setdefault(UNARMED.name, UNARMED)
    weapon = weapons[form.pick("weapon", "Weapon", list(weapons))]
    to_hit = ask_modifier(form, label="To hit")
    bonus = ask_modifier(form, "damage_bonus", "Damage bonus")
    lethal = not form.switch("non_lethal", "Non-lethal")
    timing = form.pick("timing", "When", TIMINGS) if party.round else "main"
    sheet.must_be_able()
    if timing == "snap":
        _must_have_action(party, sheet)
    if timing == "free" and target and target.stance is Stance.DISENGAGED:
        raise Refusal(f"{target.name} disengaged, so there is no free attack.")

    attribute = sheet.modifier(*weapon.uses)
    bonuses = itemised(attribute, ("Bonus", bonus))
    damage = Damage(
        who=sheet.id,
        target=target.id if target else "",
        doing=f"{weapon.name} damage",
        dice=Dice(count=weapon.count) if weapon.sides == D2_SIDES else weapon.dice,
        d2=weapon.sides == D2_SIDES,
        terms=(*itemised((weapon.name, weapon.plus)), *bonuses),
        lethal=lethal,
        shock=0 if target and target.defending else shock(weapon, armour_class, bonuses),
    )
    terms = ("Attack bonus", sheet.attack_bonus), _combat_skill(sheet, weapon), attribute
    snap = "Snap Attack", SNAP_PENALTY if timing == "snap" else 0
    return Attack(
        target=damage.target,
        doing=f"{weapon.name} attack" + (f" on {target.name}" if target else ""),
        dice=D20,
        terms=itemised(*terms, snap, ("Modifier", to_hit)),
        against="AC",
        needs=armour_class,
        damage=damage,
        uses_action=timing != "free",
    )


@moves.action("total-defence", "Total defence", by=OWNER, moves_on=True)
def total_defence(party: Party[Character], form: FormBuilder) -> Result[Character]:
    effect = f"+{TOTAL_DEFENCE_AC} AC and no Shock, until their turn next round"
    return _take_stance(party, form, Stance.DEFENDING, "goes on total defence", effect)


@moves.action("disengage", "Disengage", by=OWNER, moves_on=True)
def disengage(party: Party[Character], form: FormBuilder) -> Result[Character]:
    effect = "They can move away with no free attack on them"
    return _take_stance(party, form, Stance.DISENGAGED, "disengages", effect)


def has_action(party: Party[Character], sheet: Character) -> bool:
    return bool(party.round) and sheet.id not in party.used_action


def _must_have_action(party: Party[Character], sheet: Character) -> None:
    if not party.round:
        raise Refusal("That needs a fight: roll initiative first.")
    if not has_action(party, sheet):
        raise Refusal(f"{sheet.name} has already used their Main Action this round.")


def _take_stance(
    party: Party[Character], form: FormBuilder, stance: Stance, does: str, effect: str
) -> Result[Character]:
    sheet = named_character(form, party)
    sheet.must_be_able()
    _must_have_action(party, sheet)
    party = party.with_sheets(sheet.replace(stance=stance)).with_action_used(sheet.id)
    return Result(party, f"{sheet.name} {does}", notes=(effect,))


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
    for sheet in later:
        if sheet.condition is Condition.DEAD:
            note = f"{sheet.name} dies of their wounds"
            result = result.with_notes(note).with_cause(sheet.id, note)
    return result.with_sheets(*later)


def _end_old_stance(result: Result[Character], sheet: Character) -> Result[Character]:
    if sheet.id in result.party.used_action:
        return result
    return result.with_sheets(sheet.replace(stance=None))


TURN_ORDER = TurnOrder(turn_begins=_end_old_stance, round_begins=_count_dying_rounds)
