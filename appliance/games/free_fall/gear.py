"""Declares the actions that edit and equip gear, and checks its Binding."""

from collections.abc import Iterator

from appliance.games.free_fall.character import Attribute, Character, Gear, Program
from appliance.games.free_fall.modes import Mode, mode_of
from appliance.games.game import Refusal
from appliance.games.kit.buttons import do, fill
from appliance.games.kit.form_builder import FormBuilder
from appliance.games.kit.model_fields import ask_fields
from appliance.games.kit.party.definition import Moves
from appliance.games.kit.party.fields import (
    ask_belonging,
    named,
    swapped,
    visible_character,
    with_rename_followed,
)
from appliance.games.kit.party.privacy import private_if_npc
from appliance.games.kit.party.roll import Result
from appliance.games.kit.party.sheet import Party
from appliance.games.kit.wording import capitalised
from appliance.games.roles import MAKER, OWNER
from appliance.games.views import Row, Section

moves = Moves[Character]()


def gear_section(sheet: Character) -> Iterator[Section]:
    rows = tuple(_row(sheet, item) for item in sheet.gear)
    yield Section(title="Gear", buttons=(fill("Add gear", "gear", sheet),), rows=rows)


@moves.action("gear", "Gear", by=MAKER, submit="Save", edits=True)
def set_gear(party: Party[Character], form: FormBuilder) -> Result[Character]:
    sheet = visible_character(form, party)
    gear, told = ask_belonging(form, sheet.gear, Gear(), _edited_gear)
    edited = _bound(with_rename_followed(sheet, "program", sheet.gear, gear), gear)
    sheet = _refunded(sheet, edited) if len(gear) == len(sheet.gear) else edited
    form.preview(*(_standing(sheet, attribute) for attribute in Attribute))
    headline = private_if_npc(sheet, f"{sheet.name}: {told}", f"{sheet.name}: gear edited")
    return Result(party.with_sheets(sheet), headline)


@moves.action("equip", "Equip or remove", by=OWNER | MAKER)
def equip(party: Party[Character], form: FormBuilder) -> Result[Character]:
    sheet = visible_character(form, party)
    item = named(sheet.gear, form.given("item"))
    already = f"{item.name} is already {'equipped' if item.equipped else 'off'}."
    form.expect("put", _toggled(item), already)
    if item.fused and item.equipped:
        raise Refusal(f"{item.name} is fused: only a surgeon can remove it.")
    if mode_of(party) is Mode.BULLET_TIME:
        if not sheet.dice_left:
            raise Refusal(f"At 16x that costs 1 die, and {sheet.name} has none left.")
        sheet = sheet.spend("dice")
    toggled = item.replace(equipped=not item.equipped)
    sheet = _bound(sheet, swapped(sheet.gear, item, toggled))
    headline = f"{sheet.name} {'takes off' if item.equipped else 'equips'} {item.name}"
    return Result(
        party.with_sheets(sheet),
        headline,
        notes=(private_if_npc(sheet, _standing(sheet, item.bound_to)),),
    )


def _toggled(item: Gear) -> str:
    return "off" if item.equipped else "on"


def _edited_gear(form: FormBuilder, item: Gear) -> Gear:
    item = ask_fields(form, item, "bound_to", "binding", "program")
    is_program = item.program is not Program.NONE
    item = ask_fields(form, item, *(("family", "bonus") if is_program else ("fused", "reflex")))
    item = ask_fields(form, item, "broken") if form.has("item") else item
    if item.hack and form.switch("unhack", "End the hack on it"):
        item = item.replace(spiked=False, blasted=0, pwned_by="")
    if is_program and not item.family:
        raise Refusal("A program needs a family.")
    return item


def _bound(before: Character, gear: tuple[Gear, ...]) -> Character:
    after = before.with_gear(gear)
    for attribute in Attribute:
        binding, has = after.binding(attribute), after.permanent(attribute)
        if binding > max(has, before.binding(attribute)):
            name = attribute.capitalize()
            raise Refusal(f"That would bind {binding} {name}, and {after.name} has {has}.")
    return after


def _refunded(before: Character, after: Character) -> Character:
    """Lowering a Binding mends a mistake, so the points that it bound come back at once."""
    for attribute in Attribute:
        freed = after.most(attribute) - before.most(attribute)
        if freed > 0:
            after = after.with_left(attribute, before.left(attribute) + freed)
    return after


def _standing(sheet: Character, attribute: Attribute) -> str:
    return f"{attribute.capitalize()} {sheet.left(attribute)} of {sheet.most(attribute)}"


def _row(sheet: Character, item: Gear) -> Row:
    tags = {
        "Not equipped": not item.equipped,
        "Broken": item.broken,
        capitalised(item.hack): bool(item.hack),
        "Null": sheet.is_null(item),
        "Fused": item.fused,
        "Reflex": item.reflex,
    }
    toggle = do(
        "Take off" if item.equipped else "Equip", "equip", sheet, item=item.name, put=_toggled(item)
    )
    return item.row(sheet, "gear").replace(
        tags=tuple(tag for tag, holds in tags.items() if holds),
        buttons=() if item.fused and item.equipped else (toggle,),
    )
