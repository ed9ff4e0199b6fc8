"""Declares the actions for dragging the fallen, looting them, the Keep Case and exfil."""

from itertools import count

from appliance.games.game import Refusal
from appliance.games.global_operator.character import LONGEST_ITEM, Item, Operator
from appliance.games.kit.form_builder import FormBuilder
from appliance.games.kit.model_fields import ask_fields
from appliance.games.kit.party.definition import Moves
from appliance.games.kit.party.fields import (
    MOST_BELONGINGS,
    ask_belonging,
    ask_target,
    named,
    named_character,
    visible_character,
)
from appliance.games.kit.party.privacy import private_if_npc
from appliance.games.kit.party.roll import Result
from appliance.games.kit.party.sheet import Party
from appliance.games.kit.party.turns import without_fight
from appliance.games.kit.wording import listed
from appliance.games.roles import GM_OR_KIOSK, MAKER, OWNER

_PACKED = "pack:"

moves = Moves[Operator]()


def fallen(party: Party[Operator]) -> list[Operator]:
    return [sheet for sheet in party.sheets if sheet.helpless()]


@moves.action("drag", "Drag", by=OWNER, submit="Drag", moves_on=True)
def drag(party: Party[Operator], form: FormBuilder) -> Result[Operator]:
    sheet = named_character(form, party)
    allies_first = sorted(fallen(party), key=lambda each: each.npc != sheet.npc)
    dragged = ask_target(form, "Whom", allies_first, "Nobody is down.")
    sheet.must_have_free_hands()
    sheet = sheet.replace(dragging=dragged.name)
    note = f"{sheet.move:g} m a turn, and no weapon until they let go"
    return Result(party.with_sheets(sheet), f"{sheet.name} drags {dragged.name}", notes=(note,))


@moves.action("let-go", "Let go", by=OWNER, moves_on=True)
def let_go(party: Party[Operator], form: FormBuilder) -> Result[Operator]:
    sheet = named_character(form, party)
    if not sheet.dragging:
        raise Refusal(f"{sheet.name} is dragging nobody.")
    headline = f"{sheet.name} lets go of {sheet.dragging}"
    return Result(party.with_sheets(sheet.replace(dragging="")), headline)


@moves.action("loot", "Loot", by=OWNER, submit="Take it", moves_on=True)
def loot(party: Party[Operator], form: FormBuilder) -> Result[Operator]:
    sheet = named_character(form, party)
    bodies = [each for each in fallen(party) if _spoils(each)]
    bodies.sort(key=lambda each: each.npc == sheet.npc)
    body = ask_target(form, "From", bodies, "There is no body with anything on it.")
    body, name = _stripped(body, form.pick("take", "Take", _spoils(body)))
    sheet.must_have_free_hands()
    if len(sheet.items) >= MOST_BELONGINGS:
        raise Refusal(f"{sheet.name} can carry no more. Remove something first.")
    sheet = sheet.replace(items=(*sheet.items, Item(name=_unused_name(sheet, name))))
    return Result(party.with_sheets(sheet, body), f"{sheet.name} takes from {body.name}: {name}")


@moves.action("item", "Item", by=MAKER, submit="Save", edits=True)
def set_item(party: Party[Operator], form: FormBuilder) -> Result[Operator]:
    sheet = visible_character(form, party)
    items, told = ask_belonging(form, sheet.items, Item(), _edited_item)
    kept, kept_before = (sum(item.kept for item in each) for each in (items, sheet.items))
    if kept > max(sheet.keep_slots, kept_before):
        raise Refusal(f"The Keep Case has only {sheet.keep_slots} slots. Take something out first.")
    headline = private_if_npc(sheet, f"{sheet.name}: {told}", f"{sheet.name}: items edited")
    return Result(party.with_sheets(sheet.replace(items=items)), headline)


@moves.action("exfil", "Exfil", by=GM_OR_KIOSK, submit="End the raid", moves_on=True)
def exfil(party: Party[Operator], form: FormBuilder) -> Result[Operator]:
    squad = [sheet for sheet in party.sheets if not sheet.npc]
    if not squad:
        raise Refusal("There is no operator to exfil: add one first.")
    dragged = {sheet.dragging for sheet in squad}
    likely = (each.id for each in squad if not each.helpless() or each.name in dragged)
    out = form.several("out", "Who gets out", {each.id: each.name for each in squad}, likely)
    left_behind = [_with_keep_case_only(each) for each in squad if each.id not in out]
    notes = tuple(
        f"{each.name} loses all but the Keep Case: {listed(i.name for i in each.items) or 'empty'}"
        for each in left_behind
    )
    after = party.with_sheets(*(each.replace(dragging="") for each in (*squad, *left_behind)))
    headline = f"Exfil: {listed(map(party.name, out)) or 'nobody'} got out"
    return Result(without_fight(after).with_scene(noise=0, exfil=0), headline, notes=notes)


def _spoils(body: Operator) -> dict[str, str]:
    """Label what can be taken, without an NPC's figures. The Keep Case cannot be looted."""
    spoils = {} if body.disarmed else {"weapon": body.weapon}
    spoils |= {"vest": "Vest"} if body.vest else {}
    spoils |= {"helmet": "Helmet"} if body.helmet else {}
    return spoils | {_PACKED + item.name: item.name for item in body.items if not item.kept}


def _stripped(body: Operator, key: str) -> tuple[Operator, str]:
    """Return the body without one of its spoils, and the name of that."""
    if key == "weapon":
        return body.replace(disarmed=True), body.weapon
    if key == "vest" and body.vest:
        return body.replace(vest=None), f"Class {body.vest.rating} vest"
    if key == "helmet" and body.helmet:
        return body.replace(helmet=None), f"Class {body.helmet.rating} helmet"
    item = named(body.items, key.removeprefix(_PACKED))
    return body.replace(items=tuple(each for each in body.items if each != item)), item.name


def _unused_name(sheet: Operator, name: str) -> str:
    taken = {item.name.casefold() for item in sheet.items}
    names = (f"{name[: LONGEST_ITEM - 3]} {n}" if n > 1 else name for n in count(1))
    return next(each for each in names if each.casefold() not in taken)


def _edited_item(form: FormBuilder, item: Item) -> Item:
    return ask_fields(form, item, "kept")


def _with_keep_case_only(sheet: Operator) -> Operator:
    kept = tuple(item for item in sheet.items if item.kept)
    return sheet.replace(items=kept, vest=None, helmet=None, disarmed=True)
