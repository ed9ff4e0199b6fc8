"""Declares the actions for treatment, kit, and what the GM sets by hand."""

from appliance.games.game import Refusal
from appliance.games.global_operator.character import SAVES_TO_DECIDE, Armour, Operator, Status
from appliance.games.global_operator.tables import LIMBS, TABLES, Zone
from appliance.games.global_operator.wounds import start_bleed, with_wounded
from appliance.games.kit.form_builder import FormBuilder
from appliance.games.kit.model_fields import ask_fields
from appliance.games.kit.party.definition import Moves
from appliance.games.kit.party.fields import ask_tracks, named_character, visible_character
from appliance.games.kit.party.roll import Result
from appliance.games.kit.party.sheet import Party
from appliance.games.kit.wording import listed
from appliance.games.roles import GM_OR_KIOSK, MAKER, OWNER

moves = Moves[Operator]()


@moves.action("bandage", "Bandage", by=OWNER, moves_on=True)
def bandage(party: Party[Operator], form: FormBuilder) -> Result[Operator]:
    sheet = named_character(form, party)
    if sheet.light_bleed is None:
        raise Refusal(f"{sheet.name} has no Light bleed.")
    treated = sheet.replace(light_bleed=None)
    return Result(party.with_sheets(treated), f"A bandage stops {sheet.name}'s Light bleed")


@moves.action("tourniquet", "Tourniquet", by=OWNER, moves_on=True)
def tourniquet(party: Party[Operator], form: FormBuilder) -> Result[Operator]:
    sheet = named_character(form, party)
    if sheet.heavy_bleed is None:
        raise Refusal(f"{sheet.name} has no Heavy bleed.")
    treated = _settled(sheet.replace(heavy_bleed=None).restored("bleeding"))
    result = Result(party, f"A tourniquet stops {sheet.name}'s Heavy bleed")
    return with_wounded(result, sheet, treated)


@moves.action("limb", "Which limb?", by=GM_OR_KIOSK, submit="Hit it")
def limb(party: Party[Operator], form: FormBuilder) -> Result[Operator]:
    sheet = named_character(form, party)
    if not sheet.unplaced:
        raise Refusal(f"No hit on {sheet.name} waits for a limb.")
    form.expect("waiting", listed(sheet.unplaced), "That hit has already been placed.")
    zone = form.choose("zone", "Limb", LIMBS)
    placed = sheet.replace(unplaced=sheet.unplaced[1:])
    return _wound(party, placed, zone, sheet.unplaced[0], bleeds=True)


@moves.action("hurt", "Take damage", by=GM_OR_KIOSK, submit="Deal it", moves_on=True)
def hurt(party: Party[Operator], form: FormBuilder) -> Result[Operator]:
    sheet = visible_character(form, party)
    zone = form.choose("zone", "Zone", Zone, Zone.THORAX)
    points = form.number("points", "Damage", 10, 0, 250)
    return _wound(party, sheet, zone, points, bleeds=form.switch("bleeds", "It bleeds"))


@moves.action("correct", "Set zones", by=GM_OR_KIOSK, submit="Save", edits=True)
def correct(party: Party[Operator], form: FormBuilder) -> Result[Operator]:
    sheet = ask_tracks(form, visible_character(form, party), *Zone)
    if failed := sheet.spent("failed"):
        failed = form.number("failed", "Death saves failed", failed, 0, SAVES_TO_DECIDE)
        sheet = sheet.with_spent("failed", failed)
    sheet = _settled(sheet)
    return Result(party.with_sheets(sheet), f"{sheet.name}'s zones set: {sheet.status}")


@moves.action("recover", "Recover", by=GM_OR_KIOSK, moves_on=True)
def recover(party: Party[Operator], form: FormBuilder) -> Result[Operator]:
    sheet = visible_character(form, party)
    mended = sheet.fresh().replace(
        rank=sheet.rank,
        last=sheet.last,
        last_attack=sheet.last_attack,
        vest=sheet.vest,
        helmet=sheet.helmet,
    )
    return Result(party.with_sheets(mended), f"{sheet.name} recovers fully")


@moves.action("kit", "Kit", by=MAKER, submit="Save", edits=True)
def kit(party: Party[Operator], form: FormBuilder) -> Result[Operator]:
    sheet = visible_character(form, party)
    weapon = form.pick("weapon", "Weapon", list(TABLES.weapons), sheet.weapon)
    vest, helmet = _armour(form, "vest", sheet.vest), _armour(form, "helmet", sheet.helmet)
    sheet = ask_fields(form, sheet, "armour_damage").replace(
        weapon=weapon, vest=vest, helmet=helmet, disarmed=False
    )
    if form.switch("restock", "Restock ammunition"):
        sheet = sheet.restored(
            *(f"{name} {part}" for name in TABLES.weapons for part in ("magazine", "spares"))
        )
    return Result(party.with_sheets(sheet), f"{sheet.name}: kit edited")


@moves.action(
    "encounter", "New encounter", by=GM_OR_KIOSK, submit="Begin", moves_on=True, edits=True
)
def encounter(party: Party[Operator], form: FormBuilder) -> Result[Operator]:
    ticks = form.number("exfil", "Exfil clock", party.scene.get("exfil", 0), 0, 99)
    form.preview("The next loud entry ticks the clock again.")
    return Result(party.with_scene(noise=0, exfil=ticks), f"New encounter, exfil clock at {ticks}")


def _wound(
    party: Party[Operator], sheet: Operator, zone: Zone, points: int, *, bleeds: bool
) -> Result[Operator]:
    after = sheet.spend(zone, points).replace(stable=False)
    after, bleed = start_bleed(after, zone) if bleeds else (after, "")
    headline = f"{sheet.name}, {zone}: {points} damage"
    return with_wounded(Result(party, headline).with_notes(headline, bleed), sheet, after)


def _settled(sheet: Operator) -> Operator:
    """Death saves count for nothing once an operator is back on their feet."""
    if sheet.status in (Status.OUT, Status.KILLED):
        return sheet
    return sheet.restored("passed", "failed").replace(stable=False)


def _armour(form: FormBuilder, slot: str, worn: Armour | None) -> Armour | None:
    label, best = slot.capitalize(), max(TABLES.durability)
    rating = form.number(slot, f"{label} class", worn.rating if worn else 0, 0, best)
    if not rating:
        return None
    full = TABLES.durability[rating]
    usual = worn.durability if worn and worn.rating == rating else full
    left = form.number(f"{slot}_{rating}_durability", f"{label} DUR", usual, 1, full)
    return Armour(rating=rating, wear=full - left)
