"""Declares the actions that make, edit and remove characters."""

import re
from dataclasses import replace
from itertools import count

from appliance.games.game import Refusal
from appliance.games.kit.action_registry import nobody_yet
from appliance.games.kit.form_builder import FormBuilder
from appliance.games.kit.model_fields import LONGEST_NAME, ask_fields
from appliance.games.kit.party.definition import GameDefinition, Moves
from appliance.games.kit.party.fields import visible_character
from appliance.games.kit.party.roll import Result
from appliance.games.kit.party.sheet import Party, S
from appliance.games.kit.wording import id_from_name, listed
from appliance.games.roles import GM_OR_KIOSK, MAKER, Actor

MOST_CHARACTERS = 40


def roster_moves(definition: GameDefinition[S]) -> Moves[S]:
    moves = Moves[S]()

    @moves.action("add", "New character", by=MAKER, whose=nobody_yet, submit="Add")
    def add(party: Party[S], form: FormBuilder) -> Result[S]:
        sheet = ask_fields(form, _named(form, definition.sheet()), *definition.parts[0].names)
        _check_name(party, sheet)
        return Result(_joined(party, sheet), f"{sheet.name} joins")

    @moves.action("ready-made", "Ready-made characters", by=MAKER, whose=nobody_yet)
    def ready_made(party: Party[S], form: FormBuilder) -> Result[S]:
        absent = missing_ready_made(definition, party, form.actor)
        if not absent:
            raise Refusal("The ready-made characters are all here already.")
        if form.actor.is_player:
            name = form.pick("name", "Who", [sheet.name for sheet in absent])
            absent = [sheet for sheet in absent if sheet.name == name]
        for sheet in absent:
            party = _joined(party, sheet)
        return Result(party, f"Added {listed(sheet.name for sheet in absent)}")

    @moves.action("copy", "Copy", by=GM_OR_KIOSK)
    def copy(party: Party[S], form: FormBuilder) -> Result[S]:
        sheet = visible_character(form, party)
        stem = re.sub(r" \d+$", "", sheet.name)[: LONGEST_NAME - 3]
        name = next(name for n in count(2) if not _taken(party, name := f"{stem} {n}"))
        twin = sheet.fresh().replace(name=name)
        return Result(_joined(party, twin), f"{name} joins")

    @moves.action("rename", "Name", by=MAKER, submit="Save", edits=True)
    def rename(party: Party[S], form: FormBuilder) -> Result[S]:
        before = visible_character(form, party)
        sheet = _named(form, before)
        _check_name(party, sheet)
        side = "an NPC" if sheet.npc else "a player character"
        return Result(party.with_sheets(sheet), f"{before.name} is now {sheet.name}, {side}")

    @moves.action("edit", "Edit", by=MAKER, submit="Save", edits=True)
    def edit(party: Party[S], form: FormBuilder) -> Result[S]:
        form.title = title = form.given("part")
        part = next((part for part in definition.parts if part.title == title), None)
        if part is None:
            raise Refusal(f"A sheet has no part “{title}”.")
        sheet = visible_character(form, party)
        shown = sheet.as_played()
        entered, before = ask_fields(form, shown, *part.names), dict(shown)
        sheet = sheet.after_edit({name: value for name, value in entered if value != before[name]})
        return Result(party.with_sheets(sheet), f"{sheet.name}: {title} edited")

    @moves.action("remove", "Remove", by=GM_OR_KIOSK, submit="Remove")
    def remove(party: Party[S], form: FormBuilder) -> Result[S]:
        sheet = visible_character(form, party)
        form.preview(f"{sheet.name} leaves the game. Undo brings them back.")
        result = Result(party, f"{sheet.name} removed")
        if definition.turns:
            return definition.turns.without(result, sheet.id)
        return replace(result, party=party.without(sheet.id))

    return moves


def missing_ready_made(definition: GameDefinition[S], party: Party[S], actor: Actor) -> list[S]:
    absent = (sheet for sheet in definition.ready_made if not _taken(party, sheet.name))
    return [sheet for sheet in absent if not (sheet.npc and actor.is_player)]


def _named(form: FormBuilder, sheet: S) -> S:
    name = form.words("name", "Name", sheet.name, LONGEST_NAME)
    if form.actor.sees_npc_figures:
        return sheet.replace(name=name, npc=form.switch("npc", "NPC", sheet.npc))
    if form.has("npc"):
        raise Refusal("Only the GM says who is an NPC.")
    return sheet.replace(name=name)


def _check_name(party: Party[S], sheet: S) -> None:
    if not sheet.name:
        raise Refusal("A character needs a name.")
    if _taken(party, sheet.name, apart_from=sheet.id):
        raise Refusal(f"There is already a character called {sheet.name}.")


def _taken(party: Party[S], name: str, apart_from: str = "") -> bool:
    others = (sheet for sheet in party.sheets if sheet.id != apart_from)
    return any(sheet.name.casefold() == name.casefold() for sheet in others)


def _joined(party: Party[S], sheet: S) -> Party[S]:
    if len(party.sheets) >= MOST_CHARACTERS:
        raise Refusal(f"A game holds at most {MOST_CHARACTERS} characters. Remove one first.")
    free = id_from_name(sheet.name, {each.id for each in party.sheets})
    return party.replace(sheets=(*party.sheets, sheet.replace(id=free)))
