"""Defines FREE/FALL for the tray and for `zerotray resolve`."""

from collections.abc import Iterator

from pydantic import JsonValue

from appliance.games.free_fall import gear, harm, modes, rolls
from appliance.games.free_fall.character import FULL_POOL, PARTS, TABLES, Character
from appliance.games.kit.buttons import do, fill
from appliance.games.kit.party.definition import AttackRules, GameDefinition
from appliance.games.kit.party.fields import ROLL
from appliance.games.kit.party.game import PartyGame, faces_and_target, plain_sum
from appliance.games.kit.party.sheet import Party
from appliance.games.kit.party.state import ShownRoll
from appliance.games.kit.party.turns import next_round_button, next_turn_button
from appliance.games.kit.resolve_options import ResolveOptions
from appliance.games.views import Button, Fill, Section


def _character_page(party: Party[Character], sheet: Character) -> Iterator[Section]:
    if not sheet.inactive and (left := modes.in_hand(party, sheet).dice_left):
        quick = (do(f"{dice}d20", "action", sheet, dice=dice) for dice in range(left, 0, -1))
        labels = "Action", "Attack", "Hack", "Clash", "Defend"
        yield Section(buttons=(*quick, *(fill(label, label.lower(), sheet) for label in labels)))
    elif not sheet.inactive:
        onward = next_turn_button(party), next_round_button(party)
        yield Section(text="No dice are left this round.", buttons=onward)
    care = fill("Take harm", "hurt", sheet), fill("Set tracks", "correct", sheet)
    yield Section(buttons=(*harm.choices(sheet), *care))


def _harmed(party: Party[Character]) -> Character | None:
    """Return who takes harm next. NPCs come last, as theirs may wait for the GM's phone."""
    harmed = (sheet for sheet in party.sheets if sheet.harm_due)
    return min(harmed, key=lambda sheet: sheet.npc, default=None)


def _urgent(party: Party[Character], shown: ShownRoll | None) -> Iterator[Button]:
    if sheet := _harmed(party):
        yield from harm.choices(sheet)
    if shown and rolls.can_push(party, shown):
        roll = {ROLL: shown.subject, "successes": str(shown.facts["successes"])}
        yield fill("Push +1", "push", party.get(shown.who), **roll)


def _reminders(party: Party[Character]) -> Iterator[str]:
    if (sheet := _harmed(party)) and (due := sheet.harm_due):
        yield f"{sheet.name} has {sheet.spent(due)} {due.capitalize()} Harm to take"


def _menu(party: Party[Character]) -> Iterator[Button]:
    yield Fill(label=f"Mode: {modes.mode_of(party).label}", action="mode")
    yield Fill(label="Rest", action="rest")


DEFINITION = GameDefinition(
    key="free-fall",
    title="FREE/FALL",
    sheet=Character,
    parts=PARTS,
    ready_made=TABLES.ready_made,
    plain=lambda _, sheet: rolls.PlainPool(dice=rolls.d20s(sheet.pool)),
    follow_ups=(rolls.Answer,),
    moves=(rolls.moves, harm.moves, gear.moves, modes.moves),
    character_page=_character_page,
    menu=_menu,
    attack=AttackRules("attack", one_off=("push",)),
    belongings=gear.gear_section,
    urgent=_urgent,
    reminders=_reminders,
    turns=modes.TURN_ORDER,
)


def open_game(house_rules: str) -> PartyGame[Character]:
    return PartyGame(DEFINITION)


def resolve(roll: ResolveOptions) -> dict[str, JsonValue]:
    """Count the successes of one action. `--bonus` is added to each die."""
    faces, tn = faces_and_target(roll, DEFINITION.title, rolls.d20s(FULL_POOL), "bonus", fewest=1)
    successes = sum(rolls.succeeds(face, tn, plain_sum(roll)) for face in faces)
    return {"successes": successes, "success": successes > 0}
