"""Declares the rolls and actions of ZeroSpace, and resolves attacks and damage."""

from typing import NamedTuple

from appliance.games.game import Refusal
from appliance.games.kit.form_builder import FormBuilder
from appliance.games.kit.model_fields import ask_fields
from appliance.games.kit.party.checks import Check
from appliance.games.kit.party.definition import Moves
from appliance.games.kit.party.fields import (
    NO_SHEET,
    ask_belonging,
    ask_difficulty,
    ask_opponent,
    ask_tracks,
    named,
    named_character,
    visible_character,
    with_rename_followed,
)
from appliance.games.kit.party.privacy import is_hidden, private_if_npc
from appliance.games.kit.party.roll import Card, FaceValues, Result, Roll, Terms, itemised, total
from appliance.games.kit.party.sheet import Party
from appliance.games.kit.wording import signed
from appliance.games.roles import GM_OR_KIOSK, MAKER, OWNER
from appliance.games.values import Dice
from appliance.games.views import Tone
from appliance.games.zerospace import rules
from appliance.games.zerospace.character import ATTRIBUTES, TABLES, Character, Skill
from appliance.games.zerospace.rules import (
    ACTION_DICE,
    DAMAGE_DIE,
    DEFENCE_BASE,
    Harm,
    damage_taken,
)


class Damage(Roll[Character]):
    kind = "damage"

    harm: Harm
    stunning: bool
    resistance: int = 0
    """It is used for a target that has no sheet."""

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
            return Result(party, headline, card, (headline,), {"damage": taken}).headlined(
                f"{taken} damage"
            )
        told = private_if_npc(target, headline, f"{target.name} is {'hurt' if taken else 'unhurt'}")
        result = Result(party, told, card, (told,), {"damage": taken})
        result = result.headlined(
            private_if_npc(target, f"{taken} damage", "Hurt" if taken else "Unhurt")
        )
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
    """The defender adds these. It is None where the GM simply named the figure."""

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

    def later_dice(self) -> tuple[Dice, ...]:
        return (self.damage.dice,)

    def succeed(self, result: Result[Character]) -> Result[Character]:
        return result.headlined("Hit").with_follow_ups(self.damage)

    def fail(self, result: Result[Character]) -> Result[Character]:
        return result.headlined("Miss")


def _working(name: str, base: int, terms: Terms) -> str:
    added = "".join(f" {signed(term.amount)} {term.label}" for term in terms)
    return f"{name} {base + total(terms)}" + (f" = {base}{added}" if terms else "")


class Style(NamedTuple):
    """Names the sheet's fields that one way of fighting uses."""

    label: str
    attribute: str
    skill: str
    weapon: str | None

    def ability(self, sheet: Character, equipment: int) -> Terms:
        skill = self.label, sheet.rating(self.skill)
        return rules.ability(sheet.attribute(self.attribute), skill, equipment)


STYLES = {
    "ranged": Style("Ranged", "agility", "ranged_combat", "ranged_weapon"),
    "melee": Style("Hand-to-hand", "brawn", "hand_to_hand", "melee_weapon"),
    "mental": Style("Mental", "presence", "mental_combat", None),
}
FORCED_ACTIONS = {"dive": "Dive clear", "power": "Use a defensive power", "other": "Defend"}
USUAL_DV = TABLES.difficulties[0].value

moves = Moves[Character]()


@moves.roll("action", "Action", by=OWNER, main=True, claims=True)
def action(party: Party[Character], sheet: Character, form: FormBuilder) -> Roll[Character]:
    needs = ask_difficulty(form, "Difficulty", TABLES.difficulties, USUAL_DV)
    doing, terms = _ability(form, sheet)
    terms += _adjustments(form)
    sheet.must_be_able()
    return Check[Character](doing=doing, dice=ACTION_DICE, terms=terms, against="DV", needs=needs)


@moves.roll("opposed", "Opposed action", by=OWNER)
def opposed(party: Party[Character], sheet: Character, form: FormBuilder) -> Roll[Character]:
    doing, terms = _ability(form, sheet)
    defender = ask_opponent(form, party, sheet, "Against")
    _, defence = _ability(form, defender or Character(), "Their ")
    terms += _adjustments(form)
    defence += _adjustments(form, "Their ") if form.switch("more", "Their bonuses") else ()
    sheet.must_be_able()
    return Opposed(
        target=defender.id if defender else "",
        doing=f"{doing} against {defender.name}" if defender else f"{doing}, opposed",
        dice=ACTION_DICE,
        terms=terms,
        against="DV",
        needs=rules.defence_value(defence),
        defence=defence,
    )


@moves.roll("attack", "Attack", by=OWNER, main=True, claims=True, sheetless=False)
def attack(party: Party[Character], sheet: Character, form: FormBuilder) -> Roll[Character]:
    target = ask_opponent(form, party, sheet)
    style = STYLES[form.pick("style", "Style", {key: each.label for key, each in STYLES.items()})]
    weapon = sheet.rating(style.weapon) if style.weapon else 0
    needs = USUAL_DV if target else form.number("dv", "Their DV", USUAL_DV, 1, 40)
    resistance = 0 if target else form.number("resistance", "Their resistance", 0, 0, 30)
    stunning = form.switch("stunning", "Stunning")
    harm = Harm.NORMAL if style.weapon else Harm.MENTAL
    attacking: Terms = ()
    forced_bonus = target.forced_bonus if target else 0
    defending = itemised(("Forced action", forced_bonus))
    hurting: Terms = ()
    if form.switch("more", "Bonuses and more"):
        attacking = _adjustments(form)
        harm = form.choose("harm", "Kind", Harm, harm)
        if style.weapon and form.switch("power", "A power, not the weapon"):
            weapon = 0
        defending = _adjustments(form, "Their ", forced_bonus) if target else ()
        hurting = _adjustments(form, "Damage ")
    sheet.must_be_able()

    defence = (*style.ability(target, target.defence_gear), *defending) if target else ()
    force = ("Weapon", weapon) if weapon else ("Power Level", sheet.power_level)
    damage = Damage(
        who=sheet.id,
        target=target.id if target else "",
        doing="Damage",
        dice=DAMAGE_DIE,
        terms=(*itemised(force), *hurting),
        harm=harm,
        stunning=stunning,
        resistance=resistance,
    )
    return Attack(
        target=damage.target,
        doing=f"{style.label} attack" + (f" on {target.name}" if target else ""),
        dice=ACTION_DICE,
        terms=(*style.ability(sheet, weapon), *attacking),
        against="DV",
        needs=rules.defence_value(defence) if target else needs,
        defence=defence if target else None,
        damage=damage,
    )


@moves.action("force", "Force an action", by=OWNER, submit="Force it", moves_on=True)
def force(party: Party[Character], form: FormBuilder) -> Result[Character]:
    sheet = named_character(form, party)
    way = form.pick("way", "To", FORCED_ACTIONS)
    bonus = rules.USUAL_BONUS
    if not is_hidden(sheet, form.actor):
        bonus = form.number("bonus", "Bonus to their DV", bonus, 0, 10)
    sheet.must_be_able()
    return Result(
        party.with_sheets(sheet.replace(forced=True, forced_bonus=bonus)),
        f"{sheet.name} gives up their next turn to {FORCED_ACTIONS[way].lower()}",
        notes=(private_if_npc(sheet, f"{signed(bonus)} DV until they have sat it out"),),
    )


@moves.action("sit-out", "Sit out the turn", by=OWNER, moves_on=True)
def sit_out(party: Party[Character], form: FormBuilder) -> Result[Character]:
    sheet = named_character(form, party)
    if not sheet.forced:
        raise Refusal(f"{sheet.name} owes no turn.")
    return Result(party.with_sheets(sheet.after_sitting_out()), f"{sheet.name} sits out a turn")


@moves.action("hurt", "Take damage", by=GM_OR_KIOSK, submit="Deal it", moves_on=True)
def hurt(party: Party[Character], form: FormBuilder) -> Result[Character]:
    sheet = visible_character(form, party)
    points = form.number("points", "Before resistance", 5, 1, 50)
    harm = form.choose("harm", "Kind", Harm)
    stunning = form.switch("stunning", "Stunning")
    damage = Damage(target=sheet.id, doing="Damage", dice=DAMAGE_DIE, harm=harm, stunning=stunning)
    return damage.dealt(party, itemised(("Damage", points)))


@moves.action("correct", "Set tracks", by=GM_OR_KIOSK, submit="Save", edits=True)
def correct(party: Party[Character], form: FormBuilder) -> Result[Character]:
    sheet = visible_character(form, party)
    sheet = ask_tracks(form, sheet, "health", "endurance", *(["shield"] if sheet.shield else []))
    headline = f"{sheet.name}: Health {sheet.left('health')}, Endurance {sheet.left('endurance')}"
    return Result(
        party.with_sheets(sheet), private_if_npc(sheet, headline, f"{sheet.name}'s tracks set")
    )


@moves.action("skill", "Skill", by=MAKER, submit="Save", edits=True)
def set_skill(party: Party[Character], form: FormBuilder) -> Result[Character]:
    sheet = visible_character(form, party)
    skills, told = ask_belonging(form, sheet.skills, Skill(), _edited_skill)
    headline = private_if_npc(sheet, f"{sheet.name}: {told}", f"{sheet.name}: skills edited")
    sheet = with_rename_followed(sheet, "using", sheet.skills, skills)
    return Result(party.with_sheets(sheet.replace(skills=skills)), headline)


@moves.action("recover", "Recover", by=GM_OR_KIOSK, moves_on=True)
def recover(party: Party[Character], form: FormBuilder) -> Result[Character]:
    sheet = visible_character(form, party)
    return Result(
        party.with_sheets(sheet.restored("health", "endurance")), f"{sheet.name} recovers"
    )


@moves.action("end-fight", "End the fight", by=GM_OR_KIOSK, moves_on=True)
def end_fight(party: Party[Character], form: FormBuilder) -> Result[Character]:
    recharged = party.with_sheets(
        *(sheet.restored("shield").after_sitting_out() for sheet in party.sheets)
    )
    return Result(recharged, "The fight is over: shields recharge")


def _edited_skill(form: FormBuilder, skill: Skill) -> Skill:
    attribute = form.pick("attribute", "Attribute", ATTRIBUTES, skill.attribute)
    return ask_fields(form, skill, "level", "equipment").replace(attribute=attribute)


def _ability(form: FormBuilder, sheet: Character, whose: str = "") -> tuple[str, Terms]:
    """Ask what is used. Return the action's name, and what the character adds to it."""
    if sheet.skills:
        known = {NO_SHEET: "Other"} | {skill.name: skill.name for skill in sheet.skills}
        if (name := form.pick(*_field(whose, "using"), known)) != NO_SHEET:
            skill = named(sheet.skills, name)
            attribute = sheet.attribute(skill.attribute)
            return name, rules.ability(attribute, (name, skill.level), skill.equipment)
    if sheet.id:
        attribute = sheet.attribute(form.pick(*_field(whose, "attribute"), ATTRIBUTES))
    else:
        rating, _ = _field(whose, "rating")
        attribute = "Attribute", form.number(rating, f"{whose}attribute".capitalize(), 2, 0, 15)
    level = form.number(*_field(whose, "skill"), 0, 0, 15)
    equipment = form.number(*_field(whose, "equipment"), 0, 0, 15)
    doing = attribute[0] if sheet.id else "Action"
    return doing, rules.ability(attribute, ("Skill", level), equipment)


def _adjustments(form: FormBuilder, whose: str = "", standing_bonus: int = 0) -> Terms:
    bonuses = form.several(*_field(whose, "bonuses"), {str(n): signed(n) for n in range(1, 6)})
    penalties = form.several(*_field(whose, "penalties"), {str(n): signed(-n) for n in range(1, 7)})
    # A choice can be ticked only once, and the same penalty may apply twice.
    further = form.number(*_field(whose, "further penalty"), 0, 0, 30) if penalties else 0
    return rules.adjustments((standing_bonus, *map(int, bonuses)), (further, *map(int, penalties)))


def _field(whose: str, what: str) -> tuple[str, str]:
    """Return a name and a label, such as `their_skill` and `Their skill`."""
    return f"{whose}{what}".lower().replace(" ", "_"), f"{whose}{what}".capitalize()
