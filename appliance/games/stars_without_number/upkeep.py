"""Declares the actions for rest, healing, skills and weapons."""

from appliance.games.forms import Option
from appliance.games.game import Refusal
from appliance.games.kit.form_builder import FormBuilder
from appliance.games.kit.model_fields import ask_fields
from appliance.games.kit.party.definition import Moves
from appliance.games.kit.party.fields import (
    MOST_BELONGINGS,
    ask_belonging,
    named,
    visible_character,
    with_rename_followed,
)
from appliance.games.kit.party.privacy import Line, private_if_npc
from appliance.games.kit.party.roll import Result
from appliance.games.kit.party.sheet import Party
from appliance.games.kit.party.turns import without_fight
from appliance.games.kit.wording import counted
from appliance.games.roles import GM_OR_KIOSK, MAKER
from appliance.games.stars_without_number import injury
from appliance.games.stars_without_number.character import (
    LAST_ROUND,
    TABLES,
    Attribute,
    Character,
    Condition,
    Weapon,
)
from appliance.games.stars_without_number.combat import harm

COMBAT_SKILLS = ("Shoot", "Stab", "Punch")
DAMAGE_DICE = {str(sides): f"d{sides}" for sides in (2, 4, 6, 8, 10, 12, 20)}
LACKING = "none"
SKILL_LEVELS = {LACKING: "None"} | {str(level): str(level) for level in range(5)}

moves = Moves[Character]()


@moves.action("hurt", "Take damage", by=GM_OR_KIOSK, submit="Deal it", moves_on=True)
def hurt(party: Party[Character], form: FormBuilder) -> Result[Character]:
    sheet = visible_character(form, party)
    points = form.number("points", "Damage", 1, 1, 200)
    lethal = not form.switch("non_lethal", "Non-lethal")
    result = Result(party, f"{sheet.name} takes {points} damage")
    return harm(result, sheet.id, points, lethal=lethal)


@moves.action("heal", "Stim or psionics", by=GM_OR_KIOSK, submit="Heal", moves_on=True)
def heal(party: Party[Character], form: FormBuilder) -> Result[Character]:
    sheet = visible_character(form, party)
    points = form.number("points", "Hit points", 1, 1, 200)
    if sheet.condition in (Condition.DYING, Condition.DEAD):
        raise Refusal(f"{sheet.name} is {sheet.condition}: hit points cannot help.")
    healed = injury.healed(sheet, points)
    return Result(party.with_sheets(healed), f"{sheet.name} heals", notes=(_health(healed),))


@moves.action("rest", "Let time pass", by=GM_OR_KIOSK, submit="Rest", moves_on=True)
def rest(party: Party[Character], form: FormBuilder) -> Result[Character]:
    overnight = form.pick("span", "For", {"minutes": "Ten minutes", "nights": "Nights"}) == "nights"
    nights = form.number("nights", "Nights", 1, 1, 60) if overnight else 0
    rested = [injury.ten_minutes_later(sheet) for sheet in party.sheets]
    for _ in range(nights):
        rested = [injury.a_night_later(sheet) for sheet in rested]
    notes = tuple(_health(sheet) for sheet in rested if sheet != party.get(sheet.id))
    headline = f"Rested {counted(nights, 'night')}" if nights else "Ten minutes pass"
    return Result(without_fight(party.with_sheets(*rested)), headline, notes=notes)


@moves.action("correct", "Set condition", by=GM_OR_KIOSK, submit="Save", edits=True)
def correct(party: Party[Character], form: FormBuilder) -> Result[Character]:
    sheet = ask_fields(form, visible_character(form, party), "condition")
    if sheet.helpless():
        sheet = sheet.with_left("hp", 0)
    else:
        sheet = sheet.with_left("hp", max(1, sheet.left("hp")))
        sheet = sheet.with_left(
            "hp", form.number("hp", "HP", sheet.left("hp"), 1, sheet.hit_points)
        )
    if sheet.condition is Condition.DYING:
        rounds = form.number("rounds", "Rounds down", sheet.spent("rounds"), 0, LAST_ROUND)
        sheet = sheet.with_spent("rounds", rounds)
    nights = form.number("nights", "Nights until healing", sheet.spent("nights"), 0, injury.WEEK)
    headline = _health(sheet, public=f"{sheet.name}: condition set")
    return Result(party.with_sheets(sheet.with_spent("nights", nights)), headline)


@moves.action("skill", "Skill", by=MAKER, submit="Save", edits=True)
def set_skill(party: Party[Character], form: FormBuilder) -> Result[Character]:
    sheet = visible_character(form, party)
    skill = form.pick("skill", "Skill", list(TABLES.skills))
    level = form.pick("level", "Level", SKILL_LEVELS, str(sheet.skills.get(skill, 0)))
    skills = {name: rank for name, rank in sheet.skills.items() if name != skill}
    skills |= {} if level == LACKING else {skill: int(level)}
    sheet = sheet.replace(skills=dict(sorted(skills.items())))
    headline = private_if_npc(
        sheet, f"{sheet.name}: {skill} {level}", f"{sheet.name}: skills edited"
    )
    return Result(party.with_sheets(sheet), headline)


@moves.action("weapon", "Weapon", by=MAKER, submit="Save", edits=True)
def set_weapon(party: Party[Character], form: FormBuilder) -> Result[Character]:
    sheet = visible_character(form, party)
    weapons, told = ask_belonging(form, sheet.weapons, Weapon(), _edited_weapon)
    headline = private_if_npc(sheet, f"{sheet.name}: {told}", f"{sheet.name}: weapons edited")
    sheet = with_rename_followed(sheet, "weapon", sheet.weapons, weapons)
    return Result(party.with_sheets(sheet.replace(weapons=weapons)), headline)


@moves.action("arm", "Weapon from the list", by=MAKER, submit="Add")
def arm(party: Party[Character], form: FormBuilder) -> Result[Character]:
    sheet = visible_character(form, party)
    owned = {weapon.name.casefold() for weapon in sheet.weapons}
    options = (
        Option(value=each.name, label=each.name, note=each.summary())
        for each in TABLES.weapons
        if each.name.casefold() not in owned
    )
    weapon = named(TABLES.weapons, form.pick("weapon", "Weapon", options))
    if len(sheet.weapons) >= MOST_BELONGINGS:
        raise Refusal(f"A sheet holds at most {MOST_BELONGINGS} weapons. Remove one first.")
    armed = sheet.replace(weapons=(*sheet.weapons, weapon))
    return Result(party.with_sheets(armed), f"{sheet.name} takes up the {weapon.name}")


def _edited_weapon(form: FormBuilder, weapon: Weapon) -> Weapon:
    skill = form.pick("skill", "Skill", COMBAT_SKILLS, weapon.skill)
    attributes = {each.value: each.capitalize() for each in Attribute}
    uses = tuple(map(Attribute, form.several("uses", "Best of", attributes, weapon.uses)))
    sides = int(form.pick("sides", "Damage die", DAMAGE_DICE, str(weapon.sides)))
    weapon = ask_fields(form, weapon, "count", "plus", "shock")
    weapon = ask_fields(form, weapon, "shock_ac") if weapon.shock else weapon
    if not uses:
        raise Refusal("A weapon needs an attribute.")
    return weapon.replace(skill=skill, uses=uses, sides=sides)


def _health(sheet: Character, public: str = "") -> Line:
    condition = "" if sheet.condition is Condition.WELL else f", {sheet.condition}"
    full = f"{sheet.name}: {sheet.left('hp')} of {sheet.hit_points} HP{condition}"
    return private_if_npc(sheet, full, public or (sheet.name + condition if condition else ""))
