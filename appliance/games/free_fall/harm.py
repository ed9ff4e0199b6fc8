"""Declares the ways to take harm. It waits on the sheet until its player chooses one."""

from collections.abc import Iterator

from appliance.games.forms import Entries
from appliance.games.free_fall.character import RESISTED_BY, SLOTS, Attribute, Character, Harm
from appliance.games.game import Refusal
from appliance.games.kit.buttons import do, fill
from appliance.games.kit.form_builder import FormBuilder
from appliance.games.kit.model_fields import ask_fields
from appliance.games.kit.party.definition import Moves
from appliance.games.kit.party.fields import ask_tracks, named, swapped, visible_character
from appliance.games.kit.party.privacy import private_if_npc
from appliance.games.kit.party.roll import Result
from appliance.games.kit.party.sheet import Party
from appliance.games.roles import GM_OR_KIOSK, OWNER
from appliance.games.views import Button

moves = Moves[Character]()


def choices(sheet: Character) -> Iterator[Button]:
    """Yield a button for each way to take the next level of harm."""
    if (harm := sheet.harm_due) is None:
        return
    attribute = RESISTED_BY[harm]
    level: Entries = {"harm": harm.value, "due": str(sheet.spent(harm))}
    if sheet.left(attribute):
        yield do(f"Spend 1 {attribute.capitalize()}", "shield", sheet, **level)
    if not _worn_out(sheet):
        yield do("Take a Scar" if _must_scar(sheet) else "Fill a slot", "flesh", sheet, **level)
    if _breakable(sheet, attribute):
        yield fill("Break gear", "break", sheet, **level)
    if _worn_out(sheet) or sheet.npc:
        yield do("Go Inactive", "succumb", sheet, **level)


@moves.action("shield", "Negate harm", by=OWNER)
def shield(party: Party[Character], form: FormBuilder) -> Result[Character]:
    sheet, attribute = _take_one_level(form, party)
    if not sheet.left(attribute):
        raise Refusal(f"{sheet.name} has no {attribute.capitalize()} left.")
    return _told(
        party, sheet.after_paying(attribute), f"spends 1 {attribute.capitalize()}", "shrugs it off"
    )


@moves.action("flesh", "Take harm", by=OWNER)
def fill_slot(party: Party[Character], form: FormBuilder) -> Result[Character]:
    sheet, _ = _take_one_level(form, party)
    if _worn_out(sheet):
        raise Refusal(f"{sheet.name} has {SLOTS} Scars and can take no more harm.")
    if _must_scar(sheet):
        # One temporary harm turns permanent, and the new one takes the slot that it leaves.
        return _told(party, sheet.spend("permanent"), "takes a Scar: name its complication")
    sheet = sheet.spend("temporary")
    return _told(party, sheet, f"fills a slot: their pool is {sheet.pool} dice", "is harmed")


@moves.action("break", "Break gear", by=OWNER, submit="Break it")
def break_gear(party: Party[Character], form: FormBuilder) -> Result[Character]:
    sheet, attribute = _take_one_level(form, party)
    item = named(sheet.gear, form.pick("gear", "Gear", _breakable(sheet, attribute)))
    gear = swapped(sheet.gear, item, item.replace(broken=True))
    form.preview("It is useless, but binds until it is taken off.")
    return _told(party, sheet.replace(gear=gear), f"breaks {item.name}")


@moves.action("succumb", "Go Inactive", by=OWNER)
def succumb(party: Party[Character], form: FormBuilder) -> Result[Character]:
    sheet, _ = _take_one_level(form, party)
    return _told(party, sheet.restored(*Harm).replace(inactive=True), "is Inactive")


@moves.action("hurt", "Take harm", by=GM_OR_KIOSK, submit="Deal it", moves_on=True)
def hurt(party: Party[Character], form: FormBuilder) -> Result[Character]:
    sheet = visible_character(form, party)
    harm = form.choose("harm", "Type", Harm)
    levels = form.number("levels", "Levels", 1, 1, 10)
    sheet.must_be_able()
    headline = f"{levels} {harm.capitalize()} Harm comes to {sheet.name}"
    return Result(party.with_sheets(sheet.spend(harm, levels)), headline)


@moves.action("correct", "Set tracks", by=GM_OR_KIOSK, submit="Save", edits=True)
def correct(party: Party[Character], form: FormBuilder) -> Result[Character]:
    sheet = ask_tracks(form, visible_character(form, party), *Attribute)
    for track, label in (("temporary", "Temporary harm"), ("permanent", "Scars")):
        sheet = sheet.with_spent(track, form.number(track, label, sheet.spent(track), 0, SLOTS))
    was_inactive = sheet.inactive
    sheet = ask_fields(form, sheet, "inactive")
    if was_inactive or sheet.inactive:
        sheet = sheet.restored(*Harm)
    if sheet.harm_due and form.switch("forgive", "Drop the harm that is due"):
        sheet = sheet.restored(*Harm)
    return Result(party.with_sheets(sheet), f"{sheet.name}'s tracks set")


def _take_one_level(form: FormBuilder, party: Party[Character]) -> tuple[Character, Attribute]:
    """Return the character with one level less to take, and the attribute that resists it."""
    sheet = visible_character(form, party)
    if (harm := sheet.harm_due) is None:
        raise Refusal(f"{sheet.name} has no harm to take.")
    taken = f"{sheet.name} has already taken that level of harm."
    form.expect("harm", harm, taken)
    form.expect("due", sheet.spent(harm), taken)
    return sheet.spend(harm, -1), RESISTED_BY[harm]


def _told(
    party: Party[Character], sheet: Character, what: str, public: str = ""
) -> Result[Character]:
    """Return a result that tells `what`. Of an NPC, players are told `public` instead."""
    headline = private_if_npc(sheet, f"{sheet.name} {what}", f"{sheet.name} {public or what}")
    return Result(party.with_sheets(sheet), headline, notes=(headline,))


def _must_scar(sheet: Character) -> bool:
    return sheet.spent("temporary") >= SLOTS


def _worn_out(sheet: Character) -> bool:
    return sheet.spent("permanent") >= SLOTS


def _breakable(sheet: Character, attribute: Attribute) -> list[str]:
    return [item.name for item in sheet.gear if item.works and item.bound_to is attribute]
