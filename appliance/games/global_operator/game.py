"""Defines Global Operator for the tray and for `zerotray resolve`."""

from collections.abc import Iterator

from pydantic import JsonValue

from appliance.games.global_operator import checks, loot, shooting, upkeep, wounds
from appliance.games.global_operator.character import PARTS, STATS, Operator
from appliance.games.global_operator.shooting import ShotResult
from appliance.games.global_operator.tables import TABLES
from appliance.games.kit.buttons import do, fill
from appliance.games.kit.model_fields import field_stats
from appliance.games.kit.party.checks import Initiative, Plain, Reply
from appliance.games.kit.party.definition import AttackRules, GameDefinition
from appliance.games.kit.party.game import PartyGame, faces_and_target, plain_sum
from appliance.games.kit.party.sheet import Party
from appliance.games.kit.party.state import ShownRoll
from appliance.games.kit.party.turns import initiative_moves, next_round_button
from appliance.games.kit.resolve_options import ResolveOptions
from appliance.games.kit.wording import capitalised, listed
from appliance.games.views import Button, Do, Fill, Section, Stat


def _character_page(party: Party[Operator], sheet: Operator) -> Iterator[Section]:
    if not sheet.helpless():
        rolls: list[Button] = [fill("Shoot", "shoot", sheet)]
        rolls += [_clear_jam(sheet)] if sheet.jammed else []
        if any(sheet.spent(f"{weapon} magazine") for weapon in TABLES.weapons):
            rolls.append(fill("Reload", "reload", sheet))
        if sheet.dragging:
            rolls.append(do("Let go", "let-go", sheet))
        elif loot.fallen(party):
            rolls += [fill("Drag", "drag", sheet), fill("Loot", "loot", sheet)]
        rolls += [do(label, "check", sheet, stat=stat) for stat, label in STATS.items()]
        rolls += [fill("Stealth", "stealth", sheet), fill("Door", "door", sheet)]
        rolls += [do("Throw", "throw", sheet)]
        if any(each.dying for each in party.sheets):
            rolls.append(fill("Stabilise", "stabilise", sheet))
        yield Section(buttons=tuple(rolls))
    care: list[Button] = [do("Tourniquet", "tourniquet", sheet)] if sheet.heavy_bleed else []
    care += [do("Bandage", "bandage", sheet)] if sheet.light_bleed else []
    care += [fill("Take damage", "hurt", sheet), fill("Set zones", "correct", sheet)]
    yield Section(buttons=(*care, do("Recover fully", "recover", sheet)))


def _clear_jam(sheet: Operator) -> Do:
    return do("Clear the jam", "clear-jam", sheet, weapon=sheet.jammed[-1])


def _belongings(sheet: Operator) -> Iterator[Section]:
    fired = TABLES.weapons[sheet.weapon].round
    shell = TABLES.rounds[fired]
    yield Section(
        title="Kit",
        text=f"{sheet.weapon}, {fired}: PEN {shell.pen}, DMG {shell.damage}, "
        f"BLUNT {shell.blunt}, FRAG {shell.frag}%",
        stats=(
            Stat(label="Vest", value=capitalised(str(sheet.vest or "none"))),
            Stat(label="Helmet", value=capitalised(str(sheet.helmet or "none"))),
            *field_stats(sheet, "armour_damage"),
            Stat(label="Spare rounds", value=sheet.spare_rounds(sheet.weapon)),
        ),
        buttons=(fill("Edit kit", "kit", sheet),),
    )
    kept = sum(item.kept for item in sheet.items)
    yield Section(
        title="Loot",
        stats=(Stat(label="Keep Case", value=kept, most=sheet.keep_slots),),
        buttons=(fill("Add an item", "item", sheet),),
        rows=tuple(item.row(sheet, "item") for item in sheet.items),
    )


def _urgent(party: Party[Operator], shown: ShownRoll | None) -> Iterator[Button]:
    if waiting := next((sheet for sheet in party.sheets if sheet.unplaced), None):
        yield fill("Pick the limb", "limb", waiting, waiting=listed(waiting.unplaced))
    roller = party.find(shown.who) if shown else None
    if roller and roller.jammed:
        yield _clear_jam(roller)
    if roller and not roller.loaded(roller.weapon) and roller.spare_rounds(roller.weapon):
        yield do("Reload", "reload", roller)
    failing = (sheet for sheet in party.sheets if sheet.dying or sheet.heavy_bleed)
    if not party.order and any(sheet.takes_turns() and not sheet.npc for sheet in failing):
        yield next_round_button(party)


def _reminders(party: Party[Operator]) -> Iterator[str]:
    for sheet in party.sheets:
        if sheet.unplaced:
            yield f"{sheet.name} is hit in a limb: the GM picks which"


def _menu(party: Party[Operator]) -> Iterator[Button]:
    yield Do(label="Breach charge", action="charge")
    yield Fill(label="New encounter", action="encounter")
    yield Fill(label="Exfil", action="exfil")


DEFINITION = GameDefinition(
    key="global-operator",
    title="Global Operator",
    sheet=Operator,
    parts=PARTS,
    ready_made=[Operator.model_validate(each) for each in TABLES.ready_made],
    plain=lambda *_: Plain(dice=wounds.D20, ladder=TABLES.difficulties),
    follow_ups=(wounds.Location, wounds.Spall, wounds.DeathSave, checks.Scatter, Reply, Initiative),
    moves=(
        shooting.moves,
        checks.moves,
        upkeep.moves,
        loot.moves,
        initiative_moves(checks.initiative),
    ),
    character_page=_character_page,
    menu=_menu,
    attack=AttackRules("shoot"),
    belongings=_belongings,
    urgent=_urgent,
    reminders=_reminders,
    turns=wounds.TURN_ORDER,
)


def open_game(house_rules: str) -> PartyGame[Operator]:
    return PartyGame(DEFINITION)


def resolve(roll: ResolveOptions) -> dict[str, JsonValue]:
    options = "attribute", "skill", "bonus", "penalty"
    (natural,), dc = faces_and_target(roll, DEFINITION.title, wounds.D20, *options)
    added = plain_sum(roll)
    shot_result = shooting.shot_result(natural, added, dc)
    return {
        "total": natural + added,
        "success": shot_result is ShotResult.HIT,
        "jam": shot_result is ShotResult.JAM,
    }
