"""Declares skill checks, saving throws and stabilising."""

from typing import Literal

from appliance.games.kit.form_builder import FormBuilder
from appliance.games.kit.party.checks import Check, Contest
from appliance.games.kit.party.definition import Moves
from appliance.games.kit.party.fields import ask_difficulty, ask_modifier, ask_opponent, ask_target
from appliance.games.kit.party.roll import Result, Roll, Terms, itemised
from appliance.games.kit.party.sheet import Party
from appliance.games.roles import OWNER
from appliance.games.stars_without_number import injury
from appliance.games.stars_without_number.character import (
    LAST_ROUND,
    TABLES,
    Attribute,
    Character,
    Condition,
    Save,
)
from appliance.games.values import Dice

SKILL_DICE = Dice(count=2)
D20 = Dice(count=1, sides=20)
USUAL_DIFFICULTY = 8
UNSKILLED = -1
"""This is a house rule: the book gives a penalty only for attacks."""

moves = Moves[Character]()


class SavingThrow(Check[Character]):
    verdicts = ("fails", "saves")

    def hides_goal(self, party: Party[Character]) -> bool:
        return party.is_npc(self.who)


class Stabilise(Check[Character]):
    verdicts = ("failure", "stabilised")

    def succeed(self, result: Result[Character]) -> Result[Character]:
        patient = result.party.get(self.target)
        note = f"{patient.name} is stable, and wakes in ten minutes"
        return result.with_sheets(injury.stabilised(patient)).with_notes(note)

    def fail(self, result: Result[Character]) -> Result[Character]:
        last = result.party.get(self.target).spent("rounds") >= LAST_ROUND
        return result.with_notes("This is the last round" if last else "Try again next round")


@moves.roll("check", "Skill check", by=OWNER, main=True, claims=True)
def check(party: Party[Character], sheet: Character, form: FormBuilder) -> Roll[Character]:
    needs = ask_difficulty(form, "Difficulty", TABLES.difficulties, USUAL_DIFFICULTY)
    doing, terms = _skilled(form, sheet)
    terms += itemised(("Modifier", ask_modifier(form)))
    sheet.must_be_able()
    return Check[Character](
        doing=doing,
        dice=SKILL_DICE,
        terms=terms,
        against="Difficulty",
        needs=needs,
        uses_action=party.turn == sheet.id,
    )


@moves.roll("opposed", "Opposed check", by=OWNER)
def opposed(party: Party[Character], sheet: Character, form: FormBuilder) -> Roll[Character]:
    doing, terms = _skilled(form, sheet)
    terms += itemised(("Modifier", ask_modifier(form)))
    rival = ask_opponent(form, party, sheet, "Against")
    if rival:
        _, opposing = _skilled(form, rival, theirs=True)
    else:
        opposing = itemised(("Skill bonus", ask_modifier(form, "their_bonus", "Their bonus")))
    sheet.must_be_able()
    return Contest[Character](
        target=rival.id if rival else "",
        doing=f"{doing} against {rival.name}" if rival else f"{doing}, opposed",
        dice=SKILL_DICE,
        terms=terms,
        opposing=opposing,
        tie=_tie(sheet.npc, rival.npc if rival else True),
    )


@moves.roll("save", "Saving throw", by=OWNER)
def saving_throw(party: Party[Character], sheet: Character, form: FormBuilder) -> Roll[Character]:
    if sheet.id:
        save = form.choose("save", "Save", Save)
        doing, score = f"{save.capitalize()} save", sheet.save_score(save)
    else:
        doing, score = "Saving throw", form.number("score", "Save score", 15, 1, 20)
    terms = itemised(("Modifier", ask_modifier(form)))
    return SavingThrow(doing=doing, dice=D20, terms=terms, against="Score", needs=score)


@moves.roll("stabilise", "Stabilise", by=OWNER, sheetless=False)
def stabilise(party: Party[Character], sheet: Character, form: FormBuilder) -> Roll[Character]:
    dying = [each for each in party.sheets if each.condition is Condition.DYING]
    dying.sort(key=lambda each: each.npc != sheet.npc)
    patient = ask_target(form, "Patient", dying, "Nobody is mortally wounded.")
    tools = {tool.name: tool.value for tool in TABLES.medical_tools}
    tool = form.pick("tools", "Tools", list(tools))
    sheet.must_be_able()
    rounds = patient.spent("rounds")
    form.preview(f"{tool} {tools[tool]}, rounds since the fall +{rounds}")
    best = sheet.modifier(Attribute.INTELLIGENCE, Attribute.DEXTERITY)
    return Stabilise(
        target=patient.id,
        doing=f"Stabilise {patient.name}",
        dice=SKILL_DICE,
        terms=_npc_skill(form, sheet) if sheet.npc else itemised(best, _skill(sheet, "Heal")),
        against="Difficulty",
        needs=tools[tool] + rounds,
        uses_action=True,
    )


def _skilled(form: FormBuilder, sheet: Character, *, theirs: bool = False) -> tuple[str, Terms]:
    """Ask for a skill. Return the check's name, and what the character adds to it."""
    if not sheet.id:
        return "Skill check", ()
    if sheet.npc:
        return "Skill check", _npc_skill(form, sheet, theirs=theirs)
    name, label = ("their_", "Their ") if theirs else ("", "")
    known_first = sorted(TABLES.skills, key=lambda skill: skill not in sheet.skills)
    skill = form.pick(f"{name}skill", f"{label}skill".capitalize(), known_first)
    attribute = form.choose(
        f"{name}attribute", f"{label}attribute".capitalize(), Attribute, TABLES.skills[skill]
    )
    return skill, itemised(sheet.modifier(attribute), _skill(sheet, skill))


def _skill(sheet: Character, skill: str) -> tuple[str, int]:
    return (skill, sheet.skills[skill]) if skill in sheet.skills else (f"No {skill}", UNSKILLED)


def _npc_skill(form: FormBuilder, sheet: Character, *, theirs: bool = False) -> Terms:
    good = form.switch("they_are_good" if theirs else "good", f"{sheet.name} is good at it")
    return itemised(("Skill bonus", sheet.skill_bonus if good else 0))


def _tie(npc: bool, against_npc: bool) -> Literal["won", "lost", "again"]:
    if npc == against_npc:
        return "again"
    return "lost" if npc else "won"
