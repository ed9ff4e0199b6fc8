"""Defines Stars Without Number for the tray and for `zerotray resolve`."""

from collections.abc import Iterator

from pydantic import JsonValue

from appliance.games.forms import Entries
from appliance.games.kit.buttons import do, fill
from appliance.games.kit.party.checks import Contest, Initiative, Plain, Reply
from appliance.games.kit.party.definition import AttackRules, GameDefinition
from appliance.games.kit.party.game import PartyGame, faces_and_target, plain_sum
from appliance.games.kit.party.sheet import Party
from appliance.games.kit.party.state import ShownRoll
from appliance.games.kit.party.turns import initiative_moves, next_round_button
from appliance.games.kit.resolve_options import ResolveOptions
from appliance.games.stars_without_number import checks, combat, upkeep
from appliance.games.stars_without_number.character import (
    LAST_ROUND,
    PARTS,
    TABLES,
    UNARMED,
    Character,
    Condition,
    Save,
)
from appliance.games.views import Button, Fill, Section, Stat


def _character_page(party: Party[Character], sheet: Character) -> Iterator[Section]:
    rolls: list[Button] = []
    if not sheet.helpless():
        rolls += [fill("Stabilise", "stabilise", sheet)] if _dying(party) else []
        weapons = sheet.weapons or (UNARMED,)
        rolls += [
            fill(f"{weapon.name} attack", "attack", sheet, weapon=weapon.name) for weapon in weapons
        ]
        if combat.has_action(party, sheet):
            rolls += [fill("Snap Attack", "attack", sheet, timing="snap")]
            rolls += [
                do("Total defence", "total-defence", sheet),
                do("Disengage", "disengage", sheet),
            ]
        skills = () if sheet.npc else sheet.skills
        rolls += [do(skill, "check", sheet, skill=skill) for skill in skills]
        rolls += [fill("Skill check", "check", sheet), fill("Opposed", "opposed", sheet)]
    rolls += [do(f"{save.capitalize()} save", "save", sheet, save=save.value) for save in Save]
    yield Section(buttons=tuple(rolls))
    yield Section(
        buttons=(
            fill("Take damage", "hurt", sheet),
            fill("Heal damage", "heal", sheet),
            fill("Set condition", "correct", sheet),
        )
    )


def _belongings(sheet: Character) -> Iterator[Section]:
    yield Section(
        title="Skills",
        stats=tuple(Stat(label=skill, value=level) for skill, level in sheet.skills.items()),
        buttons=(fill("Set a skill", "skill", sheet),),
    )
    yield Section(
        title="Weapons",
        buttons=(fill("From the list", "arm", sheet), fill("Add a weapon", "weapon", sheet)),
        rows=tuple(weapon.row(sheet, "weapon") for weapon in sheet.weapons),
    )


def _dying(party: Party[Character]) -> list[Character]:
    return [sheet for sheet in party.sheets if sheet.condition is Condition.DYING]


def _urgent(party: Party[Character], shown: ShownRoll | None) -> Iterator[Button]:
    patient = next((sheet for sheet in _dying(party) if not sheet.npc), None)
    if patient is None:
        return
    allies = [sheet for sheet in party.sheets if not sheet.npc and not sheet.helpless()]
    if allies:
        medic = max(allies, key=lambda each: (each.id == party.turn, each.skills.get("Heal", -1)))
        entries: Entries = {"roller": medic.id, "target": patient.id}
        yield Fill(label="Stabilise", action="stabilise", entries=entries)
    if not party.order:
        yield next_round_button(party)


def _reminders(party: Party[Character]) -> Iterator[str]:
    for sheet in _dying(party):
        if not sheet.npc:
            yield f"{sheet.name} is dying: round {sheet.spent('rounds')} of {LAST_ROUND}"


def _menu(party: Party[Character]) -> Iterator[Button]:
    yield Fill(label="Let time pass", action="rest")


DEFINITION = GameDefinition(
    key="stars-without-number",
    title="Stars Without Number",
    sheet=Character,
    parts=PARTS,
    ready_made=TABLES.ready_made,
    plain=lambda *_: Plain(dice=checks.SKILL_DICE, ladder=TABLES.difficulties),
    follow_ups=(combat.Damage, Contest, Reply, Initiative),
    moves=(
        checks.moves,
        combat.moves,
        upkeep.moves,
        initiative_moves(combat.initiative),
    ),
    character_page=_character_page,
    menu=_menu,
    attack=AttackRules("attack", follows_turns=True, one_off=("modifier", "timing")),
    belongings=_belongings,
    urgent=_urgent,
    reminders=_reminders,
    turns=combat.TURN_ORDER,
)


def open_game(house_rules: str) -> PartyGame[Character]:
    return PartyGame(DEFINITION)


def resolve(roll: ResolveOptions) -> dict[str, JsonValue]:
    options = "attribute", "skill", "bonus", "penalty"
    faces, target = faces_and_target(roll, DEFINITION.title, checks.SKILL_DICE, *options)
    reached = sum(faces) + plain_sum(roll)
    return {"total": reached, "success": reached >= target}
