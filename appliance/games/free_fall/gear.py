"""Gear and its Binding."""

from collections.abc import Iterator

from appliance.games.free_fall.character import Attribute, Character, Gear, Program
from appliance.games.free_fall.modes import Mode, mode_of
from appliance.games.game import Refusal
from appliance.games.kit.filling import Filling
from appliance.games.kit.party.book import Moves
from appliance.games.kit.party.fields import edited, place_in, replaced, subject
from appliance.games.kit.party.pages import do, fill
from appliance.games.kit.party.roll import Result
from appliance.games.kit.party.sheet import Party
from appliance.games.views import Row, Section

moves = Moves[Character]()


def gear_section(sheet: Character) -> Iterator[Section]:
    rows = tuple(_row(sheet, item, str(place)) for place, item in enumerate(sheet.gear))
    yield Section(title="Gear", buttons=(fill("Add gear", "gear", sheet),), rows=rows)


@moves.action("gear", "Gear", submit="Save")
def set_gear(party: Party[Character], form: Filling) -> Result[Character]:
    sheet = subject(form, party)
    place = place_in(form, sheet.gear, "gear")
    item = edited(form, (*sheet.gear, Gear())[place], "name", "bound_to", "binding", "program")
    if item.program is Program.NONE:
        item = edited(form, item, "fused", "reflex")
    else:
        item = edited(form, item, "family", "bonus")
    others = replaced(sheet.gear, place)
    if place < len(sheet.gear):
        item = edited(form, item, "broken")
        if form.switch("drop", "Remove it"):
            return Result(party.having(sheet.with_gear(others)), f"{sheet.name} drops gear")
    if not item.name:
        raise Refusal("Gear needs a name.")
    if item.name in (each.name for each in others):
        raise Refusal(f"{sheet.name} already has gear called {item.name}.")
    if item.program is not Program.NONE and not item.family:
        raise Refusal("A program needs a family.")
    sheet = _bound(sheet, place, item)
    form.preview(_standing(sheet, item.bound_to))
    return Result(party.having(sheet), f"{sheet.name}: {item.name}")


@moves.action("equip", "Equip or remove")
def equip(party: Party[Character], form: Filling) -> Result[Character]:
    sheet = subject(form, party)
    place = place_in(form, sheet.gear, "gear")
    if place == len(sheet.gear):
        raise Refusal("Which gear?")
    item = sheet.gear[place]
    if item.fused and item.equipped:
        raise Refusal(f"{item.name} is fused: only a surgeon can remove it.")
    if mode_of(party) is Mode.BULLET_TIME:
        if not sheet.dice_left:
            raise Refusal(f"At 16x that costs 1 die, and {sheet.name} has none left.")
        sheet = sheet.spend("dice")
    sheet = _bound(sheet, place, item.model_copy(update={"equipped": not item.equipped}))
    headline = f"{sheet.name} {'takes off' if item.equipped else 'equips'} {item.name}"
    return Result(party.having(sheet), headline, notes=(_standing(sheet, item.bound_to),))


def _bound(sheet: Character, place: int, item: Gear) -> Character:
    gear = replaced(sheet.gear, place, item)
    attribute = item.bound_to
    binding = sum(each.binding for each in gear if each.equipped and each.bound_to is attribute)
    if item.equipped and binding > sheet.permanent(attribute):
        has = f"{sheet.name} has {sheet.permanent(attribute)}"
        raise Refusal(f"That would bind {binding} {attribute.capitalize()}, and {has}.")
    return sheet.with_gear(gear)


def _standing(sheet: Character, attribute: Attribute) -> str:
    return f"{attribute.capitalize()} {sheet.left(attribute)} of {sheet.most(attribute)}"


def _row(sheet: Character, item: Gear, place: str) -> Row:
    tags = {
        "Not equipped": not item.equipped,
        "Broken": item.broken,
        "Null": sheet.is_null(item),
        "Fused": item.fused,
        "Reflex": item.reflex,
    }
    toggle = do("Take off" if item.equipped else "Equip", "equip", sheet, item=place)
    return Row(
        title=item.name,
        note=item.summary(),
        tags=tuple(tag for tag, holds in tags.items() if holds),
        tap=fill("Edit", "gear", sheet, item=place),
        buttons=() if item.fused and item.equipped else (toggle,),
    )
