"""Resolves the to-hit roll, with range, burst, recoil, cover and jams."""

from dataclasses import dataclass
from enum import StrEnum

from pydantic import JsonValue

from appliance.games.game import Refusal
from appliance.games.global_operator.character import Armour, Operator
from appliance.games.global_operator.checks import Edge, edge_of
from appliance.games.global_operator.tables import TABLES, Range, Weapon
from appliance.games.global_operator.wounds import D12, D100, Bullet, Location
from appliance.games.kit.form_builder import FormBuilder
from appliance.games.kit.party.definition import Moves
from appliance.games.kit.party.fields import ask_modifier, ask_opponent, named_character
from appliance.games.kit.party.privacy import Line, private_if_npc
from appliance.games.kit.party.roll import (
    Card,
    FaceValues,
    Result,
    Roll,
    Terms,
    itemised,
    tone_of,
    total,
)
from appliance.games.kit.party.sheet import Party
from appliance.games.kit.wording import counted, listed
from appliance.games.roles import OWNER
from appliance.games.values import Dice
from appliance.games.views import Stat

BURST_SHOTS = 3
BURST_PENALTY = SPRINTER_DC = BRACED_BONUS = 2
JAM, CRITICAL = 1, 20

BRACED = {"no": "No", "bonus": "+2", "advantage": "Advantage"}
FLANKING = {"no": "No", "armour": "Class −1", "advantage": "Advantage"}
RELOADS = {"tactical": "Tactical: keep the rest", "drop": "Drop the magazine"}

moves = Moves[Operator]()


class ShotResult(StrEnum):
    HIT = "hit"
    MISS = "miss"
    JAM = "jam"


def shot_result(natural: int, added: int, dc: int) -> ShotResult:
    if natural == JAM:
        return ShotResult.JAM
    return ShotResult.HIT if natural + added >= dc else ShotResult.MISS


@dataclass(frozen=True, slots=True)
class Situation:
    braced: str = "no"
    prone: bool = False
    flanking: str = "no"
    suppressed: bool = False
    sprinting: bool = False
    cover: int = 0
    modifier: int = 0

    @property
    def edge(self) -> Edge:
        advantage = "advantage" in (self.braced, self.flanking)
        return edge_of(advantage=advantage, disadvantage=self.suppressed)


class Shot(Roll[Operator]):
    """Resolves one shot or a burst of three. With an edge, each shot has two dice, in order."""

    weapon: str
    dc: int
    edge: Edge
    location: Location

    def later_dice(self) -> tuple[Dice, ...]:
        shots = self.dice.count // self.edge.dice().count
        lots = self.location.dice, *self.location.later_dice()
        return tuple(lot.replace(count=shots) for lot in lots)

    def goal(self) -> tuple[Stat, ...]:
        return (Stat(label="DC", value=self.dc),)

    def preview(self, party: Party[Operator]) -> list[Line]:
        return [*super().preview(party), self.edge.remark]

    def summed(self, faces: FaceValues) -> Terms:
        return (self.edge.term(faces), *self.terms)

    def resolve(self, party: Party[Operator], faces: FaceValues) -> Result[Operator]:
        naturals = self.edge.kept(faces)
        burst = len(naturals) > 1
        if JAM in naturals:
            naturals = naturals[: naturals.index(JAM) + 1]
        added = total(self.terms)
        results = [shot_result(natural, added, self.dc) for natural in naturals]
        told = _told([str(natural + added) for natural in naturals], results)
        public = _told([f"({natural} thrown)" for natural in naturals], results)
        shooter = party.get(self.who).spend(f"{self.weapon} magazine", len(naturals))
        hits = results.count(ShotResult.HIT)
        card = Card(
            figure=str(hits if burst else naturals[0] + added),
            caption=("hit" if hits == 1 else "hits") if burst else results[0],
            tone=tone_of(hits > 0),
            stats=self.goal(),
            terms=self.terms if burst else self.summed(faces),
        )
        totals: JsonValue = [natural + added for natural in naturals]
        headline = private_if_npc(
            shooter, f"{self.doing}: {told} against DC {self.dc}", f"{self.doing}: {public}"
        )
        result = Result(party.with_sheets(shooter), headline, card)
        happened = (counted(hits, "hit") if burst else "Hit") if hits else results[-1].capitalize()
        result = result.headlined(happened)
        if not shooter.loaded(self.weapon):
            result = result.with_notes(f"The {self.weapon} is empty: an action reloads it")
        result = result.with_facts(total=naturals[0] + added, totals=totals, target=self.dc)
        result = result.with_facts(success=hits > 0, hits=hits, jam=ShotResult.JAM in results)
        if burst:
            result = result.with_notes(
                private_if_npc(shooter, f"Shots: {told}", f"Shots: {public}")
            )
        if shooter.npc:
            result = result.with_facts_hidden("total", "totals").with_public_card(terms=())
            result = result if burst else self.without_terms(result, faces)
        for shot, (natural, each) in enumerate(zip(naturals, results, strict=True), start=1):
            if each is ShotResult.HIT:
                result = result.with_follow_ups(self._location(shot, natural, burst=burst))
        return self._jam(result) if ShotResult.JAM in results else result

    def _location(self, shot: int, natural: int, *, burst: bool) -> Location:
        bullet = self.location.bullet.replace(shot=shot, critical=natural == CRITICAL)
        doing = f"Location, shot {shot}" if burst else "Location"
        return self.location.replace(bullet=bullet, doing=doing)

    def _jam(self, result: Result[Operator]) -> Result[Operator]:
        shooter = result.party.get(self.who)
        jammed = shooter.replace(jammed=(*shooter.jammed, self.weapon))
        return result.with_sheets(jammed).with_notes(f"The {self.weapon} jams: an action clears it")


@moves.roll("shoot", "Shot", by=OWNER, main=True, claims=True, sheetless=False)
def shoot(party: Party[Operator], sheet: Operator, form: FormBuilder) -> Roll[Operator]:
    target = ask_opponent(form, party, sheet)
    distance = form.choose("range", "Range", Range, Range.CLOSE)
    name = form.pick("weapon", "Weapon", list(TABLES.weapons), sheet.weapon)
    weapon = TABLES.weapons[name]
    burst = weapon.bursts and form.switch("burst", "Burst")
    stand_in = None if target else _stand_in(form)
    scene = (
        _situation(form, weapon, distance) if form.switch("more", "Cover and more") else Situation()
    )
    sheet.must_have_free_hands()
    if sheet.disarmed:
        raise Refusal(f"{sheet.name} has no weapon: choose one under Edit kit.")
    if sheet.loaded(name) < (BURST_SHOTS if burst else 1):
        problem = "is too low for a burst" if sheet.loaded(name) else "is empty"
        raise Refusal(f"{sheet.name}'s {name} {problem}: reload first.")
    if name in sheet.jammed:
        raise Refusal(f"{sheet.name}'s {name} is jammed: clear it first.")
    if weapon.close_only and distance not in (Range.POINT_BLANK, Range.CLOSE):
        raise Refusal(f"The {name} reaches only 5 m.")

    location = Location(
        who=sheet.id,
        target=target.id if target else "",
        doing="Location",
        dice=D100 if distance is Range.POINT_BLANK else D12,
        bullet=Bullet(
            round=TABLES.rounds[weapon.round],
            armour_damage=TABLES.armour_damage[sheet.armour_damage],
            flanking=scene.flanking == "armour",
        ),
        stand_in=stand_in,
    )
    return Shot(
        target=location.target,
        doing=f"{name} {'burst' if burst else 'shot'}" + (f" at {target.name}" if target else ""),
        dice=scene.edge.dice(BURST_SHOTS if burst else 1),
        terms=_to_hit(sheet, weapon, distance, scene, burst=burst),
        weapon=name,
        dc=TABLES.range_dc[distance] + scene.cover + SPRINTER_DC * scene.sprinting,
        edge=scene.edge,
        location=location,
    )


@moves.action("clear-jam", "Clear the jam", by=OWNER, moves_on=True)
def clear_jam(party: Party[Operator], form: FormBuilder) -> Result[Operator]:
    sheet = named_character(form, party)
    if not sheet.jammed:
        raise Refusal(f"{sheet.name} has no jam to clear.")
    form.expect("weapon", sheet.jammed[-1], "That jam has already been cleared.")
    cleared = sheet.replace(jammed=sheet.jammed[:-1])
    return Result(party.with_sheets(cleared), f"{sheet.name} clears the {sheet.jammed[-1]}")


@moves.action("reload", "Reload", by=OWNER, submit="Reload", moves_on=True)
def reload(party: Party[Operator], form: FormBuilder) -> Result[Operator]:
    sheet = named_character(form, party)
    name = form.pick("weapon", "Weapon", list(TABLES.weapons), sheet.weapon)
    drops = form.pick("way", "How", RELOADS) == "drop"
    sheet.must_have_free_hands()
    full, spare = TABLES.weapons[name].magazine, sheet.spare_rounds(name)
    if sheet.loaded(name) == full:
        raise Refusal(f"{sheet.name}'s {name} is already full.")
    if not spare:
        raise Refusal(f"{sheet.name} has no spare rounds for the {name}.")
    kept = 0 if drops else sheet.loaded(name)
    taken = min(full - kept, spare)
    sheet = sheet.with_spent(f"{name} magazine", full - kept - taken).spend(f"{name} spares", taken)
    note = private_if_npc(sheet, f"{kept + taken} loaded, {spare - taken} spare")
    return Result(party.with_sheets(sheet), f"{sheet.name} reloads the {name}", notes=(note,))


def _told(figures: list[str], results: list[ShotResult]) -> str:
    shots = zip(figures, results, strict=True)
    return listed(each if each is ShotResult.JAM else f"{figure} {each}" for figure, each in shots)


def _to_hit(
    sheet: Operator, weapon: Weapon, distance: Range, scene: Situation, *, burst: bool
) -> Terms:
    recoil = BURST_PENALTY * burst + SPRINTER_DC * scene.sprinting
    sniping = scene.prone and distance in (Range.LONG, Range.EXTREME)
    return itemised(
        sheet.stat("dexterity"),
        ("Proficiency", sheet.proficiency(weapon.family)),
        ("Burst", -BURST_PENALTY * burst),
        ("Recoil Control", min(sheet.recoil_control, recoil)),
        ("Braced", BRACED_BONUS * (scene.braced == "bonus")),
        ("Prone with a DMR", weapon.long_prone * sniping),
        ("Modifier", scene.modifier),
    )


def _situation(form: FormBuilder, weapon: Weapon, distance: Range) -> Situation:
    return Situation(
        braced=form.pick("braced", "Braced or prone", BRACED),
        prone=bool(weapon.long_prone) and form.switch("prone", "Lying prone"),
        flanking=form.pick("flanking", "Flanking", FLANKING),
        suppressed=form.switch("suppressed", "Shooter is suppressed"),
        sprinting=form.switch("sprinting", "Target sprints"),
        cover=0 if distance is Range.EXTREME else form.number("cover", "Cover adds DC", 0, 0, 10),
        modifier=ask_modifier(form),
    )


def _stand_in(form: FormBuilder) -> Operator:
    def armour(slot: str) -> Armour | None:
        rating = form.number(slot, f"Their {slot} class", 0, 0, max(TABLES.durability))
        return Armour(rating=rating) if rating else None

    return Operator(name="Target", vest=armour("vest"), helmet=armour("helmet"))
