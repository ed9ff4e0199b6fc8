"""Defines ZeroSpace for the tray and for `zerotray resolve`."""

from collections.abc import Iterator

from pydantic import JsonValue

from appliance.games.kit.buttons import do, fill
from appliance.games.kit.party.checks import Plain
from appliance.games.kit.party.definition import AttackRules, GameDefinition
from appliance.games.kit.party.game import PartyGame, faces_and_target
from appliance.games.kit.party.roll import total
from appliance.games.kit.party.sheet import Party
from appliance.games.kit.resolve_options import ResolveOptions
from appliance.games.views import Button, Do, Section
from appliance.games.zerospace import rules
from appliance.games.zerospace.character import ATTRIBUTES, PARTS, TABLES, Character
from appliance.games.zerospace.moves import STYLES, Damage, moves


def _character_page(party: Party[Character], sheet: Character) -> Iterator[Section]:
    if sheet.forced and not sheet.helpless():
        yield Section(buttons=(do("Sit out the turn", "sit-out", sheet),))
    elif not sheet.helpless():
        attributes = (
            do(label, "action", sheet, attribute=key) for key, label in ATTRIBUTES.items()
        )
        attacks = (fill(f"{key.capitalize()} attack", "attack", sheet, style=key) for key in STYLES)
        forms = (
            fill("Action", "action", sheet),
            fill("Opposed", "opposed", sheet),
            fill("Force an action", "force", sheet),
        )
        skills = (do(skill.name, "action", sheet, using=skill.name) for skill in sheet.skills)
        yield Section(buttons=(*attacks, *forms, *attributes, *skills))
    yield Section(
        buttons=(
            fill("Take damage", "hurt", sheet),
            do("Recover fully", "recover", sheet),
            fill("Set tracks", "correct", sheet),
        )
    )


def _belongings(sheet: Character) -> Iterator[Section]:
    yield Section(
        title="Other skills",
        buttons=(fill("Add a skill", "skill", sheet),),
        rows=tuple(skill.row(sheet, "skill") for skill in sheet.skills),
    )


def _menu(party: Party[Character]) -> Iterator[Button]:
    yield Do(label="End the fight", action="end-fight")


DEFINITION = GameDefinition(
    key="zerospace",
    title="ZeroSpace",
    sheet=Character,
    parts=PARTS,
    ready_made=TABLES.ready_made,
    plain=lambda *_: Plain(dice=rules.ACTION_DICE, ladder=TABLES.difficulties),
    follow_ups=(Damage,),
    moves=(moves,),
    character_page=_character_page,
    menu=_menu,
    attack=AttackRules("attack"),
    belongings=_belongings,
)


def open_game(house_rules: str) -> PartyGame[Character]:
    return PartyGame(DEFINITION)


def resolve(roll: ResolveOptions) -> dict[str, JsonValue]:
    options = "attribute", "skill", "equipment", "bonus", "penalty"
    faces, target = faces_and_target(roll, DEFINITION.title, rules.ACTION_DICE, *options)
    terms = (
        *rules.ability(("", roll.attribute or 0), ("", roll.skill or 0), roll.equipment or 0),
        *rules.adjustments(roll.bonus or (), roll.penalty or ()),
    )
    action_value = sum(faces) + total(terms)
    return {"total": action_value, "success": action_value >= target}
