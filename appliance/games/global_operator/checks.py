"""Declares checks, stealth, doors, throws, stabilising and initiative, with Advantage."""

from dataclasses import replace
from enum import StrEnum

from appliance.games.game import Refusal
from appliance.games.global_operator import wounds
from appliance.games.global_operator.character import STATS, Operator
from appliance.games.global_operator.tables import TABLES
from appliance.games.global_operator.wounds import D20
from appliance.games.kit.form_builder import FormBuilder
from appliance.games.kit.party.checks import Check, Contest, Initiative
from appliance.games.kit.party.definition import Moves
from appliance.games.kit.party.fields import ask_difficulty, ask_modifier, ask_opponent, ask_target
from appliance.games.kit.party.privacy import Line, Private, texts
from appliance.games.kit.party.roll import Card, FaceValues, Result, Roll, Terms, itemised
from appliance.games.kit.party.sheet import Party
from appliance.games.kit.wording import listed
from appliance.games.roles import GM_OR_KIOSK, OWNER
from appliance.games.values import Dice
from appliance.games.views import Term, Tone


class Edge(StrEnum):
    NONE = "none"
    ADVANTAGE = "advantage"
    DISADVANTAGE = "disadvantage"

    @property
    def remark(self) -> str:
        return "" if self is Edge.NONE else f"With {self.capitalize()}: two dice a roll"

    def dice(self, rolls: int = 1) -> Dice:
        return Dice(count=rolls if self is Edge.NONE else 2 * rolls, sides=20)

    def kept(self, faces: FaceValues) -> FaceValues:
        """Return the die that counts for each roll."""
        if self is Edge.NONE:
            return faces
        choose = max if self is Edge.ADVANTAGE else min
        return tuple(map(choose, faces[::2], faces[1::2]))

    def term(self, faces: FaceValues) -> Term:
        label = "1d20" if self is Edge.NONE else f"{self.capitalize()} ({listed(faces)})"
        return Term(label=label, amount=self.kept(faces)[0], rolled=True)


def edge_of(*, advantage: bool, disadvantage: bool) -> Edge:
    if advantage == disadvantage:
        return Edge.NONE
    return Edge.ADVANTAGE if advantage else Edge.DISADVANTAGE


STANDARD = 12
"""This is also the DC of a throw and of stabilising."""

moves = Moves[Operator]()


class StatCheck(Check[Operator]):
    edge: Edge

    def preview(self, party: Party[Operator]) -> list[Line]:
        return [*super().preview(party), self.edge.remark]

    def summed(self, faces: FaceValues) -> Terms:
        return (self.edge.term(faces), *self.terms)


class Pick(StatCheck):
    verdicts = ("still locked", "open")


class Force(StatCheck):
    verdicts = ("it holds", "open")

    def resolve(self, party: Party[Operator], faces: FaceValues) -> Result[Operator]:
        return _loud(super().resolve(party, faces))


class Scatter(Roll[Operator]):
    kind = "scatter"

    def resolve(self, party: Party[Operator], faces: FaceValues) -> Result[Operator]:
        (metres,) = faces
        card = Card(figure=f"{metres} m", caption="scatter", tone=Tone.WARNING)
        return Result(party, f"It lands {metres} m off", card, facts={"scatter": metres})


class Throw(StatCheck):
    verdicts = ("scatters", "on target")

    def fail(self, result: Result[Operator]) -> Result[Operator]:
        return result.with_follow_ups(Scatter(who=self.who, doing="Scatter", dice=Dice(count=1)))


class Stabilise(StatCheck):
    verdicts = ("failure", "stabilised")

    def succeed(self, result: Result[Operator]) -> Result[Operator]:
        return wounds.stabilise(result, result.party.get(self.target))


@moves.roll("check", "Check", by=OWNER, main=True, claims=True)
def check(party: Party[Operator], sheet: Operator, form: FormBuilder) -> Roll[Operator]:
    stat = form.pick("stat", "Stat", STATS) if sheet.id else "strength"
    dc = ask_difficulty(form, "DC", TABLES.difficulties, STANDARD)
    return _ask(StatCheck, form, sheet, f"{STATS[stat]} check" if sheet.id else "Check", stat, dc)


@moves.roll("stealth", "Stealth", by=OWNER)
def stealth(party: Party[Operator], sheet: Operator, form: FormBuilder) -> Roll[Operator]:
    watcher = ask_opponent(form, party, sheet, "Watcher")
    wisdom = watcher.wisdom if watcher else form.number("their_wisdom", "Their WIS", 0, -5, 5)
    terms = itemised(sheet.stat("dexterity"), ("Modifier", ask_modifier(form)))
    sheet.must_be_able()
    return Contest[Operator](
        target=watcher.id if watcher else "",
        doing=f"Sneak past {watcher.name}" if watcher else "Stealth",
        dice=D20,
        terms=terms,
        opposing=itemised(("WIS", wisdom)),
        tie="won",
    )


@moves.roll("door", "Door", by=OWNER)
def door(party: Party[Operator], sheet: Operator, form: FormBuilder) -> Roll[Operator]:
    doors = {each.name: each for each in TABLES.doors}
    chosen = doors[form.pick("door", "Door", list(doors))]
    loud = form.pick("way", "How", {"force": "Force (loud)", "pick": "Pick (quiet)"}) == "force"
    if chosen.force is None:
        raise Refusal("A vault opens only to its key or a breach charge.")
    name = f"{chosen.name.lower()} door"
    if loud:
        return _ask(Force, form, sheet, f"Force {name}", "strength", chosen.force)
    if chosen.pick is None:
        raise Refusal("It has no lock to pick: just open it.")
    return _ask(Pick, form, sheet, f"Pick {name}", "dexterity", chosen.pick)


@moves.action("charge", "Breach charge", by=GM_OR_KIOSK, moves_on=True)
def charge(party: Party[Operator], form: FormBuilder) -> Result[Operator]:
    return _loud(Result(party, "The charge blows the door open"))


@moves.roll("throw", "Throw", by=OWNER)
def throw(party: Party[Operator], sheet: Operator, form: FormBuilder) -> Roll[Operator]:
    sheet.must_have_free_hands()
    reach = max(0, 10 + 5 * sheet.strength)
    doing = f"Throw up to {reach} m"
    if sheet.npc:
        form.preview(*texts([Private(doing)], form.actor))
    return _ask(Throw, form, sheet, "Throw" if sheet.npc else doing, "dexterity", STANDARD)


@moves.roll("stabilise", "Stabilise", by=OWNER, sheetless=False)
def stabilise(party: Party[Operator], sheet: Operator, form: FormBuilder) -> Roll[Operator]:
    dying = [each for each in party.sheets if each.dying]
    dying.sort(key=lambda each: each.npc != sheet.npc)
    patient = ask_target(form, "Patient", dying, "Nobody is making death saves.")
    roll = _ask(Stabilise, form, sheet, f"Stabilise {patient.name}", "wisdom", STANDARD)
    return roll.replace(target=patient.id)


def initiative(sheet: Operator) -> Initiative[Operator]:
    terms = itemised(sheet.stat("dexterity"))
    return Initiative[Operator](
        who=sheet.id, doing="Initiative", dice=D20, terms=terms, on_a_tie=sheet.dexterity
    )


def _ask(
    kind: type[StatCheck], form: FormBuilder, sheet: Operator, doing: str, stat: str, dc: int
) -> StatCheck:
    edge = form.choose("edge", "Edge", Edge)
    terms = itemised(sheet.stat(stat), ("Modifier", ask_modifier(form)))
    sheet.must_be_able()
    return kind(doing=doing, dice=edge.dice(), terms=terms, against="DC", needs=dc, edge=edge)


def _loud(result: Result[Operator]) -> Result[Operator]:
    """Only the first noise of an encounter ticks the exfil clock."""
    scene = result.party.scene
    if scene.get("noise"):
        return result.with_notes("Loud, but the exfil clock has already ticked")
    ticks = scene.get("exfil", 0) + 1
    result = replace(result, party=result.party.with_scene(noise=1, exfil=ticks))
    return result.with_notes(f"Loud: the exfil clock ticks to {ticks}")
